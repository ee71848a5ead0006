"""Which lines of a message are its sender's own. A quotation that is missed here makes a question, never an order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile, takewhile
from typing import Protocol

from generator.mail.tray import Mail
from generator.orders.orderfile import KEYS, SYNONYMS

KEY_LINE = re.compile(rf"(?i)(\s*)\**({'|'.join([*KEYS, *SYNONYMS])})\s*(?:\*+:|:(?:\*+(?= ))?)")
_QUOTE_MARKS = re.compile(r" ?(?:[^\W\d]{0,20}>|\|)(?: ?(?:[A-Z]{0,3}>|\|))* ?")
_FROM, _SENT = "from|von|de|van", "sent|date|gesendet|datum|envoyé|enviado|verzonden"
_HEADER = re.compile(
    rf"(?i)\s*\*?(?:(?P<sender>{_FROM})|(?P<sent>{_SENT})|(?P<subject>subject|betreff)|to|cc|reply-to|an)"
    r" ?:\*?\s*(?P<value>.*)"
)
_FORWARD = re.compile(r"(?i)\s*(?:-+ ?forwarded message ?-+|begin forwarded message:) *")
_WROTE = re.compile(r"(?i)\s*(on .* )?wrote:\s*")
_DIVIDER = re.compile(r"(?i)--- ?(original|forwarded) message ?-")
_FROM_LINE = re.compile(rf"(?i)\*?({_FROM}) ?:")
_ANY_HEADER = re.compile(r"\*?\w+ ?:")
# In any language, a line that introduces an earlier message gives its sender's address or its time.
_ADDRESS = re.compile(r"<[^\s<>@]+@|\[mailto:")
_TIME = re.compile(r"\b\d{4}\b.{1,20}\d:\d\d")


@dataclass(frozen=True)
class Line:
    start: int
    """In the message's text, after any quotation marks."""
    text: str
    sent: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Senders(Protocol):
    def names_a_member(self, text: str) -> bool: ...

    def is_a_members(self, line: str) -> bool: ...

    def is_the_clubs(self, line: str) -> bool: ...


@dataclass
class Layout:
    sender: str
    subject: str
    own: list[Line] = field(default_factory=list)
    quoted: list[Line] = field(default_factory=list)
    unmarked: list[Line] = field(default_factory=list)
    """Those that are not its own, and have no quotation marks to make that certain."""
    doubtful: list[range] = field(default_factory=list)
    """Its own lines from one that merely looks like the head of a quotation."""
    passed_on: bool = False
    """It seems to be a forward, but nothing says so for certain."""
    forwarder: str = ""
    """The From line of the message itself, where `sender` was found in its text."""

    def has_a_sender(self, mail: Mail) -> bool:
        """If not, it is bare text that the GM gave, and so answers for."""
        return bool(self.sender) or mail.source == "mailbox"


def lay_out(mail: Mail, senders: Senders) -> Layout:
    layout, start = Layout(mail.sender, mail.subject, passed_on=mail.enclosed), 0
    for number, part in enumerate(mail.parts):
        every = lines = [Line(start + line.start(), line[0], mail.date) for line in re.finditer("(?m)^.*$", part)]
        if number == 0:
            lines = _below_headers(lines, layout)
            every = every if mail.sender else lines  # A paste's headers are no words of its sender's.
        own, quoted, earlier = _split(lines, layout, senders)
        if number == 0 and _is_a_forward(own, earlier, layout, senders):
            inner = _below_headers(_forwarded(earlier), layout)
            layout.passed_on |= not (_FORWARD.fullmatch(earlier[0].text) and inner and inner[0].sent != mail.date)
            more, more_quoted, earlier = _split(inner, layout, senders)
            own, quoted = [*own, Line(inner[0].start if inner else 0, ""), *more], quoted + more_quoted
        layout.own += [*own, _gap(lines)]
        layout.quoted += sorted([*quoted, *map(_unmarked, earlier), _gap(lines)], key=lambda line: line.start)
        ends = {line.end for line in own if line.text}
        layout.unmarked += [one for one in every if one.text.strip() and not (one.end in ends or is_marked(one.text))]
        start += len(part) + 2
    return layout


def headers_at(lines: Sequence[str], first: int) -> dict[str, str]:
    """The sender, subject and date that a mail program puts above a message that is copied, from this line on."""
    about = dict[str, str]()
    for header in takewhile(bool, map(_HEADER.fullmatch, lines[first : first + 10])):
        about |= {name: header["value"] for name in ("sender", "subject", "sent") if header and header[name]}
    return about


def is_marked(text: str) -> bool:
    return bool(_QUOTE_MARKS.match(text))


def laid_out(lines: Sequence[Line]) -> str:
    """The lines at their own places, with line ends for all that is between them."""
    pieces, done = [], 0
    for line in lines:
        if line.text:
            pieces += ["\n" * (line.start - done), line.text]
            done = line.end
    return "".join(pieces)


