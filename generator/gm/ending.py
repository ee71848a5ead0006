"""Races that come to no result."""

from generator.club import notices
from generator.gm.transaction import Transaction
from generator.referee.standing import standing
from generator.results import Result
from generator.results.interventions import RaceAbandoned


def abandon(tx: Transaction, race: str, reason: str) -> list[Result]:
    with tx.race(race) as sitting:
        if not sitting.race.abandoned:
            sitting.require_running()
            sitting.announce(notices.Abandoned, reason=reason, reveal=sitting.secrets.reveal(sitting.race))
        ended = sitting.race
        return [RaceAbandoned(ended.name, len(ended.turns), revealed=ended.reveal is not None), standing(sitting)]
