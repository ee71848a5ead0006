"""What the order page tells a player of their races that are lately over."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from generator.reports.orderpage import EndedRace
from generator.site.summaries import Run, Summary

LATELY = timedelta(days=90)
"""Before the club's latest turn, since a build reads no clock."""
MOST_EACH = 6


def endings(summaries: Sequence[Summary]) -> list[EndedRace]:
    dated = [(at, summary) for summary in summaries if (at := _last_moved(summary))]
    dated.sort(key=lambda pair: (pair[0], pair[1].name), reverse=True)
    ended, so_far = [], Counter[str]()
    for at, summary in dated:
        if at < dated[0][0] - LATELY:
            break
        if summary.state == "running":
            continue
        runs = {run.member: run for run in summary.runs if run.member and so_far[run.member] < MOST_EACH}
        so_far.update(runs.keys())
        if runs:
            told = {member: _how_it_went(summary, run) for member, run in runs.items()}
            ended.append(EndedRace(summary.name, summary.title, at, told))
    return ended


def _last_moved(summary: Summary) -> datetime | None:
    return summary.last_notice if summary.state == "abandoned" else summary.at


def _how_it_went(summary: Summary, run: Run) -> str:
    if summary.state == "abandoned":
        return "The GM abandoned this race."
    if run.outcome == "left":
        return "This race is over. You had handed your runner on."
    if not run.place:
        return "This race is over. You were disqualified."
    time = f" in {run.time_text} s" if run.time_text else ""
    if run.place == 1:
        return f"You {'won' if len(summary.winners) == 1 else 'dead-heated for the win'}{time}."
    field = sum(one.outcome != "left" for one in summary.runs)
    return f"You finished {run.place_words.lower()} of {field}{time}."
