"""A race between two turns. Nothing in it is secret, so it is its own view."""

from typing import Literal

from engine.game import Lanes, value

Ticks = int
"""Time in 1/3000 s, which holds thousandths and a burst's 1/60 and 1/30 exactly (rule 1.3)."""

SECOND: Ticks = 3000
THOUSANDTH: Ticks = 3
MARKS = tuple(range(30, 101, 10))
BLOCKS = tuple(range(40, 100, 10))
"""Where each 10 m block of the last turn starts."""

Stage = Literal["start", "pu", "tactic", "finished"]


@value
class Runner:
    false_starts: int = 0
    delay: Ticks = 0
    """Lost at the start."""
    pace: Ticks = 0
    """The 10 m time that the P.U. gave."""
    times: tuple[Ticks, ...] = ()
    """At each of `MARKS` reached so far."""


@value
class Race:
    stage: Stage
    recalls: int
    runners: tuple[Runner, ...]
    """In lane order."""
    disqualified: Lanes
    """In the order it happened."""

    @property
    def running(self) -> Lanes:
        return tuple([lane for lane in range(1, len(self.runners) + 1) if lane not in self.disqualified])
