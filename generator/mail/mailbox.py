"""The GM's mailbox: its settings, and connections to it, always over TLS with the certificate checked."""

import re
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from generator.club import jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Moment, Stored
from generator.english import quoted
from generator.format_numbers import FORMATS
from generator.keys.logins import Login, tls_context, without_spaces
from generator.mail import tray
from generator.parsing.text import fold, one_line
from generator.refusal import Refusal, Remedy

PASSWORD_VARIABLE = "FINISHPOST_MAIL_PASSWORD"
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
    spam_validity: int = 0
    spam_last_uid: int = 0
    fetched: Moment | None = None
    """When a fetch last got to the end."""

    @property
    def login(self) -> Login:
        return Login(self.imap[0], self.user, PASSWORD_VARIABLE, _SET_UP)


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


def _log_in(login: Callable[[str], object], password: str) -> str:
    """Returns the password as the server took it. Spaces may be part of it, so it is first tried as it stands."""
    from imapclient.exceptions import LoginError

    if password != without_spaces(password):
        with suppress(LoginError, smtplib.SMTPAuthenticationError, UnicodeEncodeError):
            login(password)
            return password
    login(without_spaces(password))
    return without_spaces(password)


@contextmanager
def reading(box: Mailbox, password: str) -> Iterator[tuple[Any, str]]:
    """An IMAP client, and the password that let it in."""
    from imapclient import IMAPClient

    (host, port), tls = box.imap, tls_context()
    with _in_plain_words(host):
        client = IMAPClient(host, port, ssl=port not in STARTTLS_PORTS, ssl_context=tls, timeout=_TIMEOUT_SECONDS)
        client.normalise_times = False
        with client:
            if port in STARTTLS_PORTS:
                client.starttls(tls)
            yield client, _log_in(lambda given: client.login(box.user, given), password)


@contextmanager
def sending(box: Mailbox, password: str) -> Iterator[smtplib.SMTP]:
    (host, port), tls = box.smtp, tls_context()
    with _in_plain_words(host):
        if port in STARTTLS_PORTS:
            server = smtplib.SMTP(host, port, "localhost", _TIMEOUT_SECONDS)
        else:
            server = smtplib.SMTP_SSL(host, port, "localhost", timeout=_TIMEOUT_SECONDS, context=tls)
        with server:
            if port in STARTTLS_PORTS:
                server.starttls(context=tls)
            _log_in(lambda given: server.login(box.user, given), password)
            yield server


def try_out(box: Mailbox, password: str) -> str:
    """Returns the password as both servers took it."""
    with reading(box, password) as (client, taken):
        client.select_folder(box.folder, readonly=True)
    with sending(box, taken):
        return taken
