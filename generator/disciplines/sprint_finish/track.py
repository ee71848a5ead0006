"""Where the field stands on a 400 m oval. `sprint-finish/scene.js` moves it along the same lines.

Distances round the track are true. Its width and the gaps between rows are not, so that a marker can be read.
"""

from dataclasses import dataclass
from functools import cache
from math import cos, degrees, pi, sin

LAP = 400
STRAIGHT = 84.39
BEND = LAP / 2 - STRAIGHT
SCALE = 4
"""Drawing units to the metre."""
KERB = round(BEND / pi * SCALE)
HALF_STRAIGHT = round(STRAIGHT / 2 * SCALE)
LANE = 30
ROW_METRES = 8.5
STILL, STAGE = (320, 150), (400, 330)
"""The least width and height of a picture. The replay's must hold any field at any point of the track."""
_MARGIN = 52

Point = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Shot:
    """A close-up of the field, with its leaders at one mark."""

    view_box: str
    spots: tuple[Point, ...]
    """Front to back, and inside to outside."""
    headings: tuple[int, ...]
    """The way that each spot faces, in degrees."""
    bars: str
    """A path along each row."""
    line: str
    """A path across the track at the mark."""
    arrow: str
    """A transform for the arrow on the infield."""
    here: Point
    """For the small map of the whole oval."""


def past_finish(distance: int, mark: int) -> int:
    """Every race ends on the finish line, which fixes where its marks fall."""
    return (mark - distance) % LAP


def point(metres: float, out: float) -> Point:
    """Anticlockwise from the finish line, which ends the home straight at the bottom, and `out` from the kerb."""
    half, along = divmod(metres % LAP, LAP / 2)
    radius, side = KERB + out, 1 - 2 * half
    if along < BEND:
        x, y = HALF_STRAIGHT + radius * sin(along / BEND * pi), radius * cos(along / BEND * pi)
    else:
        x, y = HALF_STRAIGHT - (along - BEND) * SCALE, -radius
    return round(x * side), round(y * side)


def heading(metres: float) -> int:
    half, along = divmod(metres % LAP, LAP / 2)
    return -round(180 * half + degrees(min(along / BEND, 1) * pi))


@cache
def shot(metres: int, widths: tuple[int, ...], least: Point) -> Shot:
    rows = [
        [point(metres - ROW_METRES * (row + 0.5), LANE * (place + 0.5)) for place in range(width)]
        for row, width in enumerate(widths)
    ]
    spots = tuple(spot for row in rows for spot in row)
    behind = metres - ROW_METRES * len(widths) / 2
    arrow = point(behind, -LANE * 0.7)
    xs, ys = zip(*spots, arrow, point(metres + 2, 0), strict=True)
    window = max(least[0], max(xs) - min(xs) + _MARGIN), max(least[1], max(ys) - min(ys) + _MARGIN)
    left, top = (min(xs) + max(xs) - window[0]) // 2, (min(ys) + max(ys) - window[1]) // 2
    return Shot(
        view_box=f"{left} {top} {window[0]} {window[1]}",
        spots=spots,
        headings=tuple(heading(metres - ROW_METRES * (index + 0.5)) for index, row in enumerate(rows) for _ in row),
        bars="".join(_segment(row[0], row[-1]) for row in rows),
        line=_segment(point(metres, 0), point(metres, LANE * 8)),
        arrow=f"translate({arrow[0]} {arrow[1]}) rotate({heading(behind)})",
        here=point(metres, LANE * 1.5),
    )


def oval(out: int) -> str:
    radius = KERB + out
    bend = f"a{radius} {radius} 0 0 0 0"
    return f"M{-HALF_STRAIGHT} {radius}H{HALF_STRAIGHT}{bend} {-2 * radius}H{-HALF_STRAIGHT}{bend} {2 * radius}z"


def _segment(start: Point, end: Point) -> str:
    return f"M{start[0]} {start[1]}L{end[0]} {end[1]}"


def whereabouts(metres: int) -> str:
    return {
        0: "at the end of the home straight",
        100: "near the end of the first bend",
        200: "at the end of the back straight",
        300: "coming off the second bend",
    }.get(metres, "on the track")


OVAL = {
    "outside": oval(LANE * 8),
    "kerb": oval(0),
    "lanes": "".join(oval(LANE * lane) for lane in range(1, 8)),
    "map": oval(round(LANE * 1.5)),
    "finish": _segment(point(0, 0), point(0, LANE * 8)),
    "geometry": " ".join(map(str, (BEND, SCALE, KERB, HALF_STRAIGHT, LANE, ROW_METRES))),
}
