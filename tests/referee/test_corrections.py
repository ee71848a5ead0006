"""Putting things right, each with a public notice."""

import json

import pytest

from tests.support.gm import FIVE

KICK = "tactics:\n  - name: Late Kick\n    proposed_by: Ann\n    changes: {40: 0.02, 80: -0.09}\n"


def test_reopen_keeps_the_orders_and_npc_plays_and_waits_for_the_close(gm):
    gm.new(options="--npc 5")
    gm.play(Ann=8)
    gm("order r Ann Overtake 2 --press Mine")
    gm.play(Ben="Hold Line")
    was = gm.orders()
    gm.play(Cy="Overtake 1")
    gm("order r Ben Overtake 3")
    gm("order r Cy Save Energy --turn 5")

    assert "undoes turns 2 and 3" in gm("reopen r 2 --reason 'I misread Ben'")
    assert sorted(path.name for path in (gm.root / "games/r/superseded").iterdir()) == ["02-1.json", "03-1.json"]
    gm.post("sneaky.yaml", turn=2, runner="Cy", order="Overtake 3")
    gm.clock.wait(days=99)
    assert "only the GM replaces an order" in gm("resolve")
    assert gm.turns() == 1
    assert "It replaces: Hold Line." in gm("order r Ben Save Energy")
    said = gm("resolve r --close 2")
    assert gm.orders() == was | {"Ben": "Save Energy"}
    assert gm.data()["history"][1]["press"] == {"Ann": "Mine"}
    assert "Waiting for Ann, Ben and Cy." in said
    assert gm("status").count("lapsed when turn 2 was reopened") == 3
    gm("order r Cy Pass --turn 5")
    assert gm("status").count("lapsed when turn 2 was reopened") == 2

    gm.finish()
    assert {turn["orders"][name] for turn in gm.data()["history"][2:] for name in FIVE[:3]} == {"Pass"}
    page = gm.page()
    for shown in (
        "The GM reopened turn 2.",
        "Reason: I misread Ben",
        "Superseded: turn 3",
        "Save Energy (given by the GM)",
    ):
        assert shown in page
    (gm.root / ".finishpost-key").unlink()
    assert "2 superseded records replayed too" in gm("verify")


def test_reopening_a_finished_race_leaves_its_hands_open_and_its_next_draws_secret(gm):
    gm.new(options="--npc 2")
    gm.play(Ann="Dip, Joker")
    gm.finish()
    gm("reopen r 6 --reason Oops")
    gm.play()
    assert "Dip, Joker" in gm("report r --turn 6")
    (gm.root / ".finishpost-key").rename(gm.root / "away")
    assert "key is missing" in gm.refused("resolve r --close 7")
    (gm.root / "away").rename(gm.root / ".finishpost-key")
    gm.finish()
    assert "verified" in gm("verify")


def test_a_secret_first_turn_can_be_reopened_and_stays_secret(gm):
    gm.new()
    gm.play(Ann="Dip, Joker", Ben=4)
    gm("reopen r 1 --reason Oops")
    gm.play(Ben=1)
    assert gm.rows() == [["Ben"], ["Ann"], ["Cy"]]
    assert "Joker" not in gm.page()
    assert "Your hand: Dip and Joker." in gm("status --hand Ann")
    gm.finish()
    assert "verified" in gm("verify")


def test_reopening_a_start_can_undo_a_recall(gm):
    gm.new(game="100m", players=FIVE)
    gm.play(Ann=9)
    gm.play(Ann=9)
    gm("reopen r 'start 2' --reason 'Ann sent 5'")
    assert "turn 3 (the P.U.) is open. Waiting for Ann," in gm.play(Ann=5)
    assert gm.data()["disqualified"] == []


def test_rows_by_ruling_stand_and_the_race_goes_on_from_them(gm):
    gm.new()
    gm.play(Ann=3)
    gm.play()
    assert "leave out Ann" in gm.refused("rows r 2 'Cy / Ben' --reason x")
    assert "By the GM's ruling the rows are Cy / Ben, Ann, not Ann / Ben, Cy." in gm(
        "rows r 2 'cy / Ben, Ann' --reason Zine"
    )
    assert "already" in gm("rows r 2 'Cy / Ben, Ann' --reason Zine")
    gm.play(Cy="Increase Pace")
    gm.finish()
    gm("rows r 8 'Ann / Cy, Ben' --reason Photo")
    assert gm.data()["places"] == {"Ann": 1, "Cy": 2, "Ben": 2}
    assert "the GM set the rows of turn 2 and 8 by ruling" in gm("verify")
    assert "The GM set the rows after turn 2 by ruling: Cy / Ben, Ann. Reason: Zine" in gm.page()
    assert "Your ruling on the rows of turn 8 is undone too" in gm("reopen r 7 --reason Oops")
    assert "Ann / Cy, Ben. That has since been undone." in gm.page()


