"""Sprint Finish's turns: their numbers, and what a plan can ask on each."""

from collections.abc import Mapping

from engine.game import Lane
from engine.sprint_finish.cards import DECK, in_deck_order
from engine.sprint_finish.state import LAST_TURN, Position, Race, Runner
from generator.disciplines.sprint_finish.tables import marks_of
from generator.english import quoted
from generator.refusal import Refusal

FLAGS = {"boxed": "boxed(?:[ -]in)?"}


def read(folded: str) -> str:
    if folded not in map(str, range(1, LAST_TURN + 1)):
        raise Refusal(f"there is no turn {quoted(folded)}. Turns are numbered 1 to {LAST_TURN}.")
    return folded


def onward(open_name: str) -> list[str]:
    return [str(turn) for turn in range(int(open_name), LAST_TURN + 1)]


def at_best(view: Position, lane: Lane, turn: str) -> Race:
    """Level with the leader, and holding every card that was chosen, since a Refresh may bring any back."""
    seen, lanes = view.runners[lane - 1], tuple(range(1, len(view.runners) + 1))
    cards = DECK if seen.hand is None or view.turn == 1 else in_deck_order(seen.hand + seen.spent)
    return Race(int(turn), (lanes,), (Runner(cards, cards),) * len(lanes))


def takes_plans(turn: str) -> bool:
    return turn != "1"


has_places = takes_plans


def situation(view: Position, lane: Lane) -> tuple[Mapping[Lane, float], set[str]]:
    behind = {one: index for index, row in enumerate(view.rows) for one in row}
    return behind, set(FLAGS) if lane in view.boxed else set()


def stage(game_id: str, turn_name: str) -> str:
    return f"{marks_of(game_id)[int(turn_name) - 1]} m"
