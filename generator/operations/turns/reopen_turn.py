"""Undoing and overruling published turns. Each leaves a public notice, and each is harmless to run again."""

from generator.club import notices
from generator.club.members import find_runner
from generator.club.race import Race
from generator.club.racefolder import LastTurnLost
from generator.disciplines import discipline_of, published_number, read_turn, turn_number
from generator.disciplines.fit import checked
from generator.english import listed
from generator.keys import seals
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.turns import site_held_at
from generator.parsing.yamlfile import Node, parse
from generator.referee.closing import close_turn
from generator.referee.due import state_of_play
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Remedy

LATER_ORDERS_LAPSED = said(
    "Standing orders, and those sent for later turns, have lapsed: ask for them again.", public=True
)


def reopen(tx: Transaction, race: str, turn: str, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason, required=True)
    try:
        tx.club.race(race)
    except LastTurnLost as lost:
        return _reopen_lost(tx, checked(lost.race), turn, reason)
    with tx.race(race) as sitting:
        number = published_number(sitting.race, turn, reopened=True)
        if number == sitting.race.open_turn:
            return [said(f"Turn {number} is reopened already.", public=True), state_of_play(sitting)]
        undone = undo(sitting, number, reason, since=number)
        return [
            *undone,
            said(f"Turn {number} keeps its orders and NPC plays.", public=True),
            LATER_ORDERS_LAPSED,
            state_of_play(sitting),
        ]


def _reopen_lost(tx: Transaction, race: Race, turn: str, reason: str) -> list[Outcome]:
    """With no copy to put back, this is how the turn is played again with a public notice."""
    if turn_number(race, read_turn(discipline_of(race), turn)) != race.open_turn:
        raise LastTurnLost(race)
    with tx.sit(Sitting(tx.club, race, tx.now)) as sitting:
        undone = undo(sitting, race.open_turn, reason, since=race.open_turn)
        lost = f"Turn {race.open_turn}'s record was lost, so enter its orders again. Its NPC plays are drawn anew."
        return [*undone, said(lost, public=True), LATER_ORDERS_LAPSED, state_of_play(sitting)]


def set_rows(tx: Transaction, race: str, turn: str, typed_rows: str, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason, required=True)
    with tx.race(race) as sitting:
        was, number = sitting.race, published_number(sitting.race, turn, reopened=True)
        # A name with a comma or a slash in it needs the rows written as a list of lists.
        node = parse(typed_rows, "ROWS") if typed_rows.lstrip().startswith("[[") else Node("", 0, typed_rows)
        rows = sitting.discipline.read_rows(
            node, lambda name: find_runner(tx.club, was, name, number)[0], was.names(number)
        )
        if number < was.open_turn and was.turns[number - 1].ruled == rows:
            return [said(f"Turn {number} already ends in those rows, by ruling.", public=True), state_of_play(sitting)]
        undone = undo(sitting, number, reason, since=number + 1) if number < was.open_turn else []
        if sitting.race.ruled_rows != rows:
            sitting.announce(notices.RowsRuled, rows=rows, reason=reason)
        outcomes = close_turn(sitting, sort_post(sitting), "gm") + undone
        if not sitting.race.over:
            outcomes.append(LATER_ORDERS_LAPSED)
        return [*outcomes, state_of_play(sitting)]


def undo(
    sitting: Sitting, number: int, reason: str, *, since: int, through: int = 0, whole: bool = False, lane: int = 0
) -> list[Outcome]:
    """Start a new edition at turn `number`, and tell what that did to the turns from `since` on."""
    was = sitting.race
    if was.abandoned:
        sitting.require_running()
    secret = sitting.key.keep(seals.new_secret(), was.start.id, was.edition + 1)
    replay = {"format": 2, "through": through, "whole": whole, "lane": lane} if through else {}
    sitting.announce(notices.Reopened, turn=number, reason=reason, secret=secret, shown=was.shown_up_to, **replay)

    race, undone = sitting.race, was.turns[since - 1 :]
    outcomes: list[Outcome] = []
    if undone and not through:
        turns = f"{'turn' if len(undone) == 1 else 'turns'} {listed(record.turn for record in undone)}"
        outcomes.append(said(f"That undoes {turns}. The old records are kept, marked as superseded.", public=True))
    for turn in (record.turn for record in undone if record.ruled):
        outcomes.append(
            said(
                f"Your ruling on the rows of turn {turn} is undone too.",
                Remedy("set rows", race.name, turn),
                public=True,
            )
        )
    for change in race.noticed(notices.RulingChanged):
        if change.turn > number and race.rulings(change.turn)[change.ruling] == change.value:
            outcomes.append(
                said(
                    f"Your change to {change.ruling}={change.value} still applies, from turn {change.turn}.",
                    public=True,
                )
            )
    if commented := [record.turn for record in was.turns[number - 1 :] if was.commentary(record.turn)]:
        line = f"Your commentary on turn {listed(commented)} stays with the old record. You can write it afresh."
        outcomes.append(said(line, public=True))
    for handover in race.noticed(notices.HandedOver):
        if (turn := race.takes_effect(handover)) > number and not through:
            old, new = race.name_of(handover.was), race.name_of(handover.to)
            outcomes.append(
                said(f"The reopened turn is still {old}'s. {new} takes over again from turn {turn}.", public=True)
            )
    if race.printed is not None and (was.shown_up_to is None or number <= was.shown_up_to):
        line = f"Until the next bulletin has gone out, the site will show this race only before turn {number}."
        outcomes.append(said(line))
    if race.held_at is not None and race.held_at != was.held_at:
        outcomes.append(site_held_at(race.held_at))
    return outcomes
