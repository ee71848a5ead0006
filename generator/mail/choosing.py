"""Which readings are suggested to the GM, and which of those come ready chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from generator.disciplines import has_gone_by
from generator.mail import doubts, prose
from generator.mail.readings import Read, Reading, Slot, sent_at
from generator.mail.tray import Kept
from generator.refusal import Refusal

NOT_THE_ONLY_ONE = "It is not the only reading."
_REPLACES = "They have given a different order for that turn."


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


def suggested(kept: Kept, read: Read) -> list[Suggested]:
    """For each runner and turn that has no order counting from this message, every different reading."""
    settled = {one.slot for one in read.readings if one.start in kept.counted}
    readings = [one for one in doubts.suggestions(read) if one.slot not in settled]
    contenders = [one for one in (*readings, *read.impossible) if not one.quoted]
    found = []
    for one in readings:
        closed, illegal = closed_to(one), why_illegal(one)
        bar = closed or (illegal and f"It is not legal: {illegal}")
        caveat = "It may be old." if kept.mail.pasted_below else _caveat(one, read, contenders)
        found.append(Suggested(one, bar, caveat, bool(illegal and not closed)))
    return found


def in_turn(messages: Sequence[Sequence[Suggested]]) -> list[list[Suggested]]:
    """For several messages that wait: a reading is not chosen if it would replace another that is."""
    first = dict[Slot, str]()
    chosen = (one.reading for found in messages for one in found if one.chosen)
    for reading in sorted(chosen, key=lambda one: sent_at(one) or one.came):
        first.setdefault(reading.slot, reading.order)
    return [
        [
            replace(one, caveat=_REPLACES) if one.chosen and first[one.reading.slot] != one.reading.order else one
            for one in found
        ]
        for found in messages
    ]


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
    if one.caveat:
        return one.caveat
    if one.member != read.member:
        return "It is not for the sender's own runner."
    if any(other.slot == one.slot for other in rivals):
        return NOT_THE_ONLY_ONE
    if any(other.start == one.start for other in rivals):
        return "It could be meant for another race."
    if doubts.afterthought(read, [one]) or (one.kind != "code" and doubts.says_no_after(read, one)):
        return "Their other words may take it back."
    if prose.too_long(read.others):
        return "The message is too long for all of it to be searched."
    return _out_of_turn(one)


def _out_of_turn(one: Reading) -> str:
    race, sent = one.race.sitting.race, sent_at(one)
    opened = race.turns[-1].at if race.turns else None
    opened = opened and opened.replace(second=0, microsecond=0)  # Some dates give only the minute.
    if not one.explicit and sent and opened and sent < opened and one.slot[2] == one.race.open:
        return "It was sent before the last turn was played, so it may be meant for that one."
    earlier = one.race.bag.latest(one.lane, one.slot[2])
    return _REPLACES if earlier and earlier.plan != one.plan and earlier.written <= (sent or one.came) else ""
