"""What a game hands to reports and pages, and how places, times and names are written there."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

from engine.game import Lane, Rows
from generator.club.race import Race
from generator.club.records import RecordedPlay

T = TypeVar("T")
Names = Mapping[Lane, str]


@dataclass(frozen=True)
class Table:
    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Track:
    """The field as a grid of lanes' numbers, running from left to right. A grid survives any word processor."""

    caption: str
    cells: Sequence[Sequence[Lane | None]]


@dataclass(frozen=True)
class Placing:
    """Each runner, leader first, with their position and one more fact about them."""

    fact: str
    rows: Sequence[tuple[str, Lane, str]]


class PlaceAtMark(NamedTuple):
    """Where one runner was at one mark."""

    turn: int
    metres: int
    place: int
    shared: bool


@dataclass(frozen=True)
class Offer:
    order: str
    hint: str
    group: str = ""
    preview: str = ""


@dataclass(frozen=True)
class Form:
    """What the order page shows one player. The page itself knows no rule."""

    prompt: str
    offers: Sequence[Offer] = ()
    """Whole orders, of which the player takes one."""
    picks: Sequence[Offer] = ()
    """Parts, of which the player may instead take any: the order is their list."""
    hand: Sequence[str] | None = None
    secret_hand: bool = False
    most_picks: int = 0


@dataclass(frozen=True)
class Figures:
    """A race worked out for its page and its exports."""

    accounts: Sequence[Sequence[str]]
    """Each turn's sentences."""
    spreadsheet: Sequence[Sequence[object]]
    """A heading row, then one row for each runner."""
    times: Mapping[Lane, float]
    """Finishing times in seconds, if the game has any."""
    choices: Sequence[tuple[int, Lane, str]]
    """A turn, a lane, and the card or tactic chosen: what makes a member's favourites."""
    drawing: object
    """Whatever the game's own templates draw."""


def rows_text(rows: Rows, names: Names) -> str:
    return " / ".join(", ".join(names[lane] for lane in row) for row in rows)


def earlier_holders(race: Race) -> dict[Lane, str]:
    """Who ran each lane that has changed hands, for whatever covers the whole race."""
    earlier: dict[Lane, list[str]] = {}
    for stint in race.stints:
        if stint.last:
            earlier.setdefault(stint.lane, []).append(f"{race.name_of(stint.holder)} up to turn {stint.last}")
    return {lane: ", ".join(told) for lane, told in earlier.items()}


def names_throughout(race: Race) -> dict[Lane, str]:
    names = race.names()
    return names | {lane: f"{names[lane]} ({told})" for lane, told in earlier_holders(race).items()}


def marked(play: RecordedPlay) -> str:
    """An order in a table. What the rules give a player who sent none is not passed off as a choice."""
    return f"{play.order} (no move)" if play.by == "missed" else str(play.order)


def show_times(times: Mapping[T, float]) -> dict[T, str]:
    """In thousandths, or finer where that would hide who was ahead."""
    distinct = set(times.values())
    decimals = 3 if len({f"{time:.3f}" for time in distinct}) == len(distinct) else 4
    return {key: f"{time:.{decimals}f}" for key, time in times.items()}


def shared_ranks(scores: Iterable[object]) -> list[str]:
    """Of scores that are in order, best first."""
    ranks: list[str] = []
    for _, level in groupby(scores):
        count = len(list(level))
        ranks += [f"{'=' if count > 1 else ''}{len(ranks) + 1}" for _ in range(count)]
    return ranks


def place_text(places: Mapping[T, int], runner: T) -> str:
    """A shared place is written =3."""
    place = places[runner]
    return f"={place}" if list(places.values()).count(place) > 1 else str(place)
