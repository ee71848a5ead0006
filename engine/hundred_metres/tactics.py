"""What each tactic does to a runner's pace before a block (rule 5)."""

from dataclasses import dataclass

from engine.hundred_metres.events import Change
from engine.hundred_metres.orders import Burst, Order, Relax, Reserve, Respond, Tactic
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import BLOCKS, SECOND, THOUSANDTH, Ticks

RELAXING = 10 * THOUSANDTH
FADING = 30 * THOUSANDTH
WAITING = 15 * THOUSANDTH
HOLDING_BACK = 20 * THOUSANDTH
RELEASED_PER_BLOCK = 30 * THOUSANDTH


@dataclass(slots=True)
class Stride:
    """One runner's working while the six blocks are run. It never leaves that turn."""

    tactic: Order | Tactic
    pace: Ticks
    times: list[Ticks]
    passers: int = 0
    """How many overtook the runner in the last block."""
    first_overtaken_at: int | None = None
    burst_gain: Ticks = 0
    burst_failed: bool = False


def pace_changes(rulings: Rulings, stride: Stride, mark: int) -> list[Change]:
    """The tactic's changes before the block that starts at `mark`."""
    tactic, first = stride.tactic, mark == BLOCKS[0]
    changes: list[Change] = []
    if isinstance(tactic, Burst):
        if stride.burst_failed:
            changes.append(("burst-failed", FADING))
            if rulings.failed_burst == "drop" and stride.burst_gain:
                changes.append(("burst-given-back", stride.burst_gain))
                stride.burst_gain = 0
        elif mark >= tactic.at:
            changes += _burst(rulings, stride, mark)
    elif isinstance(tactic, Reserve):
        if first:
            changes.append(("reserve", HOLDING_BACK))
        if mark == tactic.until:
            changes.append(("reserve-released", -RELEASED_PER_BLOCK * BLOCKS.index(mark)))
            if rulings.reserve == "drop":
                changes.append(("reserve-dropped", -HOLDING_BACK))
    elif isinstance(tactic, Relax):
        if first or rulings.relax == "every-block":
            changes.append(("relax", -RELAXING))
    elif isinstance(tactic, Respond):
        if first:
            changes.append(("respond", WAITING))
        if stride.first_overtaken_at == mark and rulings.respond == "drop":
            changes.append(("respond-dropped", -WAITING))
        if stride.first_overtaken_at:
            changes += _burst(rulings, stride, mark)
    elif isinstance(tactic, Tactic):
        changes += [("tactic", change) for at, change in tactic.changes if at == mark]
        if stride.first_overtaken_at == mark and tactic.when_overtaken:
            changes.append(("tactic-overtaken", tactic.when_overtaken))
    return changes


def _burst(rulings: Rulings, stride: Stride, mark: int) -> list[Change]:
    gain, before = SECOND // (100 - mark), stride.burst_gain
    if before and rulings.burst == "steady":
        return []
    if before and rulings.burst == "recalculated":
        stride.burst_gain = gain
        return [("burst-replaced", before), ("burst", -gain)]
    stride.burst_gain += gain
    return [("burst", -gain)]
