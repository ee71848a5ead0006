"""The GM's mailbox: IMAP to fetch and SMTP to send, always over TLS with the certificate checked."""

import os
import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from typing import Any

from msgspec import structs

from generator.club import jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Moment, Stored
from generator.english import quoted
from generator.format_numbers import FORMATS
from generator.mail import tray
from generator.mail.message import SIZE_LIMIT, TOO_LARGE, read_mail
from generator.mail.tray import Mail
from generator.parsing.text import fold, one_line
from generator.refusal import Refusal, Remedy

PASSWORD_VARIABLE = "FINISHPOST_MAIL_PASSWORD"
FIRST_FETCH = timedelta(days=14)
STARTTLS_PORTS = {25, 143, 587}
_TIMEOUT_SECONDS = 30
_LABEL = f"{tray.FOLDER}/mailbox.json"
_SET_UP = Remedy("set up mailbox")
Server = tuple[str, int]


class Mailbox(Stored, frozen=True, kw_only=True):
    """It stays on the GM's computer, and holds no password."""

    format: int = FORMATS["mailbox"]
    address: str
    user: str
    imap: Server
    smtp: Server
    folder: str = "INBOX"
    since: Moment
    """Older messages are never asked for."""
    validity: int = 0
    last_uid: int = 0
    fetched: Moment | None = None
    """When a fetch last got to the end."""
    sent: dict[str, Moment] = {}  # noqa: RUF012  (msgspec copies it)
    """The notes that went lately, by a keyed digest."""


def read_server(text: str, port: int) -> Server:
    match = re.fullmatch(r"([a-z0-9][a-z0-9.-]{0,200})(?::([0-9]{1,5}))?", fold(text))
    if not match or int(match[2] or port) > 65535:
        raise Refusal(f"{quoted(text)} is not a server. Write it like mail.example.org, or mail.example.org:{port}.")
    return match[1], int(match[2] or port)


def stored_mailbox(club: Club) -> Mailbox | None:
    path = club.home / _LABEL
    try:
        return jsonfile.load(path, _LABEL, "mailbox", Mailbox) if club.settings.mailbox and path.exists() else None
    except Refusal as refusal:
        raise refusal if refusal.remedy else Refusal("is damaged.", _LABEL, remedy=_SET_UP) from None


def the_mailbox(club: Club) -> Mailbox:
    if (box := stored_mailbox(club)) is None:
        raise Refusal("no mailbox is set up on this computer.", remedy=_SET_UP)
    return box


def save_mailbox(club: Club, box: Mailbox) -> None:
    jsonfile.save(tray.private_folder(club) / "mailbox.json", box)


def password_for(box: Mailbox) -> str:
    import keyring

    with suppress(keyring.errors.KeyringError):
        if password := os.environ.get(PASSWORD_VARIABLE) or keyring.get_password(*_in_keyring(box)):
            return password
    raise Refusal(
        f"the mailbox's password is not in this computer's keyring, or in {PASSWORD_VARIABLE}.", remedy=_SET_UP
    )


def keep_password(box: Mailbox, password: str) -> None:
    import keyring

    try:
        keyring.set_password(*_in_keyring(box), password)
    except keyring.errors.KeyringError:
        raise Refusal(
            f"this computer has no keyring to keep a password in. Set the variable {PASSWORD_VARIABLE}."
        ) from None


def _in_keyring(box: Mailbox) -> tuple[str, str]:
    return f"finishpost {box.imap[0]}", box.user


@contextmanager
def _in_plain_words(host: str) -> Iterator[None]:
    from imapclient.exceptions import IMAPClientError, LoginError

    try:
        yield
    except (LoginError, smtplib.SMTPAuthenticationError, UnicodeEncodeError):
        advice = "Many providers need an app password, made in your account's settings."
        raise Refusal(f"{host} did not accept the user name and password. {advice}", remedy=_SET_UP) from None
    except ssl.SSLCertVerificationError as error:
        reason = f"{host} has a certificate that cannot be trusted ({error.verify_message}), so no password was sent."
        raise Refusal(f"{reason} Check the server's name.", remedy=_SET_UP) from None
    except (OSError, EOFError, IMAPClientError) as error:
        said = one_line(getattr(error, "strerror", None) or str(error))[:150]
        raise Refusal(f"the connection to {host} failed ({said}). Try again, or check its name and port.") from None


