"""A message's text as the sheet shows it: its readings marked, and what is certainly old folded away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from generator.mail.readings import Reading
from generator.operations.mail.sheet import Entry
from generator.parsing.text import one_line

_CODE = "An order's code"
_ORDER_LINE = re.compile(r"(?im)^\W*orders?\W*: *(\S.*(?:\n(?!\W*\w+ ?:).+)*)")


@dataclass(frozen=True)
class Passage:
    old: bool
    pieces: list[tuple[str, str]]
    """Each with what it is marked as: `order`, `doubt`, `press` or nothing."""

    @property
    def lines(self) -> int:
        return sum(bool(line.strip("> ")) for line in "".join(text for text, _ in self.pieces).split("\n"))


def passages(entry: Entry) -> list[Passage]:
    text, marks = entry.kept.mail.text, _marks(entry)
    old = {line.end for line in entry.old if not any(start < line.end and line.start < end for start, end in marks)}
    lines = (line for line in re.finditer("(?m)^.+$", text) if line[0].strip())
    codes = {(one.start, one.end) for one in entry.read.readings if one.kind == "code"}
    found = []
    for is_old, group in groupby(lines, key=lambda line: line.end() in old):
        run = list(group)
        found.append(Passage(is_old, list(_pieces(text, range(run[0].start(), run[-1].end()), marks, codes))))
    return found


def words_around(entry: Entry, reading: Reading) -> str:
    """The reading's own words, with a few on either side from its line."""
    if reading.kind == "code":
        return _CODE
    text, (start, end) = entry.kept.mail.text, _words_of(entry, reading)
    before, after = text[max(start - 200, 0) : start].rpartition("\n")[2], text[end : end + 200].partition("\n")[0]
    before, after = re.sub(r".+ (?=.{25,}$)", "… ", before, count=1), re.sub(r"(?<=.{25}) .+", " …", after, count=1)
    return one_line(f"{before}{text[start:end]}{after}")


def _marks(entry: Entry) -> dict[tuple[int, int], str]:
    marks = {(one.start, one.end): "press" for one in entry.press if one.labelled}
    marks |= {(one.start, one.end): "doubt" for one in entry.read.impossible}
    for found in sorted(entry.suggested, key=lambda one: one.chosen):
        marks[_words_of(entry, found.reading)] = "order" if found.chosen else "doubt"
    return marks | {_words_of(entry, one): "order" for one in entry.counted}


def _words_of(entry: Entry, reading: Reading) -> tuple[int, int]:
    """Of typed lines, only the order itself."""
    line = _ORDER_LINE.search(entry.kept.mail.text, reading.start, reading.end) if reading.kind != "code" else None
    return line.span(1) if line else (reading.start, reading.end)


def _pieces(
    text: str, span: range, marks: dict[tuple[int, int], str], codes: set[tuple[int, int]]
) -> Iterator[tuple[str, str]]:
    done = span.start
    for start, end in sorted(marks, key=lambda mark: (mark[0], -mark[1])):
        if start in span and end > done:
            yield re.sub(r"\n\s*\n", "\n\n", text[done:start]), ""
            yield _CODE if (start, end) in codes else text[max(start, done) : end], marks[start, end]
            done = end
    yield re.sub(r"\n\s*\n", "\n\n", text[done : span.stop]), ""
