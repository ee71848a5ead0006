"""The 100 m worked out for its page: the starts, the race analysis, the pictures and the replay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from engine.game import Event, Lane
from engine.hundred_metres import events as e
from engine.hundred_metres import state
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.state import MARKS, Ticks
from generator.club.race import Race
from generator.disciplines.discipline import events_of
from generator.disciplines.display import Figures, marked, place_text
from generator.disciplines.hundred_metres import charts, tables, wording
from generator.disciplines.hundred_metres.times import decimals_for, exact, number, seconds

Times = Mapping[Lane, Sequence[Ticks]]


class Split(NamedTuple):
    time: str
    rank: str
    segment: str
    fastest: bool


@dataclass(slots=True)
class Drawing:
    marks: tuple[int, ...]
    disqualified: tuple[Lane, ...]
    starts: list[dict[Lane, tuple[str, str]]]
    """For each start: a runner's number, and F for a false start or DQ."""
    delays: dict[Lane, str]
    pus: dict[Lane, str]
    tactics: dict[Lane, str]
    splits: dict[Lane, list[Split]]
    gaps: dict[Lane, str]
    """Behind the leader at the last mark reached."""
    behind: charts.Behind | None
    photo: charts.Photo | None
    arithmetic: dict[Lane, list[list[str]]]
    camera: int
    across: dict[Lane, int]
    replay: dict[str, Any]


def figures(race: Race, numbers: Numbers) -> Figures:
    view, events = tables.view_after(race, race.latest), [events_of(record, e) for record in race.turns]
    times, every = tables.timed(view), [event for turn in events for event in turn]
    decimals = decimals_for(*zip(*times.values(), strict=True))
    accounts = [wording.sentences(numbers, happened, race.names(turn)) for turn, happened in enumerate(events, 1)]
    finishes = {lane: marks[-1] for lane, marks in times.items()}
    tactics = {play.lane: play for play in race.turns[-1].plays} if race.finished else {}
    lead = min(finishes.values(), default=0)
    camera, across = charts.straight(times, race.names())
    drawing = Drawing(
        marks=MARKS[: max(map(len, times.values()), default=0)],
        disqualified=view.disqualified,
        starts=_starts(race, events),
        delays={event.lane: exact(event.delay) for event in every if isinstance(event, e.Started)},
        pus={play.lane: marked(play) for record in race.turns if record.name == "pu" for play in record.plays},
        tactics={lane: marked(play) for lane, play in tactics.items()},
        splits=_splits(times, decimals),
        gaps={lane: seconds(time - lead, decimals) if time > lead else "" for lane, time in finishes.items()},
        behind=charts.behind(times) if times else None,
        photo=charts.photo(finishes) if race.finished else None,
        arithmetic=tables.arithmetic(view, events[-1]) if race.finished else {},
        camera=camera,
        across=across,
        replay=_replay(race, view, events, accounts),
    )
    choices = [(len(race.turns), lane, str(play.order)) for lane, play in tactics.items() if play.by != "missed"]
    results = {lane: number(time) for lane, time in finishes.items()} if race.finished else {}
    return Figures(accounts, _spreadsheet(race, view, times, drawing), results, choices, drawing)


def _starts(race: Race, events: Sequence[Sequence[Event]]) -> list[dict[Lane, tuple[str, str]]]:
    starts = []
    for record, happened in zip(race.turns, events, strict=True):
        if record.name.startswith("start"):
            faults = {event.lane: "F" for event in happened if isinstance(event, e.FalseStart)}
            faults |= {event.lane: "DQ" for event in happened if isinstance(event, e.Disqualified)}
            starts.append({play.lane: (marked(play), faults.get(play.lane, "")) for play in record.plays})
    return starts


def _splits(times: Times, decimals: int) -> dict[Lane, list[Split]]:
    segments = {lane: [0, *[later - earlier for earlier, later in pairwise(marks)]] for lane, marks in times.items()}
    fastest = [min(column) for column in zip(*segments.values(), strict=True)]
    finer = max(decimals, decimals_for(*zip(*segments.values(), strict=True)))
    ranks = tables.ranks(times)
    return {
        lane: [
            Split(
                seconds(time, decimals), place_text(rank, lane), seconds(part, finer) if part else "", 0 < part == best
            )
            for time, rank, part, best in zip(marks, ranks, segments[lane], fastest, strict=True)
        ]
        for lane, marks in times.items()
    }


def _replay(
    race: Race, view: state.Race, events: Sequence[Sequence[Event]], accounts: Sequence[Sequence[str]]
) -> dict[str, Any]:
    """Each step names the mark that the leader reaches, so the script need only move runners between known times."""
    steps: list[dict[str, Any]] = []
    for record, happened, account in zip(race.turns, events, accounts, strict=True):
        if record.name.startswith("start"):
            jumped = [event.lane for event in happened if isinstance(event, e.FalseStart)]
            out = record.position["disqualified"]
            steps.append({"turn": record.turn, "mark": 0, "jumped": jumped, "out": out, "text": " ".join(account)})
            continue
        told = list(zip([event for event in happened if not isinstance(event, e.RanBlock)], account, strict=True))
        for mark in MARKS[:2] if record.name == "pu" else MARKS[2:]:
            leaders = min(runner.times[MARKS.index(mark)] for runner in view.runners if runner.times)
            said = [text for event, text in told if getattr(event, "mark", 100 if record.places else 0) == mark]
            text = " ".join([f"The lead reaches {mark} m in {seconds(leaders)} s.", *said])
            steps.append({"turn": record.turn, "mark": mark, "jumped": [], "out": view.disqualified, "text": text})
    runners = {lane: [number(runner.delay), *map(number, runner.times)] for lane, runner in enumerate(view.runners, 1)}
    scale = {"metre": charts.METRE, "nose": charts.NOSE, "lead": charts.LEAD}
    return {"marks": [0, *MARKS], "times": runners, "steps": steps, **scale}


def _spreadsheet(race: Race, view: state.Race, times: Times, drawing: Drawing) -> list[list[object]]:
    given = {(record.name, play.lane): play.order for record in race.turns for play in record.plays}
    marks = [f"time at {mark} m" for mark in drawing.marks]
    rows: list[list[object]] = [["lane", "status", "false starts", "lost at start", "pu", "tactic", *marks]]
    for lane in (*(times or view.running), *view.disqualified):
        runner, out = view.runners[lane - 1], lane in view.disqualified
        delay = number(runner.delay) if lane in drawing.delays else None
        reached: list[object] = [*map(number, runner.times)] or [""] * len(marks)
        orders = [given.get((turn, lane)) for turn in ("pu", "tactic")]
        rows.append([lane, "DQ" if out else "", runner.false_starts, delay, *orders, *reached])
    return rows
