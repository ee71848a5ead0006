"""What the lab counts in a Sprint Finish."""

from collections.abc import Iterator

from engine.game import Draw
from engine.sprint_finish.cards import DECK, STRENGTH, Play
from engine.sprint_finish.events import Boxed, Finished
from engine.sprint_finish.game import SprintFinish
from generator.disciplines.labkit import Measure, Observation, Played, rates
from generator.disciplines.sprint_finish.notation import NAMES

_ROW_OF = {card: row for row, card in enumerate(DECK)}


def measures(game: SprintFinish) -> dict[str, Measure]:
    return {
        "hand": Measure(
            "Wins by hand size",
            "Cards",
            str,
            note="Each strategy has its own sizes, so only a field of one strategy shows size alone.",
        ),
        "card": Measure(
            "Wins by card",
            "Card chosen",
            lambda row: NAMES[DECK[row]],
            note="A card goes with a hand size and a strategy, so this is not the worth of the card alone.",
        ),
        "boxed": rates(
            "Boxing and dips",
            ["Runners boxed at least once", "Moves that came up boxed", "Races won on the dip"],
            "A move is an Overtake or a Move Alongside. A runner counts as boxed only when playing one.",
        ),
    }


def observe(game: SprintFinish, played: Played, draw: Draw) -> Iterator[Observation]:
    choosing, *running = played.steps
    for lane, order in choosing.orders.items():
        win = played.wins[lane]
        yield "hand", len(order.cards), win, 1
        for card in order.cards:
            yield "card", _ROW_OF[card], win, 1
    boxed = [event.lane for step in running for event in step.events if isinstance(event, Boxed)]
    moves = [isinstance(order, Play) and order.card in STRENGTH for step in running for order in step.orders.values()]
    winner = next(event for event in running[-1].events if isinstance(event, Finished))
    yield "boxed", 0, len(set(boxed)), len(played.wins)
    yield "boxed", 1, len(boxed), sum(moves)
    yield "boxed", 2, winner.how == "dip", 1
