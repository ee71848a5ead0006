"""The clubs that each release left on GitHub in mid-race. Their workflows run that release until the pin is moved."""

import json

import pytest

from tests.support.gm import GM
from tests.support.installing import git, source_repository
from tests.support.releases import COMMITS, Release1, Release2
from tests.support.stored import as_far_as, at_home, github_club, on_disk, outcome, stored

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
    for stored_round in known["rounds"]:
        publisher = play_round(gm, hub, GM, stored_round)
    finished_alike(publisher, known)
    hub.site_is_shown()
    run_workflows(hub, clock, GM)
    assert sorted(hub.announced()) == sorted(known["announced"])
    publisher("verify")


@pytest.mark.parametrize("release", [1])
def test_todays_code_at_home_takes_turns_with_release_1_on_github(release, known, hub, tmp_path, clock):
    at_home(release, Release1(tmp_path / "club", clock))
    gm = GM(tmp_path / "club", clock)
    gm("new late --game 800m --player Ann --player Ben --player Di --npc 2 --lanes drawn")
    gm("order late Ann Overtake 1, Dip")

    for number, stored_round in enumerate(known["rounds"], 1):
        publisher = play_round(gm, hub, Release1, stored_round)
        if number % 2:
            publisher("verify", env=key(hub))
        if number == 1:
            sealed = gm("seal late Hold Line --link", on_disk(known["links"]["Di"], publisher.root))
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
    for race, expected in (known["after"] | {"late": late}).items():
        assert published(publisher, race) == outcome(gm.data(race)) == expected
    publisher("verify")
    GM(publisher.root, clock)("verify")
    for name in ("referee.yml", "publish.yml"):
        assert hub.workflow(name)["env"]["FINISHPOST_SOURCE"].endswith(COMMITS[1])


@pytest.mark.parametrize("release", [2])
def test_todays_code_at_home_takes_turns_with_release_2_on_github(release, known, hub, tmp_path, clock):
    at_home(release, Release2(tmp_path / "club", clock))
    gm = GM(tmp_path / "club", clock)
    gm("meeting new late --event 800m")
    gm("meeting enter late Ann Ben Di")
    gm("meeting start late")
    gm("order late-800m-final Ann 7")
    gm("order late-800m-final Ann 'Dip if leading, otherwise Overtake 1' --turn 2")
    gm("press late-800m-final Hello --from Di")
    for stored_round in known["rounds"]:
        publisher = play_round(gm, hub, Release2, stored_round)
        gm(f"close late-800m-final={len(published(publisher, 'late-800m-final')['history']) + 1}")
    finished_alike(publisher, known)

    gm.finish("late-800m-final")
    publisher = run_workflows(hub, clock, Release2)
    assert published(publisher, "late-800m-final") == outcome(gm.data("late-800m-final"))
    first, second, *_ = gm.data("late-800m-final")["history"]
    assert (first["pieces"], "Ann" in second["missed"]) == ([{"from": "Di", "text": "Hello"}], False)
    publisher("verify")
    GM(publisher.root, clock)("verify")
    for name in ("referee.yml", "publish.yml"):
        assert hub.workflow(name)["env"]["FINISHPOST_SOURCE"].endswith(COMMITS[2])


@each_release
def test_one_step_moves_it_to_todays_workflows(release, hub, tmp_path, clock):
    source_repository(tmp_path / "source")
    gm = at_home(release, GM(tmp_path / "club", clock))
    if release == 1:
        assert "github pin" in gm.refused("github check")
    gm("github pin")
    assert hub.workflow("referee.yml")["env"]["FINISHPOST_SOURCE"].endswith(
        git(tmp_path / "source", "rev-parse", "HEAD")
    )
    assert "is set up as it should be" in gm("github check")
    assert "schedule" not in hub.workflow("referee.yml")[True]
    assert "issues" in hub.workflow("doorbell.yml", "orders")[True]
    assert hub.referee().exit_code == 0
