"""A club on GitHub. Nothing here holds a word that a pull request's author wrote."""

from pathlib import Path
from typing import Literal

from generator.results import Problem, Result, public

Chore = Literal["repository", "environment", "pages", "https", "approval", "watching", "publish"]


@public
class RepositoryMade(Result, frozen=True):
    repository: str
    private: bool


@public
class ClubPushed(Result, frozen=True):
    repository: str
    source: str
    takes_orders: bool


@public
class Pushed(Result, frozen=True):
    repository: str
    site: str | None


@public
class ChoresLeft(Result, frozen=True):
    """Without `gh`, the GM finishes the set-up in a browser."""

    repository: str
    why: str
    chores: tuple[Chore, ...]


@public
class ChoreFailed(Problem, frozen=True):
    repository: str
    chore: Chore


@public
class SetUpDone(Result, frozen=True):
    site: str


@public
class SetUpSound(Result, frozen=True):
    repository: str
    has_secret: bool


@public
class VersionPinned(Result, frozen=True):
    source: str
    was: str | None


@public
class ClubCloned(Result, frozen=True):
    name: str
    folder: Path


@public
class ClubIdle(Result, frozen=True):
    """It has no key, or is not set up for GitHub."""


@public
class NoPullWaiting(Result, frozen=True):
    pass


@public
class LoggedIn(Result, frozen=True):
    account: str


@public
class PullSound(Result, frozen=True):
    number: int


@public
class PullAccepted(Result, frozen=True):
    number: int


@public
class PullLeft(Result, frozen=True):
    number: int
    fault: str


@public
class PullsJudged(Result, frozen=True):
    sound: int
    unsound: int
    accepted: int


@public
class IssuesTaken(Result, frozen=True):
    count: int


@public
class Publishing(Result, frozen=True):
    started: bool


@public
class TurnsAnnounced(Result, frozen=True):
    posts: int


@public
class FilePutBack(Result, frozen=True):
    """GitHub's copy was at fault, and the one in the GM's folder mends it."""

    file: str
    pushed: bool


@public
class FileKeptBeside(Result, frozen=True):
    file: str
    copy: str
