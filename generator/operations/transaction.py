"""The one transaction that every operation runs in: the lock, the fetch, sighting, settling, writing and the push.

An operation writes nothing itself. Its writes wait until it has returned, so one that is refused, or that only
looks, leaves the club as it was.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from datetime import datetime

from msgspec import structs

from generator.club import disk
from generator.club.club import Club
from generator.club.notices import TacticListed
from generator.disciplines.fit import checked
from generator.keys.clubkey import club_key, has_club_key
from generator.mail.tray import Tray
from generator.referee.due import tactic_stands
from generator.referee.private_notes import settle
from generator.referee.race_edits import new_tactics
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, blamed_on
from generator.results import Caution, Fault, Result, is_refusal


class Transaction:
    def __init__(self, club: Club, now: datetime) -> None:
        self.club, self.now = club, now
        self.besides: list[Result] = []
        """What the transaction did that the operation did not ask for."""
        self.afterwards: Callable[[], list[Result]] = list
        """Errands for once the work is safely pushed."""
        self.tray = Tray(club)
        self._sittings: dict[str, Sitting] = {}

    def look_at(self, typed: str) -> Sitting:
        """A race as it now stands in this transaction. Nothing that is done to it is kept."""
        name = typed if typed in self._sittings else self.club.race_name(typed)
        if name in self._sittings:
            sitting = copy(self._sittings[name])
            sitting.writes, sitting.proposed = [], ()
        else:
            sitting = self._opened(name)
        if self.tray.in_use:
            sitting.mail_waits = self.tray.holds(name)
        return sitting

    @property
    def touched(self) -> Collection[str]:
        return self._sittings.keys()

    def _opened(self, name: str) -> Sitting:
        sitting = Sitting(self.club, checked(self.club.race(name)), self.now)
        sitting.proposed = () if sitting.race.over else tuple(new_tactics(sitting.race))
        for tactic in sitting.proposed:
            sitting.announce(TacticListed, tactic=tactic)
        return sitting

    @contextmanager
    def race(self, typed: str) -> Iterator[Sitting]:
        """Work on one race. After a refusal it is as it was before."""
        with blamed_on(f"games/{self.club.race_name(typed)}"), self.sit(self.look_at(typed)) as sitting:
            yield sitting
        self.besides += [tactic_stands(sitting, tactic) for tactic in sitting.proposed]

    @contextmanager
    def sit(self, sitting: Sitting) -> Iterator[Sitting]:
        """New orders are sighted before the work, and the status and notes are settled after it."""
        if not sitting.race.over:
            sitting.sight()
        yield sitting
        settle(sitting)
        self.club.writes += sitting.writes
        self._sittings[sitting.race.name] = sitting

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
        self.each(list(self._sittings), lambda sitting: [])


Operation = Callable[[Transaction], list[Result]]


def change(home: Club, clock: Callable[[], datetime], operation: Operation, message: str) -> list[Result]:
    """No result is seen before it is safe. The message is public."""
    attempts: list[Transaction] = []

    def attempt(club: Club) -> list[Result]:
        attempts.append(tx := Transaction(club, clock()))
        _keep_pace(club)
        results = operation(tx)
        _keep_pace(club)
        if club.meeting_names() and not is_refusal(results):
            from generator.operations.meetings.heats_and_finals import advance_meetings

            results = [*results, *advance_meetings(tx)]
        return tx.besides + results

    with disk.locked(home.root):
        club = Club(home.root)  # Read afresh: another command may have held the lock.
        if club.register.github:
            from generator.github.workingcopy import on_github

            results = on_github(club, message, attempt)
        elif not is_refusal(results := attempt(club)):
            club.save()
        if is_refusal(results):
            return results
        attempts[-1].tray.save()
        return results + attempts[-1].afterwards()


def _keep_pace(club: Club) -> None:
    """With club.yaml, however it was changed. When a club takes up a zine, its site keeps what it already shows."""
    if club.register.sealed and has_club_key(club):
        key, revoked = club_key(club), club.register.links
        club.update_register(
            link_checks={one: key.link_check(one, revoked.get(one, 0)) for one in club.settings.members}
        )
    bulletins = club.register.bulletins
    if club.settings.zine != (bulletins.shown is not None):
        races = club.readable(club.race_names())[0] if club.settings.zine else None
        shown = None if races is None else {race.name: race.mark for race in races}
        club.update_register(bulletins=structs.replace(bulletins, shown=shown))


def look(home: Club, clock: Callable[[], datetime], operation: Operation) -> list[Result]:
    """Read the club as GitHub has it, or failing that as this computer last saw it."""
    if not home.register.github:
        return operation(Transaction(home, clock()))
    from generator.github.git import GitFailed
    from generator.github.workingcopy import working_copy

    with disk.locked_to_look(home.root), ExitStack() as scratch:
        try:
            club = scratch.enter_context(working_copy(home))
        except GitFailed as failure:
            stale = Caution(Refusal(f"this may be out of date, because {failure.reason}", remedy=failure.remedy))
        else:
            return club.cautions() + operation(Transaction(club, clock()))
    return [stale, *operation(Transaction(home, clock()))]
