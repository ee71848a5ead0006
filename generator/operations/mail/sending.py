"""Sending the GM's messages through the mailbox, or ticking off those that went from the GM's own mail program."""

import smtplib
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from msgspec import structs

from generator.club import disk
from generator.english import listed
from generator.mail import mailbox
from generator.mail.outtray import digest, out_tray, save_out_tray
from generator.mail.writing import as_email
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.mail import MailboxFailed
from generator.outcomes.messages import Draft
from generator.refusal import Refusal, as_refusal

_TODAY = timedelta(hours=12)
_REFUSED = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, smtplib.SMTPNotSupportedError, ValueError)


def can_send(tx: Transaction) -> bool:
    return mailbox.stored_mailbox(tx.club) is not None


def send(tx: Transaction, drafts: Sequence[Draft]) -> list[Outcome]:
    """They go once the transaction is safe. A reply that does not go is given back, so that its words are not lost."""
    tx.errands.append(partial(_send, tx, mailbox.the_mailbox(tx.club), drafts))
    return []


def _send(tx: Transaction, box: mailbox.Mailbox, drafts: Sequence[Draft]) -> list[Outcome]:
    sent, went, failures = out_tray(tx.club).sent, list[Draft](), list[Refusal]()
    before = [one for one in drafts if (last := sent.get(_whose(tx, one))) and last[0] == digest(tx.club, one.text)]
    before = [one for one in before if abs(tx.now - sent[_whose(tx, one)][1]) < _TODAY]
    due = [one for one in drafts if one.address and one not in before]
    try:
        if due:
            _post(tx, box, due, went, failures)
    except Refusal as refusal:
        failures.append(refusal)
    nowhere, stayed = [one for one in drafts if not one.address], [one for one in due if one not in went]
    lines = [f"Sent to {_names(went)}."] if went else []
    if before:
        lines.append(f"The same message has gone to {_names(before)} today, and was not sent again.")
    if nowhere:
        lines.append(f"No address is on file for {_names(nowhere)}.")
    if stayed:
        lines.append(f"Not sent to {_names(stayed)}. Sending again will try only those.")
    return [
        *([said(*lines)] if lines else []),
        *map(MailboxFailed, failures),
        *(one for one in stayed if one.purpose == "reply"),
    ]


def _names(drafts: Sequence[Draft]) -> str:
    return listed(one.name or str(one.address) for one in drafts)


def _post(tx: Transaction, box: mailbox.Mailbox, due: list[Draft], went: list[Draft], failures: list[Refusal]) -> None:
    with mailbox.sending(box, box.login.password()) as server:
        _note(tx, [])  # What cannot be noted as sent would be sent again, so a full disk must stop the first.
        for one in due:
            try:
                server.send_message(as_email(one, tx.club.settings.name, box.address, tx.now))
            except _REFUSED as error:
                _note(tx, [], refused=_refused_for_good(error))
                failures.append(Refusal(f"the server would not take {one.name}'s message. Check {one.address}."))
                continue
            went.append(one)
            _note(tx, [one])


def _refused_for_good(error: Exception) -> list[str]:
    answers = error.recipients if isinstance(error, smtplib.SMTPRecipientsRefused) else {}
    return [address.lower() for address, (code, _) in answers.items() if code >= 500]


def _whose(tx: Transaction, draft: Draft) -> str:
    return f"{digest(tx.club, draft.address)} {digest(tx.club, draft.name, draft.purpose, draft.thread)}"


def _note(tx: Transaction, went: Sequence[Draft], refused: Sequence[str] = ()) -> None:
    out = out_tray(tx.club)
    bounced = out.bounced | {digest(tx.club, address): tx.now for address in refused}
    sent = out.sent | {_whose(tx, one): (digest(tx.club, one.text), tx.now) for one in went}
    ticked = out.ticked | {one.mark: tx.now for one in went if one.mark}
    try:
        save_out_tray(tx.club, structs.replace(out, sent=sent, ticked=ticked, bounced=bounced), tx.now)
    except OSError as error:  # Further out it would be taken for the server's.
        raise as_refusal(error) from None


def tick_off(tx: Transaction, mark: str, *, done: bool) -> list[Outcome]:
    """It is no change to the club, so it is written at once, and nothing is pushed."""
    with disk.locked(tx.club.home):
        out = out_tray(tx.club)
        ticked = out.ticked | {mark: tx.now} if done else {one: at for one, at in out.ticked.items() if one != mark}
        save_out_tray(tx.club, structs.replace(out, ticked=ticked), tx.now)
    return []
