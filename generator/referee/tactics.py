"""Telling of the tactics that are proposed in a race."""

from generator.club.notices import TacticListed
from generator.club.records import Tactic
from generator.disciplines import tactics_of
from generator.outcomes.races import TacticStands
from generator.referee.race_edits import checked_edits
from generator.referee.sitting import Sitting


def take_up_edits(sitting: Sitting) -> tuple[TacticStands, ...]:
    """Give notice of those that the GM has added or ratified in `race.yaml`."""
    new = [] if sitting.race.over else checked_edits(sitting.race)
    for tactic in new:
        sitting.announce(TacticListed, tactic=tactic)
    return tuple(tactic_stands(sitting, tactic) for tactic in new)


def tactic_stands(sitting: Sitting, tactic: Tactic) -> TacticStands:
    return TacticStands(sitting.race.name, tactic.name, tactic.ratified_by, tactics_of(sitting.race).describe(tactic))
