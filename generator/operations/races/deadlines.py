"""Moving a deadline, and pausing a race."""

from datetime import datetime

from generator.club import notices
from generator.operations.transaction import Transaction
from generator.outcomes import RACE, Outcome, said, when
from generator.referee.due import state_of_play
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy


def move_deadline(tx: Transaction, race: str, deadline: datetime | None, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason)
    with tx.race(race) as sitting:
        sitting.require_running()
        _move(sitting, deadline, reason)
        return [_deadline(sitting), state_of_play(sitting)]


def _move(sitting: Sitting, deadline: datetime | None, reason: str) -> None:
    race = sitting.race
    if race.paused:
        raise Refusal(f"{race.settings.title} is paused, so it has no deadline.", remedy=Remedy("resume", race.name))
    if race.reopened:
        close = Remedy("close turn", race.name, race.open_turn)
        raise Refusal(f"turn {race.open_turn} is reopened, so it has no deadline: it waits for you.", remedy=close)
    if deadline != race.deadline:
        sitting.announce(notices.DeadlineMoved, deadline=deadline, reason=reason)


def pause(tx: Transaction, race: str, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason)
    with tx.race(race) as sitting:
        sitting.require_running()
        if not sitting.race.paused:
            sitting.announce(notices.Paused, reason=reason)
        paused = said(
            "Orders are still taken, but no turn falls due.", Remedy("resume", sitting.race.name), public=True
        )
        return [paused, state_of_play(sitting)]


def resume(tx: Transaction, name: str, deadline: datetime | None) -> list[Outcome]:
    with tx.race(name) as sitting:
        sitting.require_running()
        race = sitting.race
        if not race.paused:
            if deadline:
                _move(sitting, deadline, "")
            return [
                said(f"{RACE} is not paused.", race=race.name, public=True),
                _deadline(sitting),
                state_of_play(sitting),
            ]
        before = race.deadline_unpaused
        still_ahead = before if before and before > tx.now else None
        fresh = max(filter(None, [still_ahead, sitting.next_deadline()]), default=None)
        sitting.announce(notices.Resumed, deadline=None if race.reopened else deadline or fresh)
        return [_deadline(sitting), state_of_play(sitting)]


def _deadline(sitting: Sitting) -> Outcome:
    turn, deadline = sitting.race.open_turn, sitting.deadline
    if deadline is None:
        return said(f"Turn {turn} has no deadline.", public=True)
    passed = " That has already passed." if deadline <= sitting.now else ""
    return said(f"The deadline for turn {turn} is {when(deadline)}.{passed}", public=True)
