"""The 100 m's splits, and each runner's arithmetic."""

from collections.abc import Mapping, Sequence

from engine.game import Event, Lane
from engine.hundred_metres.events import RanBlock
from engine.hundred_metres.state import MARKS, Race, Ticks
from generator.disciplines.discipline import Names, Table, place_text
from generator.disciplines.hundred_metres.times import decimals_for, exact, seconds
from generator.disciplines.hundred_metres.wording import changes_text


def timed(view: Race) -> dict[Lane, tuple[Ticks, ...]]:
    """Each runner's times, leader first. Empty before the P.U."""
    times = {lane: runner.times for lane, runner in enumerate(view.runners, 1) if runner.times}
    return dict(sorted(times.items(), key=lambda item: item[1][-1]))


def ranks(times: Mapping[Lane, Sequence[Ticks]]) -> list[dict[Lane, int]]:
    """At each mark reached."""
    found = []
    for column in zip(*times.values(), strict=True):
        ladder = sorted(column)
        found.append({lane: ladder.index(time) + 1 for lane, time in zip(times, column, strict=True)})
    return found


def split_table(view: Race, names: Names) -> Table | None:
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


def standing(view: Race, names: Names) -> Table:
    runners = {names[lane]: view.runners[lane - 1] for lane in timed(view) or view.running}
    if view.stage == "start":
        rows = [[name, str(runner.false_starts)] for name, runner in runners.items()]
        return Table("On the line", ["Runner", "False starts"], rows)
    if view.stage == "pu":
        rows = [[name, exact(runner.delay)] for name, runner in runners.items()]
        return Table("After the start", ["Runner", "Seconds lost"], rows)
    rows = [[name, exact(runner.times[1]), exact(runner.pace)] for name, runner in runners.items()]
    return Table("At 40 m", ["Runner", "Time", "Pace"], rows)


def arithmetic(view: Race, events: Sequence[Event]) -> dict[Lane, list[list[str]]]:
    """For each runner, a row a block: its end, the pace, the time, and what changed the pace."""
    rows: dict[Lane, list[list[str]]] = {}
    for event in events:
        if isinstance(event, RanBlock):
            if event.lane not in rows:
                runner = view.runners[event.lane - 1]
                rows[event.lane] = [["40 m", exact(runner.pace), exact(runner.times[1]), "from the P.U."]]
            rows[event.lane].append(
                [f"{event.mark} m", exact(event.pace), exact(event.time), changes_text(event.changes)]
            )
    return rows
