"""Clubs of seeded random races, made by `import`."""

import json
import shutil
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from generator.club.club import Club
from generator.club.racefile import RaceSettings
from generator.disciplines import GAMES
from generator.operations.club.new_club import found_club
from generator.operations.races.import_race import import_race
from generator.operations.races.start_race import NewRace
from generator.operations.transaction import Transaction
from generator.parsing.yamlfile import parse

MEMBERS = [f"Runner {number}" for number in range(1, 61)]
PRESS = ("Mind the kerb.", "I am saving it all for the last bend.", "Who put *that* there?")
BEGAN = datetime(2007, 1, 1, 18, tzinfo=UTC)


def make_clubs(top: Path, sizes: tuple[int, ...]) -> dict[int, Path]:
    """Each larger club holds the smaller ones' races. The games take turns, always with eight runners."""
    root, chance = top / "growing", Random(1)
    found_club(root, "Benchmark Harriers", "Europe/London", BEGAN, sealed=False)
    club, clubs = Club(root), {}
    for number, game in zip(range(1, max(sizes) + 1), cycle(GAMES), strict=False):
        import_race(
            Transaction(club, BEGAN + timedelta(weeks=number + 1)),
            NewRace(f"race-{number}", RaceSettings(""), None),
            parse(json.dumps(_random_race(game, chance, BEGAN + timedelta(weeks=number))), "race"),
            keep_published=False,
        )
        club.save()
        if number in sizes:
            clubs[number] = shutil.copytree(root, top / f"club-{number}")
            open_to_earlier_releases(clubs[number])
    return clubs


def open_to_earlier_releases(root: Path) -> None:
    """Only the register's format number keeps them out of these clubs, and they are timed on the same files."""
    register = root / "games/club.json"
    register.write_text(json.dumps(json.loads(register.read_bytes()) | {"format": 1}), encoding="utf-8")


def _random_race(game_id: str, chance: Random, day: datetime) -> dict[str, Any]:
    discipline, names = GAMES[game_id], dict(enumerate(chance.sample(MEMBERS, 8), 1))
    game = discipline.game(game_id, {})
    state, turns, press = game.start(len(names)), [], []
    while lanes := game.to_move(state):
        orders = {lane: game.npc_order(state, lane, lambda _, n: chance.randrange(n)) for lane in lanes}
        turns.append({names[lane]: discipline.notation.spell(order) for lane, order in orders.items()})
        press.append({names[chance.choice(lanes)]: chance.choice(PRESS)})
        state, _ = game.resolve(state, orders)
    dates = [(day + timedelta(hours=turn)).isoformat() for turn in range(len(turns))]
    return {"game": game_id, "runners": list(names.values()), "turns": turns, "press": press, "dates": dates}
