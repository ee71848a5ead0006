"""As much of GitHub's API as finishpost uses, for the real `gh` to talk to on a Unix socket.

A workflow's token is its job's `permissions`, spelt out, and can do only what they allow. A route that names no
permission is for the GM's own login alone.
"""

import base64
import json
import os
import re
import socket
import socketserver
import struct
import subprocess
import threading
import traceback
import zlib
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

import psutil
from nacl.public import PrivateKey, SealedBox

from generator.cli import common
from tests.github import openapi

GMS_TOKEN = "good-token"
BOT = {"login": "github-actions[bot]"}
ROUTES = []
_SECRETS_KEY = PrivateKey(bytes(range(32)))


class HttpError(Exception):
    pass


def route(method, pattern, needs="admin"):
    return lambda handler: ROUTES.append((method, re.compile(pattern), needs, handler)) or handler


def found(thing):
    if thing is None:
        raise HttpError(404, "Not Found")
    return thing


def moment():
    return common.clock().strftime("%Y-%m-%dT%H:%M:%SZ")


def user(login):
    return {"login": login, "id": zlib.crc32(login.encode()), "type": "Bot" if login.endswith("[bot]") else "User"}


class Request:
    """Each method with a route answers with the facts that finishpost may rely on."""

    def __init__(self, hub, state, token, query, body):
        self.hub, self.state, self.token, self.query, self.body = hub, state, token, query, body
        self.author = {"login": "gm"} if token == GMS_TOKEN else BOT

    def paged(self, items):
        size, page = min(int(self.query.get("per_page", 30)), 100), int(self.query.get("page", 1))
        return items[(page - 1) * size : page * size]

    def git(self, *arguments):
        return subprocess.run(["git", "-C", self.hub.bare, *arguments], capture_output=True, text=True)

    @route("GET", "", "metadata:read")
    def repository(self):
        facts = {"full_name": self.state["name"], "has_pages": bool(self.state["pages"])}
        return self.state["repository"] | facts | {"owner": user("gm") | {"type": self.state["owner_type"]}}

    def by(self, thing):
        """Who wrote it, with the label that GitHub gives them. Anyone who has been let in is a collaborator."""
        login = thing["user"]["login"]
        is_inside = login in (*self.state["collaborators"], *self.state["triagers"])
        label = "OWNER" if login == "gm" else "COLLABORATOR" if is_inside else "NONE"
        return {"user": user(login) | thing["user"], "author_association": label}

    @route("GET", r"/collaborators/([^/]+)/permission", "metadata:read")
    def permission(self, login):
        return {"permission": "admin" if login == "gm" else "write" if login in self.state["collaborators"] else "read"}

    @route("GET", "/activity", "contents:read")
    def activity(self):
        changes = [
            one | {"actor": user(one["actor"])} for one in self.state["activity"] if one["ref"] == self.query["ref"]
        ]
        return self.paged(changes[::-1])

    def last_edit(self):
        self.needs("issues:read")
        issue = self.stored_issue(self.body["variables"]["number"])
        editor = issue.get("editor") and user(issue["editor"])
        editor = editor and {"__typename": editor["type"], "login": editor["login"].removesuffix("[bot]")}
        found = {"body": issue["body"], "lastEditedAt": issue.get("edited_at"), "editor": editor}
        return {"data": {"repository": {"issue": found}}}

    def needs(self, permission):
        allowed = {"metadata:read", *self.token.split(",")}
        if self.token != GMS_TOKEN and not {permission, permission.replace(":read", ":write")} & allowed:
            raise HttpError(403, "Resource not accessible by integration")

    @route("PATCH", "")
    def edit_repository(self):
        self.state["repository"] |= self.body
        return self.repository()

    @route("GET", "/collaborators")
    def collaborators(self):
        rights = {"push": True, "pull": True, "admin": False}
        return self.paged([{"login": login, "permissions": rights} for login in self.state["collaborators"]])

    @route("GET", "/subscription")
    def subscription(self):
        return found(self.state["subscription"])

    @route("PUT", "/subscription")
    def subscribe(self):
        self.state["subscription"] = self.body
        return self.body

    @route("GET", "/actions/permissions/fork-pr-contributor-approval")
    def approval(self):
        return {"approval_policy": self.state["approval"]}

    @route("PUT", "/actions/permissions/fork-pr-contributor-approval")
    def set_approval(self):
        self.state["approval"] = self.body["approval_policy"]

    def open_pulls(self):
        merged = self.git("for-each-ref", "--merged=orders", "--format=%(refname)", "refs/pull").stdout.split()
        return [
            one
            for one in self.state["pulls"]
            if one["state"] == "open" and f"refs/pull/{one['number']}/head" not in merged
        ]

    @route("GET", "/pulls", "pull-requests:read")
    def pulls(self):
        still_open = self.open_pulls()
        wanted = [
            {key: one[key] for key in ("number", "state", "created_at", "base")}
            | {key: one.get(key) for key in ("merged_at", "merge_commit_sha")}
            | {
                "head": {"sha": self.git("rev-parse", f"refs/pull/{one['number']}/head").stdout.strip()}
                if "merged_at" in one
                else one["head"]
            }
            | self.by(one)
            for one in reversed(self.state["pulls"])
            if self.query.get("base") in (None, one["base"]["ref"])
            and (one in still_open) == (self.query["state"] == "open")
        ]
        return self.paged(wanted)

    @route("PATCH", r"/pulls/(\d+)", "pull-requests:write")
    def edit_pull(self, number):
        self.state["pulls"][int(number) - 1].update(self.body)
        return {"number": int(number)}

    @route("GET", r"/commits/(\w+)/status", "statuses:read")
    def status(self, sha):
        return {
            "statuses": list({posted["context"]: posted for posted in self.state["statuses"].get(sha, [])}.values())
        }

    @route("POST", r"/statuses/(\w+)", "statuses:write")
    def post_status(self, sha):
        if len(self.body["description"]) > 140:
            raise HttpError(422, "Validation Failed")
        self.state["statuses"].setdefault(sha, []).append(self.body)
        return self.body

    def stored_issue(self, number):
        """Pull requests are numbered from 1 and issues from 1000. Both take comments."""
        if int(number) < 1000:
            return self.state["pulls"][int(number) - 1]
        issue = self.state["issues"][int(number) - 1000]
        if issue.get("deleted"):
            raise HttpError(410, "This issue was deleted")
        return issue

    @route("GET", r"/issues/(\d+)", "issues:read")
    def issue(self, number):
        issue = {"state": "open", "created_at": "2026-01-01T00:00:00Z"} | self.stored_issue(number)
        facts = {key: issue[key] for key in ("number", "title", "body", "state", "created_at")} | self.by(issue)
        return facts | {"comments": len(issue["posts"]), "updated_at": issue.get("updated_at", issue["created_at"])}

    @route("GET", "/issues", "issues:read")
    def issues(self):
        if not self.state["repository"]["has_issues"]:
            raise HttpError(410, "Issues are disabled for this repo")
        every = [self.issue(one["number"]) for one in self.state["issues"] if not one.get("deleted")]
        every += [
            {key: one[key] for key in ("number", "user", "state")} | {"pull_request": {}} for one in self.open_pulls()
        ]
        wanted = [
            one
            for one in every
            if self.query.get("creator") in (None, one["user"]["login"])
            and self.query.get("state", "open") in ("all", one["state"])
            and one.get("updated_at", "9") >= self.query.get("since", "")
        ]
        return self.paged(wanted if self.query.get("direction") == "asc" else wanted[::-1])

    @route("POST", "/issues", "issues:write")
    def post_issue(self):
        if not self.state["repository"]["has_issues"]:
            raise HttpError(410, "Issues are disabled for this repo")
        number = 1000 + len(self.state["issues"])
        made = {"number": number, "user": self.author, "posts": [], "created_at": moment()}
        self.state["issues"].append(self.not_too_long() | made)
        return self.issue(number)

    def not_too_long(self):
        if len(self.body.get("body", "")) > 65_536:
            raise HttpError(422, "Validation Failed")
        return self.body

    @route("PATCH", r"/issues/(\d+)", "issues:write")
    def edit_issue(self, number):
        edit = {"editor": self.author["login"], "edited_at": moment()} if "body" in self.body else {}
        self.stored_issue(number).update(self.not_too_long() | edit | {"updated_at": moment()})
        return self.issue(number)

    @route("GET", r"/issues/(\d+)/comments", "issues:read")
    def comments(self, number):
        return self.paged(self.stored_issue(number)["posts"])

    @route("POST", r"/issues/(\d+)/comments", "issues:write")
    def post_comment(self, number):
        if int(number) < 1000:
            self.needs("pull-requests:write")
        if self.stored_issue(number).get("locked"):
            raise HttpError(403, "Unable to create comment because issue is locked.")
        self.stored_issue(number)["posts"].append(self.not_too_long() | {"user": self.author})
        self.stored_issue(number)["updated_at"] = moment()
        return self.body

    @route("GET", r"/actions/workflows/([\w.]+)", "actions:read")
    def workflow(self, name):
        return self.described_workflow(found(name if name in self.listed_workflows() else None))

    def described_workflow(self, name):
        return {
            "path": f".github/workflows/{name}",
            "name": name.removesuffix(".yml"),
            "state": self.state["switched_off"].get(name, "active"),
        }

    @route("GET", "/actions/workflows", "actions:read")
    def workflows(self):
        return {"workflows": [self.described_workflow(name) for name in self.listed_workflows()]}

    def listed_workflows(self):
        names = self.git("ls-tree", "--name-only", "main:.github/workflows").stdout.split()
        if not self.state["overlooks_skipped_pushes"]:
            return names
        seen = self.git("log", "--invert-grep", "--grep=skip ci", "--name-only", "--format=", "main").stdout.split()
        return [name for name in names if f".github/workflows/{name}" in seen]

    @route("PUT", r"/actions/workflows/([\w.]+)/(enable|disable)", "actions:write")
    def switch(self, name, how):
        self.state["switched_off"].pop(name, None)
        if how == "disable":
            self.state["switched_off"][name] = "disabled_manually"

    @route("POST", r"/actions/workflows/([\w.]+)/dispatches", "actions:write")
    def dispatch(self, name):
        if self.workflow(name)["state"] != "active" or self.state["repository"]["default_branch"] != "main":
            raise HttpError(422, "Cannot trigger a 'workflow_dispatch' on this workflow")
        inputs = [self.body["inputs"]] if self.body.get("inputs") else []
        self.state["queue"].append([name, self.body["ref"], *inputs])

    @route("GET", r"/actions/workflows/([\w.]+)/runs", "actions:read")
    def runs(self, name):
        wanted = [
            {"id": number} | {key: run[key] for key in ("name", "head_sha", "status", "conclusion")}
            for number, run in enumerate(self.state["runs"], 1)
            if run["name"] == name and all(self.query.get(key) in (None, run[key]) for key in ("head_sha", "status"))
        ]
        return {"total_count": len(wanted), "workflow_runs": self.paged(wanted[::-1])}

    @route("GET", r"/actions/runs/(\d+)/jobs", "actions:read")
    def jobs(self, number):
        run = self.state["runs"][int(number) - 1]
        steps = [
            {"name": "Set up job", "conclusion": "success"},
            {"name": run.get("failed_at"), "conclusion": "failure"},
        ]
        skipped = [{"name": name, "conclusion": "skipped"} for name in run.get("skipped", ())]
        return {"jobs": skipped + ([{"steps": steps, "conclusion": "failure"}] if run.get("failed_at") else [])}

    @route("GET", r"/actions/secrets/(\w+)")
    def repository_secret(self, name):
        return found({"name": name} if name in self.state["repository_secrets"] else None)

    @route("GET", r"/environments/(\w+)", "actions:read")
    def environment(self, name):
        return {"deployment_branch_policy": found(self.state["environments"].get(name))["deployment_branch_policy"]}

    @route("PUT", r"/environments/(\w+)")
    def put_environment(self, name):
        self.state["environments"].setdefault(name, {"branches": [], "secrets": {}}).update(self.body)
        return self.body

    @route("GET", r"/environments/(\w+)/deployment-branch-policies", "actions:read")
    def policies(self, name):
        branches = found(self.state["environments"].get(name))["branches"]
        return {"branch_policies": [{"id": len(branch), "name": branch, "type": "branch"} for branch in branches]}

    @route("POST", r"/environments/(\w+)/deployment-branch-policies")
    def post_policy(self, name):
        if self.body["name"] in self.state["environments"][name]["branches"]:
            raise HttpError(303, "See Other")
        self.state["environments"][name]["branches"].append(self.body["name"])
        return self.body

    @route("DELETE", r"/environments/(\w+)/deployment-branch-policies/(\d+)")
    def delete_policy(self, name, number):
        branches = self.state["environments"][name]["branches"]
        branches[:] = [branch for branch in branches if len(branch) != int(number)]

    @route("GET", r"/environments/(\w+)/secrets/public-key")
    def secrets_key(self, name):
        return {"key_id": "1", "key": base64.b64encode(bytes(_SECRETS_KEY.public_key)).decode()}

    @route("GET", r"/environments/(\w+)/secrets/(\w+)")
    def secret(self, name, key):
        return found({"name": key} if key in found(self.state["environments"].get(name))["secrets"] else None)

    @route("PUT", r"/environments/(\w+)/secrets/(\w+)")
    def put_secret(self, name, key):
        value = SealedBox(_SECRETS_KEY).decrypt(base64.b64decode(self.body["encrypted_value"]))
        found(self.state["environments"].get(name))["secrets"][key] = value.decode()

    @route("GET", "/pages", "pages:read")
    def pages(self):
        return found(self.state["pages"])

    @route("POST", "/pages")
    def post_pages(self):
        if self.state["pages"]:
            raise HttpError(409, "GitHub Pages is already enabled.")
        self.state["pages"] = self.body | {"https_enforced": False, "html_url": "https://gm.github.io/club/"}
        return self.state["pages"]

    @route("PUT", "/pages")
    def put_pages(self):
        if self.body.get("https_enforced") and self.pages().get("cname"):
            raise HttpError(404, "The certificate does not exist yet")
        self.pages().update(self.body)

    def answer(self, method, path):
        if path in ("/", "/user"):
            return {} if path == "/" else {"login": "gm"}
        if path.startswith("/users/"):
            login = path.removeprefix("/users/").lower()
            return user(found(login if login != "nobody" else None))
        if (method, path) == ("POST", "/user/repos"):
            self.git("init", "--bare", "--initial-branch=main")
            self.state["repository"] = {"private": self.body["private"], "default_branch": "orders", "has_issues": True}
            return self.repository()
        _, _, owner, name, *rest = path.split("/")
        found(self.state["repository"] if f"{owner}/{name}" in ("gm/club", self.state["name"]) else None)
        if f"{owner}/{name}" != self.state["name"] and method != "GET":
            raise HttpError(307, "Moved Permanently")
        for verb, pattern, needs, handler in ROUTES:
            if verb == method and (match := pattern.fullmatch("/".join(["", *rest]))):
                self.needs(needs)
                return handler(self, *match.groups())
        raise AssertionError(f"the mock has no {method} {path}")


