"""A meeting's file: its entries, which races are its rounds, and the GM's choices. Results stay in the races."""

from msgspec import structs

from generator.club.jsonfile import Moment, Stored
from generator.club.records import Part, Secret, Tactic
from generator.format_numbers import FORMATS

FOLDER = "_meetings"
"""No race can have this name."""


class Round(Part, frozen=True):
    """It is written here before its race is made, so that a command which was stopped can go on."""

    race: str
    title: str
    field: tuple[str, ...]
    by_gm: bool = False
    """Its field comes of the GM's choice, and not of the draw or of qualifying."""


class Event(Part, frozen=True):
    game: str
    entrants: tuple[str, ...] = ()
    ranked: tuple[str, ...] = ()
    """The entrants who had a ranking at the start, best first."""
    heats: tuple[Round, ...] = ()
    final: Round | None = None
    qualified: tuple[str, ...] | None = None
    """Who had qualified when the final's field was settled. If that changes, the final waits."""
    replaced: tuple[Round, ...] = ()
    written_off: tuple[str, ...] = ()
    """Abandoned races that the GM has chosen to go on without."""
    rulings: dict[str, str] = {}  # noqa: RUF012  (msgspec copies it)
    """For all its races. Only those that are not the usual ones."""
    numbers: dict[str, int | float] = {}  # noqa: RUF012
    """For all its races. Only those that are not the sheet's."""
    tactics: tuple[Tactic, ...] = ()
    consolations: tuple[Round, ...] = ()
    """For those whom the heats put out. They give no points."""

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (*self.heats, self.final) if self.final else self.heats


class MeetingNotice(Part, frozen=True):
    at: Moment
    game: str
    text: str


class Meeting(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["meeting"]
    id: str
    name: str
    title: str
    at: Moment
    example: bool = False
    entries_close: Moment | None = None
    events: tuple[Event, ...]
    """None are left in one that was called off."""
    secret: Secret
    revealed: str | None = None
    """The secret, from the start on, in hexadecimal."""
    started: Moment | None = None
    notices: tuple[MeetingNotice, ...] = ()

    @property
    def races(self) -> list[str]:
        return [one.race for event in self.events for one in (*event.rounds, *event.replaced)]

    @property
    def is_open(self) -> bool:
        return bool(self.events) and self.started is None


def with_event(meeting: Meeting, event: Event) -> Meeting:
    return structs.replace(meeting, events=tuple(event if one.game == event.game else one for one in meeting.events))


def label(name: str) -> str:
    return f"games/{FOLDER}/{name}.json"
