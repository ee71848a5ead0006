"""The cards, and the orders that choose and play them."""

from enum import StrEnum

from engine.game import value


class Card(StrEnum):
    OVERTAKE_3 = "overtake-3"
    OVERTAKE_2 = "overtake-2"
    OVERTAKE_1 = "overtake-1"
    SAVE_ENERGY = "save-energy"
    HOLD_LINE = "hold-line"
    INCREASE_PACE = "increase-pace"
    MOVE_ALONGSIDE = "move-alongside"
    REFRESH = "refresh"
    DIP = "dip"
    JOKER = "joker"


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card)
STRENGTH = {Card.OVERTAKE_3: 3, Card.OVERTAKE_2: 2, Card.OVERTAKE_1: 1, Card.MOVE_ALONGSIDE: 0}
"""The cards that move a runner."""


def in_deck_order(cards: Cards | list[Card]) -> Cards:
    return tuple(sorted(cards, key=DECK.index))


@value
class Choose:
    """Turn 1: a hand, in the deck's order."""

    cards: Cards


@value
class Play:
    card: Card
    joker: bool = False
    """The Joker is played as `card`."""
    target: Card | None = None
    """The spent card that a Refresh names."""

    @property
    def spends(self) -> Card:
        return Card.JOKER if self.joker else self.card


@value
class Pass:
    pass


Order = Choose | Play | Pass
