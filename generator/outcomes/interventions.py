"""What a GM's interventions did. Each has a public notice, but a hold may be keeping that from the site."""

from datetime import datetime

from msgspec import Struct

from generator.outcomes import Outcome, public


class TurnsUndone(Outcome, frozen=True):
    turns: tuple[int, ...]


class TurnReopened(Outcome, frozen=True):
    turn: int
    already: bool = False
    lost: bool = False
    """Its record was lost, so it has no orders to keep."""


class OrderCorrected(Outcome, frozen=True):
    runner: str
    turn: int
    was: str | None
    order: str
    through: int
    stopped: str | None
    """Why the turn after `through` could not be replayed."""


class TurnCompared(Outcome, frozen=True):
    """The order of the runners after one turn, where that turn was or is played."""

    stage: str
    before: str | None
    after: str | None


class LaterOrdersLapsed(Outcome, frozen=True):
    pass


class RuledRowsUndone(Outcome, frozen=True):
    race: str
    turn: int


class CommentaryUndone(Outcome, frozen=True):
    race: str
    turns: tuple[int, ...]


class StandbyWaits(Outcome, frozen=True):
    standby: str
    was: str
    turn: int


class SiteAwaitsBulletin(Outcome, frozen=True):
    turn: int


class RowsAlreadyRuled(Outcome, frozen=True):
    turn: int


class RulingStillToCome(Outcome, frozen=True):
    ruling: str
    value: str
    turn: int


class RulingInForce(Outcome, frozen=True):
    meaning: str
    turn: int
    already: bool


@public
class TacticStands(Outcome, frozen=True):
    race: str
    name: str
    ratified_by: str | None
    effect: str


class CommentarySet(Outcome, frozen=True):
    turn: int
    was: str
    text: str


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


class PressListed(Outcome, frozen=True):
    race: str
    pieces: tuple[PieceOfPress, ...]


class PressErased(Outcome, frozen=True):
    runner: str | None
    turn: int
    in_git: bool


class RunnerHandedOver(Outcome, frozen=True):
    race: str
    was: str
    to: str
    turn: int
    already: bool = False
    dropped: int = 0
    """How many waiting orders went with the player who left."""


class StandbyToBeTold(Outcome, frozen=True):
    race: str
    standby: str
    sealed: bool
    after_turn: int | None


class RaceAbandoned(Outcome, frozen=True):
    race: str
    turns: int
    revealed: bool


class DeadlineSet(Outcome, frozen=True):
    turn: int
    deadline: datetime | None
    passed: bool


class RacePaused(Outcome, frozen=True):
    race: str


class NotPaused(Outcome, frozen=True):
    race: str


class SiteShows(Outcome, frozen=True):
    race: str
    up_to: int | None
    """None for every turn."""
    on_github: bool = False
