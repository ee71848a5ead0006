"""A story as 72-column text, as Markdown, or as HTML that pastes into Word."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import zip_longest
from typing import Any

from generator.disciplines.display import Table
from generator.reports.blocks import Block, Box, Drawing, Heading, Points, Said

COLUMNS = 72
_GAP = "  "
_WIDEST_FIRST_COLUMN, _NARROWEST_LAST_COLUMN, _LONGEST_LABEL = 32, 24, 12


def as_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join("\n".join(line.rstrip() for line in _text(block)) for block in blocks) + "\n"


def _text(block: Block) -> Iterator[str]:
    match block:
        case Heading(level, text):
            lines = _wrap(text)
            yield from [*lines, ("=" if level == 1 else "-") * max(map(_width, lines))]
        case Points(caption, lines):
            yield caption
            for line in lines:
                yield from _wrap(line, "- ", "  ")
        case Said(who, text):
            indent = "  " if who else ""
            yield from _wrap(f"{who}:") if who else ()
            for line in text.expandtabs(4).split("\n"):
                yield from _wrap(line, indent, indent)
        case Table():
            yield from _wrap(block.caption)
            yield from _text_table(block)
        case Drawing(track):
            yield from _wrap(track.caption)
            yield from _text_drawing(block)
        case Box(lines):
            inside = [part for line in lines for part in _wrap(line, columns=COLUMNS - 4)]
            edge = f"+{'-' * (COLUMNS - 2)}+"
            yield from [edge, *(f"| {part}{' ' * (COLUMNS - 4 - _width(part))} |" for part in inside), edge]
        case str():
            yield from _wrap(block)


def _text_drawing(drawing: Drawing) -> Iterator[str]:
    room = (COLUMNS - len(" -->")) // len(drawing.track.cells[0]) - len("[]")
    widest_letter = max(_width(letter) for name in drawing.names.values() for letter in name)
    rows = drawing.rows(min(room, _LONGEST_LABEL) // max(widest_letter, 1))
    width = max(_width(cell) for cells, _ in rows for cell in cells) + len("[]")
    for cells, beside in rows:
        marks = [f"[{cell}]" if cell else " ." for cell in cells]
        line = "".join(mark + " " * (width - _width(mark)) for mark in marks) + " --> "
        yield line + (_wrap(beside, columns=COLUMNS - _width(line))[0] if beside else "")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    import wcwidth

    return wcwidth.width(text)


def _wrap(text: str, first: str = "", rest: str = "", columns: int = COLUMNS) -> list[str]:
    if _width(first + text) <= columns:
        return [first + text]
    import wcwidth

    return wcwidth.wrap(text, columns, initial_indent=first, subsequent_indent=rest, **_breaks(text)) or [""]


def _breaks(text: str) -> dict[str, Any]:
    """A web address must stay in one piece, if it fits."""
    return {"line_break": "ascii", "break_on_hyphens": False} if "://" in text else {}


def _text_table(table: Table) -> Iterator[str]:
    """Long cells wrap. Columns that still do not fit start a new table, under the first."""
    rows = [table.head, *table.rows]
    widths = [max(_width(row[column]) for row in rows) for column in range(len(table.head))]
    widths[0] = min(widths[0], _WIDEST_FIRST_COLUMN)
    parts = [[0]]
    for column in range(1, len(widths)):
        needs = min(widths[column], _NARROWEST_LAST_COLUMN) if column == len(widths) - 1 else widths[column]
        if len(parts[-1]) > 1 and sum(widths[taken] + len(_GAP) for taken in parts[-1]) + needs > COLUMNS:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        if part is not parts[0]:
            yield ""
        fitted = [widths[column] for column in part[:-1]]
        fitted.append(min(widths[part[-1]], COLUMNS - sum(fitted) - len(_GAP) * len(fitted)))
        head, *body = ([row[column] for column in part] for row in rows)
        for row in (head, ["-" * width for width in fitted], *body):
            cells = [_wrap(cell, columns=width) for cell, width in zip(row, fitted, strict=True)]
            for line in zip_longest(*cells, fillvalue=""):
                yield _GAP.join(cell + " " * (width - _width(cell)) for cell, width in zip(line, fitted, strict=True))


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_literal(text)}"
        case Points(caption, lines):
            return f"**{_literal(caption)}**\n\n" + "\n".join(f"- {_literal(line)}" for line in lines)
        case Said("", text):
            return "  \n".join(_literal(line.strip()) for line in text.split("\n"))
        case Said(who, text):
            # Shown as typed: we cannot know what the program that renders this will let through.
            return f"**{_literal(who)}**\n\n" + "  \n".join(f"> {_literal(line.strip())}" for line in text.split("\n"))
        case Table(caption, head, rows):
            lines = [f"| {' | '.join(map(_literal, row))} |" for row in (head, *rows)]
            return "\n".join([f"**{_literal(caption)}**\n", lines[0], "|" + "---|" * len(head), *lines[1:]])
        case Drawing(track):
            # A code block would be safe only if the program that renders this knew it for one.
            lines = [re.sub("[<>&](?<!-->)", "_", line).rstrip() for line in _text_drawing(block)]
            return "\n".join([f"**{_literal(track.caption)}**\n", *(f"    {line}" for line in lines)])
        case Box(lines):
            return "  \n".join(f"> **{_literal(line)}**" for line in lines)
    return _literal(block)


def _literal(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|#{}]|^[+-](?=\s|-)|(?<=^\d)[.)](?=\s)", r"\\\g<0>", escape(text, quote=False))
    return re.sub("[~@]|^=(?==*$)", lambda match: f"&#{ord(match[0])};", text)


def as_html(blocks: Sequence[Block]) -> str:
    from generator.reports.templates import environment

    title = next((block.text for block in blocks if isinstance(block, Heading)), "")
    kinds = [(type(block).__name__, block) for block in blocks]
    page = environment().get_template("report.html").render(title=title, blocks=kinds)
    return page.encode("ascii", "xmlcharrefreplace").decode()


FORMATS: dict[str, Callable[[Sequence[Block]], str]] = {"text": as_text, "markdown": as_markdown, "html": as_html}
