"""What a correction or a reopening did. It has a public notice, but a hold may be keeping that from the site."""

from generator.english import listed
from generator.outcomes import Outcome, Words
from generator.refusal import Remedy


class TurnsUndone(Outcome, frozen=True):
    turns: tuple[int, ...]

    def words(self) -> Words:
        noun = "turn" if len(self.turns) == 1 else "turns"
        yield f"That undoes {noun} {listed(self.turns)}. The old records are kept, marked as superseded."


class TurnReopened(Outcome, frozen=True):
    turn: int
    already: bool = False
    lost: bool = False
    """Its record was lost, so it has no orders to keep."""

    def words(self) -> Words:
        if self.already:
            yield f"Turn {self.turn} is reopened already."
        elif self.lost:
            yield f"Turn {self.turn}'s record was lost, so enter its orders again. Its NPC plays are drawn anew."
        else:
            yield f"Turn {self.turn} keeps its orders and NPC plays."


class OrderCorrected(Outcome, frozen=True):
    runner: str
    turn: int
    was: str | None
    order: str
    through: int
    stopped: str | None
    """Why the turn after `through` could not be replayed."""

    def words(self) -> Words:
        yield f"{self.runner}, turn {self.turn}: {self.order}, in place of {self.was or 'no order'}."
        if self.through > self.turn:
            yield f"The race is replayed up to turn {self.through}, with the orders and NPC plays that it had."
        if self.stopped:
            yield f"The replay stops before turn {self.through + 1}, because {self.stopped}. That turn is open again."


class TurnCompared(Outcome, frozen=True):
    """The order of the runners after one turn, where that turn was or is played."""

    stage: str
    before: str | None
    after: str | None

    def words(self) -> Words:
        yield f"After {self.stage}: {'no change' if self.before == self.after else self.after or 'undone'}."
        if self.before != self.after:
            yield f"  Before: {self.before or 'not played'}."


class LaterOrdersLapsed(Outcome, frozen=True):
    def words(self) -> Words:
        yield "Standing orders, and those sent for later turns, have lapsed: ask for them again."


class RuledRowsUndone(Outcome, frozen=True):
    race: str
    turn: int

    def words(self) -> Words:
        yield f"Your ruling on the rows of turn {self.turn} is undone too."
        yield Remedy("set rows", self.race, self.turn)


class CommentaryUndone(Outcome, frozen=True):
    race: str
    turns: tuple[int, ...]

    def words(self) -> Words:
        yield f"Your commentary on turn {listed(self.turns)} stays with the old record. You can write it afresh."


class StandbyWaits(Outcome, frozen=True):
    standby: str
    was: str
    turn: int

    def words(self) -> Words:
        yield f"The reopened turn is still {self.was}'s. {self.standby} takes over again from turn {self.turn}."


class SiteAwaitsBulletin(Outcome, frozen=True):
    turn: int

    def words(self) -> Words:
        yield f"Until the next bulletin has gone out, the site will show this race only before turn {self.turn}."


class RowsAlreadyRuled(Outcome, frozen=True):
    turn: int

    def words(self) -> Words:
        yield f"Turn {self.turn} already ends in those rows, by ruling."


class RulingStillToCome(Outcome, frozen=True):
    ruling: str
    value: str
    turn: int

    def words(self) -> Words:
        yield f"Your change to {self.ruling}={self.value} still applies, from turn {self.turn}."
