"""Mail in and out. None of it is public."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.english import counted, listed
from generator.outcomes import Outcome, Problem, Remark, Words, when
from generator.refusal import Remedy

Shelf = Literal["waiting", "unread", "done", "other"]
"""`unread` is only there to be read, and holds a turn only for words beside a typed order.

`other` is from a machine, and no member's.
"""
PressKind = Literal["signed", "unsigned", "statement"]
PRESS_KINDS: dict[PressKind, str] = {
    "signed": "Press",
    "unsigned": "Unsigned press",
    "statement": "End-game statement",
}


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


class UnseenWords(Outcome, frozen=True):
    id: str
    sender: str
    races: tuple[str, ...]
    lines: tuple[str, ...]
    left: tuple[str, ...]
    counted: bool
    covered: bool

    def words(self) -> Words:
        yield f"{self.sender}'s order counted by itself, and you had not read the rest of that message:"
        yield from (f"  | {line}" for line in self.lines)
        if self.left:
            yield left_unread(self.left).strip()


class MailUnrelated(Outcome, frozen=True):
    senders: tuple[str, ...]

    def words(self) -> Words:
        some = listed([*list(dict.fromkeys(self.senders))[:10], *(["others"] if len(set(self.senders)) > 10 else [])])
        yield f"Put aside as written by a machine: {counted(len(self.senders), 'message')}, from {some}."
        yield Remedy("find mail")


class Suggestion(Struct, frozen=True):
    race: str
    turn: str
    turn_words: str
    runner: str
    order: str
    in_full: str
    press: str
    chosen: bool
    warning: str
    """Why it is not chosen."""


class PressSuggestion(Struct, frozen=True):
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
    why: tuple[str, ...]
    suggestions: tuple[Suggestion, ...]
    press: tuple[PressSuggestion, ...]
    wishes: tuple[str, ...] = ()
    """What it asks to join."""
    gaps: tuple[str, ...] = ()
    """The races that await its sender's order, and have no suggestion."""

    def words(self) -> Words:
        yield f"== {self.id}: from {self.sender or 'an unknown sender'}, {when(self.sent)} =="
        yield f"Subject: {self.subject or 'none'}"
        yield from (f"  | {line}" for line in self.text.split("\n"))
        if self.why or self.left:
            yield f"{'It waits because ' if self.why else ''}{' Also, '.join(self.why)}{left_unread(self.left)}".strip()
        for number, one in enumerate(self.suggestions, 1):
            press = f"With press: {one.press} " if one.press else ""
            yield f"{number}. {one.race}, {one.turn_words}, {one.runner}: {one.in_full}. {press}{one.warning}".strip()
        yield from (f"Nothing was found for {race}, which awaits their order." for race in self.gaps)
        yield from (f"It asks for: {wish}" for wish in self.wishes)
        for piece in self.press:
            kind = PRESS_KINDS[piece.kind] if piece.labelled else "Perhaps more press"
            yield f"{kind} for {piece.race}: {piece.text}"
        if self.shelf in ("waiting", "unread"):
            yield "It is only here for you to read." if self.shelf == "unread" else "It waits for you."
            yield Remedy(
                "accept mail" if self.suggestions or self.press or self.wishes else "dismiss mail", value=self.id
            )


class MailFetched(Outcome, frozen=True):
    count: int

    def words(self) -> Words:
        yield f"Fetched {counted(self.count, 'new message')}."


class MailboxFailed(Problem, frozen=True):
    pass


def left_unread(left: tuple[str, ...]) -> str:
    return f" Attached, and not read: {listed(left)}." if left else ""
