"""The sheet: every message that waits or is unread, by player, each beside the orders that it seems to give."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial

from msgspec import structs

from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.mail.choosing import Suggested, closed_to, in_turn, suggested, why_illegal
from generator.mail.joining import LIST_WISHES, Wish
from generator.mail.labelled import Press
from generator.mail.old_text import old_lines
from generator.mail.quoting import Line
from generator.mail.reader import Reader
from generator.mail.readings import Read, Reading, Slot
from generator.mail.sheet_state import sheet_state
from generator.mail.tray import Kept
from generator.operations.mail.in_tray import sent_time, why_it_waits
from generator.operations.mail.order_choices import OrderChoice, order_choices
from generator.operations.mail.receive_mail import reader_for
from generator.operations.mail.unseen_words import is_covered
from generator.operations.mail.write_to_players import just_over, messages
from generator.operations.transaction import Transaction
from generator.outcomes.mail import Shelf
from generator.outcomes.messages import Message
from generator.refusal import Refusal

ON_A_PAGE = 50
_HELD_LATELY = 200


@dataclass(frozen=True)
class Entry:
    """One message."""

    version: str
    """It changes if the message is dealt with, or one of its races moves on."""
    kept: Kept
    shelf: Shelf
    read: Read
    sent: datetime
    covered: bool
    why: Sequence[str] = ()
    """What the GM should know that no choice shows."""
    old: Sequence[Line] = ()
    counted: Sequence[Reading] = ()
    suggested: Sequence[Suggested] = ()
    choices: Sequence[OrderChoice] = ()
    press: Sequence[Press] = ()
    objections: Sequence[str] = ()
    """To its sender's orders, in words that they can be told."""
    wishes: Sequence[Wish] = ()
    address_is_on_file: bool = False

    @property
    def awaits_an_answer(self) -> bool:
        return self.shelf == "unread" and self.kept.by_gm


@dataclass
class Sheet:
    reader: Reader
    entries: list[Entry] = field(default_factory=list)
    damaged: list[Refusal] = field(default_factory=list)
    beyond: int = 0
    """How many are on later pages."""
    finished: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each member, their races that are lately over, with their titles."""
    silent: list[str] = field(default_factory=list)
    """Who has yet to order, and has no message here."""
    gm_awaited_in: list[str] = field(default_factory=list)
    """The titles of the races in which the GM has yet to order."""


def draw_sheet(tx: Transaction, *, page: int = 1, only: Sequence[str] = (), uncovered: Collection[str] = ()) -> Sheet:
    """With `only`, those messages, from any shelf."""
    sheet, waiting = Sheet(reader_for(tx)), list[Kept]()
    for name in only or (*tx.tray.ids("waiting"), *tx.tray.ids("unread")):
        try:
            waiting.append(tx.tray.open(name))
        except Refusal as refusal:
            sheet.damaged.append(refusal)
    if not only and len(waiting) > ON_A_PAGE:
        waiting.sort(key=partial(_place_in_the_queue, sheet.reader))
        sheet.beyond, waiting = max(len(waiting) - page * ON_A_PAGE, 0), waiting[(page - 1) * ON_A_PAGE :][:ON_A_PAGE]
    gm, known = sheet_state(tx.club).gm, _Known(tx)
    entries = [_entry(tx, sheet.reader, kept, None if kept.mail.id in uncovered else gm, known) for kept in waiting]
    names, races = tx.club.settings.members, sheet.reader.races.values()
    sheet.gm_awaited_in = [race.title for race in races if race.lanes.get(gm or "") in race.bag.missing]
    entries.sort(key=lambda one: (not one.read.member, names.get(one.read.member or "", "").casefold(), one.sent))
    found = in_turn([one.suggested for one in entries])
    ordered = {one.reading.slot for own in found for one in own if not one.bar}
    ordered |= {one.slot for entry in entries for one in entry.counted}
    sheet.entries = [_with_choices(sheet.reader, *pair, ordered) for pair in zip(entries, found, strict=True)]
    for race in tx.club.readable(just_over(tx))[0] if entries else ():
        for holder in race.holders().values():
            sheet.finished.setdefault(holder.member or "", {})[race.name] = race.settings.title
    missing = {race.holders[lane].member for race in races for lane in race.bag.missing}
    missing -= {member for one in entries for member in one.read.sender.members}
    sheet.silent = [] if only or len(waiting) == ON_A_PAGE else sorted(names[one] for one in names if one in missing)
    return sheet


def _place_in_the_queue(reader: Reader, kept: Kept) -> tuple[bool, bool, str, datetime]:
    """Without reading it. What is new comes first, members before strangers, and one sender's together."""
    address = kept.mail.sender.rpartition("<")[2].rstrip(">").lower()
    member = kept.member or next(iter(reader.addresses.owners.get(address, ())), "")
    return kept.shown, not member, member or address, kept.came


