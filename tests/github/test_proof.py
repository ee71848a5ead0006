"""A club proves its set-up: the workflows' own steps run on the mock, and Pages is a web server on this computer."""

import re
import shutil
import threading

import pytest
import trustme
from playwright.sync_api import expect

from generator.github import runs
from generator.operations.github import prove
from tests.desk.test_in_a_browser import go, press
from tests.github.hub import SOURCE_URL
from tests.hosts.servers import Space, https
from tests.support.browser import faults
from tests.support.desk import served_desk, sit_down

pytestmark = pytest.mark.posix
STEPS = ["Check the set-up", "Run the referee", "Publish the site", "Fetch the live site", "Fetch the order page"]


class GitHubAtWork:
    """Time passes only while the proof waits."""

    def __init__(self, gm, hub, address, pages):
        self.gm, self.hub, self.address, self.pages = gm, hub, address, pages
        self.meanwhile = self.pretend

    def wait(self, _):
        self.meanwhile()

    def pretend(self):
        """As if the workflows had run, which takes seconds."""
        for name, _ in self.hub.state["queue"]:
            self.hub.set(queue=[])
            self.add_run(name)
            if name == "publish.yml":
                self.gm("build --out", self.pages.web / "club")

    def add_run(self, name, conclusion="success", status="completed"):
        with self.hub.editing() as state:
            state["runs"].append({"name": name, "head_sha": "0" * 40, "status": status, "conclusion": conclusion})

    def use_pages(self):
        self.gm("set address", self.address)
        self.hub.set(pages=self.hub.state["pages"] | {"html_url": self.address}, queue=[])


@pytest.fixture
def at_work(tmp_path, monkeypatch):
    authority, pages = trustme.CA(), Space(tmp_path / "hub" / "pages")
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def begin(gm, hub):
        github = GitHubAtWork(gm, hub, f"https://{server}/club/", pages)
        for module in (runs, prove):
            monkeypatch.setattr(module, "sleep", github.wait)
            monkeypatch.setattr(module, "PAUSE_SECONDS", 240)
        github.use_pages()
        return github

    with https(pages.show, authority.issue_cert("127.0.0.1")) as server:
        yield begin


@pytest.fixture
def github(hosted, at_work):
    return at_work(*hosted)


def failing(gm):
    result = gm.attempt("github prove")
    assert result.exit_code == 1, result.output
    return result.output


def passed(said):
    return [step for step in STEPS if f"{step}: passed." in said]


def test_one_click_after_setting_up_runs_the_workflows_and_reads_the_site(github, open_page):
    gm, hub, started = github.gm, github.hub, threading.Event()
    github.meanwhile = lambda: started.wait(60) and hub.run_queue()
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    with served_desk(gm.root) as address:
        page = open_page(address)
        go(page, "/github/setup")
        press(page, "Set it up")
        hub.set(queue=[])
        press(page, "Prove that it works")
        expect(page.locator("[aria-current=step]")).to_contain_text("Run the referee (waiting", timeout=60_000)
        assert (page.locator("#progress li").count(), passed(page.inner_text("main"))) == (5, STEPS[:1])
        assert faults(page) == []
        gm("status")  # The club is not locked meanwhile.
        started.set()
        expect(page.get_by_text("Open the live site")).to_have_attribute("href", github.address, timeout=180_000)
        assert passed(page.inner_text("main")) == STEPS
    assert hub.turns() == 1
    assert {run["name"] for run in hub.state["runs"]} == {"referee.yml", "publish.yml"}


def test_a_wrong_key_on_github_fails_the_referees_step_until_the_set_up_is_mended(github):
    gm, hub = github.gm, github.hub
    with hub.editing() as state:
        state["environments"]["referee"]["secrets"]["FINISHPOST_KEY"] = "wrong"
    github.meanwhile = lambda: hub.run("referee.yml")
    said = failing(gm)
    assert passed(said) == STEPS[:1]
    assert '"Run the referee" did not pass: the workflow referee failed at "Referee"' in said
    assert "https://github.com/gm/club/actions/runs/1" in said
    looked = sit_down(gm.root).open("/").press("Look on GitHub")
    assert looked.page.xpath("//a[@href='https://github.com/gm/club/actions/runs/1']")
    gm("github setup")
    github.meanwhile = github.pretend
    assert passed(gm("github prove")) == STEPS


def test_a_fault_in_the_set_up_stops_it_before_anything_is_run(github):
    github.hub.set(switched_off={"referee.yml": "disabled_manually"})
    assert '"Check the set-up" did not pass: the workflow referee is switched off' in failing(github.gm)
    assert github.hub.state["queue"] == []


def test_so_does_an_edit_that_the_site_could_not_show(github):
    file = github.gm.root / "games/r/race.yaml"
    file.write_text(re.sub("(?m)^title:.*", "title: The Fen Mile", file.read_text()))
    assert "finishpost publish" in failing(github.gm)
    github.gm("publish")
    assert passed(github.gm("github prove")) == STEPS


@pytest.mark.parametrize(
    ("conclusion", "status", "cause"),
    [
        (None, None, "has not started the workflow referee"),
        (None, "in_progress", "has not finished the workflow referee"),
        ("cancelled", "completed", "was cancelled"),
        ("failure", "completed", "failed before its first step"),
    ],
)
def test_an_earlier_success_does_not_stand_for_a_run_that_never_ends_well(github, conclusion, status, cause):
    github.add_run("referee.yml")
    github.meanwhile = lambda: status and github.add_run("referee.yml", conclusion, status)
    said = failing(github.gm)
    assert (passed(said), cause in said) == (STEPS[:1], True)


def test_it_outlasts_a_replaced_run_an_error_at_github_and_a_slow_site(github):
    def replaced():
        github.add_run("referee.yml", "cancelled")
        github.add_run("referee.yml", None, "queued")

    def ended():
        github.hub.set(fail_on=None, queue=[], runs=github.hub.state["runs"][:1])
        github.add_run("referee.yml")

    github.pages.cached["club/index.html"] = b"<main>Last month's</main>"
    events = iter([replaced, lambda: github.hub.set(fail_on="runs"), ended, github.pretend, github.pages.cached.clear])
    github.meanwhile = lambda: next(events)()
    assert passed(github.gm("github prove")) == STEPS


def test_green_workflows_prove_nothing_unless_the_site_shows_the_club_as_it_is(github):
    def lose_the_site():
        github.pretend()
        shutil.rmtree(github.pages.web, ignore_errors=True)

    github.gm("build")
    github.pages.cached["club/order/index.html"] = (github.gm.root / "site/order/index.html").read_bytes()
    github.gm.play()
    said = failing(github.gm)
    assert passed(said) == STEPS[:4]
    assert f"{github.address}order/ is not the page" in said
    github.meanwhile = lose_the_site
    said = failing(github.gm)
    assert passed(said) == STEPS[:3]
    assert f"{github.address} has no page" in said


def test_a_club_that_is_only_published_has_no_referee_to_run(gm, hub, at_work):
    assert "not on GitHub" in failing(gm)
    gm(f"github setup gm/club --public --url {SOURCE_URL}")
    at_work(gm, hub)
    assert passed(gm("github prove")) == [STEPS[0], *STEPS[2:]]


def test_workflows_that_github_does_not_list_are_a_fault_which_setting_up_mends(hosted):
    gm, hub = hosted
    hub.set(overlooks_skipped_pushes=True)
    assert "does not list doorbell, knock, schedule, referee and publish" in gm.refused("github check")
    assert "does not list" in gm.attempt("github pulls").output
    gm("github setup")
    assert "as it should be" in gm("github check")
