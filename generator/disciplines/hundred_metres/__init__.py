"""The 100 m's words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec
from msgspec import structs

from engine.game import MOST_RUNNERS, Illegal, Lane
from engine.hundred_metres import events, orders, state
from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.rulings import Rulings
from generator.club.race import Race
from generator.club.records import Tactic, Turn
from generator.disciplines.discipline import (
    Discipline,
    Figures,
    Form,
    Names,
    Placing,
    Table,
    Track,
    marked,
    names_throughout,
)
from generator.disciplines.hundred_metres import figures, notation, offers, proposals, tables, times, wording
from generator.disciplines.hundred_metres.rulings import RULINGS
from generator.parsing.yamlfile import Node
from generator.refusal import Refusal, Remedy

if TYPE_CHECKING:
    from generator.disciplines.labkit import LabKit

FEWEST_RUNNERS = 5


class HundredMetresDiscipline(Discipline):
    slug = "hundred-metres"
    title = "100 m"
    field = "For 5 to 8 runners, who may include NPCs."
    fewest = filled_to = FEWEST_RUNNERS
    timed = True
    tactic_marks = (*map(str, state.BLOCKS), proposals.OVERTAKEN)
    choices = "tactics"
    flags: ClassVar = {"false-started": "false[ -]?started|(?:on|had) a false start|a false start"}
    standing_turns = ("start",)
    distances: ClassVar = {"100m": "100 m"}
    ruling_words = RULINGS
    rulings_type = Rulings
    view_type = state.Race
    events_module: ClassVar = events

    def game(self, game_id: str, rulings: Mapping[str, str], tactics: Sequence[Tactic]) -> HundredMetres:
        return HundredMetres(msgspec.convert(rulings, Rulings), tuple(map(_in_ticks, tactics)))

    def npcs(self, players: int, asked: int | None) -> int:
        runners = players + (asked or 0)
        size = f"the 100 m is for 5 to 8 runners, not {runners} (rule 1.1)."
        if runners < FEWEST_RUNNERS:
            fill = Remedy("set npcs", value=str(FEWEST_RUNNERS - players))
            raise Refusal(f"{size} Add players, or fill the field with NPCs.", remedy=fill)
        if runners > MOST_RUNNERS:
            raise Refusal(f"{size} Leave some out.")
        return asked or 0

    def read_tactics(self, node: Node) -> tuple[Tactic, ...]:
        return proposals.read_tactics(node)

    def new_tactics(self, race: Race) -> list[Tactic]:
        in_force, listed = {tactic.name: tactic for tactic in race.tactics}, super().new_tactics(race)
        for name, tactic in in_force.items():
            same = [other for other in listed if structs.replace(other, ratified_by=tactic.ratified_by) == tactic]
            if tactic.ratified_by and not same:
                typed = race.settings.typed.get("tactics")
                raise Refusal(
                    f"the tactic {name} is ratified, so it cannot be changed or removed. "
                    f"Put it back ({self.describe_tactic(tactic)}) and add another under a new name.",
                    f"games/{race.name}/race.yaml",
                    typed.line if typed else None,
                )
        settled = {name for name, tactic in in_force.items() if tactic.ratified_by}
        return [tactic for tactic in listed if tactic.name not in settled and tactic != in_force.get(tactic.name)]

    def with_proposal(self, race: Race, name: str, by: str, changes: Mapping[str, str]) -> tuple[Tactic, ...]:
        return proposals.with_proposal(race.settings.typed.get("tactics"), name, by, changes)

    def tactics_lines(self, tactics: Sequence[Tactic]) -> list[str]:
        return proposals.tactics_lines(tactics)

    def describe_tactic(self, tactic: Tactic) -> str:
        return offers.describe(_in_ticks(tactic))

    def read_order(self, game: HundredMetres, turn_name: str, text: str) -> orders.Order:
        return notation.read_order(text, turn_name, [tactic.name for tactic in game.tactics])

    def spell(self, order: orders.Order) -> str:
        return notation.spell(order)

    def read_turn(self, folded: str) -> str:
        return notation.read_turn(folded)

    def turns_from(self, open_name: str) -> list[str]:
        return [open_name, *notation.STAGES[notation.STAGES.index(notation.stage_of(open_name)) + 1 :]]

    def at_best(self, view: state.Race, lane: Lane, turn: str) -> state.Race:
        return replace(view, stage=notation.stage_of(turn))

    def has_places(self, turn: str) -> bool:
        return turn == "tactic" or turn.isdigit()  # A later turn that is given by number may be the tactic.

    def situation(self, view: state.Race, lane: Lane) -> tuple[Mapping[Lane, float], set[str]]:
        times = {one: runner.times[-1] if runner.times else 0.0 for one, runner in enumerate(view.runners, 1)}
        flags = set(self.flags) if view.runners[lane - 1].false_starts else set()
        return times | dict.fromkeys(view.disqualified, inf), flags

    def has_gone_by(self, name: str, open_name: str) -> bool:
        return name.startswith(("start", "any")) and not open_name.startswith("start")

    def stage(self, game_id: str, turn_name: str) -> str:
        return notation.stage(turn_name)

    def why_illegal(self, objection: Illegal) -> str:
        return wording.why_illegal(objection)

    def account(self, record: Turn, names: Names) -> list[str]:
        return wording.account(self.events(record), names)

    def highlights(self, record: Turn, names: Names) -> list[str]:
        return wording.highlights(self.events(record), names)

    def for_everyone(self, record: Turn) -> str | None:
        recalled = record.next is not None and record.next.name.startswith("start")
        return "The field is recalled." if recalled else None

    def placing(self, race: Race, record: Turn) -> Placing:
        return tables.placing(self.view(record.position))

    def track(self, record: Turn) -> Track | None:
        return tables.track(self.view(record.position))

    def tables(self, race: Race, record: Turn) -> list[Table]:
        view, names = self.view(record.position), race.names(record.turn)
        if record.name == "pu":
            return [table] if (table := tables.split_table(view, names)) else []
        given = {play.lane: marked(play) for play in record.plays}
        return [
            Table(f"Arithmetic for {names[lane]}: {given[lane]}", ["To", "Pace", "Time", "Change of pace"], rows)
            for lane, rows in tables.arithmetic(view, self.events(record)).items()
        ]

    def standing(self, race: Race) -> Table | None:
        return tables.standing(self.view(race.position), race.names()) if race.turns else None

    def split_table(self, race: Race) -> Table | None:
        return tables.split_table(self.view(race.position), names_throughout(race))

    def summary(self, race: Race) -> dict[str, Any]:
        view, names = self.view(race.position), race.names()
        splits = {
            names[lane]: {str(mark): times.number(time) for mark, time in zip(state.MARKS, marks, strict=False)}
            for lane, marks in tables.timed(view).items()
        }
        return {"splits": splits, "disqualified": [names[lane] for lane in view.disqualified]}

    def figures(self, race: Race) -> Figures:
        return figures.figures(race, self.view(race.position), [self.events(record) for record in race.turns])

    def times(self, race: Race) -> dict[Lane, float]:
        return {lane: times.number(marks[-1]) for lane, marks in tables.timed(self.view(race.position)).items()}

    def lab_kit(self) -> "LabKit":
        from generator.disciplines.hundred_metres import measures, strategies, terminal
        from generator.disciplines.labkit import LabKit

        return LabKit(FEWEST_RUNNERS, strategies.STRATEGIES, measures.measures, measures.observe, terminal.picture)

    def form(self, game: HundredMetres, view: state.Race, lane: Lane) -> Form:
        return offers.form(game, view, lane)


def _in_ticks(tactic: Tactic) -> orders.Tactic:
    changes = tuple((mark, change * state.THOUSANDTH) for mark, change in tactic.changes.items())
    return orders.Tactic(tactic.name, bool(tactic.ratified_by), changes, tactic.when_overtaken * state.THOUSANDTH)
