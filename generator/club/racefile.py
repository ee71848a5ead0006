"""`race.yaml`: written by `new` or by hand, and then the GM's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from generator.format_numbers import FORMATS
from generator.parsing import yamlfile
from generator.parsing.yamlfile import Node, choice, scalar, short_text, yes_or_no

MODES = ("early", "deadline", "manual")
KEYS = ("format", "title", "example", "mode", "game", "players", "rulings", "numbers", "tactics")
read_title = short_text("a title", 100)


@dataclass(frozen=True)
class RaceSettings:
    title: str
    mode: str = "early"
    example: bool = False
    typed: Mapping[str, Node] = field(default_factory=dict, compare=False)
    """Every line of the file, for the referee to hold against the records."""


def title_from(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()


def read_mode(text: str) -> str:
    return choice("mode", text, MODES)


def read_settings(path: Path, label: str) -> RaceSettings:
    return settings_in(yamlfile.read_text(path, label), label)


def settings_in(text: str, label: str) -> RaceSettings:
    return settings_from(yamlfile.parse_typed(text, label).document("race", KEYS, required=("title",)))


def settings_from(typed: Mapping[str, Node]) -> RaceSettings:
    return RaceSettings(
        typed["title"].read(read_title) if "title" in typed else "",
        typed["mode"].read(read_mode) if "mode" in typed else MODES[0],
        "example" in typed and typed["example"].read(yes_or_no),
        typed,
    )


def settings_text(
    settings: RaceSettings, game: str, players: Iterable[str], rulings: Mapping[str, str], more: Iterable[str]
) -> str:
    """`more` is the lines of the game's own settings."""
    lines = [
        f"format: {FORMATS['race']}",
        f"title: {scalar(settings.title)}",
        *(["example: yes"] if settings.example else []),
        "# When a turn is resolved. early: once all orders are in, or at the deadline.",
        "# deadline: only at the deadline. manual: only when you close it.",
        f"mode: {settings.mode}",
        "",
        "# How the race began. Change these with `finishpost handover` and `finishpost rule`, not here.",
        f"game: {game}",
        f"players: [{', '.join(map(scalar, players))}]",
        "rulings:",
        *(f"  {name}: {value}" for name, value in rulings.items()),
        *more,
    ]
    return "\n".join(lines) + "\n"
