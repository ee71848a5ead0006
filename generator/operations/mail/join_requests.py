"""Granting a request to join: the member, their address, their entries and their welcome."""

from collections.abc import Sequence

from msgspec import structs

from generator.club.clubfile import read_name
from generator.club.members import find_member, member_named
from generator.keys.addresses import read_addresses
from generator.mail.joining import Wish
from generator.mail.readings import Read
from generator.operations.mail.receive_mail import reader_for, tell_races
from generator.operations.mail.sending import can_send
from generator.operations.mail.write_to_players import drafts_of, messages, send_notes
from generator.operations.meetings.entries import enter
from generator.operations.people.membership import set_member
from generator.operations.people.waiting_lists import join_list
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.meetings import MeetingEntries
from generator.outcomes.messages import Message
from generator.refusal import Refusal, Remedy


def name_asked_for(read: Read) -> str:
    return (read.joining.name if read.joining else "") or read.sender.name


def accept_joining(
    tx: Transaction,
    message: str,
    *,
    name: str | None = None,
    sender: str | None = None,
    only: Sequence[int] | None = None,
    newcomers: Sequence[str] = (),
) -> list[Outcome]:
    """`sender` is a member, and `name` a newcomer. `only` numbers the wishes from 1."""
    club, kept, reader = tx.club, tx.tray.open(message), reader_for(tx)
    read = reader.read(kept)
    if read.joining is None:
        raise Refusal("that message has no request to join that still waits.", remedy=Remedy("see tray"))
    member = find_member(club, sender) if sender else read.member if read.sender.on_file and not name else None
    name = club.settings.members[member] if member else newcomers_name(tx, message, name or name_asked_for(read))
    wishes = [wish for number, wish in enumerate(read.joining.wishes, 1) if only is None or number in only]
    if only is None and not any(wish.games for wish in wishes):
        raise Refusal(f"nothing in it can be granted. {wishes[0].words}", remedy=Remedy("dismiss mail", value=message))
    is_anothers = member and read.sender.address in reader.addresses.owners
    outcomes = grant(tx, name, "" if is_anothers else read.sender.address, wishes, newcomers)
    joined = structs.replace(kept, joined=True, member=member_named(club, name))
    if read.readings or read.faults or read.press:
        tx.tray.put("waiting", joined, {one.race.name for one in read.readings})
    else:
        tx.tray.put("done", structs.replace(joined, by_gm=True))
    return outcomes + tell_races(tx, reader) + welcome(tx, name)


def grant(tx: Transaction, name: str, address: str, wishes: Sequence[Wish], newcomers: Sequence[str]) -> list[Outcome]:
    addresses = [*read_addresses(tx.club).get(member_named(tx.club, name) or "", ()), address]
    outcomes = set_member(tx, name, addresses, newcomers)
    for wish in wishes:
        if wish.meeting:
            outcomes += enter(tx, wish.meeting, [name], wish.games)
        else:
            outcomes += join_list(tx, wish.games[0], [name]) if wish.games else [Caution(Refusal(wish.words))]
    last = {one.meeting: one for one in outcomes if isinstance(one, MeetingEntries)}
    return [one for one in outcomes if not isinstance(one, MeetingEntries) or one is last[one.meeting]]


def welcome(tx: Transaction, name: str) -> list[Outcome]:
    """With no mailbox, it is given back as a draft."""
    written = [one for one in messages(tx, "welcome", None, [name]) if isinstance(one, Message)]
    return send_notes(tx, written) if can_send(tx) else [*drafts_of(tx, written)]


def newcomers_name(tx: Transaction, message: str, name: str) -> str:
    """A stranger who gives a member's name must not be sent that member's link."""
    ask = Remedy("name newcomer", value=message)
    if not name:
        raise Refusal("that message gives no name.", remedy=ask)
    if member_named(tx.club, name := read_name(name)):
        raise Refusal(
            f"{name} is a member already, but this is not from their address. "
            "Say that it is from them, or give the newcomer another name.",
            remedy=ask,
        )
    return name
