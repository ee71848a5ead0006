"""What can happen in a turn. An event that moves a runner carries the rows as they then stood."""

from typing import Literal

from engine.game import Event, Lane, Lanes, Rows, value
from engine.sprint_finish.cards import Cards


@value
class Grouped(Event):
    lanes: Lanes
    cards: int
    row: int


@value
class HeldLine(Event):
    lane: Lane


@value
class IncreasedPace(Event):
    lane: Lane


@value
class SavedEnergy(Event):
    lane: Lane
    energy: int


@value
class WastedEnergy(Event):
    lane: Lane
    energy: int


@value
class Refreshed(Event):
    lane: Lane
    cards: Cards


@value
class Dipped(Event):
    lane: Lane


@value
class Passed(Event):
    lane: Lane
    cards_left: int


@value
class Boxed(Event):
    lane: Lane
    ahead: Lane
    outside: Lane
    stopped: bool
    """False for a Move Alongside that the rulings let through."""


@value
class Effort:
    """How an Overtake's strength was reached (rule 5.1)."""

    printed: int
    energy: int
    holders: Lanes
    """Who held the line in the runner's own row."""
    pacers: Lanes
    """Whose Increase Pace cost the runner strength at the outset."""
    strength: int


@value
class Hurdle:
    """A row in an Overtake's way, and what passing it costs."""

    lanes: Lanes
    cost: int
    holders: Lanes
    pacers: Lanes


@value
class Overtook(Event):
    lane: Lane
    effort: Effort
    passed: tuple[Hurdle, ...]
    stopped_by: Hurdle | None
    """The row that the runner joined, having strength left but too little to pass it."""
    rows: Rows


@value
class WentClear(Event):
    lane: Lane
    effort: Effort
    of: Lanes
    rows: Rows


@value
class MovedAlongside(Event):
    lane: Lane
    effort: Effort | None
    """Given for an Overtake that had no strength left."""
    beside: Lanes
    rows: Rows


@value
class StayedInFront(Event):
    lane: Lane
    effort: Effort | None


@value
class Overruled(Event):
    rows: Rows
    instead_of: Rows


@value
class Finished(Event):
    lanes: Lanes
    place: int
    how: Literal["clear", "dip", "outside-dip", "out-dipped", "dead-heat", "inside", "outside"]
    level_with: Lanes
    """The others in the same row."""
