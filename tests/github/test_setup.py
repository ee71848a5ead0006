"""Setting a club up, checking it, and moving it."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest
import yaml

from generator.github import workflows
from generator.github.git import Git
from generator.github.pin import CHECKOUT, Pin
from tests.github.hub import SOURCE_URL
from tests.github.phone import push_this_repository
from tests.support.gm import GM
from tests.support.installing import ROOT, git


def test_this_repositorys_workflows_are_the_masters_installing_from_the_checkout():
    for name, text in workflows.wanted(Pin(CHECKOUT), takes_orders=True).items():
        assert (ROOT / workflows.FOLDER / name).read_text(encoding="utf-8") == text


def test_actions_are_pinned_by_commit_and_only_the_referees_step_gets_the_key():
    with_key = []
    for path in (ROOT / workflows.FOLDER).iterdir():
        workflow = yaml.safe_load(path.read_text(encoding="utf-8"))
        assert workflow["permissions"] == {}
        for step in (step for job in workflow["jobs"].values() for step in job["steps"]):
            assert (
                re.fullmatch(r"(actions|astral-sh)/[\w-]+@[0-9a-f]{40}", step["uses"])
                if "uses" in step
                else "${{" not in step["run"]
            )
            with_key += [step["run"]] if "secrets.FINISHPOST_KEY }}" in str(step) else []
    assert with_key == ["finishpost github referee"]


def test_away_from_github_a_club_with_no_key_is_quietly_idle(gm):
    gm.edit("games/club.json", '"key_check"', '"was"')
    before = gm.written()
    assert "nothing to" in gm("github referee", env={"PATH": ""})
    assert gm.written() == before
    assert "has no key yet" in gm.refused("new r --game 800m --player A --player B --player C")
    gm("key new")
    assert "is open" in gm.new()


def test_no_command_runs_git_until_the_club_is_set_up(gm, monkeypatch):
    monkeypatch.setenv("PATH", "")
    gm.new()
    assert "resolved turn 1" in gm.play(Ann=3)
    assert "https://git-scm.com/downloads" in gm.refused(f"github setup gm/club --public --url {SOURCE_URL}")


def test_setup_does_it_all_and_again_changes_nothing(hosted, source):
    gm, hub = hosted
    assert [path for path in hub.paths() if not path.startswith("games/")] == [
        ".gitattributes",
        *(f".github/workflows/{name}.yml" for name in ("doorbell", "knock", "publish", "referee", "schedule")),
        ".gitignore",
        "README.md",
    ]
    assert hub.paths("orders") == [".github/workflows/doorbell.yml", ".github/workflows/knock.yml", "README.md"]
    assert len(hub.git("rev-list", "--max-parents=0", "main", "orders").split()) == 2
    assert hub.workflow("referee.yml")["env"] == {
        "FINISHPOST_SOURCE": f"git+{SOURCE_URL}@{git(source, 'rev-parse', 'HEAD')}"
    }
    environment = hub.state["environments"]["referee"]
    assert (environment["branches"], environment["secrets"]) == (["main"], {"FINISHPOST_KEY": gm("key show").strip()})
    tips = hub.tip(), hub.tip("orders")
    gm("github setup")
    assert (hub.tip(), hub.tip("orders")) == tips


def test_without_gh_setup_pushes_and_prints_the_steps(hub, tmp_path, monkeypatch):
    hub.git("init", "--bare", "--initial-branch=main")
    readme = hub.git("commit-tree", hub.git("mktree", data=b""), "-m", "Initial commit")
    hub.git("update-ref", "refs/heads/main", hub.commit({"README.md": "Ours"}, parents=[readme]))
    (tmp_path / "only-git").mkdir()
    os.symlink(shutil.which("git"), tmp_path / "only-git" / "git")  # noqa: PTH211
    monkeypatch.setenv("PATH", str(tmp_path / "only-git"))
    gm = GM(tmp_path / "club").init("--sealed")
    assert "--public or --private" in gm.refused(f"github setup gm/club --url {SOURCE_URL}")
    said = gm(f"github setup https://github.com/gm/club --public --url {SOURCE_URL}")
    assert "2. At https://github.com/gm/club/settings/environments" in said
    assert gm("key show").strip() not in said
    assert {"README.md", "games/club.yaml"} <= set(hub.paths())
    gm.new()
    assert "`gh` is not installed" in gm("resolve")
    assert "resolved turn 1" in gm.play()


def test_a_plain_club_in_a_public_repository_gets_publishing_only_until_it_is_sealed(hub, tmp_path):
    gm = GM(tmp_path / "club").init()
    gm.new()
    gm("order r Ann Dip, Joker")
    assert "only publishes it" in gm(f"github setup gm/club --public --url {SOURCE_URL}")
    assert [path for path in hub.paths() if path.startswith(".github")] == [".github/workflows/publish.yml"]
    assert (hub.git("branch", "--list", "orders"), hub.state["environments"]) == ("", {})
    gm("order r Ben 3")
    gm("order r Cy 4")
    gm("resolve")
    gm("order r Ann Joker as Overtake 1")
    hub.run_queue()
    assert '"repository":null' in (hub.folder / "pages/club/order/desk.json").read_text(encoding="utf-8")
    assert "finishpost github setup" in gm("go-sealed")
    gm("github setup")
    assert "Waiting for Ben and Cy." in hub.referee().output
    assert "Joker" not in hub.everything()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("gm/club --public", "was not installed from one"),
        ("gm/club --public --url finishpost", "will not do"),
        ("gm/club --public --url https://token@github.com/a/b", "will not do"),
        (f"gm/club --public --url {SOURCE_URL} --commit main", "not a full commit"),
        (f"gm/club --private --url {SOURCE_URL}", "gm/club is public"),
        (f"gm/club --url {SOURCE_URL}", "holds another club"),
        ("club", "OWNER/NAME"),
    ],
)
def test_setup_refuses(hosted, tmp_path, options, cause):
    _, hub = hosted
    tip = hub.tip()
    assert cause in GM(tmp_path / "second").init("--sealed").refused(f"github setup {options}")
    assert hub.tip() == tip


def test_check_names_each_fault_and_setup_mends_its_own(hosted):
    gm, hub = hosted
    hub.git("update-ref", "refs/heads/main", hub.commit({".github/workflows/referee.yml": None}, parents=["main"]))
    with hub.editing() as state:
        state["environments"]["referee"] |= {"branches": ["main", "orders"], "secrets": {}}
        state["repository"] |= {"has_issues": False, "default_branch": "orders"}
        state["pages"]["https_enforced"] = False
    faults = gm.refused("github check")
    for fault in (
        "referee.yml is missing",
        "not limited to the branch main",
        "no secret",
        "issues are",
        "default branch",
        "HTTPS",
    ):
        assert fault in faults
    gm("github setup")
    assert "is set up as it should be" in gm("github check")
    hub.set(
        collaborators=["gm", "seb"],
        repository_secrets={"FINISHPOST_KEY": "x"},
        switched_off={"schedule.yml": "disabled_inactivity"},
    )
    hub.set(subscription=None, approval="first_time_contributors")
    faults = gm.refused("github check")
    for fault in (
        "gm and seb can all write",
        "also a repository secret",
        "schedule is switched off",
        "not watching",
        "without your approval",
    ):
        assert fault in faults
    hub.log_in(False)
    assert "gh auth login" in gm.refused("github check")


def test_a_new_computer_needs_only_the_recovery_code(hosted, tmp_path):
    gm, hub = hosted
    gm("order r Ann 1")
    new = GM(tmp_path / "laptop")
    new("github clone gm/club", new.root)
    assert "key restore" in new.refused("status")
    new("key restore", gm("key show").strip())
    new.play()
    assert (hub.turns(), gm.rows()[0], new.link("Ann")) == (1, ["Ann"], gm.link("Ann"))


def test_a_copy_of_this_repository_can_be_taken_into_use_from_a_computer(hub, tmp_path):
    push_this_repository(hub, tmp_path / "own")
    gm = GM(tmp_path / "own")
    for line in ("key new", "go-sealed", "github setup gm/club --public"):
        gm(line)
    assert hub.workflow("referee.yml")["env"] == {"FINISHPOST_SOURCE": "."}
    gm.new("trial")
    hub.site_is_shown()
    assert "trial: turn 1 (100 m) is open" in hub.referee().output
    assert [issue["title"] for issue in hub.state["issues"]] == ["Race: trial", "The GM's issue"]


@pytest.mark.parametrize(
    ("path", "turn", "is_secret"),
    [
        ("orders/r/a.yaml", 1, True),
        ("orders/r/a.yaml", 2, False),
        ("orders/r/a.yaml", 3, True),
        (".finishpost-key", 2, True),
    ],
)
def test_only_a_key_or_an_order_that_is_still_secret_in_the_history_stops_set_up(hub, tmp_path, path, turn, is_secret):
    gm = GM(tmp_path / "club").init("--sealed")
    gm.new()
    gm.play(Ann=7)
    gm.play(Ann="Pass")
    git(gm.root, "init", "--initial-branch=main")
    file = gm.post("a.yaml", turn=turn, runner="Ann", order="Pass")
    git(gm.root, "add", "--force", path)
    git(gm.root, "commit", "-m", "By mistake")
    git(gm.root, "rm", "--cached", path)
    git(gm.root, "commit", "-m", "Taken out")
    file.unlink()
    result = gm.attempt(f"github setup gm/club --public --url {SOURCE_URL}")
    assert (result.exit_code, "history" in result.output) == (int(is_secret), is_secret)


def test_an_order_that_github_has_in_its_history_already_stops_nothing(hosted):
    gm, hub = hosted
    for text in ("turn: 1\nrunner: Ann\norder: 3\n", None):
        hub.push({"orders/r/ann.yaml": text})
    gm("resolve")
    assert "Pushed the club" in gm("github setup")


def test_a_token_logs_in_and_waiting_pull_requests_are_listed_without_being_merged(hosted):
    gm, hub = hosted
    hub.log_in(False)
    gm.refused("github pulls")
    assert "as gm" in gm("github login", stdin="good-token\n")
    hub.propose({"r/junk.txt": "hello"})
    before = hub.tip("orders")
    assert "#1" in gm("github pulls")
    assert hub.tip("orders") == before


def test_the_lock_has_hashes_no_addresses_and_all_that_the_workflows_import(gm):
    lock, tested = (
        (ROOT / "generator/github/workflows/lock.txt").read_text(),
        (ROOT / "requirements-dev.txt").read_text(),
    )
    pins = re.findall(r"(?m)^(\S+==\S+) \\\n +--hash=sha256:", lock)
    assert len(pins) == lock.count("==")
    assert "://" not in lock
    assert set(pins) <= set(tested.lower().replace("_", "-").replace(";", " ").split())
    gm.new(players=["Zoë", "Ben", "Cy"])
    gm("order r Ben 7 --press *Hello*")
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); "
    script += "import generator.cli.on_github.run; "
    script += "from generator.cli.on_github import forms; [forms.keys_of(task) for task in forms.OFFERS]; "
    script += "import generator.cli.github; from generator.cli.main import main; main()"
    gm.finish()
    done = subprocess.run(
        [sys.executable, "-c", script, "build", "--club", gm.root], capture_output=True, text=True, check=True
    )
    owners = packages_distributions()
    loaded = {name for module in done.stdout.split() for name in owners.get(module, ())}
    locked = {pin.partition("==")[0] for pin in pins} | {"finishpost", "setuptools"}
    assert {name.lower().replace("_", "-") for name in loaded} <= locked


def test_setup_starts_no_workflow_before_its_settings_are_made(hub, gm):
    gm(f"github setup gm/club --private --url {SOURCE_URL}")
    assert all("[skip ci]" in hub.git("log", "-1", "--format=%s", branch) for branch in ("main", "orders"))
    assert [call for call in hub.state["calls"] if not call.startswith("GET")][-1].endswith("publish.yml/dispatches")


def test_https_waits_for_a_custom_domains_certificate(hosted):
    gm, hub = hosted
    hub.set(pages=hub.state["pages"] | {"cname": "club.example", "https_enforced": False})
    assert "no certificate yet" in gm.refused("github setup")
    assert not any(call.startswith("PUT") and call.endswith("/pages") for call in hub.state["calls"])


def test_forced_colour_and_a_renamed_repository_break_nothing(hosted, monkeypatch):
    gm, hub = hosted
    monkeypatch.setenv("CLICOLOR_FORCE", "1")
    hub.set(name="gm/renamed")
    assert hub.referee().exit_code == 0
    assert hub.state["queue"] == [["publish.yml", "main"]]
    assert "finishpost github setup gm/renamed" in gm.refused("github check")


def test_ghs_token_is_not_handed_to_the_computers_own_credential_helper(hub, tmp_path):
    kept = tmp_path / "credentials"
    git(tmp_path, "config", "--global", "credential.helper", f"store --file {kept}")
    settings = [part for setting in Git(tmp_path)._credentials for part in ("-c", setting)]
    filled = git(tmp_path, *settings, "credential", "fill", data=b"url=https://github.com/gm/club.git\n")
    git(tmp_path, *settings, "credential", "approve", data=f"{filled}\n".encode())
    assert ("password=good-token" in filled, kept.exists()) == (True, False)
    hub.log_in(False)
    assert Git(tmp_path)._credentials == ()