def test_a_ruling_changes_from_the_next_turn_on(gm):
    gm.new(players=FIVE)
    gm.play(Ann=6, Ben=6)
    gm.play(Di="Overtake 1")
    assert gm.rows() == [["Ann", "Ben"], ["Cy", "Di", "Ed"]]
    gm("rule r boxed=rail --reason 'The author says so'")
    gm.play(Di="Overtake 2")
    assert gm.rows()[0] == ["Di"]
    assert "verified" in gm("verify")
    assert "The GM changed a ruling from turn 3 on. Only a runner on the rail" in gm.page()
    gm("rule r hands=open")
    assert "cannot be made secret again" in gm.refused("rule r hands=secret")


def test_a_proposed_tactic_is_legal_once_ratified_and_then_fixed(gm):
    gm.new(game="100m", players=FIVE)
    gm.play()
    with (gm.root / "games/r/race.yaml").open("a") as file:
        file.write(KICK)
    gm.play()
    assert "has not been ratified" in gm.refused("order r Ann late kick")
    assert "Did you mean Late Kick?" in gm.refused("ratify r Late Kik --by X")
    gm("ratify r late kick --by 'The Ratifier'")
    gm.edit("games/r/race.yaml", "-0.09", "-0.1")
    assert "Late Kick is ratified, so it cannot be changed" in gm.refused("resolve")
    gm.edit("games/r/race.yaml", "-0.1", "-0.09")
    gm.play(Ann="Late Kick")
    assert gm.data()["splits"]["Ann"]["80"] == 8.24
    assert "verified" in gm("verify")
    assert "tactic Late Kick was ratified by The Ratifier" in gm.page()


def test_commentary_is_added_replaced_and_removed(gm):
    gm.new()
    gm.play()
    gm("comment r 'A *cagey* start'")
    assert "A <em>cagey</em> start" in gm.page()
    gm("comment r 'A slow start' --turn 1")
    assert "A slow start" in gm("report r --turn 1")
    gm("comment r ''")
    assert " start</p>" not in gm.page()


def test_removed_press_is_gone_from_every_file_and_does_not_come_back(gm):
    gm.new()
    gm("order r Ann 3 --press Unprintable")
    gm("order r Ben 3 --press Printable")
    gm.play()
    gm("reopen r 1 --reason Oops")
    gm.play()
    assert "Cy has no press" in gm.refused("remove-press r 1 Cy")
    gm("remove-press r 1 Ann")
    gm("reopen r 1 --reason Again")
    gm.play()
    assert "The GM removed Ann&#39;s press from turn 1." in gm.page()
    assert not any(b"Unprintable" in data for data in gm.files("games", "site").values())
    assert gm.data()["history"][0]["press"] == {"Ben": "Printable"}
    assert "verified" in gm("verify")


@pytest.mark.parametrize("line", ["reopen r 2 --reason x", "comment r x --turn 2", "hold r 2", "report r --turn 2"])
def test_only_a_published_turn_will_do(gm, line):
    gm.new()
    gm.play()
    assert "is not a published turn. The last one is turn 1." in gm.refused(line)


def test_an_order_that_came_late_is_shown_when_its_turn_is_reopened(gm):
    gm.new()
    gm.play(Ann=3)
    gm.post("late.yaml", turn=1, runner="Cy", order="five")
    gm("reopen r 1 --reason 'The post was slow'")
    assert 'late.yaml: "five" for turn 1 lapsed when turn 1 was reopened' in gm("status")
    assert b"missing" not in (gm.root / "games/r/status.json").read_bytes()


def test_a_ruling_for_a_later_turn_can_be_called_off_but_open_hands_stay_open(gm):
    gm.new()
    gm.play(Ann="Dip, Joker")
    gm.play()
    gm("rule r boxed=rail")
    gm("rule r hands=open")
    gm.play()
    gm("reopen r 2 --reason Oops")
    assert "From turn 2" in gm("rule r boxed=ahead-and-outside")
    gm.play()
    assert gm.data()["rulings"]["boxed"] == "ahead-and-outside"
    assert "Dip, Joker" in gm("report r --turn 2")
    assert "verified" in gm("verify")