def _gap(lines: list[Line]) -> Line:
    return Line(lines[-1].end if lines else 0, "")


def _unmarked(line: Line) -> Line:
    marks = _QUOTE_MARKS.match(line.text)
    return replace(line, start=line.start + marks.end(), text=line.text[marks.end() :]) if marks else line


def _below_headers(lines: list[Line], layout: Layout) -> list[Line]:
    """A mail program puts these above a message that is copied or forwarded."""
    about, at = dict[str, str](), 0
    while at < len(lines) and (header := _HEADER.fullmatch(lines[at].text)):
        about |= {name: header["value"] for name in ("sender", "subject", "sent") if header[name]}
        at += 1
    if "sender" in about:
        layout.forwarder, layout.sender = layout.forwarder or layout.sender, about["sender"]
    layout.subject = about.get("subject", layout.subject)
    return [replace(line, sent=about.get("sent", line.sent)) for line in lines[at:]]


def _split(lines: list[Line], layout: Layout, senders: Senders) -> tuple[list[Line], list[Line], list[Line]]:
    """Its own lines, those marked as quoted, and all from the start of an earlier message that has no marks."""
    own, quoted = list[Line](), list[Line]()
    for at, line in enumerate(lines):
        if _FORWARD.fullmatch(_unmarked(line).text):
            return own, quoted, [_unmarked(line), *lines[at + 1 :]]
        if is_marked(line.text):
            quoted.append(_unmarked(line))
            own.append(replace(line, text=""))
        elif not _looks_like_a_head(line.text):
            own.append(line)
        else:
            below = next((one.text for one in lines[at + 1 : at + 6] if one.text.strip()), "")
            is_one = _is_a_head(lines[at - 1].text if at else "", line.text, below, senders)
            heads_marks = line.text.rstrip().endswith(":") and is_marked(below)
            if is_one and not heads_marks:
                return own, quoted, lines[at:]
            own.append(replace(line, text="") if heads_marks else line)
            if not heads_marks and not any(line.start in span for span in layout.doubtful):
                layout.doubtful.append(range(line.start, lines[-1].end + 1))
    return own, quoted, []


def _looks_like_a_head(text: str) -> bool:
    if _WROTE.fullmatch(text) or _DIVIDER.search(text) or _FROM_LINE.match(text):
        return True
    shaped = text.rstrip().endswith(":") or _ANY_HEADER.match(text)
    return bool(shaped and not KEY_LINE.match(text) and (_ADDRESS.search(text[:300]) or _TIME.search(text[:300])))


def _is_a_head(above: str, text: str, below: str, senders: Senders) -> bool:
    """A true one says who wrote, in a sentence or among other headers."""
    if _DIVIDER.search(text) or (_WROTE.fullmatch(text) and re.search(r"(?i)^\s*wrote|\d|day\b", text)):
        return True
    says_who = bool(_ADDRESS.search(text[:300])) or senders.names_a_member(text[:300])
    if text.rstrip().endswith(":"):
        return says_who
    if _FROM_LINE.match(text):
        return says_who or bool(_HEADER.fullmatch(below))
    if _ANY_HEADER.match(above) and not KEY_LINE.match(above) and senders.names_a_member(above[:300]):
        return True
    return says_who and bool(_ANY_HEADER.match(below)) and not KEY_LINE.match(below)


def _is_a_forward(own: list[Line], earlier: list[Line], layout: Layout, senders: Senders) -> bool:
    """Otherwise it is a reply, or its sender has an order of their own above the earlier message."""
    inner = _forwarded(earlier)
    header = _HEADER.fullmatch(inner[0].text) if inner else None
    if not header or any(KEY_LINE.match(line.text) or "FINISHPOST1" in line.text for line in own):
        return False
    if header["sender"] and senders.is_the_clubs(header["value"]):
        return False
    silent = not any(re.search(r"[^\W_]", line.text) for line in own)
    marked = _FORWARD.fullmatch(earlier[0].text) or re.match(r"(?i)fwd? ?:", layout.subject)
    from_a_member = bool(header["sender"]) and senders.is_a_members(header["value"])
    return bool(marked or silent or (from_a_member and layout.sender and not senders.is_a_members(layout.sender)))


def _forwarded(earlier: list[Line]) -> list[Line]:
    """Returns the earlier message from its first header on, with one level of quotation marks taken off."""
    lines = earlier[1:] if earlier and not _HEADER.fullmatch(earlier[0].text) else earlier
    lines = list(dropwhile(lambda line: not line.text.strip(" >"), lines))
    if lines and lines[0].text.startswith(">"):
        return [
            replace(line, start=line.end - len(text), text=text)
            for line in lines
            for text in [re.sub("^> ?", "", line.text)]
        ]
    return lines
