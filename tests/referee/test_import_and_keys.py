"""Moving in, moving out, and moving on without a key."""

import html
import json
import shutil

import pytest

from tests.support.gm import FIVE, GM, SHEET, SHEET_ROWS

BOXED = {
    "game": "800m",
    "runners": FIVE,
    "turns": [{"Ann": 6, "Ben": 6}, {"Di": "Overtake 1"}, {"Ed": "NMR", "Di": "Hold Line"}],
    "published": {1: "Ann, Ben / Cy, Di, Ed", 2: ["Di", "Ann, Ben", ["Cy", "Ed"]]},
}


def test_import_makes_a_running_race_with_its_npcs_dates_and_secret_hands(gm):
    extras = {"npcs": ["Hicham"], "dates": ["1 Oct 2026", "12 November 2026"], "published": {2: SHEET_ROWS}}
    said = gm("import r", gm.script(SHEET | extras), "--deadline", "9 Jan 2027 18:00")
    assert "turn 3 (500 m) is open" in said
    assert "Hicham is enrolled" not in said
    assert "Saturday 9 January 2027" in said
    assert (gm.data()["runners"], gm.rows()) == (SHEET["runners"], SHEET_ROWS)
    assert "(12 November 2026)" in gm("report r --turn 2")
    assert set(gm.data()["history"][0]["orders"].values()) == {None}
    gm.finish()
    assert "2 turns came from an import; 6 NPC plays came from the draw; the GM chose 2 NPC plays, with no draw" in gm(
        "verify"
    )


def test_import_takes_a_finished_race_and_refuses_an_illegal_one_whole(gm):
    race = {"game": "100m", "runners": FIVE, "turns": [{}, {"Ann": 36}, {}]}
    before = gm.written()
    assert "turn 2, Ann:" in gm.refused("import r", gm.script(race))
    assert gm.written() == before
    race["turns"][1] = {"Ann": 26}
    assert "dated in the future" in gm.refused("import r", gm.script(race | {"dates": ["5 January 2027"]}))
    assert "r: finished." in gm("import r", gm.script(race))
    assert "Undated" in gm.page("archive/index.html")
    assert gm.data()["places"]["Ann"] == 1


def test_where_our_rows_differ_import_names_the_turn_and_the_rulings_that_would_agree(gm):
    said = gm.refused("import r", gm.script(BOXED))
    assert "turn 2 was published as Di / Ann, Ben / Cy, Ed, but we get Ann, Ben / Cy, Di, Ed." in said
    assert "agree with ours under {boxed: rail}" in said
    impossible = BOXED | {"published": {2: "Ed / Di / Cy / Ben / Ann"}}
    assert "No choice of rulings makes them agree" in gm.refused("import r", gm.script(impossible))
    assert "Turn 2: your published rows stand" in gm("import r --keep-published", gm.script(BOXED))
    assert gm.rows() == [["Di"], ["Ann", "Ben"], ["Cy", "Ed"]]
    assert "the GM set the rows of turn 2 by ruling" in gm("verify")
    assert "By the GM's ruling the rows are" in html.unescape(gm.page())


def test_any_race_written_out_plays_the_same(gm, tmp_path):
    gm.new(options="--npc 3 --title 'Cup: heat #1'", players=["No", "O'Neil, Jr: [x]", "李娜"])
    gm("order r No Dip, Joker --press", 'Two\nlines: "quoted" #1')
    gm.play()
    gm("rule r overtake_unit=runner")
    gm.play(No="Joker as O3")
    gm("rows r 2", "--reason", "x", json.dumps(gm.rows()[::-1], ensure_ascii=False))
    gm.play()
    for finished in (False, True):
        gm("export r --replace --out", tmp_path / "out.yaml")
        ours, theirs = gm.data(), json.loads(gm("sandbox --json", tmp_path / "out.yaml"))
        assert ours["finished"] is finished
        for key in ("title", "runners", "npcs", "rulings", "turns", "places"):
            assert ours[key] == theirs[key]
        in_a_sandbox = {"edition": 1, "by_gm": []}  # It has no reopening, and its NPCs' plays are given.
        ours["history"], theirs["history"] = (
            [turn | in_a_sandbox for turn in one["history"]] for one in (ours, theirs)
        )
        assert ours["history"][1:] == theirs["history"][1:]
        assert ours["history"][0]["press"] == theirs["history"][0]["press"]
        gm.finish()


def test_the_recovery_code_restores_the_key_on_a_new_computer(gm, tmp_path):
    gm.new()
    code = gm("key show").strip()
    new = GM(shutil.copytree(gm.root, tmp_path / "new", ignore=shutil.ignore_patterns(".*")), gm.clock)
    assert "key is missing" in new.refused("order r Ann 3")
    assert "Built" in new("build")
    assert "13 groups" in new.refused("key restore", code[:-5])
    assert "not this club's recovery code" in new.refused("key restore", code[::-1])
    assert "In: nobody" in new("status", env={"FINISHPOST_KEY": code})
    new("key restore", stdin=code.lower().replace("-", " ").replace("o", "0"))
    assert "Ann, turn 1" in new("order r Ann 3")


@pytest.mark.parametrize(
    "line",
    [
        "order r Ann 3",
        "resolve",
        "status",
        "pause r",
        "abandon r --reason x",
        "new s --game 800m --player Ann --player Ben --player Cy",
    ],
)
def test_another_clubs_key_stops_every_command_that_needs_ours(gm, tmp_path, line):
    gm.new()
    shutil.copy(GM(tmp_path / "other").init().root / ".finishpost-key", gm.root)
    before = gm.written()
    assert "not this club's key" in gm.refused(line)
    assert gm.written() == before


def test_the_way_back_from_a_lost_key(gm, tmp_path):
    gm.new("old")
    gm.play("old", Ann=5)
    gm.finish("old")
    gm.new()
    gm.play(Ann="O1, Dip, Joker", Ben=1, Cy=10)
    gm.play(Ann="Overtake 1", Ben="O3")
    assert "nothing was changed" in gm("key lost --abandon", env={"FINISHPOST_KEY": "A" * 52})
    (gm.root / ".finishpost-key").unlink()

    file = tmp_path / "r.yaml"
    gm("export r --out", file)
    assert '- Ann: [Overtake 1, "?", "?"]\n    Ben: [Overtake 3]\n' in file.read_text(encoding="utf-8")
    assert "R cannot go on" in gm.refused("key lost")
    assert "Abandoned R." in gm("key lost --abandon")
    assert "turn 1, Ann: this still has a ? in it" in gm.refused("import again", file)
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace(', "?", "?"', ""), encoding="utf-8")
    assert "turn 1 was published as" in gm.refused("import again", file)
    file.write_text(text.replace('"?", "?"', "Dip, Joker"), encoding="utf-8")
    gm("import again", file)

    assert gm.rows("again") == gm.rows("r")
    assert "Your hand: Dip and Joker." in gm("status again --hand Ann")
    gm("reopen old 8 --reason 'Still possible'")
    assert "Set aside" not in gm("status old")
    said = gm("verify")
    assert "r: cannot be verified" in said
    assert said.count(": verified") == 2
