"""Three simple ways to run a Sprint Finish. None looks ahead, and none is meant to be the best."""

from collections.abc import Callable, Iterable, Mapping

from engine.game import pick
from engine.sprint_finish.cards import DECK, Card, Cards, Choose, Order, Pass, Play, in_deck_order
from engine.sprint_finish.numbers import Numbers
from engine.sprint_finish.state import LAST_TURN, Position, RunnerView
from generator.disciplines.labkit import Seat, Strategy
from generator.disciplines.sprint_finish.numbers import last_turns
from generator.english import counted

Place = Seat[Position, Order]

OVERTAKES = (Card.OVERTAKE_3, Card.OVERTAKE_2, Card.OVERTAKE_1)
GUARDS = (Card.INCREASE_PACE, Card.HOLD_LINE)
LAST_EFFORT = (Card.OVERTAKE_1, Card.MOVE_ALONGSIDE, Card.DIP)

_FRONT_RUNNERS_SIZES, _CHARGERS_SIZES, _KICKERS_SIZES = range(3, 7), range(5, 9), range(7, 11)
_FRONT_RUNNERS_CARDS = (Card.OVERTAKE_1, Card.OVERTAKE_2, Card.SAVE_ENERGY, *GUARDS, Card.OVERTAKE_3)
_CHARGERS_CARDS = (*OVERTAKES, Card.JOKER, Card.REFRESH, Card.SAVE_ENERGY, Card.MOVE_ALONGSIDE, Card.HOLD_LINE)
_KICKERS_CARDS = (*OVERTAKES, Card.SAVE_ENERGY, Card.JOKER, Card.DIP, Card.MOVE_ALONGSIDE, Card.REFRESH, *GUARDS)
_FRONT_RUNNER_KEEPS = {Card.OVERTAKE_2: 7, Card.OVERTAKE_1: 8}
_KICKER_KEEPS = {Card.OVERTAKE_3: 5, Card.OVERTAKE_2: 6, Card.OVERTAKE_1: 8}
"""The turn that each card is kept for."""


def front_runner(seat: Place) -> Order:
    view = seat.view
    if view.turn == 1:
        return _hand(seat, _FRONT_RUNNERS_SIZES, _FRONT_RUNNERS_CARDS)
    if expiring := _expiring(seat, _FRONT_RUNNER_KEEPS):
        return expiring
    if view.turn == LAST_TURN:
        return _first(seat, LAST_EFFORT)
    if view.turn == LAST_TURN - 1:
        leading = seat.lane in view.rows[0]
        return _first(seat, (Card.SAVE_ENERGY, Card.OVERTAKE_2) if leading else (Card.OVERTAKE_2, Card.SAVE_ENERGY))
    if seat.lane in view.rows[0]:
        return _first(seat, GUARDS if _lead_is_threatened(seat) else ())
    return _first(seat, () if seat.lane in view.boxed else OVERTAKES[:2])


def charger(seat: Place) -> Order:
    view = seat.view
    if view.turn == 1:
        return _hand(seat, _CHARGERS_SIZES, _CHARGERS_CARDS)
    if view.turn == LAST_TURN:
        return _first(seat, LAST_EFFORT)
    if seat.lane in view.boxed or view.rows[0] == (seat.lane,):
        return _first(seat, (Card.SAVE_ENERGY, Card.REFRESH, Card.HOLD_LINE))
    return _first(seat, (*OVERTAKES, Card.REFRESH, Card.MOVE_ALONGSIDE, Card.SAVE_ENERGY), joker=True)


_TIMETABLE: dict[int, Cards] = {
    2: (Card.DIP,),
    3: (Card.MOVE_ALONGSIDE,),
    4: (Card.SAVE_ENERGY,),
    5: OVERTAKES[:2],
    6: (Card.OVERTAKE_2, Card.REFRESH),
    7: (Card.SAVE_ENERGY, Card.OVERTAKE_2, Card.MOVE_ALONGSIDE, Card.HOLD_LINE),
    8: LAST_EFFORT,
}


