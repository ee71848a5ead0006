"""What the Play page needs of Sprint Finish."""

from engine.sprint_finish.cards import DECK, STRENGTH, Card
from engine.sprint_finish.game import MARKS
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import LAST_TURN
from generator.disciplines.hints import under_every_ruling
from generator.disciplines.sprint_finish import track
from generator.disciplines.sprint_finish.notation import NAMES
from generator.disciplines.sprint_finish.numbers import SHEET, for_engine, last_turns
from generator.disciplines.sprint_finish.offers import PASSING, what_it_does

_NUMBERS = for_engine(SHEET.values({}))
_LEFT_OUT = (Card.HOLD_LINE, Card.INCREASE_PACE, Card.DIP)
READY_MADE = [card for card in DECK if card not in _LEFT_OUT]
"""A card for every turn. It is the hand of the lab's best strategy."""


def practice() -> dict[str, object]:
    return {
        "hints": under_every_ruling(Rulings, hints),
        "cards": NAMES,
        "lastTurns": last_turns(_NUMBERS),
        "readyMade": READY_MADE,
        "starts": {f"{distance}m": track.past_finish(distance, 0) for distance in MARKS},
        "drawing": {**track.OVAL, "stripes": track.oval(-track.LANE * 2)},
    }


def hints(rulings: Rulings) -> dict[str, str]:
    """By card, and for one that saved energy adds to, also as "overtake-1+2"."""
    boosted = {
        f"{card}+{energy}": what_it_does(rulings, _NUMBERS, card, energy)
        for card in STRENGTH
        for energy in range(1, LAST_TURN)
    }
    return {card.value: what_it_does(rulings, _NUMBERS, card) for card in DECK} | boosted | {"pass": PASSING}
