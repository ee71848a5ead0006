"""The lab's chance, and the runners that no person plays."""

from hashlib import blake2b
from typing import Any

from engine.game import Draw, Lane, pick
from generator.disciplines.labkit import Played, Seat, Step, shares_of_the_win
from generator.lab.conditions import RANDOM, Conditions, lab_kit


def draws(about: str) -> Draw:
    """A label gives the same draw whatever was drawn before it, which keeps two sets of rulings in step."""
    return lambda label, n: int.from_bytes(blake2b(f"{about} {label}".encode(), digest_size=8).digest()) * n >> 64


class Field:
    def __init__(self, conditions: Conditions) -> None:
        self.conditions, self.game, self.lab_kit = conditions, conditions.game(), lab_kit(conditions.discipline)
        self._rulings = conditions.discipline.rulings_type(**conditions.rulings)
        self._numbers = conditions.discipline.numbers

    def draw(self, race: int) -> Draw:
        return draws(f"{self.conditions.seed} {race}")

    def line_up(self, race: int) -> dict[Lane, str]:
        """Each lane draws its own strategy, so no lane is favoured by who runs in it."""
        draw, lanes = self.draw(race), range(1, self.conditions.runners + 1)
        return {lane: pick(draw, f"strategy {lane}", self.conditions.field) for lane in lanes}

    def order(self, race: int, state: Any, lane: Lane, strategy: str) -> Any:
        game = self.game
        draw = draws(f"{self.conditions.seed} {race} {game.turn_name(state)} {lane}")
        if strategy == RANDOM:
            return game.npc_order(state, lane, draw)
        seat = Seat(self._rulings, self._numbers, game.view(state, lane), lane, game.legal_orders(state, lane), draw)
        return self.lab_kit.strategies[strategy].choose(seat)

    def run(self, race: int, line_up: dict[Lane, str]) -> Played:
        game, steps = self.game, []
        state = game.start(len(line_up))
        while lanes := game.to_move(state):
            orders = {lane: self.order(race, state, lane, line_up[lane]) for lane in lanes}
            after, events = game.resolve(state, orders)
            steps.append(Step(state, orders, events))
            state = after
        places = game.places(state)
        return Played(steps, places, shares_of_the_win(places, len(line_up)))
