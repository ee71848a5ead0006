"""Correcting an order where everyone can read the answer.

Whether an order is legal can depend on a secret hand, so a refusal or a preview would tell of that hand. The referee
says nothing that does until the GM has been warned and has gone ahead, and then only yes or no.
"""

from collections.abc import Mapping
from typing import Any

from generator.club.members import find_runner
from generator.club.race import Race
from generator.disciplines import published_number
from generator.disciplines.plan_notation import read_plan
from generator.operations.transaction import Operation, Transaction
from generator.operations.turns.enter_order import IllegalOrder
from generator.outcomes import Outcome, said
from generator.refusal import Refusal, Remedy


def _has_secret_hands(race: Race) -> bool:
    return race.reveal is None and any(record.sealed for record in race.records)


def guarded(correction: Operation, given: Mapping[str, Any]) -> Operation:
    def correct(tx: Transaction) -> list[Outcome]:
        race = tx.club.race(given["race"])
        _refuse_a_hand(race, given["turn"])
        try:
            return correction(tx)
        except IllegalOrder:
            if not _has_secret_hands(race):
                raise
            raise Refusal("that order could not have been played then.", remedy=Remedy("see hand")) from None

    return correct


def is_secret(race: Race, turn: int) -> bool:
    """Whether that turn's orders are hands that are still secret."""
    return _has_secret_hands(race) and any(record.sealed for record in race.records if record.turn == turn)


def _refuse_a_hand(race: Race, turn: str) -> None:
    number = published_number(race, turn, reopened=True)
    if is_secret(race, number):
        raise Refusal(
            f"the orders for turn {number} are the secret hands, and anyone can read a task. If you have typed a hand "
            "here, delete this issue. A hand is corrected at the desk, on a computer."
        )


def instead_of_a_preview(tx: Transaction, given: Mapping[str, Any]) -> list[Outcome]:
    """Nothing if the race before and after can be shown, because it follows from what has been published."""
    sitting = tx.look_at(given["race"])
    race = sitting.race
    _refuse_a_hand(race, given["turn"])
    number = published_number(race, given["turn"], reopened=True)
    lane, holder = find_runner(tx.club, race, given["runner"], number)
    if race.reopened:
        why = "The turn that is reopened may have orders that are still secret, so its result is not shown."
        return [said(f"Turn {number} is played again, with that order. {why}", public=True)]
    planner = sitting.planner(lane, number)
    order = planner.spell(read_plan(planner, race.turns[number - 1].name, " ".join(given["words"])))
    shown = {play.order for record in race.records for play in record.plays if play.lane == lane}
    shown.add(sitting.discipline.notation.spell(sitting.game.default_order(sitting.state)))
    if order in shown or not _has_secret_hands(race):
        return []
    name, later = race.name_of(holder), "are replayed" if given["replay"] else "are undone"
    warning = said(
        f"Turn {number} is played again with {order} for {name}, and any later turns {later}.",
        f"It is a secret whether {name} could play that, so the race before and after is not shown. "
        "If you go ahead, everyone will learn whether they could. First check their hand with their own link.",
        public=True,
    )
    return [warning]
