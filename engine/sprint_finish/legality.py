"""Which orders are legal, judged on the position at the start of the turn (rules 2.2 and 3.2)."""

from functools import cache
from itertools import combinations

from engine.game import Illegal, Lane, value
from engine.sprint_finish.cards import DECK, STRENGTH, Card, Cards, Choose, Order, Pass, Play
from engine.sprint_finish.numbers import LIMITED, Numbers
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import LAST_TURN, Race

JOKER_CARDS = tuple(card for card in DECK if card is not Card.JOKER)


@value
class WrongTurn(Illegal):
    rule = "3.1"
    turn: int


@value
class ChosenTwice(Illegal):
    rule = "2.2"
    card: Card


@value
class TooManyCards(Illegal):
    rule = "2.2"
    count: int
    most: int


@value
class NotFirstCards(Illegal):
    rule = "2.2"
    count: int


@value
class NotInHand(Illegal):
    rule = "3.2"
    card: Card
    hand: Cards
    spent: bool


@value
class TooLate(Illegal):
    rule = "3.2"
    card: Card
    last_turn: int


@value
class TooStrong(Illegal):
    rule = "3.2"
    card: Card
    strength: int
    last_turn: int


@value
class NotLeading(Illegal):
    rule = "3.2"


@value
class NotSpent(Illegal):
    rule = "3.2"
    card: Card | None
    spent: Cards


@value
class UndeclaredJoker(Illegal):
    rule = "3.2"


def objection(rulings: Rulings, numbers: Numbers, race: Race, lane: Lane, order: Order) -> Illegal | None:
    if race.turn > LAST_TURN or isinstance(order, Choose) != (race.turn == 1):
        return WrongTurn(race.turn)
    if isinstance(order, Choose):
        return _choice_objection(rulings, numbers, order.cards)
    if isinstance(order, Pass):
        return None
    runner = race.runners[lane - 1]
    if order.spends not in runner.hand:
        return NotInHand(order.spends, runner.hand, order.spends in runner.spent)
    if order.target is not None and (order.card is not Card.REFRESH or order.target not in runner.spent):
        return NotSpent(order.target, runner.spent)
    return _limit(order.card, *_situation(rulings, numbers, race, lane))


def _choice_objection(rulings: Rulings, numbers: Numbers, cards: Cards) -> Illegal | None:
    for card in cards:
        if cards.count(card) > 1:
            return ChosenTwice(card)
    if len(cards) > numbers.most_cards:
        return TooManyCards(len(cards), numbers.most_cards)
    if rulings.selection == "first-n" and set(cards) != set(DECK[: len(cards)]):
        return NotFirstCards(len(cards))
    return None


def _situation(
    rulings: Rulings, numbers: Numbers, race: Race, lane: Lane
) -> tuple[int, tuple[int, ...], bool, int, bool, bool]:
    """All that a card's limits depend on. There are few such cases, so `_within_limits` can remember them."""
    runner = race.runners[lane - 1]
    boosted = rulings.card_limits == "boosted"
    return race.turn, numbers.last_turns, boosted, runner.energy, lane in race.rows[0], bool(runner.spent)


def _limit(
    card: Card, turn: int, last_turns: tuple[int, ...], boosted: bool, energy: int, leading: bool, has_spent: bool
) -> Illegal | None:
    """The limits on a card, whether it is held or a Joker stands for it."""
    if card in LIMITED and turn > (last_turn := last_turns[LIMITED.index(card)]):
        return TooLate(card, last_turn)
    if card in STRENGTH:
        strength = STRENGTH[card] + energy
        # `last_turns` begins with those of Overtake 3, 2 and 1.
        if boosted and strength and turn > (last_turn := last_turns[max(3 - strength, 0)]):
            return TooStrong(card, strength, last_turn)
    elif card is Card.INCREASE_PACE and not leading:
        return NotLeading()
    elif card is Card.REFRESH and not has_spent:
        return NotSpent(None, ())
    elif card is Card.JOKER:
        return UndeclaredJoker()
    return None


@cache
def _within_limits(
    turn: int, last_turns: tuple[int, ...], boosted: bool, energy: int, leading: bool, has_spent: bool
) -> frozenset[Card]:
    """A Joker can always stand for something."""
    allowed = [
        card for card in JOKER_CARDS if _limit(card, turn, last_turns, boosted, energy, leading, has_spent) is None
    ]
    return frozenset([*allowed, Card.JOKER])


def playable(rulings: Rulings, numbers: Numbers, race: Race, lane: Lane, cards: Cards) -> list[Card]:
    """Those of the cards that break no limit."""
    allowed = _within_limits(*_situation(rulings, numbers, race, lane))
    return [card for card in cards if card in allowed]


def legal_orders(rulings: Rulings, numbers: Numbers, race: Race, lane: Lane) -> tuple[Order, ...]:
    if race.turn > LAST_TURN:
        return ()
    if race.turn == 1:
        return _hands(rulings.selection, numbers.most_cards)
    runner = race.runners[lane - 1]
    joker, refresh = Card.JOKER, Card.REFRESH
    plays = [
        _play(card, held is joker, target)
        for held in playable(rulings, numbers, race, lane, runner.hand)
        for card in (playable(rulings, numbers, race, lane, JOKER_CARDS) if held is joker else (held,))
        for target in ((None, *runner.spent) if card is refresh else (None,))
    ]
    return (*plays, Pass())


_play = cache(Play)


@cache
def _hands(selection: str, most_cards: int) -> tuple[Order, ...]:
    sizes = range(most_cards + 1)
    if selection == "first-n":
        return tuple(Choose(DECK[:size]) for size in sizes)
    return tuple(Choose(cards) for size in sizes for cards in combinations(DECK, size))
