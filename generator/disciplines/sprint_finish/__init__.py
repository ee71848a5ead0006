"""Sprint Finish's words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from engine.game import MOST_RUNNERS, Illegal, Lane, Rows
from engine.sprint_finish import events, state
from engine.sprint_finish.cards import DECK, Choose, Order, in_deck_order
from engine.sprint_finish.game import SprintFinish
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import LAST_TURN, Position
from generator.club.race import Race
from generator.club.records import Start, Tactic, Turn
from generator.disciplines.discipline import Discipline, Figures, Form, Names, Placing, Table, Track
from generator.disciplines.sprint_finish import figures, illustrations, notation, offers, tables, wording
from generator.disciplines.sprint_finish.rows import read_rows
from generator.disciplines.sprint_finish.rulings import RULINGS
from generator.english import counted, quoted
from generator.parsing.yamlfile import Node
from generator.refusal import Refusal, Remedy

if TYPE_CHECKING:
    from generator.disciplines.labkit import LabKit

FEWEST_PLAYERS = 3


class SprintFinishDiscipline(Discipline):
    slug = "sprint-finish"
    title = "Sprint Finish"
    field = "Sprint Finish, for 3 to 8 players. NPCs fill the other lanes."
    fewest, filled_to = FEWEST_PLAYERS, MOST_RUNNERS
    choices = "cards"
    flags: ClassVar = {"boxed": "boxed(?:[ -]in)?"}
    standing_turns = tuple(str(turn) for turn in range(2, LAST_TURN + 1))
    distances: ClassVar = {"800m": "800 m", "1500m": "1500 m"}
    ruling_words = RULINGS
    rulings_type = Rulings
    view_type = Position
    events_module: ClassVar = events

    def game(self, game_id: str, rulings: Mapping[str, str], tactics: Sequence[Tactic]) -> SprintFinish:
        return SprintFinish(tables.distance_of(game_id), msgspec.convert(rulings, Rulings))

    def npcs(self, players: int, asked: int | None) -> int:
        if not FEWEST_PLAYERS <= players <= MOST_RUNNERS:
            raise Refusal(f"Sprint Finish is for 3 to 8 players, not {players} (rule 1.1). Change the list of players.")
        if asked is not None and players + asked > MOST_RUNNERS:
            most = MOST_RUNNERS - players
            raise Refusal(
                f"the track has 8 lanes, so {players} players can have {most} NPCs at most. Have fewer.",
                remedy=Remedy("set npcs", value=str(most)),
            )
        return MOST_RUNNERS - players if asked is None else asked

    def read_order(self, game: SprintFinish, turn_name: str, text: str) -> Order:
        return notation.read_order(text, choosing=turn_name == "1")

    def spell(self, order: Order) -> str:
        return notation.spell(order)

    def for_readers(self, turn_name: str, spelling: str) -> str:
        if turn_name != "1" or not spelling.isdigit():
            return spelling.strip("[]")
        return {"0": "No cards", "1": "The first card", "10": "All 10 cards"}.get(
            spelling, f"The first {spelling} cards"
        )

    def in_full(self, order: Order) -> str:
        if isinstance(order, Choose):
            return f"{counted(len(order.cards), 'card')} ({wording.cards_text(order.cards)})"
        return self.spell(order)

    def read_turn(self, folded: str) -> str:
        if folded not in map(str, range(1, LAST_TURN + 1)):
            raise Refusal(f"there is no turn {quoted(folded)}. Turns are numbered 1 to {LAST_TURN}.")
        return folded

    def turns_from(self, open_name: str) -> list[str]:
        return [str(turn) for turn in range(int(open_name), LAST_TURN + 1)]

    def at_best(self, view: Position, lane: Lane, turn: str) -> state.Race:
        """Level with the leader, and holding every card that was chosen, since a Refresh may bring any back."""
        seen, lanes = view.runners[lane - 1], tuple(range(1, len(view.runners) + 1))
        cards = DECK if seen.hand is None or view.turn == 1 else in_deck_order(seen.hand + seen.spent)
        return state.Race(int(turn), (lanes,), (state.Runner(cards, cards),) * len(lanes))

    def takes_plans(self, turn: str) -> bool:
        return turn != "1"

    def has_places(self, turn: str) -> bool:
        return turn != "1"

    def situation(self, view: Position, lane: Lane) -> tuple[Mapping[Lane, float], set[str]]:
        behind = {one: index for index, row in enumerate(view.rows) for one in row}
        return behind, set(self.flags) if lane in view.boxed else set()

    def preview(self, game: SprintFinish, view: Position, lane: Lane, order: Order, names: Names) -> str:
        return offers.preview(game, view, lane, order, names) if view.turn > 1 else ""

    def picked(self, order: Order) -> Sequence[str]:
        return [notation.NAMES[card] for card in order.cards] if isinstance(order, Choose) else ()

    def stage(self, game_id: str, turn_name: str) -> str:
        return f"{tables.marks_of(game_id)[int(turn_name) - 1]} m"

    def why_illegal(self, objection: Illegal) -> str:
        return wording.why_illegal(objection)

    def account(self, record: Turn, names: Names) -> list[str]:
        return [wording.sentence(event, names) for event in self.events(record)]

    def highlights(self, record: Turn, names: Names) -> list[str]:
        return wording.highlights(self.events(record), names)

    def view_after(self, race: Race, record: Start | Turn) -> Position:
        view: Position = self.view(record.position)
        return replace(view, boxed=tables.boxed_after(race, record))

    def placing(self, race: Race, record: Turn) -> Placing:
        return tables.placing(record, self.view_after(race, record))

    def track(self, record: Turn) -> Track:
        return tables.track(self.rows(record))

    def tables(self, race: Race, record: Turn) -> list[Table]:
        return tables.position_tables(self.view_after(race, record), race.names(record.turn))

    def standing(self, race: Race) -> Table | None:
        return tables.position_tables(self.view_after(race, race.latest), race.names())[0] if race.turns else None

    def split_table(self, race: Race) -> Table | None:
        return tables.split_table(race)

    def summary(self, race: Race) -> dict[str, Any]:
        turns = [(tables.rows_of(record), race.names(record.turn)) for record in race.turns]
        return {"turns": [{"rows": [[names[lane] for lane in row] for row in rows]} for rows, names in turns]}

    def form(self, game: SprintFinish, view: Position, lane: Lane) -> Form:
        return offers.form(game, view, lane)

    def figures(self, race: Race) -> Figures:
        return figures.figures(race, self.view(race.position), [self.events(record) for record in race.turns])

    def lab_kit(self) -> "LabKit":
        from generator.disciplines.labkit import LabKit
        from generator.disciplines.sprint_finish import measures, strategies, terminal

        return LabKit(FEWEST_PLAYERS, strategies.STRATEGIES, measures.measures, measures.observe, terminal.picture)

    def illustrations(self) -> Mapping[str, object]:
        return illustrations.illustrations()

    def rows(self, record: Turn) -> Rows:
        return tuple(map(tuple, tables.rows_of(record)))

    def read_rows(self, node: Node, lane_of: Callable[[str], Lane], names: Names) -> Rows:
        return read_rows(node, lane_of, names)

    def unknown_orders(self, race: Race, record: Turn) -> dict[Lane, list[str]]:
        view: Position = self.view(race.position)
        hands = {}
        for lane, runner in enumerate(view.runners, 1):
            size = runner.cards_left + len(runner.spent)
            shown = in_deck_order(runner.spent + (runner.returned if runner.hand is None else runner.hand))
            known = DECK[:size] if race.rulings(1)["selection"] == "first-n" or size == len(DECK) else shown
            hands[lane] = [notation.NAMES[card] for card in known] + ["?"] * (size - len(known))
        return hands
