"""Proposing a tactic, and ratifying it."""

from collections.abc import Mapping

from msgspec import structs

from generator.club import notices
from generator.club.clubfile import read_name
from generator.club.notices import TacticListed
from generator.disciplines import tactics_of
from generator.operations.races.edit_race import rewrite
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.parsing.text import fold, unknown
from generator.referee.due import state_of_play
from generator.referee.tactics import tactic_stands
from generator.refusal import Refusal


def propose(tx: Transaction, race: str, name: str, by: str, changes: Mapping[str, str]) -> list[Outcome]:
    with tx.race(race) as sitting:
        sitting.require_running()
        part, listed = tactics_of(sitting.race), sitting.race.settings.typed.get("tactics")
        tactics = part.with_proposal(listed, read_name(name), read_name(by), changes)
        rewrite(sitting, {"tactics": part.lines(tactics)})
        sitting.announce(TacticListed, tactic=tactics[-1])
        return [tactic_stands(sitting, tactics[-1]), state_of_play(sitting)]


def ratify(tx: Transaction, race: str, name: str, ratifier: str) -> list[Outcome]:
    with tx.race(race) as sitting:
        sitting.require_running()
        tactics = sitting.race.tactics
        tactic = next((tactic for tactic in tactics if fold(tactic.name) == fold(name)), None)
        if tactic is None:
            how = f"A tactic is proposed under `tactics` in {sitting.folder.label('race.yaml')}."
            raise Refusal(f"{unknown('tactic', name, [tactic.name for tactic in tactics]).reason} {how}")
        if not tactic.ratified_by:
            tactic = structs.replace(tactic, ratified_by=read_name(ratifier))
            sitting.announce(notices.TacticListed, tactic=tactic)
        own = Refusal(f"{tactic.proposed_by} proposed this tactic, and is also the one who ratifies it.")
        query = [Caution(own)] if fold(tactic.proposed_by) == fold(str(tactic.ratified_by)) else []
        return [*query, tactic_stands(sitting, tactic), state_of_play(sitting)]
