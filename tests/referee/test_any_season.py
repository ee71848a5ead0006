"""Whatever a GM does, in whatever order, the race verifies, builds and exports."""

import json
from random import Random

import pytest

from tests.support.gm import FIVE, GM
from tests.support.stored import under_todays_names

RULINGS = {"1500m": ["hands=open", "selection=first-n", "boxed=rail", "refresh=all"], "100m": ["pu_ties=competition"]}
ORDERS = {"1500m": ["0", "7", "Dip, Joker", "O1", "O2", "Hold", "Save", "Refresh"], "100m": ["4", "10", "29", "b 60"]}


def next_command(chance, game, race):
    runner, turn = chance.choice(race["runners"]), chance.randint(1, max(1, len(race["history"])))
    rows = "/".join(chance.sample(race["runners"], len(race["runners"])))
    return chance.choice(
        [f"resolve r --close {len(race['history']) + 1}"] * 8
        + [f"order r '{runner}' '{chance.choice(ORDERS[game])}' --press Hello"] * 6
        + [f"reopen r {turn} --reason x", f"rows r {turn} '{rows}' --reason x", f"remove-press r {turn} '{runner}'"]
        + [
            f"handover r '{runner}' --to {chance.choice(FIVE)}",
            f"handover r '{runner}' --npc",
            f"rename '{runner}' Zed",
        ]
        + [f"rule r {chance.choice(RULINGS[game])}", f"hold r {turn - 1}", "release r", "pause r", "go-sealed"]
    )


@pytest.mark.parametrize("game", RULINGS)
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_commands_leaves_a_sound_race(tmp_path, clock, game, seed):
    chance, gm = Random(seed), GM(tmp_path / "club", clock).init()
    gm.new(options="--npc 2", game=game)
    for _ in range(30):
        race = gm.data()
        assert len(set(race["runners"])) == 5
        assert gm.attempt(next_command(chance, game, race)).exit_code in (0, 1)
        assert "r: verified" in gm("verify")
    gm("export r --out", tmp_path / "out.yaml")
    played, race = json.loads(gm("sandbox --json", tmp_path / "out.yaml")), under_todays_names(gm.data())
    assert [played.get(key) for key in ("turns", "splits", "places")] == [
        race.get(key) for key in ("turns", "splits", "places")
    ]
    gm.attempt("abandon r --reason x")
    gm("build")
    (gm.root / ".finishpost-key").unlink()
    assert "r: verified" in gm("verify")
