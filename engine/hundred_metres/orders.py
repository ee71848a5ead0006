"""The orders of the three stages, and why one may be illegal (rule 6)."""

from engine.game import Illegal, value
from engine.hundred_metres.state import BLOCKS, Stage, Ticks

BURST_MARKS = BLOCKS
RESERVE_MARKS = BLOCKS[1:]


@value
class Pick:
    """A start number or a P.U."""

    number: int


@value
class Relax:
    pass


@value
class Burst:
    at: int


@value
class Respond:
    pass


@value
class Reserve:
    until: int


@value
class Proposed:
    """A tactic that is not on the sheet, by name."""

    name: str


Order = Pick | Relax | Burst | Respond | Reserve | Proposed


@value
class Tactic:
    """What a proposed tactic does to the pace (rule 5.5)."""

    name: str
    ratified: bool
    changes: tuple[tuple[int, Ticks], ...]
    """A mark, and the change before the block that starts there."""
    when_overtaken: Ticks = 0


@value
class OutOfRace(Illegal):
    rule = "6"


@value
class WrongStage(Illegal):
    rule = "1.2"
    stage: Stage


@value
class StartOutOfRange(Illegal):
    rule = "2.1"
    number: int
    recalls: int


@value
class PuOutOfRange(Illegal):
    rule = "3.1"
    number: int


@value
class NoBurstThere(Illegal):
    rule = "5.2"
    at: int


@value
class NoReserveThere(Illegal):
    rule = "5.4"
    until: int


@value
class NotRatified(Illegal):
    rule = "5.5"
    name: str
