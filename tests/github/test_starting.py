"""From a push of this repository to a live club, with nothing installed."""

import json
import shutil

import pytest
import yaml

from generator.keys.clubkey import ClubKey
from tests.github.hub import SOURCE_URL, Hub
from tests.github.phone import KEY, Phone, push_this_repository
from tests.support.gm import GM
from tests.support.installing import ROOT

pytestmark = pytest.mark.posix
OURS, OTHER = ClubKey(bytes(range(32))), ClubKey(bytes(32))


@pytest.fixture(scope="session")
def _pushed_once(tmp_path_factory, source, runner_python):
    top = tmp_path_factory.mktemp("pushed")
    with pytest.MonkeyPatch.context() as patch:
        hub = Hub(top / "hub", source, patch)
        hub.runner_python, hub.is_quick = runner_python, True
        push_this_repository(hub, top / "copy")
        hub.run_queue()
    return top


@pytest.fixture
def pushed(_pushed_once, tmp_path, request):
    shutil.copytree(_pushed_once / "hub", tmp_path / "hub")
    hub = request.getfixturevalue("hub")
    hub.is_quick = True
    return Phone(hub), hub


def start(phone, key=OURS):
    return phone.task("start", name="Fen Harriers", time_zone="Europe/London", check=key.check)


def register(hub):
    return json.loads(hub.git("show", "main:games/club.json"))


def test_five_steps_make_a_club_and_the_repository_says_what_comes_next(pushed, tmp_path):
    phone, hub = pushed
    first, old_id = hub.tip(), register(hub)["id"]
    assert ("Next: step 2" in phone.page, phone.told[0].startswith("@gm ")) == (True, True)
    assert (list(hub.state["switched_off"]), (hub.folder / "pages").exists()) == (["schedule.yml"], False)

    phone.switch_pages_on()
    phone.tick("Check again")
    assert ("Next: step 3" in phone.page, "The site is up" in phone.page, hub.tip()) == (True, True, first)
    assert {"play", "gm", "races"} <= {path.name for path in (hub.folder / "pages/club").iterdir()}

    phone.guard(OURS.code)
    assert "Fen Harriers has started" in phone.done(start(phone))
    started = register(hub)
    assert (started["id"] != old_id, started["sealed"], started["key_check"]) == (True, True, OURS.check)
    assert [path for path in hub.paths() if path.startswith("games/")] == ["games/club.json", "games/club.yaml"]
    assert hub.paths("orders") == [path for path in hub.paths() if path.startswith(".github/workflows/")]
    assert hub.git("merge-base", "main", "orders") == first
    assert "Fen Harriers" in (hub.folder / "pages/club/index.html").read_text(encoding="utf-8")
    assert not (hub.folder / "pages/club/races/example").exists()
    assert ("Next: start a race" in phone.page, list(hub.state["switched_off"])) == (True, ["schedule.yml"])
    assert {run["conclusion"] for run in hub.state["runs"]} == {"success"}
    assert "has started already" in phone.refused(start(phone))

    desk = GM(tmp_path / "desk")
    desk("github clone gm/club", desk.root)
    desk("key restore", OURS.code)
    desk.new()
    hub.happen("push")
    phone.wait()
    assert (phone.boxes[0], hub.state["switched_off"]) == ("Close turn 1 without Ann, Ben and Cy", {})
    assert "as it should be" in desk("github check")
    desk(f"github pin --url {SOURCE_URL}")
    assert hub.workflow("referee.yml")["env"]["FINISHPOST_SOURCE"].startswith(f"git+{SOURCE_URL}@")
    assert "as it should be" in desk("github check")


def make_private(phone, hub):
    hub.set(repository=hub.state["repository"] | {"private": True}, pages=None)


FAULTS = {
    "key is missing": lambda phone, hub: phone.guard(None),
    "not a whole key": lambda phone, hub: phone.guard(OURS.code[:-5]),
    "not the one that this task was made with": lambda phone, hub: phone.guard(OTHER.code),
    "Pages is off": lambda phone, hub: hub.set(pages=None),
    "set to publish a branch": lambda phone, hub: hub.set(pages=hub.state["pages"] | {"build_type": "legacy"}),
    "not limited to the branch": lambda phone, hub: phone.guard(OURS.code, ["main", "orders"]),
    "secret of the whole repository": lambda phone, hub: hub.set(repository_secrets={KEY: OURS.code}),
    "free plan": make_private,
}


