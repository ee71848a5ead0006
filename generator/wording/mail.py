"""Mail in and out."""

from generator.english import counted, listed
from generator.outcomes import Outcome
from generator.outcomes import mail as r
from generator.refusal import Remedy
from generator.wording.parts import Words, when

_SHOWN = 600
PRESS_KINDS: dict[r.PressKind, str] = {
    "signed": "Press",
    "unsigned": "Unsigned press",
    "statement": "End-game statement",
}


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.MailOpened(sender, subject):
            yield f"From: {sender or 'not given'}"
            if subject:
                yield f"Subject: {subject}"
        case r.MailSeenBefore(sender, subject):
            yield f"You have dealt with this already: {subject or 'a message'}, from {sender or 'an unknown sender'}."
        case r.MailWaits(name, why, left):
            yield f"It waits in the in-tray{': ' if why else '.'}{' Also, '.join(why)}{left_unread(left)}"
            yield Remedy("see message", value=name)
        case r.MailLeftUnread(earlier_order, unread, left):
            yield f"It is in the in-tray for you to read.{left_unread(left)}"
            if earlier_order:
                yield "A quoted or earlier message in it has an order too, which was not taken in."
            if unread:
                yield f"It also says, and this was not read as an order or as press: {unread[:_SHOWN]}"
        case r.MailUnrelated(senders):
            some = listed([*list(dict.fromkeys(senders))[:10], *(["others"] if len(set(senders)) > 10 else [])])
            yield f"Put aside as nothing to do with the club: {counted(len(senders), 'message')}, from {some}."
            yield Remedy("find mail")
        case r.MailTakenIn(orders, waiting):
            yield f"Orders that counted at once: {orders}. Messages that wait for you: {len(waiting)}."
        case r.MailDismissed(count):
            yield f"Taken out of the in-tray: {counted(count, 'message')}."
        case r.TrayItem():
            yield from _item(outcome)
        case r.TrayEmpty():
            yield "No message is there."
        case r.MailboxSet(None):
            yield "The club no longer uses a mailbox."
        case r.MailboxSet(address):
            yield f"The club now uses the mailbox {address}. Turns close only on this computer, after a fetch."
            yield Remedy("fetch mail")
        case r.MailFetched(count):
            yield f"Fetched {counted(count, 'new message')}."
        case r.NotesSent(went, went_before, no_address, not_sent):
            yield f"Sent to {listed(went or ['nobody'])}."
            if went_before:
                yield f"The same message has gone to {listed(went_before)} today, and was not sent again."
            if no_address:
                yield f"No address is on file for {listed(no_address)}."
            if not_sent:
                yield f"Not sent to {listed(not_sent)}. Sending again will try only those."


def left_unread(left: tuple[str, ...]) -> str:
    return f" Attached, and not read: {listed(left)}." if left else ""


def remark_on(one: r.Suggestion) -> str:
    said = [
        f"With press: {one.press}" if one.press else "",
        "It is from a quoted message." if one.quoted else "",
        one.warning,
    ]
    return " ".join(filter(None, said))


def _item(item: r.TrayItem) -> Words:
    yield f"== {item.id}: from {item.sender or 'an unknown sender'}, {when(item.sent)} =="
    yield f"Subject: {item.subject or 'none'}"
    yield from (f"  | {line}" for line in item.text.split("\n"))
    if item.why or item.left:
        yield f"{'It waits because ' if item.why else ''}{' Also, '.join(item.why)}{left_unread(item.left)}".strip()
    for number, one in enumerate(item.suggestions, 1):
        yield f"{number}. {one.race}, {one.turn_words}, {one.runner}: {one.in_full}. {remark_on(one)}".strip()
    yield from (f"It asks for: {wish}" for wish in item.wishes)
    for piece in item.press:
        yield f"{PRESS_KINDS[piece.kind] if piece.labelled else 'Perhaps more press'} for {piece.race}: {piece.text}"
    if item.shelf in ("waiting", "unread"):
        yield "It is only here for you to read." if item.shelf == "unread" else "It waits for you."
        yield Remedy("accept mail" if item.suggestions or item.press or item.wishes else "dismiss mail", value=item.id)
