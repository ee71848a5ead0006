"""Random races played by the engine, each as a sandbox file and with all that the engine said along the way."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

import msgspec

from engine.game import Event, Illegal, ruling_choices
from engine.hundred_metres import orders as hundred
from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.rulings import Rulings as HundredRulings
from engine.hundred_metres.state import BLOCKS, THOUSANDTH
from engine.sprint_finish.cards import DECK, Card, Choose, Pass, Play, in_deck_order
from engine.sprint_finish.game import SprintFinish
from engine.sprint_finish.rulings import Rulings as SprintRulings
from generator.disciplines import GAMES
from generator.disciplines.hundred_metres import notation as hundred_notation
from generator.disciplines.sprint_finish import notation as sprint_notation
from tests.support.variants import random_numbers

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
TACTIC_NAMES = ("Late Kick", "constructor", "Zoë's <dash>")
CHOICES = {
    "800m": ruling_choices(SprintRulings),
    "1500m": ruling_choices(SprintRulings),
    "100m": ruling_choices(HundredRulings),
}


@dataclass
class RandomRace:
    file: dict
    """Its legal turns, as a sandbox file."""
    inspect: list
    said: list
    """What `scripts/browser-rules` should answer to `inspect`."""
    illegal: tuple[dict, dict] | None
    """The same race with an illegal order in its last turn, and who gave that when."""


def plain(value):
    """As JSON has it, with an event's or an objection's class as its kind."""
    fields = msgspec.json.decode(msgspec.json.encode(value))
    if isinstance(value, Illegal):
        return {"kind": type(value).__name__, "rule": value.rule} | fields
    return {"kind": type(value).__name__} | fields if isinstance(value, Event) else fields


@cache
def spell(order):
    return (sprint_notation if isinstance(order, Choose | Play | Pass) else hundred_notation).spell(order)


def random_race(seed, game_id=None):
    chance = Random(seed)
    game_id = game_id or chance.choice(["800m", "1500m", "100m", "100m"])
    names = NAMES[: chance.choice([1, 2, 3, 4, 5, 6, 7, 8, 8, 8])]
    rulings = {name: chance.choice(values) for name, values in CHOICES[game_id].items() if chance.random() < 0.8}
    tactics = [_tactic(chance, name) for name in TACTIC_NAMES if game_id == "100m" and chance.random() < 0.4]
    file = {"game": game_id, "runners": names, "rulings": rulings, "turns": [], "ruled": {}, "rulings_from": {}}
    numbers = file["numbers"] = random_numbers(chance, game_id)
    if tactics:
        file["tactics"] = [written for written, _ in tactics]
    played = RandomRace(file, [], [], None)
    game = _game(game_id, rulings, numbers, tactics)
    race, missing = game.start(len(names)), chance.choice([0, 0.05, 0.3])
    while True:
        turn, lanes = len(file["turns"]) + 1, game.to_move(race)
        if lanes and chance.random() < 0.03:
            name = chance.choice(list(CHOICES[game_id]))
            file["rulings_from"][turn] = {name: chance.choice(CHOICES[game_id][name])}
            rulings = rulings | file["rulings_from"][turn]
            game = _game(game_id, rulings, numbers, tactics)
        tried = _look(chance, played, game, race)
        if not lanes:
            return played
        orders = {lane: _legal(chance, game, race, lane) for lane in lanes if chance.random() >= missing}
        written = {names[lane - 1]: _written(chance, order) for lane, order in orders.items()}
        written |= {names[lane - 1]: "NMR" for lane in lanes if lane not in orders and chance.random() < 0.3}
        refused = [(lane, order) for lane, order in tried if game.objection(race, lane, order)]
        if refused and chance.randrange(turn) == 0:
            lane, order = chance.choice(refused)
            turns = [*file["turns"], written | {names[lane - 1]: _written(chance, order)}]
            so_far = {key: dict(file[key]) for key in ("ruled", "rulings_from")}
            played.illegal = file | so_far | {"turns": turns}, {"runner": names[lane - 1], "turn": turn}
        file["turns"].append(written)
        race, events = game.resolve(race, orders)
        if game_id != "100m" and chance.random() < 0.04:
            rows = _rows(chance, len(names))
            file["ruled"][turn] = [[names[lane - 1] for lane in row] for row in rows]
            race, events = game.overrule(race, events, rows)
        played.said[-1]["events"] = [plain(event) for event in events]


def _game(game_id, rulings, numbers, tactics):
    if game_id == "100m":
        return HundredMetres(
            HundredRulings(**rulings), GAMES[game_id].under(numbers).numbers, tuple(tactic for _, tactic in tactics)
        )
    return SprintFinish(int(game_id[:-1]), SprintRulings(**rulings), GAMES[game_id].under(numbers).numbers)


def _tactic(chance, name):
    changes = {mark: chance.randint(-100, 100) for mark in sorted(chance.sample(BLOCKS, chance.randint(1, 4)))}
    overtaken, ratified = chance.choice([0, chance.randint(-100, 100)]), chance.random() < 0.8
    written = {
        "name": name,
        "proposed_by": "Ann",
        "changes": {mark: change / 1000 for mark, change in changes.items()},
        "when_overtaken": overtaken / 1000,
    } | ({"ratified_by": "The Ratifier"} if ratified else {})
    in_ticks = tuple((mark, change * THOUSANDTH) for mark, change in changes.items())
    return written, hundred.Tactic(name, ratified, in_ticks, overtaken * THOUSANDTH)


def _rows(chance, runners):
    lanes = chance.sample(range(1, runners + 1), runners)
    cuts = [0, *[cut for cut in range(1, runners) if chance.random() < 0.5], runners]
    return tuple(tuple(lanes[start:end]) for start, end in pairwise(cuts))


def _look(chance, played, game, race):
    """Note what the engine says of this position, and of some orders that may or may not be legal in it."""
    lanes = range(1, len(race.runners) + 1)
    if game.turn_name(race) == "1":  # Every lane has the same 1,024 hands to choose from.
        lanes = [chance.choice(lanes)]
    tried = {lane: [_any_order(chance, game) for _ in range(2)] for lane in lanes}
    public = game.view(race, None)
    played.inspect.append([{"lane": lane, "orders": [*map(spell, orders)]} for lane, orders in tried.items()])
    played.said.append(
        {
            "race": plain(race),
            "name": game.turn_name(race),
            "to_move": list(game.to_move(race)),
            "awaited": list(game.awaited(race)),
            "public": plain(public),
            "places": plain(game.places(race)),
            "lanes": [
                {
                    "view": plain(game.view(race, lane)),
                    "legal": [*map(spell, game.legal_orders(race, lane))],
                    "possible": [*map(spell, game.possible_orders(public, lane))],
                    "objections": [plain(game.objection(race, lane, order)) for order in orders],
                }
                for lane, orders in tried.items()
            ],
            "events": [],
        }
    )
    return [(lane, order) for lane, orders in tried.items() for order in orders]


def _any_order(chance, game):
    if isinstance(game, HundredMetres):
        mark = chance.randrange(30, 105, 5)
        tactics = [hundred.Relax(), hundred.Burst(mark), hundred.Respond(), hundred.Reserve(mark)]
        picks = [
            hundred.Pick(chance.randint(one[0] - 2, one[-1] + 2)) for one in (game.numbers.starts, game.numbers.pus)
        ]
        return chance.choice([*tactics, *picks, hundred.Proposed(chance.choice(TACTIC_NAMES))])
    if chance.random() < 0.2:
        hands = chance.choices(DECK, k=chance.randint(0, 5)), chance.sample(DECK, chance.randint(0, 10))
        return chance.choice([Pass(), *(Choose(in_deck_order(hand)) for hand in hands)])
    card = chance.choice(DECK)
    return Play(card, chance.random() < 0.3, chance.choice([None, *DECK]) if card is Card.REFRESH else None)


def _legal(chance, game, race, lane):
    """Leans towards what makes a close race: large hands, and like numbers."""
    legal = game.legal_orders(race, lane)
    if game.turn_name(race) == "1" and chance.random() < 0.7:
        return game.npc_order(race, lane, lambda _, n: chance.randrange(n))
    if isinstance(legal[0], hundred.Pick) and chance.random() < 0.5:
        return chance.choice(legal[len(legal) // 2 :][:3])
    return chance.choice(legal)


def _written(chance, order):
    """A tidy spelling, a number or a list of cards."""
    if isinstance(order, Choose) and chance.random() < 0.5:
        return [sprint_notation.NAMES[card] for card in chance.sample(order.cards, len(order.cards))]
    return int(spell(order)) if spell(order).isdigit() and chance.random() < 0.5 else spell(order)
