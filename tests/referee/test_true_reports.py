"""A command's report is read from the state that it left, and a refused one writes nothing."""

from tests.support.gm import FIVE

KICK = "tactics:\n  - {name: Late Kcik, proposed_by: Ann, ratified_by: Seb, changes: {80: -0.09}}\n"


def test_a_refused_order_does_not_fix_a_mistyped_tactic_for_good(gm):
    gm.new(game="100m", players=FIVE)
    with (gm.root / "games/r/race.yaml").open("a") as file:
        file.write(KICK)
    before = gm.written()
    gm.refused("order r Ann 11")
    gm.refused("receive", stdin="turn: 1\nrunner: Ann\norder: 11")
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
