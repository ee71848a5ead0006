"""What the rest of the program may ask about a game, without knowing which game it is."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from types import ModuleType
from typing import Any

import msgspec

from engine.game import AnyGame, Event, Illegal, Lane, Rows, ruling_choices
from generator.club.race import Race
from generator.club.records import Tactic, Turn
from generator.disciplines.display import Figures, Form, Names
from generator.disciplines.labkit import LabKit
from generator.disciplines.numbers import Sheet, Values, shown
from generator.disciplines.parts import InRows, Notation, Tables, Tactics, Turns, Wording
from generator.parsing.text import fold
from generator.parsing.yamlfile import Node, choice
from generator.refusal import Refusal, Remedy


@dataclasses.dataclass(frozen=True)
class RulingWords:
    """As a game declares them, the question and the answers have each number's name in braces."""

    rule: str
    question: str
    answers: Mapping[str, str]
    on_sheet: bool = False
    """John Walker's sheet gives these answers itself. All other rulings are ours."""
    only_on: str | None = None
    """The name of the one turn that it bears on, if it is spent before the finish."""

    def filled(self, numbers: Mapping[str, str]) -> "RulingWords":
        answers = {value: answer.format_map(numbers) for value, answer in self.answers.items()}
        return dataclasses.replace(self, question=self.question.format_map(numbers), answers=answers)


