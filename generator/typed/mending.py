"""Undoing what phones and word processors do to YAML, line for line, so that errors keep their line numbers."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from generator.typed.text import fold, without_curly_quotes

FENCE = re.compile(r"\s*(?:(?:```|~~~)\w*|-{3,}|[–—]+|\.\.\.|%YAML .*)\s*")
_INDENT = re.compile(r"\s*(?:[-–—•]\s+|•)?")
_ENTRY = re.compile(r"""([^\s"'#\[{?:：][^#:：\[{]*?)\s*[:：]\s*(.*)""")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^']|'')*'|\s#.*""")


def mended(text: str) -> Iterator[str]:
    brackets, block_indent = 0, None
    for line in text.replace("\xa0", " ").replace("\u3000", " ").replace("\t", "  ").split("\n"):
        if block_indent is not None and not line[: block_indent + 1].strip():
            yield line
        elif brackets and not FENCE.fullmatch(line):
            brackets = max(0, brackets + _opened(line))
            yield line
        else:
            whole, brackets, block_indent = _mended_line(line)
            yield whole


@lru_cache(maxsize=256)
def _mended_line(line: str) -> tuple[str, int, int | None]:
    """The line, the brackets that it leaves open, and its indent if it starts a `|` or `>` block."""
    if FENCE.fullmatch(line):
        return "", 0, None
    indent = _INDENT.match(line)[0]  # type: ignore[index]  # it can match nothing
    value = line[len(indent) :].rstrip()
    indent = re.sub("[–—•] ?", "- ", indent)
    entry = _ENTRY.fullmatch(value)
    if entry and not (indent.strip() and re.match(r"[^:]*\d:\d\d", value)):
        value = _mended_value(fold(entry[1]), entry[2])
        line = f"{indent}{entry[1]}: {value}"
    else:
        line = indent + value
    in_brackets = re.match(r"""("(?:[^"\\]|\\.)*": *)?[\[{]""", value)
    starts_block = re.fullmatch(r"[|>][-+\d]*(\s+#.*)?", value)
    return line, max(0, _opened(line)) if in_brackets else 0, len(indent) if starts_block else None


def _opened(line: str) -> int:
    bare = _QUOTED.sub("", line)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _mended_value(key: str, value: str) -> str:
    """Quote plain text that YAML would refuse or cut short, such as `Final: heat #2`."""
    if not value or value[0] in "\"'[{|>#*&!":
        return value
    comment = r" #(?: |$)" if key in ("name", "title") else r" #(?!\d)"
    text = re.split(comment, value, maxsplit=1)[0].rstrip()
    needs_quotes = ": " in text or " #" in text or text.endswith(":") or text[0] in "@%`?,"
    return json.dumps(without_curly_quotes(text), ensure_ascii=False) if needs_quotes else value
