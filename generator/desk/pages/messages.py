"""Messages to players."""

from urllib.parse import quote, urlencode

from flask import request

from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, More, Page, ToCopy, at
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.gm.messages import messages
from generator.gm.receiving import receive
from generator.gm.transaction import Transaction
from generator.mail.message import read_mail
from generator.results import Result
from generator.results.messages import Message, Purpose
from generator.typed.refusal import listed
from generator.wording.messages import body, subject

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
    if written and not shown() and (kind != "reminder" or tx.club.register.sealed):
        parts += [
            f"For {listed(message.name for message in written)}. They hold hands, orders or links.",
            Buttons([uncover("Show the messages")]),
        ]
    else:
        parts += map(_draft, written)
    return Page(f"Write to the players: {_KINDS[kind].lower()}", parts)


def _draft(message: Message) -> More:
    query = urlencode({"subject": subject(message), "body": body(message).replace("\n", "\r\n")}, quote_via=quote)
    draft = Link("Open it in your mail program", f"mailto:{quote(message.address or '', safe='@')}?{query}")
    to = f"{message.name} ({message.address or 'no address on file'})"
    return More(to, [Buttons([draft]), ToCopy(subject(message), body(message))])


@screen("/tray")
def take_in(_: Transaction) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Result]:
        return receive(tx, read_mail(answers["text"].encode(), "the e-mail"), "the e-mail", None, anyway=False)

    return Page(
        "Take in an e-mail", [Field("text", "Paste it here", "textarea", required=True)], Action("Take it in", run)
    )
