"""Fetching what is new in the mailbox. Folders are opened so that nothing in them can change."""

import hashlib
from collections.abc import Collection
from datetime import datetime, timedelta
from email.utils import getaddresses
from typing import Any

from msgspec import structs

from generator.mail.mailbox import Mailbox, reading
from generator.mail.message import SIZE_LIMIT, TOO_LARGE, by_its_headers, read_mail
from generator.mail.tray import Mail
from generator.orders.codes import codes_in
from generator.refusal import Refusal

LOOK_BACK = timedelta(days=14)
_LARGEST_STRANGERS_SPAM = 500_000
_ABOUT = ["RFC822.SIZE", "INTERNALDATE", "BODY.PEEK[HEADER]<0.100000>"]


def fetch(box: Mailbox, now: datetime, members: Collection[str]) -> tuple[list[Mail], Mailbox, Refusal | None]:
    """The new messages, how far that got, and what stopped it. Those that came before a failure are good.

    `members` are the addresses whose mail is wanted even from the spam folder.
    """
    mails: list[Mail] = []
    # A time that a fast clock wrote must not hide what has come since.
    lately = min(max(box.since, (box.fetched or box.since) - LOOK_BACK), now - LOOK_BACK)
    try:
        with reading(box, box.login.password()) as (client, _):
            validity = client.select_folder(box.folder, readonly=True)[b"UIDVALIDITY"]
            if validity != box.validity:  # The server has numbered its messages afresh.
                box = structs.replace(box, validity=validity, last_uid=0, since=lately)
            box = structs.replace(box, since=min(box.since, lately))
            for uid in _new(client, box.last_uid, box.since):
                mails += _message(client, uid)
                box = structs.replace(box, last_uid=uid)
            if validity := _open_spam(client, box):
                if validity != box.spam_validity:
                    box = structs.replace(box, spam_validity=validity, spam_last_uid=0)
                for uid in _new(client, box.spam_last_uid, lately):
                    mails += [structs.replace(mail, spam=True) for mail in _from_spam(client, uid, members)]
                    box = structs.replace(box, spam_last_uid=uid)
    except Refusal as refusal:
        return mails, box, refusal
    return mails, structs.replace(box, fetched=now), None


def _new(client: Any, last_uid: int, since: datetime) -> list[int]:
    found = client.search(["UID", f"{last_uid + 1}:*", "UNDELETED", "SINCE", since.date()])
    return sorted(uid for uid in found if uid > last_uid)


def _open_spam(client: Any, box: Mailbox) -> int | None:
    """Its UIDVALIDITY, if there is one that can be opened. RFC 6154 marks it, and otherwise it has a usual name."""
    from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

    try:
        folder = client.find_special_folder(rb"\Junk")
        if folder in (None, box.folder):
            return None
        return int(client.select_folder(folder, readonly=True)[b"UIDVALIDITY"])
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        return None


def _from_spam(client: Any, uid: int, members: Collection[str]) -> list[Mail]:
    envelope, size, _ = _envelope(client, uid)
    if any(address.lower() in members for _, address in getaddresses([envelope.sender, envelope.reply_to])):
        return _message(client, uid)
    found = _message(client, uid) if size <= _LARGEST_STRANGERS_SPAM else []
    return [mail for mail in found if any(codes_in(mail.text))]


def _ask(client: Any, uid: int, parts: list[str]) -> dict[bytes, Any] | None:
    """None if it was deleted just now, and nothing if the server will not give it."""
    from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

    try:
        found: dict[bytes, Any] | None = client.fetch([uid], parts).get(uid)
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        return {}
    return found


def _envelope(client: Any, uid: int) -> tuple[Mail, int, datetime | None]:
    """The message by its headers alone, its size, and when the server got it."""
    about = _ask(client, uid, _ABOUT) or {}
    head = next((value for key, value in about.items() if key.startswith(b"BODY") and value), b"")
    mail = by_its_headers(head, hashlib.sha256(head or str(uid).encode()).hexdigest()[:12])
    return mail, about.get(b"RFC822.SIZE", 0), about.get(b"INTERNALDATE")


def _message(client: Any, uid: int) -> list[Mail]:
    """One that cannot be read is kept by its headers, so that the GM can look for it."""
    envelope, size, arrived = _envelope(client, uid)
    found: list[Mail | Refusal] = [Refusal(TOO_LARGE)]
    if size <= SIZE_LIMIT:
        if (whole := _ask(client, uid, ["BODY.PEEK[]"])) is None:
            return []
        data = whole.get(b"BODY[]")
        found = read_mail(data, "", fetched=True) if data else [Refusal("was not given by the server")]
    if isinstance(fault := found[0], Refusal):
        why = fault.reason.partition(". ")[0]
        found = [structs.replace(envelope, unreadable=why, left=(f"the whole message, which {why}",))]
    mails = [mail for mail in found if isinstance(mail, Mail)]
    return [structs.replace(mail, source="mailbox", received=arrived or mail.received) for mail in mails]
