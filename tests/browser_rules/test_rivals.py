"""The computer's runners. How often they win is a benchmark's to say."""

import json
import subprocess
from random import Random

import pytest

from scripts.browser_rules import ROOT, browser_rules
from tests.support.gm import FIVE
from tests.support.random_races import NAMES, random_race

LEVELS = ("npc", "club", "champion")
HIDDEN = ["Overtake 3", "Overtake 2", "Save Energy", "Hold Line", "Move Alongside", "Refresh", "Dip", "Joker"]


def up_to(file, turns):
    early = {
        "ruled": {turn: rows for turn, rows in file["ruled"].items() if turn <= turns},
        "rulings_from": {turn: ruling for turn, ruling in file["rulings_from"].items() if turn <= turns + 1},
    }
    return file | early | {"turns": file["turns"][:turns]}


def run(ask, game, seed, level="champion"):
    race = {"game": game, "runners": FIVE, "turns": []}
    while not (state := ask(race=race))["finished"]:
        running = [name for name in FIVE if name not in state.get("disqualified", ())]
        race["turns"].append({name: ask(race=race, choose=name, seed=seed, level=level)["order"] for name in running})
    return race["turns"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_rival_obeys_whatever_rulings_are_in_force(ask, level):
    for seed in range(40):
        race = random_race(seed)
        for turns, moment in enumerate(race.said[:-1]):
            file, name = up_to(race.file, turns), NAMES[Random(seed).choice(moment["to_move"]) - 1]
            order = ask(race=file, choose=name, seed=seed, level=level)["order"]
            assert "finished" in ask(race=file | {"turns": [*file["turns"], {name: order}]}), (file, order)


def twin(secrets, turns, hands):
    """Each of Ann's rivals has shown an Overtake 1 at most, and holds three more cards that `secrets` settles."""
    chance = Random(secrets)
    chosen = {name: ["Overtake 1", *chance.sample(HIDDEN, 3)] for name in FIVE[1:]}
    played = [{"Ben": "Overtake 1"}, {}, {"Cy": "Overtake 1"}, {}, {}, {}]
    own = ["Overtake 3", "Overtake 2", "Overtake 1", "Save Energy", "Refresh", "Joker"]
    race = {"game": "1500m", "runners": FIVE, "rulings": {"hands": hands}}
    return race | {"turns": [chosen | {"Ann": own}, *played][:turns]}


def orders_among_twins(ask, level, hands):
    return [
        {ask(race=twin(secrets, turns, hands), choose="Ann", seed=seed, level=level)["order"] for secrets in range(5)}
        for turns in range(1, 8)
        for seed in range(3)
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_an_order_does_not_change_when_only_the_secrets_of_others_do(ask, level):
    assert {len(orders) for orders in orders_among_twins(ask, level, "secret")} == {1}


def test_the_same_hands_do_change_a_champions_order_when_they_are_open(ask):
    assert max(map(len, orders_among_twins(ask, "champion", "open"))) > 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["800m", "100m"])
def test_one_seed_is_one_race_and_another_seed_another(ask, game, level):
    races = [run(ask, game, seed, level) for seed in (1, 2)]
    with browser_rules() as afresh:
        assert run(afresh, game, 2, level) == races[1]
    assert races[0] != races[1]


@pytest.mark.parametrize(
    ("game", "turns"),
    [("800m", []), ("100m", [dict.fromkeys(FIVE, 10)]), ("100m", [dict(zip(FIVE, (10, 9, 8, 7, 6), strict=True))])],
)
def test_a_champion_varies_its_hand_and_its_pu(ask, game, turns):
    race = {"game": game, "runners": FIVE, "turns": turns}
    assert len({ask(race=race, choose="Ann", seed=seed)["order"] for seed in range(20)}) >= 3


def test_a_champion_finds_the_only_order_that_wins(ask):
    hands = {"Ann": ["Joker", "Hold Line"], "Ben": []}
    race = {"game": "800m", "runners": ["Ann", "Ben"], "turns": [hands, *[{}] * 6]}
    assert {ask(race=race, choose="Ann", seed=seed)["order"] for seed in range(5)} == {"Joker as Overtake 1"}


def test_a_champion_takes_up_a_ratified_tactic_that_is_better_than_any_other(ask):
    rocket = {"name": "Rocket", "proposed_by": "Ann", "ratified_by": "Ben", "changes": {40: -0.1, 50: -0.1}}
    turns = [dict.fromkeys(FIVE, 10), dict(zip(FIVE, range(26, 31), strict=True))]
    race = {"game": "100m", "runners": FIVE, "tactics": [rocket], "turns": turns}
    assert ask(race=race, choose="Ben", seed=1) == {"order": "Rocket"}


def test_nobody_is_chosen_for_after_the_finish(ask):
    assert list(ask(race={"game": "100m", "runners": FIVE, "turns": [{}] * 3}, choose="Ann", seed=1)) == ["error"]


def test_work_in_slices_lets_others_in_can_be_stopped_and_comes_to_the_same():
    script = ROOT / "tests" / "browser_rules" / "in_slices.mjs"
    seen = json.loads(subprocess.run(["node", script], capture_output=True, check=True).stdout)
    assert seen["sliced"] == seen["atOnce"]
    assert len(seen["progress"]) > 10
    assert seen["progress"] == sorted(seen["progress"])
    assert 0 <= seen["progress"][0] < seen["progress"][-1] <= 1
    assert seen["ends"] == ["AbortError", "RangeError"]
