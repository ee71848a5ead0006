"""What a race in the lab is run under, read from what the user typed."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from engine.game import MOST_RUNNERS, AnyGame
from generator.club.records import Tactic
from generator.disciplines import GAMES, read_game
from generator.disciplines.discipline import Discipline
from generator.disciplines.labkit import LabKit
from generator.disciplines.numbers import Values
from generator.disciplines.variants import MOST_TACTICS, Variant, for_game
from generator.parsing import yamlfile
from generator.parsing.text import fold
from generator.refusal import Refusal, Remedy

RANDOM, MIXED = "random", "mixed"
STAND_IN_RATIFIER = "Practice only"


@dataclass(frozen=True)
class Conditions:
    game_id: str
    rulings: Mapping[str, str]
    tactics: tuple[Tactic, ...]
    field: tuple[str, ...]
    """The strategies that each lane draws from. One named twice is drawn twice as often."""
    runners: int
    seed: int
    numbers: Values = dataclasses.field(default_factory=dict)
    """Only those that are not the sheet's."""

    @property
    def discipline(self) -> Discipline:
        return GAMES[self.game_id].under(self.numbers)

    def game(self) -> AnyGame:
        return self.discipline.game(self.game_id, self.rulings, self.tactics)

    def changes_from(self, other: "Conditions") -> dict[str, str]:
        """Each number and ruling that is not as in `other`: as it would be typed, and in words."""
        discipline = self.discipline
        numbers = discipline.sheet.differences(self.numbers, other.numbers)
        rulings = discipline.differing(self.rulings, other.rulings)
        values = discipline.shown | dict(self.rulings)
        return {f"{name}={values[name]}": words for name, words in (numbers | rulings).items()}

    def on_the_sheet(self) -> "Conditions":
        """The same field and draws, under the sheet's numbers and the usual rulings."""
        return replace(self, rulings=self.discipline.default_rulings, numbers={})

    def strategies(self) -> dict[str, str]:
        """Each one in the field, with what it does."""
        known = _described(self.discipline)
        return {name: known[name] for name in self.field}


def read_conditions(
    game: str,
    rulings: Sequence[str],
    tactics: Path | None,
    field: Sequence[str],
    runners: int,
    seed: int,
    numbers: Sequence[str] = (),
    variant: Variant | None = None,
) -> Conditions:
    """`rulings` and `numbers` are typed as NAME=VALUE, and go on top of the variant's. No tactic needs a ratifier."""
    game_id = read_game(game)
    discipline, fewest = GAMES[game_id], GAMES[game_id].fewest
    if not fewest <= runners <= MOST_RUNNERS:
        raise Refusal(f"{game_id} is for {fewest} to {MOST_RUNNERS} runners, not {runners}. Change their number.")
    terms = for_game(game_id, variant).amended(rulings, numbers)
    tried = {one.name: one for one in (*terms.tactics, *(_read_tactics(discipline, tactics) if tactics else ()))}
    return Conditions(
        game_id,
        discipline.default_rulings | dict(terms.rulings),
        tuple(structs.replace(one, ratified_by=one.ratified_by or STAND_IN_RATIFIER) for one in tried.values()),
        _read_field(discipline, field or [MIXED]),
        runners,
        seed,
        terms.numbers,
    )


def read_against(first: Conditions, typed: Sequence[str]) -> Conditions:
    """With some rulings or numbers changed, each typed as NAME=VALUE."""
    discipline, numbers, rulings = first.discipline, list[str](), list[str]()
    for text in typed:
        known = [*discipline.rulings, *discipline.sheet.numbers]
        name = yamlfile.choice(f"{discipline.title} ruling or number", text.partition("=")[0], known)
        (rulings if name in discipline.rulings else numbers).append(text)
    second = replace(
        first,
        rulings={**first.rulings, **discipline.read_typed_rulings(rulings)},
        numbers=discipline.sheet.read_typed(numbers, first.numbers),
    )
    if second == first:
        raise Refusal(
            "the comparison changes no ruling or number. Give it another value.", remedy=Remedy("list rulings")
        )
    return second


def _read_tactics(discipline: Discipline, path: Path) -> tuple[Tactic, ...]:
    """From any file with `tactics`, whatever else it holds."""
    missing = "no tactic is listed. Write `tactics:`, and under it each one's name, proposed_by and changes."
    whole = yamlfile.read(path, str(path))
    node = whole.keyed(fold).get("tactics") if isinstance(whole.value, tuple) else None
    tactics = discipline.read_tactics(node) if node else ()
    if not tactics:
        raise Refusal(missing, str(path))
    if len(tactics) > MOST_TACTICS:
        raise Refusal(f"this lists {len(tactics)} tactics. Try up to {MOST_TACTICS} at a time.", str(path))
    return tactics


def lab_kit(discipline: Discipline) -> LabKit:
    if not discipline.lab:
        raise Refusal(f"{discipline.title} has no strategies to play it.")
    return discipline.lab()


def _described(discipline: Discipline) -> dict[str, str]:
    named = {name: strategy.about(discipline.numbers) for name, strategy in lab_kit(discipline).strategies.items()}
    return named | {RANDOM: "Plays by chance, as an NPC does."}


def _read_field(discipline: Discipline, typed: Sequence[str]) -> tuple[str, ...]:
    """In a fixed order, so that the order of typing changes no draw."""
    known = list(_described(discipline))
    names = [yamlfile.choice("strategy", part.strip(), [*known, MIXED]) for one in typed for part in one.split(",")]
    return tuple(name for name in known for _ in range(names.count(name) + names.count(MIXED)))
