"""The GM enters an order that came by post, by e-mail or by word of mouth."""

import re
from datetime import datetime, timedelta

from engine.game import Lane
from generator.club.members import find_runner
from generator.club.notices import HandedOver, Reopened
from generator.disciplines import has_gone_by, read_turn, turn_number, turn_words
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import Plan, is_lone_order
from generator.operations.transaction import Transaction
from generator.orders.envelopes import seal_order
from generator.orders.orderfile import checked_press, order_file
from generator.outcomes import Outcome
from generator.outcomes.orders import OrderEntered
from generator.parsing.dates import in_full, stamp
from generator.parsing.text import slug
from generator.referee.due import state_of_play
from generator.referee.letters import Letter, runner_id, understood, warning_for
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy

_MOMENT = timedelta(milliseconds=1)


class IllegalOrder(Refusal):
    """Its reason may give the runner's hand away."""


def enter_order(
    tx: Transaction,
    name: str,
    runner: str,
    words: str,
    typed_turn: str | None,
    press: str | None,
    sent: datetime | None = None,
) -> list[Outcome]:
    """With `press` None, that of the order it replaces is kept."""
    if sent and sent > tx.now:
        raise Refusal("that order is dated after now. Give a time that has gone by.")
    with tx.race(name) as sitting:
        sitting.require_running()
        race, discipline = sitting.race, sitting.discipline
        lane, holder = find_runner(tx.club, race, runner)
        open_name = sitting.game.turn_name(sitting.state)
        turn = read_turn(discipline, typed_turn) if typed_turn else open_name
        if has_gone_by(race, turn):
            reopen = Remedy("reopen", race.name, turn_number(race, turn))
            raise Refusal(f"{turn_words(race, turn)} of {race.settings.title} has gone by.", remedy=reopen)
        is_open = turn_number(race, turn) == race.open_turn
        plan = read_for(sitting, lane, turn, words, is_open=is_open)

        bag = sort_post(sitting)
        earlier = bag.latest(lane, turn)
        was, was_press = (understood(sitting, earlier), earlier.press) if earlier else (None, "")
        if is_open and (play := bag.plays.get(lane)):  # A reopened turn has plays with no letter.
            was, was_press = discipline.notation.for_readers(open_name, str(play.order)), play.press
        written = sent or after_all_it_must_follow(sitting, earlier)
        if sent and earlier and earlier.written >= sent:
            then = in_full(earlier.written, tx.club.settings.zone)
            raise Refusal(
                f"{race.name_of(holder)} has an order that is no older than this one, of {then}. Nothing was entered. "
                "To replace it all the same, leave out when this one was sent."
            )
        if sent and race.lapsed_at and race.lapsed_at.at and sent < race.lapsed_at.at and not race.reopened:
            raise Refusal(
                f"this was sent before turn {race.lapsed_at.turn} was reopened, so it has lapsed. Nothing was entered. "
                "To let it count all the same, leave out when it was sent."
            )
        said = was_press if press is None else checked_press(press)
        sealed = tx.club.register.sealed or not holder.member or (is_open and race.reopened is not None)
        filed_for = open_name if is_open else turn
        label = file_order(sitting, lane, filed_for, plan, written, said, sealed=sealed)

        after = sort_post(sitting)
        counting = after.latest(lane, filed_for)
        if counting is None or counting.label != label:
            why = next((aside.refusal.reason for aside in after.aside if aside.refusal.file == label), "")
            raise Refusal(f"that order would not count, so nothing was entered. {why}".strip())
        entered = OrderEntered(
            runner=race.name_of(holder),
            turn=turn_words(race, turn),
            order=understood(sitting, counting),
            press=counting.press,
            press_kept=press is None,
            replaces=was,
            waits=not is_open,
            chosen=after.plays[lane].order if is_open and not is_lone_order(plan) else None,
            warning=warning_for(sitting, counting),
        )
        return [entered, state_of_play(sitting)]


def after_all_it_must_follow(sitting: Sitting, earlier: Letter | None) -> datetime:
    """Now, unless a clock that was fast dated something later which would then outweigh this order."""
    moments = [notice.at for notice in sitting.race.notices if isinstance(notice, Reopened | HandedOver) and notice.at]
    return max([sitting.now, *moments, earlier.written if earlier else sitting.now]) + _MOMENT


def read_for(sitting: Sitting, lane: Lane, turn: str, words: str, *, is_open: bool) -> Plan:
    race, planner = sitting.race, sitting.planner(lane)
    whose = f"{race.settings.title}, {turn_words(race, turn)}, {race.names()[lane]}"
    try:
        plan = read_plan(planner, sitting.game.turn_name(sitting.state) if is_open else turn, words)
    except Refusal as refusal:
        raise Refusal(f"{whose}: {refusal.reason} Nothing was entered.") from None
    try:
        if is_open:
            planner.order_now(plan, sitting.state)
    except Refusal as refusal:
        raise IllegalOrder(f"{whose}: {refusal.reason} Nothing was entered.") from None
    return plan


def file_order(
    sitting: Sitting, lane: Lane, turn: str, plan: Plan, written: datetime, press: str, *, sealed: bool
) -> str:
    """Put an order in the inbox, and return its label."""
    runner, when = runner_id(lane, sitting.race.holders()[lane]), re.sub("[^0-9]", "", stamp(written))
    name = f"{slug(turn)}-{slug(runner)}-{when}{'-gm' if sealed else ''}.yaml"
    text = as_filed(sitting, lane, turn, plan, written, press, sealed=sealed)
    return sitting.file(name, text, at=max(sitting.now, written))


def as_filed(
    sitting: Sitting, lane: Lane, turn: str, plan: Plan, written: datetime, press: str, *, sealed: bool
) -> str:
    """A sealed one is sealed with the GM's key, which no player has."""
    race, holder = sitting.race, sitting.race.holders()[lane]
    runner, when = runner_id(lane, holder), stamp(written)
    planner = sitting.planner(lane)
    if not sealed:
        order = planner.spell(plan, by_lane=True)
        return order_file(
            race=race.name, turn=turn, runner=race.name_of(holder), order=order, press=press, written=when
        )
    seal = seal_order(sitting.key.gm_key, sitting.address(turn, runner), planner.shorthand(plan), when, press)
    return order_file(race=race.name, turn=turn, runner=runner, sealed=seal)
