"""Who waits for a race, and who will stand by."""

from collections.abc import Sequence

from generator.club import members
from generator.club.waiting import STANDBY, change_list, waiting_on
from generator.disciplines import GAMES, distance_of
from generator.mail.joining import read_list
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.people import WaitingList

LISTS = (*GAMES, STANDBY)


def waiting_lists(tx: Transaction, only: Sequence[str] = LISTS) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for name in map(read_list, only):
        names = tuple(tx.club.settings.members[member] for member in waiting_on(tx.club, name))
        game = GAMES.get(name)
        outcomes.append(
            WaitingList(name, distance_of(name) if game else None, names, bool(game and len(names) >= game.fewest))
        )
    return outcomes


def join_list(tx: Transaction, name: str, names: Sequence[str], newcomers: Sequence[str] = ()) -> list[Outcome]:
    holders = members.holders_for(tx.club, list(names), list(newcomers))
    outcomes = members.enrol(tx.club, holders)
    change_list(tx.club, read_list(name), joining=[str(holder.member) for holder in holders])
    return outcomes + waiting_lists(tx, [name])


def leave_list(tx: Transaction, name: str, names: Sequence[str]) -> list[Outcome]:
    change_list(tx.club, read_list(name), leaving=[members.find_member(tx.club, typed) for typed in names])
    return waiting_lists(tx, [name])
