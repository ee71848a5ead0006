"""The geometry of a section's bar chart. Across is in per cent of the width, so the text keeps its size on a phone."""

from dataclasses import dataclass

from generator.lab.findings import Section

_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1.0)
_MOST_STEPS = 5
_RIGHT, _TOP, _BAR, _GAP, _LINE = 94, 22, 12, 9, 17
_LONGEST_BESIDE = 16


@dataclass(frozen=True)
class Bar:
    arm: int
    y: int
    left: float
    width: float
    whisker: tuple[float, float] | None


@dataclass(frozen=True)
class Chart:
    height: int
    grid: list[tuple[float, str]]
    labels: list[tuple[int, str]]
    bars: list[Bar]
    fair: float | None


def chart(section: Section, fair_share: float) -> Chart | None:
    """None for a mean time, which a bar from zero would say nothing about."""
    if section.measure.kind == "seconds":
        return None
    fair = fair_share if section.measure.kind == "wins" else 0.0
    estimates = [estimate for row in section.rows for estimate in row.estimates if estimate]
    values = [0.0, fair, *(end for one in estimates for end in one.interval or (one.value,))]
    step = next((step for step in _STEPS if max(values) - min(values) <= step * (_MOST_STEPS - 1)), _STEPS[-1])
    first, last = int(min(values) // step), max(1, int(-(-max(values) // step)))
    longest = max(len(row.label) for row in section.rows)
    beside = longest <= _LONGEST_BESIDE
    left = 5 + 2.2 * longest if beside else 5

    def across(value: float) -> float:
        return round(left + (_RIGHT - left) * (value / step - first) / (last - first), 2)

    labels, bars, y = [], [], _TOP
    for row in section.rows:
        labels.append((y + 4 + (_BAR * len(row.estimates) // 2 if beside else 8), row.label))
        y += 0 if beside else _LINE
        for arm, estimate in enumerate(row.estimates):
            if estimate:
                start, end = sorted((across(0), across(estimate.value)))
                whisker = (across(estimate.interval[0]), across(estimate.interval[1])) if estimate.interval else None
                bars.append(Bar(arm, y, start, round(end - start, 2), whisker))
            y += _BAR
        y += _GAP
    sign = "" if section.measure.kind == "gain" else "%"
    grid = [(across(tick * step), f"{100 * tick * step:g}{sign}") for tick in range(first, last + 1)]
    return Chart(y, grid, labels, bars, across(fair) if fair else None)
