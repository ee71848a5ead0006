"""The clubs that each release left on GitHub in mid-race. Their workflows run that release until the pin is moved."""

import json

import pytest

from tests.support.gm import GM
from tests.support.installing import git
from tests.support.releases import Release1, Release2, Release3
from tests.support.stored import as_far_as, at_home, github_club, outcome, stored

pytestmark = pytest.mark.posix
each_release = pytest.mark.parametrize("release", [1, 2, 3])


@pytest.fixture
def hub(release, tmp_path, monkeypatch):
    return github_club(release, tmp_path, monkeypatch)


@pytest.fixture
def known(release):
    return stored(release, "github/known.json")


def key(hub):
    return hub.state["environments"]["referee"]["secrets"]


def run_workflows(hub, clock, version):
    """A week passes, and with it every deadline. Gives the checkout in which the site was built."""
    clock.wait(days=7)
    permissions = hub.workflow("referee.yml")["jobs"]["referee"]["permissions"]
    token = ",".join(f"{scope}:{level}" for scope, level in permissions.items())
    version(hub.checkout(), clock)("github referee", env=key(hub) | {"GITHUB_ACTIONS": "true", "GH_TOKEN": token})
    publisher = version(hub.checkout(), clock)
    publisher("github build", env={"GITHUB_ACTIONS": "true"})
    return publisher


def published(publisher, race):
    return outcome(json.loads((publisher.root / f"site/races/{race}/race.json").read_bytes()))


def play_round(gm, hub, version, stored_round):
    for line in stored_round["gm"]:
        gm(line)
    publisher, turns = run_workflows(hub, gm.clock, version), stored_round["published"]
    assert {race: len(published(publisher, race)["history"]) for race in turns} == turns
    return publisher


def finished_alike(publisher, known):
    for race, then in known["after"].items():
        assert published(publisher, race) == outcome(then)
    for meeting, then in known.get("meetings after", {}).items():
        now = json.loads((publisher.root / f"site/meetings/{meeting}/meeting.json").read_bytes())
        assert as_far_as(then, now) == then


@each_release
def test_todays_code_on_both_sides_finishes_the_races_as_that_release_did(release, known, hub, tmp_path, clock):
    gm = at_home(release, GM(tmp_path / "club", clock))
    assert {member: gm.link(member) for member in known["links"]} == known["links"]
    gm("github pin")
    gm("set public_spoilers yes")  # These races were played on while the site was held.
    for stored_round in known["rounds"]:
        publisher = play_round(gm, hub, GM, stored_round)
    finished_alike(publisher, known)
    hub.site_is_shown()
    run_workflows(hub, clock, GM)
    assert sorted(hub.announced()) == sorted(known["announced"])
    publisher("verify")


@pytest.mark.parametrize(("release", "version"), [(1, Release1), (2, Release2), (3, Release3)])
def test_until_its_pin_is_moved_it_runs_as_it_did_and_is_sent_nothing(release, version, known, hub, tmp_path, clock):
    gm = at_home(release, GM(tmp_path / "club", clock))
    tips = hub.tip(), hub.tip("orders")
    assert "finishpost github pin" in gm.refused("comment mile Hello")
    assert ("mile: turn" in gm("status"), hub.tip(), hub.tip("orders")) == (True, *tips)
    run_workflows(hub, clock, version)("verify", env=key(hub))
    gm("github pin")
    assert "newer" in version(hub.checkout(), clock).refused("pause mile", env=key(hub))


@each_release
def test_one_step_moves_it_to_todays_workflows(release, hub, tmp_path, clock):
    gm = at_home(release, GM(tmp_path / "club", clock))
    assert "github pin" in gm.refused("github check")
    gm("github pin")
    assert hub.workflow("referee.yml")["env"]["FINISHPOST_SOURCE"].endswith(
        git(tmp_path / "source", "rev-parse", "HEAD")
    )
    assert "is set up as it should be" in gm("github check")
    assert "schedule" not in hub.workflow("referee.yml")[True]
    assert "issues" in hub.workflow("doorbell.yml", "orders")[True]
    assert hub.referee().exit_code == 0
