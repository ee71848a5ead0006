"""What became of the GM's own messages. It lies beside the in-tray, and holds only seals and keyed digests."""

from contextlib import suppress
from datetime import datetime, timedelta

from msgspec import structs

from generator.club import jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Moment, Stored
from generator.format_numbers import FORMATS
from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.mail import tray
from generator.refusal import Refusal

_FILE = "out.json"
_REMEMBERED = timedelta(days=90)


class OutTray(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["mailbox"]
    sent: dict[str, tuple[str, Moment]] = {}  # noqa: RUF012  (msgspec copies it)
    """For each person and purpose, the last message that went through the mailbox."""
    ticked: dict[str, Moment] = {}  # noqa: RUF012
    """The drafts that are done, by their marks."""
    bounced: dict[str, Moment] = {}  # noqa: RUF012
    """The addresses from which mail came back."""
    paragraphs: dict[str, str] = {}  # noqa: RUF012
    """The GM's own words for each purpose, sealed."""


def out_tray(club: Club) -> OutTray:
    """One that is damaged is begun again, since it holds no order."""
    with suppress(Refusal):
        return jsonfile.load(club.home / tray.FOLDER / _FILE, _FILE, "mailbox", OutTray)
    return OutTray()


def save_out_tray(club: Club, out: OutTray, now: datetime) -> None:
    sent = {whose: last for whose, last in out.sent.items() if now - last[1] < _REMEMBERED}
    ticked = {mark: at for mark, at in out.ticked.items() if now - at < _REMEMBERED}
    jsonfile.save(tray.private_folder(club) / _FILE, structs.replace(out, sent=sent, ticked=ticked))


def digest(club: Club, *things: object) -> str:
    return seals.digest(club_key(club).tray_key, repr(things))
