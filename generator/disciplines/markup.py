"""HTML that repeats for every runner on every turn.

A page's frame is a template. These rows are built here because Jinja would spend most of a build escaping their
numbers one by one. `labels` are HTML already; any other text must go through `escape`.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape

from markupsafe import Markup

from engine.game import Lane

Labels = Mapping[Lane, str]

term = lru_cache(maxsize=1024)(escape)
"""`escape` for text that recurs, such as an order."""


def orders(given: Iterable[tuple[Lane, str]], labels: Labels) -> Markup:
    return Markup("".join([f"<dt>{labels[lane]}</dt><dd>{term(order)}</dd>" for lane, order in given]))


def escaped(sentences: Iterable[str]) -> list[str]:
    """In one pass. A sentence has no line end in it."""
    return escape("\n".join(sentences), quote=False).split("\n")


def runner_rows(cells: Mapping[Lane, str], labels: Labels) -> Markup:
    return Markup("\n".join([f'<tr><th scope="row">{labels[lane]}</th>{row}</tr>' for lane, row in cells.items()]))
