"""The 100 m behind the `Game` protocol."""

from collections.abc import Mapping
from functools import cache
from typing import Self

from engine.game import Draw, Events, Illegal, Lane, Lanes, pick, value
from engine.hundred_metres import opening
from engine.hundred_metres import orders as o
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.orders import Order, Tactic
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.run_in import finish, run_in
from engine.hundred_metres.state import Race, Runner

_TACTICS: tuple[Order, ...] = (o.Relax(), *map(o.Burst, o.BURST_MARKS), o.Respond(), *map(o.Reserve, o.RESERVE_MARKS))


@cache
def _picks(numbers: range) -> tuple[Order, ...]:
    return tuple(map(o.Pick, numbers))


@value
class HundredMetres:
    rulings: Rulings
    numbers: Numbers
    tactics: tuple[Tactic, ...] = ()

    def start(self, runners: int) -> Race:
        return Race("start", 0, (Runner(),) * runners, ())

    def turn_name(self, race: Race) -> str:
        return f"start {race.recalls + 1}" if race.stage == "start" and race.recalls else race.stage

    def to_move(self, race: Race) -> Lanes:
        return () if race.stage == "finished" else race.running

    def awaited(self, race: Race) -> Lanes:
        return self.to_move(race)

    def keeps_secret(self, race: Race) -> bool:
        return False

    def legal_orders(self, race: Race, lane: Lane) -> tuple[Order, ...]:
        if race.stage == "finished" or lane in race.disqualified:
            return ()
        if race.stage == "tactic":
            return _TACTICS + tuple([o.Proposed(tactic.name) for tactic in self.tactics if tactic.ratified])
        return _picks(self.numbers.starts if race.stage == "start" else self.numbers.pus)

    def possible_orders(self, view: Race, lane: Lane) -> tuple[Order, ...]:
        return self.legal_orders(view, lane)

    def objection(self, race: Race, lane: Lane, order: Order) -> Illegal | None:
        if lane in race.disqualified:
            return o.OutOfRace()
        if race.stage == "finished" or isinstance(order, o.Pick) == (race.stage == "tactic"):
            return o.WrongStage(race.stage)
        match order:
            case o.Pick(number) if race.stage == "start" and number not in self.numbers.starts:
                return o.StartOutOfRange(number, race.recalls)
            case o.Pick(number) if race.stage == "pu" and number not in self.numbers.pus:
                return o.PuOutOfRange(number)
            case o.Burst(at) if at not in o.BURST_MARKS:
                return o.NoBurstThere(at)
            case o.Reserve(until) if until not in o.RESERVE_MARKS:
                return o.NoReserveThere(until)
            case o.Proposed(name) if not any(tactic.name == name and tactic.ratified for tactic in self.tactics):
                return o.NotRatified(name)
        return None

    def default_order(self, race: Race) -> Order:
        if race.stage == "tactic":
            return o.Relax()
        return o.Pick(self.numbers.start_if_missed if race.stage == "start" else self.numbers.lowest_pu)

    def npc_order(self, race: Race, lane: Lane, draw: Draw) -> Order:
        return pick(draw, "order", self.legal_orders(race, lane))

    def resolve(self, race: Race, orders: Mapping[Lane, Order]) -> tuple[Race, Events]:
        missed = self.default_order(race)
        given = {lane: orders.get(lane, missed) for lane in race.running}
        if race.stage == "tactic":
            proposed: dict[Order, Tactic] = {o.Proposed(tactic.name): tactic for tactic in self.tactics}
            tactics = {lane: proposed.get(order, order) for lane, order in given.items()}
            return run_in(self.rulings, self.numbers, race, tactics)
        picks = {lane: order.number for lane, order in given.items() if isinstance(order, o.Pick)}
        if race.stage == "start":
            return opening.start(self.numbers, race, picks)
        return opening.pick_up(self.rulings, self.numbers, race, picks)

    def places(self, race: Race) -> dict[Lane, int]:
        if race.stage != "finished":
            return {}
        return {lane: finished.place for finished in finish(race) for lane in finished.lanes}

    def view(self, race: Race, viewer: Lane | None) -> Race:
        return race

    def unveiled(self) -> Self:
        return self
