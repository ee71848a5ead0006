"""A club that release 1 left on GitHub in mid-race. Its workflows run release 1 until the GM moves the pin."""

import json

import pytest

from tests.support.gm import GM
from tests.support.installing import source_repository
from tests.support.release_1 import COMMIT, Release1
from tests.support.stored import at_home, github_club, on_disk, outcome, stored

pytestmark = pytest.mark.posix
KNOWN = stored("github/known.json")
KEY = {"FINISHPOST_KEY": KNOWN["key"]}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    return github_club(tmp_path, monkeypatch)


def run_workflows(hub, clock, version):
    """A week passes, and with it every deadline. Gives the checkout in which the site was built."""
    clock.wait(days=7)
    permissions = hub.workflow("referee.yml")["jobs"]["referee"]["permissions"]
    token = ",".join(f"{scope}:{level}" for scope, level in permissions.items())
    version(hub.checkout(), clock)("github referee", env=KEY | {"GITHUB_ACTIONS": "true", "GH_TOKEN": token})
    publisher = version(hub.checkout(), clock)
    publisher("github build", env={"GITHUB_ACTIONS": "true"})
    return publisher


def published(publisher, race):
    return outcome(json.loads((publisher.root / f"site/races/{race}/race.json").read_bytes()))


def play_round(gm, hub, version, stored_round):
    for line in stored_round["gm"]:
        gm(line)
    publisher = run_workflows(hub, gm.clock, version)
    assert {race: len(published(publisher, race)["history"]) for race in KNOWN["after"]} == stored_round["published"]
    return publisher


def test_todays_code_on_both_sides_finishes_the_races_as_release_1_did(hub, tmp_path, clock):
    gm = at_home(GM(tmp_path / "club", clock))
    assert {member: gm.link(member) for member in KNOWN["links"]} == KNOWN["links"]
    for stored_round in KNOWN["rounds"]:
        publisher = play_round(gm, hub, GM, stored_round)
    assert {race: published(publisher, race) for race in KNOWN["after"]} == KNOWN["after"]
    hub.site_is_shown()
    run_workflows(hub, clock, GM)
    assert sorted(hub.announced()) == sorted(KNOWN["announced"])
    publisher("verify")


def test_todays_code_at_home_takes_turns_with_release_1_on_github(hub, tmp_path, clock):
    at_home(Release1(tmp_path / "club", clock))
    gm = GM(tmp_path / "club", clock)
    gm("new late --game 800m --player Ann --player Ben --player Di --npc 2 --lanes drawn")
    gm("order late Ann Overtake 1, Dip")

    for number, stored_round in enumerate(KNOWN["rounds"], 1):
        publisher = play_round(gm, hub, Release1, stored_round)
        if number % 2:
            publisher("verify", env=KEY)
        if number == 1:
            sealed = gm("seal late Hold Line --link", on_disk(KNOWN["links"]["Di"], publisher.root))
            hub.propose({"late/di.yaml": sealed}, opened=clock.now.strftime("%Y-%m-%dT%H:%M:%SZ"))
        else:
            gm(f"resolve late --close {2 * number - 1}")
        if number == 2:
            # A reopening draws the NPCs' later plays afresh, so the stored races can reopen only their last turn.
            gm("reopen late 3 --reason 'A slip'")
            gm("resolve late --close 3")
            # A deadline closes a turn only if someone has ordered.
            for turn, order in {4: "Overtake 1", 6: "Pass", 8: "Dip"}.items():
                gm(f"order late Ann {order} --turn {turn}")
    publisher = run_workflows(hub, clock, Release1)

    late = published(publisher, "late")
    assert late["finished"]
    assert (late["history"][1]["orders"]["Di"], late["history"][7]["orders"]["Ann"]) == ("Hold Line", "Dip")
    for race, expected in (KNOWN["after"] | {"late": late}).items():
        assert published(publisher, race) == outcome(gm.data(race)) == expected
    publisher("verify")
    GM(publisher.root, clock)("verify")
    for name in ("referee.yml", "publish.yml"):
        assert hub.workflow(name)["env"]["FINISHPOST_SOURCE"].endswith(COMMIT)


def test_one_step_moves_it_to_todays_workflows(hub, tmp_path, clock):
    source_repository(tmp_path / "source")
    gm = at_home(GM(tmp_path / "club", clock))
    assert "github pin" in gm.refused("github check")
    gm("github pin")
    assert "is set up as it should be" in gm("github check")
    assert "schedule" not in hub.workflow("referee.yml")[True]
    assert "issues" in hub.workflow("doorbell.yml", "orders")[True]
    assert hub.referee().exit_code == 0
