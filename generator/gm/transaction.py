"""Running one command's work on a club, whether or not it is on GitHub."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.club import disk
from generator.club.club import Club
from generator.post.clubkey import club_key
from generator.referee.notes import settle
from generator.referee.sitting import Sitting
from generator.results import Caution, Fault, Result
from generator.typed.refusal import Refusal


class Transaction:
    """The club in one operation's hands."""

    def __init__(self, club: Club, now: datetime, *, dry: bool = False) -> None:
        self.club, self.now, self._dry = club, now, dry
        self.afterwards: Callable[[], list[Result]] = list
        """Errands for once the work is safely written and pushed."""

    @contextmanager
    def race(self, typed: str) -> Iterator[Sitting]:
        """Work on one race, and then bring its status and notes up to date."""
        sitting = Sitting(self.club, typed, self.now, dry=self._dry)
        if not sitting.race.over:
            club_key(self.club)  # The status needs it, so refuse before anything is written.
        yield sitting
        settle(sitting, waiting_for_gm=sitting.waiting_for_gm)

    def look_at(self, typed: str) -> Sitting:
        """Nothing that is done to it is kept."""
        return Sitting(self.club, typed, self.now, dry=True)

    def each(
        self, names: Iterable[str], job: Callable[[Sitting], list[Result]], stopped: type[Fault | Caution] = Fault
    ) -> list[Result]:
        """A race that is refused stops itself, and no other."""
        results: list[Result] = []
        for name in names:
            try:
                with self.race(name) as sitting:
                    done = job(sitting)
            except Refusal as refusal:
                done = [stopped(refusal)]
            results += done
        return results

    def settle_again(self) -> None:
        """After a change to the whole club that alters which orders count."""
        self.each(self.club.running(), lambda sitting: [])


Operation = Callable[[Transaction], list[Result]]


def change(home: Club, clock: Callable[[], datetime], operation: Operation, message: str) -> list[Result]:
    """No result is seen before it is safe. The message is public."""
    with disk.locked(home.root):
        club = Club(home.root)  # Read afresh: another command may have held the lock.
        if not club.register.github:
            return operation(Transaction(club, clock()))
        from generator.github.workingcopy import on_github

        results, tx = on_github(club, message, lambda copy: (operation(tx := Transaction(copy, clock())), tx))
    return results + tx.afterwards()


def look(home: Club, clock: Callable[[], datetime], operation: Operation) -> list[Result]:
    """Read the club as GitHub has it, or failing that as this computer last saw it."""
    if not home.register.github:
        return operation(Transaction(home, clock(), dry=True))
    from generator.github.git import GitFailed
    from generator.github.workingcopy import WorkingCopy

    with (
        disk.locked_to_look(home.root),
        TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch,
    ):
        try:
            club = WorkingCopy(home, Path(scratch))
        except GitFailed as failure:
            stale = Caution(Refusal(f"this may be out of date, because {failure.reason}", remedy=failure.remedy))
        else:
            club.look()
            return operation(Transaction(club, clock(), dry=True))
    return [stale, *operation(Transaction(home, clock(), dry=True))]
