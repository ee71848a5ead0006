"""After the heats: those who are out, a finalist who withdraws, and what a correction does to a meeting."""

import pytest

from tests.support.desk import sit_down
from tests.support.gm import GM
from tests.support.meetings import NAMES, in_order, meeting_data, open_meeting, players, run_heats, sprint

FINAL, PLATE, PAGE = "m-100m-final", "m-100m-plate", "meetings/m/index.html"


@pytest.fixture
def out(gm):
    """Who is out once the heats are over, the best first."""
    open_meeting(gm)
    run_heats(gm)
    heats = meeting_data(gm)["events"]["100m"]["heats"]
    times = {name: splits["100"] for heat in heats for name, splits in gm.data(heat)["splits"].items()}
    return {name: times[name] for name in sorted(set(NAMES[:14]) - set(players(gm, FINAL)), key=times.get)}


def test_one_click_starts_a_race_for_those_who_are_out_and_a_second_starts_none(gm, out):
    front = sit_down(gm.root)
    after = front.press("Start a race for them")
    assert (players(gm, PLATE), "Start a race for them" in after) == (sorted(out), False)
    gm.refused("meeting consolation m")
    sprint(gm, PLATE)
    sprint(gm, FINAL)
    assert (set(meeting_data(gm)["points"]), PLATE in gm.page(PAGE)) == (set(players(gm, FINAL)), True)
    gm("verify")


def test_more_than_eight_who_are_out_get_more_than_one_race(gm):
    open_meeting(gm, entrants=18)
    gm.refused("meeting consolation m")
    run_heats(gm)
    gm("meeting consolation m")
    assert [len(players(gm, f"{PLATE}-{number}")) for number in (1, 2)] == [5, 5]


def test_with_a_zine_the_site_has_that_race_only_after_the_bulletin_and_nobody_moved_a_deadline(tmp_path, clock):
    gm = GM(tmp_path / "club", clock).init("--zine")
    gm("set deadlines every 6 weeks from 20 February 2027 18:00")
    open_meeting(gm)
    run_heats(gm)
    gm("meeting consolation m")
    gm("build")
    assert not any(PLATE.encode() in name.encode() + data for name, data in gm.files("site").items())
    assert "consolation" in gm("bulletin --issued")
    assert gm.data(PLATE)["deadline"] == gm.data(FINAL)["deadline"]
    assert PLATE in gm.page(PAGE)
    assert "moved the deadline" not in gm.page(f"races/{FINAL}/index.html") + gm("bulletin")
    gm(f"deadline {FINAL} 1 January 2028")
    gm("bulletin --issued")
    assert "moved the deadline" in gm.page(f"races/{FINAL}/index.html")


def test_a_withdrawn_finalists_place_goes_to_the_next_best_until_the_final_begins(gm, out):
    first, second, staying, *_ = players(gm, FINAL)
    gm(f"order {FINAL} {staying} 9")
    gm(f"meeting replace m {first}")
    sit_down(gm.root).open(f"/races/{FINAL}/handover").press("Offer the place").send(finalist=[second]).press(
        "Go ahead"
    )
    come = [name for name in players(gm, FINAL) if name in out]
    assert sorted(out[name] for name in come) == list(out.values())[:2]
    assert f"{first} withdrew from the final" in gm.page(PAGE)
    gm.play(FINAL)
    assert gm.orders(FINAL)[staying] == "9"
    gm.refused(f"meeting replace m {staying}")
    gm(f"handover {FINAL} {staying} --to Zoe")
    assert f"Zoe took over from {staying}" in gm.page(PAGE)
    gm("verify")


def test_a_correction_says_beforehand_that_it_changes_the_final_and_a_new_final_that_it_drops_orders(gm, out):
    heat = meeting_data(gm)["events"]["100m"]["heats"][0]
    winner = players(gm, heat)[0]
    gm(f"order {FINAL} {winner} 9")
    lane = gm.data(heat)["runners"].index(winner) + 1
    preview = sit_down(gm.root).open(f"/races/{heat}/correct/2/{lane}").send(words="25", reason="A slip")
    assert f"Out: {winner}." in preview
    assert meeting_data(gm)["events"]["100m"]["waits"] is None
    settle = preview.press("Go ahead").open("/meetings/m/settle").send(choice=["field"])
    assert f"orders that {winner} sent" in settle
    settle.press("Go ahead")
    told = gm(f"notes {winner}")
    assert ("has been corrected" in told, "no longer count" in told) == (True, True)
    runner = players(gm, f"{FINAL}-2")[0]
    gm(f"rename {runner} Zebedee")
    (notice,) = meeting_data(gm)["notices"]
    assert ("Zebedee" in notice["text"], runner in notice["text"].replace(",", " ").split()) == (True, False)


def test_a_correction_says_beforehand_that_it_changes_the_champion(gm):
    open_meeting(gm, entrants=5)
    sprint(gm, FINAL, in_order(*NAMES[:5]))
    said = gm(f"correct {FINAL} pu Ann 25 --replay --dry-run --reason Oops")
    assert ("was Ann's" in said, "goes to Ben" in said, meeting_data(gm)["champions"]) == (True, True, ["Ann"])


def test_a_new_final_is_offered_with_the_one_who_took_a_withdrawn_place_and_by_its_title(gm, out):
    heats = meeting_data(gm)["events"]["100m"]["heats"]
    demoted, withdrawn = (players(gm, heat)[0] for heat in heats)
    gm(f"meeting replace m {withdrawn}")
    (substitute,) = set(players(gm, FINAL)) & set(out)
    gm(f"correct {heats[0]} pu {demoted} 25 --replay --reason Oops")
    form = sit_down(gm.root).open("/meetings/m/settle")
    ticked = form.values()["field"]
    assert (withdrawn in ticked, demoted in ticked, substitute in ticked) == (False, False, True)
    assert [page for page in (form.send(choice=["field"]), form.open("/meetings/m")) if "m-100m" in page] == []


def test_the_gm_is_told_of_a_substitute_who_is_in_the_consolation_race_too(gm, out):
    gm("meeting consolation m")
    told = gm(f"meeting replace m {players(gm, FINAL)[0]}")
    (substitute,) = set(players(gm, FINAL)) & set(players(gm, PLATE))
    assert f"{substitute} is still running in" in told
