"""Enrolling and renaming members, and their e-mail addresses."""

from collections.abc import Sequence

from generator.club import clubfile, members
from generator.club.club import Rename
from generator.club.clubfile import read_email
from generator.keys.addresses import keep_addresses, read_addresses
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.people import MemberListed, MemberRenamed
from generator.parsing.text import fold
from generator.refusal import Refusal


def set_member(
    tx: Transaction, name: str, emails: Sequence[str] | None, newcomers: Sequence[str] = ()
) -> list[Outcome]:
    """Someone new is enrolled. With `emails` None, their addresses stay as they are."""
    club, addresses = tx.club, read_addresses(tx.club)
    (holder,) = members.holders_for(club, [name], list(newcomers))
    outcomes, member = members.enrol(club, [holder]), str(holder.member)
    if emails is not None:
        own = tuple(dict.fromkeys(read_email(email).lower() for email in emails if email.strip()))
        if own != addresses.get(member, ()):
            keep_addresses(club, addresses := addresses | {member: own})
    return [*outcomes, MemberListed(holder.name, addresses.get(member, ()))]


def list_members(tx: Transaction) -> list[Outcome]:
    addresses = read_addresses(tx.club)
    return [MemberListed(name, addresses.get(member, ())) for member, name in tx.club.settings.members.items()]


def rename(tx: Transaction, typed: str, new_name: str) -> list[Outcome]:
    club = tx.club
    member, name = members.find_member(club, typed), clubfile.read_name(new_name)
    was = club.settings.members[member]
    if members.member_named(club, name) not in (None, member):
        raise Refusal(f"{name} is, or was, another member's name. Choose one that no order could be mistaken for.")
    races, unread = club.readable(club.race_names())
    for race in races:
        runners = [holder for turn in range(1, race.open_turn + 1) for holder in race.holders(turn).values()]
        npcs = {fold(holder.name) for holder in runners if not holder.member}
        if fold(name) in npcs and any(holder.member == member for holder in runners):
            raise Refusal(f"{name} is an NPC who ran against {was} in {race.name}. Choose another name.")
    if name != was:
        renames = club.register.renames
        if not renames or (renames[-1].member, renames[-1].was, renames[-1].to) != (member, was, name):
            club.update_register(renames=(*renames, Rename(tx.now, member, was, name)))
        club.write_settings(clubfile.with_member(club.settings_text, member, name))
    return [*unread, MemberRenamed(was, club.settings.members[member])]
