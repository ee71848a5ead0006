"""Taking e-mails in. What is beyond doubt counts at once, and the rest waits in the in-tray."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec import structs

from generator.keys.addresses import read_addresses
from generator.keys.clubkey import club_key
from generator.mail import doubts
from generator.mail.readings import Read, Reader, Reading
from generator.mail.seats import RunningRace
from generator.mail.tray import Kept, Mail
from generator.operations.mail.emailed_orders import file_readings
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, Problem
from generator.outcomes.mail import MailLeftUnread, MailOpened, MailSeenBefore, MailUnrelated, MailWaits
from generator.outcomes.orders import OrderRefused
from generator.parsing.text import fold
from generator.refusal import Refusal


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
    addresses = read_addresses(tx.club)
    owners = Counter(address for own in addresses.values() for address in own)
    members = {
        address: member
        for member, own in addresses.items()
        for address in own
        if owners[address] == 1 and member in tx.club.settings.members
    }
    return Reader(tx.club, races, members, race and tx.club.race_name(race))


def receive(
    tx: Transaction, mails: Sequence[Mail | Refusal], race: str | None = None, *, anyway: bool = False
) -> list[Outcome]:
    """With `anyway`, an explicit order counts in spite of doubts."""
    club_key(tx.club)
    reader, outcomes, arrivals = reader_for(tx, race), list[Outcome](), list[_Arrival]()
    for mail in {mail if isinstance(mail, Refusal) else mail.id: mail for mail in mails}.values():
        if isinstance(mail, Refusal):
            outcomes.append(OrderRefused(mail))
        elif not anyway and _is_dealt_with(tx, mail):
            outcomes += [] if mail.source == "mailbox" else [MailSeenBefore(mail.sender, mail.subject)]
        else:
            arrivals.append(_arrival(tx, reader, mail, anyway=anyway))
    filed = file_readings(tx, [order for arrival in arrivals for order in arrival.orders])
    fates, unrelated = iter(filed), list[str]()
    for arrival in arrivals:
        said = _shelve(tx, reader, arrival, [next(fates) for _ in arrival.orders])
        unrelated += [] if said else [arrival.kept.mail.sender or "an unknown sender"]
        outcomes += said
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


def _arrival(tx: Transaction, reader: Reader, mail: Mail, *, anyway: bool) -> _Arrival:
    kept = Kept(mail, tx.now, {name: race.open for name, race in reader.races.items()})
    if tx.tray.shelf_of(mail.id) == "waiting":
        with suppress(Refusal):
            kept = tx.tray.open(mail.id)
    read = reader.read(kept)
    found = [] if anyway and doubts.explicit_orders(read) else list(dict.fromkeys(doubts.doubts(mail, read)))
    found += filter(None, [doubts.contradiction(read)])
    return _Arrival(kept, read, found, [] if found else doubts.explicit_orders(read))


def _shelve(tx: Transaction, reader: Reader, arrival: _Arrival, fates: list[Outcome]) -> list[Outcome]:
    read, mail = arrival.read, arrival.kept.mail
    counted = [order for order, fate in zip(arrival.orders, fates, strict=True) if not isinstance(fate, Problem)]
    kept = structs.replace(arrival.kept, counted=tuple(order.start for order in counted))
    if mail.source != "given" and not _concerns_the_club(reader, mail, read):
        tx.tray.put("other", kept)
        return []
    said = [MailOpened(read.layout.sender, read.layout.subject), *fates, *map(OrderRefused, read.faults)]
    said = said if read.layout.sender or read.layout.subject else said[1:]
    unsettled = bool(arrival.doubts or read.faults) or len(counted) < len(fates)
    if (unsettled and not mail.automatic) or any(press.labelled for press in read.press):
        tx.tray.put("waiting", kept, _races_held(reader, read, counted) if arrival.doubts or read.faults else ())
        why = arrival.doubts or ([] if unsettled else ["it has press that belongs to no order."])
        return [*said, MailWaits(mail.id, tuple(why), mail.left)]
    words = " ".join(" ".join(line.text for line in read.others).split())
    passed_over = any(one.quoted and one not in counted for one in read.readings)
    if words or mail.left or any(line.text for line in read.layout.quoted):
        tx.tray.put("unread", kept)
        return [*said, MailLeftUnread(passed_over, words, mail.left)]
    tx.tray.put("done", kept)
    return said


def _concerns_the_club(reader: Reader, mail: Mail, read: Read) -> bool:
    names = [re.escape(reader.club.settings.name), *(race.names for race in reader.races.values())]
    by_name = re.search(rf"(?i)\b({'|'.join(names)})\b", mail.subject) or fold(reader.club.settings.name) in fold(
        mail.text
    )
    last_words = " ".join(" ".join(line.text for line in read.others).split()[-2:])
    signed = set(re.findall(r"\w+", fold(f"{mail.sender.partition('<')[0]} {last_words}")))
    by_a_namesake = any(fold(name).split()[0] in signed for name in reader.club.settings.members.values())
    return bool(
        read.member
        or read.joining
        or read.readings
        or read.faults
        or by_name
        or by_a_namesake
        or reader.seems_to_order(read)
    )


def _races_held(reader: Reader, read: Read, counted: list[Reading]) -> set[str]:
    """Those that it has a reading for. With none to go by, any that its sender runs in."""
    races = {one.race.name for one in doubts.suggestions(read) if one not in counted}
    theirs = {name for name, race in reader.races.items() if read.member in race.lanes}
    only_joins = read.joining and not any(line.text.strip() for line in read.others)
    return races | theirs if read.faults or not (races or counted or only_joins) else races
