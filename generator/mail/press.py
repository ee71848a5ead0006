"""Which of a message's words are meant as press, and for which race. What may be private is left to the GM."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile

from generator.disciplines import has_gone_by
from generator.mail.labelled import SIGN_OFF, Press
from generator.mail.quoting import KEY_LINE, Line
from generator.mail.readings import Read
from generator.mail.seats import RunningRace
from generator.orders.orderfile import is_no_press
from generator.parsing.text import fold, without_curly_quotes

_POSTSCRIPT = re.compile(r"(?i)[(\[]?(?<![\w.])(?:p\.? ?)?p(?:\.? ?s\.|\.?s\b(?!\.\w))")
_FOR_A_RACE = re.compile(
    r"(?i)\s*(?:press\W+(?:for |in )?(?:the )?([^:]{2,60}?)\)?|(?:the )?([^:]{2,60}?) press) ?:(.*)"
)
_WRAPPED, _MOST_LINES = 55, 40


def take_press_for_races(read: Read, races: Collection[RunningRace]) -> None:
    """Lines such as "Press for the 800: ...", which then are searched for no order."""
    for line in list(read.others):
        match = _FOR_A_RACE.fullmatch(line.text[:3000])
        label = (match[1] or match[2]) if match else ""
        named = [race for race in races if label and race.named_at(label, 0) == len(label)]
        if match and named:
            race = next((race for race in named if read.member in race.lanes), named[0])
            text = without_curly_quotes(match[3].strip())
            read.press.append(Press(line.start, line.end, text, "signed", race=race.name))
            read.others.remove(line)


def settle_press(read: Read, text: str, races: Collection[RunningRace]) -> None:
    """Once the orders have been read. An order whose press has a P.S. is left without it."""
    theirs = [race for race in races if read.member in race.lanes]
    orders = {one.start: one for one in read.readings}
    pieces, done = list[Press](), 0
    for piece in sorted(read.press, key=lambda piece: piece.start):
        order = orders.get(piece.order) if piece.order is not None else None
        race = order.race.name if order else piece.race or _race_above(read, text, range(done, piece.start), theirs)
        whole, done = replace(piece, race=race), piece.end
        is_printed = order and has_gone_by(order.race.sitting.race, order.turn) and not _POSTSCRIPT.search(order.press)
        if not (order and (order.seal or order.quoted or is_printed)):
            whole = _without_postscript(_with_next_lines(whole, read, races))
        if order and whole.text != order.press:
            whole = replace(whole, with_order=False)
            if _POSTSCRIPT.search(order.press):
                read.readings[read.readings.index(order)] = replace(order, press="", keeps_press=True)
        if order and not has_gone_by(order.race.sitting.race, order.turn):
            whole = replace(whole, turn=order.slot[2])
        if whole.text and (order or not is_no_press(whole.text)):
            pieces += [whole, *_paragraph_after(whole, read.others)]
    read.press = [replace(one, labelled=False, waits=False) if _may_be_old(one, read) else one for one in pieces]


def _may_be_old(piece: Press, read: Read) -> bool:
    return any(piece.start in span for span in read.layout.doubtful) and not piece.with_order


def _race_above(read: Read, text: str, since: range, theirs: list[RunningRace]) -> str:
    """The race that its own paragraph is about, or else the first since the last press."""
    paragraph = range(max(text.rfind("\n\n", 0, since.stop), since.start), since.stop)

    def about(span: range) -> list[RunningRace]:
        ordered = [one.race for one in read.readings if one.start in span and not one.quoted]
        return ordered or [race for race in theirs if race.is_named_in(text[span.start : span.stop][-2000:])]

    found = about(paragraph)[-1:] or about(since) or [one.race for one in read.readings] or theirs
    return found[0].name if found else ""


def _with_next_lines(piece: Press, read: Read, races: Collection[RunningRace]) -> Press:
    """Those directly below, up to one that looks like an order, a sign-off, a name or an address."""
    member = [race.sitting.race.names()[race.lanes[read.member]] for race in races if read.member in race.lanes]
    names = {word for name in (read.sender.name, *member) for word in fold(name).split() if len(word) > 1}
    last = piece.end - piece.start
    first = bisect(read.others, piece.end, key=lambda line: line.start)
    for line in read.others[first : first + _MOST_LINES]:
        said = line.text.strip()
        is_order = any(line.start <= one.start <= line.end and one.kind != "loose word" for one in read.readings)
        is_name = bool(names & set(re.findall(r"\w+", fold(said))[:2])) or len(said) < 4
        if line.start != piece.end + 1 or is_order or is_name or SIGN_OFF.fullmatch(said) or KEY_LINE.match(said):
            break
        if re.search(r"@|\d{4}|^\W+$", said) or any(race.named_at(said, 0) for race in races):
            break
        joint = " " if last >= _WRAPPED else "\n"
        piece, last = replace(piece, end=line.end, text=f"{piece.text}{joint}{said}".strip()), len(line.text)
        piece = replace(piece, runs_on=True)
    return piece


def _without_postscript(piece: Press) -> Press:
    """If that leaves nothing, it is only suggested."""
    before = _POSTSCRIPT.split(piece.text, maxsplit=1)[0].strip()
    return replace(piece, text=before) if before else replace(piece, labelled=False)


def _paragraph_after(piece: Press, others: list[Line]) -> Iterator[Press]:
    """The next words after an order's press, up to a gap or a sign-off, which may be more of it."""
    if piece.order is None:
        return
    following = dropwhile(lambda line: line.start < piece.end or not line.text.strip(), others)
    lines = list(takewhile(lambda line: line.text.strip() and not SIGN_OFF.fullmatch(line.text.strip()), following))
    words = " ".join(line.text.strip() for line in lines)
    if lines and lines[0].start <= piece.end + 4 and len(words.split()) >= 3:
        yield Press(lines[0].start, lines[-1].end, words, "signed", labelled=False, race=piece.race, turn=piece.turn)
