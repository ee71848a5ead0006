"""Finding the orders in a saved or pasted e-mail."""

import base64
import binascii
import email
import email.policy
import html
import re
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime

from generator.club import disk
from generator.club.refusal import Refusal
from generator.club.text import one_line
from generator.post.orderfile import KEYS, SYNONYMS

SIZE_LIMIT = 1024 * disk.KIB
_BEGINS, _ENDS = "FINISHPOST1", "9END"
_QUOTING = re.compile(r"(?m)^(?:[ \t]*(?:[A-Z]{0,3}>|\|))+ ?")
_KEY_LINE = re.compile(rf"(?i)\s*({'|'.join([*KEYS, *SYNONYMS])})\s*:")
_TO_ASK = "Ask the player to send it again, or enter the order with `finishpost order`."


@dataclass(frozen=True)
class Mail:
    orders: list[bytes]
    sender: str = ""
    sent: datetime | None = None


def code_for(order_file: str) -> str:
    """Letters and digits only, so that no wrapping, quoting or autocorrection can change it. `order.js` agrees."""
    data = order_file.encode()
    letters = base64.b32encode(zlib.adler32(data).to_bytes(4) + data).decode().rstrip("=")
    return "\n".join([_BEGINS, *re.findall(".{1,60}", letters), _ENDS])


def read_mail(data: bytes, label: str) -> Mail:
    text = disk.decode(data, label) if b"\0" in data or not _has_headers(data.decode("latin-1")) else None
    if text is not None and not _has_headers(text):
        return Mail(_orders_in(text, label))
    try:
        message = email.message_from_bytes(data if text is None else text.encode(), policy=email.policy.default)
        parts = [part for part in message.walk() if not part.is_multipart()]
        sender, sent = one_line(str(message["From"] or "")), _sent(message)
        attached = [_payload(part) for part in parts if (part.get_filename() or "").lower().endswith((".yaml", ".yml"))]
        bodies = [
            _body(part, label)
            for kind in ("text/plain", "text/html")
            for part in parts
            if part.get_content_type() == kind
        ]
    except (ValueError, IndexError, AttributeError, RecursionError):  # The parser's answers to malformed headers.
        raise Refusal("cannot be read as an e-mail. Paste just its text instead.", label) from None
    # A mail's HTML part repeats its text part, so only the first that holds any order is read.
    found = next((orders for body in bodies if (orders := _orders_in(body, label))), [])
    return Mail(list(dict.fromkeys([*attached, *found])), sender, sent)


def _has_headers(text: str) -> bool:
    head = re.split(r"\r?\n\r?\n", text, maxsplit=1)[0]
    return bool(
        re.match(r"From |[\w-]+: ", head) and re.search(r"(?im)^(mime-version|content-type|date|received):", head)
    )


def _sent(message: Message) -> datetime | None:
    try:
        sent = parsedate_to_datetime(str(message["Date"]))
    except ValueError:
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _body(part: Message, label: str) -> str:
    try:
        text = disk.decode(_payload(part).decode(part.get_content_charset() or "utf-8").encode(), label)
    except (LookupError, UnicodeError):
        text = disk.decode(_payload(part), label)
    if part.get_content_type() == "text/html":
        import nh3

        return html.unescape(nh3.clean(re.sub(r"(?i)<(br|/p|/div)\b", r"\n\g<0>", text.replace("\n", " ")), tags=set()))
    return text


def _orders_in(text: str, label: str) -> list[bytes]:
    """Coded orders wherever they are, and a typed one unless it is only being quoted."""
    letters = re.sub("[^A-Z0-9]", "", _QUOTING.sub("", text).upper())
    coded = [_decoded(code, label) for code in letters.split(_BEGINS)[1:]]
    lines = text.split("\n")
    typed = _typed_in([line for line in lines if not _QUOTING.match(line)])
    return list(dict.fromkeys(coded + typed)) or _typed_in([_QUOTING.sub("", line) for line in lines])


def _decoded(code: str, label: str) -> bytes:
    match = re.match(f"([A-Z2-7]+){_ENDS}", code)
    try:
        data = base64.b32decode(match[1] + "=" * (-len(match[1]) % 8)) if match else b""
    except binascii.Error:
        data = b""
    if zlib.adler32(data[4:]).to_bytes(4) != data[:4]:
        raise Refusal(f"an order's code in this e-mail is damaged or cut short. {_TO_ASK}", label)
    return data[4:]


def _typed_in(lines: list[str]) -> list[bytes]:
    """From the first `key:` line to the blank line after the last, and through any indented block."""
    keyed = [index for index, line in enumerate(lines) if _KEY_LINE.match(line)]
    if len(keyed) < 3:
        return []
    end = keyed[-1] + 1
    while end < len(lines) and (lines[end].strip() or "".join(lines[end + 1 : end + 2]).startswith("  ")):
        end += 1
    return ["\n".join(lines[keyed[0] : end]).encode()]
