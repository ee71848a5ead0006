"""Taking e-mails in. What is beyond doubt counts at once, and the rest waits in the in-tray."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from msgspec import structs

from generator.keys.clubkey import club_key
from generator.mail import doubts
from generator.mail.message import Unreadable
from generator.mail.old_text import other_words
from generator.mail.outtray import digest
from generator.mail.pastes import parted
from generator.mail.reader import Reader
from generator.mail.readings import Read, Reading, Slot, date_of, is_dated_ahead
from generator.mail.seats import RunningRace
from generator.mail.senders import AddressBook
from generator.mail.sheet_state import remember, sheet_state
from generator.mail.tray import Kept, Mail
from generator.operations.mail.bounces import note_bounces
from generator.operations.mail.emailed_orders import file_readings
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, Problem, remark, said
from generator.outcomes.mail import MailSeenBefore, MailUnrelated, MailWaits, left_unread
from generator.outcomes.orders import MailedOrderStands, OrderRefused
from generator.parsing.text import fold
from generator.referee.letters import CLOCK_SLACK
from generator.refusal import Refusal, Remedy

_MOST_SHOWN = 600


@dataclass
class _Arrival:
    kept: Kept
    read: Read
    doubts: list[str]
    orders: list[Reading]
    """Those that are to count."""


def reader_for(tx: Transaction, race: str | None = None) -> Reader:
    """A race that cannot be read is left out, and its orders wait."""
    races = {}
    for name in tx.club.running():
        with suppress(Refusal):
            if not (sitting := tx.look_at(name)).race.over:
                races[name] = RunningRace(sitting)
    return Reader(tx.club, races, AddressBook(tx.club), race and tx.club.race_name(race))


def receive(
    tx: Transaction, mails: Sequence[Mail | Refusal], race: str | None = None, *, anyway: bool = False
) -> list[Outcome]:
    """With `anyway`, an explicit order counts in spite of doubts."""
    club_key(tx.club)
    reader, new, unrelated = reader_for(tx, race), list[Kept](), list[str]()
    mails = [one for mail in mails for one in (parted(mail, reader.addresses) if isinstance(mail, Mail) else [mail])]
    outcomes = note_bounces(tx, mails)
    for mail in {mail if isinstance(mail, Refusal) else mail.id: mail for mail in mails}.values():
        if isinstance(mail, Refusal):
            outcomes += [OrderRefused(mail), *(_keep(tx, reader, mail) if isinstance(mail, Unreadable) else ())]
        elif not anyway and _is_dealt_with(tx, mail):
            outcomes += [] if mail.source == "mailbox" else [MailSeenBefore(mail.sender, mail.subject)]
        elif mail.bounced:
            tx.tray.put("other", Kept(mail, tx.now, {}))
            unrelated += [] if reader.addresses.owners.keys() & set(mail.bounced) else [mail.sender]
        else:
            new.append(_kept(tx, reader, mail))
    new, dates = _dated_as_first_copies(tx, _dated_in_turn(tx, new))
    arrivals = [_arrival(reader, kept, anyway=anyway) for kept in new]
    if not anyway:
        _doubt_fast_clocks(arrivals)
    orders = [order for arrival in arrivals for order in arrival.orders]
    filed = file_readings(tx, orders)
    fates = iter(filed)
    for arrival in arrivals:
        told = _shelve(tx, reader, arrival, [next(fates) for _ in arrival.orders])
        unrelated += [] if told else [arrival.kept.mail.sender or "an unknown sender"]
        outcomes += told
    standing = [order for order, fate in zip(orders, filed, strict=True) if isinstance(fate, MailedOrderStands)]
    owed = {(str(one.member), one.race.name, one.race.sitting.race.open_turn) for one in standing}
    if dates or (owed and tx.club.settings.mailbox):
        tx.errands.append(partial(remember, tx.club, owed if tx.club.settings.mailbox else set(), dates, tx.now))
    outcomes += tell_races(tx, reader)
    return [*outcomes, MailUnrelated(tuple(unrelated))] if unrelated else outcomes


def tell_races(tx: Transaction, reader: Reader) -> list[Outcome]:
    """Each race whose status is now wrong about whether mail waits is settled again."""
    changed = [
        name
        for name, race in reader.races.items()
        if tx.tray.holds(name) != bool(race.sitting.status and race.sitting.status.mail_waits)
    ]
    return tx.each(changed, lambda sitting: [], Caution)


def _is_dealt_with(tx: Transaction, mail: Mail) -> bool:
    """Words that are pasted with no date may be meant anew."""
    shelf = tx.tray.shelf_of(mail.id)
    if mail.source == "mailbox":
        return shelf is not None
    return shelf in ("done", "unread") and bool(mail.date or mail.unreadable) and tx.tray.open(mail.id).by_gm


def _keep(tx: Transaction, reader: Reader, fault: Unreadable) -> list[Outcome]:
    """A file that cannot be read may be an order. It holds its sender's turns, or if they are unknown, every turn."""
    kept = Kept(fault.mail, tx.now, {})
    if _is_dealt_with(tx, kept.mail):
        return []
    read = reader.read(kept)
    tx.tray.put("waiting", kept, races_held(reader, read, []) if read.sender.members else reader.races)
    return [MailWaits(kept.mail.id, ("it may hold an order, so look at it yourself.",), ())]


