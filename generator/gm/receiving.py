"""Taking in the orders in an e-mail."""

import re
from dataclasses import dataclass
from datetime import datetime

from generator.club.club import Club
from generator.disciplines import turn_words
from generator.gm.transaction import Transaction
from generator.mail import doubts
from generator.mail.mailtext import BY_HAND, Found
from generator.post import seals
from generator.post.orderfile import Fields, order_file, read_fields
from generator.referee.letters import Letter, open_letter, understood
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.referee.standing import standing
from generator.results import Result
from generator.results.orders import (
    MailedButBeaten,
    MailedOrderStands,
    MailedTooLate,
    MailLeftUnread,
    MailOpened,
    OrderRefused,
    Sent,
)
from generator.typed.dates import read_moment, stamp
from generator.typed.refusal import Refusal, listed
from generator.typed.remedies import Remedy
from generator.typed.text import fold


@dataclass(frozen=True)
class _Enclosure:
    race: str
    fields: Fields
    letter: Letter
    data: bytes
    sent: datetime | None
    """The e-mail's date, if it has one that can be read."""

    @property
    def dated(self) -> bool:
        return self.letter.sealed or "written" in self.fields


def receive(tx: Transaction, mail: Found, label: str, race: str | None, *, anyway: bool) -> list[Result]:
    """Each order in it is taken in, or refused, by itself."""
    if not mail.orders:
        raise Refusal("holds no order's code, and no `turn:`, `runner:` and `order:` lines.", label, remedy=BY_HAND)
    results: list[Result] = [MailOpened(mail.sender, mail.subject)] if mail.sender or mail.subject else []
    enclosures, sent = [], _sent(tx.club, mail.sent)
    for number, data in enumerate(mail.orders, 1):
        try:
            fields = _fields(data, f"{label}, order {number}")
            sitting = tx.look_at(_race_of(tx.club, fields, race))
            sitting.require_running()
            enclosures.append(_Enclosure(sitting.race.name, fields, open_letter(sitting, fields, tx.now), data, sent))
        except Refusal as refusal:
            results.append(OrderRefused(refusal))
    for enclosure in enclosures:
        try:
            with tx.race(enclosure.race) as sitting:
                _check(sitting, enclosure, enclosures, mail, anyway=anyway)
                taken = [_take_in(sitting, enclosure, mail), standing(sitting)]
        except Refusal as refusal:
            taken = [OrderRefused(refusal)]
        results += taken
    if (unread := " ".join(mail.unread.split())) or mail.passed_over:
        results.append(MailLeftUnread(mail.passed_over, unread))
    return results


def _fields(data: bytes, label: str) -> Fields:
    try:
        return read_fields(data, label)
    except Refusal as refusal:
        raise Refusal(refusal.reason, label, refusal.line, BY_HAND) from None


def _race_of(club: Club, fields: Fields, given: str | None) -> str:
    if given:
        return club.race_name(given)
    running = list(club.running())
    if "race" in fields:
        typed = fold(fields["race"].text())
        titled = (
            []
            if typed in running
            else [one.name for one in club.readable(running)[0] if fold(one.settings.title) == typed]
        )
        return titled[0] if len(titled) == 1 else fields["race"].read(club.race_name)
    if len(running) != 1:
        raise fields["turn"].refusal(
            f"this order names no race. It could be for {listed(running, 'or')}.", Remedy("name race")
        )
    return running[0]


def _sent(club: Club, text: str) -> datetime | None:
    try:
        return read_moment(re.sub(r"\(.*\)", "", text), club.settings.zone)
    except Refusal:
        return None


def _check(sitting: Sitting, enclosure: _Enclosure, every: list[_Enclosure], mail: Found, *, anyway: bool) -> None:
    letter = enclosure.letter
    if not enclosure.dated:
        same_race = [other for other in every if other.race == enclosure.race]
        doubts.check_rivals(sitting, letter, [other.letter for other in same_race if not other.dated])
    if anyway:
        return
    if enclosure.data in mail.open_to_doubt:
        doubts.check_words(sitting, letter, mail)
    if not letter.sealed:
        doubts.check_sender(sitting, letter, mail)
    if mail.sent and not enclosure.dated and not enclosure.sent:
        doubts.check_unclear_date(sitting, letter, mail)


def _file(sitting: Sitting, enclosure: _Enclosure, mail: Found) -> str:
    """An e-mail that is taken in twice is filed once, so it keeps its first date and cannot undo a later order."""
    sent = enclosure.sent
    texts = {key: node.text() for key, node in enclosure.fields.items() if key != "format"} | {
        "race": sitting.race.name
    }
    same = order_file(**texts) + ("" if enclosure.dated else f"{sitting.race.edition} {mail.sent}")
    name = f"mail-{seals.digest(sitting.key.sightings_key, same)}.yaml"
    text = order_file(**texts if enclosure.dated else {"written": stamp(min(sent or sitting.now, sitting.now))} | texts)
    return sitting.file(name, text, replace=False)


def _take_in(sitting: Sitting, enclosure: _Enclosure, mail: Found) -> Result:
    race, letter, before = sitting.race, enclosure.letter, sort_post(sitting)
    label = _file(sitting, enclosure, mail)
    bag = sort_post(sitting)
    runner, turn = race.names()[letter.lane], turn_words(race, letter.turn)
    for aside in bag.aside:
        if aside.refusal.file == label:
            whose = f"{runner}'s order for {turn} of {race.name}"
            raise Refusal(
                f"{whose} cannot count: {aside.refusal.reason} Nothing was filed: tell the player.",
                remedy=aside.refusal.remedy,
            )
    about = race.name, runner, turn, enclosure.data in mail.quoted_codes
    filed = next((waiting for waiting in bag.waiting if waiting.label == label), None)
    if filed is None:
        return MailedTooLate(*about)
    counting, was = bag.latest(filed.lane, filed.turn) or filed, before.latest(filed.lane, filed.turn)
    if counting.label != filed.label and not (filed.sealed and counting.written == filed.written):
        again = any(old.label == filed.label for old in before.waiting)
        return MailedButBeaten(*about, _shown(sitting, filed), _shown(sitting, counting), again)
    is_open = filed.turn in bag.open_turn
    return MailedOrderStands(
        *about,
        sent=_shown(sitting, filed),
        replaces=_shown(sitting, was) if was and doubts.differ(sitting, was, filed) else None,
        waits=not is_open,
        undated=not (enclosure.dated or enclosure.sent),
        after_deadline=is_open and race.deadline is not None and filed.written > race.deadline,
    )


def _shown(sitting: Sitting, letter: Letter) -> Sent:
    written = letter.written.astimezone(sitting.club.settings.zone)
    return Sent(written, None, "") if letter.sealed else Sent(written, understood(sitting, letter), letter.press)
