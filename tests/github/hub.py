"""GitHub in a folder: a bare repository, forks' pull requests, and a runner for the workflows' own `run:` steps."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import yaml

from tests.github import mock_api, openapi
from tests.support.gm import GM
from tests.support.installing import git

SOURCE_URL = "https://github.com/author/finishpost"
_EMPTY = {
    "repository": None,
    "name": "gm/club",
    "subscription": None,
    "approval": "first_time_contributors",
    "collaborators": ["gm"],
    "pulls": [],
    "statuses": {},
    "issues": [],
    "environments": {},
    "repository_secrets": [],
    "pages": None,
    "switched_off": {},
    "overlooks_skipped_pushes": False,
    "queue": [],
    "runs": [],
    "calls": [],
    "fail_on": None,
    "failure": [502, "Server Error"],
    "kill_on": None,
}


OPEN = []
"""The hubs whose mocks are running. Each is shut, and its complaints are raised, when its test ends."""


class Hub:
    def __init__(self, folder, source, monkeypatch):
        self.folder, self.bare, self.logs = folder, folder / "club.git", []
        self.runner_python = None
        if not folder.exists():
            self.bare.mkdir(parents=True)
            (folder / "state.json").write_text(json.dumps(_EMPTY))
        openapi.require(
            shutil.which("gh"), "gh is not on the PATH. Get it with: micromamba create -p DIR -c conda-forge gh"
        )
        openapi.require(
            openapi.FILE.exists(), "GitHub's description of its API is missing. Get it with: ./scripts/openapi"
        )
        self.complaints, self.lock = [], threading.RLock()
        self.gh = Path(tempfile.mkdtemp())  # A socket's path must be short.
        self.server = mock_api.serve(self, self.gh / "api")
        (self.gh / "config.yml").write_text(f'version: "1"\nhttp_unix_socket: {self.gh / "api"}\n')
        self.log_in(True)
        OPEN.append(self)
        (folder / "gitconfig").write_text(
            "[core]\nfsync = none\n[maintenance]\nauto = false\n[receive]\nautogc = false\n"
            f'[url "{self.bare.as_uri()}"]\ninsteadOf = https://github.com/gm/club.git\n'
            f'[url "{source.as_uri()}"]\ninsteadOf = {SOURCE_URL}\n'
        )
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        settings = {
            "GH_CONFIG_DIR": self.gh,
            "GH_NO_UPDATE_NOTIFIER": "1",
            "GH_TELEMETRY": "false",
            "DO_NOT_TRACK": "1",
            "GOMAXPROCS": "1",  # These two take a third off gh's start.
            "GOGC": "off",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # So that gh leaves this computer's keyring alone.
            "XDG_STATE_HOME": self.gh,
            "PATH": path,
            "GIT_CONFIG_GLOBAL": folder / "gitconfig",
            "GIT_ALLOW_PROTOCOL": "file",
        }
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))
        for name in ("GH_TOKEN", "GITHUB_TOKEN"):
            monkeypatch.delenv(name, raising=False)

    def log_in(self, yes, token=mock_api.GMS_TOKEN):
        account = f"github.com:\n  user: gm\n  oauth_token: {token}\n"
        (self.gh / "hosts.yml").write_text(account if yes else "")

    def shut(self):
        self.server.shutdown()
        self.server.server_close()
        shutil.rmtree(self.gh)
        assert not self.complaints, "\n".join(self.complaints)

    @property
    def state(self):
        with self.lock:
            return json.loads((self.folder / "state.json").read_text())

    @contextmanager
    def editing(self):
        with self.lock:
            state = self.state
            yield state
            (self.folder / "state.json").write_text(json.dumps(state))

    def set(self, **changes):
        with self.editing() as state:
            state.update(changes)

    def git(self, *arguments, **options):
        return git(self.bare, *arguments, **options)

    def tip(self, branch="main"):
        return self.git("rev-parse", branch)

    def paths(self, branch="main"):
        return self.git("ls-tree", "-r", "--name-only", branch).splitlines()

    def turns(self, race="r"):
        return sum(path.startswith(f"games/{race}/turns/") for path in self.paths()) - 1

    def everything(self):
        """Every commit, file name and file of every branch and pull request, with every log and post."""
        listing = self.git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype) %(objectname)").splitlines()
        texts = "\n".join(line.split()[1] for line in listing if not line.startswith("tree"))  # A tree is binary.
        names = self.git("log", "--all", "--name-only", "--format=")
        objects = names + self.git("cat-file", "--batch", data=texts.encode())
        return "\n".join([objects, *self.logs, json.dumps([self.state["issues"], self.state["statuses"]])])

    def commit(self, files, parents=("orders",), mode="100644"):
        env = os.environ | {"GIT_INDEX_FILE": str(self.folder / "index")}
        self.git("read-tree", parents[0], env=env)
        for path, text in files.items():
            blob = self.git("hash-object", "-w", "--stdin", data=(text or "").encode())
            self.git(
                "update-index", "--index-info", data=f"{0 if text is None else mode} {blob}\t{path}\n".encode(), env=env
            )
        lineage = [part for parent in parents for part in ("-p", parent)]
        return self.git("commit-tree", self.git("write-tree", env=env), *lineage, "-m", f"Create {', '.join(files)}")

    def propose(self, files=None, *, head=None, base="orders", opened=None, **options):
        head = head or self.commit(files, **options)
        with self.editing() as state:
            number = len(state["pulls"]) + 1
            opened = opened or datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            pull = {"number": number, "state": "open", "created_at": opened, "user": {"login": "player"}, "body": None}
            state["pulls"].append(pull | {"head": {"sha": head}, "base": {"ref": base}})
        self.git("update-ref", f"refs/pull/{number}/head", head)
        return number

    def merge(self, number):
        """The GM presses the button, which is a push to `orders`."""
        head = self.tip(f"refs/pull/{number}/head")
        tree = self.git("merge-tree", "--write-tree", "orders", head)
        self.git(
            "update-ref", "refs/heads/orders", self.git("commit-tree", tree, "-p", "orders", "-p", head, "-m", "Merge")
        )
        with self.editing() as state:
            state["queue"].append(["doorbell.yml", "orders"])

    def open_issue(self, body, title="Orders from a player", author="player"):
        with self.editing() as state:
            number = 1000 + len(state["issues"])
            state["issues"].append(
                {"number": number, "title": title, "body": body, "user": {"login": author}, "posts": []}
            )
            if "issues" in self.workflow("doorbell.yml")[True]:  # YAML reads the key `on` as true.
                state["queue"].append(["doorbell.yml", "main"])
        return number

    def issue(self, number):
        return {"state": "open"} | self.state["issues"][number - 1000]

    def site_is_shown(self):
        """As if publish had just run, without the wait."""
        with self.editing() as state:
            state["runs"].append(
                {"name": "publish.yml", "head_sha": self.tip(), "status": "completed", "conclusion": "success"}
            )

    def close(self, number):
        with self.editing() as state:
            state["pulls"][number - 1]["state"] = "closed"

    def marks(self, number):
        return [posted["state"] for posted in self.state["statuses"].get(self.tip(f"refs/pull/{number}/head"), [])]

    def announced(self):
        posts = [post for issue in self.state["issues"] if issue["title"].startswith("Race") for post in issue["posts"]]
        return [int(re.search(r"turn (\d+) edition", post["body"])[1]) for post in posts]

    def checkout(self, ref="main"):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        git(folder, "clone", "--quiet", "--depth=1", "--branch", ref, "https://github.com/gm/club.git", ".")
        return folder

    def workflow(self, name, ref="main"):
        return yaml.safe_load(self.git("show", f"{ref}:.github/workflows/{name}"))

    def context(self, job, ref):
        """What `${{ }}` can give a job. An environment's secrets go only to the branches that it admits."""
        environment = self.state["environments"].get(job.get("environment", {}).get("name"), {"branches": []})
        secrets = environment["secrets"] if ref in environment["branches"] else {}
        token = ",".join(f"{scope}:{level}" for scope, level in job["permissions"].items())
        return {"github.token": token, "secrets.FINISHPOST_KEY": secrets.get("FINISHPOST_KEY", "")}

    def referee(self, checkout=None):
        """The referee's step, in this process, which is quicker and lets a test step in."""
        job = self.workflow("referee.yml")["jobs"]["referee"]
        step, context = job["steps"][-1], self.context(job, "main")
        env = {name: context[value.strip("${} ")] for name, value in step["env"].items()} | {"GITHUB_ACTIONS": "true"}
        result = GM(checkout or self.checkout()).attempt(step["run"].removeprefix("finishpost "), env=env)
        self.logs.append(result.output)
        return result

    def run_queue(self):
        """As in a concurrency group, a newer run replaces one that is waiting."""
        while queue := self.state["queue"]:
            self.set(queue=[waiting for waiting in queue if waiting != queue[0]])
            assert self.run(*queue[0]), self.logs[-1]

    def run(self, name, ref="main"):
        workflow, outputs, sha = self.workflow(name, ref), {}, self.tip(ref)
        succeeded = True
        for job in workflow["jobs"].values():
            if (job.get("if") == "failure()") != succeeded:
                succeeded &= self._job(workflow, job, ref, outputs)
        with self.editing() as state:
            conclusion = "success" if succeeded else "failure"
            run = {"name": name, "head_sha": sha, "status": "completed", "conclusion": conclusion}
            state["runs"].append(run | {"failed_at": outputs.get("failed_at")})
        return succeeded

    def _job(self, workflow, job, ref, outputs):
        def holds(condition):
            if condition == "failure()":
                return True
            left, right = condition.split(" == ")
            return {"github.ref": f"refs/heads/{ref}"}.get(left, outputs.get(left.rpartition(".")[2])) == right.strip(
                "'"
            )

        folder, context = Path(tempfile.mkdtemp(dir=self.folder)), self.context(job, ref)
        for step in job["steps"]:
            if not all(holds(part["if"]) for part in (job, step) if "if" in part):
                continue
            action = step.get("uses", "").partition("@")[0]
            if action == "actions/checkout":
                folder = self.checkout(step["with"]["ref"])
            elif action == "actions/upload-pages-artifact":
                outputs["artifact"] = folder / step["with"]["path"]
            elif action == "actions/deploy-pages":
                assert self.state["pages"]["build_type"] == "workflow"
                shutil.rmtree(self.folder / "pages" / "club", ignore_errors=True)
                shutil.copytree(outputs["artifact"], self.folder / "pages" / "club")
            elif "run" in step:
                env = workflow.get("env", {}) | {
                    key: context[value.strip("${} ")] for key, value in step.get("env", {}).items()
                }
                if not self._step(step["run"], folder, env, outputs):
                    outputs.setdefault("failed_at", step["name"])
                    return False
        return True

    def _step(self, script, folder, env, outputs):
        programs, base, installed = self.runner_python
        if "pip install" in script and env["FINISHPOST_SOURCE"] in installed:
            return True  # It has been run once for this source, and takes seconds.
        (self.folder / "output").write_text("")
        env = os.environ | base | env
        env |= {"GITHUB_ACTIONS": "true", "GITHUB_REPOSITORY": "gm/club", "GITHUB_OUTPUT": str(self.folder / "output")}
        env |= {"GITHUB_REPOSITORY_OWNER": "gm", "RUNNER_TEMP": tempfile.mkdtemp(dir=self.folder)}
        env["PATH"] = f"{programs}{os.pathsep}{env['PATH']}"
        done = subprocess.run(["bash", "-e", "-c", script], cwd=folder, env=env, capture_output=True, text=True)
        self.logs.append(done.stdout + done.stderr)
        print(self.logs[-1])  # Shown if the test fails.
        outputs |= dict(line.split("=") for line in (self.folder / "output").read_text().splitlines())
        if "pip install" in script and not done.returncode:
            assert (programs / "finishpost").exists()
            installed.add(env["FINISHPOST_SOURCE"])
        return done.returncode == 0
