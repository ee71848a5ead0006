"""Who sent a file to `orders`, and when, as GitHub itself tells it. A commit's own author is whatever was typed."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from generator.club.club import Account
from generator.github.api import PAGE, GitHub
from generator.github.git import Git, GitFailed
from generator.github.ordersbranch import OrdersBranch
from generator.github.posts import Author

A_SECOND = timedelta(seconds=1)
"""GitHub cuts its times down to the second, so a thing may have come this much later."""


@dataclass(frozen=True)
class Sender:
    author: Author
    came: datetime


def when_it_came(git: Git, head: str, opened: datetime, latest: datetime) -> datetime:
    """A pull request's content came when it was opened, unless its last commit says that it was made later."""
    try:
        committed = datetime.fromisoformat(git.run("log", "-1", "--format=%cI", head))
    except (GitFailed, ValueError):
        return min(opened, latest)
    return min(max(opened, committed), latest)


class Senders:
    """It reads the last hundred changes to the branch, and each list only once."""

    def __init__(self, github: GitHub, branch: OrdersBranch) -> None:
        self.github, self.branch, self.git = github, branch, branch.git

    def of(self, name: str) -> Sender | None:
        """Whoever last changed that file. None if GitHub does not say."""
        path = f":(literal){self.branch.paths[name]}"
        commit, *parents = self.git.run(
            "log", "-1", "--first-parent", "--format=%H%n%P", str(self.branch.tip), "--", path
        ).split()
        change = next((one for one in self._changes if self._brought(one, commit)), None)
        if change is None or change["actor"] is None:
            return None
        at = datetime.fromisoformat(change["timestamp"])
        if change["activity_type"] == "push":
            # Whoever pushes a merge may only be passing on what another wrote.
            actor = Account(change["actor"]["id"], change["actor"]["login"])
            return Sender(Author(actor, is_insider=True), at) if len(parents) == 1 else None
        pull = next(
            (one for one in self._closed_pulls if one["merged_at"] and one["merge_commit_sha"] == change["after"]), None
        )
        if pull is None:
            return None
        opened = datetime.fromisoformat(pull["created_at"])
        return Sender(Author.of(pull), when_it_came(self.git, pull["head"]["sha"], opened, at))

    def _brought(self, change: Any, commit: str) -> bool:
        after, before = self._ages.get(change["after"]), self._ages.get(change["before"])
        return after is not None and before is not None and after <= self._ages[commit] < before

    @cached_property
    def _ages(self) -> dict[str, int]:
        commits = self.git.run("rev-list", "--first-parent", str(self.branch.tip)).split()
        return {commit: age for age, commit in enumerate(commits)}

    @cached_property
    def _changes(self) -> Any:
        return self.github.call("GET", f"activity?ref=refs/heads/orders&per_page={PAGE}")

    @cached_property
    def _closed_pulls(self) -> Any:
        return self.github.call("GET", f"pulls?base=orders&state=closed&sort=updated&direction=desc&per_page={PAGE}")
