"""Finding orders in the text of an e-mail, among greetings, signatures and quoted messages."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from generator.post.inbox import is_sealed
from generator.post.orderfile import KEYS, SYNONYMS
from generator.typed.refusal import Refusal
from generator.typed.remedies import Remedy

BY_HAND = Remedy("enter order")
_BEGINS, _ENDS = "FINISHPOST1", "9END"
_QUOTING = re.compile(r"(?m)^(?:[ \t]*(?:[A-Z]{0,3}>|\|))+ ?")
_QUOTED_LINE = re.compile(r" ?([A-Z]{0,3}>|\|)")
_FROM, _SENT = "from|von|de|van", "sent|date|gesendet|datum|envoyé|enviado|verzonden"
_HEADER = re.compile(
    rf"(?i)(?:(?P<sender>{_FROM})|(?P<sent>{_SENT})|(?P<subject>subject|betreff)|to|cc|reply-to|an) ?:\s*(?P<value>.*)"
)
_KEY_LINE = re.compile(rf"(?i)\s*({'|'.join([*KEYS, *SYNONYMS])})\s*:")
_BOLD_KEY = re.compile(rf"(?im)^([> ]*)\*+({'|'.join([*KEYS, *SYNONYMS])})(?::\*+|\*+:)")
_FORWARD = re.compile(r"(?im)^(?:-+ ?forwarded message ?-+|(?:> )?begin forwarded message:) *$")
# In any language, a line that introduces an earlier message names its sender's address or its time.
_ADDRESS_OR_TIME = re.compile(r"<[^\s<>@]+@|\[mailto:|\b\d{4}\b.{1,20}\d:\d\d")
_DIVIDER = re.compile(rf"(?i)--- ?original message ?-|^_{{10,}} *$|^\*?({_FROM}) ?:")
_SIGN_OFF = re.compile(
    r"(?i)(--|```|(many )?thanks( a lot)?|thank you|cheers|(kind |best )?regards|best( wishes)?|all the best|yours)"
    r"([,.!]( \w+)?)? *|sent from .*|p\.?s\b.*"
)
_WRAPPED_WIDTHS = range(60, 81)


@dataclass(frozen=True)
class Found:
    orders: list[bytes]
    open_to_doubt: list[bytes]
    """Those that the sender's other words could take back: all but a code that the order page has just made."""
    unread: str = ""
    """The sender's other words, for the GM to look over."""
    afterthoughts: str = ""
    """Those of them that follow a typed order, less any signature. Words above one only introduce it."""
    quoted_codes: Sequence[bytes] = ()
    sender: str = ""
    subject: str = ""
    sent: str = ""
    """From the headers that a mail program puts above a copied message."""
    passed_over: bool = False
    """A quoted or earlier message holds a typed order too."""


def code_for(order_file: str) -> str:
    """Letters and digits only, so that no wrapping, quoting or autocorrection can change it. `post.js` agrees."""
    data = order_file.encode()
    letters = base64.b32encode(zlib.adler32(data).to_bytes(4) + data).decode().rstrip("=")
    return "\n".join([_BEGINS, *re.findall(".{1,60}", letters), _ENDS])


def orders_in(text: str, label: str, attached: Sequence[bytes] = ()) -> Found:
    """A code counts wherever it is, since it carries its own date. A typed order counts only if it is not quoted."""
    lines, about = _BOLD_KEY.sub(r"\1\2:", text.strip()).split("\n"), dict[str, str]()
    while lines and (header := _HEADER.fullmatch(lines[0])):
        about |= {name: header["value"] for name in ("sender", "subject", "sent") if header[name]}
        del lines[0]
    body, own = "\n".join(lines), list(_own_lines(lines))
    typed, others = _typed_in(own)
    passed_over = len(_typed_in(_QUOTING.sub("", body).split("\n"))[0]) > len(typed)
    coded, fresh = _codes_in(body, label), _decodable("\n".join(own))
    orders = list(dict.fromkeys([*attached, *coded, *typed]))
    if passed_over and not orders:
        if forwarded := _forwarded(body, label):
            return forwarded
        raise Refusal(
            "its only order is in a quoted or earlier message, so it may be an old one.", label, remedy=BY_HAND
        )
    first = 0 if attached or not typed else next(at for at, line in enumerate(own) if _KEY_LINE.match(line))
    settled = [*fresh, *filter(is_sealed, (*attached, *typed))]
    return Found(
        orders,
        open_to_doubt=[order for order in orders if order not in settled],
        unread=_words(others),
        afterthoughts=re.sub(r"(?ims)^-- ?$.*?(?=^p\.?s\b|\Z)", "", _words(_typed_in(own[first:])[1])),
        quoted_codes=[code for code in coded if code not in fresh],
        passed_over=passed_over,
        **about,
    )


