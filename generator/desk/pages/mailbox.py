"""Setting up the GM's mailbox."""

import os
from contextlib import suppress

from generator.club.clubfile import read_email
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, More, Page
from generator.desk.screens import screen
from generator.mail.mailbox import PASSWORD_VARIABLE, read_server, stored_mailbox
from generator.operations.mail.mailbox import drop_mailbox, set_mailbox
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.refusal import Refusal

_BACK = Link("Club", "/club")


@screen("/mailbox")
def mailbox(tx: Transaction) -> Page:
    def save(tx: Transaction, answers: Answers) -> list[Outcome]:
        return set_mailbox(tx, *(answers[name] for name in ("address", "imap", "smtp", "user", "folder", "password")))

    def server(name: str, label: str, example: str) -> Field:
        def read(text: str) -> str:
            read_server(text, 993)
            return text

        value = "{}:{}".format(*getattr(box, name)) if box else ""
        return Field(
            name,
            label,
            value=value,
            hint=f"Your provider's help pages give it. Such as {example}",
            required=True,
            read=read,
        )

    password_hint = "Often an app password. It is kept in this computer's keyring."
    if os.environ.get(PASSWORD_VARIABLE):
        password_hint = f"Leave it blank. The one in {PASSWORD_VARIABLE} is used."
    box = None
    with suppress(Refusal):
        box = stored_mailbox(tx.club)
    parts: list[Item] = [
        "With a mailbox, one click fetches the players' e-mails, and one sends their notes. Nothing in it is altered, "
        "and nothing older than two weeks is read. Members' mail is looked for in the spam folder too. "
        "Turns then close only on this computer, after a fetch.",
        Field(
            "address",
            "Its address",
            value=box.address if box else tx.club.settings.email or "",
            required=True,
            read=read_email,
        ),
        Field("password", "Its password", "password", hint=password_hint),
        server("imap", "The IMAP server, for fetching", "imap.example.org"),
        server("smtp", "The SMTP server, for sending", "smtp.example.org, or smtp.example.org:587"),
        More(
            "User name and folder",
            [
                Field("user", "User name", value=box.user if box else "", hint="Left blank, the address."),
                Field("folder", "Folder", value=box.folder if box else "", hint="Left blank, the inbox."),
            ],
        ),
    ]
    if tx.club.settings.mailbox:
        parts.insert(1, Buttons([Link("Stop using a mailbox", "/mailbox/off", post=True)]))
    return Page("The mailbox", parts, Action("Try it, and save", save), _BACK)


@screen("/mailbox/off")
def off(_: Transaction) -> Page:
    return Page("Stop using a mailbox", ["The in-tray stays."], Action("Stop", lambda tx, _: drop_mailbox(tx)), _BACK)
