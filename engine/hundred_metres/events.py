"""What can happen in a turn, with every figure needed to check it by hand."""

from typing import Literal

from engine.game import Event, Lane, Lanes, value
from engine.hundred_metres.state import Ticks

Cause = Literal[
    "relax",
    "burst",
    "burst-replaced",
    "burst-failed",
    "burst-given-back",
    "respond",
    "respond-dropped",
    "reserve",
    "reserve-released",
    "reserve-dropped",
    "tactic",
    "tactic-overtaken",
    "overtaken",
]
Change = tuple[Cause, Ticks]


@value
class FalseStart(Event):
    lane: Lane
    number: int
    next_highest: int


@value
class Disqualified(Event):
    lane: Lane


@value
class Started(Event):
    lane: Lane
    number: int
    highest: int
    delay: Ticks


@value
class PickedUp(Event):
    lane: Lane
    pu: int
    position: int
    base: Ticks
    """The position's 30 m time, before the delay."""
    delay: Ticks
    pace: Ticks


@value
class RanBlock(Event):
    lane: Lane
    mark: int
    """Where the block ends."""
    changes: tuple[Change, ...]
    pace: Ticks
    time: Ticks


@value
class Overtook(Event):
    lane: Lane
    mark: int
    passed: Lanes


@value
class BurstFailed(Event):
    lane: Lane
    mark: int


@value
class Responded(Event):
    lane: Lane
    mark: int


@value
class Finished(Event):
    lanes: Lanes
    place: int
    time: Ticks
