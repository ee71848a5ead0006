"""The parts of a `Discipline`. A game supplies each as a module. Its engine's own types are `Any`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from engine.game import Illegal, Lane, Rows
from generator.club.race import Race
from generator.club.records import Start, Tactic, Turn
from generator.disciplines.display import Names, PlaceAtMark, Placing, Table, Track
from generator.parsing.yamlfile import Node


class Notation(Protocol):
    GAME_NAMES: dict[str, str]
    """For each game id, a pattern for what people call it."""
    SHORT_FORMS: dict[str, str]
    """Each, folded, with what it stands for."""

    def read_order(self, game: Any, turn_name: str, text: str) -> Any:
        """An order, which may yet be illegal, or a refusal if the words make none."""

    def spell(self, order: Any) -> str: ...

    def in_full(self, order: Any) -> str:
        """For echoing an order, where its spelling is too short to check."""

    def for_readers(self, turn_name: str, spelling: str) -> str:
        """An order as a report shows it, where its spelling is shorthand."""

    def picked(self, order: Any) -> Sequence[str]:
        """The picks of a form that make this order."""

    def coined(self, game: Any) -> Sequence[str]:
        """The orders that players have named, in whatever words they liked."""


class Turns(Protocol):
    def read(self, folded: str) -> str:
        """A turn's number or name, tidily, or a refusal if the game has no such turn."""

    def stage(self, game_id: str, turn_name: str) -> str:
        """A few words on a turn, such as "300 m"."""

    def onward(self, open_name: str) -> list[str]:
        """The open turn, and those that are sure to follow it."""

    def takes_plans(self, turn: str) -> bool: ...

    def has_places(self, turn: str) -> bool:
        """Whether runners are ahead of or behind each other when that turn starts."""

    def at_best(self, view: Any, lane: Lane, turn: str) -> Any:
        """The state at the open turn or a later one that allows this runner most, for all that the view shows."""

    def situation(self, view: Any, lane: Lane) -> tuple[Mapping[Lane, float], set[str]]:
        """How far back each runner is, in any unit, and which of the game's flags hold for this one."""


class Wording(Protocol):
    def why_illegal(self, numbers: Any, objection: Illegal) -> str: ...

    def account(self, numbers: Any, record: Turn, names: Names) -> list[str]:
        """What happened in a turn, and why, in sentences."""

    def highlights(self, numbers: Any, record: Turn, names: Names) -> list[str]:
        """The account without its sums, or what the orders and the positions tell already."""

    def for_everyone(self, record: Turn) -> str | None:
        """What in a turn every runner must be told, though it does not name them."""

    def how_won(self, last: Turn) -> str:
        """What settled a close finish, in words to follow "wins"."""


class Tables(Protocol):
    def view_after(self, race: Race, record: Start | Turn) -> Any:
        """The position as the rulings for the turn that follows see it."""

    def placing(self, race: Race, record: Turn) -> Placing: ...

    def track(self, record: Turn) -> Track | None: ...

    def workings(self, race: Race, record: Turn) -> list[Table]:
        """A turn's sums, and the position after it."""

    def so_far(self, race: Race) -> Table | None:
        """The position that a player needs in order to choose the next move."""

    def places_at_marks(self, race: Race, lane: Lane) -> list[PlaceAtMark]:
        """A finisher's, at each mark before the finish."""

    def split_table(self, race: Race) -> Table | None: ...

    def summary(self, race: Race) -> dict[str, Any]:
        """The game's own keys of the JSON report."""


class InRows(Protocol):
    """For a game whose engine is `RunInRows`."""

    def after(self, record: Turn) -> Rows: ...

    def read(self, node: Node, lane_of: Callable[[str], Lane], names: Names) -> Rows: ...


class Tactics(Protocol):
    """For a game in which players may propose tactics of their own."""

    MARKS: Sequence[str]
    """Where one may change the pace."""

    def read(self, node: Node) -> tuple[Tactic, ...]: ...

    def lines(self, tactics: Sequence[Tactic]) -> list[str]:
        """As `read` reads them back."""

    def read_change(self, text: str) -> int:
        """One change, as typed, in thousandths of a second."""

    def changes_of(self, tactic: Tactic) -> dict[str, str]:
        """Gives its changes as `with_proposal` takes them."""

    def with_proposal(self, listed: Node | None, name: str, by: str, changes: Mapping[str, str]) -> tuple[Tactic, ...]:
        """Those listed in a file, and one more. `changes` has the seconds at some of `MARKS`, as typed."""

    def describe(self, tactic: Tactic) -> str: ...
