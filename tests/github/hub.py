"""GitHub in a folder: a bare repository, forks' pull requests, and a runner for the workflows' own `run:` steps."""

import json
import os
import re
import shutil
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import yaml

from tests.github import mock_api, openapi
from tests.github.mock_api import moment
from tests.github.runner import Run
from tests.support.installing import git

SOURCE_URL = "https://github.com/author/finishpost"
_EMPTY = {
    "repository": None,
    "name": "gm/club",
    "subscription": None,
    "approval": "first_time_contributors",
    "collaborators": ["gm"],
    "triagers": [],
    "owner_type": "User",
    "activity": [],
    "pulls": [],
    "statuses": {},
    "issues": [],
    "environments": {},
    "repository_secrets": {},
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

_WHAT_THE_TOKEN_MAY_PUSH = """#!/bin/sh
case "$GH_TOKEN" in "") exit 0 ;; *contents:write*) ;; *) echo "The token may not push."; exit 1 ;; esac
case "$2" in *[!0]*) before=$2 ;; *) before=main ;; esac
git diff --quiet "$before" "$3" -- .github/workflows || { echo "The token may not change a workflow."; exit 1; }
[ "$before" != main ] || git merge-base main "$3" > /dev/null || { echo "An orphan's workflows are new."; exit 1; }
"""

OPEN = []
"""The hubs whose mocks are running. Each is shut, and its complaints are raised, when its test ends."""


class Hub:
    def __init__(self, folder, source, monkeypatch):
        self.folder, self.bare, self.logs = folder, folder / "club.git", []
        self.runner_python = None
        self.meanwhile = None
        """Called with the state and each request, before the request is answered."""
        self.is_quick = False
        """Whether finishpost's own steps run in this process, with nothing installed."""
        if not folder.exists():
            (self.bare / "hooks").mkdir(parents=True)
            (self.bare / "hooks/update").write_text(_WHAT_THE_TOKEN_MAY_PUSH)
            (self.bare / "hooks/update").chmod(0o755)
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
        return "\n".join(
            [objects, *self.logs, json.dumps([self.state[part] for part in ("issues", "pulls", "statuses")])]
        )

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

    def happen(self, event, ref="main", name=None):
        """Queue each workflow on that branch whose `on:` has this event, given as `push` or `issues.edited`."""
        event, _, kind = event.partition(".")
        for path in self.git("ls-tree", "--name-only", ref, ".github/workflows/").split():
            workflow = self.workflow(Path(path).name, ref)
            if not isinstance(workflow[True], dict) or event not in workflow[True]:  # YAML reads the key `on` as true.
                continue
            filters = {"branches": ref, "tags": None, "types": kind, "workflows": name}
            if all(filters[key] in wanted for key, wanted in (workflow[True][event] or {}).items() if key in filters):
                if event == "pull_request":  # A fork's run waits for approval, so it is only ever requested.
                    self.happen("workflow_run.requested", name=workflow["name"])
                else:
                    with self.editing() as state:
                        state["queue"].append([Path(path).name, ref])

    def _move(self, branch, commit, kind, actor):
        change = {"ref": f"refs/heads/{branch}", "before": self.tip(branch), "after": commit, "timestamp": moment()}
        self.git("update-ref", change["ref"], commit)
        with self.editing() as state:
            state["activity"].append(change | {"activity_type": kind, "actor": actor})
        self.happen("push", branch)

    def push(self, files, branch="main", author="gm"):
        """Someone commits with GitHub's own editor."""
        self._move(branch, self.commit(files, parents=[branch]), "push", author)

    def propose(self, files=None, *, head=None, base="orders", opened=None, author="player", **options):
        head = head or self.commit(files, **{"parents": [base]} | options)
        with self.editing() as state:
            number = len(state["pulls"]) + 1
            pull = {"number": number, "state": "open", "created_at": opened or moment(), "user": {"login": author}}
            state["pulls"].append(pull | {"head": {"sha": head}, "base": {"ref": base}, "posts": []})
        self.git("update-ref", f"refs/pull/{number}/head", head)
        if number < 50:  # Reading the workflows again for each of a flood would only slow its test.
            self.happen("pull_request.opened", base)
        return number

    def merge(self, number, *, squash=False):
        """The GM presses the button, which is a push to `orders`."""
        head = self.tip(f"refs/pull/{number}/head")
        tree = self.git("merge-tree", "--write-tree", "orders", head)
        commit = self.git("commit-tree", tree, "-p", "orders", *([] if squash else ["-p", head]), "-m", "Merge")
        with self.editing() as state:
            state["pulls"][number - 1] |= {"state": "closed", "merged_at": moment(), "merge_commit_sha": commit}
        self._move("orders", commit, "pr_merge", "gm")

    def open_issue(self, body, title="Orders from a player", author="player"):
        with self.editing() as state:
            number = 1000 + len(state["issues"])
            issue = {"number": number, "title": title, "body": body, "user": {"login": author}, "posts": []}
            state["issues"].append(issue | {"created_at": moment()})
        self.happen("issues.opened")
        return number

    def edit_issue(self, number, body, editor="gm"):
        """GitHub's editor saves with its own line ends."""
        with self.editing() as state:
            edit = {"editor": editor, "edited_at": moment(), "updated_at": moment()}
            state["issues"][number - 1000] |= edit | {"body": re.sub("\r?\n", "\r\n", body)}
        self.happen("issues.edited")

    def pull(self, number):
        return self.state["pulls"][number - 1]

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

    def referee(self, checkout=None):
        """The referee's own step alone, in this process, which is quicker and lets a test step in."""
        run, job = Run(self, "referee.yml"), self.workflow("referee.yml")["jobs"]["referee"]
        return run.in_this_process(job["steps"][-1], run.context(job), checkout or self.checkout())

    def run_queue(self):
        """As in a concurrency group, a newer run replaces one that is waiting. No run may be red."""
        for _ in range(30):
            if not (queue := self.state["queue"]):
                return
            self.set(queue=[waiting for waiting in queue if waiting[0] != queue[0][0]])
            assert self.run(*[waiting for waiting in queue if waiting[0] == queue[0][0]][-1]), self.logs[-3:]
        raise AssertionError("The workflows keep calling each other.")

    def run(self, name, ref="main", inputs=None):
        return Run(self, name, ref, inputs).to_its_end()
