"""In a public repository, no turn is played that the site would keep back."""

import pytest

from tests.github.hub import SOURCE_URL
from tests.github.phone import Phone
from tests.github.test_mishaps import referee, send
from tests.github.test_pin import pin_says
from tests.support.desk import sit_down
from tests.support.gm import GM

pytestmark = pytest.mark.posix


def by_hand(hub, line):
    hub.push({"games/club.yaml": hub.git("show", "main:games/club.yaml") + f"\n{line}\n"})


def test_a_held_race_waits_for_its_release_by_every_route_and_stops_no_other(hosted):
    gm, hub = hosted
    gm.new("other")
    gm.play(Ann=7)
    gm("hold r")
    send(gm, hub, Ann="Pass", Ben="Pass", Cy="Pass")
    for name in ("Ann", "Ben", "Cy"):
        gm("order other", name, 7)
    referee(hub)
    for line in (
        "resolve r --close 2",
        "close r=2 --anyway",
        "correct r 1 Ann 3 --reason Oops",
        "rows r 1 Cy/Ben/Ann --reason So",
    ):
        assert "public" in gm.refused(line)
    assert (hub.turns(), hub.turns("other"), "Release the hold" in Phone(hub).page) == (1, 1, True)
    gm("release r")
    referee(hub)
    assert hub.turns() == 2


@pytest.mark.parametrize("way_out", ["private", "outright"])
def test_a_zine_is_refused_in_public_however_it_is_set_until_the_gm_chooses(hosted, way_out):
    gm, hub = hosted
    assert "before the zine has printed it" in gm.refused("set zine yes")
    by_hand(hub, "zine: yes")
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    referee(hub)
    gm.refused("resolve r --close 1")
    assert (hub.turns(), "before the zine has printed it" in Phone(hub).page) == (0, True)
    if way_out == "private":
        hub.set(repository=hub.state["repository"] | {"private": True})
    else:
        gm("set public_spoilers yes")
        gm.refused("set public_spoilers no")
    referee(hub)
    assert hub.turns() == 1


@pytest.mark.parametrize("kept_back_by", ["set zine yes", "hold r"])
def test_set_up_makes_no_public_repository_of_what_is_kept_back(hub, tmp_path, kept_back_by):
    gm = GM(tmp_path / "club").init("--sealed")
    gm.new()
    gm(kept_back_by)
    gm.play(Ann=7)
    assert "public_spoilers" in gm.refused(f"github setup gm/club --public --url {SOURCE_URL}")
    assert hub.state["repository"] is None
    gm(f"github setup gm/club --private --url {SOURCE_URL}")
    gm.play()
    assert hub.turns() == 2


@pytest.mark.parametrize(("choice", "line"), [("allow", "public_spoilers: yes"), ("show-at-once", "zine: no")])
def test_moving_an_older_clubs_pin_asks_for_the_choice(hosted, choice, line):
    gm, hub = hosted
    by_hand(hub, "zine: yes")
    pin_says(hub, "")
    assert "--spoilers" in gm.refused("github pin")
    if choice == "allow":
        gm("github pin --spoilers", choice)
    else:
        sit_down(gm.root).open("/github/spoilers").send(spoilers=choice)
    assert line in hub.git("show", "main:games/club.yaml").replace('"', "")
    gm.play(Ann=7)