def test_a_change_of_ruling_that_a_reopening_put_off_is_mentioned_and_can_be_undone(gm):
    gm.new()
    for _ in range(3):
        gm.play()
    gm("rule r boxed=rail")
    assert "Your change to boxed=rail still applies, from turn 4." in gm("reopen r 2 --reason Slip")
    assert "since been undone" not in gm.page()
    gm("rule r boxed=ahead-and-outside")
    assert gm.page().count("That has since been undone.") == 1


def test_a_standby_for_a_reopened_turn_is_said_to_be_still_to_come(gm):
    gm.new()
    gm.play()
    gm("reopen r 1 --reason Slip")
    assert "Once turn 1 is closed, send them their position" in gm("handover r Ben --to Di")
    assert "Di takes over in R only from turn 2." in gm.refused("status --hand Di")


@pytest.mark.parametrize(
    ("game", "ruling", "turn"), [("800m", "selection=first-n", 1), ("100m", "pu_ties=competition", 2)]
)
def test_a_ruling_whose_turn_has_gone_by_is_refused_until_that_turn_is_reopened(gm, game, ruling, turn):
    gm.new(game=game, players=FIVE)
    for _ in range(turn):
        gm.play()
    assert f"finishpost reopen r {turn}" in gm.refused("rule r", ruling)
    gm(f"reopen r {turn} --reason Oops")
    gm("rule r", ruling)
    assert tuple(ruling.split("=")) in gm.data()["rulings"].items()


def test_such_a_ruling_that_release_1_stored_changes_nobodys_choices(gm):
    gm.new()
    gm.play(Ann="Dip, Joker")
    offered = json.loads(gm.page("order/desk.json"))["races"][0]["forms"]
    gm("rule r boxed=rail")
    gm.edit("games/r/notices/001.json", "boxed", "selection")
    gm.edit("games/r/notices/001.json", "rail", "first-n")
    assert json.loads(gm.page("order/desk.json"))["races"][0]["forms"] == offered


def test_a_race_is_retitled_and_given_tactics_without_touching_the_rest_of_its_file(gm):
    gm.new(game="100m", players=FIVE)
    gm.edit("games/r/race.yaml", "game: 100m", "game: 100m  # Ours")
    gm("edit r --title 'Dash: heat #a' --mode manual")
    gm("propose r Late Kick --by Ann --change 40=0.02 --change 80=-0.09")
    gm("ratify r Late Kick --by Seb")
    gm("propose r Bite --by Ben --change overtaken=-0.01")
    before = gm.written()
    for faulty in ("Bite --by Cy --change 40=0.01", "Coast --by Cy --change 45=0.01", "Coast --by Cy --change 40=1"):
        gm.refused(f"propose r {faulty}")
    assert (gm.written(), "# Ours" in (gm.root / "games/r/race.yaml").read_text(encoding="utf-8")) == (before, True)
    gm.play()
    gm.play()
    gm.play(Ann="Late Kick")
    assert (gm.data()["title"], gm.data()["splits"]["Ann"]["80"]) == ("Dash: heat #a", 8.24)
    gm("verify")


@pytest.mark.parametrize("behind", ["set zine yes", "hold r"])
def test_a_turn_that_was_undone_before_the_site_showed_it_stays_secret_until_the_finish(gm, behind):
    gm.new()
    gm.play(Ann=10)
    gm.play()
    gm(behind)
    gm.play(Ann="Joker as Hold Line")
    gm("reopen r 2 --reason Slip")
    gm.play()
    gm("release r")
    gm("bulletin --issued")
    page = " ".join(gm.page().split())
    assert ("turn 2 as it was published" in page, "Joker as Hold Line" in page) == (True, False)
    gm.finish()
    gm("bulletin --issued")
    assert "turn 3 as it was first played" in " ".join(gm.page().split())


def test_commentary_stays_with_the_turn_that_was_undone(gm):
    gm.new()
    gm.play()
    gm("comment r Cagey")
    assert "commentary on turn 1" in gm("reopen r 1 --reason Slip")
    gm.play()
    assert "Cagey" not in gm("report r") + gm("bulletin")
    assert gm.page().count("Cagey") == 1


def test_a_handover_says_what_goes_with_the_player_and_sealing_does_not_blame_it_afresh(gm):
    gm.new()
    gm("order r Ben 5")
    assert "1 order waiting" in gm("handover r Ben --to Di")
    gm("go-sealed")
    assert "Set aside" not in gm("status")
