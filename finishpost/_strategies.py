"""A caller's own strategies, raced against the lab's."""

import dataclasses
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from os import PathLike
from random import Random
from typing import Any

from engine.game import MOST_RUNNERS, Lane
from finishpost._arguments import as_node, as_number, as_path
from finishpost._error import Error, one_error
from generator.disciplines.discipline import stored
from generator.disciplines.labkit import WIN
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import NothingApplies, Planner
from generator.lab.conditions import MIXED, Conditions, read_conditions
from generator.lab.field import Field
from generator.lab.sums import Sums
from generator.orders.orderfile import order_text
from generator.refusal import Refusal


@dataclass(frozen=True)
class Seat:
    """All that a strategy is shown, which is what a player in that lane would know."""

    turn: str
    """Its name: "1" to "8", or in the 100 m "start", "start 2", "pu" or "tactic"."""
    lane: int
    legal: tuple[str, ...]
    """Every order that may be given, tidily spelt."""
    position: dict[str, Any]
    rulings: dict[str, str]
    random: Random
    """Chance that follows from the simulation's seed."""
    numbers: dict[str, float] = dataclasses.field(default_factory=dict)
    """Every one of the game's numbers, with times in seconds."""


Strategy = Callable[[Seat], str | int | Sequence[str]]


@dataclass(frozen=True)
class Simulation:
    """What `simulate` found, by the name of each strategy that ran."""

    wins: dict[str, float]
    """The share of such runners who won, from 0 to 1. A dead heat shares one win."""
    intervals: dict[str, tuple[float, float]]
    """The 95% interval of each share."""


def simulate(
    game: str,
    *,
    races: int = 5000,
    seed: int = 1,
    field: Iterable[Strategy | str] = (MIXED,),
    runners: int = MOST_RUNNERS,
    rulings: Mapping[str, str] | None = None,
    tactics: str | PathLike[str] | None = None,
    numbers: Mapping[str, float] | None = None,
) -> Simulation:
    """Play many races, in which each lane draws from `field`: functions of a `Seat`, and the lab's strategies by name.

    They run in this process, so a strategy may be a lambda or a closure, and a script needs no main guard.
    """
    with one_error():
        races, entries = as_number("races", races, 1, 10**9), _entries(field)
        named = [one for one in entries if isinstance(one, str)]
        conditions = read_conditions(
            str(game),
            _typed("rulings", rulings),
            None if tactics is None else as_path("tactics", tactics),
            named,
            as_number("runners", runners, 1, MOST_RUNNERS),
            as_number("seed", seed, 0, 10**9),
            _typed("numbers", numbers),
        )
        labs = conditions.field if named else ()
        own = _named([one for one in entries if not isinstance(one, str)], labs)
        return _simulation(_OwnField(replace(conditions, field=(*(name for name, _ in own), *labs)), dict(own)), races)


def _entries(field: Iterable[Strategy | str]) -> list[Strategy | str]:
    is_list = isinstance(field, Iterable) and not isinstance(field, str | Mapping)
    entries = list(field) if is_list else []
    if not entries or not all(isinstance(one, str) or callable(one) for one in entries):
        example = '[mine, "random"]'
        raise Refusal(f"`field` must list functions and strategies' names, as {example}, not {reprlib.repr(field)}.")
    return entries


def _typed(argument: str, given: object) -> list[str]:
    if not isinstance(given, Mapping | None):
        raise Refusal(f"`{argument}` must be a dict of names and values, not {reprlib.repr(given)}.")
    # A sweep such as 0.1 * 3 means 0.3, though the float is not quite that.
    return [f"{name}={round(one, 12) if isinstance(one, float) else one}" for name, one in (given or {}).items()]


def _named(strategies: Sequence[Strategy], taken: Sequence[str]) -> list[tuple[str, Strategy]]:
    """Two different functions never share a name, though all lambdas have the same one."""
    names: list[str] = []
    for index, strategy in enumerate(strategies):
        called = _name_of(strategy)
        numbered = (called if number == 1 else f"{called} {number}" for number in count(1))
        first = strategies.index(strategy)
        names.append(names[first] if first < index else next(one for one in numbered if one not in (*names, *taken)))
    return list(zip(names, strategies, strict=True))


def _name_of(strategy: object) -> str:
    if hasattr(strategy, "__name__"):
        return str(strategy.__name__)
    return _name_of(strategy.func) if isinstance(strategy, partial) else type(strategy).__name__


def _simulation(field: Field, races: int) -> Simulation:
    totals = {name: Sums(1) for name in field.conditions.field}
    for race in range(races):
        line_up = field.line_up(race)
        wins = field.run(race, line_up).wins
        for name in set(line_up.values()):
            won = [wins[lane] for lane in line_up if line_up[lane] == name]
            totals[name].add((sum(won), len(won)))
    shares = {name: sums.share(0, WIN) for name, sums in totals.items() if sums.races}
    return Simulation(
        {name: share.value for name, share in shares.items()},
        {name: share.interval for name, share in shares.items() if share.interval},
    )


class _OwnField(Field):
    def __init__(self, conditions: Conditions, own: Mapping[str, Strategy]) -> None:
        super().__init__(conditions)
        self._own = own
        self._values = conditions.discipline.sheet.values(conditions.numbers)
        self._spelt: dict[str, tuple[tuple[Any, ...], tuple[str, ...]]] = {}

    def order(self, race: int, state: Any, lane: Lane, strategy: str) -> Any:
        if strategy not in self._own:
            return super().order(race, state, lane, strategy)
        turn, legal = self.game.turn_name(state), self.game.legal_orders(state, lane)
        spellings, position = self._spellings(turn, legal), stored(self.game.view(state, lane))
        chance = Random(f"{self.conditions.seed} {race} {turn} {lane}")
        where = f"on turn {turn} (race {race + 1}, lane {lane})"
        seat = Seat(turn, lane, spellings, position, dict(self.conditions.rulings), chance, dict(self._values))
        try:
            given = self._own[strategy](seat)
        except Exception as error:
            raise Error(f"the strategy {strategy} raised {error!r} {where}, and gave no order.") from error
        if isinstance(given, str) and given in spellings:
            return legal[spellings.index(given)]
        try:
            return self._read(given, state, lane)
        except Refusal as refusal:
            raise Error(f"the strategy {strategy} gave the order {given!r:.200} {where}: {refusal.reason}") from None

    def _spellings(self, turn: str, legal: tuple[Any, ...]) -> tuple[str, ...]:
        """Every runner has the same 1,024 hands to choose from, and spelling them takes longer than a race."""
        if turn not in self._spelt or self._spelt[turn][0] != legal:
            self._spelt[turn] = legal, tuple(map(self.conditions.discipline.notation.spell, legal))
        return self._spelt[turn][1]

    def _read(self, given: object, state: Any, lane: Lane) -> Any:
        if given is None:
            raise Refusal("every turn needs an order. Return one of `seat.legal`.")
        names = {one: f"lane {one}" for one in range(1, self.conditions.runners + 1)}
        planner = Planner(self.conditions.discipline, self.game, lane, names)
        try:
            return planner.order_now(read_plan(planner, self.game.turn_name(state), order_text(as_node(given))), state)
        except NothingApplies:
            return self.game.default_order(state)