def _kept(tx: Transaction, reader: Reader, mail: Mail) -> Kept:
    """A message that is taken in again is the same one, unless it has no date and its first copy has left the sheet."""
    if (shelf := tx.tray.shelf_of(mail.id)) == "waiting" or (shelf and mail.date):
        with suppress(Refusal):
            return structs.replace(tx.tray.open(mail.id), by_gm=False)
    return Kept(mail, tx.now, {name: race.open for name, race in reader.races.items()})


def _dated_in_turn(tx: Transaction, messages: list[Kept]) -> list[Kept]:
    """A mailbox has its messages in the order that they came, which tells apart two that came at much the same time."""
    following, dated = dict[str, Kept](), list[Kept]()
    for kept in reversed(messages):
        after, latest = following.get(kept.mail.sender), kept.came + CLOCK_SLACK
        if (
            after
            and kept.came <= (after.mail.received or after.arrived) < latest
            and date_of(kept.mail.date, tx.club, latest) == latest
        ):
            then = date_of(after.mail.date, tx.club, after.came) or after.came
            dated.append(structs.replace(kept, before=then - timedelta(seconds=1)))
        else:
            dated.append(kept)
        if kept.mail.source == "mailbox":
            following[kept.mail.sender] = dated[-1]
    return dated[::-1]


def _dated_as_first_copies(tx: Transaction, messages: list[Kept]) -> tuple[list[Kept], dict[str, datetime]]:
    """Returns the messages, each dated no later than its first copy, and the dates to remember for further copies."""
    known, dates, dated = dict[str, datetime](), dict[str, datetime](), dict[str, Kept]()
    with suppress(Refusal):
        known = sheet_state(tx.club).first_came
    for kept in sorted((one for one in messages if one.mail.message_id), key=lambda one: one.came):
        name = digest(tx.club, kept.mail.message_id)
        if first := known.get(name) or dates.get(name):
            dated[kept.mail.id] = structs.replace(kept, before=min(first, kept.came))
        else:
            dates[name] = date_of(kept.mail.date, tx.club, kept.came) or kept.came
    return [dated.get(kept.mail.id, kept) for kept in messages], dates


def _doubt_fast_clocks(arrivals: list[_Arrival]) -> None:
    """If neither its date nor a server says when an order was sent, only the GM can say which of two was the later."""
    orders = dict[Slot, set[str]]()
    for order in (order for arrival in arrivals for order in arrival.orders):
        filed = order.race.bag.latest(order.lane, order.slot[2])
        on_file = [order.race.planner(order.lane).spell(filed.plan)] if filed else []
        orders.setdefault(order.slot, set(on_file)).add(order.order)
    for arrival in (one for one in arrivals if not (one.kept.before or one.kept.mail.received or one.kept.counted)):
        if any(len(orders[one.slot]) > 1 and is_dated_ahead(one) for one in arrival.orders):
            arrival.doubts.append("its date is still to come, so it may be older than their other order.")
            arrival.orders = []


def _arrival(reader: Reader, kept: Kept, *, anyway: bool) -> _Arrival:
    mail, read = kept.mail, reader.read(kept)
    found = [] if anyway and doubts.explicit_orders(read) else list(dict.fromkeys(doubts.doubts(mail, read)))
    found += filter(None, [doubts.contradiction(read)])
    return _Arrival(kept, read, found, [] if found else doubts.explicit_orders(read))