@pytest.mark.parametrize("cause", FAULTS)
def test_starting_is_refused_with_its_cause_and_check_again_retries_it(pushed, cause):
    phone, hub = pushed
    phone.switch_pages_on()
    phone.guard(OURS.code)
    hub.site_is_shown()
    sound, tip = (
        {key: hub.state[key] for key in ("pages", "environments", "repository", "repository_secrets")},
        hub.tip(),
    )
    FAULTS[cause](phone, hub)
    number = start(phone)
    assert (cause in phone.refused(number), "/settings" in hub.issue(number)["posts"][0]["body"]) == (True, True)
    assert (hub.tip(), hub.git("branch", "--list", "orders")) == (tip, "")
    assert cause in phone.page or "this task" in cause
    hub.set(**sound)
    phone.tick("Check again")
    assert (len(hub.issue(number)["posts"]), "has started" in phone.done(number)) == (2, True)
    assert OURS.code[:9] not in hub.everything()


def test_a_slip_in_a_task_before_the_start_is_mended_by_editing_it_as_its_answer_says(pushed):
    phone, hub = pushed
    phone.switch_pages_on()
    phone.guard(OURS.code)
    hub.site_is_shown()
    phone.runs = False
    early = phone.task("member", name="Ann")
    phone.runs = True
    number = phone.task("start", name="Fen Harriers", time_zone="London", check=OURS.check)
    assert ("Edit" in phone.refused(number), "Check again" in phone.refused(early)) == (True, False)
    phone.edit(number, "London", "Europe/London")
    phone.done(number)


def test_with_issues_off_the_runs_summary_says_what_to_do(pushed):
    _, hub = pushed
    hub.set(repository=hub.state["repository"] | {"has_issues": False})
    assert hub.run("referee.yml")
    assert "Issues are switched off" in (hub.folder / "summary").read_text(encoding="utf-8")


def test_an_owner_who_wants_no_club_closes_the_issue_and_it_stays_closed(pushed):
    phone, hub = pushed
    with hub.editing() as state:
        state["issues"][0]["state"] = "closed"
    before = hub.state["issues"]
    phone.switch_pages_on()
    hub.push({"README.md": "Mine"})
    phone.wait()
    assert hub.state["issues"] == before


def test_the_gms_own_edits_outlast_the_examples(pushed):
    phone, hub = pushed
    text = hub.git("show", "main:games/club.yaml").replace("deadlines: none", "deadlines: every Friday 18:00")
    hub.push({"games/club.yaml": f"{text}\n  zoe: Zoë\n"})
    phone.switch_pages_on()
    phone.guard(OURS.code)
    assert "not a club yet" in phone.refused(phone.task("member", name="Ann"))
    phone.done(start(phone))
    settings = yaml.safe_load(hub.git("show", "main:games/club.yaml"))
    assert (settings["members"], settings["deadlines"]) == ({"zoe": "Zoë"}, "every Friday 18:00")


def test_a_club_that_has_a_key_is_never_started_afresh(pushed):
    phone, hub = pushed
    hub.push({"games/club.json": json.dumps(register(hub) | {"key_check": OTHER.check})})
    phone.switch_pages_on()
    phone.guard(OURS.code)
    tip = hub.tip()
    start(phone)
    assert hub.tip() == tip


def test_a_copy_of_someone_elses_club_does_nothing_to_theirs(hosted):
    _, hub = hosted
    copy = GM(hub.checkout())
    said = copy("github referee", env={"GITHUB_REPOSITORY": "someone/copy", "GITHUB_ACTIONS": "true"})
    assert ("nothing to do" in said, [call.split()[0] for call in hub.state["calls"]]) == (True, ["GET"])


def test_the_projects_own_checks_run_only_in_the_template():
    jobs = yaml.safe_load((ROOT / ".github/workflows/ci.yml").read_text(encoding="utf-8"))["jobs"]
    assert {job["if"] for job in jobs.values()} == {"github.event.repository.is_template"}
