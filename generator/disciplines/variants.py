"""A variant: a game with its own numbers, rulings and tactics, which a club may save in `games/_variants/`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from generator.club.club import Club
from generator.club.clubfile import read_name
from generator.club.racefile import read_title
from generator.club.racelist import RACE_NAME
from generator.club.records import Tactic
from generator.disciplines import GAMES, read_game
from generator.disciplines.discipline import Discipline
from generator.disciplines.numbers import Values, number_lines
from generator.format_numbers import FORMATS
from generator.parsing import yamlfile
from generator.parsing.text import fold, one_line, unknown
from generator.parsing.yamlfile import Node, scalar, short_text
from generator.refusal import Refusal

FOLDER = "_variants"
"""No race can have this name."""
KEYS = ("format", "title", "game", "description", "numbers", "rulings", "tactics")
SUFFIXES = (".yaml", ".yml")
MOST_TACTICS = 12
read_description = short_text("a description", 500)


@dataclass(frozen=True)
class Variant:
    """With nothing but its game, it is the sheet's own game under the usual rulings."""

    game: str
    title: str = ""
    description: str = ""
    numbers: Values = field(default_factory=dict)
    """Only those that are not the sheet's."""
    rulings: Mapping[str, str] = field(default_factory=dict)
    """Only those that are not the usual ones."""
    tactics: tuple[Tactic, ...] = ()

    @property
    def discipline(self) -> Discipline:
        return GAMES[self.game].under(self.numbers)

    @property
    def differences(self) -> list[str]:
        """A line for each number, ruling and tactic."""
        discipline = self.discipline
        described = discipline.tactics.describe if discipline.tactics else str
        tactics = [f"{tactic.name}, a proposed tactic: {described(tactic)}" for tactic in self.tactics]
        return [*discipline.differences, *discipline.differing(self.rulings).values(), *tactics]

    def serves(self, game: str) -> bool:
        """One for the 800 m serves for the 1500 m too."""
        return game in GAMES[self.game].distances

    def amended(self, rulings: Sequence[str], numbers: Sequence[str], *, first_game: bool = False) -> "Variant":
        """With these on top, each typed as NAME=VALUE, and with `first_game` John Walker's rulings for a first game."""
        sheet = GAMES[self.game]
        if first_game and not sheet.first_game:
            raise Refusal(f"John Walker gives no first game for the {sheet.title}. Leave that out.")
        first = [f"{name}={value}" for name, value in sheet.first_game.items()] if first_game else []
        ruled = {**self.rulings, **sheet.read_typed_rulings([*rulings, *first])}
        return replace(self, rulings=_unusual(sheet, ruled), numbers=sheet.sheet.read_typed(numbers, self.numbers))

    def text(self) -> str:
        """As `variant_in` reads it back."""
        tactics = self.discipline.tactics
        lines = [
            f"format: {FORMATS['variant']}",
            f"title: {scalar(self.title)}",
            f"game: {self.game}",
            *([f"description: {scalar(self.description)}"] if self.description else []),
            *number_lines(self.numbers),
            *(["rulings:"] if self.rulings else []),
            *(f"  {name}: {value}" for name, value in self.rulings.items()),
            *(tactics.lines(self.tactics) if tactics else []),
        ]
        return "\n".join(lines) + "\n"


def _unusual(discipline: Discipline, rulings: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in rulings.items() if value != discipline.default_rulings[name]}


def variant_in(whole: Node) -> Variant:
    return terms_in(whole.document("variant", KEYS, required=("title", "game")))


def terms_in(typed: Mapping[str, Node]) -> Variant:
    """From the lines of a variant's file, or of a race's."""
    discipline = GAMES[game := typed["game"].read(read_game)]
    return Variant(
        game,
        typed["title"].read(read_title) if "title" in typed else "",
        typed["description"].read(read_description) if "description" in typed else "",
        discipline.sheet.read(typed["numbers"]) if "numbers" in typed else {},
        _unusual(discipline, discipline.read_rulings(typed["rulings"])) if "rulings" in typed else {},
        _read_tactics(discipline, typed["tactics"]) if "tactics" in typed else (),
    )


def _read_tactics(discipline: Discipline, node: Node) -> tuple[Tactic, ...]:
    tactics = discipline.read_tactics(node)
    if len(tactics) > MOST_TACTICS:
        raise node.refusal(f"this lists {len(tactics)} tactics. A variant has up to {MOST_TACTICS}.")
    for tactic, item in zip(tactics, node.items(), strict=True):
        for name in filter(None, [tactic.name, tactic.proposed_by, tactic.ratified_by]):
            Node(item.file, item.line, name).read(read_name)
    return tactics


def label(file_name: str) -> str:
    return f"games/{FOLDER}/{one_line(file_name)}"


def saved_files(club: Club) -> dict[str, list[Path]]:
    """By the name that each would give a variant. Hidden files, backups and copies kept from a clash are left out."""
    found: dict[str, list[Path]] = {}
    for path in sorted((club.games / FOLDER).glob("[!.~]*[!~]")):
        if ".mine-" not in path.name:
            found.setdefault(fold(path.name.partition(".")[0]), []).append(path)
    return found


def saved_variants(club: Club) -> tuple[dict[str, Variant], list[Refusal]]:
    """The club's, by name, and what is wrong with each file that cannot be read, which stops nothing else."""
    variants, broken = {}, []
    for name, paths in saved_files(club).items():
        try:
            variants[name] = _saved(name, paths)
        except Refusal as refusal:
            broken.append(refusal)
    return variants, broken


def saved_variant(club: Club, typed: str) -> Variant:
    """Whatever is typed, this reads nothing outside the club's own folder of variants."""
    files, name = saved_files(club), fold(typed)
    if name not in files:
        raise unknown("variant", typed, files)
    return _saved(name, files[name])


def _saved(name: str, paths: Sequence[Path]) -> Variant:
    path, *others = paths
    if others:
        raise Refusal(f"has the same name as {one_line(others[0].name)}. Keep one, or rename one.", label(path.name))
    if path.suffix.lower() not in SUFFIXES or not RACE_NAME.fullmatch(name):
        raise Refusal(
            "is not read. Name a variant's file with letters, digits and hyphens, as in cheap-starts.yaml.",
            label(path.name),
        )
    return variant_in(yamlfile.read(path, label(path.name)))


def for_game(game: str, variant: Variant | None) -> Variant:
    """That variant at this game's distance, or with none the sheet's own game."""
    if variant is None:
        return Variant(game)
    if not variant.serves(game):
        wanted = GAMES[game].distances[game]
        raise Refusal(f"{variant.title} is a variant of {variant.discipline.title}, so it cannot be a {wanted}.")
    return replace(variant, game=game)
