"""A stand-in for `gh`, and for as much of GitHub's API as finishpost uses. It keeps its state in $HUB/state.json.

It follows the documentation: exit 4 with no login; on an HTTP error exit 1, the body on stdout and
`gh: MESSAGE (HTTP N)` on stderr; 30 items a page and 100 at most; and a workflow's token can do only what its
`permissions` allow.
"""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

HUB = Path(os.environ["HUB"])
STATE = json.loads((HUB / "state.json").read_text())
TOKEN = os.environ.get("GH_TOKEN")
ROUTES = []


class HttpError(Exception):
    pass


def route(method, pattern, needs="admin"):
    return lambda handler: ROUTES.append((method, re.compile(pattern), needs, handler)) or handler


def found(thing):
    if thing is None:
        raise HttpError(404, "Not Found")
    return thing


def paged(items, query):
    size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
    return items[(page - 1) * size : page * size]


def git(*arguments):
    return subprocess.run(["git", "-C", HUB / "club.git", *arguments], capture_output=True, text=True)


def author():
    return {"login": "github-actions[bot]" if TOKEN else "gm"}


@route("GET", "", "metadata:read")
def repository(**_):
    return STATE["repository"]


@route("PATCH", "")
def edit_repository(body, **_):
    STATE["repository"] |= body
    return STATE["repository"]


@route("GET", "/collaborators")
def collaborators(query, **_):
    return paged([{"login": login, "permissions": {"push": True}} for login in STATE["collaborators"]], query)


@route("GET", "/pulls", "pull-requests:read")
def pulls(query, **_):
    merged = git("for-each-ref", "--merged=orders", "--format=%(refname)", "refs/pull").stdout.split()
    wanted = [
        pull
        for pull in reversed(STATE["pulls"])
        if pull["base"]["ref"] == query.get("base", pull["base"]["ref"])
        and pull["state"] == "open"
        and f"refs/pull/{pull['number']}/head" not in merged
    ]
    return paged(wanted, query)


@route("GET", r"/commits/(\w+)/status", "statuses:read")
def status(sha, **_):
    return {"statuses": list({posted["context"]: posted for posted in STATE["statuses"].get(sha, [])}.values())}


@route("POST", r"/statuses/(\w+)", "statuses:write")
def post_status(sha, body, **_):
    if len(body["description"]) > 140:
        raise HttpError(422, "Validation Failed")
    STATE["statuses"].setdefault(sha, []).append(body)
    return body


@route("GET", "/issues", "issues:read")
def issues(query, **_):
    everything = [*reversed(STATE["issues"]), *({"pull_request": {}} | pull for pull in STATE["pulls"])]
    return paged([one for one in everything if query.get("creator") in (None, one["user"]["login"])], query)


@route("POST", "/issues", "issues:write")
def post_issue(body, **_):
    if not STATE["repository"]["has_issues"]:
        raise HttpError(410, "Issues are disabled for this repo")
    STATE["issues"].append(body | {"number": 1000 + len(STATE["issues"]), "user": author(), "posts": []})
    return STATE["issues"][-1]


@route("GET", r"/issues/(\d+)/comments", "issues:read")
def comments(number, query, **_):
    return paged(STATE["issues"][int(number) - 1000]["posts"], query)


@route("POST", r"/issues/(\d+)/comments", "issues:write")
def post_comment(number, body, **_):
    STATE["issues"][int(number) - 1000]["posts"].append(body | {"user": author()})
    return body


@route("POST", r"/actions/workflows/([\w.]+)/dispatches", "actions:write")
def dispatch(name, body, **_):
    if git("cat-file", "-e", f"{body['ref']}:.github/workflows/{name}").returncode:
        raise HttpError(404, "Not Found")
    STATE["queue"].append([name, body["ref"]])


@route("GET", r"/actions/workflows/([\w.]+)/runs", "actions:read")
def runs(name, query, **_):
    wanted = [run for run in STATE["runs"] if (run["name"], run["head_sha"]) == (name, query["head_sha"])]
    return {"total_count": len(wanted), "workflow_runs": paged(wanted, query)}


@route("GET", "/actions/workflows")
def workflows(**_):
    paths = git("ls-tree", "-r", "--name-only", "main", ".github/workflows").stdout.split()
    return {"workflows": [{"path": path, "name": Path(path).stem, "state": STATE["workflow_state"]} for path in paths]}


@route("GET", r"/actions/secrets/(\w+)")
def repository_secret(name, **_):
    return found({"name": name} if name in STATE["repository_secrets"] else None)