@contextmanager
def _reading(box: Mailbox, password: str) -> Iterator[tuple[Any, int]]:
    """The folder, opened so that nothing in it can change, and its UIDVALIDITY."""
    from imapclient import IMAPClient

    (host, port), tls = box.imap, ssl.create_default_context()
    with _in_plain_words(host):
        client = IMAPClient(host, port, ssl=port not in STARTTLS_PORTS, ssl_context=tls, timeout=_TIMEOUT_SECONDS)
        with client:
            if port in STARTTLS_PORTS:
                client.starttls(tls)
            client.login(box.user, password)
            yield client, client.select_folder(box.folder, readonly=True)[b"UIDVALIDITY"]


@contextmanager
def sending(box: Mailbox, password: str) -> Iterator[smtplib.SMTP]:
    (host, port), tls = box.smtp, ssl.create_default_context()
    with _in_plain_words(host):
        if port in STARTTLS_PORTS:
            server = smtplib.SMTP(host, port, "localhost", _TIMEOUT_SECONDS)
        else:
            server = smtplib.SMTP_SSL(host, port, "localhost", timeout=_TIMEOUT_SECONDS, context=tls)
        with server:
            if port in STARTTLS_PORTS:
                server.starttls(context=tls)
            server.login(box.user, password)
            yield server


def try_out(box: Mailbox, password: str) -> None:
    with _reading(box, password):
        pass
    with sending(box, password):
        pass


def fetch(box: Mailbox, now: datetime) -> tuple[list[Mail], Mailbox, Refusal | None]:
    """The new messages, how far that got, and what stopped it. Those that came before a failure are good."""
    mails: list[Mail] = []
    try:
        with _reading(box, password_for(box)) as (client, validity):
            if validity != box.validity:  # The server has numbered its messages afresh.
                since = max(box.since, box.fetched - timedelta(days=2)) if box.fetched else box.since
                box = structs.replace(box, validity=validity, last_uid=0, since=since)
            found = client.search(["UID", f"{box.last_uid + 1}:*", "SINCE", box.since.date()])
            for uid in sorted(uid for uid in found if uid > box.last_uid):
                mails += _message(client, uid)
                box = structs.replace(box, last_uid=uid)
    except Refusal as refusal:
        return mails, box, refusal
    return mails, structs.replace(box, fetched=now), None


def _message(client: Any, uid: int) -> list[Mail]:
    """One that cannot be read is kept by its headers, so that the GM can look for it."""
    about = client.fetch([uid], ["RFC822.SIZE", "BODY.PEEK[HEADER.FIELDS (FROM SUBJECT DATE)]"]).get(uid)
    if about is None:
        return []  # It was deleted just now.
    found: list[Mail | Refusal] = [Refusal(TOO_LARGE)]
    if about[b"RFC822.SIZE"] <= SIZE_LIMIT:
        found = read_mail(b"MIME-Version: 1.0\r\n" + client.fetch([uid], ["BODY.PEEK[]"])[uid][b"BODY[]"], "")
    if isinstance(fault := found[0], Refusal):
        headers = next(value for key, value in about.items() if key.startswith(b"BODY"))
        mail = read_mail(b"MIME-Version: 1.0\r\n" + headers, "")[0]
        mail = mail if isinstance(mail, Mail) else Mail(id=f"uid{uid}", parts=())
        found = [structs.replace(mail, left=(f"the whole message, which {fault.reason.partition('.')[0]}",))]
    return [structs.replace(mail, source="mailbox") for mail in found if isinstance(mail, Mail)]


def note(sender: tuple[str, str], to: tuple[str, str], subject: str, body: str, now: datetime) -> EmailMessage:
    """`sender` and `to` are each a name and an address."""
    message = EmailMessage()
    message["From"], message["To"] = (Address(_as_text(name), addr_spec=address) for name, address in (sender, to))
    message["Subject"], message["Date"] = _as_text(subject), format_datetime(now)
    message["Message-ID"], message["Auto-Submitted"] = make_msgid(domain=sender[1].rpartition("@")[2]), "auto-generated"
    message.set_content(body, cte="quoted-printable")
    return message


def _as_text(text: str) -> str:
    """The email package would decode `=?...?=`, and a line end hidden in it would start a new header."""
    return one_line(text).replace("=?", "= ?")