def _shelve(tx: Transaction, reader: Reader, arrival: _Arrival, fates: list[Outcome]) -> list[Outcome]:
    read, mail = arrival.read, arrival.kept.mail
    sender, subject = read.layout.sender, read.layout.subject
    counted = [order for order, fate in zip(arrival.orders, fates, strict=True) if not isinstance(fate, Problem)]
    kept = structs.replace(arrival.kept, counted=tuple(order.start for order in counted))
    kept = structs.replace(kept, press_held=tuple(order.race.name for order in arrival.orders if order.press_unseen))
    if mail.source != "given" and not _concerns_the_club(reader, mail, read):
        if mail.automatic and not mail.unreadable:
            tx.tray.put("other", kept)
            return []
        tx.tray.put("waiting" if mail.unreadable else "unread", kept)
        about = f"{subject or 'A message'}, from {sender or 'an unknown sender'},"
        if mail.unreadable:
            about += f" {mail.unreadable}. It"
        return [said(f"{about} is in the in-tray for you to look at.", Remedy("see message", value=mail.id))]
    heading = [f"From: {sender or 'not given'}", *([f"Subject: {subject}"] if subject else [])]
    told = [*([remark(*heading)] if sender or subject else []), *fates, *map(OrderRefused, read.faults)]
    unsettled = bool(arrival.doubts or read.faults) or len(counted) < len(fates)
    only_a_machine = mail.automatic and not any(not one.quoted for one in read.readings)
    if (unsettled and not only_a_machine) or any(press.waits for press in read.press):
        tx.tray.put("waiting", kept, races_held(reader, read, counted) if arrival.doubts or read.faults else ())
        why = arrival.doubts or ([] if unsettled else ["it has press that belongs to no order."])
        return [*told, MailWaits(mail.id, tuple(why), mail.left)]
    words = " ".join(" ".join(line.text for line in read.others).split())
    passed_over = any(one.quoted and one not in counted for one in read.readings)
    has_quotes = any(line.text for line in read.layout.quoted)
    has_press = any(not one.with_order and one.labelled for one in read.press)
    says_more = other_words(tx.club, mail, read, reader.races.values())
    if says_more or mail.left or has_press or has_quotes:
        # No check knows every way to take back a typed order, so its turn waits until the GM has read the rest.
        held = {one.race.name for one in counted if says_more and one.kind == "typed" and not one.seal}
        tx.tray.put("unread", kept, held)
        lines: list[str | Remedy] = [f"It is in the in-tray for you to read.{left_unread(mail.left)}"]
        if held:
            lines.append("Its turn waits until you have taken or dismissed it, since its other words may matter.")
        if has_press:
            lines += [
                "Its press is printed only once you have taken it.",
                Remedy("see message", value=mail.id),
            ]
        if passed_over:
            lines.append("A quoted or earlier message in it has an order too, which was not taken in.")
        if words:
            lines.append(f"It also says, and this was not read as an order or as press: {words[:_MOST_SHOWN]}")
        return [*told, said(*lines)]
    tx.tray.put("done", kept)
    return told


def _concerns_the_club(reader: Reader, mail: Mail, read: Read) -> bool:
    """If not, it is only listed. An everyday name such as "the mile" is too common in a subject to tell."""
    metres = (
        rf"{race.sitting.race.start.game.removesuffix('m')}(?: ?(?:m|metres|meters))?" for race in reader.races.values()
    )
    names = [re.escape(reader.club.settings.name), *metres]
    names += [name for race in reader.races.values() for name in race.own_names]
    by_name = re.search(rf"(?i)\b({'|'.join(names)})\b", mail.subject) or fold(reader.club.settings.name) in fold(
        mail.text
    )
    last_words = " ".join(" ".join(line.text for line in read.others).split()[-2:])
    signed = set(re.findall(r"\w+", fold(f"{mail.sender.partition('<')[0]} {last_words}")))
    by_a_namesake = any(fold(name).split()[0] in signed for name in reader.club.settings.members.values())
    return bool(
        read.sender.members
        or read.joining
        or read.readings
        or read.faults
        or by_name
        or by_a_namesake
        or reader.seems_to_order(read)
    )


def races_held(reader: Reader, read: Read, counted: list[Reading]) -> set[str]:
    """Those that it has a reading for. With none to go by, any that its sender runs in."""
    races = {one.race.name for one in doubts.suggestions(read) if one not in counted}
    theirs = {name for name, race in reader.races.items() if read.sender.members & race.lanes.keys()}
    only_joins = read.joining and not any(line.text.strip() for line in read.others)
    return races | theirs if read.faults or read.impossible or not (races or counted or only_joins) else races
