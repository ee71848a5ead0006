"""Enrolling members, and their e-mail addresses."""

from collections.abc import Sequence

from generator.club import members
from generator.club.clubfile import read_email
from generator.keys.addresses import keep_addresses, read_addresses
from generator.operations.transaction import Transaction
from generator.results import Result
from generator.results.club import MemberListed


def set_member(tx: Transaction, name: str, emails: Sequence[str] | None, newcomers: Sequence[str] = ()) -> list[Result]:
    """Someone new is enrolled. With `emails` None, their addresses stay as they are."""
    club, addresses = tx.club, read_addresses(tx.club)
    (holder,) = members.holders_for(club, [name], list(newcomers))
    results, member = members.enrol(club, [holder]), str(holder.member)
    if emails is not None:
        own = tuple(dict.fromkeys(read_email(email).lower() for email in emails if email.strip()))
        if own != addresses.get(member, ()):
            keep_addresses(club, addresses := addresses | {member: own})
    return [*results, MemberListed(holder.name, addresses.get(member, ()))]


def list_members(tx: Transaction) -> list[Result]:
    addresses = read_addresses(tx.club)
    return [MemberListed(name, addresses.get(member, ())) for member, name in tx.club.settings.members.items()]
