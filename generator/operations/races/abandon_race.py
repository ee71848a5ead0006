"""Races that come to no result."""

from generator.club import meetingfile, notices
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.races import RaceAbandoned, RaceForgotten
from generator.parsing.text import fold, unknown
from generator.referee.due import standing
from generator.refusal import Refusal


def abandon(tx: Transaction, race: str, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason, required=True)
    with tx.race(race) as sitting:
        if not sitting.race.abandoned:
            sitting.require_running()
            sitting.announce(notices.Abandoned, reason=reason, reveal=sitting.secrets.reveal(sitting.race))
        ended, notice = sitting.race, sitting.race.abandoned
        return [RaceAbandoned(ended.name, len(ended.turns), revealed=bool(notice and notice.reveal)), standing(sitting)]


def forget(tx: Transaction, typed: str) -> list[Outcome]:
    """Stop missing a race whose folder, or a meeting whose file, is gone for good."""
    club, name = tx.club, fold(typed)
    if name in club.register.meetings and not (club.root / meetingfile.label(name)).exists():
        club.update_register(meetings=tuple(one for one in club.register.meetings if one != name))
        return [RaceForgotten(name)]
    if name not in club.register.races:
        raise unknown("race", typed, club.register.races)
    if name in club.race_names():
        raise Refusal(f"games/{name} is still there. Only a race whose folder is gone can be forgotten.")
    club.update_register(forgotten=tuple(dict.fromkeys((*club.register.forgotten, name))))
    return [RaceForgotten(name)]
