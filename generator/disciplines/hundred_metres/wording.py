"""The 100 m in words: what happened, and why an order is illegal."""

from collections.abc import Sequence

from engine.game import Event, Illegal
from engine.hundred_metres import events as e
from engine.hundred_metres import orders as o
from engine.hundred_metres.numbers import Numbers
from generator.club.records import Turn
from generator.disciplines.discipline import events_of
from generator.disciplines.display import Names
from generator.disciplines.hundred_metres.numbers import span
from generator.disciplines.hundred_metres.times import brief, decimals_for, exact, seconds
from generator.english import listed, ordinal

CAUSES: dict[e.Cause, str] = {
    "relax": "relaxing",
    "burst": "burst",
    "burst-replaced": "last burst replaced",
    "burst-failed": "failed burst",
    "burst-given-back": "burst given back",
    "respond": "waiting to respond",
    "respond-dropped": "done waiting",
    "reserve": "holding back",
    "reserve-released": "reserve released",
    "reserve-dropped": "done holding back",
    "tactic": "tactic",
    "tactic-overtaken": "tactic, once passed",
    "overtaken": "overtaken",
}


def why_illegal(numbers: Numbers, objection: Illegal) -> str:
    starts, pus = span(numbers.starts), span(numbers.pus)
    match objection:
        case o.StartOutOfRange(number, recalls):
            turn = "the field was recalled, so this turn is a start again" if recalls else "this turn is the start"
            return f"{turn}. A start is {starts}, not {number}; the P.U. of {pus} comes after a fair start"
        case o.PuOutOfRange(number):
            return f"this turn is the P.U., which is {pus}, not {number}. The start, of {starts}, is over"
        case o.NoBurstThere(mark) | o.NoReserveThere(mark) if mark % 10:
            return f"the metres must divide by 10, and {mark} does not"
        case o.NoBurstThere(at):
            return f"a burst starts at 40 to 90 m, not {at}"
        case o.NoReserveThere(until):
            return f"a reserve is held until 50 to 90 m, not {until}"
        case o.NotRatified(name):
            return f"{name} has not been ratified. Pick another tactic"
        case o.OutOfRace():
            return "a disqualified runner gives no orders"
        case o.WrongStage(stage):
            return {
                "start": f"this turn is a start, which takes a number from {starts}",
                "pu": f"this turn is the P.U., which takes a number from {pus}",
                "tactic": "this turn takes a tactic: Relax, Burst at x, Respond or Reserve until x",
                "finished": "the race is finished",
            }[stage]
    raise TypeError(objection)


def account(numbers: Numbers, record: Turn, names: Names) -> list[str]:
    return sentences(numbers, events_of(record, e), names)


def for_everyone(record: Turn) -> str | None:
    return "The field is recalled." if record.next and record.next.name.startswith("start") else None


def sentences(numbers: Numbers, events: Sequence[Event], names: Names) -> list[str]:
    decimals = decimals_for(event.time for event in events if isinstance(event, e.Finished))
    return [sentence(numbers, event, names, decimals) for event in events if not isinstance(event, e.RanBlock)]


def sentence(numbers: Numbers, event: Event, names: Names, decimals: int) -> str:
    match event:
        case e.Overtook(lane, mark, passed):
            return f"By {mark} m {names[lane]} overtakes {listed([names[other] for other in passed])}."
        case e.Started(lane, number, highest, delay) if number < highest:
            lost = f"{exact(delay)} s" if delay else "no time"
            return f"{names[lane]} picks {number}, {highest - number} below the highest, and loses {lost}."
        case e.Started(lane, number):
            return f"{names[lane]} picks {number}, the highest, and is away with the gun."
        case e.PickedUp(lane, pu, position, base, delay, pace):
            late = f" + {exact(delay)} s lost at the start = {exact(base + delay)} s" if delay else ""
            return (
                f"{names[lane]}'s P.U. of {pu} is position {position}: 30 m in {exact(base)} s{late}, "
                f"then a pace of {brief(numbers.base_pace)} + (99 - {pu})/1000 = {exact(pace)} s for each 10 m."
            )
        case e.Finished((lane,), place, time):
            return f"{names[lane]} {'wins' if place == 1 else f'is {ordinal(place)}'} in {seconds(time, decimals)} s."
        case e.Finished(lanes, place, time):
            who = listed([names[lane] for lane in lanes])
            return f"{who} dead-heat for {ordinal(place)}, in exactly the same {seconds(time, decimals)} s."
        case e.BurstFailed(lane, mark):
            fading = ", and each block will be slower" if numbers.burst_fade else ""
            return f"At {mark} m {names[lane]}'s burst fails for want of an overtake{fading}."
        case e.Responded(lane, mark):
            return f"Overtaken on the way to {mark} m, {names[lane]} responds, and bursts to the line."
        case e.FalseStart(lane, number, next_highest):
            lead = f"{number} is {number - next_highest} above anyone else's number"
            return f"{names[lane]} false-starts: {lead}. The field is recalled."
        case e.Disqualified(lane):
            which = ("", "second ", "third ")[numbers.false_starts_out - 1]
            return f"{names[lane]} is disqualified for a {which}false start."
    raise TypeError(event)


def highlights(numbers: Numbers, record: Turn, names: Names) -> list[str]:
    events, told = events_of(record, e), []
    decimals = decimals_for(event.time for event in events if isinstance(event, e.Finished))
    for event in events:
        match event:
            case e.Started(lane, delay=0):
                told.append(f"{names[lane]} is away with the gun.")
            case e.BurstFailed(lane, mark):
                told.append(f"{names[lane]}'s burst fails at {mark} m.")
            case e.Responded(lane, mark):
                told.append(f"{names[lane]} responds at {mark} m.")
            case e.FalseStart() | e.Disqualified() | e.Overtook() | e.Finished(place=1):
                told.append(sentence(numbers, event, names, decimals))
    reached = {event.lane: event.base + event.delay for event in events if isinstance(event, e.PickedUp)}
    if first := [names[lane] for lane, time in reached.items() if time == min(reached.values())]:
        told.append(f"{listed(first)} {'is' if len(first) == 1 else 'are'} first to 30 m.")
    return told


def how_won(last: Turn) -> str:
    return ""
