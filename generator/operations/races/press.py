"""The words that are published with a turn: the GM's commentary, and players' press."""

from collections.abc import Collection

from msgspec import structs

from generator.club import notices
from generator.club.members import find_runner, member_named
from generator.club.press import Piece
from generator.club.records import Holder
from generator.disciplines import published_number
from generator.english import turn_or_start
from generator.operations.transaction import Transaction
from generator.orders.orderfile import checked_press
from generator.outcomes import Outcome, said
from generator.outcomes.press import PieceOfPress, PressEntered, PressListed
from generator.parsing.text import clean
from generator.referee.due import state_of_play
from generator.referee.sitting import Sitting
from generator.referee.waiting_press import opened_piece, sealed_piece
from generator.refusal import Refusal, Remedy

COMMENTARY_LIMIT = 10_000


def comment(tx: Transaction, race: str, turn: str | None, text: str, *, add: bool = False) -> list[Outcome]:
    """Turn 0 is the start list."""
    with tx.race(race) as sitting:
        number, words = published_number(sitting.race, turn or "last", start=True), clean(text).strip()
        was = sitting.race.commentary(number)
        if add:
            words = was if f"\n\n{was}".endswith(f"\n\n{words}") else f"{was}\n\n{words}".strip()
        if len(words) > COMMENTARY_LIMIT:
            limit = f"{COMMENTARY_LIMIT:,} characters at most"
            raise Refusal(f"a turn's commentary is {limit}, and this has {len(words):,}. Shorten it.")
        if was != words:
            sitting.announce(notices.Commentary, turn=number, text=words)
        change = _change_of(was, sitting.race.commentary(number))
        return [said(f"Commentary on {turn_or_start(number)} is {change}.", public=True), state_of_play(sitting)]


def _change_of(was: str, text: str) -> str:
    if was == text:
        return "as it was"
    if not text:
        return "removed"
    return "added" if not was or text.startswith(f"{was}\n\n") else "replaced"


def enter_press(tx: Transaction, name: str, text: str, runner: str | None) -> list[Outcome]:
    """For the open turn, or once the race is over as an end-game statement. With no runner it is unsigned."""
    if not (words := checked_press(text)):
        raise Refusal("the press is empty. Give its words.")
    with tx.race(name) as sitting:
        race = sitting.race
        holder = _author(sitting, runner) if runner else None
        piece = Piece(len(race.turns) if race.over else race.open_turn, words, holder, statement=race.over)
        pieces = _pieces(sitting)
        if piece not in pieces:
            pieces.append(piece)
            sitting.keep_pieces([*race.pieces, piece if race.over else sealed_piece(sitting, piece)])
        return [PressEntered(race.name, _shown(sitting, pieces.index(piece) + 1)), state_of_play(sitting)]


def _author(sitting: Sitting, runner: str) -> Holder:
    """After the finish, one who handed their runner over may have their say too."""
    race, member = sitting.race, member_named(sitting.club, runner)
    held = (holder for turn in range(1, race.open_turn + 1) for holder in race.holders(turn).values())
    former = next((holder for holder in held if member and holder.member == member), None) if race.over else None
    return former or find_runner(sitting.club, race, runner)[1]


def list_press(tx: Transaction, name: str) -> list[Outcome]:
    with tx.race(name) as sitting:
        numbers = [number for number, piece in enumerate(_pieces(sitting), 1) if piece.text]
        return [PressListed(sitting.race.name, tuple(_shown(sitting, number) for number in numbers))]


def _pieces(sitting: Sitting) -> list[Piece]:
    """What waited in a race that was abandoned stays sealed, and its key may be gone."""
    return [piece if sitting.race.over else opened_piece(sitting, piece) for piece in sitting.race.pieces]


def _shown(sitting: Sitting, number: int) -> PieceOfPress:
    stored = sitting.race.pieces[number - 1]
    piece = opened_piece(sitting, stored)
    author = sitting.race.name_of(piece.holder) if piece.holder else None
    return PieceOfPress(number, piece.turn, author, piece.text, piece.statement, waiting=stored.sealed is not None)


def remove_piece(tx: Transaction, name: str, number: int, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason)
    with tx.race(name) as sitting:
        race = sitting.race
        if not 1 <= number <= len(race.pieces):
            raise Refusal(
                f"{race.settings.title} has no piece of press with the number {number}.",
                remedy=Remedy("list press", race.name),
            )
        piece = race.pieces[number - 1]
        _erase(sitting, {number}, reason)
        return [said("That press is removed."), *(_left_in_git(tx) if piece.text else []), state_of_play(sitting)]


def remove_press(tx: Transaction, name: str, turn: str, runner: str, reason: str) -> list[Outcome]:
    """All that one runner signed on a published turn."""
    reason = notices.read_reason(reason)
    with tx.race(name) as sitting:
        race, number = sitting.race, published_number(sitting.race, turn)
        lane, holder = find_runner(tx.club, race, runner, number)
        record = race.turns[number - 1]
        signed = {
            index
            for index, piece in enumerate(race.pieces, 1)
            if piece.turn == number
            and piece.holder
            and race.name_of(piece.holder) == race.name_of(holder)
            and not piece.statement
        }
        if any(play.press for play in race.plays(record) if play.lane == lane):
            sitting.announce(notices.PressRemoved, turn=number, lane=lane, reason=reason)
        elif not signed and lane not in race.removed_press(record):
            raise Refusal(f"{race.name_of(holder)} has no press in turn {number}. Check the turn and the name.")
        _erase(sitting, signed, reason)
        removed = said(f"{race.name_of(holder)}'s press is removed from turn {number}.", public=True)
        return [removed, *_left_in_git(tx), state_of_play(sitting)]


def _left_in_git(tx: Transaction) -> list[Outcome]:
    return [said("Git's history still holds the old record.", public=True)] if tx.club.register.github else []


def _erase(sitting: Sitting, numbers: Collection[int], reason: str) -> None:
    """Each keeps its place, and so the others their numbers. Only what was published needs a notice."""
    pieces = dict(enumerate(sitting.race.pieces, 1))
    noticed = {notice.piece for notice in sitting.race.noticed(notices.PieceRemoved)}
    for number in sorted(numbers):
        if pieces[number].text and number not in noticed:
            sitting.announce(notices.PieceRemoved, turn=pieces[number].turn, piece=number, reason=reason)
        pieces[number] = structs.replace(pieces[number], text="", sealed=None)
    sitting.keep_pieces(pieces.values())
