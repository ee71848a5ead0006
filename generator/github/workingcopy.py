"""A club that is set up for GitHub is worked on in a copy, made from fresh `main` and `orders`.

The push is the lock and the only commit point. Work that was not pushed dies with its copy, so the GM's folder
never holds a turn that GitHub does not, and is touched only after a push.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from generator.club import disk
from generator.club.club import Club, Remote
from generator.club.race import Race
from generator.github.api import GitHub, GitHubFailed
from generator.github.git import Git, GitFailed
from generator.github.gmfolder import GMFolder
from generator.github.ordersbranch import Files, Mirror, OrdersBranch
from generator.github.pin import other_version, pinned
from generator.github.posts import Issue, listed_issues
from generator.github.programs import find_program
from generator.github.putback import put_back
from generator.github.senders import A_SECOND, Senders
from generator.github.spoilers import spoiler_in
from generator.github.writers import Writers
from generator.orders import inbox
from generator.orders.orderfile import SIZE_LIMIT
from generator.outcomes import Outcome, nothing_done
from generator.outcomes.github import FilePutBack
from generator.refusal import Refusal, Remedy

ATTEMPTS = 5
KEPT = "finishpost-copy"
MAIN, ORDERS = "refs/remotes/origin/main", "refs/remotes/origin/orders"


def fetch(git: Git) -> tuple[str | None, str | None]:
    """The tips of `main` and `orders` on GitHub."""
    heads = [
        line.split()[1] for line in git.run("ls-remote", "origin", "refs/heads/main", "refs/heads/orders").splitlines()
    ]
    refs = {ref: f"refs/heads/{ref.rpartition('/')[2]}" for ref in (MAIN, ORDERS)}
    if wanted := [f"+{head}:{ref}" for ref, head in refs.items() if head in heads]:
        git.run("fetch", "--quiet", "--no-tags", "origin", *wanted)
    main, orders = (git.commit_of(ref) if head in heads else None for ref, head in refs.items())
    return main, orders


class WorkingCopy(Club):
    def __init__(self, home: Club, scratch: Path, founding: Remote | None = None) -> None:
        """`founding` is given by set-up, for which the branches need not exist yet."""
        self.git, self.scratch = Git(home.root), scratch
        if not (home.root / ".git").exists():
            raise GitFailed("this folder is not connected to GitHub.", remedy=Remedy("clone"))
        if self.git.run("branch", "--show-current") != "main":
            raise GitFailed("this folder is not on the branch main, where the club is kept. Switch back to main.")
        head = self.git.run("rev-parse", "HEAD")
        kept = home.root / ".git" / KEPT if os.access(home.root / disk.LOCK, os.W_OK) else scratch / KEPT
        # Each of these looks at every file of every race, so they are done while we wait for GitHub.
        with ThreadPoolExecutor() as pool:
            gms, as_here = pool.submit(GMFolder, self.git, scratch), pool.submit(self._laid_out, kept, head)
            self.main_tip, orders_tip = fetch(self.git)
        if self.main_tip is None and not founding:
            raise Refusal("the branch `main` is missing from GitHub.", remedy=Remedy("set up github"))
        (scratch / "main").mkdir()
        self.gms, self.tree = gms.result(), self.git.with_index(scratch / "index", scratch / "main")
        self.base = self.gms.joined_with(self.main_tip, self.tree, founding=founding is not None)
        self.tree = as_here.result() if self.base == head else self._laid_out(kept, self.base)
        behind = (
            self.git.names("diff", "--name-only", "-z", self.gms.head, self.base, "--", "games")
            if self.base != self.gms.head
            else []
        )
        self.put_back = put_back(self.tree.root, self.gms, behind)
        for name in self.gms.unreadable:
            disk.write(self.tree.root / name, (home.root / name).read_bytes())
        super().__init__(self.tree.root, home.root, home.inbox)
        remote = founding or self.register.github
        if remote is None:
            raise Refusal("the club on GitHub is not set up.", remedy=Remedy("set up github", value="OWNER/NAME"))
        self.remote, self.github = remote, GitHub(remote.repository)
        self.writers = Writers(self.github)
        self.is_doing_a_task = False
        self.merged: list[str] = []
        self.came: dict[str, datetime] = {}
        """When each file that this copy has added to the inbox reached GitHub."""
        self.fixtures: Files = {}
        """Files for `orders` that are not orders, such as its workflow."""
        self.branch: OrdersBranch | None = None
        if remote.takes_orders:
            if orders_tip is None and not founding:
                raise Refusal(
                    "the branch `orders` is missing from GitHub. Restore it there, or set the club up again.",
                    remedy=Remedy("set up github"),
                )
            self.branch = OrdersBranch(self.git, orders_tip)
            self.senders = Senders(self.github, self.branch)
            self.mirror = Mirror(home.inbox, home.root / ".git" / "finishpost-orders.json")
            if orders_tip is None:
                self.mirror.laid = {}  # A branch made anew starts from all that this computer has.
            self.inbox = scratch / "orders"
            self.branch.lay_out(self.inbox, self.mirror.own_files(self.branch.files))

    def _laid_out(self, folder: Path, commit: str) -> Git:
        """The copy is kept between commands, under the club's lock, so that only what has changed is written."""
        tree = self.git.with_index(folder / "index", folder / "main")
        for afresh in (False, True):
            if afresh:
                shutil.rmtree(folder)
            tree.root.mkdir(parents=True, exist_ok=True)
            if tree.succeeds("read-tree", "--reset", "-u", commit) and tree.succeeds("clean", "-ffdxq"):
                return tree
        raise GitFailed(f"git cannot make a copy of the club in {folder}. Check that there is room on the disk.")

    def push(self, message: str) -> bool:
        """False if someone else pushed first. Both branches go together, so a newly merged order also stops it."""
        self.tree.run("add", "--all", "--force")
        if self.gms.unreadable:
            self.tree.run("reset", "--quiet", self.base, "--", *self.gms.unreadable)
        tips = {"main": self.tree.commit_index([self.base], message)}
        before = {"main": self.main_tip}
        files = self._publishable()
        if self.branch:
            tips["orders"] = self.branch.commit(
                self.scratch / "orders-index", files | self.fixtures, self.merged, message
            )
            before["orders"] = self.branch.tip
        is_the_workflow = os.environ.get("GITHUB_ACTIONS") == "true"
        if tips != before and not is_the_workflow and (refusal := other_version(pinned(self.root))):
            raise Refusal(f"{refusal.reason} Nothing was changed.", remedy=refusal.remedy)
        if tips != before and not self._pushed(tips, before):
            return False
        self.main_tip = tips["main"]
        if self.branch:
            self.mirror.update(inbox.snapshot(self.inbox), files)
        return True

    @cached_property
    def open_issues(self) -> list[Issue]:
        return listed_issues(self.github, "state=open")

    def page_to_delete(self, name: str) -> Remedy:
        """For a file in the inbox that is on the branch."""
        path = quote(self.branch.paths.get(name, name) if self.branch else name, errors="replace")
        return Remedy("open on github", value=f"{self.github.repository}/delete/orders/{path}")

    def spoiler_in(self, race: Race) -> Refusal | None:
        return spoiler_in(self, self.github, race)

    def came_at(self, label: str) -> datetime | None:
        name = inbox.file_of(label).removeprefix("orders/")
        came = self.came.get(name)
        if came is None and self.branch and name in self.branch.files:
            with suppress(GitHubFailed):
                came = sender.came if (sender := self.senders.of(name)) else None
        return came + A_SECOND if came else None

    def cautions(self) -> list[Outcome]:
        """For an operation that only looks."""
        return [*self.gms.cautions(), *(FilePutBack(file, pushed=False) for file in self.put_back)]

    def strayed(self) -> list[Outcome]:
        return self.gms.strayed(self.put_back)

    def _pushed(self, tips: dict[str, str], before: dict[str, str | None]) -> bool:
        try:
            self.git.run(
                "push", "--quiet", "--atomic", "origin", *(f"{tip}:refs/heads/{name}" for name, tip in tips.items())
            )
        except GitFailed:
            now = dict(zip(("main", "orders"), fetch(self.git), strict=True))
            if all(now[name] == before[name] for name in tips):
                raise
            # The push may have gone through, and only its answer been lost.
            changed = [name for name in tips if tips[name] != before[name]]
            return all(self.git.contains(str(now[name]), tips[name]) for name in changed)
        return True

    def _publishable(self) -> Files:
        """The inbox, less any file that is too large for an order, or would show one to the repository's readers."""
        if self.branch is None:
            return {}
        there, files = self.branch.files, inbox.snapshot(self.inbox)
        plain = [name for name, data in files.items() if there.get(name) != data and not inbox.is_sealed(data)]
        kept_here = [name for name in plain if self.register.sealed or len(files[name]) > SIZE_LIMIT]
        if plain != kept_here:
            self.require_private()
        for name in kept_here:
            del files[name]
        return files | {name: there[name] for name in kept_here if name in there}

    def require_private(self) -> None:
        try:
            private = self.github.is_private()
        except GitHubFailed:
            if find_program("gh"):
                raise
            return  # Without gh we have only the GM's word at set-up.
        if not private:
            raise Refusal(
                f"{self.remote.repository} is public, and this club's orders are plain, so anyone could read them. "
                "Make the repository private, or seal the club.",
                remedy=Remedy("go sealed"),
            )


@contextmanager
def working_copy(home: Club, founding: Remote | None = None) -> Iterator[WorkingCopy]:
    with TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
        yield WorkingCopy(home, Path(scratch), founding)


def on_github(
    home: Club, message: str, job: Callable[[WorkingCopy], list[Outcome]], founding: Remote | None = None
) -> list[Outcome]:
    """For a caller that holds the lock. After a rejected push the work is dropped, and done again."""
    for _ in range(ATTEMPTS):
        with working_copy(home, founding) as club:
            club.gms.clear_the_way(club.base)
            outcomes = job(club)
            if nothing_done(outcomes):
                return outcomes
            club.save()
            if club.push(message):
                mended = [FilePutBack(file, pushed=True) for file in club.put_back]
                return [*mended, *outcomes, *club.gms.catch_up(str(club.main_tip), club.put_back)]
    raise Refusal(f"GitHub's copy changed {ATTEMPTS} times while this ran, so nothing was done. Try again.")
