"""Races that come to no result."""

from generator.club import meetingfile, notices
from generator.english import counted
from generator.operations.transaction import Transaction
from generator.outcomes import RACE, Outcome, said
from generator.parsing.text import fold, unknown
from generator.referee.due import state_of_play
from generator.refusal import Refusal


def abandon(tx: Transaction, race: str, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason, required=True)
    with tx.race(race) as sitting:
        if not sitting.race.abandoned:
            sitting.require_running()
            sitting.announce(notices.Abandoned, reason=reason, reveal=sitting.secrets.reveal(sitting.race))
        ended, notice = sitting.race, sitting.race.abandoned
        lines = [f"{RACE} is abandoned after {counted(len(ended.turns), 'turn')}."]
        if notice and notice.reveal:
            lines.append("Its secret and its hands are now public.")
        return [said(*lines, race=ended.name, public=True), state_of_play(sitting)]


def forget(tx: Transaction, typed: str) -> list[Outcome]:
    """Stop missing a race whose folder, or a meeting whose file, is gone for good."""
    club, name = tx.club, fold(typed)
    forgotten = said(f"{name} will no longer be missed. Its name is still not given out again.", public=True)
    if name in club.register.meetings and not (club.root / meetingfile.label(name)).exists():
        meetings = tuple(one for one in club.register.meetings if one != name)
        gone = dict.fromkeys((*club.register.forgotten, meetingfile.label(name)))
        club.update_register(meetings=meetings, forgotten=tuple(gone))
        return [forgotten]
    if name not in club.register.races:
        raise unknown("race", typed, club.register.races)
    if name in club.race_names():
        raise Refusal(f"games/{name} is still there. Only a race whose folder is gone can be forgotten.")
    club.update_register(forgotten=tuple(dict.fromkeys((*club.register.forgotten, name))))
    return [forgotten]
