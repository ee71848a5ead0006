"""A club on GitHub. Nothing here holds a word that a pull request's author wrote."""

from pathlib import Path
from typing import Literal

from generator.outcomes import Outcome, Problem, public

Chore = Literal["repository", "environment", "pages", "https", "approval", "watching", "publish"]


@public
class RepositoryMade(Outcome, frozen=True):
    repository: str
    private: bool


@public
class ClubPushed(Outcome, frozen=True):
    repository: str
    source: str
    takes_orders: bool


@public
class Pushed(Outcome, frozen=True):
    repository: str
    site: str | None


@public
class ChoresLeft(Outcome, frozen=True):
    """Without `gh`, the GM finishes the set-up in a browser."""

    repository: str
    why: str
    chores: tuple[Chore, ...]


@public
class ChoreFailed(Problem, frozen=True):
    repository: str
    chore: Chore


@public
class SetUpDone(Outcome, frozen=True):
    site: str


@public
class SetUpSound(Outcome, frozen=True):
    repository: str
    has_secret: bool


@public
class VersionPinned(Outcome, frozen=True):
    source: str
    was: str | None


@public
class ClubCloned(Outcome, frozen=True):
    name: str
    folder: Path


@public
class ClubIdle(Outcome, frozen=True):
    """It has no key, or is not set up for GitHub."""


@public
class NoPullWaiting(Outcome, frozen=True):
    pass


@public
class LoggedIn(Outcome, frozen=True):
    account: str


@public
class PullSound(Outcome, frozen=True):
    number: int


@public
class PullAccepted(Outcome, frozen=True):
    number: int


@public
class PullLeft(Outcome, frozen=True):
    number: int
    fault: str


@public
class PullsJudged(Outcome, frozen=True):
    sound: int
    unsound: int
    accepted: int


@public
class IssuesTaken(Outcome, frozen=True):
    count: int


@public
class Publishing(Outcome, frozen=True):
    started: bool


@public
class TurnsAnnounced(Outcome, frozen=True):
    posts: int


@public
class FilePutBack(Outcome, frozen=True):
    """GitHub's copy was at fault, and the one in the GM's folder mends it."""

    file: str
    pushed: bool


@public
class FileKeptBeside(Outcome, frozen=True):
    file: str
    copy: str
