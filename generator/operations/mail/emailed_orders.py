"""Putting the orders that were read from e-mails in the inbox, and reading back what became of each."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from generator.disciplines import turn_words
from generator.disciplines.plans import ANY
from generator.keys import seals
from generator.mail.readings import Reading, Slot, sent_at, stated_at
from generator.operations.transaction import Transaction
from generator.operations.turns.enter_order import as_filed
from generator.orders.orderfile import order_file
from generator.outcomes import Outcome
from generator.outcomes.orders import MailedButBeaten, MailedOrderStands, MailedTooLate, OrderRefused, Sent
from generator.referee.letters import Letter, understood, warning_for
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy

SAME_MESSAGE = timedelta(milliseconds=100)
"""Each of the GM's mendings is dated a millisecond after the last."""
_ENDINGS = {False: ".yaml", True: "-anew.yaml"}
"""The second is for an order that has no press, and does not keep that of the one before it."""


def file_readings(tx: Transaction, readings: Sequence[Reading]) -> list[Outcome]:
    """One result for each, in their order. Each race's post is sorted a few times, however many there are."""
    by_race, fates = defaultdict[str, list[int]](list), dict[int, Outcome]()
    for number, reading in enumerate(readings):
        by_race[reading.race.name].append(number)
    for race, numbers in by_race.items():
        fates.update(zip(numbers, _file(tx, race, [readings[number] for number in numbers]), strict=True))
    return [fates[number] for number in range(len(readings))]


def _file(tx: Transaction, race: str, readings: list[Reading]) -> list[Outcome]:
    """A trial comes first, so that an order which cannot count is not filed."""
    trial = tx.look_at(race)
    before, names, refused = sort_post(trial), list[str](), dict[str, Refusal]()
    texts = dict[str, tuple[str, datetime]]()
    for reading, (written, press) in zip(readings, _in_turn(readings, before), strict=True):
        names.append(name := f"{_name(trial, reading)}{_ENDINGS[_drops_press(reading)]}")
        # The file keeps the date that the message gave, so that the referee can tell when a clock was fast.
        delay = written - (sent_at(reading) or reading.came)
        stated, came = (stated_at(reading) or reading.came) + delay, reading.came + delay
        try:
            texts.setdefault(name, (_text(trial, reading, stated, press), came))
        except Refusal as refusal:
            refused[name] = refusal
    trial.file_new(texts)
    refused |= {(aside.refusal.file or "").rpartition("/")[2]: aside.refusal for aside in sort_post(trial).aside}
    if refused.keys() >= set(names):
        return [_refused(reading, refused[name]) for reading, name in zip(readings, names, strict=True)]
    with tx.race(race) as sitting:
        sitting.file_new({name: text for name, text in texts.items() if name not in refused})
        after = sort_post(sitting)
        filed = {letter.label.rpartition("/")[2]: letter for letter in after.waiting}
        return [
            _refused(reading, refused[name])
            if name in refused
            else _fate(sitting, reading, filed.get(name), before, after)
            for reading, name in zip(readings, names, strict=True)
        ]


def _in_turn(readings: list[Reading], bag: Postbag) -> list[tuple[datetime, str]]:
    """Each one's date and press. One that gives no press keeps that of the order which it replaces."""
    dates = [sent_at(one) or one.came for one in readings]
    last, found = dict[Slot, list[tuple[datetime, str]]](), dict[int, tuple[datetime, str]]()
    for number in sorted(range(len(readings)), key=dates.__getitem__):
        reading, written = readings[number], dates[number]
        filed = (one for one in bag.waiting if one.lane == reading.lane and _is_for(one, reading, bag))
        earlier = last.setdefault(reading.slot, [(one.written, one.press) for one in filed])
        before = max((one for one in earlier if one[0] < written + SAME_MESSAGE), default=None)
        if before and reading.mended:
            written = max(written, before[0] + timedelta(milliseconds=1))
        keeps = before and reading.keeps_press and reading.turn != ANY  # A standing order's may have been printed.
        found[number] = written, before[1] if before and keeps else "" if reading.press_unseen else reading.press
        earlier.append(found[number])
    return [found[number] for number in range(len(readings))]


def _is_for(letter: Letter, reading: Reading, bag: Postbag) -> bool:
    return letter.turn == reading.turn or {letter.turn, reading.turn} <= set(bag.open_turn)


