"""Members and runners: finding one by name, and naming new ones."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, count, islice, product
from string import ascii_uppercase

from engine.game import Lane
from generator.club import clubfile
from generator.club.club import Club
from generator.club.notices import HandedOver
from generator.club.old_names import had_an_address, masked, with_masks
from generator.club.race import Race
from generator.club.records import Holder
from generator.english import listed, quoted
from generator.outcomes import Outcome, said
from generator.parsing.text import RESERVED, fold, nearest, slug, unknown
from generator.refusal import Refusal, Remedy


def member_named(club: Club, typed: str) -> str | None:
    """The id of the member who has this name, or else had it."""
    members = club.settings.members
    names = chain(members.items(), ((old.member, old.was) for old in reversed(club.register.renames)))
    spellings = {fold(typed), fold(masked(club, typed))}
    return next((member for member, name in names if fold(name) in spellings and member in members), None)


def find_member(club: Club, typed: str) -> str:
    members = club.settings.members
    by_alias = {alias: member for member, alias in club.register.aliases.items()}
    member = member_named(club, typed) or by_alias.get(fold(typed), fold(typed))
    if member not in members:
        raise unknown("member", typed, members.values())
    return member


def find_runner(club: Club, race: Race, typed: str, turn: int | None = None) -> tuple[Lane, Holder]:
    holders = race.holders(turn)
    for lane, holder in holders.items():
        if fold(race.name_of(holder)) == fold(typed):
            return lane, holder
    member = member_named(club, typed) or _by_first_name(club, race, typed) or fold(typed)
    for lane, holder in holders.items():
        if holder.member == member:
            return lane, holder
    for handover in race.noticed(HandedOver):
        if handover.to.member == member and race.takes_effect(handover) > (turn or race.open_turn):
            name, first = race.name_of(handover.to), race.takes_effect(handover)
            raise Refusal(f"{name} takes over in {race.settings.title} only from turn {first}.")
    if member in club.settings.members:
        ever = {play.holder.member for record in race.records for play in record.plays}
        ran = member in ever | {holder.member for holder in race.start.runners}
        raise Refusal(
            f"{club.settings.members[member]} {'has left' if ran else 'is not running in'} {race.settings.title}."
        )
    raise unknown("runner", typed, race.names(turn).values())


def _by_first_name(club: Club, race: Race, typed: str) -> str | None:
    """Those who have left count too, so that their waiting orders cannot pass to a namesake."""
    if fold(typed) in club.settings.members:
        return None
    ever = [*race.start.runners, *(handover.to for handover in race.noticed(HandedOver))]
    named = {one.member: race.name_of(one) for one in ever if one.member}
    found = {member: name for member, name in named.items() if fold(name).split()[0] == fold(typed)}
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(found.values(), 'or')}. Give the whole name.")
    return next(iter(found), None)


def holders_for(club: Club, names: list[str], newcomers: list[str]) -> list[Holder]:
    """Members for these names, with ids for those who are new. Writes nothing.

    A new name close to a member's is refused as a likely slip, unless it is one of `newcomers`.
    """
    members, holders = club.settings.members, list[Holder]()
    for typed in names:
        member = member_named(club, typed)
        name = members[member] if member and fold(typed) == fold(members[member]) else clubfile.read_name(typed)
        if member and fold(name) in map(fold, newcomers) and fold(name) != fold(members[member]):
            raise Refusal(
                f"{name} was {members[member]}'s name, and orders in it still count as theirs. "
                "Give the newcomer a name that no order could be mistaken for, such as with a surname."
            )
        if member is None:
            close = _near_miss(name, members)
            if close and fold(name) not in map(fold, newcomers):
                raise Refusal(f"{name} is not a member. Did you mean {close}?", remedy=Remedy("enrol", value=name))
            member = _new_id(name, {*_ids_taken(club), *(holder.member for holder in holders)})
        if any(holder.member == member or fold(holder.name) == fold(name) for holder in holders):
            raise Refusal(f"{name} is listed twice. A member can hold one runner in a race.")
        holders.append(Holder(members.get(member, name), member))
    return holders


def _near_miss(name: str, members: Mapping[str, str]) -> str | None:
    """A member's name that is spelt much the same, or has two letters swapped. Numbered names are meant."""
    typed = fold(name)
    swapped = {typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :] for at in range(len(typed) - 1)}
    known = [other for other in members.values() if not (typed[-1].isdigit() and other[-1].isdigit())]
    return nearest(name, known, cutoff=0.8) or next((other for other in known if fold(other) in swapped), None)


def _ids_taken(club: Club) -> set[str | None]:
    return {*club.settings.members, *club.register.links, *club.register.aliases.values()}


def give_alias(club: Club, member: str, name: str) -> None:
    club.update_register(aliases=club.register.aliases | {member: _new_id(name, _ids_taken(club))})


def id_shows_address(club: Club, member: str, addresses: Sequence[str]) -> bool:
    """Earlier versions made an id from the whole of a name, and let a name hold an address."""
    if member in club.register.aliases:
        return False
    names = [club.settings.members[member], *(old.was for old in club.register.renames if old.member == member)]
    from_a_name = any(
        member.startswith(_stem(name)) and _stem(name) != _stem(clubfile.ADDRESS.sub("", name)) for name in names
    )
    ends_like_one = re.search(r"-.+-(com|org|net|co-uk|example)(-\d+)?$", member)
    return from_a_name or bool(ends_like_one) or any(slug(address) in member for address in addresses)


def mask_old_addresses(club: Club) -> None:
    """`club.json` may be public. An id that has no alias yet is known by its old name, so that one must wait."""
    renames = (
        with_masks(club, old) if had_an_address(old) and not _awaits_alias(club, old.member) else old
        for old in club.register.renames
    )
    club.update_register(renames=tuple(renames))


def _awaits_alias(club: Club, member: str) -> bool:
    return member in club.settings.members and id_shows_address(club, member, ())


def _stem(name: str) -> str:
    return slug(name)[:30].strip("-") or "member"


def _new_id(name: str, taken: set[str | None]) -> str:
    stem = _stem(name)
    ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(member for member in ids if member not in taken and member not in RESERVED)


def npc_holders(wanted: int, taken: Sequence[str]) -> list[Holder]:
    """Lettered, because on the page a number is a lane."""
    names = (f"NPC {''.join(letters)}" for size in count(1) for letters in product(ascii_uppercase, repeat=size))
    return [Holder(name) for name in islice((name for name in names if fold(name) not in map(fold, taken)), wanted)]


def enrol(club: Club, holders: list[Holder]) -> list[Outcome]:
    """Add those who are not yet members."""
    new = {one.member: one.name for one in holders if one.member and one.member not in club.settings.members}
    if new:
        club.write_settings(clubfile.with_members(club.settings_text, new))
    club.update_register(links=dict.fromkeys(club.settings.members, 0) | club.register.links)
    return [said(f"{name} is enrolled as a new member.", public=True) for name in new.values()]
