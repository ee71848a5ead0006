"""What the Play page needs of Sprint Finish."""

from engine.sprint_finish.cards import DECK, Card
from engine.sprint_finish.game import MARKS
from engine.sprint_finish.rulings import Rulings
from generator.disciplines.hints import hint_tables
from generator.disciplines.sprint_finish import track
from generator.disciplines.sprint_finish.notation import NAMES
from generator.disciplines.sprint_finish.offers import AT_ZERO, hints

_LEFT_OUT = (Card.HOLD_LINE, Card.INCREASE_PACE, Card.DIP)
READY_MADE = [card for card in DECK if card not in _LEFT_OUT]
"""A card for every turn. It is the hand of the lab's best strategy."""


def practice() -> dict[str, object]:
    return {
        "hints": hint_tables(Rulings, hints, AT_ZERO),
        "cards": NAMES,
        "readyMade": READY_MADE,
        "starts": {f"{distance}m": track.past_finish(distance, 0) for distance in MARKS},
        "drawing": {**track.OVAL, "stripes": track.oval(-track.LANE * 2)},
    }
