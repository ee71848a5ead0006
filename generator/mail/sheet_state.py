"""What the sheet remembers, on the GM's computer: who the GM plays as, and who is owed a receipt."""

from contextlib import suppress

from generator.club import jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Stored
from generator.format_numbers import FORMATS
from generator.mail import tray
from generator.refusal import Refusal

_LABEL = f"{tray.FOLDER}/sheet.json"


class SheetState(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["tray"]
    gm: str | None = None
    """The member whose races' mail stays covered."""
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


def owe_receipts(club: Club, owed: set[tuple[str, str, int]]) -> None:
    """A damaged file stops no fetch."""
    with suppress(Refusal):
        state = sheet_state(club)
        save_sheet_state(club, SheetState(gm=state.gm, owed=tuple(sorted({*state.owed, *owed}))))
