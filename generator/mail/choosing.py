"""Which readings are suggested to the GM, and which of those come ready chosen."""

from dataclasses import dataclass

from generator.disciplines import has_gone_by
from generator.mail import doubts, prose
from generator.mail.caveats import DENIED
from generator.mail.readings import Read, Reading, is_dated_ahead, sent_at
from generator.refusal import Refusal


@dataclass(frozen=True)
class Suggested:
    reading: Reading
    bar: str
    """Why it cannot count."""
    caveat: str
    """Why it may not be meant."""
    illegal: bool = False

    @property
    def chosen(self) -> bool:
        """Once it is settled who sent it."""
        return not (self.bar or self.caveat)


def suggested(read: Read, counted: tuple[int, ...]) -> list[Suggested]:
    settled = {one.slot for one in read.readings if one.start in counted}
    readings = [one for one in doubts.suggestions(read) if one.slot not in settled]
    contenders = [one for one in readings if not (one.caveat.aside or one.quoted)]
    found = []
    for one in readings:
        closed, illegal = closed_to(one), why_illegal(one)
        bar = closed or (illegal and f"It is not legal: {illegal}")
        found.append(Suggested(one, bar, _caveat(one, read, contenders), bool(illegal and not closed)))
    return found


def closed_to(reading: Reading) -> str:
    """Why no order in this message can count for that turn."""
    race, sent = reading.race.sitting.race, sent_at(reading) or reading.came
    if has_gone_by(race, reading.turn):
        return "That turn has been played."
    if reading.slot[2] == reading.race.open and race.reopened:
        return "That turn was reopened, so this counts only if you enter it yourself, from the front page."
    if race.lapsed_at and race.lapsed_at.at and sent < race.lapsed_at.at.replace(second=0, microsecond=0):
        return f"It was sent before turn {race.lapsed_at.turn} was reopened, so it has lapsed."
    return ""


def why_illegal(reading: Reading) -> str:
    race = reading.race
    if reading.slot[2] != race.open:
        objection = reading.turn in race.turns and race.rules_out(reading.lane, reading.turn, reading.plan[0].order)
        return race.discipline.refuse(objection).reason if objection and len(reading.plan) == 1 else ""
    try:
        race.planner(reading.lane).order_now(reading.plan, race.sitting.state)
    except Refusal as refusal:
        return refusal.reason
    return ""


def _caveat(one: Reading, read: Read, contenders: list[Reading]) -> str:
    rivals = [other for other in contenders if other is not one]
    if one.quoted:
        return "It is in a quoted message, so it may be old."
    if one.caveat.words:
        return one.caveat.words
    if one.member != read.member:
        return "It is not for the sender's own runner."
    if any(other.slot == one.slot for other in rivals):
        return "Only one can count."
    if any(other.start == one.start for other in rivals):
        return "It could be meant for another race."
    if any(other.caveat == DENIED and (other.slot, other.order) == (one.slot, one.order) for other in read.readings):
        return DENIED.words
    if one.explicit and doubts.afterthought(read, [one]):
        return "Their other words may take it back."
    if prose.too_long(read.others):
        return "The message is too long for all of it to be searched."
    return _mistimed(one)


def _mistimed(one: Reading) -> str:
    race, sent = one.race.sitting.race, sent_at(one)
    opened = race.turns[-1].at if race.turns else None
    opened = opened and opened.replace(second=0, microsecond=0)  # Some dates give only the minute.
    if not one.explicit and sent and opened and sent < opened and one.slot[2] == one.race.open:
        return "It was sent before the last turn was played, so it may be meant for that one."
    unclear = not one.written and one.sent and (not sent or is_dated_ahead(one.sent, one.race.sitting.club, one.came))
    if unclear and (earlier := one.race.bag.latest(one.lane, one.slot[2])) and earlier.plan != one.plan:
        return "Its date is not clear, so it may be older than the order that is in."
    return ""
