"""Which orders count, and when a turn is due."""

import os
import shutil

import pytest

from tests.support.gm import FIVE

OPEN = "--ruling hands=open"


def test_early_resolves_once_everyone_is_in_and_again_changes_nothing(gm):
    gm.new(options=OPEN)
    gm("order r Ann 6")
    gm("order r Ben seven cards")
    assert "Waiting for Cy." in gm("resolve")
    assert gm.turns() == 0
    gm.post("cy.yaml", turn=1, runner="Cy", order=5)
    assert "resolved turn 1 (all orders were in)" in gm("resolve")
    assert gm.rows() == [["Cy"], ["Ann"], ["Ben"]]
    before = gm.written()
    gm.clock.wait(days=30)
    assert "resolved turn" not in gm("resolve") + gm("resolve r --close 1")
    assert gm.written() == before


@pytest.mark.parametrize(("mode", "all_in", "at_the_deadline"), [("early", 1, 1), ("deadline", 0, 1), ("manual", 0, 0)])
def test_the_three_modes(gm, mode, all_in, at_the_deadline):
    for race, players in (("full", FIVE[:3]), ("short", FIVE[:1])):
        gm.new(race, f"--mode {mode} --deadline '9 January 2027 18:00'")
        for player in players:
            gm("order", race, player, 5)
    gm("resolve")
    assert (gm.turns("full"), gm.turns("short")) == (all_in, 0)
    gm.clock.wait(days=5, hours=6)
    gm("resolve")
    assert (gm.turns("full"), gm.turns("short")) == (at_the_deadline, at_the_deadline)


def test_a_deadline_does_not_close_a_turn_with_no_order_at_all(gm):
    gm.new(options="--deadline '1 January 2027'")
    gm.post("bad.yaml", turn=1, runner="Ann", order=11)
    assert "past its deadline with no order in" in gm("resolve")
    assert "No move received from Ann, Ben and Cy" in gm("resolve --close 1")


def test_nobody_awaits_a_runner_with_no_card_or_one_who_is_out(gm):
    gm.new()
    gm.play(Ann=0, Ben=0, Cy=1)
    gm("order r Cy Overtake 3")
    assert "r: finished." in gm("resolve")
    assert gm.data()["history"][-1]["missed"] == []
    gm.new("dash", game="100m", players=FIVE)
    gm.play("dash", Ann=9)
    assert "Waiting for Ben, Cy, Di and Ed." in gm.play("dash", Ann=9)
    assert "disqualified" in gm.refused("order dash Ann 4")


def test_close_takes_only_the_open_turn_of_one_race(gm):
    gm.new()
    assert "The open one is turn 1" in gm.refused("resolve r --close 2")
    gm.new("other")
    assert "say which race" in gm.refused("resolve --close 1")


def test_a_dry_run_and_status_write_nothing(gm):
    gm.new()
    gm.post("ann.yaml", turn=1, runner="Ann", order=3)
    before = gm.written()
    assert "Ann chooses 3 cards and takes the lead." in gm("resolve r --close 1 --dry-run")
    assert "  In: Ann\n  Missing: Ben and Cy\n" in gm("status")
    assert gm.written() == before


def test_order_echoes_what_it_understood_and_what_it_replaces(gm):
    gm.new()
    assert "Ann, turn 1: 2 cards (Dip and Joker)." in gm("order r ann dip and joker --press Hello")
    said = gm("order r Ann O3")
    assert "It replaces: Dip, Joker.\nPress (kept from the earlier order): Hello" in said
    before = gm.written()
    assert "R, turn 1, Ann: Dip is chosen twice" in gm.refused("order r Ann Dip, Dip")
    assert "Did you mean Ann?" in gm.refused("order r Anne 3")
    assert gm.written() == before
    gm.play()
    assert gm.data()["history"][0]["press"] == {"Ann": "Hello"}
    assert "has gone by" in gm.refused("order r Ann 3 --turn 1")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"order": "Overtkae 2"}, 'bad.yaml, line 3: unknown card "Overtkae 2". Did you mean Overtake 2?'),
        ({"order": "Dip"}, "bad.yaml, line 3: Dip is not in the hand"),
        ({"order": ""}, "bad.yaml, line 3: the order is empty"),
        ({"runner": "Cyy"}, 'bad.yaml, line 2: unknown runner "Cyy". Did you mean Cy?'),
        ({"runner": "NPC A"}, "bad.yaml, line 2: NPC A is an NPC"),
        ({"turn": 1}, 'bad.yaml, line 1: "Overtake 1" came too late'),
        ({"turn": 9}, "bad.yaml, line 1: there is no turn"),
        ({"race": "other"}, 'bad.yaml, line 4: this names the race "other"'),
        ({"written": "03/04/2027"}, 'bad.yaml, line 4: "03/04/2027" could be in March or April'),
        ({"ordre": "Dip"}, "bad.yaml, line 4: unknown key"),
    ],
)
def test_a_bad_order_is_set_aside_and_the_others_count(gm, fields, cause):
    gm.new(options="--npc 1")
    gm.play()
    gm.post("bad.yaml", **{"turn": 2, "runner": "Cy", "order": "Overtake 1"} | fields)
    gm.post("good.yaml", turn=2, runner="Ann", order="Hold Line")
    assert f"Set aside: orders/r/{cause}" in gm("status")
    assert f"Set aside: orders/r/{cause}" in gm("resolve r --close 2")
    assert (gm.orders()["Ann"], gm.data()["history"][1]["missed"]) == ("Hold Line", ["Ben", "Cy"])
    assert "Set aside" not in gm("resolve")


