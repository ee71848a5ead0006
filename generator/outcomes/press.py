"""Press, and the GM's commentary."""

from msgspec import Struct

from generator.english import turn_or_start
from generator.outcomes import Outcome, Words


class CommentarySet(Outcome, frozen=True):
    turn: int
    was: str
    text: str

    def words(self) -> Words:
        yield f"Commentary on {turn_or_start(self.turn)} is {_commentary(self.was, self.text)}."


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


class PressErased(Outcome, frozen=True):
    runner: str | None
    turn: int
    in_git: bool

    def words(self) -> Words:
        yield f"{self.runner}'s press is removed from turn {self.turn}." if self.runner else "That press is removed."
        if self.in_git:
            yield "Git's history still holds the old record."


def about_piece(piece: PieceOfPress) -> str:
    signed = f"from {piece.author}" if piece.author else "unsigned"
    if piece.statement:
        return f"an end-game statement, {signed}"
    return f"press for turn {piece.turn}, {signed}{', secret until then' if piece.waiting else ''}"


def _commentary(was: str, text: str) -> str:
    if was == text:
        return "as it was"
    if not text:
        return "removed"
    return "added" if not was or text.startswith(f"{was}\n\n") else "replaced"
