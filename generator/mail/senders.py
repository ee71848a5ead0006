"""Who sent a message. A sender is a person, and an address may be shared, a mailing list's, or the club's own."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parseaddr
from functools import cached_property

from generator.club.club import Club
from generator.club.members import member_named
from generator.english import listed
from generator.keys.addresses import read_addresses
from generator.mail.mailbox import stored_mailbox
from generator.mail.quoting import Layout
from generator.mail.tray import Mail
from generator.parsing.text import fold
from generator.refusal import Refusal


@dataclass(frozen=True)
class Sender:
    member: str | None = None
    """Who it seems to be."""
    doubt: str = ""
    """Why the GM must say."""
    could_be: tuple[str, ...] = ()
    name: str = ""
    address: str = ""
    """The writer's own: never a list's or the club's."""
    on_file: bool = False
    """It came straight from an address that is this member's alone."""

    @property
    def sure(self) -> bool:
        return bool(self.member and not self.doubt)

    @property
    def members(self) -> set[str]:
        return {*self.could_be, *filter(None, [self.member])}


class AddressBook:
    def __init__(self, club: Club) -> None:
        self.club, self.names = club, club.settings.members
        self.owners: dict[str, tuple[str, ...]] = {}
        for member, addresses in read_addresses(club).items():
            for address in addresses if member in self.names else ():
                self.owners[address] = (*self.owners.get(address, ()), member)
        self.clubs_own = {club.settings.email.lower()} if club.settings.email else set()
        with suppress(Refusal):
            if box := stored_mailbox(club):
                self.clubs_own.add(box.address.lower())

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        firsts = {re.escape(fold(name).split()[0]) for name in self.names.values()}
        return re.compile(rf"(?<!\w)(?:{'|'.join(sorted(firsts)) or '(?!)'})(?!\w)")

    def names_a_member(self, text: str) -> bool:
        return bool(self._any_name.search(fold(text)))

    def is_a_members(self, line: str) -> bool:
        """Of a From line."""
        return not self.is_the_clubs(line) and bool(self._written_by(line).members)

    def is_the_clubs(self, line: str) -> bool:
        return _split(line)[1] in self.clubs_own

    def sender_of(self, mail: Mail, layout: Layout) -> Sender:
        sender = self._written_by(layout.sender, None if layout.forwarder else mail)
        if layout.forwarder or (mail.source == "mailbox" and not mail.sender):
            sender, outer = replace(sender, on_file=False), self._written_by(layout.forwarder, mail)
            if not self.is_the_clubs(layout.forwarder) and not outer.members == sender.members != set():
                doubt = f"{outer.name or 'someone else'} seems to have passed it on."
                return replace(sender, doubt=doubt, could_be=tuple(sender.members | outer.members), address="")
        elif not (mail.sender or "@" in layout.sender):
            return replace(sender, on_file=sender.sure)  # The GM pasted it, from a program that shows only the name.
        if sender.sure and mail.spam:
            return replace(sender, doubt="it was in the spam folder, so its sender may be forged.")
        if sender.sure and sender.member not in self.owners.get(sender.address, ()):
            return replace(sender, doubt="" if sender.on_file else self.not_on_file(str(sender.member)))
        return sender

    def not_on_file(self, member: str) -> str:
        return f"it does not come from an address that is on file for {self.names[member]}."

    def _written_by(self, line: str, mail: Mail | None = None) -> Sender:
        name, address = _split(line)
        name, *via = re.split(r"(?i) via ", name, maxsplit=1)
        name, reply_to = name.strip("'\" "), _split(mail.reply_to)[1] if mail else ""
        is_listed = bool(mail and mail.listed)
        rewritten = bool(via) or (is_listed and reply_to != address and reply_to in self.owners)
        if rewritten:
            address = "" if reply_to == address else reply_to
        surname, _, first = name.partition(", ")
        named = member_named(self.club, name) or member_named(self.club, f"{first} {surname}")
        owners = self.owners.get(address, ())
        if address in self.clubs_own:
            owners, address = tuple(one for one in owners if one == named), ""
        elif is_listed and not (rewritten or owners):
            address = ""
        if len(owners) > 1:
            whose = listed(self.names[one] for one in owners)
            return Sender(None, f"{whose} share {address}, so it does not say who wrote.", owners, name, address)
        if owners and named and named not in owners:
            doubt = f"it has {self.names[named]}'s name, but {self.names[owners[0]]}'s address."
            return Sender(None, doubt, (named, *owners), name)
        return Sender(owners[0] if owners else named, "", (), name, address, bool(owners) and not rewritten)


def _split(line: str) -> tuple[str, str]:
    """A pasted From line may have a name alone, or a comma that no quotation marks protect."""
    if "@" not in line:
        return line, ""
    if match := re.fullmatch(r'([^"<>@]*)(?:<|\[mailto:)([^\s<>\]]+@[^\s<>\]]+)[>\]]\s*', line):
        return match[1].strip(), match[2].lower()
    name, address = parseaddr(line)
    return name, address.lower()
