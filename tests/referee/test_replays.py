"""Correcting one order, and replaying the turns after it."""

import shutil

import pytest

from generator.club import disk
from tests.support.gm import FIVE, GM


def history(gm):
    return [(turn["orders"], turn.get("press")) for turn in gm.data()["history"]]


def three_turns(gm):
    gm.new(options="--npc 3")
    gm.play(Ann=10, Ben=10, Cy=10)
    gm("order r Ann Overtake 1 --press Mine")
    gm.play(Ben="Overtake 2")
    gm.play(Ann="Overtake 2", Ben="Hold Line", Cy="Dip")


@pytest.mark.parametrize("sealed", ["", "--sealed"])
def test_a_whole_replay_keeps_every_other_play_the_deadline_and_the_orders_sent_ahead(tmp_path, clock, sealed):
    gm = GM(tmp_path / "club", clock).init(sealed)
    three_turns(gm)
    gm("handover r Cy --to Di")
    gm("deadline r 9 March 2027 18:00")
    gm("order r Ben Overtake 3")
    gm("order r Di Overtake 1 --turn 5")
    expected, before = history(gm), gm.written()
    line = "correct r 2 Ann Overtake 3 --replay --reason Misread"
    assert (gm(f"{line} --dry-run").count("After "), gm.written()) == (2, before)
    gm(line)
    expected[1][0]["Ann"] = "Overtake 3"
    assert (history(gm)[1:], gm.data()["deadline"]) == (expected[1:], "2027-03-09T18:00:00Z")
    assert ("Cy" in gm.orders(), "Set aside" in gm("status")) == (True, False)
    before = gm.written()
    assert ("already" in gm.refused(line), gm.written()) == (True, before)
    gm.play()
    assert gm.orders()["Ben"] == "Overtake 3"
    gm.play()
    assert gm.orders()["Di"] == "Overtake 1"
    gm.finish()
    gm("verify")


def test_a_replay_stops_at_an_order_that_is_now_illegal_and_later_orders_lapse(gm):
    three_turns(gm)
    gm.play(Ann="Overtake 3")
    gm("order r Ben Overtake 1")
    said = gm("correct r 2 Ann Overtake 3 --replay --reason Misread")
    assert (gm.turns(), gm.orders()["Cy"], "Ann's order is no longer legal" in said) == (3, "Dip", True)
    assert "Missing: Ann, Ben and Cy" in gm("status")
    gm.play()
    gm.play()
    assert (gm.orders()["Ben"], "Set aside" in gm("status")) == ("Pass", False)
    gm("verify")


def test_without_a_replay_the_later_turns_are_undone(gm):
    three_turns(gm)
    gm("correct r 2 Ann Overtake 3 --reason Misread")
    assert (gm.turns(), gm.orders()["Ann"], gm.orders()["Ben"]) == (2, "Overtake 3", "Overtake 2")


def test_a_replay_goes_by_the_turns_name_when_a_recall_is_corrected_away(gm):
    gm.new(game="100m", players=FIVE)
    gm.play(Ann=10)
    gm.play(Ann=5)
    gm.play(Ann=31, Ben=27)
    gm.post("ben.yaml", turn=4, runner="Ben", order="Burst at 80")
    gm("resolve")
    gm("correct r 1 Ann 5 --replay --reason Misread")
    assert (gm.turns(), gm.orders()["Ann"]) == (2, "31")
    gm.play()
    assert gm.orders()["Ben"] == "Burst at 80"
    gm("correct r 1 Ann 10 --replay --reason 'Right the first time'")
    assert (gm.turns(), gm.data()["finished"]) == (1, False)
    gm("verify")


def test_a_finished_race_is_finished_again_and_a_held_site_shows_no_replayed_turn(gm):
    three_turns(gm)
    gm.finish()
    gm("correct r 3 Cy Overtake 3 --replay --reason Misread")
    assert gm.data()["finished"]
    gm("verify")
    gm("hold r 4")
    page = gm.page()
    assert ("up to turn 4" in page, "up to turn 8" in page, "has reopened" in page) == (True, False, False)


def test_stopped_at_any_write_it_is_finished_by_running_it_again(gm, tmp_path, monkeypatch):
    three_turns(gm)
    gm("order r Ben Overtake 3")
    line, write, stops = "correct r 1 Ann 9 --replay --reason Misread", disk.write, 0
    while True:
        club, writes = GM(shutil.copytree(gm.root, tmp_path / f"copy-{stops}"), gm.clock), iter(range(100))

        def failing(*arguments, writes=writes, stops=stops, **options):
            if next(writes) == stops:
                raise OSError(28, "No space left on device")
            write(*arguments, **options)

        with monkeypatch.context() as patch:
            patch.setattr(disk, "write", failing)
            if club.attempt(line).exit_code == 0:
                break
        club.attempt(line)
        club.play()
        assert (club.turns(), club.orders()["Ben"], len(club.files("games/r/notices"))) == (4, "Overtake 3", 1)
        club("verify")
        stops += 1
    assert stops > 4
