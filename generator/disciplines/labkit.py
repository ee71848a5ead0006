"""What the lab and practice ask of a game: its strategies, what to measure, and a picture for the terminal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple

from engine.game import Draw, Events, Lane, Order, View
from generator.disciplines.display import Names

WIN = 840
"""One win, in parts that a dead heat of up to eight can share exactly."""


@dataclass(slots=True)
class Seat(Generic[View, Order]):
    """All that a strategy is shown, which is what a player in that lane would know."""

    rulings: Any
    numbers: Any
    view: View
    lane: Lane
    legal: tuple[Order, ...]
    draw: Draw


@dataclass(frozen=True)
class Strategy:
    about: Callable[[Any], str]
    """What it does under a race's numbers."""
    choose: Callable[[Seat[Any, Any]], Any]


class Step(NamedTuple):
    before: Any
    orders: Mapping[Lane, Any]
    events: Events


@dataclass(slots=True)
class Played:
    steps: Sequence[Step]
    places: Mapping[Lane, int]
    wins: Mapping[Lane, int]
    """Every lane's share of `WIN`."""


Kind = Literal["wins", "share", "spread", "gain", "seconds"]
"""`spread` puts each race in one of a row of bins. `gain` is one share of wins less another."""


@dataclass(frozen=True)
class Measure:
    """One table of a report. Its rows are numbered, and each is one total over another."""

    title: str
    heading: str
    label: Callable[[int], str]
    kind: Kind = "wins"
    note: str = ""
    out_of: str = "Runners"
    unit: int = WIN
    """What an observation's amount is divided by."""


Observation = tuple[str, int, int, int]
"""A measure's key, a row, an amount, and how many runners, moves or races it is out of."""


@dataclass(frozen=True)
class LabKit:
    strategies: Mapping[str, Strategy]
    measures: Callable[[Any], dict[str, Measure]]
    observe: Callable[[Any, Played, Draw], Iterable[Observation]]
    picture: Callable[[Any, Names, Lane], list[str]]
    """A view as lines of text, with one lane marked."""


def rates(title: str, labels: Sequence[str], note: str = "") -> Measure:
    return Measure(title, "How often", labels.__getitem__, "share", note, "Out of", 1)


def shares_of_the_win(places: Mapping[Lane, int], runners: int) -> dict[Lane, int]:
    winners = [lane for lane, place in places.items() if place == 1]
    return dict.fromkeys(range(1, runners + 1), 0) | dict.fromkeys(winners, WIN // len(winners))
