"""What in a message is certainly old, and what else the GM must see. No word is taken for old on a guess."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from generator.club.club import Club
from generator.mail.quoting import Line, is_marked
from generator.mail.readings import Read
from generator.mail.seats import RunningRace
from generator.mail.tray import Mail
from generator.orders.codes import PREAMBLE
from generator.parsing.text import fold

_PLAIN_SUBJECT = "re fw fwd my order orders turn for the and from"
_OUR_TOPICS = (
    r"welcome|where you stand|the latest news|your e-mail has come|your orders? (?:is|are) in"
    r"|(?:i need your orders?|\d+ orders? in, and \d+ still needed)(?: by \w+ \d+ \w+)?"
)


def other_words(club: Club, mail: Mail, read: Read, races: Collection[RunningRace]) -> list[str]:
    """Every line that is no part of an explicit order, press or a marked quotation, and a subject that says more."""
    text = mail.text
    lines = [*read.others, *read.layout.unmarked]
    typed = (one for one in read.readings if one.kind == "typed" and not one.quoted)
    for one in typed:
        comments = re.finditer(r"(?m)(?:^|(?<=\s))#(?!\d).*", text[one.start : one.end])
        lines += [Line(one.start + found.start(), found[0]) for found in comments if not PREAMBLE.match(found[0])]
    said, done = list[str](), 0
    for line in sorted(lines, key=lambda line: (line.start, -line.end)):
        if line.end > done and line.text.strip():
            said.append(line.text.strip())
            done = line.end
    return [f"Subject: {read.layout.subject}", *said] if _says_more(club, read, races) else said


def _says_more(club: Club, read: Read, races: Collection[RunningRace]) -> bool:
    """Than a subject of our own does, or one that only names what the message is about."""
    if re.fullmatch(rf"(?:re: ?)*{re.escape(fold(club.settings.name))}: (?:{_OUR_TOPICS})", fold(read.layout.subject)):
        return False
    names = [club.settings.name, *(f"{race.name} {race.title}" for race in races)]
    plain = set(_words(" ".join([_PLAIN_SUBJECT, read.sender.name, *names, *(one.turn for one in read.readings)])))
    return not plain.issuperset(_words(read.layout.subject))


def old_lines(mail: Mail, read: Read, known: Iterable[str]) -> list[Line]:
    """Those marked as a quotation, and runs of lines that are in a text which we sent or hold."""
    own = {line.end for line in read.layout.own if line.text}
    every = (Line(line.start(), line[0]) for line in re.finditer("(?m)^.+$", mail.text))
    old = {line for line in every if is_marked(line.text) and line.end not in own}
    return sorted(old | set(_repeated(read.layout.unmarked, known)), key=lambda line: line.start)


def _repeated(lines: list[Line], known: Iterable[str]) -> Iterator[Line]:
    """One line alone may be an order that is given anew, so it takes two in their old sequence."""
    worded = [(line, " ".join(_words(line.text))) for line in lines if _words(line.text)][:2000]
    texts = [f" {' '.join(_words(text))} " for text in known] if len(worded) > 1 else []
    for (first, above), (second, below) in pairwise(worded):
        if len(f"{above} {below}".split()) > 4 and any(f" {above} {below} " in text for text in texts):
            yield from (Line(first.start, first.text), Line(second.start, second.text))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))
