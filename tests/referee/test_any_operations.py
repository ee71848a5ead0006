"""Random operations, on a clock that cannot be trusted, and many of them refused."""

import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.gm import FIVE, GM, Clock

ORDERS = {
    "1500m": {
        "3": "3",
        "9": "9",
        "O1": "Overtake 1",
        "hold": "Hold Line",
        "O2": "Overtake 2",
        "pass": "Pass",
        "x": None,
    },
    "100m": {"4": "4", "6": "6", "29": "29", "b 60": "Burst at 60", "Kick": "Kick", "99": None},
}
TACTIC = "tactics: [{name: Kick, proposed_by: Ann, ratified_by: Ben, changes: {80: -0.09}}]\n"
INTERVENTIONS = [
    "reopen r {turn} --reason x",
    "rows r {turn} 'Ann / Ben / Cy / Di / Ed' --reason x",
    "rows r {turn} Ann --reason x",
    "handover r {runner} --to Flo",
    "handover r {runner} --to Ann",
    "handover r {runner} --npc",
    "rename {runner} Ben",
    "rule r selection=first-n",
    "rule r pu_ties=competition",
    "remove-press r {turn} {runner}",
    "comment r Hello --turn {turn}",
    "deadline r 9 January 2027",
    "pause r",
    "resume r",
    "hold r {turn}",
    "go-sealed",
    "revoke {runner}",
    "set time_zone Nowhere",
    "new r --game 100m --player Zed --npc 4",
    "new CON --game 100m --player Zed --npc 4",
    "resolve r --close 9",
    "key new",
]
LOOKS = ["status", "status --reminder", "status --hand {runner}", "resolve --dry-run", "report r", "verify", "export r"]


class Season:
    def __init__(self, gm, game, chance):
        self.gm, self.game, self.chance, self.counting, self.checked, self.refusals = gm, game, chance, {}, 0, 0
        gm.new(game=game, players=FIVE, options="--mode manual" + (" --ruling hands=open" if game == "1500m" else ""))

    def attempt(self, line, *, looks=False, **options):
        before = self.gm.written()
        result = self.gm.attempt(line, **options)
        assert result.exit_code in (0, 1), result.output
        self.refusals += result.exit_code
        if waits := re.search(r"tray show (\w+)", result.stdout):
            self.gm("tray dismiss", waits[1])
        elif result.exit_code or looks:
            assert self.gm.written() == before, line
        return None if result.exit_code else result.stdout

    def order(self, runner, turn):
        typed, tidy = self.chance.choice(list(ORDERS[self.game].items()))
        if self.attempt(f"order r {runner} {typed}"):
            self.counting[runner] = tidy

    def mail(self, runner, turn):
        typed, tidy = self.chance.choice(list(ORDERS[self.game].items()))
        said = self.attempt("receive", stdin=f"turn: {self.gm.turns() + 1}\nrunner: {runner}\norder: {typed}")
        if said and re.search("order for .* counts", said) and "changes nothing" not in said:
            self.counting[runner] = tidy

    def close(self, runner, turn):
        if "resolved turn" in (self.attempt(f"resolve r --close {self.gm.turns() + 1}") or ""):
            played = self.gm.orders()
            assert {name: played[name].strip("[]") for name in self.counting} == self.counting
            self.checked, self.counting = self.checked + len(self.counting), {}

    def intervene(self, runner, turn):
        line = self.chance.choice(INTERVENTIONS).format(runner=runner, turn=turn)
        said = self.attempt(line) or ""
        if "lapsed" in said or "resolved turn" in said:
            self.counting = {}
        if "takes over" in said and "is reopened" not in said:
            self.counting.pop(runner, None)

    def look(self, runner, turn):
        self.attempt(self.chance.choice(LOOKS).format(runner=runner), looks=True)

    def misread_the_clock(self, runner, turn):
        self.gm.clock.wait(hours=self.chance.choice([-30, -2, 2, 30]))

    def propose(self, runner, turn):
        path = self.gm.root / "games/r/race.yaml"
        if self.game == "100m" and "Kick" not in (text := path.read_text(encoding="utf-8")):
            path.write_text(text + TACTIC, encoding="utf-8")


@pytest.mark.parametrize("game", ORDERS)
def test_a_refusal_or_a_look_writes_nothing_and_an_order_that_counts_is_played(tmp_path_factory, monkeypatch, game):
    seasons = []

    @settings(max_examples=10)
    @given(st.randoms(use_true_random=True))
    def play(chance):
        clock = Clock(monkeypatch, datetime(2027, 1, 4, 12, tzinfo=UTC))
        seasons.append(season := Season(GM(tmp_path_factory.mktemp("club"), clock).init(), game, chance))
        moves = {season.order: 8, season.mail: 4, season.close: 2, season.intervene: 5, season.look: 1}
        moves |= {season.misread_the_clock: 2, season.propose: 1}
        for move in chance.choices(list(moves), list(moves.values()), k=50):
            move(chance.choice(FIVE), chance.randint(1, 3))
        season.close(None, None)
        season.gm("verify")

    play()
    assert sum(season.checked for season in seasons) > 20
    assert sum(season.refusals for season in seasons) > 50
