"""What every game offers the referee."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Protocol, Self, TypeVar, dataclass_transform, get_args, runtime_checkable

Lane = int
"""A runner is a place in one race, known by the lane it started in. Lane 1 is the inside."""

Lanes = tuple[Lane, ...]
Rows = tuple[Lanes, ...]
Draw = Callable[[str, int], int]
"""Chance: a label and n give a number from 0 to n - 1, the same each time for the same label."""

MOST_RUNNERS = 8

T = TypeVar("T")
State = TypeVar("State")
Order = TypeVar("Order")
View = TypeVar("View")


@dataclass_transform(frozen_default=True)
def value(cls: type[T]) -> type[T]:
    return dataclass(frozen=True, slots=True)(cls)


class Event:
    """Something that happened, and why. Every event is public.

    Records store an event under its class and field names, so those are part of the file format.
    """

    __slots__ = ()


class Illegal:
    """Why an order cannot be played."""

    __slots__ = ()
    rule: ClassVar[str]


Events = tuple[Event, ...]


class Game(Protocol[State, Order, View]):
    """A frozen value holding the distance, rulings, numbers and tactics."""

    def start(self, runners: int) -> State: ...

    def turn_name(self, race: State) -> str:
        """What orders call the coming turn."""

    def to_move(self, race: State) -> Lanes:
        """Who may give an order. Empty once the race is finished."""

    def awaited(self, race: State) -> Lanes:
        """Those of `to_move` who have a choice to make."""

    def keeps_secret(self, race: State) -> bool:
        """Whether the coming turn's orders stay secret until the finish."""

    def legal_orders(self, race: State, lane: Lane) -> tuple[Order, ...]: ...

    def possible_orders(self, view: View, lane: Lane) -> tuple[Order, ...]:
        """Every order that could be legal, for all that the view shows."""

    def objection(self, race: State, lane: Lane, order: Order) -> Illegal | None: ...

    def default_order(self, race: State) -> Order:
        """What a runner does when no move is received."""

    def npc_order(self, race: State, lane: Lane, draw: Draw) -> Order: ...

    def resolve(self, race: State, orders: Mapping[Lane, Order]) -> tuple[State, Events]:
        """Play one turn. The orders must be legal; a runner left out has missed the move."""

    def places(self, race: State) -> dict[Lane, int]:
        """In finishing order. Empty until the finish."""

    def view(self, race: State, viewer: Lane | None) -> View:
        """What one runner may know, or with None the public. The only door for secrets."""

    def unveiled(self) -> Self:
        """The same game with nothing secret."""


@runtime_checkable
class RunInRows(Protocol[State]):
    """A game whose position is rows of runners, which a GM can set by ruling."""

    def overrule(self, race: State, events: Events, rows: Rows) -> tuple[State, Events]:
        """Amend what `resolve` returned so that the turn ends in these rows."""


AnyGame = Game[Any, Any, Any]


def ruling_choices(rulings: type[Any]) -> dict[str, tuple[str, ...]]:
    """Each ruling of a game with its values, the default first."""
    return {field.name: get_args(field.type) for field in fields(rulings)}


def pick(draw: Draw, label: str, choices: Sequence[T]) -> T:
    return choices[draw(label, len(choices))]


def shuffled(draw: Draw, label: str, items: Sequence[T]) -> list[T]:
    left = list(items)
    return [left.pop(draw(f"{label} {index}", len(left))) for index in range(len(items))]
