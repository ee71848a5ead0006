"""Finding orders in the text of an e-mail, among greetings, signatures and quoted messages."""

import base64
import binascii
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from generator.club.refusal import Refusal, quoted
from generator.post.inbox import is_sealed
from generator.post.orderfile import KEYS, SYNONYMS

BY_HAND = "Enter what the player means with `finishpost order RACE RUNNER WORDS`."
_BEGINS, _ENDS = "FINISHPOST1", "9END"
_QUOTING = re.compile(r"(?m)^(?:[ \t]*(?:[A-Z]{0,3}>|\|))+ ?")
_QUOTED_LINE = re.compile(r" ?([A-Z]{0,3}>|\|)")
_FROM, _SENT = "from|von|de|van", "sent|date|gesendet|datum|envoyé|enviado|verzonden"
_HEADER = re.compile(rf"(?i)(?:(?P<sender>{_FROM})|(?P<sent>{_SENT})|to|cc|subject|an|betreff) ?:\s*(?P<value>.*)")
# "On Monday Ann wrote:" starts an earlier message only if that is not marked off with ">" anyway.
_EARLIER_MESSAGE = re.compile(rf"(?im)^(-+ ?original message ?-+|_{{10,}}|({_FROM}) ?:.*|on .* wrote:(?!\s*>)) *$")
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
    passed_over: bool = False
    """A quoted or earlier message holds a typed order too."""


def code_for(order_file: str) -> str:
    """Letters and digits only, so that no wrapping, quoting or autocorrection can change it. `post.js` agrees."""
    data = order_file.encode()
    letters = base64.b32encode(zlib.adler32(data).to_bytes(4) + data).decode().rstrip("=")
    return "\n".join([_BEGINS, *re.findall(".{1,60}", letters), _ENDS])


def orders_in(text: str, label: str, attached: Sequence[bytes] = ()) -> Found:
    """A code counts wherever it is, since it carries its own date. A typed order counts only if it is not quoted."""
    lines, about = text.strip().split("\n"), dict[str, str]()
    while lines and (header := _HEADER.fullmatch(lines[0])):
        about |= {name: header["value"] for name in ("sender", "sent") if header[name]}
        del lines[0]
    body = "\n".join(lines)
    cut = earlier.start() if (earlier := _EARLIER_MESSAGE.search(body)) else len(body)
    typed, others = _typed_in([line for line in body[:cut].split("\n") if not _QUOTED_LINE.match(line)])
    passed_over = len(_typed_in(_QUOTING.sub("", body).split("\n"))[0]) > len(typed)
    unread = re.sub(rf"(?is){_BEGINS}.*?({_ENDS}|\Z)|An order from .*? as it is\.", "", "\n".join(others))
    coded, plain = _codes_in(body, label), [order for order in (*attached, *typed) if not is_sealed(order)]
    if plain and (doubt := _SECOND_THOUGHTS.search(unread)):
        raise Refusal(f"besides its order, this says {quoted(unread[doubt.start() :])}. {BY_HAND}", label)
    orders = list(dict.fromkeys([*attached, *coded, *typed]))
    if passed_over and not orders:
        raise Refusal(f"its only order is in a quoted or earlier message, so it may be an old one. {BY_HAND}", label)
    return Found(orders, " ".join(unread.split()), about.get("sender", ""), about.get("sent", ""), passed_over)


def _codes_in(text: str, label: str) -> list[bytes]:
    after_marks = re.sub("[^A-Z0-9]", "", _QUOTING.sub("", text).upper()).split(_BEGINS)[1:]
    codes = [code for code in map(_decoded, after_marks) if code]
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

    A value runs on for as long as it is indented, and an order's words to a blank line or a sign-off. Press does not:
    what follows it may be private. A later order may leave its race and runner unsaid.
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
        elif value and (not line[:1].strip() or not (after_gap or name == "press" or _SIGN_OFF.fullmatch(line))):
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
