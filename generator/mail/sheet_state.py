"""What the sheet remembers, on the GM's computer: who the GM plays as, who is owed a receipt, and messages' dates."""

from contextlib import suppress
from datetime import datetime, timedelta

from msgspec import structs

from generator.club import jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Moment, Stored
from generator.format_numbers import FORMATS
from generator.mail import tray
from generator.refusal import Refusal

_LABEL = f"{tray.FOLDER}/sheet.json"
_REMEMBERED = timedelta(days=90)


class SheetState(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["tray"]
    gm: str | None = None
    """The member whose races' mail stays covered."""
    asked: bool = False
    """The GM has said whether they run."""
    first_came: dict[str, Moment] = {}  # noqa: RUF012  (msgspec copies it)
    """By a keyed digest of its Message-ID, the date that each recent message was given."""
    owed: tuple[tuple[str, str, int], ...] = ()
    """Each member whose order counted by itself, with its race and the turn that was open."""


def sheet_state(club: Club) -> SheetState:
    """If it is damaged we cannot tell what to keep covered, so that is refused."""
    path = club.home / _LABEL
    try:
        return jsonfile.load(path, _LABEL, "tray", SheetState) if path.exists() else SheetState()
    except Refusal as refusal:
        way_out = "Delete it, and say again whether you run in a race."
        raise refusal if refusal.remedy else Refusal(f"is damaged. {way_out}", _LABEL) from None


def save_sheet_state(club: Club, state: SheetState) -> None:
    jsonfile.save(tray.private_folder(club) / "sheet.json", state)


def remember(club: Club, owed: set[tuple[str, str, int]], dates: dict[str, datetime], now: datetime) -> None:
    """Adds receipts that are owed, and messages' dates. A damaged file stops no fetch."""
    with suppress(Refusal):
        state = sheet_state(club)
        recent = {name: at for name, at in (dates | state.first_came).items() if now - at < _REMEMBERED}
        save_sheet_state(club, structs.replace(state, owed=tuple(sorted({*state.owed, *owed})), first_came=recent))
