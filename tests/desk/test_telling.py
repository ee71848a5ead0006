"""The desk tells the GM what matters, in their words."""

import json
import shutil

import pytest

from tests.support.desk import sit_down
from tests.support.gm import FIVE, GM, SHEET


def test_a_late_order_is_pointed_out_in_its_cell_and_before_closing(gm):
    gm.new(options="--mode manual --deadline '9 January 2027 18:00'")
    gm("order r Ann 5")
    gm("order r Cy 5")
    gm.clock.wait(days=7)
    gm("order r Ann 6")
    gm("order r Ben 6")
    front = sit_down(gm.root)
    cells = front.page.xpath("//td/a[contains(@href, '/order/')]/text()")
    assert cells == ["In, late", "In, late", "In"]
    for said in (front.open("/close").text, gm("close"), gm("status")):
        assert "Ann's order came after the deadline, and replaces one that was on time" in said
        assert ("Ben's order came after the deadline." in said, "Cy's order" in said) == (True, False)


@pytest.mark.parametrize("name", ["addresses", "waiting", "_meetings/m"])
@pytest.mark.parametrize("mark", [" (conflicted copy)", "-LAPTOP", ".sync-conflict-20270104"])
def test_a_conflicted_copy_is_named(gm, name, mark):
    gm("member Ann --email ann@post.example")
    gm("waiting standby Ann")
    gm("meeting new m --event 100m")
    gm("meeting new m-2 --event 100m")
    assert "a copy of" not in sit_down(gm.root)
    shutil.copy(gm.root / f"games/{name}.json", gm.root / f"games/{name}{mark}.json")
    for said in (sit_down(gm.root).text, gm.attempt("status").stderr, gm.refused("verify")):
        assert f"games/{name}{mark}.json" in said


def test_trying_an_import_shows_positions_and_an_npc_with_no_order(gm):
    script = {**SHEET, "npcs": ["Hicham"], "turns": [SHEET["turns"][0], {"Crammy": "Overtake 2"}]}
    form = sit_down(gm.root).open("/import")
    tried = form.send(title="Old", script=json.dumps(script))
    assert all(words in tried for words in ("After turn 2: 1 Crammy", "Hicham on turn 2"))
    assert "document start" not in form.send(title="Old", script="[Ann] led, then Ben\nand so on")


@pytest.mark.parametrize(("options", "printed"), [("", 2), ("--printed 1", 1), ("--printed 0", 0)])
def test_an_imports_printed_turns_are_on_the_site_and_in_no_bulletin(tmp_path, clock, options, printed):
    gm = GM(tmp_path / "club", clock).init("--zine")
    gm.refused("import r --printed 3", gm.script(SHEET))
    gm(f"import r {options}", gm.script(SHEET))
    assert len(json.loads(gm.page("races/r/race.json"))["history"]) == printed
    assert gm("bulletin").count("Positions and orders") == 2 - printed


def test_a_habit_whose_dates_have_all_gone_by_is_refused(gm):
    gm.refused("set deadlines '9 January 2026 18:00, 20 February 2026 18:00'")
    gm("set deadlines '9 January 2026 18:00, 20 February 2027 18:00'")


def test_a_proposer_who_ratifies_is_queried(gm):
    gm.new(game="100m", players=FIVE)
    gm("propose r Kick --by Ann --change 40=0.02")
    form = sit_down(gm.root).open("/races/r/tactics/0")
    assert ["proposed this tactic" in form.send(by=name) for name in ("ann", "Ben")] == [True, False]


def next_page(gm):
    return sit_down(gm.root).page.xpath("//section[contains(@class, 'next')]//a/text()")


def test_a_new_computer_is_asked_for_the_code_and_a_new_key_must_be_saved(gm):
    gm.new()
    gm("abandon r --reason Rain")
    (gm.root / ".finishpost-key").unlink()
    assert next_page(gm) == ["Give the recovery code"]
    saving = sit_down(gm.root).open("/key/lost").send().press("Go ahead")
    assert next_page(gm) == ["Save the recovery code"]
    saving.send(saved=["yes"])
    assert next_page(gm) != ["Save the recovery code"]


def test_the_results_include_a_race_that_has_just_finished(gm):
    gm.new(options="--title Mile")
    gm.new("dash", "--title Sprint", "100m", FIVE)
    gm.play()
    gm.finish("dash")
    assert sit_down(gm.root).open("/results").page.xpath("//main//h2/text()") == ["Mile", "Sprint"]


def test_races_go_by_their_titles_and_never_by_a_file(gm):
    gm.new("xq7", "--title 'Winter Mile'")
    gm.post("a.yaml", "what?", folder="xq7")
    for name, order in (("b", 3), ("c", 4)):
        gm.post(f"{name}.yaml", folder="xq7", turn=1, runner="Ann", order=order, written="4 January 2027 10:00")
    desk = sit_down(gm.root)
    pages = [
        front := desk.open("/?show=1"),
        front.press("Put these files away"),
        desk.open("/races/xq7/order/2").send(words="99"),
        desk.open("/races/xq7/handover").send(runner="Ann", standby="Ben"),
        desk.open("/races/xq7/edit").send(title="Spring Mile"),
        desk.open("/close").send(turns=["xq7=1"]),
        desk.open("/races/xq7/order/2").send(words="Pass", turn="1"),
    ]
    assert "Winter Mile" in front.page.xpath("string(//h2[contains(., 'set aside')]/following::div)")
    assert [page.text for page in pages if "xq7" in page or ".yaml" in page] == []


def test_a_confirmation_is_a_line_or_two_with_the_rest_folded_away(gm):
    done = sit_down(gm.root).open("/new/800m").send(title="Half", players="Ann\nBen\nCy")
    told = done.page.xpath("//*[contains(@class, 'done')]")[0]
    assert 1 <= len(told.xpath("./div")) <= 2
    assert "NPC E" in told.xpath("string(./details)")
