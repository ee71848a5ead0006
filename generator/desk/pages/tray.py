"""The in-tray: bringing e-mails in, and finding them again."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from flask import request

from generator.desk.pages.sheet import SHEET, sheet_page
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Listing, Option, Page, at
from generator.desk.screens import screen, screens
from generator.desk.showing import shown
from generator.mail.message import read_mail, read_path
from generator.mail.sheet_state import sheet_state
from generator.operations.mail import in_tray
from generator.operations.mail.mailbox import fetch_mail
from generator.operations.mail.receive_mail import receive
from generator.operations.mail.unseen_words import play_as
from generator.operations.transaction import Transaction
from generator.orders import inbox
from generator.orders.orderfile import PRESS_LIMIT
from generator.outcomes import Caution, Outcome, nothing_done, said, when
from generator.outcomes.mail import (
    MailboxFailed,
    MailFetched,
    MailSeenBefore,
    MailUnrelated,
    Shelf,
    TrayItem,
)
from generator.outcomes.messages import Bounced
from generator.outcomes.orders import MailedOrderStands, OrderRefused
from generator.parsing.text import clean, one_line
from generator.refusal import Refusal
from generator.reports.press import press_html

FETCH = Link("Fetch the mail", "/tray/fetch", post=True)
_BACK = Link("In-tray", "/tray")
_MOST_FOUND = 100


@screen("/tray")
def tray_page(tx: Transaction) -> Page:
    ways = [FETCH] if tx.club.settings.mailbox else []
    ways += [Link("Paste or add e-mails", "/tray/add"), Link("Find an earlier message", "/tray/find")]
    state, count = sheet_state(tx.club), len(tx.tray.ids("waiting")) + len(tx.tray.ids("unread"))
    if shown() and "ask" in request.args and count and not (state.asked or state.gm):
        return _do_you_run(tx, "Go on to the sheet", SHEET)
    if shown():
        return sheet_page(tx, ways)
    gm = tx.club.settings.members.get(state.gm or "")
    playing: list[Item] = [
        f"You run as {gm}, so the sheet covers the mail of your own races."
        if gm
        else "The sheet shows players' orders. If you run in a race yourself, say so before you fetch or open it.",
        Buttons([Link("Change that" if gm else "I run in a race", "/tray/playing")]),
    ]
    if not count:
        return Page("The in-tray", ["It is empty.", Buttons(ways), *playing])
    opener = Link("Open the sheet", SHEET, style="primary")
    return Page("The in-tray", [f"Messages on the sheet: {count:,}.", Buttons([opener, *ways]), *playing])


@screen("/tray/playing")
def playing(tx: Transaction) -> Page:
    return _do_you_run(tx, "Save", "/tray")


def _do_you_run(tx: Transaction, label: str, then: str) -> Page:
    members = sorted(tx.club.settings.members.items(), key=lambda pair: pair[1].casefold())
    options = [Option("", "I do not run, or need nothing covered"), *(Option(one, name) for one, name in members)]
    about = "If you do, each message that touches one of your races stays wholly covered until you uncover it."
    who = Field("member", "Which member are you?", "select", sheet_state(tx.club).gm or "", options=options)
    action = Action(label, lambda tx, answers: play_as(tx, answers["member"]), then)
    return Page("Do you run in a race?", [about, who], action, _BACK)


@screens.post("/tray/press")
def as_printed() -> str:
    return press_html(clean(request.form["typed"]).strip()[:PRESS_LIMIT])


def _listing(items: list[TrayItem]) -> Listing:
    states = {"waiting": "Waits", "unread": "To be read", "done": "Dealt with", "other": "Put aside"}
    rows: list[list[str | Link]] = [
        [Link(one.sender or "Unknown", at("/tray", show=1, id=one.id)), one.subject, when(one.sent), states[one.shelf]]
        for one in items
    ]
    return Listing("Messages", ["From", "Subject", "Sent", "State"], rows)


def taken_in(outcomes: list[Outcome]) -> list[Outcome]:
    """In brief, and with no word of any order."""
    told = [
        one
        for one in outcomes
        if isinstance(one, MailFetched | MailboxFailed | MailUnrelated | MailSeenBefore | Bounced | Caution)
    ]
    unread = [one for one in outcomes if isinstance(one, OrderRefused) and one.refusal.file]
    counted = sum(isinstance(one, MailedOrderStands) for one in outcomes)
    return outcomes if nothing_done(outcomes) else [*told, *unread, said(f"Orders that counted at once: {counted}.")]


@screen("/tray/add")
def add(_: Transaction) -> Page:
    def take(tx: Transaction, answers: Answers) -> list[Outcome]:
        mails = read_mail(answers["text"].encode(), "What you pasted") if answers["text"] else []
        with TemporaryDirectory(prefix="finishpost-") as scratch:
            for upload in (*answers["files"], *answers["folder"]):
                if not inbox.is_ignored(upload.name.rpartition("/")[2]):
                    (saved := Path(scratch, "upload")).write_bytes(upload.data)
                    mails += read_path(saved, one_line(upload.name))
        if not mails:
            raise Refusal("paste a message, or choose some files.")
        return taken_in(receive(tx, mails))

    parts = [
        Field("text", "Paste a message", "textarea", hint="With its From and Sent lines, if you can."),
        Field("files", "Or drop files here", "file", hint="Saved e-mails (.eml or .msg), text files, or an mbox."),
        Field("folder", "Or choose a folder of them", "folder"),
    ]
    mailbox = Buttons([Link("Have them fetched from a mailbox", "/mailbox")])
    return Page("Paste or add e-mails", [mailbox, *parts], Action("Take them in", take, SHEET), _BACK)


@screen("/tray/fetch")
def fetch(_: Transaction) -> Page:
    action = Action("Fetch the mail", lambda tx, _: taken_in(fetch_mail(tx)), f"{SHEET}&ask=1")
    return Page("Fetch the mail", ["Nothing in the mailbox is altered."], action, _BACK)


@screen("/tray/find")
def find(tx: Transaction) -> Page:
    asked: list[str] = []

    def look_for(_: Transaction, answers: Answers) -> list[Outcome]:
        asked.append(answers["words"] or "")
        return []

    words = request.args.get("words", "")
    parts: list[Item] = [Field("words", "Words to look for", value=words, hint="Left blank, it lists the newest.")]
    if shown():
        items = [
            one for one in in_tray.list_tray(tx, get_args(Shelf), words, covering=True) if isinstance(one, TrayItem)
        ]
        newest = sorted(items, key=lambda item: item.sent, reverse=True)[:_MOST_FOUND]
        parts.insert(0, _listing(newest) if newest else "No message has those words.")
        parts += ["Mail that touches the races that you run in is not searched."] if sheet_state(tx.club).gm else []
    action = Action("Find", look_for, lambda _: at("/tray/find", show=1, words=asked[0]), how="alone")
    return Page("Find an earlier message", parts, action, _BACK)
