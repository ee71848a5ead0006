"""The GM's decisions on the messages that wait in the in-tray."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from msgspec import structs

from engine.game import Lane
from generator.club.members import find_member
from generator.disciplines import turn_words
from generator.disciplines.plan_notation import read_plan
from generator.english import counted
from generator.keys.addresses import read_addresses
from generator.mail import doubts
from generator.mail.choosing import Suggested, in_turn, suggested
from generator.mail.reader import Reader
from generator.mail.readings import Read, Reading, date_of
from generator.mail.seats import RunningRace
from generator.mail.sheet_state import sheet_state
from generator.mail.tray import Kept
from generator.operations.mail.filing_choices import Chosen, file_choices
from generator.operations.mail.receive_mail import reader_for, tell_races
from generator.operations.mail.unseen_words import is_covered
from generator.operations.people.membership import set_member
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.outcomes.mail import PressSuggestion, Shelf, Suggestion, TrayItem
from generator.parsing.text import fold
from generator.refusal import Refusal, Remedy


def list_tray(
    tx: Transaction, shelves: Sequence[Shelf] = ("waiting", "unread"), words: str = "", *, covering: bool = False
) -> list[Outcome]:
    """Oldest first. With `words`, only those that have them. `covering` leaves out the mail of the GM's own races."""
    reader, messages, faults = reader_for(tx), list[tuple[Kept, Shelf]](), list[Outcome]()
    for shelf in shelves:
        for name in tx.tray.ids(shelf):
            try:
                kept = tx.tray.open(name)
            except Refusal as refusal:
                faults.append(Caution(refusal))
                continue
            if fold(words) in fold(f"{kept.mail.sender} {kept.mail.subject} {kept.mail.text}"):
                messages.append((kept, shelf))
    if covering and (gm := sheet_state(tx.club).gm):
        messages = [(kept, shelf) for kept, shelf in messages if not is_covered(reader, kept, reader.read(kept), gm)]
    items = _items(tx, reader, messages)
    items.sort(key=lambda item: (shelves.index(item.shelf), item.sent))
    return [*faults, *items] if items else [*faults, said("No message is there.")]


def show_message(tx: Transaction, name: str, sender: str | None = None) -> list[Outcome]:
    kept = tx.tray.open(name)
    shelf, member = tx.tray.shelf_of(name) or "done", sender and find_member(tx.club, sender)
    return [*_items(tx, reader_for(tx), [(kept, shelf)], member)]


def sent_time(tx: Transaction, read: Read) -> datetime:
    return (date_of(read.sent, tx.club, read.came) or read.came).astimezone(tx.club.settings.zone)


def why_it_waits(kept: Kept, read: Read, *, briefly: bool = False) -> list[str]:
    """Briefly, it leaves out what the sheet shows in other ways."""
    why = [] if kept.counted else [*doubts.doubts(kept.mail, read), doubts.contradiction(read)]
    plain = (*doubts.PLAIN_TO_SEE, read.sender.doubt) if briefly else ()
    return [one for one in dict.fromkeys([*why, *(fault.reason for fault in read.faults)]) if one and one not in plain]


def _items(
    tx: Transaction, reader: Reader, messages: Sequence[tuple[Kept, Shelf]], member: str | None = None
) -> list[TrayItem]:
    read = [(kept, shelf, reader.read(kept, member)) for kept, shelf in messages]
    found = in_turn([[] if shelf == "unread" and kept.by_gm else suggested(kept, one) for kept, shelf, one in read])
    return [_item(tx, reader, *message, own) for message, own in zip(read, found, strict=True)]


def _item(tx: Transaction, reader: Reader, kept: Kept, shelf: Shelf, read: Read, found: list[Suggested]) -> TrayItem:
    mail = kept.mail
    answered = {one.reading.race for one in found}
    awaiting = (race for race in reader.races.values() if race.lanes.get(read.member or "") in race.bag.missing)
    why = why_it_waits(kept, read) if shelf == "waiting" else []
    press = [] if shelf == "unread" and kept.by_gm else [one for one in read.press if not one.with_order]
    return TrayItem(
        id=mail.id,
        shelf=shelf,
        sender=read.layout.sender,
        subject=read.layout.subject,
        sent=sent_time(tx, read),
        text=mail.text,
        left=mail.left,
        member=read.member,
        why=tuple(dict.fromkeys([*why, *filter(None, [read.sender.doubt if why else ""])])),
        suggestions=tuple(_suggestion(one, read) for one in found),
        press=tuple(PressSuggestion(one.race, one.kind, one.text, one.labelled) for one in press),
        wishes=tuple(wish.words for wish in read.joining.wishes) if read.joining else (),
        gaps=tuple(race.name for race in awaiting if race not in answered),
    )


