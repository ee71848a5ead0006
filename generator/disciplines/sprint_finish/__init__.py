"""Sprint Finish's words."""

from engine.game import MOST_RUNNERS
from engine.sprint_finish import events
from engine.sprint_finish.game import SprintFinish
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import Position
from generator.disciplines.discipline import Discipline
from generator.disciplines.labkit import LabKit
from generator.disciplines.sprint_finish import (
    figures,
    illustrations,
    notation,
    numbers,
    offers,
    practice,
    rows,
    tables,
    turns,
    wording,
)
from generator.disciplines.sprint_finish.rulings import RULINGS
from generator.refusal import Refusal, Remedy

FEWEST_PLAYERS = 3


def _npcs(players: int, asked: int | None) -> int:
    if not FEWEST_PLAYERS <= players <= MOST_RUNNERS:
        raise Refusal(f"Sprint Finish is for 3 to 8 players, not {players} (rule 1.1). Change the list of players.")
    if asked is not None and players + asked > MOST_RUNNERS:
        most = MOST_RUNNERS - players
        raise Refusal(
            f"the track has 8 lanes, so {players} players can have {most} NPCs at most. Have fewer.",
            remedy=Remedy("set npcs", value=str(most)),
        )
    return MOST_RUNNERS - players if asked is None else asked


def _lab() -> LabKit:
    from generator.disciplines.sprint_finish import measures, strategies, terminal

    return LabKit(strategies.STRATEGIES, measures.measures, measures.observe, terminal.picture)


SPRINT_FINISH = Discipline(
    slug="sprint-finish",
    title="Sprint Finish",
    distances={"800m": "800 m", "1500m": "1500 m"},
    field="Sprint Finish, for 3 to 8 players. NPCs fill the other lanes.",
    fewest=FEWEST_PLAYERS,
    filled_to=MOST_RUNNERS,
    npcs=_npcs,
    choices="cards",
    flags=turns.FLAGS,
    standing_turns=turns.onward("2"),
    ruling_templates=RULINGS,
    sheet=numbers.SHEET,
    engine=lambda game_id, rulings, given, _: SprintFinish(tables.distance_of(game_id), rulings, given),
    engine_numbers=numbers.for_engine,
    rulings_type=Rulings,
    view_type=Position,
    events_module=events,
    notation=notation,
    turns=turns,
    wording=wording,
    tables=tables,
    form=offers.form,
    work_out=figures.figures,
    first_game={"hands": "open", "selection": "first-n"},
    first_distance="1500m",
    practice=practice.practice,
    rows=rows,
    lab=_lab,
    preview=offers.preview,
    unknown_orders=tables.unknown_hands,
    illustrations=illustrations.illustrations,
)
