"""Which of a message's words are meant as press, and for which race. What may be private is left to the GM."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile

from generator.disciplines import has_gone_by
from generator.mail.labelled import SIGN_OFF, Press
from generator.mail.quoting import Line
from generator.mail.readings import Read
from generator.mail.seats import RunningRace
from generator.orders.orderfile import is_no_press
from generator.parsing.text import without_curly_quotes

_POSTSCRIPT = re.compile(r"(?i)[(\[]?(?<![\w.])(?:p\.? ?)?p(?:\.? ?s\.|\.?s\b(?!\.\w))")
_FOR_A_RACE = re.compile(
    r"(?i)\s*(?:press\W+(?:for |in )?(?:the )?([^:]{2,60}?)\)?|(?:the )?([^:]{2,60}?) press) ?:(.*)"
)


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


def hold_typed_press(read: Read) -> None:
    """Parts each typed order from its press, which is printed only once the GM has seen it."""
    typed = {one.start for one in read.readings if one.press and one.kind != "code" and not one.seal}
    read.readings = [replace(one, press_unseen=one.start in typed) for one in read.readings]
    read.press = [replace(one, with_order=False) if one.order in typed else one for one in read.press]


def settle_press(read: Read, text: str, races: Collection[RunningRace]) -> None:
    """Gives each piece its race and turn, once the orders have been read, and offers the words that follow it."""
    theirs = [race for race in races if read.member in race.lanes]
    orders = {one.start: one for one in read.readings}
    pieces, done = list[Press](), 0
    for piece in sorted(read.press, key=lambda piece: piece.start):
        order = orders.get(piece.order) if piece.order is not None else None
        race = order.race.name if order else piece.race or _race_above(read, text, range(done, piece.start), theirs)
        whole, done = replace(piece, race=race), piece.end
        if not whole.with_order and (before := _POSTSCRIPT.split(whole.text, maxsplit=1)[0].strip()) != whole.text:
            whole = replace(whole, text=before) if before else replace(whole, labelled=False)
        if order and not has_gone_by(order.race.sitting.race, order.turn):
            whole = replace(whole, turn=order.slot[2])
        if whole.text and (order or not is_no_press(whole.text)):
            pieces.append(whole)
        if not whole.with_order and not is_no_press(whole.text):
            pieces += _paragraph_after(whole, read)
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


def _paragraph_after(piece: Press, read: Read) -> Iterator[Press]:
    """The next words, up to a gap, a sign-off or an order, may be more of the press. They are only offered."""

    def goes_on(line: Line) -> bool:
        is_order = line not in chat and any(line.start <= one.start <= line.end for one in read.readings)
        return bool(line.text.strip()) and not (is_order or SIGN_OFF.fullmatch(line.text.strip()))

    first = bisect(read.others, piece.end, key=lambda line: line.start)
    following, chat = dropwhile(lambda line: not line.text.strip(), read.others[first:]), set(read.chat)
    lines = list(takewhile(goes_on, following))
    words = " ".join(line.text.strip() for line in lines)
    is_next = lines and lines[0].start <= piece.end + 4
    if is_next and (len(words.split()) >= 3 or lines[0].start == piece.end + 1 or not piece.text):
        yield Press(lines[0].start, lines[-1].end, words, piece.kind, False, piece.race, piece.turn)
