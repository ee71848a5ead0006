"""The numbers that a race is run under. The engine has no defaults, so nothing can fall back on the sheet's."""

from engine.game import value
from engine.hundred_metres.state import THOUSANDTH, Ticks


@value
class Numbers:
    highest_start: int
    missed_start: int
    false_start_lead: int
    false_starts_out: int
    slow_start: Ticks
    lowest_pu: int
    highest_pu: int
    second_time: Ticks
    position_step: Ticks
    base_pace: Ticks
    overtaken_cost: Ticks
    relax_gain: Ticks
    burst_gain: Ticks
    burst_fade: Ticks
    respond_cost: Ticks
    reserve_cost: Ticks
    reserve_gain: Ticks

    @property
    def starts(self) -> range:
        return range(self.highest_start + 1)

    @property
    def start_if_missed(self) -> int:
        return min(self.missed_start, self.highest_start)

    @property
    def pus(self) -> range:
        return range(self.lowest_pu, self.highest_pu + 1)

    def pace_for(self, pu: int) -> Ticks:
        return self.base_pace + (99 - pu) * THOUSANDTH

    def thirty_metres(self, position: int, last_position: int) -> Ticks:
        """Position 1 is a step behind the slowest other, and at least three behind position 2 (rule 3.3)."""
        steps = max(last_position - 1, 3) if position == 1 else position - 2
        return self.second_time + self.position_step * steps

    def burst_at(self, mark: int) -> Ticks:
        """What a burst takes off the pace before the block that starts there."""
        return self.burst_gain // (100 - mark)
