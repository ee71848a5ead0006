"""What is published about a race: its start, and one record a turn."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from engine.game import Lane, Lanes, Rows
from generator.club.jsonfile import Moment, Stored
from generator.format_numbers import FORMATS

Counted = Annotated[int, Meta(ge=1)]


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Holder(Part, frozen=True):
    """Who runs in a lane: a member, or with no `member` an NPC. `name` is as it was at the time."""

    name: str
    member: str | None = None


class Tactic(Part, frozen=True):
    """A proposed tactic. Changes are in thousandths of a second."""

    name: str
    proposed_by: str
    changes: dict[int, int]
    when_overtaken: int = 0
    ratified_by: str | None = None


class Secret(Part, frozen=True):
    hash: str
    sealed: str
    """Under the club's key."""


class Upcoming(Part, frozen=True):
    name: str
    to_move: Lanes
    awaited: Lanes
    deadline: Moment | None = None


By = Literal["player", "missed", "idle", "npc", "gm", "secret"]
"""`idle` had no choice to make. `secret` is `player` or `missed`: saying which would give a hand away."""


class RecordedPlay(Part, frozen=True):
    lane: Lane
    holder: Holder
    by: By
    order: str | None = None
    """The tidy spelling, or None while it is secret."""
    press: str = ""
    kept: bool = False
    """Carried over from the record that this one supersedes."""
    standing: bool = False
    """It came from the player's standing order."""


class Hidden(Part, frozen=True):
    """What a secret turn's record leaves out of one play."""

    turn: int
    edition: int
    lane: Lane
    by: By
    order: str


class Reveal(Part, frozen=True):
    secrets: tuple[str, ...]
    """One for each edition, in hexadecimal."""
    plays: tuple[Hidden, ...]


class Start(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["start"]
    id: str
    game: str
    at: Moment | None
    lanes: Literal["drawn", "given"]
    entered: tuple[Holder, ...]
    """Before any draw: as the GM listed them, or with `sorted_draw` in an order that nobody chooses."""
    sorted_draw: bool = False
    runners: tuple[Holder, ...]
    """In lane order."""
    rulings: dict[str, str]
    numbers: dict[str, int | float] = {}  # noqa: RUF012  (msgspec copies it)
    """Those that are not the sheet's."""
    tactics: tuple[Tactic, ...] = ()
    secret: Secret | None
    """A sandbox race has none."""
    imported: bool = False
    position: dict[str, Any]
    next: Upcoming


Closed = Literal["orders", "deadline", "gm", "import"]


class Turn(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["turn"]
    turn: Counted
    name: str
    edition: Counted
    at: Moment | None
    """Unknown for a turn imported without its date."""
    closed: Closed
    plays: tuple[RecordedPlay, ...]
    sealed: str | None = None
    """The `Hidden` plays, under the race's secret."""
    ruled: Rows | None = None
    events: list[dict[str, Any]]
    position: dict[str, Any]
    places: dict[Lane, int] = {}  # noqa: RUF012  (msgspec copies it)
    next: Upcoming | None = None
    reveal: Reveal | None = None

    def plays_with(self, hidden: Iterable[Hidden]) -> tuple[RecordedPlay, ...]:
        """With what this record left out put back, so far as `hidden` has it."""
        own = {play.lane: play for play in hidden if (play.turn, play.edition) == (self.turn, self.edition)}
        return tuple(
            structs.replace(play, by=own[play.lane].by, order=own[play.lane].order) if play.lane in own else play
            for play in self.plays
        )


class Sighting(Part, frozen=True):
    """When the referee first saw an order. Its digest is keyed, so it tells nothing of the order."""

    digest: str
    at: Moment
    edition: int
    turn: int | None = None
    """The turn that was open. Unlike `at`, it is right even if the clock was not. Release 1 does not keep it."""

    def came_before(self, record: Turn) -> bool:
        if self.turn is None:
            return record.at is not None and self.at <= record.at
        return (self.edition, self.turn) <= (record.edition, record.turn)


class Sightings(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["sightings"]
    seen: dict[str, Sighting]


class Status(Stored, frozen=True, kw_only=True):
    """The open turn, and how much of the race there is, by which a lost file is noticed. It is derived."""

    format: int = FORMATS["status"]
    over: bool = False
    turn: int = 0
    edition: int = 0
    missing: Lanes = ()
    waiting_for_gm: bool = False
    mail_waits: bool = False
    notes: dict[str, str] = {}  # noqa: RUF012  (msgspec copies it)
    """Each member's sealed private note."""
    records: int = 0
    notices: int = 0
    pieces: int = 0
    sighted: bool = False
