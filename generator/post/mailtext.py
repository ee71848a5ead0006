"""Finding orders in the text of an e-mail, among greetings, signatures and quoted messages."""

import base64
import binascii
import re
import zlib
from dataclasses import dataclass

from generator.club.refusal import Refusal, quoted
from generator.post.orderfile import KEYS, SYNONYMS

BY_HAND = "Enter what the player means with `finishpost order RACE RUNNER WORDS`."
_BEGINS, _ENDS = "FINISHPOST1", "9END"
_QUOTING = re.compile(r"(?m)^(?:[ \t]*(?:[A-Z]{0,3}>|\|))+ ?")
_EARLIER_MESSAGE = re.compile(r"(?i)\s*(-+ ?original message ?-+|_{10,}|on .* wrote:|from:.*)\s*")
_HEADER = re.compile(r"(?i)(from|sent|date|to|cc|subject):\s*(.*)")
_KEY_LINE = re.compile(rf"(?i)\s*({'|'.join([*KEYS, *SYNONYMS])})\s*:")
_SIGN_OFF = re.compile(
    r"(?i)(--|```|(many )?thanks( a lot)?|thank you|cheers|(kind |best )?regards|best( wishes)?|all the best|yours)"
    r"([,.!]( \w+)?)? *|sent from .*|p\.?s\b.*"
)
_SECOND_THOUGHTS = re.compile(r"(?im)\b(unless|otherwise|instead|actually)\b|^\s*(if|but|or)\b")


@dataclass(frozen=True)
class Found:
    orders: list[bytes]
    unread: str = ""
    """The sender's other words, for the GM to look over."""
    sender: str = ""
    sent: str = ""
    """From the headers that a mail program puts above a copied message."""


def code_for(order_file: str) -> str:
    """Letters and digits only, so that no wrapping, quoting or autocorrection can change it. `post.js` agrees."""
    data = order_file.encode()
    letters = base64.b32encode(zlib.adler32(data).to_bytes(4) + data).decode().rstrip("=")
    return "\n".join([_BEGINS, *re.findall(".{1,60}", letters), _ENDS])


def orders_in(text: str, label: str) -> Found:
    """A code counts wherever it is, since it carries its own date. A typed order counts only if it is not quoted."""
    letters = re.sub("[^A-Z0-9]", "", _QUOTING.sub("", text).upper())
    coded = [_decoded(code, label) for code in letters.split(_BEGINS)[1:]]
    lines, headers = text.strip().split("\n"), {}
    while lines and (header := _HEADER.fullmatch(lines[0])):
        headers[header[1].lower()] = header[2]
        del lines[0]
    end = next((index for index, line in enumerate(lines) if _EARLIER_MESSAGE.fullmatch(line)), len(lines))
    typed, others = _typed_in([line for line in lines[:end] if not _QUOTING.match(line)])
    unread = re.sub(rf"(?is){_BEGINS}.*?({_ENDS}|\Z)|An order from .*? as it is\.", "", "\n".join(others))
    if (coded or typed) and (doubt := _SECOND_THOUGHTS.search(unread)):
        raise Refusal(f"besides its order, this says {quoted(unread[doubt.start() :])}. {BY_HAND}", label)
    if not (coded or typed) and _typed_in([_QUOTING.sub("", line) for line in lines])[0]:
        raise Refusal(f"its only order is in a quoted or earlier message, so it may be an old one. {BY_HAND}", label)
    sent = headers.get("sent") or headers.get("date", "")
    return Found(list(dict.fromkeys(coded + typed)), " ".join(unread.split()), headers.get("from", ""), sent)


def _decoded(code: str, label: str) -> bytes:
    match = re.match(f"([A-Z2-7]+){_ENDS}", code)
    try:
        data = base64.b32decode(match[1] + "=" * (-len(match[1]) % 8)) if match else b""
    except binascii.Error:
        data = b""
    if zlib.adler32(data[4:]).to_bytes(4) != data[:4]:
        raise Refusal("an order's code in this e-mail is damaged or cut short. Ask for it again.", label)
    return data[4:]


def _typed_in(lines: list[str]) -> tuple[list[bytes], list[str]]:
    """The orders, and the lines that belong to none.

    A value runs on to a blank line or a sign-off, or for as long as it is indented. A key that comes again starts
    another order, which may leave its race and runner unsaid.
    """
    orders: list[dict[str, list[str]]] = [{}]
    others: list[str] = []
    value: list[str] | None = None
    for line in lines:
        if key := _KEY_LINE.match(line):
            name = SYNONYMS.get(key[1].lower(), key[1].lower())
            if name in orders[-1]:
                orders.append({})
            orders[-1][name] = value = [line.strip()]
        elif value and (line[:1].isspace() or not line or (value[-1].strip() and not _SIGN_OFF.fullmatch(line))):
            value.append(line)
        else:
            value = None
            others.append(line)
    files, shared = [], dict[str, list[str]]()
    for order in orders:
        if order.keys() & {"order", "sealed"}:
            shared |= {name: order[name] for name in ("race", "runner") if name in order}
            files.append("\n".join(line for value in (shared | order).values() for line in value).encode())
        else:
            others += [line for value in order.values() for line in value]
    return files, others