class _Handler(BaseHTTPRequestHandler):
    def sent(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        data = b""
        while chunk := self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2]:
            data += chunk
        return data

    def handle_one(self):
        data = self.sent()
        try:
            with self.server.hub.editing() as state:
                try:
                    status, body = self.outcome(state, json.loads(data) if data else None)
                except HttpError as error:
                    status, body = error.args[0], {"message": error.args[1]}
        except Exception as error:
            self.server.hub.complaints.append(traceback.format_exc())
            status, body = (
                500,
                {"message": f"The mock is unhappy with {self.path}: {getattr(error, 'message', error)!s:.300}"},
            )
        payload = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json; charset=utf-8")
        self.send_header("Content-Length", str(len(payload)))
        self.send_header("X-OAuth-Scopes", "repo, workflow, read:org")
        self.end_headers()
        if payload:  # With nothing to wait for, gh may have gone already.
            self.wfile.write(payload)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_one

    def outcome(self, state, body):
        url, token, call = (
            urlsplit(self.path),
            self.headers.get("Authorization", "").partition(" ")[2],
            f"{self.command} {self.path}",
        )
        state["calls"].append(call)
        if token != GMS_TOKEN and ":" not in token:
            raise HttpError(401, "Bad credentials")
        if url.path == "/graphql" and "viewer" in body["query"]:  # `gh auth login` asks who it is.
            return 200, {"data": {"viewer": {"login": "gm"}}}
        if state["kill_on"] and re.search(state["kill_on"], call):
            self.kill_the_referee()
        if self.server.hub.meanwhile:
            self.server.hub.meanwhile(state, call)
        if state["fail_on"] and re.search(state["fail_on"], call):
            raise HttpError(*state["failure"])
        if url.path == "/graphql":
            return 200, Request(self.server.hub, state, token, {}, body).last_edit()
        described, query = openapi.operation(self.command, url.path), dict(parse_qsl(url.query))
        openapi.check_request(described, query, body)
        return openapi.reply(
            described, Request(self.server.hub, state, token, query, body).answer(self.command, url.path)
        )

    def kill_the_referee(self):
        """The process that ran this gh, which must be one that the test itself started."""
        (gh, _, _) = struct.unpack("3i", self.connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        referee = psutil.Process(gh).parent()
        assert os.getpid() in [parent.pid for parent in referee.parents()]
        referee.kill()
        raise HttpError(502, "Nobody is listening")

    def log_message(self, *_):
        pass


def serve(hub, path):
    server = socketserver.UnixStreamServer(str(path), _Handler)
    server.hub = hub
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    return server
