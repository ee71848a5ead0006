"""The orders that a player is offered, each with a line on what it does."""

from dataclasses import asdict
from functools import lru_cache

from engine.game import Lane
from engine.sprint_finish.cards import DECK, STRENGTH, Card, Choose, Order, Play
from engine.sprint_finish.game import SprintFinish
from engine.sprint_finish.numbers import Numbers
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import Position, Race, Runner
from generator.disciplines.display import Form, Names, Offer
from generator.disciplines.hints import AtZero, for_zeros
from generator.disciplines.sprint_finish.notation import NAMES, spell
from generator.disciplines.sprint_finish.numbers import last_turns
from generator.disciplines.sprint_finish.rows import row_places
from generator.english import counted, listed, ordinal

PASSING = "Play no card, and keep your hand and any saved energy."
_IDLE = "Stay where you are. In this race the card does nothing."
AT_ZERO: AtZero = {
    "energy_saved": {Card.SAVE_ENERGY: _IDLE},
    "hold_line_cost": {Card.HOLD_LINE: _IDLE},
    "pace_cost": {Card.INCREASE_PACE: "From the front row only. In this race the card does nothing."},
}
_IN_WORDS = ("card", "two", "three", "four", "five", "six", "seven")


def hints(rulings: Rulings) -> dict[str, str]:
    """By card, with names in braces where the figures go. The browser's picker fills in the same ones."""
    slowed = {"field": "every Overtake loses {pace_cost}", "leader": "passing your row costs {pace_cost} more"}
    reach = {card: counted(strength, rulings.overtake_unit) for card, strength in STRENGTH.items() if strength}
    return {
        **{card: f"Pass up to {reach[card]}, unless you are boxed." for card in reach},
        Card.SAVE_ENERGY: "Stay where you are, and add {energy_saved} to your next card.",
        Card.HOLD_LINE: "Stay where you are. Passing your row costs {hold_line_cost} more this turn.",
        Card.INCREASE_PACE: f"From the front row only: {slowed[rulings.increase_pace]} this turn.",
        Card.MOVE_ALONGSIDE: "Join the outside of the row ahead.",
        Card.REFRESH: f"Take back {'a' if rulings.refresh == 'one' else 'every'} card that you have played.",
        Card.DIP: "Stay where you are, and win a level finish unless someone inside you dips too.",
        Card.JOKER: "Play it as any other card.",
        "boosted": "Pass up to {reach}, counting saved energy, unless you are boxed.",
        "pass": PASSING,
    }


def what_it_does(rulings: Rulings, numbers: Numbers, card: Card, energy: int = 0) -> str:
    if card in STRENGTH and energy:
        return _hints(rulings, numbers)["boosted"].format(reach=counted(STRENGTH[card] + energy, rulings.overtake_unit))
    return _hints(rulings, numbers)[card]


@lru_cache(maxsize=64)
def _hints(rulings: Rulings, numbers: Numbers) -> dict[str, str]:
    figures = asdict(numbers) | {"reach": "{reach}"}
    return {key: hint.format_map(figures) for key, hint in (hints(rulings) | for_zeros(AT_ZERO, numbers)).items()}


def form(game: SprintFinish, view: Position, lane: Lane) -> Form:
    if view.turn == 1:
        return _choosing(game.rulings, game.numbers)
    runner = view.runners[lane - 1]
    offers = [
        _offer(game.rulings, game.numbers, order, runner.energy)
        for order in game.possible_orders(view, lane)
        if not _repeats_another(game.rulings, order)
    ]
    hand = None if runner.hand is None else [NAMES[card] for card in runner.hand]
    offers.sort(key=lambda offer: offer.group)
    return Form("Play one card, or pass.", offers, hand=hand, secret_hand=hand is None)


def if_alone(game: SprintFinish, view: Position, lane: Lane, order: Order) -> Race:
    """The turn as the engine plays it if everyone else passes. Which cards they hold makes no difference."""
    runners = tuple(Runner(DECK, seen.spent, (), seen.energy, seen.dipped) for seen in view.runners)
    return game.resolve(Race(view.turn, view.rows, runners), {lane: order})[0]


def preview(game: SprintFinish, view: Position, lane: Lane, order: Order, names: Names) -> str:
    if view.turn == 1:
        return ""
    after = if_alone(game, view, lane, order)
    was, now = (row_places(rows) for rows in (view.rows, after.rows))
    places = game.places(after) or now
    place = f"{'equal ' if list(places.values()).count(places[lane]) > 1 else ''}{ordinal(places[lane])}"
    passed = [names[one] for one in now if was[one] <= was[lane] and now[one] > now[lane]]
    if game.places(after):
        return f"You would finish {place}."
    if after.rows != view.rows:
        return f"You would be {place}{f', clear of {listed(passed)}' if passed else ''}."
    stuck = isinstance(order, Play) and order.card in STRENGTH and lane in view.boxed
    return f"You would stay {place}{', since you are boxed' if stuck else ''}."


def _choosing(rulings: Rulings, numbers: Numbers) -> Form:
    most, missed = numbers.most_cards, _IN_WORDS[numbers.missed_cards - 1]
    prompt = (
        "The fewer you take, the further forward you start. Seven more turns follow: in each you play one card, "
        f"which is then used up, or pass. With no order you take the first {missed}."
    )
    if rulings.selection == "free":
        limits = {card: f" Not after turn {turn}." for card, turn in last_turns(numbers).items()}
        picks = [Offer(NAMES[card], what_it_does(rulings, numbers, card) + limits.get(card, "")) for card in DECK]
        choose = f"Choose {'any' if most == len(DECK) else f'up to {most}'} of these cards."
        return Form(f"{choose} {prompt}", [Offer("0", "No cards at all, for the whole race.")], picks, most_picks=most)
    hints = ["No cards.", f"{NAMES[DECK[0]]} only.", *(f"All the cards above, and {NAMES[card]}." for card in DECK[1:])]
    offers = [Offer(spell(Choose(DECK[:count])), hint) for count, hint in enumerate(hints[: most + 1])]
    return Form(f"Choose how many cards to take. {prompt}", offers)


def _repeats_another(rulings: Rulings, order: Order) -> bool:
    """Refresh is legal with and without a named card, and only one of the two is worth a button."""
    return isinstance(order, Play) and order.card is Card.REFRESH and bool(order.target) == (rulings.refresh == "all")


def _offer(rulings: Rulings, numbers: Numbers, order: Order, energy: int) -> Offer:
    if not isinstance(order, Play):
        return Offer(spell(order), PASSING)
    target = order.target
    hint = f"Take {NAMES[target]} back." if target else what_it_does(rulings, numbers, order.card, energy)
    return Offer(spell(order), hint, "With the Joker" if order.joker else "")
