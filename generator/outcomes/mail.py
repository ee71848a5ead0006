"""Mail in and out. None of it is public."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.outcomes import Outcome, Problem, Remark

Shelf = Literal["waiting", "unread", "done", "other"]
"""`unread` has counted, and has other words. `other` seems to have nothing to do with the club."""
PressKind = Literal["signed", "unsigned", "statement"]


class MailOpened(Remark, frozen=True):
    sender: str
    subject: str


class MailSeenBefore(Remark, frozen=True):
    sender: str
    subject: str


class MailWaits(Outcome, frozen=True):
    id: str
    why: tuple[str, ...]
    left: tuple[str, ...]


class MailLeftUnread(Outcome, frozen=True):
    earlier_order: bool
    words: str
    left: tuple[str, ...]


class MailUnrelated(Outcome, frozen=True):
    senders: tuple[str, ...]


class MailTakenIn(Outcome, frozen=True):
    orders: int
    waiting: tuple[str, ...]


class MailDismissed(Outcome, frozen=True):
    count: int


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


class TrayEmpty(Outcome, frozen=True):
    pass


class MailboxSet(Outcome, frozen=True):
    address: str | None
    """None once the club has no mailbox."""


class MailFetched(Outcome, frozen=True):
    count: int


class MailboxFailed(Problem, frozen=True):
    pass


class NotesSent(Outcome, frozen=True):
    went: tuple[str, ...]
    went_before: tuple[str, ...]
    no_address: tuple[str, ...]
    not_sent: tuple[str, ...]
