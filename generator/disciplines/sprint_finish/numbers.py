"""The numbers on Sprint Finish's sheet. Each is declared here and nowhere else."""

from engine.sprint_finish.cards import Card
from engine.sprint_finish.numbers import LIMITED, Numbers
from engine.sprint_finish.state import LAST_TURN
from generator.disciplines.numbers import Number, Sheet, Values

SHEET = Sheet(
    "Sprint Finish",
    {
        "most_cards": Number("2.2", "The most cards in a hand", 10, 1, 10),
        "overtake_3_until": Number("3.2", "The last turn for Overtake 3", 5, 2, 8),
        "overtake_2_until": Number("3.2", "The last turn for Overtake 2", 7, 2, 8),
        "overtake_1_until": Number("3.2", "The last turn for Overtake 1", 8, 2, 8),
        "hold_line_until": Number("3.2", "The last turn for Hold Line", 7, 2, 8),
        "energy_saved": Number("5.5", "What Save Energy adds to the next card", 1, 0, 3),
        "hold_line_cost": Number("5.3", "What Hold Line adds to the cost of passing a row", 1, 0, 3),
        "pace_cost": Number("5.4", "What Increase Pace costs an Overtake", 1, 0, 3),
        "npc_fewest_cards": Number("7.3", "The fewest cards that an NPC takes", 7, 0, 10),
    },
)


def for_engine(values: Values) -> Numbers:
    return Numbers(**{name: int(value) for name, value in values.items()})


def last_turns(numbers: Numbers) -> dict[Card, int]:
    """Of the cards that cannot be played to the end."""
    return {card: turn for card, turn in zip(LIMITED, numbers.last_turns, strict=True) if turn < LAST_TURN}