@route("GET", r"/environments/(\w+)")
def environment(name, **_):
    return {"deployment_branch_policy": found(STATE["environments"].get(name))["deployment_branch_policy"]}


@route("PUT", r"/environments/(\w+)")
def put_environment(name, body, **_):
    STATE["environments"].setdefault(name, {"branches": [], "secrets": {}}).update(body)
    return body


@route("GET", r"/environments/(\w+)/deployment-branch-policies")
def policies(name, **_):
    branches = found(STATE["environments"].get(name))["branches"]
    return {"branch_policies": [{"id": branch, "name": branch, "type": "branch"} for branch in branches]}


@route("POST", r"/environments/(\w+)/deployment-branch-policies")
def post_policy(name, body, **_):
    if body["name"] in STATE["environments"][name]["branches"]:
        raise HttpError(303, "See Other")
    STATE["environments"][name]["branches"].append(body["name"])
    return body


@route("DELETE", r"/environments/(\w+)/deployment-branch-policies/(\w+)")
def delete_policy(name, branch, **_):
    STATE["environments"][name]["branches"].remove(branch)


@route("GET", r"/environments/(\w+)/secrets/(\w+)")
def secret(name, key, **_):
    return found({"name": key} if key in found(STATE["environments"].get(name))["secrets"] else None)


@route("GET", "/pages")
def pages(**_):
    return found(STATE["pages"])


@route("POST", "/pages")
def post_pages(body, **_):
    if STATE["pages"]:
        raise HttpError(409, "GitHub Pages is already enabled.")
    STATE["pages"] = body | {"https_enforced": False, "html_url": "https://gm.github.io/club/"}
    return STATE["pages"]


@route("PUT", "/pages")
def put_pages(body, **_):
    found(STATE["pages"]).update(body)


def answer(method, path, body):
    url = urlsplit(path)
    STATE["calls"].append(f"{method} {path}")
    if STATE["kill_on"] and re.search(STATE["kill_on"], path):
        os.kill(os.getppid(), signal.SIGKILL)  # The referee that this test started.
        os._exit(1)  # Nothing waits for this process now, so saving the state would race with the test.
    if STATE["fail_on"] and re.search(STATE["fail_on"], f"{method} {path}"):
        raise HttpError(502, "Server Error")
    if (method, path) == ("GET", "user"):
        return {"login": "gm"}
    if (method, path) == ("POST", "user/repos"):
        git("init", "--bare", "--initial-branch=main")
        STATE["repository"] = {"private": body["private"], "default_branch": "orders", "has_issues": True}
        return STATE["repository"]
    found(STATE["repository"] if url.path.startswith("repos/gm/club") else None)
    for verb, pattern, needs, handler in ROUTES:
        if verb == method and (match := pattern.fullmatch(url.path.removeprefix("repos/gm/club"))):
            if TOKEN and not {needs, needs.replace(":read", ":write")} & {"metadata:read", *TOKEN.split(",")}:
                raise HttpError(403, "Resource not accessible by integration")
            return handler(*match.groups(), query=dict(parse_qsl(url.query)), body=body)
    raise HttpError(404, "Not Found")


def main(command, *arguments):
    options = dict(zip(arguments, arguments[1:], strict=False))  # noqa: RUF007
    if command == "auth":
        (HUB / "state.json").write_text(json.dumps(STATE | {"logged_in": sys.stdin.read() == "good-token"}))
        return 0
    if not TOKEN and (os.environ.get("GITHUB_ACTIONS") or not STATE["logged_in"]):
        print("To get started with GitHub CLI, please run:  gh auth login", file=sys.stderr)
        return 4
    try:
        if command == "secret":
            found(STATE["environments"].get(options["--env"]))["secrets"][options["set"]] = sys.stdin.read()
            return 0
        assert command == "api"
        path = next(argument for argument in arguments if argument.startswith(("repos/", "user", "orgs/")))
        body = json.load(sys.stdin) if "--input" in options else None
        body = dict([options["-f"].split("=")]) if "-f" in options else body
        result = answer(options.get("--method", "POST" if body else "GET"), path, body)
        print("" if result is None else json.dumps(result), end="")
        return 0
    except HttpError as error:
        code, message = error.args
        print(json.dumps({"message": message}), end="")
        print(f"gh: {message} (HTTP {code})", file=sys.stderr)
        return 1
    finally:
        (HUB / "state.json").write_text(json.dumps(STATE))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
