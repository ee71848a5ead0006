"""What an operation works in.

An operation writes nothing itself. Its writes wait until it has returned, so one that is refused, or that only
looks, leaves the club as it was.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime

from generator.club.club import Club
from generator.disciplines.fit import checked
from generator.mail.tray import Tray
from generator.outcomes import Caution, Fault, Outcome
from generator.referee.private_notes import settle
from generator.referee.sitting import Sitting
from generator.referee.tactics import take_up_edits
from generator.refusal import Refusal, blamed_on


class Transaction:
    def __init__(self, club: Club, now: datetime) -> None:
        self.club, self.now = club, now
        self.besides: list[Outcome] = []
        """What the transaction did that the operation did not ask for."""
        self.errands: list[Callable[[], list[Outcome] | None]] = []
        """What is to be done, in this order, once the work is safely written and pushed."""
        self.tray = Tray(club)
        self._sittings: dict[str, Sitting] = {}

    def look_at(self, typed: str) -> Sitting:
        """A race as it now stands in this transaction. Nothing that is done to it is kept."""
        name = self._name(typed)
        if name in self._sittings:
            sitting = copy(self._sittings[name])
            sitting.writes, sitting.edits = [], ()
        else:
            sitting = self._opened(name)
        if self.tray.in_use:
            sitting.mail_waits = self.tray.holds(name)
        return sitting

    @property
    def touched(self) -> Collection[str]:
        return self._sittings.keys()

    def _name(self, typed: str) -> str:
        """A race that this transaction has started is not yet among the club's folders."""
        return typed if typed in self._sittings else self.club.race_name(typed)

    def _opened(self, name: str) -> Sitting:
        sitting = Sitting(self.club, checked(self.club.race(name)), self.now)
        sitting.edits = take_up_edits(sitting)
        return sitting

    @contextmanager
    def race(self, typed: str) -> Iterator[Sitting]:
        """Work on one race. After a refusal it is as it was before."""
        name = self._name(typed)
        with blamed_on(f"games/{name}"), self.sit(self.look_at(name)) as sitting:
            yield sitting
        self.besides += sitting.edits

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
        self,
        names: Iterable[str],
        job: Callable[[Sitting], list[Outcome]],
        stopped: type[Fault | Caution] | None = Fault,
    ) -> list[Outcome]:
        """A race that is refused stops itself, and no other. With `stopped` None, it refuses the whole operation."""
        outcomes: list[Outcome] = []
        for name in names:
            try:
                with self.race(name) as sitting:
                    done = job(sitting)
            except Refusal as refusal:
                if stopped is None:
                    raise
                done = [stopped(refusal)]
            outcomes += done
        return outcomes

    def settle_again(self) -> None:
        """After a change to the whole club that alters which orders count."""
        self.each(list(self._sittings), lambda sitting: [])


Operation = Callable[[Transaction], list[Outcome]]
