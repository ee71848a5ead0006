"""What became of orders. Why one does not count gives it away, so only how many do not is public."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from generator.english import listed
from generator.outcomes import Outcome, Problem, Remark, Words, refused, when
from generator.refusal import Refusal, Remedy

ANY_TURN = "any turn"
"""This is how a sentence names the turn of a standing order."""


class Why(StrEnum):
    """Why an order was set aside, so far as that gives nothing away. Each value ends a sentence that starts "It"."""

    UNREADABLE = "cannot be read"
    TOO_LATE = "came too late"
    LAPSED = "has lapsed"
    PLAYER_LEFT = "is from a player who has left"
    ILLEGAL = "is not a legal order"
    NOTHING_APPLIES = "has no choice that applies"


class OrderEntered(Outcome, frozen=True):
    runner: str
    turn: str
    order: str
    press: str
    press_kept: bool
    replaces: str | None
    waits: bool
    """It is for a later turn."""
    chosen: str | None = None
    """The choice of a plan that applies."""
    warning: str | None = None

    def words(self) -> Words:
        yield f"{self.runner}, {self.turn}: {self.order}."
        if self.chosen:
            yield f"As things stand, that is {self.chosen}."
        if self.replaces:
            yield f"It replaces: {self.replaces}."
        if self.press:
            yield f"Press (kept from the earlier order): {self.press}" if self.press_kept else f"Press: {self.press}"
        if self.waits and self.turn == ANY_TURN:
            yield "It is a standing order, tried on each turn that closes with no other."
        elif self.waits:
            yield "It waits for that turn, and is checked against the rules when the turn opens."
        if self.warning:
            yield f"Warning: {self.warning}"


class OrderRefused(Problem, frozen=True):
    pass


class FileSetAside(Remark, frozen=True):
    refusal: Refusal
    stale: bool = False

    def words(self) -> Words:
        yield from refused(self.refusal, "Set aside on an earlier turn: " if self.stale else "Set aside: ")


class OrdersTie(Outcome, frozen=True):
    race: str
    runner: str
    files: tuple[str, ...]
    """The last of them counts if the turn closes so."""

    def words(self) -> Words:
        yield f"{self.runner} has differing orders for {self.race}, and we cannot tell which is later."
        yield Remedy("enter order", self.race)
        yield f"  {listed(self.files)}. As it stands, the last of those counts when the turn closes."


class UndatedOrderWins(Outcome, frozen=True):
    runner: str
    file: str
    beaten: str

    def words(self) -> Words:
        yield f"An order of {self.runner}'s has no date, and came last, so it replaces their dated one."
        yield f"  {self.file} replaces {self.beaten}. If it is really the older, remove it."


class LaterOrderLoses(Outcome, frozen=True):
    race: str
    runner: str
    file: str
    counting: str

    def words(self) -> Words:
        yield f"A differing order of {self.runner}'s came later than the one that counts, but is dated earlier."
        yield Remedy("enter order", self.race)
        yield f"  {self.file} came after {self.counting}. A clock may be wrong, so ask which they sent last."


class Sent(Struct, frozen=True):
    """An order as the GM may see it. A sealed one has no words, so that a GM who also plays need not read it."""

    written: datetime
    order: str | None
    press: str


class Mailed(Outcome, frozen=True):
    race: str
    runner: str
    turn: str
    quoted: bool

    def words(self) -> Words:
        yield from _fate(self, f"{self.runner}'s order for {self.turn} of {self.race}")
        if self.quoted:
            yield "That order is from a quoted or earlier message, and not from the sender's new words."


class MailedTooLate(Mailed, frozen=True):
    pass


class MailedButBeaten(Mailed, frozen=True):
    sent: Sent
    counting: Sent
    again: bool
    doubtful: bool
    """The one that counts did not come by e-mail, so its date may be only when it was entered."""


class MailedOrderStands(Mailed, frozen=True):
    sent: Sent
    replaces: Sent | None
    waits: bool
    undated: bool
    after_deadline: bool
    warning: str | None


def _fate(mailed: Mailed, whose: str) -> Words:
    match mailed:
        case MailedOrderStands(sent=sent, replaces=was):
            waits = "is on file as a standing order" if mailed.turn == ANY_TURN else "waits for that turn"
            yield f"{whose} {waits if mailed.waits else 'counts'}{_shown(sent)}."
            if sent.press:
                yield f"Press: {sent.press}"
            if was:
                yield f"It replaces{_shown(was)}." if was.order else "It replaces an earlier order."
            if was and mailed.undated:
                yield (
                    "This e-mail has no date that we can read, so it is dated as it came. "
                    f"If it was really sent before {when(was.written)}, the other order is the right one."
                )
                yield Remedy("enter order", mailed.race)
            if mailed.warning:
                yield f"Warning: {mailed.warning} Tell the player."
            if mailed.after_deadline:
                yield "It is dated after the deadline, but the turn was still open."
        case MailedButBeaten(sent=sent, counting=counting):
            again = "was taken in before, and " if mailed.again else ""
            yield f"{whose} {again}changes nothing, because one written later counts."
            yield f"  This one, of {when(sent.written)}{_shown(sent)}"
            yield f"  That one, of {when(counting.written)}{_shown(counting)}"
            if not mailed.doubtful:
                return
            doubt = "An order that came with no date has the time that you entered it"
            if sent.order:
                yield f"{doubt}, so this one may really be the later."
                yield Remedy("enter order", mailed.race)
            else:
                yield f"{doubt}. If this one is really the later, ask for it again."
        case _:
            yield f"{whose} changes nothing, because that turn has been played."


def _shown(sent: Sent) -> str:
    return f": {sent.order}" if sent.order else ""
