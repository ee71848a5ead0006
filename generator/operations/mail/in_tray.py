"""The GM's decisions on the messages that wait in the in-tray."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from generator.club.members import find_member
from generator.disciplines import has_gone_by, read_turn, turn_words
from generator.english import counted
from generator.keys.addresses import read_addresses
from generator.mail import doubts
from generator.mail.readings import Read, Reader, Reading, date_of, sent_at
from generator.mail.tray import Kept
from generator.operations.mail.emailed_orders import file_readings
from generator.operations.mail.receive_mail import reader_for, tell_races
from generator.operations.people.membership import set_member
from generator.operations.races.press import enter_press
from generator.operations.transaction import Transaction
from generator.operations.turns.enter_order import read_for
from generator.orders.orderfile import checked_press
from generator.outcomes import Caution, Outcome, Problem
from generator.outcomes.mail import MailDismissed, PressKind, PressSuggestion, Shelf, Suggestion, TrayEmpty, TrayItem
from generator.outcomes.press import PressEntered
from generator.parsing.text import fold
from generator.refusal import Refusal, Remedy


def list_tray(tx: Transaction, shelves: Sequence[Shelf] = ("waiting", "unread"), words: str = "") -> list[Outcome]:
    """Oldest first. With `words`, only those that have them."""
    reader, items, faults = reader_for(tx), list[TrayItem](), list[Outcome]()
    for shelf in shelves:
        for name in tx.tray.ids(shelf):
            try:
                kept = tx.tray.open(name)
            except Refusal as refusal:
                faults.append(Caution(refusal))
                continue
            if fold(words) in fold(f"{kept.mail.sender} {kept.mail.subject} {kept.mail.text}"):
                items.append(_item(tx, reader, kept, shelf, None))
    items.sort(key=lambda item: (shelves.index(item.shelf), item.sent))
    return [*faults, *items] if items else [*faults, TrayEmpty()]


def show_message(tx: Transaction, name: str, sender: str | None = None) -> list[Outcome]:
    kept = tx.tray.open(name)
    return [_item(tx, reader_for(tx), kept, tx.tray.shelf_of(name) or "done", sender and find_member(tx.club, sender))]


def _suggested(kept: Kept, read: Read) -> list[Reading]:
    settled = {one.slot for one in read.readings if one.start in kept.counted}
    return [one for one in doubts.suggestions(read) if one.slot not in settled]


def _item(tx: Transaction, reader: Reader, kept: Kept, shelf: Shelf, member: str | None) -> TrayItem:
    mail, read, zone = kept.mail, reader.read(kept, member), tx.club.settings.zone
    readings = _suggested(kept, read)
    slots, places = Counter(one.slot for one in readings), Counter(one.start for one in readings)
    unanswered = [f"it names {title}, but no order for that was understood." for title in read.unanswered]
    why = [] if kept.counted or shelf != "waiting" else [*doubts.doubts(mail, read), doubts.contradiction(read)]
    about = [one.race.name for one in read.readings] + [
        one for one, race in reader.races.items() if read.member in race.lanes
    ]
    return TrayItem(
        id=mail.id,
        shelf=shelf,
        sender=read.layout.sender,
        subject=read.layout.subject,
        sent=(
            date_of(next((line.sent for line in reversed(read.layout.own) if line.sent), ""), tx.club, tx.now)
            or kept.arrived
        ).astimezone(zone),
        text=mail.text,
        left=mail.left,
        member=read.member,
        new_address=None if read.by_address or not read.address else read.address,
        why=tuple(dict.fromkeys([*filter(None, why), *unanswered, *(fault.reason for fault in read.faults)])),
        counted=tuple((one.start, one.end) for one in read.readings if one.start in kept.counted),
        suggestions=tuple(_suggestion(one, rival=slots[one.slot] > 1 or places[one.start] > 1) for one in readings),
        press=tuple(
            PressSuggestion(one.start, one.end, next(iter(about), ""), one.kind, one.text, one.labelled)
            for one in read.press
        ),
        wishes=tuple(wish.words for wish in read.joining.wishes) if read.joining else (),
    )


def _suggestion(reading: Reading, *, rival: bool) -> Suggestion:
    open_race, sitting = reading.race, reading.race.sitting
    race, sent, warning = sitting.race, sent_at(reading), None
    opened = race.turns[-1].at if race.turns else None
    if has_gone_by(race, reading.turn):
        warning = "That turn has been played."
    elif reading.slot[2] == open_race.open and race.reopened:
        warning = "That turn was reopened, so this counts only if you enter it yourself, from the front page."
    elif reading.slot[2] == open_race.open:
        try:
            open_race.planner(reading.lane).order_now(reading.plan, sitting.state)
        except Refusal as refusal:
            warning = f"It is not legal: {refusal.reason}"
    if not (warning or reading.explicit) and sent and opened and sent < opened and reading.slot[2] == open_race.open:
        warning = "It was sent before the last turn was played, so it may be meant for that one."
    return Suggestion(
        start=reading.start,
        end=reading.end,
        race=race.name,
        turn=reading.slot[2],
        turn_words=turn_words(race, reading.slot[2]),
        runner=race.names()[reading.lane],
        order=reading.order,
        in_full=open_race.discipline.notation.for_readers(reading.turn, reading.order),
        press=reading.press,
        quoted=reading.quoted,
        rival=rival,
        warning=warning,
    )


def accept_message(
    tx: Transaction,
    name: str,
    *,
    sender: str | None = None,
    remember: bool = False,
    only: Sequence[int] | None = None,
    orders: Sequence[tuple[str, str | None, str]] = (),
    press: Sequence[tuple[str, PressKind, str]] | None = None,
) -> list[Outcome]:
    """By default, all its suggestions and its labelled press. Either all of it is done, or none.

    `only` numbers the suggestions from 1. `orders` are the GM's own readings, each a race, a turn and words, and
    `press` is each piece's race, kind and text.
    """
    kept, reader = tx.tray.open(name), reader_for(tx)
    read = reader.read(kept, sender and find_member(tx.club, sender))
    suggested = _suggested(kept, read)
    if only is None and not orders and suggested != _suggested(kept, reader.read(kept)):
        # The GM has not yet seen how it reads as this member's.
        tx.tray.put("waiting", kept := structs.replace(kept, member=read.member), {one.race.name for one in suggested})
        return [*tell_races(tx, reader), _item(tx, reader, kept, "waiting", None)]
    if only and not set(only) <= set(range(1, len(suggested) + 1)):
        raise Refusal(f"that message has {counted(len(suggested), 'suggestion')}.", remedy=Remedy("see tray"))
    own = [_as_the_gm_reads(tx, reader, read, *order) for order in orders]
    chosen = [one for number, one in enumerate(suggested, 1) if only is None or number in only]
    chosen = [one for one in chosen if one.slot not in {other.slot for other in own}]
    if len({one.slot for one in chosen}) < len(chosen) or len({one.start for one in chosen}) < len(chosen):
        raise Refusal(
            "two of those readings cannot both be meant. Choose one.", remedy=Remedy("choose reading", value=name)
        )
    chosen += own
    if press is None:
        pieces = _item(tx, reader, kept, "waiting", read.member).press
        press = [(piece.race, piece.kind, piece.text) for piece in pieces if piece.labelled and piece.race]
    if not (chosen or press):
        raise Refusal("there is nothing in that message to accept.", remedy=Remedy("dismiss mail", value=name))
    outcomes = _enter(tx, read, chosen, press)
    if remember and read.member and read.address and not read.by_address:
        addresses = [*read_addresses(tx.club).get(read.member, ()), read.address]
        outcomes += set_member(tx, tx.club.settings.members[read.member], addresses)
    return outcomes + _put_by(tx, [structs.replace(kept, counted=(*kept.counted, *(one.start for one in chosen)))])


def _as_the_gm_reads(tx: Transaction, reader: Reader, read: Read, name: str, turn: str | None, words: str) -> Reading:
    race = reader.races.get(tx.club.race_name(name))
    if race is None or read.member not in race.lanes:
        raise Refusal(f"the sender of that message has no runner in {name}.")
    lane, tidy = race.lanes[str(read.member)], read_turn(race.discipline, turn) if turn else race.open
    plan = read_for(race.sitting, lane, tidy, words, is_open=False)
    sent = next((line.sent for line in read.layout.own if line.text), "")
    press = next((one.press for one in read.readings if (one.race, one.lane) == (race, lane) and not one.quoted), "")
    return Reading(-1, -1, race, lane, tidy, plan, "prose", sent, press if tidy == race.open else "")


def _enter(
    tx: Transaction, read: Read, orders: list[Reading], press: Sequence[tuple[str, PressKind, str]]
) -> list[Outcome]:
    """Signed press goes with an order for the open turn if there is one, so that a later order can replace it."""
    loose = []
    for race, kind, text in press:
        own = (at for at, one in enumerate(orders) if one.slot == (race, one.lane, one.race.open) and not one.seal)
        if kind == "signed" and (at := next(own, None)) is not None:
            orders[at] = replace(orders[at], press=checked_press(f"{orders[at].press}\n\n{text}"))
        else:
            loose.append((race, kind, text))
    outcomes = file_readings(tx, orders)
    if refused := next((outcome for outcome in outcomes if isinstance(outcome, Problem)), None):
        raise refused.refusal
    for race, kind, text in loose:
        if kind != "unsigned" and read.member is None:
            raise Refusal("say who sent that message, so that its press can be signed.")
        if kind == "statement" and not tx.look_at(race).race.over:
            raise Refusal(f"{race} is not over, so it takes no end-game statement yet.")
        author = None if kind == "unsigned" else tx.club.settings.members[str(read.member)]
        outcomes += [one for one in enter_press(tx, race, text, author) if isinstance(one, PressEntered)]
    return outcomes


def dismiss(tx: Transaction, names: Sequence[str]) -> list[Outcome]:
    """With no names, those that have counted and are only there to be read."""
    messages = [tx.tray.open(name) for name in names or tx.tray.ids("unread")]
    return [MailDismissed(len(messages)), *_put_by(tx, messages)]


def _put_by(tx: Transaction, messages: list[Kept]) -> list[Outcome]:
    for kept in messages:
        tx.tray.put("done", structs.replace(kept, by_gm=True))
    return tx.each(tx.club.running(), lambda sitting: [], Caution)
