"""The first 40 m: the start (rule 2) and the P.U. (rule 3)."""

from collections.abc import Mapping
from dataclasses import replace

from engine.game import Event, Events, Lane
from engine.hundred_metres.events import Disqualified, FalseStart, PickedUp, Started
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import Race, Runner


def start(numbers: Numbers, race: Race, picks: Mapping[Lane, int]) -> tuple[Race, Events]:
    highest, *others = sorted(picks.values(), reverse=True)
    runners = list(race.runners)
    if others and highest - others[0] >= numbers.false_start_lead:
        lane = max(picks, key=picks.__getitem__)
        runners[lane - 1] = Runner(runners[lane - 1].false_starts + 1)
        recalled = replace(race, recalls=race.recalls + 1, runners=tuple(runners))
        false_start = FalseStart(lane, highest, others[0])
        if runners[lane - 1].false_starts < numbers.false_starts_out:
            return recalled, (false_start,)
        return replace(recalled, disqualified=(*race.disqualified, lane)), (false_start, Disqualified(lane))
    events: list[Event] = []
    for lane, number in picks.items():
        delay = (highest - number) * numbers.slow_start
        runners[lane - 1] = Runner(runners[lane - 1].false_starts, delay)
        events.append(Started(lane, number, highest, delay))
    return Race("pu", race.recalls, tuple(runners), race.disqualified), tuple(events)


def pick_up(rulings: Rulings, numbers: Numbers, race: Race, pus: Mapping[Lane, int]) -> tuple[Race, Events]:
    ladder = sorted(set(pus.values()) if rulings.pu_ties == "dense" else pus.values())
    last_position = ladder.index(ladder[-1]) + 1
    runners = list(race.runners)
    events: list[Event] = []
    for lane, pu in pus.items():
        runner, position = runners[lane - 1], ladder.index(pu) + 1
        base = numbers.thirty_metres(position, last_position)
        pace = numbers.pace_for(pu)
        at_30 = base + runner.delay
        runners[lane - 1] = Runner(runner.false_starts, runner.delay, pace, (at_30, at_30 + pace))
        events.append(PickedUp(lane, pu, position, base, runner.delay, pace))
    return Race("tactic", race.recalls, tuple(runners), race.disqualified), tuple(events)
