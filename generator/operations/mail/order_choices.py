"""For one message on the sheet: a choice for each race that awaits its sender, and each other turn that it orders."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from generator.disciplines import turn_words
from generator.disciplines.plans import ANY, is_lone_order
from generator.english import listed
from generator.mail.choosing import NOT_THE_ONLY_ONE, Suggested, closed_to, why_illegal
from generator.mail.doubts import says_no_after
from generator.mail.readings import Read, Reading, Slot, sent_at
from generator.mail.seats import RunningRace
from generator.mail.shape import NOT_ALONE
from generator.operations.mail.emailed_orders import SAME_MESSAGE
from generator.outcomes import when
from generator.referee.letters import understood

_MOST_NAMED = 6
_GO_WITHOUT_SAYING = ("", NOT_ALONE, NOT_THE_ONLY_ONE)


@dataclass(frozen=True)
class OrderChoice:
    race: RunningRace
    slot: Slot
    runner: str
    """If it is not the sender's own."""
    chosen: Reading | None = None
    counted: bool = False
    found: dict[str, str] = field(default_factory=dict)
    """The readings that could count, by tidy spelling, each in words."""
    offers: dict[str, str] = field(default_factory=dict)
    picks: Sequence[str] = ()
    mentioned: bool = False
    """The message has some reading for it, if only one that cannot count."""
    closed: bool = False
    """Nothing from this message can count."""
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()
    earlier_press: str = ""
    """That of the order which it replaces."""
    offered: Sequence[Reading] = ()
    """If none is chosen, the readings that could count. The GM must decide among them."""

    @property
    def is_open(self) -> bool:
        return self.slot[2] == self.race.open

    @property
    def is_for_the_gm(self) -> bool:
        """It orders in a reopened turn, where only the GM enters one."""
        return self.closed and self.is_open and self.race.sitting.race.reopened is not None

    @property
    def turn(self) -> str:
        return turn_words(self.race.sitting.race, self.slot[2])


def order_choices(
    read: Read,
    sent: datetime,
    theirs: Sequence[RunningRace],
    counted: Sequence[Reading],
    found: Sequence[Suggested],
    ordered: Collection[Slot],
) -> list[OrderChoice]:
    """`ordered` has each runner and turn for which some message on the sheet has a reading that could count."""
    lanes = {race: race.lanes[str(read.member)] for race in theirs}
    slots = {(race.name, lane, race.open): race for race, lane in lanes.items() if lane in race.bag.awaited}
    impossible = read.impossible
    slots |= {one.slot: one.race for one in (*counted, *(one.reading for one in found), *impossible)}
    races = list(dict.fromkeys(slots.values()))
    choices = [
        _choice(
            read,
            race,
            slot,
            next((one for one in reversed(counted) if one.slot == slot), None),
            [one for one in found if one.reading.slot == slot],
            [one for one in impossible if one.slot == slot],
        )
        for slot, race in sorted(slots.items(), key=lambda pair: races.index(pair[1]))
    ]
    return [
        one if one.closed else _beside_those_in(one, sent, ordered)
        for one in choices
        if one.mentioned or not one.closed
    ]


def _choice(
    read: Read, race: RunningRace, slot: Slot, counted: Reading | None, found: list[Suggested], never: list[Reading]
) -> OrderChoice:
    _, lane, turn = slot
    blank = Reading(-1, -1, race, lane, turn, (), "prose", read.sent, read.came)
    runner = "" if blank.member == read.member else race.sitting.race.names()[lane]
    said = [*filter(None, [counted]), *(one.reading for one in found), *never]
    if closed := closed_to(counted or blank):
        words = "".join(f"{in_words(one)}. " for one in said[:3])
        warnings = [f"{words}{closed}"] if said else []
        return OrderChoice(race, slot, runner, mentioned=bool(said), closed=True, warnings=warnings)
    chosen = counted or next((one.reading for one in found if one.chosen), None)
    reasons = dict[str, list[str]]()
    for one in (one for one in found if one.bar):
        reasons.setdefault(one.bar, []).append(in_words(one.reading))
    for reading in never:
        reasons.setdefault(f"It is not legal: {why_illegal(reading)}", []).append(in_words(reading))
    doubted = [f"{listed(dict.fromkeys(orders[:_MOST_NAMED]), 'or')}? {why}" for why, orders in reasons.items()]
    doubted += dict.fromkeys(one.caveat for one in found if one.caveat not in _GO_WITHOUT_SAYING and not one.bar)
    possible = [*filter(None, [counted]), *(one.reading for one in found if not one.bar)]
    offers, picks = _offers(race, slot)
    return OrderChoice(
        race,
        slot,
        runner,
        chosen,
        counted is not None,
        {one.order: in_words(one) for one in possible},
        offers,
        picks,
        bool(said),
        warnings=[*([] if chosen else doubted), *_lateness(chosen or blank, bool(said)), *_second_look(read, counted)],
        notes=[*(doubted if chosen else []), *_plan_now(chosen)],
        offered=[] if chosen else possible,
    )


