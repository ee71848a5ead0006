"""Sprint Finish's repeating HTML and SVG. See `disciplines/markup.py`."""

from collections.abc import Sequence
from functools import cache
from html import escape

from markupsafe import Markup

from generator.disciplines.markup import Labels, escaped, runner_rows, term
from generator.disciplines.sprint_finish.figures import Chart, Drawing, Scene, Step
from generator.disciplines.sprint_finish.track import Shot, whereabouts
from generator.typed.refusal import counted

_BOXED = ' <span class="tag">Boxed</span>'


def field(scene: Scene, label: str) -> Markup:
    lanes, (opening, spots, squares) = [lane for row in scene.rows for lane in row], _track(scene.shot)
    boxes = [squares[lanes.index(lane)] for lane in scene.boxed]
    markers = [f'<use href="#b{lane}" {spot}' for lane, spot in zip(lanes, spots, strict=True)]
    return Markup(f'<svg class="track" role="img" aria-label="{term(label)}" {opening}{"".join(boxes + markers)}</svg>')


@cache
def _track(shot: Shot) -> tuple[str, list[str], list[str]]:
    opening = (
        f'viewBox="{shot.view_box}"><use href="#oval"/><path class="mark" d="{shot.line}"/>'
        f'<path class="bars" d="{shot.bars}"/><use href="#arrow" transform="{shot.arrow}"/>'
    )
    squares = [
        f'<use href="#box" transform="translate({x} {y}) rotate({heading})"/>'
        for (x, y), heading in zip(shot.spots, shot.headings, strict=True)
    ]
    return opening, [f'x="{x}" y="{y}"/>' for x, y in shot.spots], squares


def caption(scene: Scene) -> Markup:
    return _caption(scene.mark, scene.metres, *scene.shot.here)


@cache
def _caption(mark: int, metres: int, x: int, y: int) -> Markup:
    return Markup(
        '<figcaption><svg class="map" viewBox="-420 -262 840 524" aria-hidden="true"><use href="#map"/>'
        f'<circle cx="{x}" cy="{y}" r="58"/></svg>'
        f"<span><b>{f'{mark} m' if mark else 'The start'}</b>, {whereabouts(metres)}</span></figcaption>"
    )


def rows(scene: Scene, labels: Labels) -> Markup:
    boxed = scene.boxed
    items = [
        " ".join([f"<span>{labels[lane]}{_BOXED}</span>" if lane in boxed else labels[lane] for lane in row])
        for row in scene.rows
    ]
    return Markup(f'<ol class="rows"><li>{"</li><li>".join(items)}</li></ol>')


def account(steps: Sequence[Step]) -> Markup:
    """The replay reads its moves from these."""
    items = []
    for text, (_, lanes, moved, boxed) in zip(escaped([step[0] for step in steps]), steps, strict=True):
        effect = f' data-rows="{moved}"' if moved else " data-boxed" if boxed else ""
        items.append(f'<li data-lanes="{lanes}"{effect}>{text}</li>')
    return Markup("".join(items))


def chart_lines(chart: Chart) -> Markup:
    lines = {lane: " ".join(map(_point, spots)) for lane, spots in chart.lines.items()}
    drawn = [
        f'<g class="line l{lane}"><polyline class="edge" points="{points}"/><polyline points="{points}"/></g>'
        for lane, points in lines.items()
    ]
    return Markup("".join(drawn))


def chart_markers(chart: Chart) -> Markup:
    return Markup("".join([_marker(lane, spot) for lane, spots in chart.lines.items() for spot in spots]))


@cache
def _point(spot: tuple[int, int]) -> str:
    return f"{spot[0]},{spot[1]}"


@cache
def _marker(lane: int, spot: tuple[int, int]) -> str:
    return f'<use href="#b{lane}" x="{spot[0]}%" y="{spot[1]}"/>'


def split_rows(drawing: Drawing, labels: Labels) -> Markup:
    return runner_rows({lane: "".join(map(_split, splits)) for lane, splits in drawing.splits.items()}, labels)


@cache
def _split(split: tuple[int, bool, int]) -> str:
    position, level, gained = split
    change = f' <small class="up">▲{gained}</small>' if gained > 0 else f' <small class="down">▼{-gained}</small>'
    return f"<td>{'=' if level else ''}{position}{change if gained else ''}</td>"


def card_rows(drawing: Drawing, labels: Labels) -> Markup:
    cells = {}
    for lane in drawing.splits:
        left, hand = drawing.hands[lane]
        held = escape(hand) if hand else counted(left, "secret card") if left else "none"
        cells[lane] = f"<td>{'</td><td>'.join([*map(term, drawing.cards[lane]), held])}</td>"
    return runner_rows(cells, labels)
