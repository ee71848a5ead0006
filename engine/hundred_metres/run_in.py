"""From 40 m to the line: six blocks in one turn (rule 4)."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from engine.game import Event, Events, Lane
from engine.hundred_metres.events import BurstFailed, Finished, Overtook, RanBlock, Responded
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.orders import Burst, Order, Respond, Tactic
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import BLOCKS, Race, Runner
from engine.hundred_metres.tactics import Stride, pace_changes

Leaders = dict[tuple[Lane, Lane], Lane]
"""For each pair, who was ahead at the last mark where they were not level."""


def run_in(
    rulings: Rulings, numbers: Numbers, race: Race, tactics: Mapping[Lane, Order | Tactic]
) -> tuple[Race, Events]:
    runners = list(race.runners)
    strides = {
        lane: Stride(tactic, runners[lane - 1].pace, list(runners[lane - 1].times)) for lane, tactic in tactics.items()
    }
    leaders: Leaders = {}
    for at_30_then_40 in (0, 1):
        _overtakes(strides, leaders, at_30_then_40)
    events: list[Event] = []
    for mark in BLOCKS:
        events += [_run_block(rulings, numbers, lane, stride, mark) for lane, stride in strides.items()]
        events += _settle(rulings, strides, _overtakes(strides, leaders, -1), mark + 10)
    for lane, stride in strides.items():
        runner = runners[lane - 1]
        runners[lane - 1] = Runner(runner.false_starts, runner.delay, runner.pace, tuple(stride.times))
    after = Race("finished", race.recalls, tuple(runners), race.disqualified)
    return after, (*events, *finish(after))


def _run_block(rulings: Rulings, numbers: Numbers, lane: Lane, stride: Stride, mark: int) -> RanBlock:
    changes = pace_changes(rulings, numbers, stride, mark)
    if stride.passers:
        charged = stride.passers if rulings.overtaken == "each-passer" else 1
        changes.append(("overtaken", numbers.overtaken_cost * charged))
        stride.passers = 0
    for _, change in changes:
        stride.pace += change
    stride.times.append(stride.times[-1] + stride.pace)
    return RanBlock(lane, mark + 10, tuple(changes), stride.pace, stride.times[-1])


def _overtakes(strides: Mapping[Lane, Stride], leaders: Leaders, index: int) -> dict[Lane, list[Lane]]:
    """Who has passed whom at one mark (rule 4.3). Brings `leaders` up to that mark."""
    passed: dict[Lane, list[Lane]] = {}
    times = [(lane, stride.times[index]) for lane, stride in strides.items()]
    for (one, one_time), (other, other_time) in combinations(times, 2):
        if one_time != other_time:
            ahead = one if one_time < other_time else other
            was_ahead = leaders.setdefault((one, other), ahead)
            if was_ahead != ahead:
                leaders[one, other] = ahead
                passed.setdefault(ahead, []).append(was_ahead)
    return passed


def _settle(
    rulings: Rulings, strides: Mapping[Lane, Stride], passed: Mapping[Lane, list[Lane]], mark: int
) -> Iterator[Event]:
    """What a block's overtakes mean for the next one."""
    for lane in sorted(passed):
        yield Overtook(lane, mark, tuple(passed[lane]))
        for loser in passed[lane]:
            strides[loser].passers += 1
    if mark not in BLOCKS:
        return
    for lane, stride in strides.items():
        if stride.passers and not stride.first_overtaken_at:
            stride.first_overtaken_at = mark
            if isinstance(stride.tactic, Respond):
                yield Responded(lane, mark)
        if isinstance(stride.tactic, Burst) and mark > stride.tactic.at and not stride.burst_failed:
            kept = lane in passed if rulings.burst_kept_by == "burster" else bool(passed)
            if not kept:
                stride.burst_failed = True
                yield BurstFailed(lane, mark)


def finish(race: Race) -> Iterator[Finished]:
    by_time: dict[int, list[Lane]] = {}
    for lane in race.running:
        by_time.setdefault(race.runners[lane - 1].times[-1], []).append(lane)
    place = 1
    for time, lanes in sorted(by_time.items()):
        yield Finished(tuple(lanes), place, time)
        place += len(lanes)
