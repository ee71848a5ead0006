"""Using the GM's mailbox: setting it up, and fetching from it."""

from contextlib import suppress
from functools import partial

from msgspec import structs

from generator.club.clubfile import read_email
from generator.keys.addresses import read_addresses
from generator.mail import fetching, mailbox
from generator.operations.club.settings import change_setting
from generator.operations.mail.receive_mail import receive
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.mail import MailboxFailed, MailFetched
from generator.parsing.text import one_line
from generator.refusal import Refusal, Remedy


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
        since=tx.now - fetching.LOOK_BACK,
    )
    with suppress(Refusal):
        old = mailbox.stored_mailbox(club)
        if old and (old.user, old.imap, old.folder) == (box.user, box.imap, box.folder):
            box = structs.replace(old, address=address, smtp=box.smtp)
    taken = mailbox.try_out(box, password or box.login.password())
    if password:
        box.login.keep(taken)
    change_setting(tx, "mailbox", "yes")
    if club.settings.email is None:
        change_setting(tx, "email", address)
    club.writes.append(partial(mailbox.save_mailbox, club, box))
    line = f"The club now uses the mailbox {address}. Turns close only on this computer, after a fetch."
    return [said(line, Remedy("fetch mail"))]


def drop_mailbox(tx: Transaction) -> list[Outcome]:
    if tx.club.settings.mailbox:
        change_setting(tx, "mailbox", "no")
    return [said("The club no longer uses a mailbox.")]


def fetch_mail(tx: Transaction) -> list[Outcome]:
    """How far it got is written last, so a message is fetched again unless it is safely in."""
    box, members = mailbox.the_mailbox(tx.club), {one for own in read_addresses(tx.club).values() for one in own}
    mails, box, failure = fetching.fetch(box, tx.now, members)
    new = [mail for mail in mails if tx.tray.shelf_of(mail.id) is None]
    outcomes = [MailFetched(len(new)), *receive(tx, new)] if mails or not failure else []
    tx.errands.append(partial(mailbox.save_mailbox, tx.club, box))
    return [*outcomes, MailboxFailed(failure)] if failure else outcomes
