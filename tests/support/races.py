"""Random legal races under any rulings and numbers, for property tests."""

from dataclasses import dataclass
from typing import Any

from hypothesis import strategies as st

from generator.club.records import Tactic
from generator.disciplines import GAMES
from tests.support.variants import random_numbers

TACTICS = (Tactic("Late Kick", "Ann", {40: 20, 80: -90}, -5, "The Ratifier"), Tactic("Coast", "Ben", {50: 10}))


@dataclass
class Step:
    before: Any
    orders: dict
    after: Any
    events: tuple


@dataclass
class Played:
    game_id: str
    rulings: dict
    tactics: tuple
    runners: int
    game: Any
    steps: list
    numbers: dict

    @property
    def discipline(self):
        return GAMES[self.game_id].under(self.numbers)


@st.composite
def races(draw, games=tuple(GAMES)):
    game_id = draw(st.sampled_from(games))
    discipline, chance = GAMES[game_id], draw(st.randoms(use_true_random=True))
    rulings = {name: draw(st.sampled_from(values)) for name, values in discipline.rulings.items()}
    tactics, runners = TACTICS if game_id == "100m" else (), draw(st.integers(1, 8))
    numbers = random_numbers(chance, game_id)
    game = discipline.under(numbers).game(game_id, rulings, tactics)
    state, steps = game.start(runners), []
    while lanes := game.to_move(state):
        orders = {lane: chance.choice(game.legal_orders(state, lane)) for lane in lanes if chance.random() < 0.9}
        steps.append(Step(state, orders, *game.resolve(state, orders)))
        state = steps[-1].after
    return Played(game_id, rulings, tactics, runners, game, steps, numbers)
