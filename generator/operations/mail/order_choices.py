"""For one message on the sheet: a choice for each race that awaits its sender, and each other turn that it orders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from generator.disciplines import turn_words
from generator.disciplines.plans import ANY, is_lone_order
from generator.english import listed
from generator.mail.caveats import says_no
from generator.mail.choosing import Suggested, closed_to, why_illegal
from generator.mail.labelled import Press
from generator.mail.readings import Read, Reading, Slot, sent_at
from generator.mail.seats import RunningRace
from generator.outcomes import when
from generator.referee.letters import understood

_MOST_NAMED = 6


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
    read: Read, theirs: Sequence[RunningRace], counted: Sequence[Reading], found: Sequence[Suggested]
) -> list[OrderChoice]:
    lanes = {race: race.lanes[str(read.member)] for race in theirs}
    slots = {(race.name, lane, race.open): race for race, lane in lanes.items() if lane in race.bag.awaited}
    impossible = [one for one in read.impossible if not one.caveat.aside]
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
    return [one for one in choices if one.mentioned or not one.closed]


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
    for one in (one for one in found if not one.chosen):
        reasons.setdefault(one.bar or one.caveat, []).append(in_words(one.reading))
    for reading in never:
        reasons.setdefault(f"It is not legal: {why_illegal(reading)}", []).append(in_words(reading))
    doubted = [f"{listed(dict.fromkeys(orders[:_MOST_NAMED]), 'or')}? {why}" for why, orders in reasons.items()]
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
    if counted and any(says_no(line.text) for line in read.others if line.start >= counted.end):
        yield "There is a no or a not in what they go on to say. Does it take this back?"


def _plan_now(chosen: Reading | None) -> Iterator[str]:
    if chosen and not is_lone_order(chosen.plan) and chosen.slot[2] == chosen.race.open:
        race = chosen.race
        if (order := race.planner(chosen.lane).chosen(chosen.plan, race.sitting.state)) is not None:
            yield f"As things stand, that is {race.discipline.notation.spell(order)}."


@dataclass(frozen=True)
class _Given:
    written: datetime
    order: str
    press: str
    message: int | None = None
    """Its place on the sheet, if it is not in yet."""


def with_what_they_replace(
    messages: Sequence[tuple[datetime, Sequence[OrderChoice], Sequence[Press]]],
) -> list[list[OrderChoice]]:
    """Each message's choices, told of the orders that are in and of those that others on the sheet would give."""
    given = dict[Slot, list[_Given]]()
    last = {one.slot: number for number, (_, choices, _) in enumerate(messages) for one in choices}
    for number, (sent, choices, press) in enumerate(messages):
        for one in choices:
            own = given[one.slot] = given.get(one.slot) or _on_file(one)
            if one.chosen and not one.counted:
                pieces = (p.text for p in press if p.labelled and (p.race, p.kind) == (one.race.name, "signed"))
                words = one.race.planner(one.slot[1]).in_full(one.chosen.plan)
                own.append(
                    _Given(sent_at(one.chosen) or sent, words, "\n\n".join(pieces) if one.is_open else "", number)
                )
    return [
        [
            _compared(one, sent, [it for it in given[one.slot] if it.message != number], last[one.slot] == number)
            for one in choices
        ]
        for number, (sent, choices, _) in enumerate(messages)
    ]


def _on_file(choice: OrderChoice) -> list[_Given]:
    (_, lane, turn), bag, sitting = choice.slot, choice.race.bag, choice.race.sitting
    turns = bag.open_turn if choice.is_open else (turn,)
    letters = (one for one in bag.waiting if one.lane == lane and one.turn in turns)
    return [_Given(one.written, understood(sitting, one), one.press) for one in letters]


def _compared(choice: OrderChoice, sent: datetime, others: list[_Given], is_last: bool) -> OrderChoice:
    if choice.closed:
        return choice
    chosen, lane = choice.chosen, choice.slot[1]
    written, own = (sent_at(chosen) or sent, choice.race.planner(lane).in_full(chosen.plan)) if chosen else (sent, "")
    others = sorted(others, key=lambda one: one.written)
    others = [one for one in others if not (choice.counted and one.order == own and _near(one.written, written))]
    before, after = [one for one in others if one.written <= written], [one for one in others if one.written > written]
    warnings, notes = list(choice.warnings), list(choice.notes)
    if after:
        where = "is in" if after[-1].message is None else "is on this sheet"
        notes.append(f"A later order {where}{', and counts instead' if chosen else ''}: {after[-1].order}.")
    elif before and not chosen:
        where = "An order is in" if before[-1].message is None else "Their earlier message gives an order"
        notes.append(f"{where}: {before[-1].order}.")
    elif before and before[-1].order != own:
        notes.append(f"It {'replaced' if choice.counted else 'replaces'} {before[-1].order}.")
    elif not (before or chosen) and choice.is_open and is_last:
        standing = choice.race.bag.fallbacks.get(lane)
        notes += [f"Their standing order would give {standing.order}."] if standing else []
        warnings += [] if standing or choice.found else ["Missing: no order is in."]
    in_turn = (one.press for one in reversed(before) if one.press or one.message is None)
    press = "" if after or choice.slot[2] == ANY else next(in_turn, "")
    return replace(choice, warnings=warnings, notes=notes, earlier_press=press)


def _near(one: datetime, other: datetime) -> bool:
    """An order's file keeps its date to the millisecond."""
    return abs((one - other).total_seconds()) < 0.1
