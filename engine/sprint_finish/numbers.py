"""The numbers that a race is run under. The engine has no defaults, so nothing can fall back on the sheet's."""

from engine.game import value
from engine.sprint_finish.cards import Card

LIMITED = (Card.OVERTAKE_3, Card.OVERTAKE_2, Card.OVERTAKE_1, Card.HOLD_LINE)
"""The cards that have a last turn of their own."""
MISSED_CARDS = 7


@value
class Numbers:
    most_cards: int
    overtake_3_until: int
    overtake_2_until: int
    overtake_1_until: int
    hold_line_until: int
    energy_saved: int
    hold_line_cost: int
    pace_cost: int
    npc_fewest_cards: int

    @property
    def last_turns(self) -> tuple[int, ...]:
        """Of each of `LIMITED`."""
        return self.overtake_3_until, self.overtake_2_until, self.overtake_1_until, self.hold_line_until

    @property
    def missed_cards(self) -> int:
        """How many a runner takes who misses turn 1."""
        return min(MISSED_CARDS, self.most_cards)

    @property
    def npc_hand_sizes(self) -> range:
        return range(min(self.npc_fewest_cards, self.most_cards), self.most_cards + 1)
