"""Correcting one order of a published turn, and replaying the turns after it with the plays that they had."""

from collections.abc import Iterator
from functools import partial

from engine.game import Lane
from generator.club.members import find_runner
from generator.club.notices import read_reason
from generator.club.race import Race
from generator.club.records import Turn
from generator.disciplines import discipline_of, published_number, turn_words
from generator.operations.transaction import Transaction
from generator.operations.turns.enter_order import after_all_it_must_follow, file_order, read_for
from generator.operations.turns.reopen_turn import LATER_ORDERS_LAPSED, undo
from generator.outcomes import Outcome, said
from generator.referee.closing import close_turn
from generator.referee.due import state_of_play
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal
from generator.reports.personal import positions_text

_EVERY_TURN = 1000


def correct(
    tx: Transaction, name: str, turn: str, runner: str, words: str, reason: str, *, replay: bool
) -> list[Outcome]:
    """A trial comes first, because the notice must say how far the replay goes before any turn is written."""
    reason = read_reason(reason, required=True)
    trial = tx.look_at(name)
    number = published_number(trial.race, turn, reopened=True)
    lane, holder = find_runner(tx.club, trial.race, runner, number)
    if _stopped_half_way(trial.race, number):
        with tx.race(name) as sitting:
            was = sitting.race.as_edition(sitting.race.edition - 1)
            _play_on(sitting, lane, words, number)
            return [*_compared(was, sitting.race, number), state_of_play(sitting)]
    was = trial.race
    undo(trial, number, reason, since=number, through=_EVERY_TURN if replay else number)
    old = trial.race.first_played
    before = {play.lane: play.order for play in trial.secrets.plays(old)}.get(lane) if old else None
    order = _order_in(trial, lane, words)
    if order == before and number < was.open_turn:
        raise Refusal(f"that is what {was.name_of(holder)} played in turn {number} already. Nothing was changed.")
    stop = _play_on(trial, lane, order, number)
    whole = replay and _open_name(trial.race) == _open_name(was)

    with tx.race(name) as sitting:
        undone = undo(sitting, number, reason, since=number, through=len(trial.race.turns), whole=whole, lane=lane)
        _play_on(sitting, lane, order, number)
        race = sitting.race
        shown = partial(sitting.discipline.notation.for_readers, race.turns[number - 1].name)
        last, replaced = len(race.turns), shown(before) if before else "no order"
        lines = [f"{race.name_of(holder)}, turn {number}: {shown(order)}, in place of {replaced}."]
        if last > number:
            lines.append(f"The race is replayed up to turn {last}, with the orders and NPC plays that it had.")
        if stop and not whole:
            lines.append(f"The replay stops before turn {last + 1}, because {stop}. That turn is open again.")
        lapsed = [] if whole or race.over else [LATER_ORDERS_LAPSED]
        is_secret = race.turns[number - 1].sealed is not None and race.reveal is None
        return [
            said(*lines, public=not is_secret),
            *_compared(was, race, number),
            *undone,
            *lapsed,
            state_of_play(sitting),
        ]


def _order_in(sitting: Sitting, lane: Lane, words: str) -> str:
    plan = read_for(sitting, lane, sitting.game.turn_name(sitting.state), words, is_open=True)
    return sitting.discipline.notation.spell(sitting.planner(lane).chosen(plan, sitting.state))


def _stopped_half_way(race: Race, number: int) -> bool:
    return race.reopened is not None and race.reopened.turn == number and race.reopened.through > 0


def _open_name(race: Race) -> str | None:
    return race.upcoming.name if race.upcoming else None


def _play_on(sitting: Sitting, lane: Lane, words: str, number: int) -> str | None:
    """Close each turn that is to be played again. Returns why the next cannot be, if that is what ends it."""
    if sitting.race.open_turn == number:
        order = _order_in(sitting, lane, words)
        old = sitting.race.first_played
        press = next((play.press for play in sitting.race.plays(old) if play.lane == lane), "") if old else ""
        written = after_all_it_must_follow(sitting, None)
        turn = sitting.game.turn_name(sitting.state)
        file_order(sitting, lane, turn, read_for(sitting, lane, turn, order, is_open=True), written, press, sealed=True)
        close_turn(sitting, sort_post(sitting), "gm")
    while sitting.race.reopened:
        bag = sort_post(sitting)
        if why := _obstacle(sitting, bag):
            return why
        close_turn(sitting, bag, "gm")
    return None


def _obstacle(sitting: Sitting, bag: Postbag) -> str | None:
    """Whoever missed the move then misses it again. Anyone else who has a choice to make needs a play that holds."""
    race, old = sitting.race, sitting.race.first_played
    if old is None:
        return f"that is now {turn_words(race, sitting.game.turn_name(sitting.state))}, for which nobody has ordered"
    then, holders = {play.lane: play for play in sitting.secrets.plays(old)}, race.holders()
    for lane in sitting.game.to_move(sitting.state):
        play, name = then.get(lane), race.names()[lane]
        if lane in bag.plays:
            continue
        if play is None or play.holder.member != holders[lane].member:
            return f"{name} gave no order for it"
        if play.by == "idle" and lane in sitting.game.awaited(sitting.state):
            return f"{name} had no choice to make then, and has one now"
        if play.by not in ("missed", "idle"):
            return f"{name}'s order is no longer legal"
    return None


def _compared(was: Race, now: Race, number: int) -> Iterator[Outcome]:
    before, after = (
        {record.name: _positions(race, record) for record in race.turns[number - 1 :]} for race in (was, now)
    )
    for name in after | before:
        stage = discipline_of(now).turns.stage(now.start.game, name)
        if before.get(name) == after.get(name):
            yield said(f"After {stage}: no change.", public=True)
        else:
            yield said(
                f"After {stage}: {after.get(name, 'undone')}.",
                f"  Before: {before.get(name, 'not played')}.",
                public=True,
            )


def _positions(race: Race, record: Turn) -> str:
    return (discipline_of(race).wording.for_everyone(record) or positions_text(race, record)).rstrip(".")
