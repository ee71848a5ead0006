"""Messages to players."""

from urllib.parse import quote, urlencode

from flask import request

from generator.desk.parts import Action, Buttons, Item, Link, More, Page, ToCopy, at
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.english import listed
from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.mail.mailbox import stored_mailbox
from generator.operations.mail.mailbox import send_notes
from generator.operations.mail.write_to_players import messages
from generator.operations.transaction import Transaction
from generator.outcomes.messages import Message, Purpose

_KINDS: dict[Purpose, str] = {"news": "News", "reminder": "Reminders", "receipt": "Receipts", "welcome": "Welcomes"}


@screen("/messages")
def to_players(tx: Transaction) -> Page:
    kind: Purpose = next((kind for kind in _KINDS if kind == request.args.get("kind")), "news")
    only = [member for member in request.args.getlist("member") if member]
    others = [Link(label, at("/messages", kind=other, member=only)) for other, label in _KINDS.items() if other != kind]
    parts: list[Item] = [Buttons(others)]
    results = messages(tx, kind, None, only)
    written = [result for result in results if isinstance(result, Message)]
    parts += [result for result in results if not isinstance(result, Message)]
    title = f"Write to the players: {_KINDS[kind].lower()}"
    if written and not shown() and (kind != "reminder" or tx.club.register.sealed):
        parts += [
            f"For {listed(message.name for message in written)}. They hold hands, orders or links.",
            Buttons([uncover("Show the messages")]),
        ]
        return Page(title, parts)
    parts += map(_draft, written)
    if not (written and stored_mailbox(tx.club)):
        return Page(
            title,
            [*parts, Buttons([Link("Set up a mailbox, to send them all at once", "/mailbox")])] if written else parts,
        )
    key = club_key(tx.club).tray_key
    facts = {f"The version of {one.name}'s message": seals.digest(key, repr(one))[:6] for one in written}
    return Page(title, parts, Action("Send them all", lambda tx, _: send_notes(tx, written), facts=facts))


def _draft(message: Message) -> More:
    query = urlencode({"subject": message.subject, "body": message.body.replace("\n", "\r\n")}, quote_via=quote)
    draft = Link("Open it in your mail program", f"mailto:{quote(message.address or '', safe='@')}?{query}")
    to = f"{message.name} ({message.address or 'no address on file'})"
    return More(to, [Buttons([draft]), ToCopy(message.subject, message.body)])
