"""Keeping press that came with no order secret until its turn is published."""

import msgspec
from msgspec import structs

from generator.club.jsonfile import PUT_BACK
from generator.club.press import Piece
from generator.keys import seals
from generator.referee.sitting import Sitting
from generator.refusal import Refusal

_STEP_BYTES = 512


def sealed_piece(sitting: Sitting, piece: Piece) -> Piece:
    plain = seals.padded(msgspec.json.encode(piece), _STEP_BYTES)
    return Piece(piece.turn, sealed=seals.seal(sitting.key.press_key, plain, sitting.race.start.id, piece.turn))


def opened_piece(sitting: Sitting, piece: Piece) -> Piece:
    if piece.sealed is None:
        return piece
    plain = seals.unseal(sitting.key.press_key, piece.sealed, sitting.race.start.id, piece.turn)
    if plain is None:
        raise Refusal(f"is damaged (a seal does not open). {PUT_BACK}", sitting.folder.label("press.json"))
    return msgspec.json.decode(plain, type=Piece)


def publish_pieces(sitting: Sitting) -> None:
    """A correction can shorten a race, and what was for a turn past its end then goes with the last."""
    race, last = sitting.race, len(sitting.race.turns)
    sitting.keep_pieces(
        structs.replace(opened_piece(sitting, piece), turn=min(piece.turn, last))
        if race.finished or piece.turn <= last
        else piece
        for piece in race.pieces
    )
