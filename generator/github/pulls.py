"""Open pull requests, and what each would add. They are fetched and read, never checked out."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from engine.game import Lane
from generator.github.api import GitHubFailed
from generator.github.git import Git, GitFailed
from generator.github.ordersbranch import REGULAR, Files, OrdersBranch
from generator.github.posts import Author
from generator.github.senders import when_it_came
from generator.github.workingcopy import WorkingCopy
from generator.orders import inbox
from generator.orders.orderfile import SIZE_LIMIT
from generator.refusal import Refusal

MOST_FILES = 20
_ORDER_PATH = re.compile(r"(?:[a-z0-9][a-z0-9_-]{0,39}/)?[^\W_][\w .-]{0,90}\.ya?ml")


@dataclass(frozen=True)
class Pull:
    number: int
    head: str
    opened: datetime
    came: datetime
    """When its last commit came."""
    author: Author
    files: Files
    """What accepting it would file. For a typed order in a sealed club, that is its sealed copy."""
    fault: str | None = None
    """Why it is not sound. This goes in the log, so it holds no word of the author's."""
    detail: Refusal | None = None
    """More of why, for its author. It depends on nothing that is secret."""
    is_unsafe: bool = False
    """Merging it would do harm, or put an order where it is not read."""
    is_typed: bool = False
    written_for: tuple[tuple[str, str, Lane], ...] = ()
    """The race, turn and lane of each of its orders."""
    orders: tuple[tuple[str, Lane], ...] = ()
    """The race and lane of each that is for an open turn."""
    is_too_late: bool = False
    """Each is for a turn that has been played."""


def open_pulls(club: WorkingCopy, branch: OrdersBranch, now: datetime) -> list[Pull]:
    """Those to `orders`, and any other that has an order in it."""
    git, listed = club.git, sorted(club.github.every("pulls?state=open"), key=lambda pull: int(pull["number"]))
    refs = {int(pull["number"]): f"refs/finishpost/pull/{int(pull['number'])}" for pull in listed}
    if refs:
        wanted = "\n".join(f"+refs/pull/{number}/head:{ref}" for number, ref in refs.items())
        try:
            git.run("fetch", "--quiet", "--no-tags", "--stdin", "origin", data=wanted.encode())
        except GitFailed as failure:
            raise GitHubFailed(failure.reason.rstrip("."), remedy=failure.remedy) from None
    pulls = []
    for one, (number, ref) in zip(listed, refs.items(), strict=True):
        # What we fetched is what we judge, mark and merge, even if the author pushed after the listing.
        head = git.run("rev-parse", ref)
        opened = datetime.fromisoformat(one["created_at"])
        pull = Pull(number, head, opened, when_it_came(git, head, opened, now), Author.of(one), {})
        if one["base"]["ref"] != "orders":
            if _adds_an_order(git, club.base, head):
                fault = "it has an order in it, and orders go to the branch `orders`"
                pulls.append(replace(pull, fault=fault, is_unsafe=True))
        elif head not in club.merged and not git.contains(str(branch.tip), head):
            files, why_not = _added(git, branch, head)
            pulls.append(replace(pull, files=files, fault=why_not, is_unsafe=why_not is not None))
    return pulls


def _adds_an_order(git: Git, main: str, head: str) -> bool:
    """An order deep in another folder is someone's example, and not a player's."""
    changes = git.names("diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", "--diff-filter=A", main, head)
    blobs = [
        about.split()[3]
        for about, path in zip(changes[::2], changes[1::2], strict=True)
        if about.split()[1] == REGULAR
        and path.lower().endswith(inbox.ENDINGS)
        and (path.count("/") < 2 or path.startswith(("orders/", "games/")))
    ]
    small = [blob for blob in blobs[:MOST_FILES] if int(git.run("cat-file", "-s", blob)) <= SIZE_LIMIT]
    arrivals = (arrival for data in git.blobs(small) for arrival in inbox.arrivals_in("", data))
    return any(not isinstance(arrival.content, Refusal) for arrival in arrivals)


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
