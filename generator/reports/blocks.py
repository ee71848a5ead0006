"""The parts that a report or a bulletin is made of, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.disciplines.display import Table, Track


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


Block = Heading | Points | Said | Table | Track | Box | str
