"""Press, and the GM's commentary."""

from msgspec import Struct

from generator.outcomes import Outcome, Words


class PieceOfPress(Struct, frozen=True):
    number: int
    turn: int
    author: str | None
    text: str
    statement: bool
    waiting: bool


class PressEntered(Outcome, frozen=True):
    race: str
    piece: PieceOfPress

    def words(self) -> Words:
        yield f"{self.race} has {about_piece(self.piece)}. Its number is {self.piece.number}."


class PressListed(Outcome, frozen=True):
    race: str
    pieces: tuple[PieceOfPress, ...]

    def words(self) -> Words:
        if not self.pieces:
            yield f"{self.race} has no press but what came with orders."
        else:
            yield from (f"{piece.number}. {about_piece(piece)}: {piece.text}" for piece in self.pieces)


def about_piece(piece: PieceOfPress) -> str:
    signed = f"from {piece.author}" if piece.author else "unsigned"
    if piece.statement:
        return f"an end-game statement, {signed}"
    return f"press for turn {piece.turn}, {signed}{', secret until then' if piece.waiting else ''}"
