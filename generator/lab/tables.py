"""Findings as text for a terminal, and as CSV."""

from collections.abc import Iterator

from generator.disciplines.display import Table
from generator.disciplines.numbers import typed_numbers
from generator.lab.findings import Findings, Section
from generator.lab.sums import Estimate
from generator.reports.blocks import Block, Heading, Points
from generator.reports.formats import as_text
from generator.reports.spreadsheet import spreadsheet

_COLUMNS = "measure row arm unit value low high out_of game field runners races seed rulings"


def findings_text(findings: Findings) -> str:
    blocks: list[Block] = [Heading(1, findings.title), findings.headline, findings.summary]
    blocks += [Points(caption, lines) for caption, lines in findings.setting().items()]
    blocks.append(findings.advice)
    for section in findings.sections:
        blocks += [_table(section), section.measure.note] if section.measure.note else [_table(section)]
    return as_text(blocks)


def _table(section: Section) -> Table:
    measure, rows = section.measure, []
    for row in section.rows:
        if section.compared:
            change = [section.figure(row.change, change=True), section.interval(row.change, change=True)]
            rows.append([row.label, *map(section.figure, row.estimates), *change])
        else:
            only = row.estimates[0]
            rows.append([row.label, f"{row.counts[0]:,}", section.figure(only), section.interval(only)])
    figures = ["A", "B", "B - A"] if section.compared else [measure.out_of, section.quantity]
    for column, head in enumerate(figures, 1):
        width = max(len(head), *(len(row[column]) for row in rows))
        for cells in rows:
            cells[column] = cells[column].rjust(width)
    return Table(measure.title, [measure.heading, *figures, "95% interval"], rows)


def findings_csv(findings: Findings) -> str:
    """One line a figure, each saying what was run, so that several files can be stacked."""
    return spreadsheet([_COLUMNS.split(), *_lines(findings)])


def _lines(findings: Findings) -> Iterator[list[object]]:
    first = findings.arms[0]
    run = [first.game_id, " ".join(first.field), first.runners, findings.races, first.seed]
    rulings = [
        " ".join([*(f"{name}={value}" for name, value in arm.rulings.items()), *typed_numbers(arm.numbers)])
        for arm in findings.arms
    ]
    both = " against ".join(rulings)
    for section in findings.sections:
        unit = "seconds" if section.measure.kind == "seconds" else "share"
        arms = list(zip("AB", rulings, strict=False)) if section.compared or len(rulings) == 1 else [("A and B", both)]
        for row in section.rows:
            lead = [section.measure.title, row.label]
            for (arm, ruled), estimate, count in zip(arms, row.estimates, row.counts, strict=True):
                if estimate:
                    yield [*lead, arm, unit, *_numbers(estimate), count, *run, ruled]
            if row.change:
                yield [*lead, "B less A", unit, *_numbers(row.change), None, *run, both]


def _numbers(estimate: Estimate) -> list[float | None]:
    return [None if one is None else round(one, 6) for one in (estimate.value, *(estimate.interval or (None, None)))]
