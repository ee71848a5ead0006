"""The numbers on Sprint Finish's sheet. Each is declared in `numbers.json`, and nowhere else."""

from pathlib import Path

from engine.sprint_finish.cards import Card
from engine.sprint_finish.numbers import LIMITED, Numbers
from engine.sprint_finish.state import LAST_TURN
from generator.disciplines.numbers import Sheet, Values

SHEET = Sheet.declared_in(Path(__file__).with_suffix(".json"), "Sprint Finish")


def for_engine(values: Values) -> Numbers:
    return Numbers(**{name: int(value) for name, value in values.items()})


def last_turns(numbers: Numbers) -> dict[Card, int]:
    """Of the cards that cannot be played to the end."""
    return {card: turn for card, turn in zip(LIMITED, numbers.last_turns, strict=True) if turn < LAST_TURN}
