"""The club: its settings, members, races, key and links."""

from datetime import datetime
from pathlib import Path

from generator.outcomes import Outcome, public


@public
class ClubFounded(Outcome, frozen=True):
    name: str
    folder: Path
    sealed: bool


@public
class ExampleMade(Outcome, frozen=True):
    folder: Path
    races: int


class ClubOpened(Outcome, frozen=True):
    folder: Path
    launcher: str


@public
class SettingChanged(Outcome, frozen=True):
    key: str
    value: str
    deadlines: tuple[datetime, ...] | None
    """The next few by the club's habit, if the setting bears on them."""


@public
class MemberEnrolled(Outcome, frozen=True):
    name: str


class MemberListed(Outcome, frozen=True):
    name: str
    addresses: tuple[str, ...]


@public
class MemberRenamed(Outcome, frozen=True):
    was: str
    name: str


@public
class RaceStarted(Outcome, frozen=True):
    race: str
    distance: str
    drawn: bool
    runners: tuple[str, ...]


@public
class RaceEdited(Outcome, frozen=True):
    race: str
    title: str
    mode: str


@public
class PublishedRowsKept(Outcome, frozen=True):
    turn: int


@public
class RaceForgotten(Outcome, frozen=True):
    race: str


class RecoveryCode(Outcome, frozen=True):
    code: str


@public
class KeyMade(Outcome, frozen=True):
    abandoned: tuple[str, ...] = ()
    links_changed: bool = False
    github_needs_it: bool = False


@public
class KeyInPlace(Outcome, frozen=True):
    restored: bool


class PersonalLinks(Outcome, frozen=True):
    links: tuple[tuple[str, str], ...]
    """Each member's name, and their link."""


class LinkRevoked(Outcome, frozen=True):
    member: str
    voided: tuple[tuple[str, str], ...]
    """Each file, and its turn."""


class ClubSealed(Outcome, frozen=True):
    orders: int
    left_plain: tuple[str, ...]
    """Races that could not be read, whose waiting orders were not sealed."""
    github_takes_orders: bool | None