class _Known:
    """Texts that we sent to a member, or hold from them. They are looked for only when a reply has no marks."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._sent, self._held = cache(self._find_sent), cache(self._find_held)

    def texts(self, kept: Kept, member: str | None) -> Iterator[str]:
        yield from (one.body for one in self._sent() if one.member == member)
        own = (one for one in self._held() if one.mail.sender == kept.mail.sender and one.mail.id != kept.mail.id)
        yield from (one.mail.text for one in own if kept.mail.sender and one.by_gm)

    def _find_sent(self) -> list[Message]:
        if len(self._tx.tray.ids("waiting")) > 2 * ON_A_PAGE:  # Writing the news reads all that waits.
            return []
        return [one for one in messages(self._tx, "news") if isinstance(one, Message)]

    def _find_held(self) -> list[Kept]:
        held = []
        for name in self._tx.tray.newest("done", _HELD_LATELY):
            with suppress(Refusal):
                held.append(self._tx.tray.open(name))
        return held


def _entry(tx: Transaction, reader: Reader, kept: Kept, gm: str | None, known: _Known) -> Entry:
    read, shelf = reader.read(kept), tx.tray.shelf_of(kept.mail.id) or "done"
    theirs = [race for race in reader.races.values() if read.member in race.lanes]
    races = dict.fromkeys([*theirs, *(one.race for one in read.readings)])
    state = [(race.name, race.sitting.race.edition, race.open, race.lanes.get(str(read.member))) for race in races]
    about = repr((kept.mail.id, shelf, read.member, kept.counted, kept.by_gm, state))
    version = seals.digest(club_key(tx.club).tray_key, about)[:8]
    entry = Entry(version, kept, shelf, read, sent_time(tx, read), is_covered(reader, kept, read, gm))
    if entry.covered:
        return entry
    entry = replace(entry, old=old_lines(kept.mail, read, known.texts(kept, read.member)))
    entry = replace(entry, address_is_on_file=read.sender.address in reader.addresses.owners)
    if entry.awaits_an_answer:
        return entry
    counted = [] if kept.by_gm else [one for one in read.readings if one.start in kept.counted]
    found = suggested(structs.replace(kept, counted=()) if kept.by_gm else kept, read)
    if kept.by_gm:
        found = [replace(one, caveat=one.caveat or "You have dealt with this message before.") for one in found]
    shown = {one.start for one in counted} | {one.reading.start for one in found if not one.reading.quoted}
    press = [
        one for one in read.press if one.order is None or (one.order in shown and (one.turn or not one.with_order))
    ]
    return replace(
        entry,
        why=why_it_waits(kept, read, briefly=True) if shelf == "waiting" or kept.mail.unreadable else (),
        counted=counted,
        suggested=found,
        press=[replace(one, labelled=False) for one in press] if kept.by_gm else press,
        objections=list(dict.fromkeys(_objections(read, found))),
        wishes=read.joining.wishes if read.joining else () if read.sender.sure else LIST_WISHES,
    )


def _with_choices(reader: Reader, entry: Entry, found: list[Suggested], ordered: set[Slot]) -> Entry:
    if entry.covered or entry.awaits_an_answer:
        return entry
    theirs = [race for race in reader.races.values() if entry.read.member in race.lanes]
    choices = order_choices(entry.read, entry.sent, theirs, entry.counted, found, ordered)
    return replace(entry, suggested=found, choices=choices)


def _objections(read: Read, found: Sequence[Suggested]) -> Iterator[str]:
    settled = {one.reading.slot for one in found if one.chosen}
    illegal = [one.reading for one in found if one.illegal and not one.reading.quoted]
    for one in (*illegal, *(one for one in read.impossible if not closed_to(one))):
        if one.member == read.member and one.slot not in settled and one.kind != "loose word":
            title, order = one.race.title, one.race.planner(one.lane).in_full(one.plan)
            yield f"I cannot take {order} in {title}: {why_illegal(one)}"
    yield from (f"I could not take this: {fault.reason}" for fault in read.faults)
