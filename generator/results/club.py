"""The club: its settings, members, races, key and links."""

from datetime import datetime
from pathlib import Path

from generator.results import Result, public


@public
class ClubFounded(Result, frozen=True):
    name: str
    folder: Path
    sealed: bool


@public
class ExampleMade(Result, frozen=True):
    folder: Path
    races: int


class ClubOpened(Result, frozen=True):
    folder: Path
    launcher: str


@public
class SettingChanged(Result, frozen=True):
    key: str
    value: str
    deadlines: tuple[datetime, ...] | None
    """The next few by the club's habit, if the setting bears on them."""


@public
class MemberEnrolled(Result, frozen=True):
    name: str


class MemberListed(Result, frozen=True):
    name: str
    addresses: tuple[str, ...]


@public
class MemberRenamed(Result, frozen=True):
    was: str
    name: str


@public
class RaceStarted(Result, frozen=True):
    race: str
    distance: str
    drawn: bool
    runners: tuple[str, ...]


@public
class RaceEdited(Result, frozen=True):
    race: str
    title: str
    mode: str


@public
class PublishedRowsKept(Result, frozen=True):
    turn: int


@public
class RaceForgotten(Result, frozen=True):
    race: str


class RecoveryCode(Result, frozen=True):
    code: str


@public
class KeyMade(Result, frozen=True):
    abandoned: tuple[str, ...] = ()
    links_changed: bool = False
    github_needs_it: bool = False


@public
class KeyInPlace(Result, frozen=True):
    restored: bool


class PersonalLinks(Result, frozen=True):
    links: tuple[tuple[str, str], ...]
    """Each member's name, and their link."""


class LinkRevoked(Result, frozen=True):
    member: str
    voided: tuple[tuple[str, str], ...]
    """Each file, and its turn."""


class ClubSealed(Result, frozen=True):
    orders: int
    left_plain: tuple[str, ...]
    """Races that could not be read, whose waiting orders were not sealed."""
    github_takes_orders: bool | None
