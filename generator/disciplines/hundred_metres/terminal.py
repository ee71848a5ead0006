"""The lanes of a 100 m, drawn in a terminal."""

from engine.game import Lane
from engine.hundred_metres.state import MARKS, THOUSANDTH, Race
from generator.disciplines.display import Names
from generator.disciplines.hundred_metres.times import signed

TRACK = 36
"""In characters."""
FINEST_STEP = 10 * THOUSANDTH


def picture(view: Race, names: Names, player: Lane) -> list[str]:
    """Running to the right, each runner set back by the time that they are behind the leader."""
    runners = {lane: view.runners[lane - 1] for lane in view.running}
    times = {lane: runner.times[-1] if runner.times else runner.delay for lane, runner in runners.items()}
    lead = min(times.values())
    span = max(max(times.values()) - lead, FINEST_STEP * TRACK)
    width = max(map(len, names.values()))
    lines = []
    for lane, name in names.items():
        if lane not in times:
            lines.append(f"{name:{width}}  disqualified")
            continue
        gap = times[lane] - lead
        run = 0 if view.stage == "start" else TRACK - -(-gap * TRACK // span)
        marker = f"[{lane}]" if lane == player else f" {lane} "
        lines.append(f"{name:{width}}  |{'.' * run}{marker}{' ' * (TRACK - run)}  {f'{signed(gap)} s' if gap else ''}")
    marks = len(next(iter(runners.values())).times)
    where = f"At {MARKS[marks - 1]} m" if marks else "On the line" if view.stage == "start" else "Out of the blocks"
    return [where, *lines]
