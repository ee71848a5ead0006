"""Blocks as a Word document. It uses Word's own styles, so it takes on the zine's when it is pasted in."""

import io
from collections.abc import Sequence

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.table import Table as WordTable
from docx.table import _Cell as Cell

from generator.disciplines.display import Table, Track
from generator.reports.blocks import Block, Box, Heading, Points, Said

_TEXT_WIDTH_CM = 15


def as_docx(blocks: Sequence[Block]) -> bytes:
    document = docx.Document()
    about = document.core_properties
    about.author = about.comments = ""
    about.title = next((block.text for block in blocks if isinstance(block, Heading)), "")
    for level in (1, 2, 3):
        document.styles[f"Heading {level}"].font.color.rgb = RGBColor(0, 0, 0)
    for block in blocks:
        _add(document, block)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _add(document: Document, block: Block) -> None:
    match block:
        case Heading(level, text):
            document.add_heading(text, level)
        case Points(caption, lines):
            _caption(document, caption)
            for line in lines:
                document.add_paragraph(line, "List Bullet")
        case Said(who, text):
            _caption(document, who)
            document.add_paragraph(text, "Quote")
        case Table(caption, head, rows):
            _caption(document, caption)
            lengths = [max(len(row[column]) for row in (head, *rows)) for column in range(len(head))]
            weights = [min(length, 36) + 7 for length in lengths]
            table = _grid(document, [head, *rows], [_TEXT_WIDTH_CM * weight / sum(weights) for weight in weights])
            for cell in table.rows[0].cells:
                cell.paragraphs[0].runs[0].bold = True
        case Track(caption, cells):
            _caption(document, caption)
            table = _grid(document, [[str(lane or "") for lane in row] for row in cells], [0.9] * len(cells[0]))
            for cell in (cell for row in table.rows for cell in row.cells):
                _mark_on_track(cell)
        case Box(lines):
            document.add_paragraph()
            _grid(document, [["\n".join(lines)]], [_TEXT_WIDTH_CM]).cell(0, 0).paragraphs[0].runs[0].bold = True
        case str():
            document.add_paragraph(block).paragraph_format.space_before = Pt(8)


def _caption(document: Document, text: str) -> None:
    paragraph = document.add_paragraph()
    paragraph.add_run(text).bold = True
    layout = paragraph.paragraph_format
    layout.keep_with_next, layout.space_before, layout.space_after = True, Pt(8), Pt(3)


def _grid(document: Document, rows: Sequence[Sequence[str]], widths_cm: Sequence[float]) -> WordTable:
    """Its rows stay on one page."""
    table: WordTable = document.add_table(len(rows), len(widths_cm), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, widths_cm, strict=True):
        column.width = Cm(width)
    for number, (row, texts) in enumerate(zip(table.rows, rows, strict=True), 1):
        for cell, text, width in zip(row.cells, texts, widths_cm, strict=True):
            cell.text, cell.width = text, Cm(width)
            cell.paragraphs[0].paragraph_format.keep_with_next = number < len(rows)
    return table


def _mark_on_track(cell: Cell) -> None:
    paragraph = cell.paragraphs[0]
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    paragraph.runs[0].bold, paragraph.runs[0].font.color.rgb = True, RGBColor(255, 255, 255)
    # python-docx has no call for a cell's colour.
    shading = OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): "000000" if cell.text else "E4E4E4"})
    cell._tc.get_or_add_tcPr().append(shading)
