"""Opening a saved or pasted e-mail."""

import email
import email.policy
import html
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import cast

from generator.mail.mailtext import Found, orders_in
from generator.post.inbox import ENDINGS
from generator.typed import textfile
from generator.typed.refusal import Refusal
from generator.typed.text import one_line

SIZE_LIMIT = 1024 * textfile.KIB


def read_mail(data: bytes, label: str) -> Found:
    text = textfile.decode(data, label) if b"\0" in data or not _has_headers(data.decode("latin-1")) else None
    if text is not None and not _has_headers(text):
        return orders_in(text, label)
    try:
        message = email.message_from_bytes(data if text is None else text.encode(), policy=email.policy.default)
        parts = list(_own_parts(message))
        sender, subject = (one_line(str(message[name] or "")) for name in ("From", "Subject"))
        attached = [_payload(part) for part in parts if (part.get_filename() or "").lower().endswith(ENDINGS)]
        # A mail's HTML part only repeats its text part.
        texts = {part.get_content_type(): part for part in reversed(parts) if not part.get_filename()}
        main = texts.get("text/plain", texts.get("text/html"))
        body = _body(main, label) if main is not None else ""
    except (ValueError, LookupError, AttributeError, OverflowError, RecursionError):  # From malformed headers.
        raise Refusal("cannot be read as an e-mail. Paste just its text instead.", label) from None
    found = orders_in(body, label, attached)
    if not found.orders and any(part.get_content_maintype() == "message" for part in parts):
        raise Refusal("has no order of its own, but has an e-mail attached. Save that one, and take it in.", label)
    return replace(
        found, sender=found.sender or sender, subject=found.subject or subject, sent=found.sent or _date(message)
    )


def _date(message: Message) -> str:
    """From the raw header, since Python's versions differ on what asking for a bad date does."""
    raw = next((one_line(value) for name, value in message.raw_items() if name.lower() == "date"), "")
    try:
        moment = parsedate_to_datetime(raw)
    except (ValueError, OverflowError):
        return raw
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()


def _own_parts(part: Message) -> Iterator[Message]:
    """An attached e-mail is not opened, because what is in it has another date."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for inner in part.get_payload():
            yield from _own_parts(cast(Message, inner))
    else:
        yield part


def _has_headers(text: str) -> bool:
    head = re.split(r"\r?\n\r?\n", text, maxsplit=1)[0]
    return bool(re.match(r"From |[\w-]+: ", head) and re.search(r"(?im)^(mime-version|content-type|received):", head))


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _body(part: Message, label: str) -> str:
    try:
        text = textfile.decode(_payload(part).decode(part.get_content_charset() or "utf-8").encode(), label)
    except (LookupError, UnicodeError):
        text = textfile.decode(_payload(part), label)
    if part.get_content_type() == "text/html":
        import nh3

        marked = re.sub(r"(?i)<blockquote", r"<p>-----Original Message-----</p>\g<0>", text.replace("\n", " "))
        lines = re.sub(r"(?i)(?:</?(?:p|div|tr)\b[^>]*>\s*)+|<br\b[^>]*>", "\n", marked).replace("</td>", " ")
        return html.unescape(nh3.clean(lines, tags=set()))
    return text
