"""Whatever a GM does, in whatever order, it is done or rightly refused, and the race verifies, builds and exports."""

import json
from random import Random

import pytest

from tests.support.gm import FIVE, GM
from tests.support.stored import under_todays_names

RULINGS = {"1500m": ["hands=open", "selection=first-n", "boxed=rail", "refresh=all"], "100m": ["pu_ties=competition"]}
ORDERS = {"1500m": ["0", "7", "Dip, Joker", "O1", "O2", "Hold", "Save", "Refresh"], "100m": ["4", "10", "29", "b 60"]}


class Season:
    """Each move knows whether it must be taken. It checks that it had its effect, or that it wrote nothing."""

    def __init__(self, gm, game, chance):
        self.gm, self.game, self.chance, self.paused, self.played = gm, game, chance, False, 0
        self.race = gm.data()

    def run(self, line, *, taken):
        """`taken` is None where that hangs on the game's rules, which have their own tests."""
        before = self.gm.files()
        result = self.gm.attempt(line)
        assert result.exit_code in {True: [0], False: [1], None: [0, 1]}[taken], (line, result.output)
        if result.exit_code:
            assert self.gm.files() == before, line
        self.race = self.gm.data()
        return not result.exit_code

    @property
    def turns(self):
        return len(self.race["history"])

    @property
    def running(self):
        return not self.race["finished"]

    def close(self, runner, turn):
        turns = self.turns
        if self.run(f"resolve r --close {turns + 1}", taken=self.running):
            assert self.turns > turns
            self.played += 1

    def order(self, runner, turn):
        order = self.chance.choice(ORDERS[self.game])
        self.run(f"order r '{runner}' '{order}' --press Hello", taken=None if self.running else False)

    def order_soundly(self, runner, turn):
        order = "Pass --turn 8" if self.game == "1500m" else "Relax --turn tactic"
        out = runner in self.race.get("disqualified", ())
        self.run(f"order r '{runner}' {order}", taken=self.running and not out)

    def reopen(self, runner, turn):
        if self.turns:
            self.run(f"reopen r {turn} --reason x", taken=True)
            assert self.turns == turn - 1

    def rows(self, runner, turn):
        if not self.turns:
            return
        lanes = self.race["history"][turn - 1]["lanes"]
        names = self.chance.sample(list(lanes), len(lanes))
        if self.run(f"rows r {turn} '{'/'.join(names)}' --reason x", taken=self.game == "1500m"):
            rows, told = self.race["turns"][turn - 1]["rows"], self.race["history"][turn - 1]
            assert [told["lanes"][name] for (name,) in rows] == [lanes[name] for name in names]

    def remove_press(self, runner, turn):
        def has_press():
            lane = self.race["runners"].index(runner) + 1
            return any(
                told["lanes"][name] == lane for told in self.race["history"][turn - 1 : turn] for name in told["press"]
            )

        self.run(f"remove-press r {turn} '{runner}'", taken=has_press())
        assert not has_press()

    def hand_over(self, runner, turn):
        standby, lane = self.chance.choice(FIVE), self.race["runners"].index(runner)
        if self.run(
            f"handover r '{runner}' --to {standby}", taken=self.running and standby not in self.race["runners"]
        ):
            assert self.race["runners"][lane] == standby

    def hand_to_an_npc(self, runner, turn):
        lane = self.race["runners"].index(runner)
        if self.run(f"handover r '{runner}' --npc", taken=self.running and runner not in self.race["npcs"]):
            assert self.race["runners"][lane] in self.race["npcs"]

    def rename(self, runner, turn):
        name, lane = f"Zed {self.chance.randrange(10**6)}", self.race["runners"].index(runner)
        if self.run(f"rename '{runner}' '{name}'", taken=runner not in self.race["npcs"]):
            assert self.race["runners"][lane] == name

    def rule(self, runner, turn):
        ruling, value = self.chance.choice(RULINGS[self.game]).split("=")
        if self.run(f"rule r {ruling}={value}", taken=None if self.running else False):
            assert self.race["rulings"][ruling] == value

    def hold(self, runner, turn):
        self.run(f"hold r {turn - 1}", taken=True)
        assert len(json.loads(self.gm.page("races/r/race.json"))["history"]) == turn - 1

    def release(self, runner, turn):
        self.run("release r", taken=True)
        assert len(json.loads(self.gm.page("races/r/race.json"))["history"]) == self.turns

    def pause_or_resume(self, runner, turn):
        if self.run("resume r" if self.paused else "pause r", taken=self.running):
            self.paused = not self.paused

    def go_sealed(self, runner, turn):
        self.run("go-sealed", taken=True)


@pytest.mark.parametrize("game", RULINGS)
@pytest.mark.parametrize("seed", range(5))
def test_any_run_of_commands_leaves_a_sound_race(tmp_path, clock, game, seed):
    chance, gm = Random(seed), GM(tmp_path / "club", clock).init()
    gm.new(options="--npc 2", game=game)
    season = Season(gm, game, chance)
    moves = [season.close] * 8 + [season.order] * 6 + [season.order_soundly, season.reopen, season.rows, season.rule]
    moves += [season.remove_press, season.hand_over, season.hand_to_an_npc, season.rename]
    moves += [season.hold, season.release, season.pause_or_resume, season.go_sealed]
    for move in chance.choices(moves, k=30):
        move(chance.choice(season.race["runners"]), chance.randint(1, max(1, season.turns)))
        assert len(set(season.race["runners"])) == 5
        assert "r: verified" in gm("verify")
    assert season.played > 0
    gm("export r --out", tmp_path / "out.yaml")
    played, race = json.loads(gm("sandbox --json", tmp_path / "out.yaml")), under_todays_names(gm.data())
    assert [played.get(key) for key in ("turns", "splits", "places")] == [
        race.get(key) for key in ("turns", "splits", "places")
    ]
    season.run("abandon r --reason x", taken=season.running)
    gm("build")
    (gm.root / ".finishpost-key").unlink()
    assert "r: verified" in gm("verify")