def _words(lines: list[str]) -> str:
    return re.sub(rf"(?is){_BEGINS}.*?({_ENDS}|\Z)|An order from .*? as it is\.", "", "\n".join(lines))


def _forwarded(body: str, label: str) -> Found | None:
    """One message passed on whole, which is dated by its own header."""
    note, *messages = _FORWARD.split(body)
    if len(messages) != 1:
        return None
    found = orders_in(re.sub(r"(?m)^> ?", "", messages[0]) if messages[0].lstrip()[:1] == ">" else messages[0], label)
    unread, afterthoughts = f"{note}\n{found.unread}", f"{note}\n{found.afterthoughts}"
    return replace(found, unread=unread, afterthoughts=afterthoughts) if found.sent else None


def _own_lines(lines: list[str]) -> Iterator[str]:
    """Without what is quoted, and up to any earlier message that is not marked off with ">"."""
    for at, line in enumerate(lines):
        if _QUOTED_LINE.match(line):
            continue
        names_sender = not _KEY_LINE.match(line) and _ADDRESS_OR_TIME.search(line)
        if re.fullmatch(r"(?i)\s*(on .* )?wrote:\s*", line) or (names_sender and line.rstrip().endswith(":")):
            if not _QUOTED_LINE.match(next(filter(str.strip, lines[at + 1 : at + 6]), "")):
                return
        elif _DIVIDER.search(line) or (names_sender and re.match(r"\*?\w+ ?:", line)):
            return
        else:
            yield line


def _decodable(text: str) -> list[bytes]:
    after_marks = re.sub("[^A-Z0-9]", "", _QUOTING.sub("", text).upper()).split(_BEGINS)[1:]
    return [code for code in map(_decoded, after_marks) if code]


def _codes_in(text: str, label: str) -> list[bytes]:
    codes = _decodable(text)
    # With its spaces gone, "finishpost 1500m" looks like a mark too, so count only those that were typed as one.
    if len(codes) < text.upper().count(_BEGINS):
        raise Refusal("an order's code in this e-mail is damaged or cut short. Ask for it again.", label)
    return codes


def _decoded(code: str) -> bytes | None:
    match = re.match(f"([A-Z2-7]+){_ENDS}", code)
    try:
        data = base64.b32decode(match[1] + "=" * (-len(match[1]) % 8)) if match else b""
    except binascii.Error:
        data = b""
    return data[4:] if zlib.adler32(data[4:]).to_bytes(4) == data[:4] else None


def _typed_in(lines: list[str]) -> tuple[list[bytes], list[str]]:
    """The orders, and the lines that belong to none.

    A value runs on for as long as it is indented, and an order's words to a blank line or a sign-off. What follows
    press may be private, so that runs on only where its line was plainly wrapped. A later order may leave its race and
    runner unsaid.
    """
    orders: list[dict[str, list[str]]] = [{}]
    others: list[str] = []
    name, value = "", list[str]()
    for line in lines:
        after_gap = not value or not value[-1].strip()
        if key := _KEY_LINE.match(line):
            if name == "order" and "".join(value).rstrip().endswith(":") and len(orders[-1]) == 1:
                orders[-1].clear()  # It was a heading.
            name = SYNONYMS.get(key[1].lower(), key[1].lower())
            whole = orders[-1].keys() >= {"turn", "order"} and after_gap and name in ("race", "runner")
            if name in orders[-1] or whole:
                orders.append({})
            orders[-1][name] = value = [line.strip()]
        elif value and (not line[:1].strip() or _runs_on(name, value[-1], line)):
            value.append(line)
        else:
            value = []
            others.append(line)
    files, shared = [], dict[str, list[str]]()
    for order in orders:
        if order.keys() & {"order", "sealed"}:
            shared |= {name: order[name] for name in ("race", "runner") if name in order}
            files.append("\n".join(line for value in (shared | order).values() for line in value).encode())
        else:
            others += [line for value in order.values() for line in value]
    return files, others


def _runs_on(name: str, last: str, line: str) -> bool:
    if not last.strip() or _SIGN_OFF.fullmatch(line):
        return False
    mid_sentence = last.rstrip()[-1] not in '.!?…"”' and line[0].islower() and not re.search(r"@|\d{4}", line)
    return name != "press" or (len(last) in _WRAPPED_WIDTHS and mid_sentence)
