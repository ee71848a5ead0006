"""Meetings and waiting lists."""

from datetime import datetime

from generator.results import Remark, Result, public


@public
class MeetingEntries(Result, frozen=True):
    meeting: str
    title: str
    events: tuple[tuple[str, tuple[str, ...]], ...]
    """Each distance, and who has entered. None are left in a meeting that was called off."""
    close: datetime | None


@public
class MeetingStarted(Result, frozen=True):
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
class FinalGoesOn(Result, frozen=True):
    race: str
    deadline: datetime | None


@public
class FinalHeldBack(Result, frozen=True):
    race: str


class FinalSettled(Result, frozen=True):
    notice: str


class MeetingWon(Result, frozen=True):
    title: str
    champions: tuple[str, ...]


@public
class MeetingVerified(Result, frozen=True):
    meeting: str


@public
class WaitingList(Result, frozen=True):
    list: str
    distance: str | None
    """None for standbys."""
    names: tuple[str, ...]
    enough: bool
