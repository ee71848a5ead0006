"""Where a race stands, and what resolving did."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.results import Result, public
from generator.results.orders import Why


class Held(Struct, frozen=True):
    """What outside the inbox keeps a turn from falling due."""

    pulls: tuple[int, ...] = ()
    unlisted: str | None = None
    """Why pull requests cannot be listed. One of them might hold a revision."""
    mail: bool = False
    """A message waits in the in-tray."""
    unfetched: bool = False
    """The club has a mailbox, which has not been looked in lately."""


@public
class RaceOver(Result, frozen=True):
    race: str
    abandoned: bool


Wait = Literal["orders", "reopened", "paused", "held", "due", "gm", "nobody in"]


@public
class TurnOpen(Result, frozen=True):
    race: str
    turn: int
    stage: str
    wait: Wait
    missing: tuple[str, ...]
    deadline: datetime | None
    held: Held | None


@public
class NoRaceRunning(Result, frozen=True):
    pass


@public
class TurnResolved(Result, frozen=True):
    race: str
    turn: int
    closed: Literal["orders", "deadline", "gm", "import"]


class TurnPlayed(Result, frozen=True):
    """It may be held back from the site, or only a dry run, and a missed first turn gives a hand away."""

    missed: tuple[str, ...]
    account: tuple[str, ...]
    """As the race's page will tell it."""


@public
class AlreadyResolved(Result, frozen=True):
    race: str
    turn: int


@public
class ClosedWithout(Result, frozen=True):
    race: str
    turn: int
    held: Held


@public
class DryRun(Result, frozen=True):
    pass


@public
class SiteHeldAt(Result, frozen=True):
    turn: int


class Attendance(Result, frozen=True):
    present: tuple[str, ...]
    missing: tuple[str, ...]
    ahead: tuple[tuple[str, str], ...]
    """Each runner who has ordered for a later turn, and that turn."""


class RunnerAtAGlance(Struct, frozen=True):
    lane: int
    name: str
    member: str | None
    state: Literal["in", "missing", "standing", "no choice", "out"]
    set_aside: Why | None
    missed_twice: bool


class RaceAtAGlance(Result, frozen=True):
    """It gives no order away."""

    title: str
    standing: TurnOpen
    missed_move: str
    runners: tuple[RunnerAtAGlance, ...]


class MissedTwice(Result, frozen=True):
    race: str
    runner: str


class Hand(Result, frozen=True):
    """What one player needs in order to choose."""

    runner: str
    title: str
    turn_title: str
    deadline: datetime | None
    cards: tuple[str, ...] | None
    prompt: str
    offers: tuple[tuple[str, str], ...]
    counts: str | None
    refused: str | None
