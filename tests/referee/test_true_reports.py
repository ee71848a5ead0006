"""A command's report is read from the state that it left, and a refused one writes nothing."""

import shutil

import pytest

from tests.support.gm import FIVE

KICK = "tactics:\n  - {name: Late Kcik, proposed_by: Ann, ratified_by: Seb, changes: {80: -0.09}}\n"


def test_a_refused_order_does_not_fix_a_mistyped_tactic_for_good(gm):
    gm.new(game="100m", players=FIVE)
    with (gm.root / "games/r/race.yaml").open("a") as file:
        file.write(KICK)
    before = gm.written()
    gm.refused("order r Ann 11")
    gm.refused("receive", stdin="turn: 1\nrunner: Ann\norder: 11")
    shutil.rmtree(gm.root / ".finishpost-tray")  # The message itself is kept.
    gm.refused("resolve r --close 3")
    gm("status")
    assert gm.written() == before
    gm.edit("games/r/race.yaml", "Kcik", "Kick")
    assert "Late Kick is ratified by Seb" in gm("order r Ann 5")
    assert "Late Kick" not in gm("order r Ben 5")


def test_of_an_e_mails_orders_the_sound_ones_are_filed_and_the_others_are_not(gm):
    gm.new(game="100m", players=FIVE)
    gm.refused("receive", stdin="turn: 1\nrunner: Ann\norder: 11\n\nturn: pu\norder: 30")
    assert [b"turn: pu" in data for data in gm.files("orders").values()] == [True]


def on_a_fast_clock(gm, line):
    gm.clock.wait(hours=2)
    gm(line)
    gm.clock.wait(hours=-2)


@pytest.mark.parametrize("sealed", [False, True])
def test_an_order_replaces_one_that_was_entered_on_a_fast_clock(gm, sealed):
    gm.new(options="--ruling hands=open")
    if sealed:
        gm("go-sealed")
    on_a_fast_clock(gm, "order r Ann 3")
    gm("order r Ann 9")
    gm.play()
    assert gm.orders()["Ann"] == "9"
    assert "aside" not in gm("status") + gm("status --hand Ann")


def test_orders_count_after_a_reopening_on_a_fast_clock(gm):
    gm.new()
    gm.play()
    on_a_fast_clock(gm, "reopen r 1 --reason Oops")
    gm.play()
    gm.post("ben.yaml", turn=2, runner="Ben", order="Hold Line")
    gm.play(Ann="Overtake 1")
    assert (gm.orders()["Ann"], gm.orders()["Ben"]) == ("Overtake 1", "Hold Line")


def test_an_order_is_known_to_be_late_after_a_turn_that_was_closed_on_a_fast_clock(gm):
    gm.new()
    on_a_fast_clock(gm, "resolve r --close 1")
    gm.post("ben.yaml", turn=1, runner="Ben", order=3)
    assert "orders/r/ben.yaml" in gm("status")
