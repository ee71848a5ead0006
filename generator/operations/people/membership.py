"""Enrolling and renaming members, and their e-mail addresses."""

from collections.abc import Sequence

from generator.club import clubfile, members
from generator.club.club import Club, Rename
from generator.club.clubfile import read_email
from generator.club.memberlist import read_member_list
from generator.club.old_names import masked
from generator.english import listed
from generator.keys.addresses import Addresses, keep_addresses, read_addresses
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, remark, said
from generator.outcomes.people import (
    AddressOnSite,
    ListedAs,
    ListEnrolled,
    PersonListed,
    RowUnread,
)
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
    return [*outcomes, _with_addresses(holder.name, addresses.get(member, ())), *_shared(tx, {member})]


def _with_addresses(name: str, addresses: Sequence[str]) -> Outcome:
    return said(f"{name}: {', '.join(addresses) or 'no address'}")


def _shared(tx: Transaction, among: set[str]) -> list[Outcome]:
    """Each address of these members' that another has too."""
    names, owners = tx.club.settings.members, dict[str, list[str]]()
    for member, addresses in read_addresses(tx.club).items():
        for address in addresses if member in names else ():
            owners.setdefault(address, []).append(member)
    shared = (own for own in owners.values() if len(own) > 1 and among.intersection(own))
    why_it_matters = "Each can read the other's hand, and you will be asked who wrote."
    return [said(f"{listed(names[member] for member in own)} share an address. {why_it_matters}") for own in shared]


def enrol_list(tx: Transaction, text: str, label: str, newcomers: Sequence[str] = ()) -> list[Outcome]:
    """An address that is new to a member becomes the one that we write to. Their others stay on file."""
    club, found = tx.club, read_member_list(text, label)
    if not (found.people or found.unread):
        raise Refusal("has no names in it. Put one on each line.", label)
    before, known = read_addresses(club), set(club.settings.members)
    holders = members.holders_for(club, [person.name for person in found.people], list(newcomers))
    addresses, rows = dict(before), list[PersonListed]()
    for person, holder in zip(found.people, holders, strict=True):
        member = str(holder.member)
        new = tuple(address for address in person.addresses if address not in before.get(member, ()))
        if new:
            addresses[member] = (*new, *before.get(member, ()))
        state: ListedAs = "new" if member not in known else "new address" if new else "known"
        rows.append(PersonListed(holder.name, addresses.get(member, ()), state))
    members.enrol(club, holders)
    if addresses != before:
        keep_addresses(club, addresses)
    shared = _shared(tx, {str(holder.member) for holder in holders})
    titles = (remark(str(title)) for title in found.titles)
    return [*([ListEnrolled(tuple(rows))] if rows else []), *shared, *titles, *map(RowUnread, found.unread)]


def list_members(tx: Transaction) -> list[Outcome]:
    addresses = read_addresses(tx.club)
    return [_with_addresses(name, addresses.get(member, ())) for member, name in tx.club.settings.members.items()]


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
            raise Refusal(f"{name} is an NPC who ran against {was} in {race.settings.title}. Choose another name.")
    exposed = _is_exposed(club, member, _addresses_if_known(club))
    if members.id_shows_address(club, member, _addresses_if_known(club).get(member, ())):
        members.give_alias(club, member, name)
    if name != was:
        renames, old = club.register.renames, masked(club, was)
        if not renames or (renames[-1].member, renames[-1].was, renames[-1].to) != (member, old, name):
            club.update_register(renames=(*renames, Rename(tx.now, member, old, name)))
        club.write_settings(clubfile.with_members(club.settings_text, {member: name}))
    if exposed:
        return [
            *unread,
            said(f"The site will show {name} with no e-mail address, once it is published. Their link still works."),
            said(
                "Their id and their races' records cannot be rewritten, so they keep the old name. If the club is on "
                "GitHub, so does git's history."
            ),
        ]
    renamed = f"{was} is now shown as {name}. Their page keeps its address, and the old name still counts."
    return [*unread, said(renamed, public=True)]


def addresses_on_the_site(club: Club) -> list[Outcome]:
    addresses = _addresses_if_known(club)
    exposed = (member for member in club.settings.members if _is_exposed(club, member, addresses))
    return [AddressOnSite(member, club.settings.members[member]) for member in exposed]


def _is_exposed(club: Club, member: str, addresses: Addresses) -> bool:
    in_the_name = clubfile.ADDRESS.search(club.settings.members[member])
    return bool(in_the_name) or members.id_shows_address(club, member, addresses.get(member, ()))


def _addresses_if_known(club: Club) -> Addresses:
    try:
        return read_addresses(club)
    except Refusal:
        return {}
