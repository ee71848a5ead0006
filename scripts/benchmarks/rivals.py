"""How often the browser's rivals win. The engine referees, and `scripts/browser-rules` gives the rivals' orders."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count, pairwise, product
from typing import Any

from engine.game import Lane
from generator.disciplines import GAMES
from generator.disciplines.labkit import WIN, shares_of_the_win
from generator.lab.conditions import read_conditions
from generator.lab.field import Field
from generator.lab.sums import Sums
from scripts.benchmarks.measure import verdict
from scripts.browser_rules import Ask, browser_rules

SEED = 7_000_000
"""The first race's. The rivals were tuned on other seeds, and with other dice."""
RACES = 1000
RACES_AMONG_RIVALS = 400
RACES_IN_A_VARIANT = 120
LANES = range(1, 9)
LEVELS = ("npc", "club", "champion")
SIFTING = ((121, 6), (30, 16), (10, 50), (3, 100))
"""To find the best fixed orders: how many pairs of a start and a P.U. are still tried, and in how many more races."""


class Race:
    """One race, in which each lane is run by a level of rival or a strategy of the lab's."""

    def __init__(self, ask: Ask, field: Field, seed: int, line_up: Mapping[Lane, str]) -> None:
        self.ask, self.field, self.seed, self.line_up = ask, field, seed, line_up
        self.state = field.game.start(len(LANES))
        self.turns: list[dict[str, str]] = []

    def read(self, order: str) -> Any:
        return self.field.conditions.discipline.notation.read_order(self.field.game, self.turn, order)

    @property
    def turn(self) -> str:
        return self.field.game.turn_name(self.state)

    def orders(self) -> dict[Lane, Any]:
        """Of those in the line-up."""
        return {lane: self._order(lane) for lane in self.field.game.to_move(self.state) if lane in self.line_up}

    def _order(self, lane: Lane) -> Any:
        runner = self.line_up[lane]
        if runner not in LEVELS:
            return self.field.order(self.seed, self.state, lane, runner)
        conditions = self.field.conditions
        file = {
            "game": conditions.game_id,
            "numbers": conditions.numbers,
            "runners": [*map(str, LANES)],
            "turns": self.turns,
        }
        return self.read(self.ask(race=file, choose=str(lane), seed=self.seed, level=runner)["order"])

    def play(self, orders: Mapping[Lane, Any]) -> None:
        spell = self.field.conditions.discipline.notation.spell
        self.turns.append({str(lane): spell(order) for lane, order in orders.items()})
        self.state, _ = self.field.game.resolve(self.state, orders)

    def share(self, lane: Lane, state: Any) -> int:
        return shares_of_the_win(self.field.game.places(state), len(LANES))[lane]


def _lane(seed: int) -> Lane:
    return LANES[seed % len(LANES)]


def _wins(ask: Ask, field: Field, level: str, others: Callable[[int], dict[Lane, str]], races: int) -> Sums:
    sums = Sums(1)
    for seed in range(SEED, SEED + races):
        race = Race(ask, field, seed, others(seed) | {_lane(seed): level})
        while field.game.to_move(race.state):
            race.play(race.orders())
        sums.add([race.share(_lane(seed), race.state), 1])
    return sums


def _fixed_shares(ask: Ask, field: Field, seed: int, start: int, pu: int) -> dict[str, int]:
    """What each tactic would win after these numbers. The champions cannot see it, so one race does for all."""
    lane, spell = _lane(seed), field.conditions.discipline.notation.spell
    race = Race(ask, field, seed, {other: "champion" for other in LANES if other != lane})
    while race.turn != "tactic":
        if lane not in field.game.to_move(race.state):
            return {}
        race.play(race.orders() | {lane: race.read(str(pu if race.turn == "pu" else start))})
    theirs = race.orders()
    return {
        spell(tactic): race.share(lane, field.game.resolve(race.state, theirs | {lane: tactic})[0])
        for tactic in field.game.legal_orders(race.state, lane)
    }


