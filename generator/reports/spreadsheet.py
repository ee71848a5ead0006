"""CSV that opens properly in Excel, and runs no formula."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache

# A spreadsheet that splits on semicolons can start a cell in the middle of ours.
_FORMULA = re.compile(r"""(^|[;,\t\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """Give numbers as numbers: text that starts with a sign is guarded."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


@lru_cache(maxsize=1024)
def _guarded(text: str) -> str:
    return _FORMULA.sub(r"\1'", text)
