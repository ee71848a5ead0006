"""What the rest of the program may ask about a game, without knowing which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import msgspec

from engine.game import AnyGame, Event, Illegal, Lane, Rows, ruling_choices
from generator.club.race import Race
from generator.club.records import RecordedPlay, Start, Tactic, Turn
from generator.parsing.yamlfile import Node, choice
from generator.refusal import Refusal, Remedy

if TYPE_CHECKING:
    from generator.disciplines.labkit import LabKit

T = TypeVar("T")
Names = Mapping[Lane, str]


@dataclass(frozen=True)
class Table:
    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Track:
    """The field as a grid of lanes' numbers, running from left to right. A grid survives any word processor."""

    caption: str
    cells: Sequence[Sequence[Lane | None]]


@dataclass(frozen=True)
class Placing:
    """Each runner, leader first, with their position and one more fact about them."""

    fact: str
    rows: Sequence[tuple[str, Lane, str]]


@dataclass(frozen=True)
class Offer:
    order: str
    hint: str
    group: str = ""
    preview: str = ""


@dataclass(frozen=True)
class Form:
    """What the order page shows one player. The page itself knows no rule."""

    prompt: str
    offers: Sequence[Offer] = ()
    """Whole orders, of which the player takes one."""
    picks: Sequence[Offer] = ()
    """Parts, of which the player may instead take any: the order is their list."""
    hand: Sequence[str] | None = None
    secret_hand: bool = False


@dataclass(frozen=True)
class RulingWords:
    rule: str
    question: str
    answers: Mapping[str, str]
    on_sheet: bool = False
    """John Walker's sheet gives these answers itself. All other rulings are ours."""
    only_on: str | None = None
    """The name of the one turn that it bears on, if it is spent before the finish."""


@dataclass(frozen=True)
class Figures:
    """A race worked out for its page and its exports."""

    accounts: Sequence[Sequence[str]]
    """Each turn's sentences."""
    spreadsheet: Sequence[Sequence[object]]
    """A heading row, then one row for each runner."""
    times: Mapping[Lane, float]
    """Finishing times in seconds, if the game has any."""
    choices: Sequence[tuple[int, Lane, str]]
    """A turn, a lane, and the card or tactic chosen: what makes a member's favourites."""
    drawing: object
    """Whatever the game's own templates draw."""