def _best_fixed_orders(ask: Ask, field: Field) -> Iterator[str]:
    seeds = count(SEED)
    won: dict[tuple[int, int], dict[str, int]] = {
        pair: defaultdict(int) for pair in product(GAMES["100m"].numbers.starts, GAMES["100m"].numbers.pus)
    }
    pairs = list(won)
    for kept, races in SIFTING:
        pairs = pairs[:kept]
        for pair, _ in product(pairs, range(races)):
            for tactic, share in _fixed_shares(ask, field, next(seeds), *pair).items():
                won[pair][tactic] += share
        pairs.sort(key=lambda pair: max(won[pair].values(), default=0), reverse=True)

    def afresh(start: int, pu: int, tactic: str, races: int) -> Sums:
        """Since the races that made some orders the best also flatter them."""
        sums = Sums(1)
        for _ in range(races):
            sums.add([_fixed_shares(ask, field, next(seeds), start, pu).get(tactic, 0), 1])
        return sums

    start, pu = pairs[0]
    tactic = max(won[start, pu], key=won[start, pu].__getitem__)
    best = afresh(start, pu, tactic, RACES)
    yield f"  100m, the best fixed orders ({start}, {pu}, {tactic}) among champions: {_percent(best)}"
    yield verdict("the top of that interval, in %", _interval(best)[1], 25)
    recipe = afresh(10, 28, "Respond", RACES_AMONG_RIVALS)
    yield f"  100m, the fixed orders 10, 28, Respond among champions: {_percent(recipe)}"


def _interval(sums: Sums) -> tuple[float, float]:
    low, high = sums.share(0, WIN).interval or (0, 1)
    return 100 * low, 100 * high


def _percent(sums: Sums) -> str:
    low, high = _interval(sums)
    return f"{sums.share(0, WIN).value:.1%} ({low:.1f} to {high:.1f}) of {sums.races:,} races"


def _levels(ask: Ask, field: Field) -> Iterator[str]:
    game = field.conditions.game_id
    for level in LEVELS:
        sums = _wins(ask, field, level, field.line_up, RACES)
        yield f"  {game}, {level} among the mixed field: {_percent(sums)}"
    yield verdict("the foot of that interval, in %", _interval(sums)[0], 45, at_least=True)
    for below, level in pairwise(LEVELS):
        sums = _wins(ask, field, level, partial(_all, below), RACES_AMONG_RIVALS)
        yield f"  {game}, {level} among seven of {below}: {_percent(sums)}"
        yield verdict("the foot of that interval, in %", _interval(sums)[0], 100 / len(LANES), at_least=True)


def _all(level: str, _seed: int) -> dict[Lane, str]:
    return dict.fromkeys(LANES, level)


def _mixed_field(game: str) -> Field:
    return Field(read_conditions(game, (), None, ["mixed"], len(LANES), SEED))


def one_step_away(game: str) -> Iterator[str]:
    """Each number moved a step up and a step down from the sheet's, where its range allows."""
    for name, number in GAMES[game].sheet.numbers.items():
        moved = (round(number.default + step, 3) for step in (-number.step, number.step))
        yield from (f"{name}={value}" for value in moved if number.least <= value <= number.most)


def champion_among_club_runners(ask: Ask, game: str, number: str, races: int) -> Sums:
    field = Field(read_conditions(game, (), None, ["mixed"], len(LANES), SEED, [number]))
    return _wins(ask, field, "champion", partial(_all, "club"), races)


def win_rates_in_variants() -> Iterator[str]:
    with browser_rules() as ask:
        for game in ("800m", "100m"):
            found = {
                one: champion_among_club_runners(ask, game, one, RACES_IN_A_VARIANT) for one in one_step_away(game)
            }
            yield from (f"  {game}, {one}: {_percent(sums)}" for one, sums in found.items())
            least = min(sums.share(0, WIN).value for sums in found.values())
            yield verdict(f"{game}, the least of those, in %", 100 * least, 100 / len(LANES), at_least=True)


def win_rates() -> Iterator[str]:
    with browser_rules() as ask:
        for game in ("800m", "100m"):
            yield from _levels(ask, _mixed_field(game))
        yield from _best_fixed_orders(ask, _mixed_field("100m"))
