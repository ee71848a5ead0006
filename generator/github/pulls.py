"""Open pull requests to `orders`, and what each would add. They are fetched and read, never checked out."""

import re
from dataclasses import dataclass
from datetime import datetime

from generator.github.api import GitHub, GitHubFailed
from generator.github.git import Git, GitFailed
from generator.github.ordersbranch import REGULAR, Files, OrdersBranch
from generator.orders.orderfile import SIZE_LIMIT

CONTEXT = "finishpost/orders"
MOST_FILES = 20
_ORDER_PATH = re.compile(r"(?:[a-z0-9][a-z0-9_-]{0,39}/)?[^\W_][\w .-]{0,90}\.yaml")


@dataclass(frozen=True)
class Pull:
    number: int
    head: str
    opened: datetime
    files: Files
    fault: str | None
    """Why it is not sound. This is public, so it holds no word of the author's."""


def open_pulls(github: GitHub, git: Git, branch: OrdersBranch) -> list[Pull]:
    listed = sorted(github.every("pulls?base=orders&state=open"), key=lambda pull: int(pull["number"]))
    refs = {int(pull["number"]): f"refs/finishpost/pull/{int(pull['number'])}" for pull in listed}
    if refs:
        wanted = "\n".join(f"+refs/pull/{number}/head:{ref}" for number, ref in refs.items())
        try:
            git.run("fetch", "--quiet", "--no-tags", "--stdin", "origin", data=wanted.encode())
        except GitFailed as failure:
            raise GitHubFailed(failure.reason.rstrip("."), remedy=failure.remedy) from None
    pulls = []
    for pull, (number, ref) in zip(listed, refs.items(), strict=True):
        # What we fetched is what we judge, mark and merge, even if the author pushed after the listing.
        head = git.run("rev-parse", ref)
        if not git.contains(str(branch.tip), head):
            pulls.append(Pull(number, head, datetime.fromisoformat(pull["created_at"]), *_added(git, branch, head)))
    return pulls


def _added(git: Git, branch: OrdersBranch, head: str) -> tuple[Files, str | None]:
    commits = git.run("rev-list", "--parents", f"--max-count={MOST_FILES + 1}", f"{branch.tip}..{head}").splitlines()
    if len(commits) > MOST_FILES or any(len(line.split()) != 2 for line in commits):
        return {}, "its commits do not run in a short, straight line from the orders branch"
    added: dict[str, str] = {}
    taken = {name.casefold() for name in branch.paths}
    for commit, parent in map(str.split, commits):
        changes = git.names("diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", parent, commit)
        for about, path in zip(changes[::2], changes[1::2], strict=True):
            _, mode, _, blob, status = about.split()
            if status != "A" or path.casefold() in taken:
                return {}, "it changes or removes a file, and may only add new ones"
            if mode != REGULAR or not _ORDER_PATH.fullmatch(path):
                return {}, "it adds something other than a regular file RACE/NAME.yaml or NAME.yaml"
            added[path] = blob
            taken.add(path.casefold())
    if not 0 < len(added) <= MOST_FILES:
        return {}, f"it must add from 1 to {MOST_FILES} order files"
    if any(int(git.run("cat-file", "-s", blob)) > SIZE_LIMIT for blob in added.values()):
        return {}, "one of its files is too large for an order"
    return dict(zip(added, git.blobs(list(added.values())), strict=True)), None


def mark(github: GitHub, pull: Pull) -> None:
    """GitHub allows a commit 1,000 statuses, so only a change is posted."""
    said = f"Do not merge: {pull.fault}." if pull.fault else "Sound: it only adds a member's orders."
    status = {"context": CONTEXT, "state": "failure" if pull.fault else "success", "description": said}
    posted = github.call("GET", f"commits/{pull.head}/status")["statuses"]
    if not any(status.items() <= old.items() for old in posted):
        github.call("POST", f"statuses/{pull.head}", status)
