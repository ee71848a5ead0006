"""`race.yaml`: written by `new`, then the GM's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from generator.club.records import Tactic
from generator.typed import yamlfile
from generator.typed.yamlfile import FORMAT, Node, choice, flow, scalar, short_text, yes_or_no

MODES = ("early", "deadline", "manual")
read_title = short_text("a title", 100)


@dataclass(frozen=True)
class RaceSettings:
    title: str
    mode: str = "early"
    example: bool = False
    typed: Mapping[str, Node] = field(default_factory=dict, compare=False)
    """Every line of the file, for the referee to hold against the records."""


def read_settings(path: Path, label: str) -> RaceSettings:
    known = ("format", "title", "example", "mode", "game", "players", "rulings", "tactics")
    typed = yamlfile.read(path, label).fields(known, required=("title",))
    return RaceSettings(
        typed["title"].read(read_title),
        typed["mode"].read(lambda text: choice("mode", text, MODES)) if "mode" in typed else MODES[0],
        "example" in typed and typed["example"].read(yes_or_no),
        typed,
    )


def settings_text(
    settings: RaceSettings, game: str, players: Iterable[str], rulings: Mapping[str, str], tactics: Iterable[Tactic]
) -> str:
    lines = [
        f"format: {FORMAT}",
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
        *tactics_lines(tactics),
    ]
    return "\n".join(lines) + "\n"


def tactics_lines(tactics: Iterable[Tactic]) -> list[str]:
    lines = []
    for tactic in tactics:
        changes = flow({str(mark): str(change / 1000) for mark, change in tactic.changes.items()})
        lines += [f"  - name: {scalar(tactic.name)}", f"    proposed_by: {scalar(tactic.proposed_by)}"]
        lines += [f"    ratified_by: {scalar(tactic.ratified_by)}"] if tactic.ratified_by else []
        lines += [f"    changes: {changes}"]
        lines += [f"    when_overtaken: {tactic.when_overtaken / 1000}"] if tactic.when_overtaken else []
    return ["tactics:", *lines] if lines else []