@dataclasses.dataclass(frozen=True, eq=False)
class Discipline:
    """A game under one set of numbers: the sheet's, or those given to `under`. All its words and sums follow them."""

    slug: str
    """Names its folder of templates and its rules page."""
    title: str
    distances: Mapping[str, str]
    """Each game id, and how it is shown."""
    field: str
    """A sentence on how many run."""
    fewest: int
    """How many players make a race."""
    filled_to: int
    """In a meeting, NPCs bring a smaller field up to this."""
    npcs: Callable[[int, int | None], int]
    """From the players, and the NPCs asked for: how many NPCs run, or a refusal of a field of the wrong size."""
    choices: str
    """What players choose between, in the plural."""
    flags: Mapping[str, str]
    """What a plan can ask about a runner besides their place, each with a pattern for how people write it."""
    standing_turns: Sequence[str]
    """Those that a standing order is for. A name stands for any that begins with it."""
    ruling_templates: Mapping[str, RulingWords]
    sheet: Sheet

    engine: Callable[[str, Any, Any, Sequence[Tactic]], AnyGame]
    """From a game id, its rulings, its numbers and its tactics."""
    engine_numbers: Callable[[Values], Any]
    rulings_type: type[Any]
    view_type: type[Any]
    events_module: ModuleType

    notation: Notation
    turns: Turns
    wording: Wording
    tables: Tables
    form: Callable[[Any, Any, Lane], Form]
    """From the game and a view: the orders that one runner is offered."""
    work_out: Callable[[Race, Any], Figures]
    """From a race and its numbers."""

    rows: InRows | None = None
    tactics: Tactics | None = None
    lab: Callable[[], LabKit] | None = None
    """Called, and so imported, only for the lab and for practice."""
    times: Callable[[Race], dict[Lane, float]] | None = None
    """A finished race's, in seconds."""
    preview: Callable[[Any, Any, Lane, Any, Names], str] = lambda *_: ""
    """From the game and a view: where an order would take a runner if nobody else moved."""
    unknown_orders: Callable[[Race], dict[Lane, list[str]]] = lambda _: {}
    """For a secret turn, each order's parts so far as the records show them, with "?" for the rest."""
    illustrations: Callable[[Any], Mapping[str, object]] = lambda _: {}
    """Pictures for the rules page, played out by the engine under these numbers."""
    practice: Callable[[], Mapping[str, object]] = dict
    """What the Play page needs of the game: its hints, its names and its geometry."""
    first_game: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The rulings that John Walker's sheet suggests for a first game."""
    first_distance: str = ""
    """The game id of the distance that his sheet gives for it."""
    changed: Values = dataclasses.field(default_factory=dict)
    """The numbers that are not the sheet's. With any, this is a variant, and no longer John Walker's game."""

    def under(self, changed: Values) -> "Discipline":
        return self if changed == self.changed else _under(self, tuple(changed.items()))

    @cached_property
    def numbers(self) -> Any:
        """As the engine takes them."""
        return self.engine_numbers(self.sheet.values(self.changed))

    @cached_property
    def shown(self) -> dict[str, str]:
        """Every number, as a sentence has it."""
        return {name: shown(value) for name, value in self.sheet.values(self.changed).items()}

    @cached_property
    def differences(self) -> list[str]:
        """How it differs from the sheet, a line for each number."""
        return list(self.sheet.differences(self.changed).values())

    @cached_property
    def ruling_words(self) -> dict[str, RulingWords]:
        return {name: words.filled(self.shown) for name, words in self.ruling_templates.items()}

    def figures(self, race: Race) -> Figures:
        return self.work_out(race, self.numbers)

    def highlights(self, record: Turn, names: Names) -> list[str]:
        return self.wording.highlights(self.numbers, record, names)

    def account(self, record: Turn, names: Names) -> list[str]:
        return self.wording.account(self.numbers, record, names)

    def game(self, game_id: str, rulings: Mapping[str, str], tactics: Sequence[Tactic] = ()) -> AnyGame:
        return self.engine(game_id, msgspec.convert(rulings, self.rulings_type), self.numbers, tactics)

    def view(self, position: Mapping[str, Any]) -> Any:
        return msgspec.convert(position, self.view_type)

    def refuse(self, objection: Illegal) -> Refusal:
        return Refusal(f"{self.wording.why_illegal(self.numbers, objection)} (rule {objection.rule}).")

    def read_rows(self, node: Node, lane_of: Callable[[str], Lane], names: Names) -> Rows:
        if not self.rows:
            raise node.refusal(f"the {self.title} has no rows. Leave them out.")
        return self.rows.read(node, lane_of, names)

    def read_tactics(self, node: Node) -> tuple[Tactic, ...]:
        if not self.tactics:
            raise node.refusal(f"{self.title} has no proposed tactics. Remove `tactics`.")
        return self.tactics.read(node)

    @cached_property
    def rulings(self) -> dict[str, tuple[str, ...]]:
        return ruling_choices(self.rulings_type)

    @cached_property
    def default_rulings(self) -> dict[str, str]:
        return {name: values[0] for name, values in self.rulings.items()}

    def differing(self, rulings: Mapping[str, str], base: Mapping[str, str] | None = None) -> dict[str, str]:
        """What each ruling means that is not as in `base`, or else not the default."""
        base = base or self.default_rulings
        return {name: self.ruling_words[name].answers[value] for name, value in rulings.items() if value != base[name]}

    def read_typed_rulings(self, typed: Sequence[str]) -> dict[str, str]:
        """From a command line, each as NAME=VALUE."""
        if not all("=" in text for text in typed):
            raise Refusal("write a ruling as NAME=VALUE.", remedy=Remedy("list rulings"))
        pairs = [self._read_ruling(*text.split("=", 1)) for text in typed]
        if len(dict(pairs)) < len(set(pairs)):
            raise Refusal("one ruling is given two values. Give each ruling once.")
        return dict(pairs)

    def read_rulings(self, node: Node) -> dict[str, str]:
        typed = node.keyed(self._ruling_named)
        return {name: value.read(partial(self._read_ruling, name))[1] for name, value in typed.items()}

    def _read_ruling(self, name: str, value: str) -> tuple[str, str]:
        ruling = self._ruling_named(name)
        return ruling, choice(f"value for {ruling}", value, self.rulings[ruling])

    def _ruling_named(self, typed: str) -> str:
        if (name := fold(typed).replace(" ", "_").replace("-", "_")) in self.sheet.numbers:
            raise Refusal(
                f"{name} is one of the sheet's numbers, not a ruling. Give it among a new race's numbers: "
                "a race keeps the numbers that it began with."
            )
        return choice(f"{self.title} ruling", typed, self.rulings)


@lru_cache(maxsize=256)
def _under(discipline: Discipline, changed: tuple[tuple[str, float], ...]) -> Discipline:
    return dataclasses.replace(discipline, changed=dict(changed))


def events_of(record: Turn, kinds: ModuleType) -> list[Event]:
    return [msgspec.convert(event, vars(kinds)[event["kind"]]) for event in record.events]


def stored(value: Any) -> dict[str, Any]:
    """An event or view as a record holds it."""
    kind = {"kind": type(value).__name__} if isinstance(value, Event) else {}
    return kind | msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