@pytest.mark.posix
def test_only_regular_order_files_are_opened(gm, tmp_path):
    gm.new()
    (tmp_path / "outside.yaml").write_text("turn: 1\nrunner: Ann\norder: 1\n")
    (gm.root / "orders/r/link.yaml").symlink_to(tmp_path / "outside.yaml")
    os.mkfifo(gm.root / "orders/r/pipe.yaml")
    gm.post("order.docx", b"PK\x03\x04")
    said = gm("status")
    assert "In: nobody" in said
    assert (said.count("is a link or a folder"), said.count("is not an order file")) == (2, 1)


def test_an_order_in_the_wrong_place_is_pointed_out(gm):
    gm.new("winter")
    gm.post("a.yaml", folder="wintre", turn=1, runner="Ann", order=3)
    gm.post("../b.yaml", folder="winter", turn=1, runner="Ann", order=3)
    said = gm("resolve")
    assert 'orders/wintre: unknown race "wintre". Did you mean winter?' in said
    assert "orders/b.yaml: this does not say its race" in said


def test_the_legal_order_written_last_counts_whatever_its_name_or_arrival(gm):
    gm.new(options=OPEN)
    gm.post("a.yaml", turn=1, runner="Ann", order=2, written="2027-01-03 10:00")
    gm("resolve")
    gm.post("z.yaml", turn=1, runner="Ann", order=1, written="2027-01-02 10:00")
    gm.post("m.yaml", turn=1, runner="Ann", order=11, written="2027-01-04 10:00")
    assert "Your order as it stands: The first 2 cards.\nYour latest order was set aside: a runner takes" in gm(
        "status --hand Ann"
    )
    gm.play()
    assert gm.orders()["Ann"] == "2"


def test_an_undated_order_is_dated_when_first_seen(gm):
    gm.new(options=OPEN)
    for name, order in (("z.yaml", 7), ("a.yaml", 2), ("z.yaml", 3), ("a.yaml", 4), ("z.yaml", 7)):
        gm.post(name, turn=1, runner="Ann", order=order)
        assert "cannot tell" not in gm("resolve")
        assert f"as it stands: The first {order} cards." in gm("status --hand Ann")
    gm.post("unseen.yaml", turn=1, runner="Ann", order=5)
    assert "It replaces: The first 5 cards." in gm("order r Ann 6")
    gm.play()
    assert gm.orders()["Ann"] == "6"


@pytest.mark.parametrize("again", [shutil.move, shutil.copy])
def test_an_old_undated_file_under_a_new_name_does_not_quietly_become_the_newest(gm, again):
    gm.new(options=OPEN)
    old = gm.post("ann.yaml", turn=1, runner="Ann", order=3)
    gm("resolve")
    for runner in ("Ann", "Ben", "Cy"):
        gm("order r", runner, 9)
    again(old, old.with_name("ann (1).yaml"))
    assert ("we cannot tell which is later" in gm("resolve"), gm.turns()) == (True, 0)
    gm("order r Ann 9")
    gm("resolve")
    assert gm.orders()["Ann"] == "9"


@pytest.mark.parametrize("fast", ["2027-01-04 12:50", "2027-01-05 12:00", "2072-01-04"])
def test_no_order_is_dated_later_than_it_came_and_a_copy_keeps_the_firsts_date(gm, fast):
    gm.new(options=OPEN)
    gm.post("fast.yaml", turn=1, runner="Ann", order=1, written=fast)
    gm("resolve")
    assert "as it stands: The first card." in gm("status --hand Ann")
    gm.clock.wait(minutes=10)
    gm.post("true.yaml", turn=1, runner="Ann", order=2, written="2027-01-04 12:05")
    gm("resolve")
    gm.clock.wait(days=2)
    gm.post("again.yaml", turn=1, runner="Ann", order=1, written=fast)
    assert "came later" not in gm("resolve")
    gm.play()
    assert gm.orders()["Ann"] == "2"


def test_an_order_from_a_fast_clock_ties_with_one_that_came_with_it(gm):
    gm.new(options=OPEN)
    gm.post("fast.yaml", turn=1, runner="Ann", order=1, written="2027-01-04 12:50")
    gm.post("true.yaml", turn=1, runner="Ann", order=2, written="2027-01-04 11:59")
    for runner in ("Ben", "Cy"):
        gm("order r", runner, 9)
    assert ("we cannot tell which is later" in gm("resolve"), gm.turns()) == (True, 0)


