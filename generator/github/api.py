"""GitHub's API, through `gh`. Only what gh 2.23 can do is used, since that is Debian 12's."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from generator.english import quoted
from generator.github.git import EXPIRED, run_program
from generator.github.programs import GET, find_program
from generator.parsing.text import one_line
from generator.refusal import Refusal, Remedy

PAGE = 100
_VERSION = "X-GitHub-Api-Version: 2022-11-28"
"""A later one no longer says which commit merged a pull request."""


class GitHubFailed(Refusal):
    def __init__(self, reason: str, status: int | None = None, remedy: Remedy | None = None) -> None:
        super().__init__(reason, remedy=remedy)
        self.status = status

    @property
    def is_rate_limit(self) -> bool:
        return self.status == 429 or "rate limit" in self.reason


def read_repository(text: str) -> str:
    match = re.fullmatch(r"(?:(?:https://)?github\.com/)?([A-Za-z0-9][\w-]*/[\w-][\w.-]*?)(?:\.git)?/?", text, re.ASCII)
    if not match:
        raise Refusal(f"{quoted(text)} is not a repository. Write it as OWNER/NAME, such as ann/postal-athletics.")
    return match[1]


def git_url(repository: str) -> str:
    return f"https://github.com/{repository}.git"


def gh(*arguments: str, data: bytes = b"") -> bytes:
    program = find_program("gh")
    if not program:
        raise GitHubFailed("GitHub's `gh` is not installed", remedy=GET["gh"])
    done = run_program(
        [program, *arguments], None, data, {"GH_PROMPT_DISABLED": "1", "NO_COLOR": "1", "GH_NO_UPDATE_NOTIFIER": "1"}
    )
    if done.returncode == 4:
        raise GitHubFailed("gh is not logged in", remedy=Remedy("log in"))
    if done.returncode:
        said = one_line(done.stderr.decode(errors="replace"))[:300].removeprefix("gh: ")
        status = re.search(r"HTTP (\d{3})", said)
        if status and status[1] == "401":
            raise GitHubFailed(EXPIRED, 401, Remedy("log in again"))
        raise GitHubFailed(f"GitHub answered: {said}", int(status[1]) if status else None)
    return done.stdout


def api(method: str, path: str, body: object = None) -> Any:
    sending = ("--input", "-") if body is not None else ()
    data = json.dumps(body).encode() if sending else b""
    answer = gh("api", "--method", method, "--header", _VERSION, path, *sending, data=data)
    try:
        return json.loads(answer or "null")
    except ValueError:
        raise GitHubFailed("GitHub's answer was cut short") from None


@dataclass(frozen=True)
class GitHub:
    repository: str

    def call(self, method: str, path: str = "", body: object = None) -> Any:
        try:
            return api(method, f"repos/{self.repository}/{path}".rstrip("/"), body)
        except GitHubFailed as failure:
            if failure.status not in (301, 307) or method == "GET":
                raise
        # A repository that was renamed still answers a read under its old name.
        return api(method, f"repos/{self.call('GET')['full_name']}/{path}".rstrip("/"), body)

    def find(self, path: str = "") -> Any:
        """None if there is no such thing."""
        try:
            return self.call("GET", path)
        except GitHubFailed as failure:
            if failure.status == 404:
                return None
            raise

    def every(self, path: str) -> list[Any]:
        """Page by page, so that a failure on any page fails the whole list."""
        found: list[Any] = []
        for page in count(1):
            items = self.call("GET", f"{path}{'&' if '?' in path else '?'}per_page={PAGE}&page={page}")
            found += items
            if len(items) < PAGE:
                break
        return found

    @cached_property
    def about(self) -> Any:
        """The repository itself, as it was when this was first asked."""
        return self.call("GET")

    def is_private(self) -> bool:
        return bool(self.about["private"])

    def workflows(self) -> dict[str, Any]:
        """Those that GitHub lists, by their files' names."""
        listed = self.call("GET", f"actions/workflows?per_page={PAGE}")["workflows"]
        return {workflow["path"].rpartition("/")[2]: workflow for workflow in listed}

    def dispatch(self, workflow: str, **inputs: str) -> None:
        self.call("POST", f"actions/workflows/{workflow}/dispatches", {"ref": "main", "inputs": inputs})

    def runs(self, workflow: str, query: str) -> list[Any]:
        """The newest first, without those that a later run replaced."""
        found = self.call("GET", f"actions/workflows/{workflow}/runs?{query}")["workflow_runs"]
        return [run for run in found if run["conclusion"] != "cancelled"]

    def set_secret(self, name: str, environment: str, value: str) -> None:
        gh("secret", "set", name, "--env", environment, "--repo", self.repository, data=value.encode())
