"""Findings in a few plain sentences: what wins more or less under a variant, and what is within the noise."""

from collections.abc import Iterator

from generator.english import listed
from generator.lab.findings import Findings, Row, Section
from generator.lab.sums import Estimate, Z

_CLEAR = 3.3
"""How many standard errors make a difference clear. With some fifty rows, a 95% interval would find several."""


def verdict(findings: Findings) -> list[str]:
    """The last arm is the variant. If there are two, the first is the sheet."""
    lines, unmoved = [], []
    for section in findings.sections:
        if section.measure.kind == "gain":
            lines.append(_tactic_on_trial(section))
        elif len(findings.arms) == 1:
            lines += [section.finding] if section.measure.kind == "wins" and len(lines) < 2 else []
        elif not section.compared:
            lines.append(_different_winner(section))
        elif section.measure.kind != "spread":
            if sentences := [*_moved(section), *_only_under_one(section)]:
                lines.append(f"{section.measure.title}: {' '.join(sentences)}")
            else:
                unmoved.append(section.measure.title[0].lower() + section.measure.title[1:])
    if unmoved:
        lines.append(f"Within the noise, so that these races show no clear change: {'; '.join(unmoved)}.")
    return list(filter(None, lines))


def _direction(difference: Estimate | None) -> int:
    """1 if it is clearly above zero, -1 if clearly below, and 0 if chance could explain it."""
    if not (difference and difference.interval):
        return 0
    standard_error = (difference.interval[1] - difference.value) / Z
    if abs(difference.value) <= _CLEAR * standard_error:
        return 0
    return 1 if difference.value > 0 else -1


def _different_winner(section: Section) -> str:
    share = section.rows[0].estimates[0]
    if not (share and share.value):
        return "Every one of these races had the same winner as on the sheet."
    return f"{section.figure(share)} of races have a different winner."


def _moved(section: Section) -> Iterator[str]:
    clear = [row for row in section.rows if _direction(row.change)]
    if not clear:
        return
    largest = max(clear, key=lambda row: abs(row.change.value) if row.change else 0)
    before, after = map(section.figure, largest.estimates)
    if section.measure.kind == "wins":
        yield f"{_more_and_less(clear)}. The largest clear change is for {largest.label}, from {before} to {after}."
        return
    way = "up" if _direction(largest.change) > 0 else "down"
    if section.measure.kind == "seconds":
        yield f"{way} from {before} s to {after} s."
    else:
        yield f"{largest.label.lower()}, {way} from {before} to {after}."


def _more_and_less(rows: list[Row]) -> str:
    clauses = []
    for direction, how in ((1, "more"), (-1, "less")):
        if labels := [row.label for row in rows if _direction(row.change) == direction]:
            clauses.append(f"{listed(labels)} now {'wins' if len(labels) == 1 else 'win'} {how}")
    return "; ".join(clauses)


def _only_under_one(section: Section) -> Iterator[str]:
    """Such rows have no change to measure, as when a hand can no longer be that large."""
    for arm, name in enumerate(("sheet", "variant")):
        if labels := [row.label for row in section.rows if row.counts[arm] and not row.counts[1 - arm]]:
            yield f"Only the {name} had {listed(labels)}."


def _tactic_on_trial(section: Section) -> str:
    clauses = []
    for direction, how in ((1, "wins more than"), (-1, "wins less than"), (0, "is within the noise of")):
        if labels := [row.label for row in section.rows if _direction(row.estimates[-1]) == direction]:
            clauses.append(f"It {how} {listed(labels)}.")
    return f"{section.measure.title}. {' '.join(clauses)}"
