"""What the GM has not yet seen of the mail, and what stays covered from a GM who plays."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec import structs

from generator.club.members import find_member
from generator.english import counted
from generator.mail.old_text import other_words
from generator.mail.reader import Reader
from generator.mail.readings import Read
from generator.mail.sheet_state import save_sheet_state, sheet_state
from generator.mail.tray import Kept
from generator.operations.mail.receive_mail import reader_for
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.mail import UnseenWords
from generator.refusal import Refusal, Remedy


def play_as(tx: Transaction, typed: str | None) -> list[Outcome]:
    """The sheet then covers each message that touches a race of that member's."""
    member = find_member(tx.club, typed) if typed else None
    tx.errands.append(partial(save_sheet_state, tx.club, structs.replace(sheet_state(tx.club), gm=member, asked=True)))
    if not member:
        return [said("The sheet shows every message.")]
    return [said(f"The sheet keeps covered each message that touches a race of {tx.club.settings.members[member]}'s.")]


def races_touched(reader: Reader, kept: Kept, read: Read) -> list[str]:
    """Those that its sender runs in, or that it orders in or names. An unknown sender's order may be for any."""
    if not (read.sender.members or read.joining) and (read.faults or reader.seems_to_order(read)):
        return list(reader.races)
    ordered, words = {one.race for one in read.readings}, f"{read.layout.subject}\n{kept.mail.text[:20_000]}"
    return [
        name
        for name, race in reader.races.items()
        if race in ordered or read.sender.members & race.lanes.keys() or (not read.joining and race.is_named_in(words))
    ]


def is_covered(reader: Reader, kept: Kept, read: Read, gm: str | None) -> bool:
    if gm is None or (read.sender.sure and read.member == gm):
        return False
    return any(gm in reader.races[name].lanes for name in races_touched(reader, kept, read))


def on_the_sheet(tx: Transaction) -> Iterator[Kept]:
    """A damaged message is left out."""
    for name in (*tx.tray.ids("waiting"), *tx.tray.ids("unread")):
        with suppress(Refusal):
            yield tx.tray.open(name)


def unseen_words(tx: Transaction, *, covering: bool) -> list[UnseenWords]:
    """Of each message whose order has counted and, with `covering`, of each covered one that waits."""
    gm, found = sheet_state(tx.club).gm if covering else None, list[UnseenWords]()
    messages = [kept for kept in on_the_sheet(tx) if not kept.shown and (kept.counted or gm)]
    if not messages:
        return []
    reader = reader_for(tx)
    for kept in messages:
        read, waits = reader.read(kept), tx.tray.shelf_of(kept.mail.id) == "waiting"
        covered, words = (
            is_covered(reader, kept, read, gm),
            other_words(tx.club, kept.mail, read, reader.races.values()),
        )
        if (kept.counted and (words or kept.mail.left)) or (covered and waits):
            name = tx.club.settings.members.get(read.member or "") or read.layout.sender or "an unknown sender"
            races = tuple(races_touched(reader, kept, read))
            about = kept.mail.id, name, races, tuple(words), kept.mail.left
            found.append(UnseenWords(*about, counted=bool(kept.counted), covered=covered))
    return found


def tell_as_turns_close(tx: Transaction, races: set[str], unseen: list[UnseenWords]) -> list[Outcome]:
    """Returns the unseen words that bear on these races, which then count as seen. Press has still to be taken."""
    told = [one for one in unseen if races.intersection(one.races)]
    for kept in (tx.tray.open(one.id) for one in told):
        seen = structs.replace(kept, shown=not kept.press_held)
        if tx.tray.shelf_of(kept.mail.id) == "unread":
            tx.tray.put("unread", seen)
        else:
            tx.tray.update(seen)
    count = sum(not (kept.by_gm or races.isdisjoint(kept.press_held)) for kept in on_the_sheet(tx))
    waits = f"Press that you have not taken waits for the next turn, in {counted(count, 'message')}."
    return [*told, said(waits, Remedy("see tray"))] if count else [*told]


def new_to_the_gm(tx: Transaction) -> int:
    """How many messages the sheet has yet to show, or 0 if all of them are covered."""
    new, gm = [kept for kept in on_the_sheet(tx) if not kept.shown], None
    with suppress(Refusal):
        gm = sheet_state(tx.club).gm
    reader = reader_for(tx) if new and gm else None
    return 0 if reader and all(is_covered(reader, kept, reader.read(kept), gm) for kept in new) else len(new)
