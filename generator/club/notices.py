"""A GM's interventions. Each is one public file, and writing it is the intervention."""

from engine.game import Lane, Rows
from generator.club.jsonfile import Moment, Stored
from generator.club.records import Holder, Reveal, Secret, Tactic
from generator.parsing.yamlfile import short_text


class Notice(Stored, frozen=True, kw_only=True, tag_field="kind"):
    format: int = 1
    """The oldest that has this kind of notice, so that older versions can read all that they know."""
    at: Moment | None
    turn: int
    """The turn that it applies from, or is about."""
    reason: str = ""


class Reopened(Notice, frozen=True, kw_only=True, tag="reopened"):
    """Starts a new edition, and supersedes the records from `turn` on."""

    secret: Secret
    through: int = 0
    """The turns after `turn`, up to this one, are replayed with the plays that they had. It needs format 2."""
    whole: bool = False
    """The replay comes back to the turn that was open, so orders sent ahead stand. It needs format 2."""
    lane: Lane = 0
    """Whose order a replay corrects."""
    shown: int | None = None
    """The last turn that the site was then showing, if it was behind."""

    @property
    def last_turn(self) -> int:
        return max(self.turn, self.through)


class RowsRuled(Notice, frozen=True, kw_only=True, tag="rows"):
    """The rows that a reopened turn is to end in."""

    rows: Rows


class HandedOver(Notice, frozen=True, kw_only=True, tag="handed-over"):
    lane: Lane
    was: Holder
    to: Holder


class RulingChanged(Notice, frozen=True, kw_only=True, tag="ruling-changed"):
    ruling: str
    value: str


class TacticListed(Notice, frozen=True, kw_only=True, tag="tactic"):
    tactic: Tactic


class DeadlineMoved(Notice, frozen=True, kw_only=True, tag="deadline"):
    deadline: Moment | None
    for_meeting: bool = False
    """A final has no deadline while one of its heats is held back from the site."""


class Paused(Notice, frozen=True, kw_only=True, tag="paused"):
    for_meeting: bool = False
    """A final waits while its field is in doubt."""


class Resumed(Notice, frozen=True, kw_only=True, tag="resumed"):
    deadline: Moment | None


class Commentary(Notice, frozen=True, kw_only=True, tag="commentary"):
    """Replaces any earlier commentary on its turn."""

    text: str


class PressRemoved(Notice, frozen=True, kw_only=True, tag="press-removed"):
    lane: Lane


class PieceRemoved(Notice, frozen=True, kw_only=True, tag="piece-removed"):
    """Of press that came with no order."""

    format: int = 2
    piece: int


class SiteHeld(Notice, frozen=True, kw_only=True, tag="site-held"):
    """The site shows nothing after `turn`."""


class SiteReleased(Notice, frozen=True, kw_only=True, tag="site-released"):
    pass


class Abandoned(Notice, frozen=True, kw_only=True, tag="abandoned"):
    reveal: Reveal | None
    """None if the club's key was lost."""


AnyNotice = (
    Reopened
    | RowsRuled
    | HandedOver
    | RulingChanged
    | TacticListed
    | DeadlineMoved
    | Paused
    | Resumed
    | Commentary
    | PressRemoved
    | PieceRemoved
    | SiteHeld
    | SiteReleased
    | Abandoned
)


def read_reason(text: str, *, required: bool = False) -> str:
    return short_text("a reason", 500)(text) if text or required else ""
