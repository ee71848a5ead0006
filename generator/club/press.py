"""Press that came with no order. A race keeps all of it in `press.json`."""

from generator.club.jsonfile import Stored
from generator.club.records import Holder, Part
from generator.format_numbers import FORMATS


class Piece(Part, frozen=True):
    """It has no date, and if unsigned no holder, so nothing here tells who wrote it."""

    turn: int
    text: str = ""
    """Empty while it is sealed, and once it is removed."""
    holder: Holder | None = None
    sealed: str | None = None
    """The piece itself, under the club's key, until its turn is published."""
    statement: bool = False
    """An end-game statement, made after the finish."""


class Press(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["press"]
    pieces: tuple[Piece, ...]