def in_words(reading: Reading) -> str:
    return reading.race.discipline.notation.for_readers(reading.slot[2], reading.order)


def _offers(race: RunningRace, slot: Slot) -> tuple[dict[str, str], list[str]]:
    (_, lane, turn), notation = slot, race.discipline.notation
    orders, picks = list[str](), list[str]()
    if turn == race.open:
        form = race.form(lane)
        orders, picks = [offer.order for offer in form.offers], [pick.order for pick in form.picks]
        if picks:
            every = (race.reads(turn, f"[{', '.join(picks[:count])}]") for count in range(1, len(picks) + 1))
            orders += [notation.spell(order) for order in every]
    elif turn in race.turns or turn == ANY:
        at_best = race.discipline.turns.at_best(race.view, lane, race.planner(lane).turn_for(turn))
        orders = [notation.spell(order) for order in race.game.legal_orders(at_best, lane)]
    return {order: notation.for_readers(turn, order) for order in orders}, picks


def _lateness(reading: Reading, says_anything: bool) -> Iterator[str]:
    sitting = reading.race.sitting
    is_late = sitting.deadline and (sent_at(reading) or reading.came) > sitting.deadline
    if sitting.deadline and is_late and says_anything and reading.slot[2] == reading.race.open:
        yield f"Late: the deadline was {when(sitting.deadline)}."


def _second_look(read: Read, counted: Reading | None) -> Iterator[str]:
    if counted and says_no_after(read, counted):
        yield "There is a no or a not in what they go on to say. Does it take this back?"


def _plan_now(chosen: Reading | None) -> Iterator[str]:
    if chosen and not is_lone_order(chosen.plan) and chosen.slot[2] == chosen.race.open:
        race = chosen.race
        if (order := race.planner(chosen.lane).chosen(chosen.plan, race.sitting.state)) is not None:
            yield f"As things stand, that is {race.discipline.notation.spell(order)}."


def _beside_those_in(choice: OrderChoice, sent: datetime, ordered: Collection[Slot]) -> OrderChoice:
    """Adds what the GM should know of the orders that are on file for the same runner and turn."""
    (_, lane, turn), bag, chosen = choice.slot, choice.race.bag, choice.chosen
    written, own = (sent_at(chosen) or sent, chosen.plan) if chosen else (sent, None)
    turns = bag.open_turn if choice.is_open else (turn,)
    filed = sorted((one for one in bag.waiting if one.lane == lane and one.turn in turns), key=lambda one: one.rank)
    filed = [
        one for one in filed if not (choice.counted and one.plan == own and abs(one.written - written) < SAME_MESSAGE)
    ]
    if not filed:
        standing = bag.fallbacks.get(lane)
        if not choice.is_open or choice.slot in ordered:
            return choice
        if standing:
            return replace(choice, notes=[*choice.notes, f"Their standing order would give {standing.order}."])
        return replace(choice, warnings=[*choice.warnings, "Missing: no order is in."])
    last, words = filed[-1], understood(choice.race.sitting, filed[-1])
    if last.written > written:
        return replace(choice, notes=[*choice.notes, f"A later order is in, and counts instead: {words}."])
    notes = [] if last.plan == own else [f"It replaced {words}." if choice.counted else f"An order is in: {words}."]
    return replace(choice, notes=[*choice.notes, *notes], earlier_press="" if turn == ANY else last.press)
