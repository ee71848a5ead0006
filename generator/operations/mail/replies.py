"""The GM's answer to one message, in its thread."""

import re
from email.utils import parseaddr

from generator.club.clubfile import read_email
from generator.keys.addresses import read_addresses
from generator.mail.tray import Kept
from generator.operations.mail.receive_mail import reader_for
from generator.operations.mail.sending import can_send, send
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.messages import Draft
from generator.parsing.text import clean
from generator.refusal import Refusal

_LONGEST_THREAD = 10


def reply(tx: Transaction, kept: Kept, text: str, member: str | None) -> list[Outcome]:
    """A reply to a member may tell of their orders, so it goes to the address on file, whoever wrote in their name.

    It is given back as a draft if there is no mailbox, or no address that is surely the right person's.
    """
    if not (body := clean(text).strip()):
        raise Refusal("a reply needs some words.")
    mail, layout = kept.mail, reader_for(tx).read(kept).layout
    if member:
        name, address = tx.club.settings.members[member], next(iter(read_addresses(tx.club).get(member, ())), None)
    else:
        name, address = _person((mail.listed and mail.reply_to) or layout.sender)
    topic = layout.subject[:200] or tx.club.settings.name
    subject = topic if re.match(r"(?i)re:", topic) else f"Re: {topic}"
    thread = (*mail.references.split(), mail.message_id)[-_LONGEST_THREAD:] if mail.message_id else ()
    draft = Draft("reply", name, address, subject, f"{body}\n", thread)
    may_be_the_list = mail.listed and not member
    return send(tx, [draft]) if address and can_send(tx) and not may_be_the_list else [draft]


def _person(sender: str) -> tuple[str, str | None]:
    name, address = parseaddr(sender[:300])
    try:
        return name or address, read_email(address)
    except Refusal:
        return sender, None
