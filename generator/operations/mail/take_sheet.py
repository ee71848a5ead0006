"""Taking the sheet: all that the GM has decided about its messages, at once."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec import structs

from generator.english import counted, listed
from generator.mail.joining import Wish
from generator.mail.labelled import Press
from generator.mail.reader import Reader
from generator.mail.readings import Reading, Slot
from generator.mail.sheet_state import save_sheet_state, sheet_state
from generator.operations.mail.emailed_orders import take_back
from generator.operations.mail.filing_choices import Chosen, file_choices
from generator.operations.mail.in_tray import keep_address, reading_by_gm
from generator.operations.mail.join_requests import grant, newcomers_name, welcome
from generator.operations.mail.receive_mail import races_held, tell_races
from generator.operations.mail.replies import reply
from generator.operations.mail.sending import can_send
from generator.operations.mail.sheet import Entry
from generator.operations.mail.write_to_players import send_receipts
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.outcomes.orders import MailedButBeaten, MailedOrderStands, MailedTooLate
from generator.refusal import Refusal


@dataclass(frozen=True)
class Decision:
    entry: Entry
    member: str | None
    """Who sent it. If that is not who it was read for, it is only read again."""
    orders: Mapping[Slot, str] = field(default_factory=dict)
    """In words. With none, an order that had counted is taken back."""
    press: Sequence[Press] = ()
    without_earlier_press: Collection[Slot] = ()
    keeps_address: bool = False
    writes_there: bool = False
    newcomer: str | None = None
    """The name under which its sender is enrolled."""
    wishes: Sequence[Wish] = ()
    reply: str = ""
    later: bool = False
    """Nothing in it is taken."""
    undecided: bool = False
    """It is left because the GM has yet to choose among its readings."""
    awaits_an_answer: bool = False
    """It is taken, and stays on the sheet."""


def take_sheet(
    tx: Transaction, reader: Reader, decisions: Sequence[Decision], newcomers: Sequence[str] = ()
) -> list[Outcome]:
    """Either all of it is done, or none. With a mailbox, each player whose orders it touched gets a receipt."""
    outcomes, chosen, welcomed = list[Outcome](), list[Chosen](), list[str]()
    again, receipts = 0, receipts_owed(tx, reader)
    for decision in decisions:
        entry, member = decision.entry, decision.member
        kept = structs.replace(entry.kept, shown=not decision.undecided)
        if decision.later:
            tx.tray.update(kept)
            continue
        if member and decision.keeps_address:
            outcomes += keep_address(tx, member, entry.read.sender.address, first=decision.writes_there)
        if member and member != entry.read.member:
            kept = structs.replace(kept, member=member, shown=False)
            tx.tray.put("waiting", kept, races_held(reader, reader.read(kept), list(entry.counted)))
            again += 1
            continue
        if decision.newcomer is not None or (member and decision.wishes):
            known = member and tx.club.settings.members[member]
            name = known or newcomers_name(tx, kept.mail.id, decision.newcomer or "")
            outcomes += grant(tx, name, "" if known else entry.read.sender.address, decision.wishes, newcomers)
            welcomed.append(name)
        chosen.append(_chosen(tx, reader, decision))
        receipts |= {one.member for one in chosen[-1].orders if one.member}
        if member and (entry.counted or entry.suggested or entry.objections):
            receipts.add(member)  # If nothing was taken, it tells them that their order is still needed.
        kept = structs.replace(kept, by_gm=True, member=member, joined=kept.joined or bool(decision.wishes))
        tx.tray.put("unread" if decision.awaits_an_answer else "done", kept)
    filed = file_choices(tx, chosen)
    outcomes += tell_races(tx, reader)
    for decision in (one for one in decisions if one.reply):
        to = decision.member or (decision.entry.read.member if decision.later else None)
        outcomes += reply(tx, decision.entry.kept, decision.reply, to)
    outcomes += [one for name in welcomed for one in welcome(tx, name)]
    if (state := sheet_state(tx.club)).owed:
        tx.errands.append(partial(save_sheet_state, tx.club, structs.replace(state, owed=())))
    outcomes += send_receipts(tx, sorted(receipts & tx.club.settings.members.keys()))
    return [*_summary(tx, decisions, chosen, filed, again), *outcomes] if decisions else outcomes


def receipts_owed(tx: Transaction, reader: Reader) -> set[str]:
    """To those whose orders counted by themselves, for a turn that is still open."""
    owed = sheet_state(tx.club).owed if can_send(tx) else ()
    open_turns = {name: race.sitting.race.open_turn for name, race in reader.races.items()}
    return {member for member, race, turn in owed if open_turns.get(race) == turn}


def _chosen(tx: Transaction, reader: Reader, decision: Decision) -> Chosen:
    if decision.member is None:
        return Chosen(None, [], [piece for piece in decision.press if piece.kind == "unsigned"])
    entry, orders = decision.entry, list[Reading]()
    counted = {
        one.slot: one for one in entry.counted if any(c.slot == one.slot and not c.closed for c in entry.choices)
    }
    for slot, words in decision.orders.items():
        was = counted.get(slot)
        if not words:
            if was:
                take_back(tx, counted.pop(slot))
            continue
        order = reading_by_gm(entry.read, reader.races[slot[0]], slot[1], slot[2], words)
        said = [*filter(None, [was]), *(one.reading for one in entry.suggested if not one.reading.quoted)]
        same = next((one for one in said if (one.slot, one.order) == (slot, order.order)), None)
        drops = slot in decision.without_earlier_press
        if was and same is was and not drops:
            continue
        if same is None and was:
            order = replace(order, start=was.start, written=was.written, keeps_press=was.keeps_press)
        order = same or order
        keeps = order.keeps_press and not drops
        orders.append(replace(order, keeps_press=keeps, mended=not order.seal))
        counted.pop(slot, None)
    ordered = {(one.race.name, one.slot[2]) for one in (*orders, *counted.values())}
    press = [
        one for one in decision.press if not (one.kind == "signed" and one.turn) or (one.race, one.turn) in ordered
    ]
    return Chosen(decision.member, orders, press, list(counted.values()))


def _summary(
    tx: Transaction, decisions: Sequence[Decision], chosen: Sequence[Chosen], filed: Sequence[Outcome], read_again: int
) -> list[Outcome]:
    undecided = [tx.club.settings.members[str(one.member)] for one in decisions if one.undecided]
    later = sum(one.later and not one.undecided for one in decisions)
    taken = len(decisions) - len(undecided) - later - read_again
    orders = sum(isinstance(one, MailedOrderStands) for one in filed)
    superseded = sum(isinstance(one, MailedButBeaten | MailedTooLate) for one in filed)
    pieces = sum(len(one.press) for one in chosen)
    lines = []
    if taken:
        press = f" and {counted(pieces, 'piece')} of press" if pieces else ""
        lines.append(f"Taken: {counted(orders, 'order')}{press}, from {counted(taken, 'message')}.")
    if superseded:
        lines.append(f"Replaced by a later one: {counted(superseded, 'order')}.")
    if later:
        lines.append(f"Left on the sheet for later: {counted(later, 'message')}.")
    if read_again:
        lines.append(f"Read again, now that you have said who sent it: {counted(read_again, 'message')}.")
    why = f'mail from {listed(dict.fromkeys(undecided))} was not taken. In each race choose a reading, or "No order".'
    return [*([said(*lines)] if lines else []), *([Caution(Refusal(why))] if undecided else [])]
