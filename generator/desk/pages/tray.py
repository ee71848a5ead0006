"""The in-tray: bringing e-mails in, and deciding on each that waits."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from flask import request

from generator.club.race import Race
from generator.desk.parts import (
    Action,
    Answers,
    Buttons,
    Field,
    Go,
    Item,
    Link,
    Listing,
    Marked,
    More,
    Option,
    Page,
    SideBySide,
    at,
    tick,
)
from generator.desk.screens import screen
from generator.desk.showing import shown, title_of, uncover
from generator.mail.message import read_mail, read_path
from generator.operations.mail import in_tray
from generator.operations.mail.join_requests import accept_joining, name_asked_for
from generator.operations.mail.mailbox import fetch_mail
from generator.operations.mail.receive_mail import reader_for, receive
from generator.operations.mail.write_to_players import just_over
from generator.operations.transaction import Transaction
from generator.orders import inbox
from generator.orders.orderfile import checked_press
from generator.outcomes import Caution, Outcome, nothing_done, when
from generator.outcomes.mail import (
    PRESS_KINDS,
    MailboxFailed,
    MailFetched,
    MailSeenBefore,
    MailTakenIn,
    MailUnrelated,
    MailWaits,
    NotesSent,
    PressKind,
    Shelf,
    TrayItem,
    left_unread,
    remark_on,
)
from generator.outcomes.messages import Message
from generator.outcomes.orders import MailedOrderStands, OrderRefused
from generator.outcomes.people import MemberListed
from generator.parsing.text import one_line
from generator.refusal import Refusal
from generator.reports.blocks import Heading

FETCH = Link("Fetch the mail", "/tray/fetch", post=True)
_OPEN = "/tray?show=1"
_BACK = Link("In-tray", "/tray")
_MOST_FOUND = 100


@screen("/tray")
def tray_page(tx: Transaction) -> Page:
    ways = [FETCH] if tx.club.settings.mailbox else []
    ways += [Link("Paste or add e-mails", "/tray/add"), Link("Find an earlier message", "/tray/find")]
    waiting, unread = len(tx.tray.ids("waiting")), len(tx.tray.ids("unread"))
    if not (waiting or unread or request.args.get("id")):
        return Page("The in-tray", ["It is empty.", Buttons([*ways, Link("Go to the front page", "/")])])
    if not shown():
        count = f"Waiting for you: {waiting}. Counted, with other words to read: {unread}. They show players' orders."
        return Page("The in-tray", [count, Buttons([uncover("Show the messages"), *ways])])
    outcomes = in_tray.list_tray(tx)
    items = [outcome for outcome in outcomes if isinstance(outcome, TrayItem)]
    faults: list[Item] = [outcome for outcome in outcomes if isinstance(outcome, Caution)]
    if name := request.args.get("id") or (waiting and items and items[0].shelf == "waiting" and items[0].id):
        (item,) = in_tray.show_message(tx, str(name), request.args.get("member"))
        assert isinstance(item, TrayItem)
        others = [one for one in items if one.id != item.id]
        page = _joining(tx, item) if item.wishes else _decide(tx, item)
        rest: list[Item] = [More(f"Also in the in-tray: {len(others)}", [_listing(others)])] if others else []
        return replace(page, parts=[*faults, *rest, *page.parts])
    parts: list[Item] = [
        *faults,
        "None of these holds up a turn, and any order marked in them has counted. Read what else they say.",
    ]
    for item in items:
        decide = Buttons([Link("Take press or another order from it", at("/tray", show=1, id=item.id))])
        parts += [Heading(2, item.sender or "An unknown sender"), *_message(item), decide]
    names = [item.id for item in items]
    action = Action(
        "I have read these", lambda tx, _: in_tray.dismiss(tx, names), facts={"The number to read": str(len(names))}
    )
    return Page("The in-tray", parts, action if items else None)


def _listing(items: list[TrayItem]) -> Listing:
    states = {"waiting": "Waits", "unread": "Counted", "done": "Dealt with", "other": "Put aside"}
    rows: list[list[str | Link]] = [
        [Link(one.sender or "Unknown", at("/tray", show=1, id=one.id)), one.subject, when(one.sent), states[one.shelf]]
        for one in items
    ]
    return Listing("Messages", ["From", "Subject", "Sent", "State"], rows)


def _message(item: TrayItem) -> list[Item]:
    marks = dict.fromkeys(item.counted, "counted") | {(one.start, one.end): "press" for one in item.press}
    for number, one in enumerate(item.suggestions, 1):
        marks[one.start, one.end] = " or ".join(filter(None, [marks.get((one.start, one.end)), str(number)]))
    pieces, done = list[tuple[str, str]](), 0
    for (start, end), tag in sorted(marks.items()):
        if start >= done:
            pieces += [(item.text[done:start], ""), (item.text[start:end], tag)]
            done = end
    about = f"{item.subject or 'No subject'}. Sent {when(item.sent)}.{left_unread(item.left)}"
    return [about, Marked([*pieces, (item.text[done:], "")])]


def _decide(tx: Transaction, item: TrayItem) -> Page:
    races = _races_of(tx, item.member)
    running = [race for race in races if not race.over]

    def accept(tx: Transaction, answers: Answers) -> list[Outcome]:
        typed = [(race.name, answers[f"turn-{race.name}"], answers[f"order-{race.name}"]) for race in running]
        press = []
        for key in [*map(str, range(len(item.press))), "new"]:
            if answers.get(f"press-{key}") and answers[f"as-{key}"]:
                race, kind = answers[f"as-{key}"].split()
                press.append((race, kind, answers[f"press-{key}"]))
        return in_tray.accept_message(
            tx,
            item.id,
            sender=item.member,
            remember=bool(answers.get("remember")),
            only=[int(number) for number in answers.get("readings", ())],
            orders=[order for order in typed if order[2]],
            press=press,
        )

    right: list[Item] = [f"{'Also,' if number else 'It waits because'} {why}" for number, why in enumerate(item.why)]
    right += [*_readings(tx, item), *_sender(tx, item), *_press(item, races)]
    if running:
        right.append(More("Change or add an order", [field for race in running for field in _own_reading(race)]))
    right += [Go(), Buttons([Link("Dismiss it", f"/tray/dismiss/{item.id}", post=True)])]
    facts = {"The message": item.id, "Its place": item.shelf}
    facts |= {
        f"Reading {number}": f"for {one.turn_words} of {one.race}" for number, one in enumerate(item.suggestions, 1)
    }
    title = f"From {item.sender or 'an unknown sender'}"
    return Page(title, [SideBySide(_message(item), right)], Action("Accept", accept, _OPEN, facts), _BACK)


def _joining(tx: Transaction, item: TrayItem) -> Page:
    read = reader_for(tx).read(tx.tray.open(item.id))
    assert read.joining
    member = request.args.get("member") or (read.member if read.by_address else None)

    def accept(tx: Transaction, answers: Answers) -> list[Outcome]:
        only, newcomers = [int(number) for number in answers.get("wishes", ())], answers.insisted("enrol")
        outcomes = accept_joining(tx, item.id, name=answers.get("name"), sender=member, only=only, newcomers=newcomers)
        return [one for one in outcomes if not isinstance(one, Message)]

    right: list[Item] = ["It asks to join. Accepting keeps their address, and writes their welcome."]
    if member:
        right.append(f"It is from {tx.club.settings.members.get(member, member)}, who is a member.")
    else:
        members = sorted(tx.club.settings.members.items(), key=lambda pair: pair[1].casefold())
        others = [Link(name, at("/tray", show=1, id=item.id, member=one)) for one, name in members]
        right.append(Field("name", "The new member's name", value=name_asked_for(read), required=True))
        right += [More("It is from someone who is a member already", [Buttons(others)])] if others else []
    wishes = list(enumerate(read.joining.wishes, 1))
    options = [
        Option(str(n), one.words, "It came after entries closed." if one.late else "") for n, one in wishes if one.games
    ]
    right += [wish.words for _, wish in wishes if not wish.games]
    right += (
        [Field("wishes", "Put them down for", "checkbox", tuple(one.value for one in options), options=options)]
        if options
        else []
    )
    right += [Go(), Buttons([Link("Dismiss it", f"/tray/dismiss/{item.id}", post=True)])]

    def then(outcomes: list[Outcome]) -> str:
        name = next(one.name for one in outcomes if isinstance(one, MemberListed))
        went = any(isinstance(one, NotesSent) and one.went for one in outcomes)
        return _OPEN if went else at("/messages", kind="welcome", show=1, member=name)

    action = Action("Accept", accept, then, {"The message": item.id, "Its place": item.shelf})
    return Page(f"From {item.sender or 'an unknown sender'}", [SideBySide(_message(item), right)], action, _BACK)


def _races_of(tx: Transaction, member: str | None) -> list[Race]:
    """Those that the sender is in, running or lately over."""
    races, _ = tx.club.readable([*tx.club.running(), *just_over(tx)])
    theirs = [race for race in races if member in {holder.member for holder in race.holders().values()}]
    return theirs if member else []


def _readings(tx: Transaction, item: TrayItem) -> list[Item]:
    options = [
        Option(
            str(number),
            f"{number}. {one.runner}, {title_of(tx.club, one.race)}, {one.turn_words}: {one.in_full}",
            remark_on(one),
        )
        for number, one in enumerate(item.suggestions, 1)
    ]
    clear = tuple(
        option.value for option, one in zip(options, item.suggestions, strict=True) if not (one.rival or one.warning)
    )
    return [Field("readings", "It seems to order", "checkbox", clear, options=options)] if options else []


def _sender(tx: Transaction, item: TrayItem) -> list[Item]:
    members = sorted(tx.club.settings.members.items(), key=lambda pair: pair[1].casefold())
    others = Buttons([Link(name, at("/tray", show=1, id=item.id, member=member)) for member, name in members])
    if item.member is None:
        return ["Who sent it? Choose a member, and it is read again as theirs.", others]
    name = tx.club.settings.members[item.member]
    parts: list[Item] = [More(f"It is not from {name}", [others])]
    if item.new_address:
        hint = "If no other is on file, their notes will go there."
        parts.insert(0, tick("remember", f"Keep {item.new_address} as {name}'s address", hint, ticked=True))
    return parts


def _press(item: TrayItem, races: list[Race]) -> list[Item]:
    options = [Option("", "Do not publish it")]
    for race in races:
        kinds: tuple[PressKind, ...] = ("statement", "unsigned") if race.over else ("signed", "unsigned")
        options += [Option(f"{race.name} {kind}", f"{PRESS_KINDS[kind]}: {race.settings.title}") for kind in kinds]

    def piece(key: str, label: str, text: str, chosen: str, hint: str = "") -> list[Item]:
        return [
            Field(f"press-{key}", label, "textarea", text, hint, read=checked_press),
            Field(f"as-{key}", f"{label}: how is it published?", "select", chosen, options=options),
        ]

    parts: list[Item] = []
    for number, one in enumerate(item.press if races else ()):
        fitting = [option.value for option in options if option.value.endswith(f" {one.kind}")]
        chosen = f"{one.race} {one.kind}" if f"{one.race} {one.kind}" in fitting else next(iter(fitting), "")
        parts += piece(
            str(number), "Its press" if one.labelled else "Perhaps more press", one.text, chosen if one.labelled else ""
        )
    new = piece("new", "The words", "", "", "Select them in the message, or type them.")
    return [*parts, More("Mark some words as press", new)] if races else []


def _own_reading(race: Race) -> list[Field]:
    title = race.settings.title
    return [
        Field(f"order-{race.name}", f"The order in {title}", hint="It takes the place of any reading for that turn."),
        Field(f"turn-{race.name}", f"Its turn in {title}", hint="Left blank, the open one."),
    ]


@screen("/tray/dismiss/<name>")
def dismiss(_: Transaction, name: str) -> Page:
    action = Action("Dismiss it", lambda tx, _: in_tray.dismiss(tx, [name]), _OPEN)
    return Page("Dismiss a message", ["It can still be found afterwards."], action, _BACK)


def taken_in(outcomes: list[Outcome]) -> list[Outcome]:
    """In brief, and with no word of any order."""
    told = [
        one
        for one in outcomes
        if isinstance(one, MailFetched | MailboxFailed | MailUnrelated | MailSeenBefore | Caution)
    ]
    unread = [one for one in outcomes if isinstance(one, OrderRefused) and one.refusal.file]
    counted = sum(isinstance(one, MailedOrderStands) for one in outcomes)
    waiting = tuple(one.id for one in outcomes if isinstance(one, MailWaits))
    return outcomes if nothing_done(outcomes) else [*told, *unread, MailTakenIn(counted, waiting)]


def _to_the_first_new(outcomes: list[Outcome]) -> str:
    return at(
        "/tray", show=1, id=[name for one in outcomes if isinstance(one, MailTakenIn) for name in one.waiting][:1]
    )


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
    return Page("Paste or add e-mails", [mailbox, *parts], Action("Take them in", take, _to_the_first_new), _BACK)


@screen("/tray/fetch")
def fetch(_: Transaction) -> Page:
    action = Action("Fetch the mail", lambda tx, _: taken_in(fetch_mail(tx)), _OPEN)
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
        items = [one for one in in_tray.list_tray(tx, get_args(Shelf), words) if isinstance(one, TrayItem)]
        newest = sorted(items, key=lambda item: item.sent, reverse=True)[:_MOST_FOUND]
        parts.insert(0, _listing(newest) if newest else "No message has those words.")
    action = Action("Find", look_for, lambda _: at("/tray/find", show=1, words=asked[0]), how="alone")
    return Page("Find an earlier message", parts, action, _BACK)
