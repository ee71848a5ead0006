"""Using the GM's mailbox: setting it up, fetching from it, and sending the players' notes."""

import smtplib
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial

from msgspec import structs

from generator.club.clubfile import read_email
from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.mail import mailbox
from generator.operations.club.settings import change_setting
from generator.operations.mail.receive_mail import receive
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.mail import MailboxFailed, MailboxSet, MailFetched, NotesSent
from generator.outcomes.messages import Message
from generator.parsing.text import one_line
from generator.refusal import Refusal

_TODAY = timedelta(hours=12)
_REFUSED = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, smtplib.SMTPNotSupportedError, ValueError)


def set_mailbox(
    tx: Transaction, address: str, imap: str, smtp: str, user: str | None, folder: str | None, password: str | None
) -> list[Outcome]:
    """Both servers are tried first. With no password, the one that this computer already has is used."""
    club, address = tx.club, read_email(address)
    box = mailbox.Mailbox(
        address=address,
        user=one_line(user or address),
        imap=mailbox.read_server(imap, 993),
        smtp=mailbox.read_server(smtp, 465),
        folder=one_line(folder or "INBOX"),
        since=tx.now - mailbox.FIRST_FETCH,
    )
    with suppress(Refusal):
        if (old := mailbox.stored_mailbox(club)) and (old.user, old.imap, old.folder) == (
            box.user,
            box.imap,
            box.folder,
        ):
            box = structs.replace(old, address=address, smtp=box.smtp)
    mailbox.try_out(box, password or mailbox.password_for(box))
    if password:
        mailbox.keep_password(box, password)
    change_setting(tx, "mailbox", "yes")
    if club.settings.email is None:
        change_setting(tx, "email", address)
    club.writes.append(partial(mailbox.save_mailbox, club, box))
    return [MailboxSet(address)]


def drop_mailbox(tx: Transaction) -> list[Outcome]:
    if tx.club.settings.mailbox:
        change_setting(tx, "mailbox", "no")
    return [MailboxSet(None)]


def fetch_mail(tx: Transaction) -> list[Outcome]:
    """How far it got is written last, so a message is fetched again unless it is safely in."""
    mails, box, failure = mailbox.fetch(mailbox.the_mailbox(tx.club), tx.now)
    new = [mail for mail in mails if tx.tray.shelf_of(mail.id) is None]
    outcomes = [MailFetched(len(new)), *receive(tx, new)] if mails or not failure else []
    tx.errands.append(partial(mailbox.save_mailbox, tx.club, box))
    return [*outcomes, MailboxFailed(failure)] if failure else outcomes


def send_notes(tx: Transaction, messages: Sequence[Message]) -> list[Outcome]:
    """Each goes only to the address on file. They are sent once the transaction is safe."""
    tx.errands.append(partial(_send, tx, mailbox.password_for(mailbox.the_mailbox(tx.club)), messages))
    return []


def _send(tx: Transaction, password: str, messages: Sequence[Message]) -> list[Outcome]:
    box = mailbox.the_mailbox(tx.club)  # As any earlier errand left it.
    key, failures = club_key(tx.club).tray_key, list[Outcome]()
    sent = {digest: at for digest, at in box.sent.items() if tx.now - at < _TODAY}
    digests = {
        one.name: seals.digest(key, repr((one.address, (one.subject, one.body)))) for one in messages if one.address
    }
    before = tuple(name for name, digest in digests.items() if digest in sent)
    due = [one for one in messages if one.address and one.name not in before]
    try:
        with mailbox.sending(box, password) as server:
            for one in due:
                try:
                    to = one.name, str(one.address)
                    server.send_message(mailbox.note((one.club, box.address), to, one.subject, one.body, tx.now))
                except _REFUSED:
                    failures.append(
                        MailboxFailed(Refusal(f"the server would not take {one.name}'s message. Check {one.address}."))
                    )
                    continue
                sent[digests[one.name]] = tx.now
                mailbox.save_mailbox(tx.club, structs.replace(box, sent=sent))
    except Refusal as refusal:
        failures.append(MailboxFailed(refusal))
    went, stayed = ([one.name for one in due if (digests[one.name] in sent) == gone] for gone in (True, False))
    nowhere = tuple(one.name for one in messages if not one.address)
    return [NotesSent(tuple(went), before, nowhere, tuple(stayed)), *failures]
