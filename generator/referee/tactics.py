"""Telling of the tactics that are proposed in a race."""

from generator.club.clubfile import read_name
from generator.club.notices import TacticListed
from generator.club.records import Tactic
from generator.disciplines import tactics_of
from generator.outcomes import RACE, Outcome, said
from generator.referee.race_edits import checked_edits
from generator.referee.sitting import Sitting
from generator.refusal import Refusal


def take_up_edits(sitting: Sitting) -> tuple[Outcome, ...]:
    """Give notice of those that the GM has added or ratified in `race.yaml`."""
    new = [] if sitting.race.over else checked_edits(sitting.race)
    for tactic in new:
        try:
            check_names(tactic)
        except Refusal as refusal:
            raise refusal.at(sitting.folder.label("race.yaml")) from None
        sitting.announce(TacticListed, tactic=tactic)
    return tuple(tactic_stands(sitting, tactic) for tactic in new)


def check_names(tactic: Tactic) -> None:
    for name in filter(None, [tactic.name, tactic.proposed_by, tactic.ratified_by]):
        read_name(name)


def tactic_stands(sitting: Sitting, tactic: Tactic) -> Outcome:
    state = f"is ratified by {tactic.ratified_by}" if tactic.ratified_by else "is proposed, and awaits ratification"
    effect = tactics_of(sitting.race).describe(tactic)
    return said(f"{RACE}: {tactic.name} {state}. {effect}", race=sitting.race.name, public=True)
