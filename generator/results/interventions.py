"""What a GM's interventions did. Each has a public notice, but a hold may be keeping that from the site."""

from datetime import datetime

from msgspec import Struct

from generator.results import Result, public


class TurnsUndone(Result, frozen=True):
    turns: tuple[int, ...]


class TurnReopened(Result, frozen=True):
    turn: int
    already: bool = False
    lost: bool = False
    """Its record was lost, so it has no orders to keep."""


class OrderCorrected(Result, frozen=True):
    runner: str
    turn: int
    was: str | None
    order: str
    through: int
    stopped: str | None
    """Why the turn after `through` could not be replayed."""


class TurnCompared(Result, frozen=True):
    """The order of the runners after one turn, where that turn was or is played."""

    stage: str
    before: str | None
    after: str | None


class LaterOrdersLapsed(Result, frozen=True):
    pass


class RuledRowsUndone(Result, frozen=True):
    race: str
    turn: int


class CommentaryUndone(Result, frozen=True):
    race: str
    turns: tuple[int, ...]


class StandbyWaits(Result, frozen=True):
    standby: str
    was: str
    turn: int


class SiteAwaitsBulletin(Result, frozen=True):
    turn: int


class RowsAlreadyRuled(Result, frozen=True):
    turn: int


class RulingStillToCome(Result, frozen=True):
    ruling: str
    value: str
    turn: int


class RulingInForce(Result, frozen=True):
    meaning: str
    turn: int
    already: bool


@public
class TacticStands(Result, frozen=True):
    race: str
    name: str
    ratified_by: str | None
    effect: str


class CommentarySet(Result, frozen=True):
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


class PressEntered(Result, frozen=True):
    race: str
    piece: PieceOfPress


class PressListed(Result, frozen=True):
    race: str
    pieces: tuple[PieceOfPress, ...]


class PressErased(Result, frozen=True):
    runner: str | None
    turn: int
    in_git: bool


class RunnerHandedOver(Result, frozen=True):
    race: str
    was: str
    to: str
    turn: int
    already: bool = False
    dropped: int = 0
    """How many waiting orders went with the player who left."""


class StandbyToBeTold(Result, frozen=True):
    race: str
    standby: str
    sealed: bool
    after_turn: int | None


class RaceAbandoned(Result, frozen=True):
    race: str
    turns: int
    revealed: bool


class DeadlineSet(Result, frozen=True):
    turn: int
    deadline: datetime | None
    passed: bool


class RacePaused(Result, frozen=True):
    race: str


class NotPaused(Result, frozen=True):
    race: str


class SiteShows(Result, frozen=True):
    race: str
    up_to: int | None
    """None for every turn."""
    on_github: bool = False
