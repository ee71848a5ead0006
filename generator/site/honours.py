"""Careers, records and medals, counted from the finished races."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.disciplines import GAMES
from generator.disciplines.display import shared_ranks, show_times
from generator.meetings.ranking import Ranking, Rated
from generator.site.summaries import Run, Summary

LIST_LENGTH, CHARTED = 10, 20
_LEAST_RANGE = 100
"""Of ratings in a chart, so that a small change looks small."""
_LABEL_HEIGHT = 11

Mark = tuple[Run, Summary]


@dataclass
class Career:
    member: str | None
    name: str
    runs: list[Mark] = field(default_factory=list)
    """Every race, newest first, examples included."""
    finished: int = 0
    wins: int = 0
    medals: list[int] = field(default_factory=lambda: [0, 0, 0])
    bests: dict[tuple[str, str], Mark] = field(default_factory=dict)
    """By game and conditions."""
    rivals: dict[str, list[int]] = field(default_factory=lambda: defaultdict(lambda: [0, 0, 0]))
    """Against each other member: times ahead, level and behind."""
    choices: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


@dataclass(frozen=True)
class BestTimes:
    game: str
    conditions: str
    npcs: bool
    marks: list[tuple[str, str, Run, Summary]]


class Point(NamedTuple):
    x: int
    y: int
    rated: Rated


class RatingChart(NamedTuple):
    points: list[Point]
    levels: list[Point]
    """Those that get a line and a label: the highest and the lowest, or the last if those would overlap."""


def counted_races(summaries: Sequence[Summary]) -> list[Summary]:
    """Examples fill the tables only until the club has a real result."""
    finished = [summary for summary in summaries if summary.state == "finished"]
    return [summary for summary in finished if not summary.example] or finished


def careers(members: Mapping[str, str], summaries: Sequence[Summary]) -> dict[str | None, Career]:
    """Under None are all the NPCs together."""
    found: dict[str | None, Career] = {member: Career(member, name) for member, name in members.items()}
    found[None] = Career(None, "NPCs")
    for summary in summaries:
        for run in summary.runs:
            if run.member and run.member in found:
                found[run.member].runs.append((run, summary))
    for summary in counted_races(summaries):
        rivals = [
            (run.member, run.place or 99) for run in summary.runs if run.member in members and run.outcome != "left"
        ]
        for run in summary.runs:
            if run.member in found:
                _add(found[run.member], run, summary, rivals)
    return found


def _add(career: Career, run: Run, summary: Summary, rivals: Sequence[tuple[str | None, int]]) -> None:
    career.choices[GAMES[summary.game].choices].update(run.choices)
    if run.outcome == "left":
        return
    career.finished += 1
    career.wins += summary.medals.get(run.lane, run.place) == 1
    place = run.place or 99
    if (medal := summary.medals.get(run.lane, 99)) <= len(career.medals):
        career.medals[medal - 1] += 1
    best = career.bests.get((summary.game, summary.conditions))
    if run.time and (best is None or run.time <= (best[0].time or 0)):
        career.bests[summary.game, summary.conditions] = run, summary
    for rival, theirs in rivals:
        if rival and rival != run.member:
            career.rivals[rival][(place >= theirs) + (place > theirs)] += 1


def medal_table(found: Mapping[str | None, Career]) -> list[tuple[str, Career]]:
    ranked = [career for career in found.values() if career.member and career.finished]
    ranked.sort(key=lambda career: ([-count for count in career.medals], career.name.casefold()))
    return list(zip(shared_ranks(career.medals for career in ranked), ranked, strict=True))


def best_times(summaries: Sequence[Summary]) -> list[BestTimes]:
    """One list for each set of conditions, the usual ones first, with NPCs' times in lists of their own."""
    lists: dict[tuple[str, str, bool], list[Mark]] = defaultdict(list)
    for summary in reversed(counted_races(summaries)):
        for run in summary.runs:
            if run.time:
                lists[summary.game, summary.conditions, run.member is None].append((run, summary))
    found = []
    for key, marks in sorted(lists.items()):
        marks.sort(key=lambda mark: mark[0].time or 0)
        times = [run.time or 0 for run, _ in marks]
        times = times[: bisect_right(times, times[:LIST_LENGTH][-1])]  # With all who tie for the last place.
        shown = show_times(dict(enumerate(times)))
        found.append(BestTimes(*key, [(rank, shown[n], *marks[n]) for n, rank in enumerate(shared_ranks(times))]))
    return found


def ranking_table(ranking: Ranking) -> dict[str, tuple[str, int, int]]:
    """Each member's rank, rating and number of races."""
    ranked = zip(shared_ranks(ranking.ratings.values()), ranking.ratings.items(), strict=True)
    return {one: (rank, rating, len(ranking.history[one])) for rank, (one, rating) in ranked}


def rating_chart(history: Sequence[Rated]) -> RatingChart:
    """The latest races, in a picture of 320 by 120."""
    latest = history[-CHARTED:]
    low, high = min(one.rating for one in latest), max(one.rating for one in latest)
    across, down = 260 / max(len(latest) - 1, 1), 90 / max(high - low, _LEAST_RANGE)
    points = [
        Point(round(48 + across * at), round(60 + down * ((high + low) / 2 - one.rating)), one)
        for at, one in enumerate(latest)
    ]
    top, bottom = min(points, key=lambda point: point.y), max(points, key=lambda point: point.y)
    return RatingChart(points, [top, bottom] if bottom.y - top.y > _LABEL_HEIGHT else points[-1:])
