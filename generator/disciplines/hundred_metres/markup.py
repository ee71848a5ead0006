"""The 100 m's repeating HTML. See `disciplines/markup.py`."""

from collections.abc import Sequence

from markupsafe import Markup

from generator.disciplines.hundred_metres.figures import Drawing, Split
from generator.disciplines.markup import Labels, escaped, runner_rows


def account(sentences: Sequence[str]) -> Markup:
    return Markup(f"<li>{'</li><li>'.join(escaped(sentences))}</li>")


def split_rows(drawing: Drawing, labels: Labels) -> Markup:
    cells = {
        lane: f"{''.join(map(_split, splits))}<td>{drawing.gaps[lane]}</td>" for lane, splits in drawing.splits.items()
    }
    return runner_rows(cells, labels)


def _split(split: Split) -> str:
    segment = f'under best">★ {split.segment}' if split.fastest else f'under">{split.segment}'
    return f'<td>{split.time} <small class="rank">({split.rank})</small><small class="{segment}</small></td>'


def arithmetic_rows(rows: Sequence[Sequence[str]]) -> Markup:
    """These hold figures and our own words, and nothing that anyone typed."""
    cells = [
        f'<tr><th scope="row">{mark}</th><td class="words">{changes}</td><td>{pace}</td><td>{time}</td></tr>'
        for mark, pace, time, changes in rows
    ]
    return Markup("".join(cells))