def kicker(seat: Place) -> Order:
    turn = seat.view.turn
    if turn == 1:
        return _hand(seat, _KICKERS_SIZES, _KICKERS_CARDS)
    if expiring := _expiring(seat, _KICKER_KEEPS):
        return expiring
    return _first(seat, _TIMETABLE[turn], joker=turn >= LAST_TURN - 1)


def _hand(seat: Place, sizes: range, favourites: Cards) -> Choose:
    cards = DECK if seat.rulings.selection == "first-n" else favourites
    return Choose(in_deck_order(cards[: pick(seat.draw, "size", _allowed(seat.numbers, sizes))]))


def _cut_short(numbers: Numbers, keeps: Mapping[Card, int]) -> dict[Card, int]:
    """The last turn of each card that these numbers bar before the turn that it is kept for."""
    return {card: turn for card, turn in last_turns(numbers).items() if turn < keeps.get(card, 0)}


def _expiring(seat: Place, keeps: Mapping[Card, int]) -> Play | None:
    """Without this, a variant would seem to punish a strategy that only lacks the sense to play its cards in time."""
    due = [card for card, turn in _cut_short(seat.numbers, keeps).items() if turn == seat.view.turn]
    return order if due and isinstance(order := _first(seat, due), Play) else None


def _allowed(numbers: Numbers, sizes: range) -> range:
    return range(min(sizes[0], numbers.most_cards), min(sizes[-1], numbers.most_cards) + 1)


def _about(sizes: range, habit: str, keeps: Mapping[Card, int]) -> Callable[[Numbers], str]:
    def about(numbers: Numbers) -> str:
        allowed = _allowed(numbers, sizes)
        taken = f"{allowed[0]} to {allowed[-1]} cards" if len(allowed) > 1 else counted(allowed[0], "card")
        sooner = " It plays an Overtake sooner if it would be too late by then." if _cut_short(numbers, keeps) else ""
        return f"Takes {taken}, {habit}.{sooner}"

    return about


def _first(seat: Place, wanted: Iterable[Card], *, joker: bool = False) -> Order:
    """The first of these cards that can be played, from the hand before the Joker stands in for it."""
    for card in wanted:
        for order in seat.legal:
            if isinstance(order, Play) and order.card is card and (joker or not order.joker):
                return order
    return Pass()


def _lead_is_threatened(seat: Place) -> bool:
    """Whether a rival may hold an Overtake that reaches the front. Open hands take the guesswork out."""
    view, limits = seat.view, last_turns(seat.numbers)
    return any(
        _may_hold(view.runners[lane - 1], card)
        for rows_back, row in enumerate(view.rows)
        for lane in row
        if lane != seat.lane and lane not in view.boxed
        for strength, card in zip((3, 2, 1), OVERTAKES, strict=True)
        if strength + view.runners[lane - 1].energy >= rows_back and view.turn <= limits.get(card, LAST_TURN)
    )


def _may_hold(rival: RunnerView, card: Card) -> bool:
    if rival.hand is not None:
        return card in rival.hand or Card.JOKER in rival.hand
    return rival.cards_left > 0 and card not in rival.spent


STRATEGIES = {
    "front-runner": Strategy(
        _about(
            _FRONT_RUNNERS_SIZES,
            "guards the lead when a rival could reach it, and keeps Overtake 1 for the last turn",
            _FRONT_RUNNER_KEEPS,
        ),
        front_runner,
    ),
    "charger": Strategy(
        _about(_CHARGERS_SIZES, "and plays the strongest Overtake it can unless boxed or clear in front", {}), charger
    ),
    "kicker": Strategy(
        _about(_KICKERS_SIZES, "dips early, saves energy, and overtakes from turn 5", _KICKER_KEEPS), kicker
    ),
}
