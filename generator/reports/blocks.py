"""The parts that a report or a bulletin is made of, whatever its format."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.game import MOST_RUNNERS, Lane
from generator.disciplines.display import Names, Table, Track


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Points:
    caption: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Said:
    """Someone's own words, in Markdown. The GM's opening has no `who`."""

    who: str
    text: str


@dataclass(frozen=True)
class Box:
    lines: Sequence[str]


@dataclass(frozen=True)
class Drawing:
    track: Track
    names: Names

    def rows(self, letters: int) -> list[tuple[list[str], str]]:
        """Each row's cells, and the name beside it. A short name has `letters` at most.

        Runners who keep to their lanes are named beside them, and any others where they stand.
        """
        cells = self.track.cells
        if len(cells[0]) > MOST_RUNNERS:
            return [([str(one or "") for one in row], self.names[lane]) for lane, row in enumerate(cells, 1)]
        short = _short_names(self.names, letters)
        return [([short[lane] if lane else "" for lane in row], "") for row in cells]


def _short_names(names: Names, letters: int) -> dict[Lane, str]:
    """Runners who share a first name get an initial, and if that does not tell them apart, their lane."""
    firsts = Counter(name.split()[0] for name in names.values())

    def shortened(name: str) -> str:
        first, *rest = name.split()
        initial = f" {rest[-1][0]}" if rest and firsts[first] > 1 else ""
        return name if len(name) <= letters else first[: max(letters - len(initial), 1)] + initial

    short = {lane: shortened(name)[:letters] for lane, name in names.items()}
    shared = Counter(short.values())
    return {lane: f"{lane} {name}"[:letters] if shared[name] > 1 else name for lane, name in short.items()}


Block = Heading | Points | Said | Table | Drawing | Box | str
