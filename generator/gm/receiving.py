"""`receive`: taking in the orders in an e-mail."""

import re
from dataclasses import dataclass
from datetime import datetime

from generator.club.club import Club
from generator.disciplines import turn_words
from generator.mail import doubts
from generator.mail.mailtext import BY_HAND, Found
from generator.post import inbox, seals
from generator.post.orderfile import Fields, order_file, read_fields
from generator.referee.letters import Letter, open_letter
from generator.referee.notes import settle
from generator.referee.postbag import Postbag, sort_post
from generator.referee.resolve import Outcome, standing
from generator.referee.sitting import Sitting
from generator.typed.dates import in_full, read_moment, stamp
from generator.typed.refusal import Refusal, listed
from generator.typed.remedies import Remedy
from generator.typed.text import fold

_SHOWN = 600


@dataclass(frozen=True)
class _Enclosure:
    sitting: Sitting
    fields: Fields
    letter: Letter
    data: bytes
    sent: datetime | None
    """The e-mail's date, if it has one that can be read."""

    @property
    def dated(self) -> bool:
        return self.letter.sealed or "written" in self.fields


def receive(club: Club, now: datetime, mail: Found, label: str, race: str | None, *, anyway: bool) -> Outcome:
    if not mail.orders:
        raise Refusal("holds no order's code, and no `turn:`, `runner:` and `order:` lines.", label, remedy=BY_HAND)
    headers = {"From": mail.sender, "Subject": mail.subject}
    outcome, enclosures = Outcome([f"{name}: {text}" for name, text in headers.items() if text]), []
    sent = _sent(club, mail.sent)
    for number, data in enumerate(mail.orders, 1):
        try:
            fields = _fields(data, f"{label}, order {number}")
            sitting = Sitting(club, _race_of(club, fields, race), now)
            sitting.require_running()
            enclosures.append(_Enclosure(sitting, fields, open_letter(sitting, fields, now), data, sent))
        except Refusal as refusal:
            outcome.problems.append(refusal)
    for enclosure in enclosures:
        try:
            _check(enclosure, enclosures, mail, anyway=anyway)
            outcome.lines += _take_in(enclosure, mail)
        except Refusal as refusal:
            outcome.problems.append(refusal)
    if mail.passed_over:
        outcome.lines.append("A quoted or earlier message in it has an order too, which was not taken in.")
    if unread := " ".join(mail.unread.split()):
        outcome.lines.append(f"It also says, and this was not read as an order or as press: {unread[:_SHOWN]}")
    return outcome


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
        titled = [] if typed in running else [name for name in running if fold(club.race(name).settings.title) == typed]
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


def _check(enclosure: _Enclosure, every: list[_Enclosure], mail: Found, *, anyway: bool) -> None:
    sitting, letter = enclosure.sitting, enclosure.letter
    if not enclosure.dated:
        same_race = [other for other in every if other.sitting.race.name == sitting.race.name]
        doubts.check_rivals(sitting, letter, [other.letter for other in same_race if not other.dated])
    if anyway:
        return
    if enclosure.data in mail.open_to_doubt:
        doubts.check_words(sitting, letter, mail)
    if not letter.sealed:
        doubts.check_sender(sitting, letter, mail)
    if mail.sent and not enclosure.dated and not enclosure.sent:
        doubts.check_unclear_date(sitting, letter, mail)


def _file(enclosure: _Enclosure, mail: Found) -> str:
    """An e-mail that is taken in twice is filed once, so it keeps its first date and cannot undo a later order."""
    sitting, sent = enclosure.sitting, enclosure.sent
    texts = {key: node.text() for key, node in enclosure.fields.items() if key != "format"} | {
        "race": sitting.race.name
    }
    same = order_file(**texts) + ("" if enclosure.dated else f"{sitting.race.edition} {mail.sent}")
    name = f"mail-{seals.digest(sitting.key.sightings_key, same)}.yaml"
    text = order_file(**texts if enclosure.dated else {"written": stamp(min(sent or sitting.now, sitting.now))} | texts)
    return inbox.put(sitting.club, sitting.race.name, name, text, replace=False)


def _take_in(enclosure: _Enclosure, mail: Found) -> list[str]:
    sitting, race, letter = enclosure.sitting, enclosure.sitting.race, enclosure.letter
    before = sort_post(sitting)
    sitting.folder.write_sightings(before.sightings)
    label = _file(enclosure, mail)
    bag = sort_post(sitting)
    settle(sitting, bag)
    whose = f"{race.names()[letter.lane]}'s order for {turn_words(race, letter.turn)} of {race.name}"
    for aside in bag.aside:
        if aside.refusal.file == label:
            raise Refusal(f"{whose} is set aside: {aside.refusal.reason} Tell the player.")
    filed = next((waiting for waiting in bag.waiting if waiting.label == label), None)
    if filed is None:
        lines = [f"{whose} changes nothing, because that turn has been played."]
    else:
        lines = _fate(sitting, whose, filed, before, bag, undated=not (enclosure.dated or enclosure.sent))
    if enclosure.data in mail.quoted_codes:
        lines.append("That order is from a quoted or earlier message, and not from the sender's new words.")
    return [*lines, f"{race.name}: {standing(sitting, bag)}"]


def _fate(sitting: Sitting, whose: str, filed: Letter, before: Postbag, bag: Postbag, *, undated: bool) -> list[str]:
    race, zone = sitting.race, sitting.club.settings.zone
    counting, was = bag.latest(filed.lane, filed.turn) or filed, before.latest(filed.lane, filed.turn)

    def shown(letter: Letter) -> str:
        """What is sealed is not shown, so that a GM who also plays need not see it."""
        return "" if letter.sealed else f": {doubts.understood(sitting, letter)}"

    if counting.label != filed.label and not (filed.sealed and counting.written == filed.written):
        again = any(old.label == filed.label for old in before.waiting)
        return [
            f"{whose} {'was taken in before, and ' * again}changes nothing, because one written later counts.",
            f"  This one, of {in_full(filed.written, zone)}{shown(filed)}",
            f"  That one, of {in_full(counting.written, zone)}{shown(counting)}",
            "An order that came with no date has the time that you entered it. If this one is really the later, "
            + ("ask for it again." if filed.sealed else "enter it with `finishpost order`."),
        ]
    is_open = filed.turn in bag.open_turn
    lines = [f"{whose} {'counts' if is_open else 'waits for that turn'}{shown(filed)}."]
    lines += [f"Press: {filed.press}"] if filed.press and not filed.sealed else []
    if was and doubts.differ(sitting, was, filed):
        lines.append("It replaces an earlier order." if was.sealed else f"It replaces{shown(was)}.")
        if undated:
            lines.append(
                f"This e-mail has no date that we can read, so it is dated now. If it was really sent before "
                f"{in_full(was.written, zone)}, enter the other order again with `finishpost order`."
            )
    if is_open and race.deadline and filed.written > race.deadline:
        lines.append("It is dated after the deadline, but the turn was still open.")
    return lines
