"""The 100 m's splits, and each runner's arithmetic."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from engine.game import Event, Lane
from engine.hundred_metres import events as e
from engine.hundred_metres import state
from engine.hundred_metres.state import MARKS, Ticks
from generator.club.race import Race
from generator.club.records import Start, Turn
from generator.disciplines.discipline import events_of
from generator.disciplines.display import (
    Names,
    PlaceAtMark,
    Placing,
    Table,
    Track,
    marked,
    names_throughout,
    place_text,
)
from generator.disciplines.hundred_metres.times import decimals_for, exact, number, seconds, signed
from generator.disciplines.hundred_metres.wording import CAUSES

_TRACK_STEPS = 12


def view_after(race: Race, record: Start | Turn) -> state.Race:
    return msgspec.convert(record.position, state.Race)


def timed(view: state.Race) -> dict[Lane, tuple[Ticks, ...]]:
    """Each runner's times, leader first. Empty before the P.U."""
    times = {lane: runner.times for lane, runner in enumerate(view.runners, 1) if runner.times}
    return dict(sorted(times.items(), key=lambda item: item[1][-1]))


def ranks(times: Mapping[Lane, Sequence[Ticks]]) -> list[dict[Lane, int]]:
    """Gives the order of the runners at each mark that they have reached."""
    found = []
    for column in zip(*times.values(), strict=True):
        ladder = sorted(column)
        found.append({lane: ladder.index(time) + 1 for lane, time in zip(times, column, strict=True)})
    return found


def finishing_times(race: Race) -> dict[Lane, float]:
    return {lane: number(marks[-1]) for lane, marks in timed(view_after(race, race.latest)).items()}


def summary(race: Race) -> dict[str, Any]:
    view, names = view_after(race, race.latest), race.names()
    splits = {
        names[lane]: {str(mark): number(time) for mark, time in zip(MARKS, marks, strict=False)}
        for lane, marks in timed(view).items()
    }
    return {"splits": splits, "disqualified": [names[lane] for lane in view.disqualified]}


def workings(race: Race, record: Turn) -> list[Table]:
    view, names = view_after(race, record), race.names(record.turn)
    if record.name == "pu":
        return [table] if (table := _splits(view, names)) else []
    given = {play.lane: marked(play) for play in record.plays}
    return [
        Table(f"Arithmetic for {names[lane]}: {given[lane]}", ["To", "Pace", "Time", "Change of pace"], rows)
        for lane, rows in arithmetic(view, events_of(record, e)).items()
    ]


def places_at_marks(race: Race, lane: Lane) -> list[PlaceAtMark]:
    pu, tactic = race.turns[-2:]
    reached = len(pu.position["runners"][lane - 1]["times"])
    times = [runner["times"] for runner in tactic.position["runners"]]
    found = []
    for index, mark in enumerate(MARKS[:-1]):
        own, field = times[lane - 1][index], sorted(marks[index] for marks in times if marks)
        turn = pu.turn if index < reached else tactic.turn
        found.append(PlaceAtMark(turn, mark, field.index(own) + 1, field.count(own) > 1))
    return found


def split_table(race: Race) -> Table | None:
    return _splits(view_after(race, race.latest), names_throughout(race))


def _splits(view: state.Race, names: Names) -> Table | None:
    times = timed(view)
    if not times:
        return None
    ranked, decimals = ranks(times), decimals_for(*zip(*times.values(), strict=True))
    rows = []
    for lane, marks in times.items():
        cells = [f"{seconds(at, decimals)} ({place_text(rank, lane)})" for at, rank in zip(marks, ranked, strict=True)]
        segments = [seconds(marks[index] - marks[index - 1], decimals) for index in range(1, len(marks))]
        rows += [[names[lane], *cells], ["", "", *segments]]
    rows += [[names[lane], "DQ", *[""] * (len(ranked) - 1)] for lane in view.disqualified]
    head = ["Runner", *(f"{mark} m" for mark in MARKS[: len(ranked)])]
    return Table("Time and rank at each mark, with the last 10 m below", head, rows)


def so_far(race: Race) -> Table | None:
    if not race.turns:
        return None
    view, names = view_after(race, race.latest), race.names()
    runners = {names[lane]: view.runners[lane - 1] for lane in timed(view) or view.running}
    if view.stage == "start":
        rows = [[name, str(runner.false_starts)] for name, runner in runners.items()]
        return Table("On the line", ["Runner", "False starts"], rows)
    if view.stage == "pu":
        rows = [[name, exact(runner.delay)] for name, runner in runners.items()]
        return Table("After the start", ["Runner", "Seconds lost"], rows)
    rows = [[name, exact(runner.times[1]), exact(runner.pace)] for name, runner in runners.items()]
    return Table("At 40 m", ["Runner", "Time", "Pace"], rows)


def arithmetic(view: state.Race, events: Sequence[Event]) -> dict[Lane, list[list[str]]]:
    """For each runner, a row a block: its end, the pace, the time, and what changed the pace."""
    rows: dict[Lane, list[list[str]]] = {}
    for event in events:
        if isinstance(event, e.RanBlock):
            if event.lane not in rows:
                runner = view.runners[event.lane - 1]
                rows[event.lane] = [["40 m", exact(runner.pace), exact(runner.times[1]), "from the P.U."]]
            changes = ", ".join([f"{signed(amount)} {CAUSES[cause]}" for cause, amount in event.changes if amount])
            rows[event.lane].append([f"{event.mark} m", exact(event.pace), exact(event.time), changes])
    return rows


def placing(race: Race, record: Turn) -> Placing:
    view = view_after(race, record)
    out = [("DQ", lane, "") for lane in view.disqualified]
    if times := timed(view):
        rank, decimals = ranks(times)[-1], decimals_for(marks[-1] for marks in times.values())
        rows = [(place_text(rank, lane), lane, seconds(marks[-1], decimals)) for lane, marks in times.items()]
        return Placing("Time" if view.stage == "finished" else "At 40 m", rows + out)
    runners = {lane: view.runners[lane - 1] for lane in view.running}
    if view.stage == "start":
        return Placing("False starts", [("", lane, str(one.false_starts)) for lane, one in runners.items()] + out)
    (rank,) = ranks({lane: (one.delay,) for lane, one in runners.items()})
    rows = [(place_text(rank, lane), lane, exact(runners[lane].delay)) for lane in sorted(rank, key=rank.__getitem__)]
    return Placing("Lost", rows + out)


def track(record: Turn) -> Track | None:
    view = msgspec.convert(record.position, state.Race)
    times = {lane: marks[-1] for lane, marks in timed(view).items()}
    if not times:
        return None
    lead, spread = min(times.values()), max(times.values()) - min(times.values())
    # Rounded up, so that nobody who is behind is drawn level with the leader.
    behind = {lane: -((lead - time) * (_TRACK_STEPS - 1) // max(spread, 1)) for lane, time in times.items()}
    cells = [
        [lane if behind.get(lane) == step else None for step in reversed(range(_TRACK_STEPS))]
        for lane in range(1, len(view.runners) + 1)
    ]
    return Track(f"The lanes, running to the right, with {seconds(spread)} s from first to last", cells)
