"""What each tactic does to a runner's pace before a block (rule 5)."""

from dataclasses import dataclass

from engine.hundred_metres.events import Change
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.orders import Burst, Order, Relax, Reserve, Respond, Tactic
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import BLOCKS, Ticks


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


def pace_changes(rulings: Rulings, numbers: Numbers, stride: Stride, mark: int) -> list[Change]:
    """The tactic's changes before the block that starts at `mark`."""
    tactic, first = stride.tactic, mark == BLOCKS[0]
    changes: list[Change] = []
    if isinstance(tactic, Burst):
        if stride.burst_failed:
            changes.append(("burst-failed", numbers.burst_fade))
            if rulings.failed_burst == "drop" and stride.burst_gain:
                changes.append(("burst-given-back", stride.burst_gain))
                stride.burst_gain = 0
        elif mark >= tactic.at:
            changes += _burst(rulings, numbers, stride, mark)
    elif isinstance(tactic, Reserve):
        if first:
            changes.append(("reserve", numbers.reserve_cost))
        if mark == tactic.until:
            changes.append(("reserve-released", -numbers.reserve_gain * BLOCKS.index(mark)))
            if rulings.reserve == "drop":
                changes.append(("reserve-dropped", -numbers.reserve_cost))
    elif isinstance(tactic, Relax):
        if first or rulings.relax == "every-block":
            changes.append(("relax", -numbers.relax_gain))
    elif isinstance(tactic, Respond):
        if first:
            changes.append(("respond", numbers.respond_cost))
        if stride.first_overtaken_at == mark and rulings.respond == "drop":
            changes.append(("respond-dropped", -numbers.respond_cost))
        if stride.first_overtaken_at:
            changes += _burst(rulings, numbers, stride, mark)
    elif isinstance(tactic, Tactic):
        changes += [("tactic", change) for at, change in tactic.changes if at == mark]
        if stride.first_overtaken_at == mark and tactic.when_overtaken:
            changes.append(("tactic-overtaken", tactic.when_overtaken))
    return changes


def _burst(rulings: Rulings, numbers: Numbers, stride: Stride, mark: int) -> list[Change]:
    gain, before = numbers.burst_at(mark), stride.burst_gain
    if before and rulings.burst == "steady":
        return []
    if before and rulings.burst == "recalculated":
        stride.burst_gain = gain
        return [("burst-replaced", before), ("burst", -gain)]
    stride.burst_gain += gain
    return [("burst", -gain)]
