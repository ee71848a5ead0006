"""Three simple ways to run a 100 m. Each mixes its picks, since runners who pick alike only tie."""

from collections.abc import Sequence

from engine.game import pick
from engine.hundred_metres.orders import Burst, Order, Pick, Proposed, Relax, Reserve, Respond
from engine.hundred_metres.state import SECOND, Race
from generator.disciplines.labkit import Seat, Strategy

Place = Seat[Race, Order]

AFTER_A_FALSE_START = range(6, 9)


def flier(seat: Place) -> Order:
    if seat.view.stage != "tactic":
        return _number(seat, starts=range(9, 11), pus=range(26, 30))
    return _tactic(seat, [Relax(), Respond(), Reserve(60), Reserve(70)])


def closer(seat: Place) -> Order:
    if seat.view.stage != "tactic":
        return _number(seat, starts=range(7, 10), pus=range(31, 36))
    return _tactic(seat, [Reserve(70), Reserve(80), Burst(80), Burst(90)])


def stalker(seat: Place) -> Order:
    if seat.view.stage != "tactic":
        return _number(seat, starts=range(8, 11), pus=range(27, 33))
    bursts: list[Order] = [Burst(at) for at in (60, 70, 80) if _burst_would_pass(seat, at)]
    return _tactic(seat, bursts or [Reserve(70), Burst(90)])


def _number(seat: Place, *, starts: range, pus: range) -> Pick:
    if seat.view.stage == "pu":
        return Pick(pick(seat.draw, "order", pus))
    warned = seat.view.runners[seat.lane - 1].false_starts
    return Pick(pick(seat.draw, "order", AFTER_A_FALSE_START if warned else starts))


def _tactic(seat: Place, favourites: Sequence[Order]) -> Order:
    """Every strategy is willing to try a proposed tactic."""
    return pick(seat.draw, "order", [*favourites, *[order for order in seat.legal if isinstance(order, Proposed)]])


def _burst_would_pass(seat: Place, at: int) -> bool:
    """Whether its first block would overtake someone, if everyone kept the pace that they have at 40 m."""
    me, blocks, gain = seat.view.runners[seat.lane - 1], (at - 40) // 10, SECOND // (100 - at)
    for rival in seat.view.runners:
        if rival.times:
            closing = rival.pace - me.pace
            if 0 < me.times[-1] - rival.times[-1] - closing * blocks < closing + gain:
                return True
    return False


STRATEGIES = {
    "flier": Strategy("Starts on 9 or 10, picks a P.U. of 26 to 29, then relaxes, responds or reserves.", flier),
    "closer": Strategy("Starts on 7 to 9, picks a P.U. of 31 to 35, then reserves or bursts late.", closer),
    "stalker": Strategy(
        "Starts on 8 to 10, picks a P.U. of 27 to 32, and bursts where the times at 40 m promise an overtake.", stalker
    ),
}