def _suggestion(found: Suggested, read: Read) -> Suggestion:
    reading, race = found.reading, found.reading.race.sitting.race
    return Suggestion(
        race=race.name,
        turn=reading.slot[2],
        turn_words=turn_words(race, reading.slot[2]),
        runner=race.names()[reading.lane],
        order=reading.order,
        in_full=reading.race.discipline.notation.for_readers(reading.turn, reading.order),
        press="" if reading.press_unseen else reading.press,
        chosen=found.chosen and read.sender.sure,
        warning=found.bar or found.caveat,
    )


def accept_message(
    tx: Transaction,
    name: str,
    *,
    sender: str | None = None,
    only: Sequence[int] | None = None,
    orders: Sequence[tuple[str, str]] = (),
) -> list[Outcome]:
    """By default, all its suggestions and its labelled press. Either all of it is done, or none.

    `only` numbers the suggestions from 1. `orders` are the GM's own readings, each a race and words. With `sender`,
    the message's address is kept as one that they write from, if it is nobody else's.
    """
    kept, reader = tx.tray.open(name), reader_for(tx)
    read = reader.read(kept, sender and find_member(tx.club, sender))
    found = [one.reading for one in suggested(kept, read)]
    if only is None and not orders and found != [one.reading for one in suggested(kept, reader.read(kept))]:
        # The GM has not yet seen how it reads as this member's.
        tx.tray.put("waiting", kept := structs.replace(kept, member=read.member), {one.race.name for one in found})
        return [*tell_races(tx, reader), *_items(tx, reader, [(kept, "waiting")])]
    if only and not set(only) <= set(range(1, len(found) + 1)):
        raise Refusal(f"that message has {counted(len(found), 'suggestion')}.", remedy=Remedy("see tray"))
    own = [_as_the_gm_reads(tx, reader, read, *order) for order in orders]
    chosen = [one for number, one in enumerate(found, 1) if only is None or number in only]
    chosen = [one for one in chosen if one.slot not in {other.slot for other in own}]
    if len({one.slot for one in chosen}) < len(chosen) or len({one.start for one in chosen}) < len(chosen):
        raise Refusal(
            "two of those readings cannot both be meant. Choose one.", remedy=Remedy("choose reading", value=name)
        )
    chosen += own
    in_already = {piece.order for piece in read.press if not piece.with_order and piece.turn} & set(kept.counted)
    again = [one for one in read.readings if one.start in in_already and one.slot not in {o.slot for o in chosen}]
    starts = {one.start for one in (*chosen, *again)}
    loose = [one for one in read.press if not one.with_order and one.order in (None, *kept.counted)]
    press = [one for one in read.press if one.labelled and one.race and (one.order in starts or one in loose)]
    if not (chosen or press):
        raise Refusal("there is nothing in that message to accept.", remedy=Remedy("dismiss mail", value=name))
    outcomes = file_choices(tx, [Chosen(read.member, chosen, press, again)])
    if sender and read.member and read.sender.address and read.sender.address not in reader.addresses.owners:
        outcomes += keep_address(tx, read.member, read.sender.address, first=False)
    return outcomes + _put_by(tx, [structs.replace(kept, counted=(*kept.counted, *(one.start for one in chosen)))])


def keep_address(tx: Transaction, member: str, address: str, *, first: bool) -> list[Outcome]:
    """We write to a member's first address."""
    others = read_addresses(tx.club).get(member, ())
    return set_member(tx, tx.club.settings.members[member], [address, *others] if first else [*others, address])


def reading_by_gm(read: Read, race: RunningRace, lane: Lane, turn: str, words: str) -> Reading:
    plan = read_plan(race.planner(lane), turn, words)
    if turn == race.open:
        race.planner(lane).order_now(plan, race.sitting.state)
    return Reading(-1, -1, race, lane, turn, plan, "prose", read.sent, read.came, mended=True)


def _as_the_gm_reads(tx: Transaction, reader: Reader, read: Read, name: str, words: str) -> Reading:
    """It takes the place of the message's own order for the open turn, and so its press."""
    race = reader.races.get(tx.club.race_name(name))
    if race is None or read.member not in race.lanes:
        raise Refusal(f"the sender of that message has no runner in {name}.")
    own = reading_by_gm(read, race, race.lanes[str(read.member)], race.open, words)
    return replace(own, start=next((one.start for one in read.readings if one.slot == own.slot and one.press), -1))


def dismiss(tx: Transaction, names: Sequence[str]) -> list[Outcome]:
    """With no names, those that are only there to be read, and have no press or answer to wait for."""
    messages = [tx.tray.open(name) for name in names or tx.tray.ids("unread")]
    messages = [kept for kept in messages if names or not (kept.by_gm or kept.press_held)]
    return [said(f"Taken out of the in-tray: {counted(len(messages), 'message')}."), *_put_by(tx, messages)]


def _put_by(tx: Transaction, messages: list[Kept]) -> list[Outcome]:
    for kept in messages:
        tx.tray.put("done", structs.replace(kept, by_gm=True))
    return tx.each(tx.club.running(), lambda sitting: [], Caution)
