"""Meetings and waiting lists."""

from datetime import datetime

from generator.outcomes import Outcome, Remark, public


@public
class MeetingEntries(Outcome, frozen=True):
    meeting: str
    title: str
    events: tuple[tuple[str, tuple[str, ...]], ...]
    """Each distance, and who has entered. None are left in a meeting that was called off."""
    close: datetime | None


@public
class MeetingStarted(Outcome, frozen=True):
    title: str
    already: bool


@public
class FinalWaits(Remark, frozen=True):
    meeting: str
    title: str
    distance: str
    doubt: str | None
    """None while a heat is being played again."""


@public
class FinalGoesOn(Outcome, frozen=True):
    race: str
    deadline: datetime | None


@public
class FinalHeldBack(Outcome, frozen=True):
    race: str


class FinalSettled(Outcome, frozen=True):
    notice: str


class MeetingWon(Outcome, frozen=True):
    title: str
    champions: tuple[str, ...]


@public
class MeetingVerified(Outcome, frozen=True):
    meeting: str


@public
class WaitingList(Outcome, frozen=True):
    list: str
    distance: str | None
    """None for standbys."""
    names: tuple[str, ...]
    enough: bool
