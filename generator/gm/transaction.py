"""Running one command's work on a club, whether or not it is on GitHub."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from generator.club import disk
from generator.club.club import Club

T = TypeVar("T")


def change(home: Club, message: str, job: Callable[[Club], T]) -> T:
    """The job prints nothing, so no result is seen before it is safe. The message is public."""
    with disk.locked(home.root):
        club = Club(home.root)  # Read afresh: another command may have held the lock.
        if not club.register.github:
            return job(club)
        from generator.github.workingcopy import on_github

        return on_github(club, message, job)


def look(home: Club, job: Callable[[Club], T], warn: Callable[[str], None]) -> T:
    """Read the club as GitHub has it, or failing that as this computer last saw it."""
    if not home.register.github:
        return job(home)
    from generator.github.git import GitFailed
    from generator.github.workingcopy import WorkingCopy

    with disk.locked(home.root), TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
        try:
            club = WorkingCopy(home, Path(scratch))
        except GitFailed as failure:
            warn(f"This may be out of date, because {failure.reason}")
            return job(home)
        club.look()
        return job(club)
