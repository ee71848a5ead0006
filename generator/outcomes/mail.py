"""Mail in and out. None of it is public."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.english import counted, listed
from generator.outcomes import Outcome, Problem, Remark, Words, when
from generator.refusal import Remedy

_SHOWN = 600


Shelf = Literal["waiting", "unread", "done", "other"]
"""`unread` has counted, and has other words. `other` seems to have nothing to do with the club."""
PressKind = Literal["signed", "unsigned", "statement"]
PRESS_KINDS: dict[PressKind, str] = {
    "signed": "Press",
    "unsigned": "Unsigned press",
    "statement": "End-game statement",
}


class MailOpened(Remark, frozen=True):
    sender: str
    subject: str

    def words(self) -> Words:
        yield f"From: {self.sender or 'not given'}"
        if self.subject:
            yield f"Subject: {self.subject}"


class MailSeenBefore(Remark, frozen=True):
    sender: str
    subject: str

    def words(self) -> Words:
        sender = self.sender or "an unknown sender"
        yield f"You have dealt with this already: {self.subject or 'a message'}, from {sender}."


class MailWaits(Outcome, frozen=True):
    id: str
    why: tuple[str, ...]
    left: tuple[str, ...]

    def words(self) -> Words:
        yield f"It waits in the in-tray{': ' if self.why else '.'}{' Also, '.join(self.why)}{left_unread(self.left)}"
        yield Remedy("see message", value=self.id)


class MailLeftUnread(Outcome, frozen=True):
    earlier_order: bool
    unread: str
    left: tuple[str, ...]

    def words(self) -> Words:
        yield f"It is in the in-tray for you to read.{left_unread(self.left)}"
        if self.earlier_order:
            yield "A quoted or earlier message in it has an order too, which was not taken in."
        if self.unread:
            yield f"It also says, and this was not read as an order or as press: {self.unread[:_SHOWN]}"


class MailUnrelated(Outcome, frozen=True):
    senders: tuple[str, ...]

    def words(self) -> Words:
        some = listed([*list(dict.fromkeys(self.senders))[:10], *(["others"] if len(set(self.senders)) > 10 else [])])
        yield f"Put aside as nothing to do with the club: {counted(len(self.senders), 'message')}, from {some}."
        yield Remedy("find mail")


class MailTakenIn(Outcome, frozen=True):
    orders: int
    waiting: tuple[str, ...]

    def words(self) -> Words:
        yield f"Orders that counted at once: {self.orders}. Messages that wait for you: {len(self.waiting)}."


class MailDismissed(Outcome, frozen=True):
    count: int

    def words(self) -> Words:
        yield f"Taken out of the in-tray: {counted(self.count, 'message')}."


class Suggestion(Struct, frozen=True):
    start: int
    end: int
    """Where in the message's text its words are."""
    race: str
    turn: str
    turn_words: str
    runner: str
    order: str
    in_full: str
    press: str
    quoted: bool
    rival: bool
    """Another is for the same runner and turn, or comes from the same words."""
    warning: str | None


class PressSuggestion(Struct, frozen=True):
    start: int
    end: int
    race: str
    kind: PressKind
    text: str
    labelled: bool


class TrayItem(Outcome, frozen=True):
    id: str
    shelf: Shelf
    sender: str
    subject: str
    sent: datetime
    text: str
    left: tuple[str, ...]
    member: str | None
    new_address: str | None
    why: tuple[str, ...]
    counted: tuple[tuple[int, int], ...]
    suggestions: tuple[Suggestion, ...]
    press: tuple[PressSuggestion, ...]
    wishes: tuple[str, ...] = ()
    """What it asks to join."""

    def words(self) -> Words:
        yield f"== {self.id}: from {self.sender or 'an unknown sender'}, {when(self.sent)} =="
        yield f"Subject: {self.subject or 'none'}"
        yield from (f"  | {line}" for line in self.text.split("\n"))
        if self.why or self.left:
            yield f"{'It waits because ' if self.why else ''}{' Also, '.join(self.why)}{left_unread(self.left)}".strip()
        for number, one in enumerate(self.suggestions, 1):
            yield f"{number}. {one.race}, {one.turn_words}, {one.runner}: {one.in_full}. {remark_on(one)}".strip()
        yield from (f"It asks for: {wish}" for wish in self.wishes)
        for piece in self.press:
            kind = PRESS_KINDS[piece.kind] if piece.labelled else "Perhaps more press"
            yield f"{kind} for {piece.race}: {piece.text}"
        if self.shelf in ("waiting", "unread"):
            yield "It is only here for you to read." if self.shelf == "unread" else "It waits for you."
            yield Remedy(
                "accept mail" if self.suggestions or self.press or self.wishes else "dismiss mail", value=self.id
            )


class TrayEmpty(Outcome, frozen=True):
    def words(self) -> Words:
        yield "No message is there."


class MailboxSet(Outcome, frozen=True):
    address: str | None
    """None once the club has no mailbox."""

    def words(self) -> Words:
        if self.address is None:
            yield "The club no longer uses a mailbox."
        else:
            yield f"The club now uses the mailbox {self.address}. Turns close only on this computer, after a fetch."
            yield Remedy("fetch mail")


class MailFetched(Outcome, frozen=True):
    count: int

    def words(self) -> Words:
        yield f"Fetched {counted(self.count, 'new message')}."


class MailboxFailed(Problem, frozen=True):
    pass


class NotesSent(Outcome, frozen=True):
    went: tuple[str, ...]
    went_before: tuple[str, ...]
    no_address: tuple[str, ...]
    not_sent: tuple[str, ...]

    def words(self) -> Words:
        yield f"Sent to {listed(self.went or ['nobody'])}."
        if self.went_before:
            yield f"The same message has gone to {listed(self.went_before)} today, and was not sent again."
        if self.no_address:
            yield f"No address is on file for {listed(self.no_address)}."
        if self.not_sent:
            yield f"Not sent to {listed(self.not_sent)}. Sending again will try only those."


def left_unread(left: tuple[str, ...]) -> str:
    return f" Attached, and not read: {listed(left)}." if left else ""


def remark_on(one: Suggestion) -> str:
    said = [
        f"With press: {one.press}" if one.press else "",
        "It is from a quoted message." if one.quoted else "",
        one.warning,
    ]
    return " ".join(filter(None, said))
