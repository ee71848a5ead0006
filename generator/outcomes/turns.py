"""Where a race stands, and what resolving did."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.outcomes import Outcome, public
from generator.outcomes.orders import Why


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
class RaceOver(Outcome, frozen=True):
    race: str
    abandoned: bool


Wait = Literal["orders", "reopened", "paused", "held", "due", "gm", "nobody in"]


@public
class TurnOpen(Outcome, frozen=True):
    race: str
    turn: int
    stage: str
    wait: Wait
    missing: tuple[str, ...]
    deadline: datetime | None
    held: Held | None


@public
class NoRaceRunning(Outcome, frozen=True):
    pass


@public
class TurnResolved(Outcome, frozen=True):
    race: str
    turn: int
    closed: Literal["orders", "deadline", "gm", "import"]


class TurnPlayed(Outcome, frozen=True):
    """It may be held back from the site, or only a dry run, and a missed first turn gives a hand away."""

    missed: tuple[str, ...]
    account: tuple[str, ...]
    """As the race's page will tell it."""


@public
class AlreadyResolved(Outcome, frozen=True):
    race: str
    turn: int


@public
class ClosedWithout(Outcome, frozen=True):
    race: str
    turn: int
    held: Held


@public
class DryRun(Outcome, frozen=True):
    pass


@public
class SiteHeldAt(Outcome, frozen=True):
    turn: int


class Attendance(Outcome, frozen=True):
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


class RaceAtAGlance(Outcome, frozen=True):
    """It gives no order away."""

    title: str
    standing: TurnOpen
    missed_move: str
    runners: tuple[RunnerAtAGlance, ...]


class MissedTwice(Outcome, frozen=True):
    race: str
    runner: str


class Hand(Outcome, frozen=True):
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
