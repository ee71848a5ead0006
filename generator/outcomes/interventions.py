"""What a GM's interventions did. Each has a public notice, but a hold may be keeping that from the site."""

from datetime import datetime

from msgspec import Struct

from generator.english import counted, listed
from generator.outcomes import Outcome, Words, public, when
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


class RulingInForce(Outcome, frozen=True):
    meaning: str
    turn: int
    already: bool

    def words(self) -> Words:
        if self.already:
            yield f"That is the ruling already. {self.meaning}"
        else:
            yield f"From turn {self.turn}: {self.meaning} Orders already in are judged by the new ruling."


@public
class TacticStands(Outcome, frozen=True):
    race: str
    name: str
    ratified_by: str | None
    effect: str

    def words(self) -> Words:
        if self.ratified_by is None:
            yield f"{self.race}: {self.name} is proposed, and awaits ratification. {self.effect}"
        else:
            yield f"{self.race}: {self.name} is ratified by {self.ratified_by}. {self.effect}"


class CommentarySet(Outcome, frozen=True):
    turn: int
    was: str
    text: str

    def words(self) -> Words:
        subject = f"turn {self.turn}" if self.turn else "the start list"
        yield f"Commentary on {subject} is {_commentary(self.was, self.text)}."


class PieceOfPress(Struct, frozen=True):
    number: int
    turn: int
    author: str | None
    text: str
    statement: bool
    waiting: bool


class PressEntered(Outcome, frozen=True):
    race: str
    piece: PieceOfPress

    def words(self) -> Words:
        yield f"{self.race} has {about_piece(self.piece)}. Its number is {self.piece.number}."


class PressListed(Outcome, frozen=True):
    race: str
    pieces: tuple[PieceOfPress, ...]

    def words(self) -> Words:
        if not self.pieces:
            yield f"{self.race} has no press but what came with orders."
        else:
            yield from (f"{piece.number}. {about_piece(piece)}: {piece.text}" for piece in self.pieces)


class PressErased(Outcome, frozen=True):
    runner: str | None
    turn: int
    in_git: bool

    def words(self) -> Words:
        yield f"{self.runner}'s press is removed from turn {self.turn}." if self.runner else "That press is removed."
        if self.in_git:
            yield "Git's history still holds the old record."


class RunnerHandedOver(Outcome, frozen=True):
    race: str
    was: str
    to: str
    turn: int
    already: bool = False
    dropped: int = 0
    """How many waiting orders went with the player who left."""

    def words(self) -> Words:
        if self.already:
            yield f"{self.to} has already taken over from {self.was}."
        else:
            yield f"{self.to} takes over from {self.was} from turn {self.turn}. Earlier turns keep their credit."
            if self.dropped:
                orders = counted(self.dropped, "order")
                yield f"{self.was} has {orders} waiting. That, and any press in it, will not count."


class StandbyToBeTold(Outcome, frozen=True):
    race: str
    standby: str
    sealed: bool
    after_turn: int | None

    def words(self) -> Words:
        if self.sealed:
            yield "Send them their link."
            yield Remedy("send links", value=self.standby)
        else:
            yield (
                f"Once turn {self.after_turn} is closed, send them their position."
                if self.after_turn
                else "Send them their position."
            )
            yield Remedy("see hand", self.race, value=self.standby)


class RaceAbandoned(Outcome, frozen=True):
    race: str
    turns: int
    revealed: bool

    def words(self) -> Words:
        yield f"{self.race} is abandoned after {counted(self.turns, 'turn')}."
        if self.revealed:
            yield "Its secret and its hands are now public."


class DeadlineSet(Outcome, frozen=True):
    turn: int
    deadline: datetime | None
    passed: bool

    def words(self) -> Words:
        if self.deadline:
            passed = " That has already passed." if self.passed else ""
            yield f"The deadline for turn {self.turn} is {when(self.deadline)}.{passed}"
        else:
            yield f"Turn {self.turn} has no deadline."


class RacePaused(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield "Orders are still taken, but no turn falls due."
        yield Remedy("resume", self.race)


class NotPaused(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield f"{self.race} is not paused."


class SiteShows(Outcome, frozen=True):
    race: str
    up_to: int | None
    """None for every turn."""
    on_github: bool = False

    def words(self) -> Words:
        if self.up_to is None:
            yield f"The site will show every turn of {self.race}."
        else:
            yield f"The site will show {self.race} only up to turn {self.up_to}."
            yield Remedy("release", self.race)
            if self.on_github:
                yield "Warning: in a public repository, anyone can still read the later turns in its records."


def about_piece(piece: PieceOfPress) -> str:
    signed = f"from {piece.author}" if piece.author else "unsigned"
    if piece.statement:
        return f"an end-game statement, {signed}"
    return f"press for turn {piece.turn}, {signed}{', secret until then' if piece.waiting else ''}"


def _commentary(was: str, text: str) -> str:
    if was == text:
        return "as it was"
    if not text:
        return "removed"
    return "added" if not was or text.startswith(f"{was}\n\n") else "replaced"
