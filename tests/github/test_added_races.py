"""A race.yaml that is added to a club on GitHub, there or on the GM's computer."""

import pytest

from tests.support.installing import git

FILE, MILE = "games/mile/race.yaml", "game: 1500m  # Ours\nplayers: [Ann, Ben, Cy]\n"


def add(gm, text=MILE, name=FILE):
    (gm.root / name).parent.mkdir(exist_ok=True)
    (gm.root / name).write_text(text)


def is_in_step(gm, hub):
    return (git(gm.root, "rev-parse", "HEAD"), git(gm.root, "status", "--porcelain", "games")) == (hub.tip(), "")


def test_the_referee_starts_one_that_was_committed_there(hosted):
    gm, hub = hosted
    hub.git("update-ref", "refs/heads/main", hub.commit({FILE: MILE}, parents=["main"]))
    assert (hub.referee().exit_code, hub.turns("mile")) == (0, 0)
    tip = hub.tip()
    assert (hub.referee().exit_code, hub.tip()) == (0, tip)
    gm("verify")


@pytest.mark.parametrize("staged", [False, True])
def test_one_on_the_gms_computer_reaches_github(hosted, staged):
    gm, hub = hosted
    add(gm)
    if staged:
        git(gm.root, "add", FILE)
    assert "yet to be started" in gm.attempt("status").stderr
    gm("publish" if staged else "resolve")
    if staged:
        hub.referee()
        gm("resolve")
    assert (hub.turns("mile"), "# Ours" in hub.git("show", f"main:{FILE}"), is_in_step(gm, hub)) == (0, True, True)


def test_what_cannot_be_read_is_named_and_stays_on_the_gms_computer(hosted):
    gm, hub = hosted
    add(gm, MILE.replace("Cy", "cy@club.example"))
    add(gm, name="games/half.yaml")
    for command in ("status", "resolve"):
        said = gm.attempt(command).stderr
        assert (f"{FILE}, line 2" in said, "games/half.yaml" in said) == (True, True)
    gm("order r Ann 7")
    assert "cy@club.example" not in hub.everything()
    gm.edit(FILE, "cy@club.example", "Cy")
    gm("resolve")
    assert hub.turns("mile") == 0


def test_one_of_the_same_name_on_github_stands_and_the_gms_is_kept_beside_it(hosted):
    gm, hub = hosted
    hub.git("update-ref", "refs/heads/main", hub.commit({FILE: MILE.replace("1500m", "800m")}, parents=["main"]))
    hub.referee()
    add(gm)
    gm.refused("resolve")
    gm("resolve")
    assert gm.data("mile")["game"] == "800m"
    assert [path.read_text() for path in gm.root.glob("games/mile/race.mine-*")] == [MILE]
