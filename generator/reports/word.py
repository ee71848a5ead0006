"""Blocks as a Word document. Every look is a style's, so it takes on the zine's when it is pasted in."""

import io
from collections.abc import Sequence
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph
from lxml import html

from generator.disciplines.display import Table
from generator.reports.blocks import Block, Box, Drawing, Heading, Points, Said
from generator.reports.press import press_html

_A4_CM, _MARGIN_CM = (21, 29.7), 1.6
_TEXT_WIDTH_CM = _A4_CM[0] - 2 * _MARGIN_CM
_STYLES = {  # The size of the letters, and the space before and after, in points.
    "Heading 1": (16, 0, 2),
    "Heading 2": (12, 8, 0),
    "Heading 3": (10, 2, 1),
    "Body Text": (9.5, 2, 2),
    "Caption": (8.5, 2, 1),
    "List Bullet": (9.5, 0, 1),
    "Quote": (9.5, 0, 3),
    "Table Text": (8.5, 0, 0),
    "Table Heading": (8.5, 0, 0),
    "Track": (7.5, 0, 0),
    "Deadline Box": (9.5, 8, 0),
}
_STRESS = {"em": "Emphasis", "strong": "Strong"}


def as_docx(blocks: Sequence[Block]) -> bytes:
    document = _blank()
    about = document.core_properties
    about.author = about.comments = ""
    about.title = next((block.text for block in blocks if isinstance(block, Heading)), "")
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        *most, last = _add(document, block)
        # A turn stays on one page, and the deadline box with what comes before it. Press may run over.
        runs_on = isinstance(following, Box | Drawing) or (isinstance(block, Table) and isinstance(following, str))
        for paragraph in [*(() if isinstance(block, Said) else most), *([last] if runs_on else ())]:
            paragraph.paragraph_format.keep_with_next = True
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _blank() -> Document:
    document = docx.Document()
    page, styles = document.sections[0], document.styles
    page.page_width, page.page_height = map(Cm, _A4_CM)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(_MARGIN_CM)
    for name, (size, before, after) in _STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        font, layout = styles[name].font, styles[name].paragraph_format
        font.size, font.color.rgb, font.italic = Pt(size), RGBColor(0, 0, 0), False
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1
        layout.keep_together = name != "Quote"
    styles["Caption"].paragraph_format.keep_with_next = True
    styles["Quote"].paragraph_format.left_indent = Cm(0.6)
    styles["Track"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles["Table Heading"].font.bold = styles["Track"].font.bold = styles["Deadline Box"].font.bold = True
    border = _border("w:pBdr", ("top", "left", "bottom", "right"), "000000")
    styles["Deadline Box"].element.pPr.insert_element_before(border, "w:spacing")
    return document


def _border(tag: str, sides: Sequence[str], colour: str) -> Any:
    """python-docx has no call for a border, or for a cell's colour."""
    border, line = OxmlElement(tag), {"val": "single", "sz": "8", "space": "4", "color": colour}
    border.extend(OxmlElement(f"w:{side}", {qn(f"w:{key}"): value for key, value in line.items()}) for side in sides)
    return border


def _add(document: Document, block: Block) -> list[Paragraph]:
    """The paragraphs that it made, with one for each row of a table."""
    add = document.add_paragraph
    match block:
        case Heading(level, text):
            return [document.add_heading(text, level)]
        case Points(caption, lines):
            return [add(caption, "Caption"), *(add(line, "List Bullet") for line in lines)]
        case Said("", text):
            return _in_own_words(document, text, "Body Text")
        case Said(who, text):
            return [add(who, "Caption"), *_in_own_words(document, text, "Quote")]
        case Table(caption, head, rows):
            return [add(caption, "Caption"), *_first_cells(_table(document, head, rows))]
        case Drawing(track):
            return [add(track.caption, "Caption"), *_first_cells(_drawing(document, block))]
        case Box(lines):
            return [add("\n".join(lines), "Deadline Box")]
        case str():
            return [add(block, "Body Text")]


def _in_own_words(document: Document, text: str, style: str) -> list[Paragraph]:
    paragraphs = []
    for part in html.fragment_fromstring(press_html(text), create_parent=True):
        paragraphs.append(document.add_paragraph(style=style))
        _add_runs(paragraphs[-1], part, None)
    return paragraphs


def _add_runs(paragraph: Paragraph, element: Any, style: str | None) -> None:
    """Paper has no links, so an address follows its words."""
    style, parent = _STRESS.get(element.tag, style), element.getparent()
    if element.tag == "li":
        number = int(parent.get("start", 1)) + parent.index(element)
        paragraph.add_run(f"{number}. " if parent.tag == "ol" else "• ")
    paragraph.add_run(_unless_blank(element.text), style)
    for child in element:
        _add_runs(paragraph, child, style)
        paragraph.add_run(_unless_blank(child.tail) if child.getnext() is None else child.tail, style)
    if element.tag == "a" and element.get("href").removeprefix("mailto:") != element.text_content():
        paragraph.add_run(f" ({element.get('href')})")


def _unless_blank(text: str | None) -> str | None:
    """HTML has a line end just inside each list."""
    return None if text == "\n" else text


def _table(document: Document, head: Sequence[str], rows: Sequence[Sequence[str]]) -> WordTable:
    lengths = [max(len(row[column]) for row in (head, *rows)) for column in range(len(head))]
    weights = [min(length, 90) + 4 for length in lengths]
    widths = [_TEXT_WIDTH_CM * weight / sum(weights) for weight in weights]
    table = _grid(document, [head, *rows], widths, "Table Text")
    table.style = "Table Grid"
    for cell in table.rows[0].cells:
        cell.paragraphs[0].style = "Table Heading"
    return table


def _drawing(document: Document, drawing: Drawing) -> WordTable:
    rows = drawing.rows(12)
    named_beside = any(beside for _, beside in rows)
    widths = [0.9 if named_beside else 2.2] * len(rows[0][0])
    if named_beside:
        table = _grid(document, [[*cells, beside] for cells, beside in rows], [*widths, 6], "Track")
    else:
        table = _grid(document, [cells for cells, _ in rows], widths, "Track")
    gaps = _border("w:tblBorders", ("insideH", "insideV"), "FFFFFF")
    table._tbl.tblPr.insert_element_before(gaps, "w:tblLayout", "w:tblLook")
    for row in table.rows:
        for cell in row.cells[: len(widths)]:
            shading = {qn("w:val"): "clear", qn("w:fill"): "BFBFBF" if cell.text else "F2F2F2"}
            cell._tc.get_or_add_tcPr().append(OxmlElement("w:shd", shading))
        for cell in row.cells[len(widths) :]:
            cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.LEFT
    return table


def _grid(document: Document, rows: Sequence[Sequence[str]], widths_cm: Sequence[float], style: str) -> WordTable:
    table: WordTable = document.add_table(len(rows), len(widths_cm))
    table.autofit = False
    for column, width in zip(table.columns, widths_cm, strict=True):
        column.width = Cm(width)
    for row, texts in zip(table.rows, rows, strict=True):
        row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        for cell, text, width in zip(row.cells, texts, widths_cm, strict=True):
            cell.text, cell.width = text, Cm(width)
            cell.paragraphs[0].style = style
    return table


def _first_cells(table: WordTable) -> list[Paragraph]:
    return [row.cells[0].paragraphs[0] for row in table.rows]
