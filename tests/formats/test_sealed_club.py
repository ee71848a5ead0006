"""A sealed club that release 1 left in mid-race. `known.json` has what release 1 made of it. Never regenerate it."""

import pytest

from tests.support.stored import on_disk, outcome, play_to_the_finish, sealed_club, stored

KNOWN = stored(1, "sealed/known.json")


@pytest.fixture
def gm(tmp_path, clock):
    return sealed_club(1, tmp_path, clock)


def outcomes(gm):
    return {race: outcome(gm.data(race)) for race in KNOWN["before"]}


def test_it_opens_as_it_was_left(gm):
    gm("verify")
    gm("resolve")
    assert outcomes(gm) == KNOWN["before"]
    assert gm("key show").strip() == KNOWN["key"]
    assert {member: gm.link(member) for member in KNOWN["links"]} == KNOWN["links"]


def test_its_races_finish_as_they_did_in_release_1(gm):
    play_to_the_finish(1, gm)
    assert outcomes(gm) == KNOWN["after"]
    (gm.root / ".finishpost-key").unlink()
    gm("verify")


def test_the_recovery_code_brings_the_key_back(gm):
    (gm.root / ".finishpost-key").unlink()
    gm.refused("verify mile")
    gm("key restore", KNOWN["key"])
    gm("verify mile")


def test_the_hold_lasts_until_it_is_released(gm):
    assert 'id="turn-2"' in gm.page("races/mile/index.html")
    assert 'id="turn-3"' not in gm.page("races/mile/index.html")
    gm("release mile")
    assert 'id="turn-3"' in gm.page("races/mile/index.html")


@pytest.mark.parametrize(
    ("member", "race", "order", "turn"),
    [
        ("Ann", "dash", "34", "pu"),
        ("Ben", "dash", "34", "pu"),
        ("Cy", "dash", "34", "pu"),
        ("Di", "half", "3", "1"),
        ("Zoë", "half", "3", "1"),
    ],
)
def test_each_personal_link_still_seals_an_order_that_counts(gm, member, race, order, turn):
    gm("build")
    gm.post("new.yaml", gm(f"seal {race} {order} --link", on_disk(KNOWN["links"][member], gm.root)), race)
    gm(f"resolve {race} --close {turn}")
    gm(f"abandon {race} --reason 'To see the hands'")
    assert gm.orders(race)[member] == order


def test_a_revoked_link_stays_revoked(gm):
    gm("build")
    gm.refused("seal dash 34 --link", on_disk(KNOWN["revoked"], gm.root))
    gm.refused("receive", gm.root / "mail-revoked.txt")
    gm("resolve dash --close pu")
    assert "Cy" in gm.data("dash")["history"][-1]["missed"]
