"""What a message's headers say of it: who sent it and when, its thread, and whether a list or a machine did."""

import email.policy
import re
from datetime import UTC, datetime
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from typing import Any

from generator.parsing.text import one_line

LONGEST = 2000
"""Characters of a header. Python takes the square of its length to read one."""

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,200}>")
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_FAILED_LINE = re.compile(rf"(?m)^ {{0,8}}<?({_ADDRESS.pattern})>?(?::| *$)")
_DAEMON = re.compile(r"(?i)(mailer-daemon|postmaster)(@|$)")
_NO_REPLY = re.compile(r"(?i)[^@]*(no|do[-_.]?not)[-_.]?reply[^@]*@")
_AWAY = re.compile(r"(?i)(automatic reply|auto(-?reply)?|out of office autoreply) ?:")


def about(message: Message) -> dict[str, Any]:
    """As `Mail` has it."""
    return {
        "sender": decoded("From", _raw(message, "From")),
        "subject": decoded("Subject", _raw(message, "Subject")),
        "date": _date(one_line(_raw(message, "Date"))),
        "received": _received(message),
        "reply_to": decoded("Reply-To", _raw(message, "Reply-To")),
        "message_id": "".join(_MESSAGE_ID.findall(_raw(message, "Message-ID"))[:1]),
        "references": " ".join(_MESSAGE_ID.findall(_raw(message, "References") or _raw(message, "In-Reply-To"))),
        "listed": _is_discussion(message),
        "automatic": _is_automatic(message),
    }


def decoded(name: str, raw: str) -> str:
    """Python tries every way to read a tangled address, so one of those is read as plain words."""
    if len(raw) > 300 or sum(map(raw.count, '<(:["')) > 8:
        name = "Subject"
    try:
        return one_line(str(email.policy.default.header_fetch_parse(name, raw)))
    except Exception:  # Python's reader fails in many ways on a malformed header, which is still worth showing.
        return one_line(raw)


def _raw(message: Message, name: str) -> str:
    return str(message.get(name, ""))[:LONGEST]


def _word(message: Message, name: str) -> str:
    return re.split(r"[\s;(]", _raw(message, name).strip().lower())[0]


def _date(raw: str) -> str:
    try:
        moment = parsedate_to_datetime(raw)
    except (ValueError, OverflowError, IndexError):
        return raw
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()


def _received(message: Message) -> datetime | None:
    """Each server puts its line on top, so the first is that of the GM's own (RFC 5321, section 4.4)."""
    try:
        moment = parsedate_to_datetime(_raw(message, "Received").rpartition(";")[2])
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError, IndexError):
        return None


def _is_discussion(message: Message) -> bool:
    """A newsletter names a list too, but nobody can write to it."""
    if _word(message, "List-Post") not in ("", "no") or "Mailing-List" in message or "X-Original-From" in message:
        return True
    return ("List-Id" in message or _word(message, "Precedence") == "list") and "List-Unsubscribe" not in message


def _is_automatic(message: Message) -> bool:
    precedence = _word(message, "Precedence")
    in_bulk = precedence in ("bulk", "junk") or "List-Unsubscribe" in message
    return bool(
        _word(message, "Auto-Submitted") not in ("", "no")
        or precedence == "auto_reply"
        or "X-Autoreply" in message
        or "X-Autorespond" in message
        or _word(message, "Return-Path") == "<>"
        or _AWAY.match(_raw(message, "Subject"))
        or _NO_REPLY.match(_sender(message))
        or is_report(message)
        or (in_bulk and not _is_discussion(message))
    )


def _sender(message: Message) -> str:
    return parseaddr(_raw(message, "From")[:300])[1]


def is_report(message: Message) -> bool:
    """A mail server's word on a message of ours: that it failed, is delayed, or was read."""
    return bool(
        message.get_content_type() == "multipart/report"
        or "X-Failed-Recipients" in message
        or _DAEMON.match(_sender(message))
    )


def pasted_bounce(text: str) -> tuple[str, ...]:
    """The addresses that failed, if this text was copied from a mail server's report."""
    head, _, body = text[: 4 * LONGEST].partition("\n\n")
    sender = re.search(r"(?im)^from ?:.*", head)
    named = _ADDRESS.findall(" ".join(re.findall(r"(?im)^(?:final-recipient|x-failed-recipients):.*", text)))
    is_a_report = re.search("(?i)mailer-daemon|postmaster|mail delivery", sender[0]) if sender else named
    if (
        not is_a_report
        or re.search(r"(?im)^subject ?:.*(delay|warning)", head)
        or re.search("(?im)^action: delay", text)
    ):
        return ()
    found = named or _FAILED_LINE.findall(body) or [one for one in _ADDRESS.findall(body) if not _DAEMON.match(one)][:1]
    return tuple(dict.fromkeys(address.lower() for address in found))


def failed_addresses(report: Message, text: str) -> tuple[str, ...]:
    """By RFC 3464, or Exim's header, or failing those by the addresses that head its lines."""
    fates = [part for part in report.walk() if "Final-Recipient" in part]
    failed = [one for one in fates if _word(one, "Action") == "failed"]
    named = [_raw(one, name) for one in failed for name in ("Final-Recipient", "Original-Recipient")]
    found = _ADDRESS.findall(" ".join([*named, _raw(report, "X-Failed-Recipients")]))
    if not (found or fates or re.search("(?i)delay|warning", _raw(report, "Subject"))):
        found = _FAILED_LINE.findall(text[:LONGEST])
    return tuple(dict.fromkeys(address.lower() for address in found))
