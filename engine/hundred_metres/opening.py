"""The first 40 m: the start (rule 2) and the P.U. (rule 3)."""

from collections.abc import Mapping
from dataclasses import replace

from engine.game import Event, Events, Lane
from engine.hundred_metres.events import Disqualified, FalseStart, PickedUp, Started
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import THOUSANDTH, Race, Runner, Ticks

FALSE_START_LEAD = 2
SLOW_START = 25 * THOUSANDTH
SECOND_POSITION = 3200 * THOUSANDTH
POSITION_STEP = 30 * THOUSANDTH
FIRST_POSITION_AT_LEAST = 3290 * THOUSANDTH


def start(race: Race, numbers: Mapping[Lane, int]) -> tuple[Race, Events]:
    highest, *others = sorted(numbers.values(), reverse=True)
    runners = list(race.runners)
    if others and highest - others[0] >= FALSE_START_LEAD:
        lane = max(numbers, key=numbers.__getitem__)
        runners[lane - 1] = Runner(runners[lane - 1].false_starts + 1)
        recalled = replace(race, recalls=race.recalls + 1, runners=tuple(runners))
        false_start = FalseStart(lane, highest, others[0])
        if runners[lane - 1].false_starts < 2:
            return recalled, (false_start,)
        return replace(recalled, disqualified=(*race.disqualified, lane)), (false_start, Disqualified(lane))
    events: list[Event] = []
    for lane, number in numbers.items():
        delay = (highest - number) * SLOW_START
        runners[lane - 1] = Runner(runners[lane - 1].false_starts, delay)
        events.append(Started(lane, number, highest, delay))
    return Race("pu", race.recalls, tuple(runners), race.disqualified), tuple(events)


def pick_up(rulings: Rulings, race: Race, pus: Mapping[Lane, int]) -> tuple[Race, Events]:
    ladder = sorted(set(pus.values()) if rulings.pu_ties == "dense" else pus.values())
    last_position = ladder.index(ladder[-1]) + 1
    runners = list(race.runners)
    events: list[Event] = []
    for lane, pu in pus.items():
        runner, position = runners[lane - 1], ladder.index(pu) + 1
        base = _thirty_metres(position, last_position)
        pace = pace_for(pu)
        at_30 = base + runner.delay
        runners[lane - 1] = Runner(runner.false_starts, runner.delay, pace, (at_30, at_30 + pace))
        events.append(PickedUp(lane, pu, position, base, runner.delay, pace))
    return Race("tactic", race.recalls, tuple(runners), race.disqualified), tuple(events)


def pace_for(pu: int) -> Ticks:
    return (900 + 99 - pu) * THOUSANDTH


def _thirty_metres(position: int, last_position: int) -> Ticks:
    if position == 1:
        return max(SECOND_POSITION + POSITION_STEP * (last_position - 1), FIRST_POSITION_AT_LEAST)
    return SECOND_POSITION + POSITION_STEP * (position - 2)
