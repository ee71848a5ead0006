"""Messages to players, and those that came back."""

from flask import request

from generator.club.clubfile import read_email
from generator.club.members import find_member
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, More, Page, ToCopy, at
from generator.desk.screens import screen
from generator.desk.showing import shown
from generator.english import listed, sentence
from generator.keys.addresses import read_addresses
from generator.mail.outtray import digest
from generator.operations.mail.bounces import bounces, clear_bounce
from generator.operations.mail.own_paragraphs import Paragraphs, keep_paragraphs, kept_paragraphs, read_paragraph
from generator.operations.mail.sending import can_send, tick_off
from generator.operations.mail.write_to_players import drafts_of, messages, send_notes
from generator.operations.people.membership import set_member
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.messages import Bounced, Message, Purpose
from generator.reports.blocks import Heading

_KINDS: dict[Purpose, str] = {"news": "News", "reminder": "Reminders", "receipt": "Receipts", "welcome": "Welcomes"}


def _asked_for() -> tuple[Purpose, list[str]]:
    kind: Purpose = next((kind for kind in _KINDS if kind == request.args.get("kind")), "news")
    return kind, [member for member in request.args.getlist("member") if member]


@screen("/messages")
def to_players(tx: Transaction) -> Page:
    (kind, only), mailbox = _asked_for(), can_send(tx)
    outcomes, kept = messages(tx, kind, None, only), kept_paragraphs(tx, kind)
    written = [one for one in outcomes if isinstance(one, Message)]
    others = [Link(label, at("/messages", kind=other, member=only)) for other, label in _KINDS.items() if other != kind]
    parts: list[Item] = [Buttons(others), *(one for one in outcomes if not isinstance(one, Message))]
    title = f"Write to the players: {_KINDS[kind].lower()}"
    if not written:
        return Page(title, parts)
    covered = not shown() and (kind != "reminder" or tx.club.register.sealed)
    sends = mailbox and request.form.get("pressed") != "show"

    def act(tx: Transaction, answers: Answers) -> list[Outcome]:
        for_one = kept.for_one | {one.member: answers[f"for-{one.member}"] or "" for one in written}
        typed = Paragraphs(answers["everyone"] or "", {member: text for member, text in for_one.items() if text})
        keep_paragraphs(tx, kind, typed)
        return send_notes(tx, [typed.added_to(one) for one in written]) if sends else []

    parts += [sentence(f"For {listed(one.name for one in written)}"), *_paragraph_fields(written, kept)]
    show = "Show the messages" if covered else "Put your words into the messages"
    if covered:
        parts.append("The messages hold hands, orders or links, so they are covered until you ask.")
    if mailbox or not covered:
        parts.append(Buttons([Link(show, "show", style="submit")]))
    if not covered:
        parts += _as_they_stand(tx, [kept.added_to(one) for one in written], mailbox=mailbox)
    if not mailbox:
        parts.append(Buttons([Link("Set up a mailbox, to send them all at once", "/mailbox")]))
    facts = {f"The version of {one.name}'s message": digest(tx.club, one)[:6] for one in written} if mailbox else {}
    then = "/" if sends else at("/messages", kind=kind, member=only, show=1)
    return Page(title, parts, Action("Send them all" if mailbox else show, act, then, facts))


def _paragraph_fields(written: list[Message], kept: Paragraphs) -> list[Item]:
    hint = "It comes just after what you need from them, and is kept until a turn is played."
    own = [
        Field(f"for-{one.member}", f"For {one.name}", "textarea", kept.for_one.get(one.member, ""), read=read_paragraph)
        for one in written
    ]
    having = [one.name for one in written if one.member in kept.for_one]
    return [
        Field("everyone", "A paragraph for everyone, if you like", "textarea", kept.for_all, hint, read=read_paragraph),
        More(f"A paragraph for one player{f' (written for {listed(having)})' if having else ''}", own),
    ]


def _as_they_stand(tx: Transaction, written: list[Message], *, mailbox: bool) -> list[Item]:
    drafts = drafts_of(tx, written)
    if not mailbox:
        return [Heading(2, "The drafts"), "Each is ticked off when you open it.", *drafts]
    return [
        More(f"{one.name} ({one.address}){', sent' if one.done else ''}", [ToCopy(one.subject, one.body)])
        if one.address
        else one
        for one in drafts
    ]


@screen("/messages/<any(done, undone):state>/<mark>")
def ticked(_: Transaction, state: str, mark: str) -> Page:
    kind, only = _asked_for()
    back = at("/messages", kind=kind, member=only, show=1)
    action = Action("Save", lambda tx, _: tick_off(tx, mark, done=state == "done"), back, how="alone")
    return Page("Tick off a draft", [], action)


@screen("/bounces/<typed>")
def came_back(tx: Transaction, typed: str) -> Page:
    member = find_member(tx.club, typed)
    found = next((one for one in bounces(tx) if isinstance(one, Bounced) and one.member == member), None)
    if found is None:
        return Page("Mail that came back", ["It is dealt with."], back=Link("Front page", "/"))

    def mend(tx: Transaction, answers: Answers) -> list[Outcome]:
        outcomes = clear_bounce(tx, member)
        if answers["address"].lower() != found.address:
            outcomes += set_member(tx, found.name, [answers["address"], *read_addresses(tx.club)[member][1:]])
        return outcomes

    hint = "Give a new one, or leave it if it works again. You can then write to them afresh."
    address = Field("address", "Their address", value=found.address, hint=hint, required=True, read=read_email)
    parts: list[Item] = [f"Your e-mail to {found.address} was not delivered.", address]
    action = Action("It is dealt with", mend, at("/messages", member=member))
    return Page(f"Mail to {found.name} came back", parts, action, Link("Front page", "/"))