class Discipline(ABC):
    slug: ClassVar[str]
    """Names its folder of templates and its rules page."""
    title: ClassVar[str]
    field: ClassVar[str]
    """A sentence on how many run."""
    fewest: ClassVar[int]
    """How many players make a race."""
    filled_to: ClassVar[int]
    """In a meeting, NPCs bring a smaller field up to this."""
    timed: ClassVar[bool] = False
    tactic_marks: ClassVar[Sequence[str]] = ()
    """Where a proposed tactic may change the pace. Empty in a game that has none."""
    choices: ClassVar[str]
    """What players choose between, in the plural."""
    flags: ClassVar[Mapping[str, str]]
    """What a plan can ask about a runner besides their place, each with a pattern for how people write it."""
    standing_turns: ClassVar[Sequence[str]]
    """Those that a standing order is for. A name stands for any that begins with it."""
    distances: ClassVar[Mapping[str, str]]
    """Each game id, and how it is shown."""
    ruling_words: ClassVar[Mapping[str, RulingWords]]
    rulings_type: ClassVar[type[Any]]
    view_type: ClassVar[type[Any]]
    events_module: ClassVar[ModuleType]

    @abstractmethod
    def game(self, game_id: str, rulings: Mapping[str, str], tactics: Sequence[Tactic]) -> AnyGame: ...

    @abstractmethod
    def npcs(self, players: int, asked: int | None) -> int:
        """How many NPCs run, or a refusal if the field would be the wrong size."""

    def read_tactics(self, node: Node) -> tuple[Tactic, ...]:
        raise node.refusal(f"{self.title} has no proposed tactics. Remove `tactics`.")

    def new_tactics(self, race: Race) -> list[Tactic]:
        """Those that the GM has added or ratified in `race.yaml`, and that no notice has yet."""
        return list(self.read_tactics(race.settings.typed["tactics"])) if "tactics" in race.settings.typed else []

    def with_proposal(self, race: Race, name: str, by: str, changes: Mapping[str, str]) -> tuple[Tactic, ...]:
        """The tactics in `race.yaml`, and one more. `changes` has the seconds at some of `tactic_marks`, as typed."""
        raise Refusal(f"{self.title} has no proposed tactics.")

    def tactics_lines(self, tactics: Sequence[Tactic]) -> list[str]:
        """As `read_tactics` reads them back."""
        return []

    def describe_tactic(self, tactic: Tactic) -> str:
        return tactic.name

    @abstractmethod
    def read_order(self, game: Any, turn_name: str, text: str) -> Any:
        """An order, which may yet be illegal, or a refusal if the words make none."""

    @abstractmethod
    def spell(self, order: Any) -> str: ...

    def for_readers(self, turn_name: str, spelling: str) -> str:
        """An order as a report shows it, where its spelling is shorthand."""
        return spelling

    def in_full(self, order: Any) -> str:
        """For echoing an order, where its spelling is too short to check."""
        return self.spell(order)

    @abstractmethod
    def read_turn(self, folded: str) -> str:
        """A turn's number or name, tidily, or a refusal if the game has no such turn."""

    @abstractmethod
    def turns_from(self, open_name: str) -> list[str]:
        """The open turn, and those that are sure to follow it."""

    @abstractmethod
    def at_best(self, view: Any, lane: Lane, turn: str) -> Any:
        """The state at the open turn or a later one that allows this runner most, for all that the view shows."""

    def takes_plans(self, turn: str) -> bool:
        return True

    def takes_standing(self, turn: str) -> bool:
        return turn.split()[0] in self.standing_turns

    @abstractmethod
    def has_places(self, turn: str) -> bool:
        """Whether runners are ahead of or behind each other when that turn starts."""

    @abstractmethod
    def situation(self, view: Any, lane: Lane) -> tuple[Mapping[Lane, float], set[str]]:
        """How far back each runner is, in any unit, and which of `flags` hold for this one."""

    def preview(self, game: Any, view: Any, lane: Lane, order: Any, names: Names) -> str:
        """Where an order would take a runner if nobody else moved, in a game where that tells anything."""
        return ""

    def picked(self, order: Any) -> Sequence[str]:
        """The picks of a form that make this order."""
        return ()

    def has_gone_by(self, name: str, open_name: str) -> bool:
        """Whether a named turn that was never played can no longer come."""
        return False

    @abstractmethod
    def stage(self, game_id: str, turn_name: str) -> str:
        """A few words on a turn, such as "300 m"."""

    @abstractmethod
    def why_illegal(self, objection: Illegal) -> str: ...

    @abstractmethod
    def account(self, record: Turn, names: Names) -> list[str]:
        """What happened in a turn, and why, in sentences."""

    @abstractmethod
    def highlights(self, record: Turn, names: Names) -> list[str]:
        """The account without its sums, or what the orders and the positions tell already."""

    def for_everyone(self, record: Turn) -> str | None:
        """What in a turn every runner must be told, though it does not name them."""
        return None

    @abstractmethod
    def placing(self, race: Race, record: Turn) -> Placing: ...

    @abstractmethod
    def track(self, record: Turn) -> Track | None: ...

    @abstractmethod
    def tables(self, race: Race, record: Turn) -> list[Table]:
        """A turn's workings, and the position after it."""

    @abstractmethod
    def standing(self, race: Race) -> Table | None:
        """The position that a player needs in order to choose the next move."""

    @abstractmethod
    def split_table(self, race: Race) -> Table | None: ...

    @abstractmethod
    def summary(self, race: Race) -> dict[str, Any]:
        """The game's own keys of the JSON report."""

    @abstractmethod
    def form(self, game: Any, view: Any, lane: Lane) -> Form: ...

    @abstractmethod
    def figures(self, race: Race) -> Figures: ...

    @abstractmethod
    def lab_kit(self) -> "LabKit":
        """For the lab and for practice, and imported only then."""

    def times(self, race: Race) -> dict[Lane, float]:
        """A finished race's, in seconds, if the game has any."""
        return {}

    def illustrations(self) -> Mapping[str, object]:
        """Pictures for the rules page, played out by the engine."""
        return {}

    def rows(self, record: Turn) -> Rows | None:
        """For a game that is run in rows."""
        return None

    def read_rows(self, node: Node, lane_of: Callable[[str], Lane], names: Names) -> Rows:
        raise node.refusal(f"the {self.title} has no rows. Leave them out.")

    def unknown_orders(self, race: Race, record: Turn) -> dict[Lane, list[str]]:
        """For a secret turn, each order's parts so far as the records show them, with "?" for the rest."""
        return {}

    def refuse(self, objection: Illegal) -> Refusal:
        return Refusal(f"{self.why_illegal(objection)} (rule {objection.rule}).")

    @cached_property
    def rulings(self) -> dict[str, tuple[str, ...]]:
        return ruling_choices(self.rulings_type)

    @cached_property
    def default_rulings(self) -> dict[str, str]:
        return {name: values[0] for name, values in self.rulings.items()}

    def read_ruling(self, name: str, value: str) -> tuple[str, str]:
        ruling = choice(f"{self.title} ruling", name, self.rulings)
        return ruling, choice(f"value for {ruling}", value, self.rulings[ruling])

    def read_typed_rulings(self, typed: Sequence[str]) -> dict[str, str]:
        """From a command line, each as NAME=VALUE."""
        if not all("=" in text for text in typed):
            raise Refusal("write a ruling as NAME=VALUE.", remedy=Remedy("list rulings"))
        pairs = [self.read_ruling(*text.split("=", 1)) for text in typed]
        if len(dict(pairs)) < len(set(pairs)):
            raise Refusal("one ruling is given two values. Give each ruling once.")
        return dict(pairs)

    def read_rulings(self, node: Node) -> dict[str, str]:
        typed = node.keyed(lambda name: choice(f"{self.title} ruling", name, self.rulings))
        return {name: self._read_value(name, value) for name, value in typed.items()}

    def _read_value(self, ruling: str, node: Node) -> str:
        return node.read(lambda value: self.read_ruling(ruling, value)[1])

    def view(self, position: Mapping[str, Any]) -> Any:
        return msgspec.convert(position, self.view_type)

    def view_after(self, race: Race, record: Start | Turn) -> Any:
        """The position as the rulings for the turn that follows see it."""
        return self.view(record.position)

    def events(self, record: Turn) -> list[Event]:
        kinds = vars(self.events_module)
        return [msgspec.convert(event, kinds[event["kind"]]) for event in record.events]


