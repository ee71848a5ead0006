"""The 100 m's words."""

from collections.abc import Sequence

from engine.game import MOST_RUNNERS
from engine.hundred_metres import events, state
from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.rulings import Rulings
from generator.club.records import Tactic
from generator.disciplines.discipline import Discipline
from generator.disciplines.hundred_metres import (
    figures,
    notation,
    numbers,
    offers,
    practice,
    proposals,
    tables,
    turns,
    wording,
)
from generator.disciplines.hundred_metres.rulings import RULINGS
from generator.disciplines.labkit import LabKit
from generator.refusal import Refusal, Remedy

FEWEST_RUNNERS = 5


def _npcs(players: int, asked: int | None) -> int:
    runners = players + (asked or 0)
    size = f"the 100 m is for 5 to 8 runners, not {runners} (rule 1.1)."
    if runners < FEWEST_RUNNERS:
        fill = Remedy("set npcs", value=str(FEWEST_RUNNERS - players))
        raise Refusal(f"{size} Add players, or fill the field with NPCs.", remedy=fill)
    if runners > MOST_RUNNERS:
        raise Refusal(f"{size} Leave some out.")
    return asked or 0


def _engine(game_id: str, rulings: Rulings, in_ticks: Numbers, tactics: Sequence[Tactic]) -> HundredMetres:
    return HundredMetres(rulings, in_ticks, tuple(map(proposals.in_ticks, tactics)))


def _lab() -> LabKit:
    from generator.disciplines.hundred_metres import measures, strategies, terminal

    return LabKit(strategies.STRATEGIES, measures.measures, measures.observe, terminal.picture)


HUNDRED_METRES = Discipline(
    slug="hundred-metres",
    title="100 m",
    distances={"100m": "100 m"},
    field="For 5 to 8 runners, who may include NPCs.",
    fewest=FEWEST_RUNNERS,
    filled_to=FEWEST_RUNNERS,
    npcs=_npcs,
    choices="tactics",
    flags=turns.FLAGS,
    standing_turns=("start",),
    ruling_templates=RULINGS,
    sheet=numbers.SHEET,
    engine=_engine,
    engine_numbers=numbers.for_engine,
    rulings_type=Rulings,
    view_type=state.Race,
    events_module=events,
    notation=notation,
    turns=turns,
    wording=wording,
    tables=tables,
    form=offers.form,
    work_out=figures.figures,
    practice=practice.practice,
    tactics=proposals,
    lab=_lab,
    times=tables.finishing_times,
)
