"""The parts that a report or a bulletin is made of, whatever its format."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.game import MOST_RUNNERS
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
        firsts = {
            lane: name if len(name) <= letters else name.split()[0][:letters] for lane, name in self.names.items()
        }
        shared = {name for name, count in Counter(firsts.values()).items() if count > 1}
        short = {lane: f"{lane} {name}"[:letters] if name in shared else name for lane, name in firsts.items()}
        return [([short[lane] if lane else "" for lane in row], "") for row in cells]


Block = Heading | Points | Said | Table | Drawing | Box | str
