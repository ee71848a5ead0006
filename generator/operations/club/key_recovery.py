"""The club's key: showing it, making it, restoring it, and going on without it."""

from functools import partial

from generator.club.notices import Abandoned
from generator.club.records import Status
from generator.english import listed
from generator.keys import clubkey
from generator.keys.clubkey import ClubKey
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.club import KeyMade
from generator.refusal import Refusal, Remedy


def show_key(tx: Transaction) -> list[Outcome]:
    return [said(clubkey.club_key(tx.club).code)]


def new_key(tx: Transaction) -> list[Outcome]:
    club = tx.club
    if club.register.key_check:
        raise Refusal("this club has a key already.", remedy=Remedy("restore key"))
    key = clubkey.key_in_file(club) or ClubKey.new()
    club.writes.append(partial(clubkey.save_key, club, key))
    club.update_register(key_check=key.check)
    return [KeyMade()]


def restore_key(tx: Transaction, code: str) -> list[Outcome]:
    """The key is this computer's, and no part of what is pushed, so a transaction that only looks will do."""
    key = ClubKey.from_code(code)
    if key is None:
        raise Refusal("a recovery code has 13 groups of 4 letters and digits. Check it, and type all of it.")
    if key.check != tx.club.register.key_check:
        raise Refusal("that is not this club's recovery code. Check it for a slip; nothing was changed.")
    clubkey.save_key(tx.club, key)
    return [said("The club's key is restored.", public=True)]


def replace_lost_key(tx: Transaction, *, abandon: bool) -> list[Outcome]:
    club = tx.club
    if club.register.key_check in [key.check for key in (clubkey.stored_key(club), clubkey.key_in_file(club)) if key]:
        return [
            said("The key on this computer is the club's, so nothing was changed.", Remedy("show key"), public=True)
        ]
    races, unread = club.readable(club.running())
    titles = tuple(race.settings.title for race in races if not race.over)
    if (titles or unread) and not abandon:
        raise Refusal(
            f"without the key, {listed(titles or ['a damaged race'])} cannot go on.",
            remedy=Remedy("abandon and replace key"),
        )
    for race in races:
        if not race.over:
            notice = Abandoned(at=tx.now, turn=race.open_turn, reason="The club's key was lost.", reveal=None)
            club.writes.append(partial(club.folder(race.name).write_notice, race, notice))
        mark = race.mark
        status = Status(over=True, records=mark.records, notices=mark.notices + (not race.over), pieces=mark.pieces)
        club.writes.append(partial(club.folder(race.name).write_status, status))
    key = ClubKey.new()
    club.writes.append(partial(clubkey.save_key, club, key))
    club.update_register(key_check=key.check, sealed_ids={})
    return [*unread, KeyMade(titles, club.register.sealed, club.register.github is not None)]