def take_back(tx: Transaction, reading: Reading) -> None:
    """An order that counted, and any that the GM has put in its place. An earlier one then counts again."""
    with tx.race(reading.race.name) as sitting:
        bag, written = sort_post(sitting), sent_at(reading) or reading.came
        for letter in bag.waiting:
            is_its_own = f"/{_name(sitting, reading)}" in letter.label
            is_mended = "/mail-" in letter.label and written < letter.written < written + SAME_MESSAGE
            if letter.lane == reading.lane and _is_for(letter, reading, bag) and (is_its_own or is_mended):
                sitting.withdraw(letter.label)


def _name(sitting: Sitting, reading: Reading) -> str:
    """An e-mail that is taken in twice is filed once, so it keeps its first date and cannot undo a later order."""
    if reading.seal:
        same = seals.encode(seals.decode(reading.seal["sealed"].text()))
    else:
        dated: object = reading.written or (sitting.race.edition, reading.sent)
        dated = (dated, reading.came, sitting.now) if reading.mended else dated
        same = repr((reading.slot, reading.order, reading.press, str(dated)))
    return f"mail-{seals.digest(sitting.key.sightings_key, same)}"


def _drops_press(reading: Reading) -> bool:
    return (
        reading.kind != "code"
        and not (reading.keeps_press or reading.seal)
        and (reading.press_unseen or not reading.press)
    )


def wants_no_earlier_press(letter: Letter) -> bool:
    """Whether an order had a press line of its own, even one that says "none" or that the GM has yet to see."""
    return bool(letter.press) or letter.label.endswith(_ENDINGS[True])


def _text(sitting: Sitting, reading: Reading, written: datetime, press: str) -> str:
    race = sitting.race
    if reading.seal:
        return order_file(
            **{key: node.text() for key, node in reading.seal.items() if key != "format"} | {"race": race.name}
        )
    # The GM's seal would hide from the referee that these two are a player's, and so cannot count.
    if race.reopened and reading.slot[2] == reading.race.open:
        raise Refusal(
            "this turn was reopened, so only the GM replaces an order.", remedy=Remedy("enter order", race.name)
        )
    if (
        race.lapsed_at
        and race.lapsed_at.at
        and min(written, reading.came) < race.lapsed_at.at.replace(second=0, microsecond=0)
    ):
        raise Refusal(f"it was sent before turn {race.lapsed_at.turn} was reopened, so it has lapsed.")
    sealed = sitting.club.register.sealed
    return as_filed(sitting, reading.lane, reading.slot[2], reading.plan, written, press, sealed=sealed)


def _refused(reading: Reading, refusal: Refusal) -> Outcome:
    race = reading.race.sitting.race
    whose = f"{race.names()[reading.lane]}'s order for {turn_words(race, reading.turn)} of {race.settings.title}"
    return OrderRefused(Refusal(f"{whose} cannot count: {refusal.reason} Tell the player.", remedy=refusal.remedy))


def _fate(sitting: Sitting, reading: Reading, filed: Letter | None, before: Postbag, after: Postbag) -> Outcome:
    def shown(letter: Letter) -> Sent:
        written = letter.written.astimezone(sitting.club.settings.zone)
        return Sent(written, None, "") if letter.sealed else Sent(written, understood(sitting, letter), letter.press)

    race = sitting.race
    about = race.name, race.names()[reading.lane], turn_words(race, reading.turn), reading.quoted
    if filed is None:
        return MailedTooLate(*about)
    counting, was = after.latest(filed.lane, filed.turn) or filed, before.latest(filed.lane, filed.turn)
    if counting.label != filed.label and not (filed.sealed and counting.written == filed.written):
        again = any(old.label == filed.label for old in before.waiting)
        return MailedButBeaten(*about, shown(filed), shown(counting), again, "/mail-" not in counting.label)
    differs = was and (understood(sitting, was), was.press) != (understood(sitting, filed), filed.press)
    is_open = filed.turn in after.open_turn
    return MailedOrderStands(
        *about,
        sent=shown(filed),
        replaces=shown(was) if was and differs else None,
        waits=not is_open,
        undated=sent_at(reading) is None,
        warning=None if filed.sealed and not filed.by_gm else warning_for(sitting, filed),
        after_deadline=is_open and race.deadline is not None and filed.written > race.deadline,
    )
