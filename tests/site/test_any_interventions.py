"""Whatever the GM does, the page, the CSV and the JSON tell one story, and a rebuild is a cold build."""

import shutil
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.disciplines import GAMES
from tests.support.gm import FIVE, GM, Clock
from tests.support.site import download, spreadsheet, tree

ORDERS = {"800m": ["6", "Overtake 1", "Hold Line"], "100m": ["4", "10", "29", "Respond"]}
INTERVENTIONS = [
    "reopen r {turn} --reason x",
    "rows r {turn} '{rows}' --reason x",
    "rule r {ruling}",
    "handover r {runner} --to {newcomer} --enrol {newcomer}",
    "handover r {runner} --npc",
    "rename {runner} {newcomer}",
    "hold r {turn}",
    "release r",
]
RULINGS = {"800m": ["boxed=rail", "hands=open"], "100m": ["relax=every-block", "relax=once"]}
NEWCOMERS = ["Florence", "Gustav", "Hildegard", "Ignatius", "Josephine"]


def check_one_story(gm):
    data, rows, page = download(gm), {int(row["lane"]): row for row in spreadsheet(gm)}, tree(gm)
    assert len(page.xpath("//article[@id]")) == len(data["history"])
    for turn in data["history"]:
        number, on_page = turn["turn"], {}
        for who in page.xpath(f"//*[@id='turn-{number}']//dt"):
            on_page[int(who.findtext(".//b"))] = who.findtext(".//bdi").strip(), who.getnext().text
        assert on_page.keys() == {turn["lanes"][name] for name in turn["orders"]}
        for name, order in turn["orders"].items():
            lane, missed = turn["lanes"][name], name in turn["missed"]
            told = [rows[lane][f"{column} on turn {number}"] for column in ("runner", "order", "missed")]
            assert told == [name, order or "", "yes" if missed else ""]
            shown, _, remark = on_page[lane][1].partition(" (")
            assert (on_page[lane][0], remark == "no move received)") == (name, missed)
            spelled = GAMES[data["game"]].for_readers(turn["name"], order) if order else "secret until the finish"
            assert shown == spelled
            held = [
                one for one in data["holders"] if one["lane"] == lane and one["from"] <= number <= (one["to"] or 99)
            ]
            assert [one["name"] for one in held] == [name]
        if "turns" in data:
            assert sorted(sum(data["turns"][number - 1]["rows"], [])) == sorted(turn["lanes"])  # noqa: RUF017
    assert {row["runner"]: int(row["place"]) for row in rows.values() if row["place"]} == data["places"]


@pytest.mark.parametrize("game", ORDERS)
def test_after_any_intervention_all_tell_one_story(tmp_path_factory, monkeypatch, game):
    done = Counter()

    @settings(max_examples=5)
    @given(st.randoms(use_true_random=True))
    def season(chance):
        gm = GM(tmp_path_factory.mktemp("any") / "club", Clock(monkeypatch)).init()
        gm.new(game=game, players=FIVE, options="--mode manual")
        cold = GM(gm.root.parent)

        def step(line):
            if gm.attempt(line).exit_code == 0:
                done[line.split()[0]] += 1
                gm("build")
                shutil.rmtree(cold.root / "site", ignore_errors=True)
                gm("build --out", cold.root / "site")
                assert gm.files("site") == cold.files("site")
                check_one_story(gm)

        for _ in range(12):
            data = gm.data()
            runners, turn = data["runners"], len(data["history"])
            if chance.random() < 0.5:
                for order in ORDERS[game]:
                    gm.attempt("order r", chance.choice(runners), order)
                gm.attempt(f"resolve r --close {turn + 1}")
            step(
                chance.choice(INTERVENTIONS).format(
                    turn=chance.randint(max(1, turn - 1), max(1, turn)),
                    rows=" / ".join(chance.sample(runners, len(runners))),
                    ruling=chance.choice(RULINGS[game]),
                    runner=repr(chance.choice(runners)),
                    newcomer=chance.choice(NEWCOMERS),
                )
            )
        step("abandon r --reason x")
        step("release r")

    season()
    assert done.keys() >= {"reopen", "rule", "handover", "rename", "hold", "abandon"}
    assert game == "100m" or done["rows"]
