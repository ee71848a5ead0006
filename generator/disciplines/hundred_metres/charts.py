"""The geometry of the 100 m's two pictures: time behind, and the photo finish."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.game import Lane
from engine.hundred_metres.state import MARKS, SECOND, Ticks

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 308, 34, 244
_MARKER = 23
_PHOTO_LEFT, _PHOTO_RIGHT = 84, 284
METRE, NOSE, LEAD, WINDOW = 30, 11, 330, 400
"""On the straight: drawing units to the metre, from a marker's middle to its front, and to the leader from the left."""
_STEPS = (30, 60, 150, 300, 600, 1500, 3000, 6000)


@dataclass(slots=True)
class Behind:
    marks: list[tuple[int, int]]
    grid: list[tuple[int, str]]
    lines: list[tuple[Lane, str, int, int]]
    """A runner's points, the height at which they end, and that of the marker, moved clear of its neighbours."""


@dataclass(slots=True)
class Photo:
    scale: list[tuple[int, str]]
    across: dict[Lane, int]


def _step(span: Ticks, most: int) -> Ticks:
    return next((step for step in _STEPS if span <= step * most), _STEPS[-1])


def behind(times: Mapping[Lane, Sequence[Ticks]]) -> Behind:
    """Against whoever is first in `times`, whose line is therefore flat. Losing time slopes down."""
    reference = next(iter(times.values()))
    gaps = {lane: [time - lead for time, lead in zip(marks, reference, strict=True)] for lane, marks in times.items()}
    least, most = min(map(min, gaps.values())), max(map(max, gaps.values()))
    step = _step(most - least, 5)
    top, bottom = least // step * step, max(-(-most // step) * step, step)
    per_tick = (_BOTTOM - _TOP) / (bottom - top)
    xs = [_LEFT + (_RIGHT - _LEFT) * index // (len(reference) - 1) for index in range(len(reference))]
    ys = {lane: [round(_TOP + (gap - top) * per_tick) for gap in line] for lane, line in gaps.items()}
    markers = _spread([line[-1] for line in ys.values()])
    return Behind(
        marks=list(zip(xs, MARKS, strict=False)),
        grid=[
            (round(_TOP + (gap - top) * per_tick), f"{gap / SECOND:+.2f}" if gap else "0")
            for gap in range(top, bottom + 1, step)
        ],
        lines=[
            (lane, " ".join([f"{x},{y}" for x, y in zip(xs, line, strict=True)]), line[-1], marker)
            for (lane, line), marker in zip(ys.items(), markers, strict=True)
        ],
    )


def _spread(heights: list[int]) -> list[int]:
    spread = list(heights)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + _MARKER)
    return [min(height, _BOTTOM - _MARKER * (len(spread) - 1 - index)) for index, height in enumerate(spread)]


def straight(times: Mapping[Lane, Sequence[Ticks]], lanes: Iterable[Lane]) -> tuple[int, dict[Lane, int]]:
    """The left edge of the picture, and where each runner is when the leader reaches the last mark timed."""
    clock = min((marks[-1] for marks in times.values()), default=0)
    metres = dict.fromkeys(lanes, 0.0)
    for lane, marks in times.items():
        block = max(1, next(index for index, time in enumerate(marks) if time >= clock))
        metres[lane] = MARKS[block] - 10 * (marks[block] - clock) / (marks[block] - marks[block - 1])
    left = max(round(max(metres.values()) * METRE) - LEAD, LEAD - WINDOW)
    return left, {lane: round(run * METRE) - NOSE for lane, run in metres.items()}


def photo(finishes: Mapping[Lane, Ticks]) -> Photo:
    """As in a real one, across is time and not distance, and the winner is on the right."""
    first, last = min(finishes.values()), max(finishes.values())
    span = max(last - first, _STEPS[1])
    step = _step(span, 4)

    def across(time: Ticks) -> int:
        return round(_PHOTO_RIGHT - (time - first) * (_PHOTO_RIGHT - _PHOTO_LEFT) / span)

    ticks = range((first - span // 4) // step * step + step, first + span * 4 // 3, step)
    return Photo(
        scale=[(across(tick), f"{tick / SECOND:.2f}") for tick in ticks],
        across={lane: across(time) for lane, time in finishes.items()},
    )
