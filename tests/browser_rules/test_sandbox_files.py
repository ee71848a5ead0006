"""`scripts/browser-rules` answers as `finishpost sandbox --json` does."""

import json
import subprocess
from pathlib import Path

import pytest
import yaml

from scripts.browser_rules import ROOT
from tests.support.gm import FIVE, GM
from tests.support.random_races import random_race


def cases():
    for file, game in (("sprint-finish", "1500m"), ("hundred-metres", "100m"), ("numbers", None)):
        text = (Path(__file__).parents[1] / "engine" / "cases" / f"{file}.yaml").read_text(encoding="utf-8")
        for case in yaml.safe_load(text):
            given = {
                key: case[key] for key in ("game", "runners", "rulings", "numbers", "tactics", "turns") if key in case
            }
            yield pytest.param({"game": game, "runners": FIVE} | given, case, id=f"{file} {case['case']}")


@pytest.mark.parametrize(("race", "case"), list(cases()))
def test_rule(ask, race, case):
    answer = ask(race=race)
    if "refused" in case:
        assert answer == {"illegal": case["refused"]}
        return
    found = {
        "rows": lambda: answer["turns"][-1]["rows"],
        "places": lambda: answer["places"],
        "disqualified": lambda: answer["disqualified"],
        "times": lambda: {
            mark: {runner: answer["splits"][runner][str(mark)] for runner in times}
            for mark, times in case["times"].items()
        },
    }
    expected = {key: case[key] for key in found if key in case}
    assert expected
    assert {key: found[key]() for key in expected} == expected


WRITTEN_OTHER_WAYS = [
    {"game": "800m", "runners": "Ann, Ben"},
    {"game": "100m", "runners": ["Ann", "Ben"], "turns": [{"ann": 9, "Ben": "8"}, None]},
    {
        "title": "Every key",
        "game": "1500m",
        "runners": ["Ann", "Ben", "Cy"],
        "npcs": ["Cy"],
        "turns": {
            "turn 2": {"Ben": "Overtake 1", "Ann": "NMR"},
            "1": {"Ann": [], "Ben": ["Dip", "Overtake 1"]},
            "3": {},
        },
        "dates": ["2020-01-01"],
        "press": [{"Ann": "Hello"}],
        "published": {"1": "Ann / Ben / Cy", "3": [["Cy", "Ann"], ["Ben"]]},
        "ruled": [None, "Cy, Ann / Ben"],
        "rulings_from": [None, {"overtake_unit": "runner"}, None, {"hands": "open"}],
    },
]


@pytest.mark.parametrize("file", [*WRITTEN_OTHER_WAYS, *range(40)])
def test_a_file_gives_what_the_sandbox_gives(ask, tmp_path, file):
    file = random_race(file).file if isinstance(file, int) else file
    (tmp_path / "race.json").write_text(json.dumps(file), encoding="utf-8")
    expected = json.loads(GM(tmp_path / "nowhere")("sandbox --json", tmp_path / "race.json"))
    keys = ["finished", "places", *(["splits", "disqualified"] if file["game"] == "100m" else ["turns"])]
    assert ask(race=file) == {key: expected[key] for key in keys}


def test_the_first_illegal_order_in_the_file_is_the_one_named(ask):
    race = {"game": "100m", "runners": FIVE, "turns": [{"Ann": 5, "Di": 11, "Ben": 12}]}
    assert ask(race=race) == {"illegal": {"runner": "Di", "turn": 1}}


def test_a_bad_line_gets_an_error_and_stops_nothing():
    race = {"game": "800m", "runners": ["Ann", "Ben"]}
    faults = [
        {"game": "200m"},
        {"runners": [*"ABCDEFGHI"]},
        {"rulings": {"boxed": "never"}},
        {"turns": [{"Zed": 7}]},
        {"turns": {"2": {}}},
        {"turns": [{}] * 9},
        {"turns": [{}], "ruled": ["Ann"]},
        {"turns": [{}], "published": ["Ann / Ben"]},
    ]
    lines = ["{", "null", *(json.dumps({"race": race | fault}) for fault in [*faults, {}])]
    command = ["node", ROOT / "scripts" / "browser-rules"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8", check=True)
    *refused, last = map(json.loads, done.stdout.splitlines())
    assert [list(answer) for answer in refused] == [["error"]] * (len(lines) - 1)
    assert last == {"finished": False, "places": {}, "turns": []}


@pytest.mark.parametrize(
    "numbers",
    [{"slow_strat": 0}, {"slow_start": 0.101}, {"slow_start": 0.0155}, {"slow_start": None}, {"burst_gain": 0.5},
     {"highest_start": 7.5}, {"lowest_pu": 35}, {"highest_pu": 46}, {"constructor": 1}, {"most_cards": 5}],
    ids=str,
)  # fmt: skip
def test_a_number_that_the_referee_refuses_is_an_error(ask, numbers):
    assert list(ask(race={"game": "100m", "runners": ["Ann"], "numbers": numbers})) == ["error"]
