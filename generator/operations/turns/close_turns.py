"""Closing the open turns of several races at once."""

from collections.abc import Collection, Mapping

from generator.disciplines import read_turn, turn_number
from generator.english import listed
from generator.operations.transaction import Transaction
from generator.operations.turns.held_open import held_up, pull_hold, unseen_mail
from generator.operations.turns.resolve_turns import resolve
from generator.outcomes import Fault, Outcome
from generator.outcomes.turns import Held
from generator.referee.postbag import sort_post
from generator.refusal import Refusal, Remedy


def close_turns(
    tx: Transaction, turns: Mapping[str, str], *, anyway: bool, left_unseen: Collection[str] | None = None
) -> list[Outcome]:
    """Each race's turn is named, so that doing this twice closes no more. A race that is refused stops no other.

    `left_unseen` is as for `resolve`, and those messages then hold no turn.
    """
    if not turns:
        raise Refusal("choose at least one race.")
    hold, outcomes = pull_hold(tx), list[Outcome]()
    unseen = [] if left_unseen is None else [one for one in unseen_mail(tx, covering=True) if one.id not in left_unseen]
    for name, turn in turns.items():
        try:
            sitting = tx.look_at(name)
            is_open = (
                not sitting.race.over
                and turn_number(sitting.race, read_turn(sitting.discipline, turn)) == sitting.race.open_turn
            )
            if is_open and (senders := [one.sender for one in unseen if sitting.race.name in one.races]):
                why = f"you have not seen all that {listed(dict.fromkeys(senders))} wrote"
                raise Refusal(f"{sitting.race.settings.title} was left open: {why}.", remedy=Remedy("see tray"))
            if left_unseen and tx.tray.holding(sitting.race.name) <= set(left_unseen):
                sitting.mail_waits = False
            if is_open and not anyway and (held := held_up(sitting, sort_post(sitting), hold, closing=True)):
                raise _left_open(sitting.race.settings.title, held)
            outcomes += resolve(tx, name, turn, hold, left_unseen=left_unseen)
        except Refusal as refusal:
            if len(turns) == 1:
                raise
            outcomes.append(Fault(refusal))
    return outcomes


def _left_open(race: str, held: Held) -> Refusal:
    if held.obstacle:
        return Refusal(f"{race} was left open: {held.obstacle}", remedy=held.way_out)
    if held.mail:
        return Refusal(
            f"{race} was left open: a message in the in-tray may be an order for it.", remedy=Remedy("see tray")
        )
    if held.unfetched:
        return Refusal(f"{race} was left open: the mailbox may have new orders for it.", remedy=Remedy("fetch mail"))
    if held.pulls:
        waiting = listed(f"#{number}" for number in held.pulls)
        return Refusal(f"{race} was left open: pull request {waiting} has an order for it.", remedy=Remedy("accept"))
    why = f"pull requests cannot be listed ({held.unlisted}), nor can issues, and either may hold an order for it"
    expired = held.way_out == Remedy("log in again")  # A turn that was closed all the same could not be sent.
    return Refusal(f"{race} was left open: {why}.", remedy=held.way_out if expired else Remedy("close anyway"))
