from collections import Counter

from hypothesis import given

from engine.game import shuffled
from engine.sprint_finish.cards import DECK, Card, Choose, Pass
from generator.disciplines import GAMES
from generator.keys.seals import draws
from tests.support.races import races

DRAWS = [draws(bytes([n % 256, n // 256]) * 16) for n in range(2400)]


def about_equal(counts, kinds):
    share = sum(counts.values()) / kinds
    return len(counts) == kinds and all(abs(count - share) < 4 * share**0.5 for count in counts.values())


def test_rule_1_1_every_order_of_lanes_is_as_likely():
    assert about_equal(Counter(tuple(shuffled(draw, "lanes", "abc")) for draw in DRAWS), 6)


def test_rule_7_3_an_npc_takes_seven_to_ten_cards_with_equal_chance():
    game = GAMES["800m"].game("800m", {})
    hands = [game.npc_order(game.start(1), 1, draw).cards for draw in DRAWS]
    assert set(map(len, hands)) == {7, 8, 9, 10}
    assert about_equal(Counter(map(len, hands)), 4)
    assert about_equal(Counter(card for hand in hands for card in DECK if card not in hand), 10)


def test_rule_7_3_each_legal_card_is_as_likely_and_the_joker_counts_once():
    game = GAMES["800m"].game("800m", {})
    race, _ = game.resolve(game.start(1), {1: Choose((Card.OVERTAKE_1, Card.REFRESH, Card.DIP, Card.JOKER))})
    plays = [game.npc_order(race, 1, draw) for draw in DRAWS]
    assert about_equal(Counter(play.spends for play in plays), 3)
    assert about_equal(Counter(play.card for play in plays if play.joker), 8)


@given(races())
def test_rule_7_3_an_npc_plays_legally_and_passes_only_when_it_must(race):
    for step, draw in zip(race.steps, DRAWS, strict=False):
        for lane in race.game.to_move(step.before):
            order, legal = race.game.npc_order(step.before, lane, draw), race.game.legal_orders(step.before, lane)
            assert order in legal
            assert order != Pass() or legal == (Pass(),)