def stored(value: Any) -> dict[str, Any]:
    """An event or view as a record holds it."""
    kind = {"kind": type(value).__name__} if isinstance(value, Event) else {}
    return kind | msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])


def rows_text(rows: Rows, names: Names) -> str:
    return " / ".join(", ".join(names[lane] for lane in row) for row in rows)


def earlier_holders(race: Race) -> dict[Lane, str]:
    """Who ran each lane that has changed hands, for whatever covers the whole race."""
    earlier: dict[Lane, list[str]] = {}
    for stint in race.stints:
        if stint.last:
            earlier.setdefault(stint.lane, []).append(f"{race.name_of(stint.holder)} up to turn {stint.last}")
    return {lane: ", ".join(told) for lane, told in earlier.items()}


def names_throughout(race: Race) -> dict[Lane, str]:
    names = race.names()
    return names | {lane: f"{names[lane]} ({told})" for lane, told in earlier_holders(race).items()}


def marked(play: RecordedPlay) -> str:
    """An order in a table. What the rules give a player who sent none is not passed off as a choice."""
    return f"{play.order} (no move)" if play.by == "missed" else str(play.order)


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def show_times(times: Mapping[T, float]) -> dict[T, str]:
    """In thousandths, or finer where that would hide who was ahead."""
    distinct = set(times.values())
    decimals = 3 if len({f"{time:.3f}" for time in distinct}) == len(distinct) else 4
    return {key: f"{time:.{decimals}f}" for key, time in times.items()}


def shared_ranks(scores: Iterable[object]) -> list[str]:
    """Of scores that are in order, best first."""
    ranks: list[str] = []
    for _, level in groupby(scores):
        count = len(list(level))
        ranks += [f"{'=' if count > 1 else ''}{len(ranks) + 1}" for _ in range(count)]
    return ranks


def place_text(places: Mapping[T, int], runner: T) -> str:
    """A shared place is written =3."""
    place = places[runner]
    return f"={place}" if list(places.values()).count(place) > 1 else str(place)
