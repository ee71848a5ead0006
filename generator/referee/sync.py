"""Running one command's work on a club, whether or not it is on GitHub."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeVar

from generator.club import disk
from generator.club.club import Club, Remote
from generator.typed.refusal import Refusal

if TYPE_CHECKING:
    from generator.post.workingcopy import WorkingCopy

T = TypeVar("T")
ATTEMPTS = 5


def change(home: Club, message: str, job: Callable[[Club], T]) -> T:
    """The job prints nothing, so no result is seen before it is safe. The message is public."""
    with disk.locked(home.root):
        club = Club(home.root)  # Read afresh: another command may have held the lock.
        return on_github(club, message, job) if club.register.github else job(club)


def on_github(home: Club, message: str, job: "Callable[[WorkingCopy], T]", founding: Remote | None = None) -> T:
    """For a caller that holds the lock. After a rejected push the work is dropped, and done again."""
    from generator.post.workingcopy import WorkingCopy

    for _ in range(ATTEMPTS):
        with TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
            club = WorkingCopy(home, Path(scratch), founding)
            result = job(club)
            if club.push(message):
                return result
    raise Refusal(f"GitHub's copy changed {ATTEMPTS} times while this ran, so nothing was done. Try again.")


def look(home: Club, job: Callable[[Club], T], warn: Callable[[str], None]) -> T:
    """Read the club as GitHub has it, or failing that as this computer last saw it."""
    if not home.register.github:
        return job(home)
    from generator.post.git import GitFailed
    from generator.post.workingcopy import WorkingCopy

    with disk.locked(home.root), TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
        try:
            club = WorkingCopy(home, Path(scratch))
        except GitFailed as failure:
            warn(f"This may be out of date, because {failure.reason}")
            return job(home)
        club.look()
        return job(club)
