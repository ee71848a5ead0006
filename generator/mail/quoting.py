"""Which lines of a message are its sender's own. A quotation that is missed here makes a question, never an order."""

import re
from dataclasses import dataclass, field, replace
from itertools import dropwhile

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
# In any language, a line that introduces an earlier message names its sender's address or its time.
_ADDRESS_OR_TIME = re.compile(r"<[^\s<>@]+@|\[mailto:|\b\d{4}\b.{1,20}\d:\d\d")
_DIVIDER = re.compile(rf"(?i)--- ?(original|forwarded) message ?-|^\*?({_FROM}) ?:")


@dataclass(frozen=True)
class Line:
    start: int
    """In the message's text, after any quotation marks."""
    text: str
    sent: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass
class Layout:
    sender: str
    subject: str
    own: list[Line] = field(default_factory=list)
    quoted: list[Line] = field(default_factory=list)
    passed_on: bool = False
    """It seems to be a forward, but nothing says so for certain."""


def lay_out(mail: Mail, *, from_a_member: bool) -> Layout:
    layout, start = Layout(mail.sender, mail.subject, passed_on=mail.enclosed), 0
    for number, part in enumerate(mail.parts):
        lines = [Line(start + line.start(), line[0], mail.date) for line in re.finditer("(?m)^.*$", part)]
        if number == 0:
            lines = _below_headers(lines, layout)
        own, quoted, earlier = _split(lines)
        if number == 0 and _is_a_forward(own, earlier, layout, from_a_member=from_a_member):
            inner = _below_headers(_forwarded(earlier), layout)
            layout.passed_on |= not (_FORWARD.fullmatch(earlier[0].text) and inner and inner[0].sent != mail.date)
            more, more_quoted, earlier = _split(inner)
            own, quoted = [*own, Line(inner[0].start if inner else 0, ""), *more], quoted + more_quoted
        layout.own += [*own, _gap(lines)]
        layout.quoted += sorted([*quoted, *map(_unmarked, earlier), _gap(lines)], key=lambda line: line.start)
        start += len(part) + 2
    return layout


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
    layout.sender, layout.subject = about.get("sender", layout.sender), about.get("subject", layout.subject)
    return [replace(line, sent=about.get("sent", line.sent)) for line in lines[at:]]


def _split(lines: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """Its own lines, those marked as quoted, and all from the start of an earlier message that has no marks."""
    own, quoted = list[Line](), list[Line]()
    for at, line in enumerate(lines):
        if _FORWARD.fullmatch(_unmarked(line).text):
            return own, quoted, [_unmarked(line), *lines[at + 1 :]]
        if _QUOTE_MARKS.match(line.text):
            quoted.append(_unmarked(line))
            own.append(replace(line, text=""))
            continue
        names_sender = not KEY_LINE.match(line.text) and _ADDRESS_OR_TIME.search(line.text[:300])
        if re.fullmatch(r"(?i)\s*(on .* )?wrote:\s*", line.text) or (names_sender and line.text.rstrip().endswith(":")):
            if not _QUOTE_MARKS.match(next((one.text for one in lines[at + 1 : at + 6] if one.text.strip()), "")):
                return own, quoted, lines[at:]
            own.append(replace(line, text=""))
        elif _DIVIDER.search(line.text) or (names_sender and re.match(r"\*?\w+ ?:", line.text)):
            return own, quoted, lines[at:]
        else:
            own.append(line)
    return own, quoted, []


def _is_a_forward(own: list[Line], earlier: list[Line], layout: Layout, *, from_a_member: bool) -> bool:
    """Otherwise it is a reply, or its sender has an order of their own above the earlier message."""
    inner = _forwarded(earlier)
    header = _HEADER.fullmatch(inner[0].text) if inner else None
    if not header or any(KEY_LINE.match(line.text) or "FINISHPOST1" in line.text for line in own):
        return False
    silent = not any(re.search(r"[^\W_]", line.text) for line in own)
    marked = _FORWARD.fullmatch(earlier[0].text) or re.match(r"(?i)fwd? ?:", layout.subject)
    return bool(marked or silent or (layout.sender and not from_a_member))


def _forwarded(earlier: list[Line]) -> list[Line]:
    """From its first header on."""
    lines = earlier[1:] if earlier and not _HEADER.fullmatch(earlier[0].text) else earlier
    lines = list(dropwhile(lambda line: not line.text.strip(" >"), lines))
    if lines and lines[0].text.startswith(">"):
        return [
            replace(line, start=line.end - len(text), text=text)
            for line in lines
            for text in [re.sub("^> ?", "", line.text)]
        ]
    return lines
