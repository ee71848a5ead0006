"""Three simple ways to run a 100 m. Each mixes its picks, since runners who pick alike only tie."""

from collections.abc import Callable, Sequence

from engine.game import pick, value
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.orders import Burst, Order, Pick, Proposed, Relax, Reserve, Respond
from engine.hundred_metres.state import Race
from generator.disciplines.labkit import Seat, Strategy

Place = Seat[Race, Order]


@value
class Habit:
    """Picks that keep their place in the range, whatever range a race has."""

    below_the_top: range
    """How far below the highest start."""
    tenths_up: range
    """How far from the lowest P.U. to the highest."""

    def start(self, numbers: Numbers, below: int) -> int:
        return max(numbers.highest_start - below, 0)

    def pu(self, numbers: Numbers, tenths: int) -> int:
        return numbers.lowest_pu + ((numbers.highest_pu - numbers.lowest_pu) * tenths + 5) // 10

    def about(self, tactics: str) -> Callable[[Numbers], str]:
        def about(numbers: Numbers) -> str:
            starts = _span([self.start(numbers, below) for below in self.below_the_top])
            pus = _span([self.pu(numbers, tenths) for tenths in self.tenths_up])
            return f"Starts on {starts}, picks a P.U. of {pus}, {tactics}."

        return about


def _span(picks: Sequence[int]) -> str:
    least, most = min(picks), max(picks)
    return str(least) if least == most else f"{least} {'or' if most == least + 1 else 'to'} {most}"


FLIER = Habit(range(1, -1, -1), range(1, 5))
CLOSER = Habit(range(3, 0, -1), range(6, 11))
STALKER = Habit(range(2, -1, -1), range(2, 8))
AFTER_A_FALSE_START = range(4, 1, -1)


def flier(seat: Place) -> Order:
    if seat.view.stage != "tactic":
        return _number(seat, FLIER)
    return _tactic(seat, [Relax(), Respond(), Reserve(60), Reserve(70)])


def closer(seat: Place) -> Order:
    if seat.view.stage != "tactic":
        return _number(seat, CLOSER)
    return _tactic(seat, [Reserve(70), Reserve(80), Burst(80), Burst(90)])


def stalker(seat: Place) -> Order:
    if seat.view.stage != "tactic":
        return _number(seat, STALKER)
    bursts: list[Order] = [Burst(at) for at in (60, 70, 80) if _burst_would_pass(seat, at)]
    return _tactic(seat, bursts or [Reserve(70), Burst(90)])


def _number(seat: Place, habit: Habit) -> Pick:
    if seat.view.stage == "pu":
        return Pick(habit.pu(seat.numbers, pick(seat.draw, "order", habit.tenths_up)))
    warned = seat.view.runners[seat.lane - 1].false_starts
    below = pick(seat.draw, "order", AFTER_A_FALSE_START if warned else habit.below_the_top)
    return Pick(habit.start(seat.numbers, below))


def _tactic(seat: Place, favourites: Sequence[Order]) -> Order:
    """Every strategy is willing to try a proposed tactic."""
    return pick(seat.draw, "order", [*favourites, *[order for order in seat.legal if isinstance(order, Proposed)]])


def _burst_would_pass(seat: Place, at: int) -> bool:
    """Whether its first block would overtake someone, if everyone kept the pace that they have at 40 m."""
    me, blocks, gain = seat.view.runners[seat.lane - 1], (at - 40) // 10, seat.numbers.burst_at(at)
    for rival in seat.view.runners:
        if rival.times:
            closing = rival.pace - me.pace
            if 0 < me.times[-1] - rival.times[-1] - closing * blocks < closing + gain:
                return True
    return False


STRATEGIES = {
    "flier": Strategy(FLIER.about("then relaxes, responds or reserves"), flier),
    "closer": Strategy(CLOSER.about("then reserves or bursts late"), closer),
    "stalker": Strategy(STALKER.about("and bursts where the times at 40 m promise an overtake"), stalker),
}