def test_the_gm_is_told_of_a_differing_order_that_came_later_and_is_dated_earlier(gm):
    gm.new(options=OPEN)
    gm.post("first.yaml", turn=1, runner="Ann", order=1, written="2027-01-04 11:50")
    assert "came later" not in gm("resolve")
    gm.post("slow.yaml", turn=1, runner="Ann", order=2, written="2027-01-04 11:00")
    assert "orders/r/slow.yaml came after orders/r/first.yaml" in gm("resolve")


def test_a_tie_stops_early_resolution_and_the_last_name_counts_at_the_close(gm):
    gm.new(options=OPEN)
    for name, runner, order in (("b", "Ann", 2), ("a", "Ann", 1), ("c", "Ben", 3), ("d", "Cy", 4), ("e", "Cy", "four")):
        gm.post(f"{name}.yaml", turn=1, runner=runner, order=order)
    said = gm("resolve")
    assert "Ann has differing orders" in said
    assert "Cy has" not in said
    assert gm.turns() == 0
    gm.play()
    assert gm.orders()["Ann"] == "2"


def test_orders_sent_ahead_wait_and_survive_a_recall(gm):
    gm.new(game="100m", players=FIVE)
    for number, runner in enumerate(FIVE):
        gm(f"order r {runner} {25 + number} --turn pu")
        gm.post(f"{runner}.yaml", turn="tactic", runner=runner, order="Respond")
    assert "Sent ahead: Ann (turn pu)" in gm("status")
    assert "turn 2 (start 2) is open" in gm.play(Ann=9)
    assert "r: finished." in gm.play(Ann=5)
    assert [turn["orders"]["Ed"] for turn in gm.data()["history"]] == ["4", "4", "29", "Respond"]


def test_an_order_sent_ahead_is_judged_when_its_turn_opens(gm):
    gm.new()
    gm("order r Ben Increase Pace --turn 2")
    assert "only a runner in the front row" in gm.play(Ann=3)


def test_status_gives_a_hand_and_a_reminder_to_send(gm):
    gm.new(options="--title 'Winter Mile'")
    gm.play(Ann=3, Ben="Dip, Increase Pace, Refresh, Hold Line")
    gm("deadline r 9 Jan 6pm")
    gm("order r Ann O1")
    letter = gm("status r --hand Ben")
    assert "Your hand: Hold Line, Increase Pace, Refresh and Dip." in letter
    assert [line.split(":")[0].strip() for line in letter.splitlines() if line.startswith("  ")] == [
        "Hold Line",
        "Dip",
        "Pass",
    ]
    reminder = gm("status --reminder")
    assert [line for line in reminder.splitlines() if line.startswith("To:")] == ["To: Ben", "To: Cy"]
    assert "Saturday 9 January 2027, 18:00 GMT" in reminder
    assert "Overtake" not in reminder + gm("status")


def test_the_gm_can_play_for_an_npc_and_it_shows(gm):
    gm.new(options="--npc 1")
    gm.play(**{"NPC A": 2})
    gm.finish()
    assert gm.data()["turns"][0]["rows"][0] == ["NPC A"]
    assert "The first 2 cards (given by the GM)" in gm.page()
    assert "7 NPC plays came from the draw; the GM chose 1 NPC play" in gm("verify")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("turns/00.json", '"format": 1', '"format": 99', "turns/00.json: this is format 99"),
        ("turns/00.json", '"runners"', '"runers', "turns/00.json: is damaged"),
        ("race.yaml", "boxed: ahead-and-outside", "boxed: rail", "line 14: the ruling boxed was edited by hand"),
        ("race.yaml", "ann, ", "", "the players were edited by hand"),
        ("race.yaml", "mode: early", "mode: erly", "Did you mean early?"),
    ],
)
def test_a_broken_race_stops_only_itself(gm, file, old, new, cause):
    for race in ("broken", "sound"):
        gm.new(race)
        for runner in FIVE[:3]:
            gm("order", race, runner, 5)
    gm.edit(f"games/broken/{file}", old, new)
    assert cause in gm.refused("resolve")
    assert cause in gm.refused("verify")
    assert gm.turns("sound") == 1
    assert not (gm.root / "games/broken/turns/01.json").exists()


@pytest.mark.parametrize("sent", ["yesterday", "yesterday 9am", "Sunday", "30 December", "2 Jan 2027 14:30"])
def test_an_old_order_typed_in_today_does_not_beat_a_newer_one(gm, sent):
    gm.new()
    gm("order r Ann 3 --sent", sent)
    gm("order r Ann 4 --sent 11:00")
    before = gm.written()
    gm.refused("order r Ann 5 --sent", sent)
    gm.refused("order r Ann 5 --sent '5 January 2027'")
    assert gm.written() == before
    gm.finish()
    assert gm.data()["history"][0]["orders"]["Ann"] == "4"
