import json
from copy import deepcopy

import pytest
import yaml

import finishpost
from tests.support.gm import SHEET, SHEET_ROWS
from tests.support.installing import ROOT

KICK = {"name": "Late Kick", "proposed_by": "Ann", "ratified_by": "Jo", "changes": {40: 0.02, 80: -0.09}}
DASH = {
    "game": "100m",
    "runners": ("Ann", "Zoë \N{RUNNER}"),
    "tactics": [KICK],
    "turns": [{"Ann": 7, "Zoë \N{RUNNER}": 8}, {"Ann": 30}, {"Ann": "late kick"}],
    "press": {1: {"Ann": "Go: now\n# & *win*"}},
    "title": None,
}


@pytest.mark.parametrize("race", [SHEET, DASH], ids=["1500m", "100m"])
def test_a_path_and_a_dict_give_what_the_command_prints(gm, race):
    path, before = gm.script(race), deepcopy(race)
    printed = json.loads(gm("sandbox --json", path))
    assert finishpost.sandbox(path) == finishpost.sandbox(str(path)) == finishpost.sandbox(race) == printed
    assert race == before
    assert printed["turns"][-1]["rows"] == SHEET_ROWS if race is SHEET else printed["finished"]


def test_an_export_that_was_loaded_as_yaml_plays_as_its_file_does(gm, tmp_path):
    gm.new()
    gm.play(Ann="Dip, Joker", Ben="3", Cy="0")
    gm.play(Ann="Joker as Overtake 2")
    gm("export r --out", tmp_path / "r.yaml")
    loaded = yaml.safe_load((tmp_path / "r.yaml").read_text(encoding="utf-8"))
    assert finishpost.sandbox(loaded) == finishpost.sandbox(tmp_path / "r.yaml")
    assert finishpost.sandbox(loaded)["turns"] == gm.data()["turns"]


def holds_itself():
    turns = []
    turns.append(turns)
    return SHEET | {"turns": turns}


@pytest.mark.parametrize(
    ("race", "named"),
    [
        (SHEET | {"turns": [*SHEET["turns"], {"John": "Dip"}]}, "^turn 3, John: Dip is not in the hand"),
        (SHEET | {"runers": []}, "Did you mean runners"),
        (SHEET | {"runners": {"Ann", "Ben"}}, "cannot be read"),
        (SHEET | {"format": 99}, "newer"),
        ({}, "`game` is missing"),
        (holds_itself(), "nested"),
        ([SHEET], "`race` must be a path"),
        ("game: 800m\nrunners: [Ann]", "`race` must be a path"),
        ("~no such user/race.yaml", "race.yaml: "),
        ("nowhere.yaml", "^nowhere.yaml: "),
        (ROOT / "docs", "docs: "),
    ],
)
def test_a_bad_race_raises_the_one_error(race, named):
    with pytest.raises(finishpost.Error, match=named) as raised:
        finishpost.sandbox(race)
    assert raised.value.__cause__ is None


def test_a_club_is_read_afresh_with_no_secret_and_nothing_written(gm):
    club = finishpost.open_club(gm.root)
    assert club.races() == []
    gm.new()
    gm.new("q")
    gm.play(Ann="Dip, Joker", Ben="3", Cy="0")
    gm("order r Ann Dip")
    printed, before = gm.data(), gm.written()
    assert sorted(club.races()) == ["q", "r"]
    assert club.report("r") == printed
    assert printed["history"][0]["orders"] == dict.fromkeys(["Ann", "Ben", "Cy"])
    assert "Dip" not in json.dumps(printed)
    assert gm.written() == before
    (gm.root / ".finishpost-key").unlink()
    assert club.report("r") == printed


def test_a_report_follows_a_reopening_a_handover_and_a_hold(gm):
    club = finishpost.open_club(gm.root)
    gm.new()
    gm.play(Ann="3", Ben="4", Cy="5")
    gm.play(Cy="Overtake 2")
    for line in ("hold r", "handover r Ben --to Dot", "reopen r 2 --reason slip"):
        gm(line)
        assert club.report("r") == gm.data()
    assert len(club.report("r")["history"]) == 1


def test_a_club_stays_where_it_was_opened(gm, monkeypatch):
    gm.new()
    monkeypatch.chdir(gm.root)
    club = finishpost.open_club(".")
    monkeypatch.chdir(gm.root.parent)
    assert club.races() == ["r"]


def test_a_missing_club_an_unknown_race_and_a_damaged_one_are_named(gm):
    with pytest.raises(finishpost.Error, match=r"no club in .*club\.yaml\)\.$"):
        finishpost.open_club(gm.root.parent)
    gm.new("winter")
    gm.new("summer")
    gm.play("winter")
    club = finishpost.open_club(gm.root)
    with pytest.raises(finishpost.Error, match="Did you mean winter"):
        club.report("wintr")
    (record,) = (gm.root / "games/winter").rglob("01.json")
    record.write_text("{")
    with pytest.raises(finishpost.Error, match=r"^games/winter/.*01\.json"):
        club.report("winter")
    assert club.report("summer")["race"] == "summer"


def test_a_club_can_be_made_from_a_path_as_text(gm):
    gm.new()
    club = finishpost.Club(str(gm.root))
    assert (club.races(), club.report("r")) == (["r"], gm.data())
