"""What became of orders. Why one does not count gives it away, so only how many do not is public."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.outcomes import Outcome, Problem, Remark, public
from generator.refusal import Refusal

ANY_TURN = "any turn"
"""A standing order's, in a sentence."""

Why = Literal[
    "cannot be read",
    "came too late",
    "has lapsed",
    "is from a player who has left",
    "is not a legal order",
    "has no choice that applies",
]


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


class OrderRefused(Problem, frozen=True):
    pass


class FileSetAside(Remark, frozen=True):
    refusal: Refusal
    stale: bool = False


class FilePutAway(Outcome, frozen=True):
    file: str


@public
class FilesSetAside(Outcome, frozen=True):
    count: int


class OrdersTie(Outcome, frozen=True):
    race: str
    runner: str
    files: tuple[str, ...]
    """The last of them counts if the turn closes so."""


class UndatedOrderWins(Outcome, frozen=True):
    runner: str
    file: str
    beaten: str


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
