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
from generator.mail.old_text import other_words
from generator.mail.reader import Reader
from generator.mail.readings import Read, Reading, Slot, date_of, is_dated_ahead
from generator.mail.seats import RunningRace
from generator.mail.senders import AddressBook
from generator.mail.sheet_state import owe_receipts
from generator.mail.tray import Kept, Mail
from generator.operations.mail.bounces import note_bounces
from generator.operations.mail.emailed_orders import file_readings
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, Problem, remark, said
from generator.outcomes.mail import MailSeenBefore, MailUnrelated, MailWaits, left_unread
from generator.outcomes.orders import MailedOrderStands, OrderRefused
from generator.parsing.text import fold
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
    reader, outcomes, new = reader_for(tx, race), note_bounces(tx, mails), list[Kept]()
    unrelated = list[str]()
    for mail in {mail if isinstance(mail, Refusal) else mail.id: mail for mail in mails}.values():
        if isinstance(mail, Refusal):
            outcomes.append(OrderRefused(mail))
        elif not anyway and _is_dealt_with(tx, mail):
            outcomes += [] if mail.source == "mailbox" else [MailSeenBefore(mail.sender, mail.subject)]
        elif mail.bounced:
            tx.tray.put("other", Kept(mail, tx.now, {}))
            unrelated += [] if reader.addresses.owners.keys() & set(mail.bounced) else [mail.sender]
        else:
            new.append(_kept(tx, reader, mail))
    arrivals = [_arrival(reader, kept, anyway=anyway) for kept in _dated_in_turn(tx, new)]
    if not anyway:
        _doubt_fast_clocks(tx, arrivals)
    orders = [order for arrival in arrivals for order in arrival.orders]
    filed = file_readings(tx, orders)
    fates = iter(filed)
    for arrival in arrivals:
        told = _shelve(tx, reader, arrival, [next(fates) for _ in arrival.orders])
        unrelated += [] if told else [arrival.kept.mail.sender or "an unknown sender"]
        outcomes += told
    standing = [order for order, fate in zip(orders, filed, strict=True) if isinstance(fate, MailedOrderStands)]
    if standing and tx.club.settings.mailbox:
        owed = {(str(one.member), one.race.name, one.race.sitting.race.open_turn) for one in standing}
        tx.errands.append(partial(owe_receipts, tx.club, owed))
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
    return shelf in ("done", "unread") and bool(mail.date) and tx.tray.open(mail.id).by_gm


def _kept(tx: Transaction, reader: Reader, mail: Mail) -> Kept:
    if tx.tray.shelf_of(mail.id) == "waiting":
        with suppress(Refusal):
            return tx.tray.open(mail.id)
    return Kept(mail, tx.now, {name: race.open for name, race in reader.races.items()})


def _dated_in_turn(tx: Transaction, messages: list[Kept]) -> list[Kept]:
    """A mailbox has its messages as they came, so one from a fast clock was sent before its sender's next."""
    following, dated = dict[str, datetime](), list[Kept]()
    for kept in reversed(messages):
        mail, then = kept.mail, following.get(kept.mail.sender)
        is_ahead = mail.source == "mailbox" and is_dated_ahead(mail.date, tx.club, kept.came)
        dated.append(structs.replace(kept, before=then - timedelta(seconds=1)) if is_ahead and then else kept)
        following[mail.sender] = date_of(mail.date, tx.club, dated[-1].came) or dated[-1].came
    return dated[::-1]


def _doubt_fast_clocks(tx: Transaction, arrivals: list[_Arrival]) -> None:
    """Saved files come in no certain order, so there only the GM can say which of two was the later."""
    orders = dict[Slot, set[str]]()
    for order in (order for arrival in arrivals for order in arrival.orders):
        orders.setdefault(order.slot, set()).add(order.order)
    for arrival in (one for one in arrivals if not one.kept.before):
        contested = (one for one in arrival.orders if len(orders[one.slot]) > 1 and not one.written)
        is_ahead = any(is_dated_ahead(one.sent, tx.club, one.came) for one in contested)
        if is_ahead and arrival.kept.mail.source != "mailbox":
            arrival.doubts.append("its date is still to come, and another order came with it for that runner and turn.")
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
    if other_words(tx.club, mail, read, reader.races.values()) or mail.left or mail.unreadable or has_quotes:
        tx.tray.put("unread", kept)
        lines = [f"It is in the in-tray for you to read.{left_unread(mail.left)}"]
        if any(not one.with_order and one.labelled for one in read.press):
            lines.append("Some of its press is printed only once you have seen it and taken it.")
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
