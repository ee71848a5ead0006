"""Mail to and from players."""

import json
import os
import sys
from pathlib import Path
from typing import get_args

import click

from generator.cli.common import PATH, at_a_keyboard, change, changed, club_option, enrol_option, look, looked
from generator.cli.output import require_private_terminal, say, warn
from generator.cli.showing import show, tell
from generator.mail import message
from generator.mail.mailbox import PASSWORD_VARIABLE
from generator.operations.mail import in_tray, receive_mail
from generator.operations.mail import mailbox as the_mailbox
from generator.operations.mail.bounces import clear_bounce
from generator.operations.mail.join_requests import accept_joining
from generator.operations.mail.own_paragraphs import Paragraphs
from generator.operations.mail.write_to_players import messages, send_notes
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.mail import MailWaits, Shelf, TrayItem
from generator.outcomes.messages import Message, Purpose
from generator.refusal import Refusal


def _show_taken(outcomes: list[Outcome]) -> None:
    show(outcomes)
    if any(isinstance(outcome, MailWaits) for outcome in outcomes):
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("files", metavar="[FILE or FOLDER]...", nargs=-1, type=PATH)
@click.option("--race", help="For an order that does not name its race.")
@click.option("--anyway", is_flag=True, help="Let an explicit order count in spite of any doubt.")
@club_option
def receive(files: list[Path], race: str | None, anyway: bool) -> None:
    """Take in saved e-mails: .eml, .msg, mbox or plain text. With no FILE, paste one in.

    What is beyond doubt counts at once. The rest waits in the in-tray, and the exit code is then 1.
    """
    require_private_terminal()
    if not files and at_a_keyboard():
        warn("Paste the e-mail. Then, on a new line, press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    mails = [mail for file in files for mail in message.read_path(file, str(file))]
    mails = mails if files else message.read_mail(sys.stdin.buffer.read(message.SIZE_LIMIT + 1), "the e-mail")
    if not mails:
        raise Refusal("there is no file in that folder.")
    _show_taken(changed(lambda tx: receive_mail.receive(tx, mails, race, anyway=anyway)))


@click.command()
@club_option
def fetch() -> None:
    """Take in what is new in the mailbox, as `receive` does. Nothing in the mailbox is altered."""
    require_private_terminal()
    _show_taken(changed(the_mailbox.fetch_mail))


@click.command()
@click.argument("address", required=False)
@click.option("--imap", metavar="HOST[:PORT]", help="The server to fetch from. By default its port is 993.")
@click.option("--smtp", metavar="HOST[:PORT]", help="The server to send through. By default its port is 465.")
@click.option("--user", help="By default, the address.")
@click.option("--folder", help="By default, the inbox.")
@click.option("--off", is_flag=True, help="Stop using a mailbox.")
@club_option
def mailbox(
    address: str | None, imap: str | None, smtp: str | None, user: str | None, folder: str | None, off: bool
) -> None:
    """Fetch orders from ADDRESS, and send notes from it. Turns then close only on this computer, after a fetch.

    The password is asked for, and kept in the system's keyring, unless it is in FINISHPOST_MAIL_PASSWORD.
    """
    require_private_terminal()
    if off:
        change(the_mailbox.drop_mailbox)
        return
    if not (address and imap and smtp):
        raise click.UsageError("Give ADDRESS, --imap and --smtp.")
    password = None if os.environ.get(PASSWORD_VARIABLE) else click.prompt("Password", hide_input=True)
    change(lambda tx: the_mailbox.set_mailbox(tx, address, imap, smtp, user, folder, password))


@click.group(invoke_without_command=True)
@click.option("--json", "wants_json", is_flag=True, help="Print them as JSON.")
@click.option("--find", metavar="WORDS", help="Look in all the mail that was ever taken in, dismissed or put aside.")
@club_option
@click.pass_context
def tray(ctx: click.Context, wants_json: bool, find: str | None) -> None:
    """Show the messages that wait for you, each with what it seems to order."""
    require_private_terminal()
    if ctx.invoked_subcommand:
        return
    shelves = get_args(Shelf) if find is not None else ("waiting", "unread")
    outcomes = looked(lambda tx: in_tray.list_tray(tx, shelves, find or ""))
    if not wants_json:
        show(outcomes)
        return
    tell([outcome for outcome in outcomes if isinstance(outcome, Caution)])
    say([json.dumps([_as_data(item) for item in outcomes if isinstance(item, TrayItem)], indent=2)])


def _as_data(item: TrayItem) -> dict[str, object]:
    keys = ("race", "turn", "runner", "order", "chosen")
    return {
        "id": item.id,
        "state": item.shelf,
        "sender": item.sender,
        "subject": item.subject,
        "date": item.sent.isoformat(),
        "text": item.text,
        "attachments": item.left,
        "suggestions": [{key: getattr(one, key) for key in keys} for one in item.suggestions],
        "press": [{"race": one.race, "kind": one.kind, "text": one.text} for one in item.press],
        "join": item.wishes,
        "gaps": item.gaps,
    }


_sender_option = click.option("--from", "sender", metavar="MEMBER", help="Who sent it.")


@tray.command("show")
@click.argument("name", metavar="ID")
@_sender_option
@club_option
def show_one(name: str, sender: str | None) -> None:
    """Show one message."""
    look(lambda tx: in_tray.show_message(tx, name, sender))


@tray.command()
@click.argument("name", metavar="ID")
@click.option("--only", type=int, multiple=True, metavar="N", help="Only the suggestion with this number.")
@click.option("--order", "orders", type=(str, str), multiple=True, metavar="RACE WORDS", help="Your own reading.")
@_sender_option
@click.option("--name", "newcomer", metavar="NAME", help="The name for someone who asks to join.")
@enrol_option
@club_option
def accept(
    name: str,
    only: list[int],
    orders: list[tuple[str, str]],
    sender: str | None,
    newcomer: str | None,
    newcomers: list[str],
) -> None:
    """Accept a message's suggestions and its labelled press. With --from, its address is kept for that member.

    A request to join makes its sender a member, enters them, and sends or prints their welcome.
    """

    def accepted(tx: Transaction) -> list[Outcome]:
        if receive_mail.reader_for(tx).read(tx.tray.open(name)).joining:
            return accept_joining(tx, name, name=newcomer, sender=sender, only=only or None, newcomers=newcomers)
        return in_tray.accept_message(tx, name, sender=sender, only=only or None, orders=orders)

    change(accepted)


@tray.command()
@click.argument("names", metavar="[ID]...", nargs=-1)
@club_option
def dismiss(names: list[str]) -> None:
    """Take messages out of the in-tray. By default, those that are only there to be read."""
    change(lambda tx: in_tray.dismiss(tx, names))


@click.command()
@click.argument("members", metavar="[MEMBER]...", nargs=-1)
@click.option("--kind", type=click.Choice(get_args(Purpose), case_sensitive=False), default="news", show_default=True)
@click.option("--say", "paragraph", metavar="TEXT", default="", help="A paragraph of your own, for each of them.")
@click.option("--send", is_flag=True, help="Send them through the mailbox, and do not print them.")
@click.option("--reached", is_flag=True, help="Write nothing. Mail to them came back, and you have dealt with it.")
@club_option
def notes(members: list[str], kind: Purpose, paragraph: str, send: bool, reached: bool) -> None:
    """Write one message for each player, or for these: what you need by when, where they stand, and their choices."""

    def written(tx: Transaction) -> list[Outcome]:
        outcomes = messages(tx, kind, None, members)
        own = [Paragraphs(paragraph).added_to(one) for one in outcomes if isinstance(one, Message)]
        return [*(one for one in outcomes if not isinstance(one, Message)), *(send_notes(tx, own) if send else own)]

    require_private_terminal()
    if reached and not members:
        raise click.UsageError("Name the MEMBER whom you have reached.")
    if reached:
        change(lambda tx: [one for member in members for one in clear_bounce(tx, member)])
    elif send:
        change(written)
    else:
        look(written)
