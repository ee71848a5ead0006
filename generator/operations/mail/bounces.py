"""Mail that came back. The GM is reminded until the member has another address, or the GM says that all is well."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial

from msgspec import structs

from generator.club.members import find_member
from generator.keys.addresses import read_addresses
from generator.mail.outtray import digest, out_tray, save_out_tray
from generator.mail.tray import Mail
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.messages import Bounced
from generator.refusal import Refusal


def note_bounces(tx: Transaction, mails: Iterable[Mail | Refusal]) -> list[Outcome]:
    """Before the mails are shelved, since one that is in the in-tray already has been noted."""
    new = (mail for mail in mails if isinstance(mail, Mail) and mail.bounced and tx.tray.shelf_of(mail.id) is None)
    failed = {digest(tx.club, address): tx.now for mail in new for address in mail.bounced}
    if not failed:
        return []
    tx.club.writes.append(partial(_change, tx, failed, ()))
    return _of_members(tx, failed)


def bounces(tx: Transaction) -> list[Outcome]:
    with suppress(Refusal):  # With no key, there are no addresses to go by.
        if bounced := out_tray(tx.club).bounced:
            return _of_members(tx, bounced)
    return []


def clear_bounce(tx: Transaction, typed: str) -> list[Outcome]:
    member = find_member(tx.club, typed)
    own = [digest(tx.club, address) for address in read_addresses(tx.club).get(member, ())]
    tx.errands.append(partial(_change, tx, {}, own))
    return [said(f"The e-mail that came back from {tx.club.settings.members[member]} is dealt with.")]


def _of_members(tx: Transaction, bounced: dict[str, datetime]) -> list[Outcome]:
    """Only the first of a member's addresses is written to."""
    club, addresses = tx.club, read_addresses(tx.club)
    return [
        Bounced(member, name, address, at.astimezone(club.settings.zone))
        for member, name in club.settings.members.items()
        for address in addresses.get(member, ())[:1]
        if (at := bounced.get(digest(club, address)))
    ]


def _change(tx: Transaction, failed: dict[str, datetime], cleared: Collection[str]) -> None:
    """What was sent is forgotten too, so that it can be sent again at once."""
    out = out_tray(tx.club)
    bounced = {address: at for address, at in (out.bounced | failed).items() if address not in cleared}
    sent = {whose: last for whose, last in out.sent.items() if whose.partition(" ")[0] not in failed}
    save_out_tray(tx.club, structs.replace(out, bounced=bounced, sent=sent), tx.now)
