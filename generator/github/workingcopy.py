"""A club that is set up for GitHub is worked on in a copy, made from fresh `main` and `orders`.

The push is the lock and the only commit point. Work that was not pushed dies with its copy, so the GM's folder
never holds a turn that GitHub does not.
"""

import re
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from generator.club import disk
from generator.club.club import Club, Remote
from generator.github.api import GitHub, GitHubFailed
from generator.github.git import Git, GitFailed
from generator.github.ordersbranch import Files, Mirror, OrdersBranch
from generator.post import inbox
from generator.post.orderfile import SIZE_LIMIT
from generator.typed.refusal import Refusal, listed
from generator.typed.remedies import Remedy

T = TypeVar("T")
ATTEMPTS = 5
MAIN, ORDERS = "refs/remotes/origin/main", "refs/remotes/origin/orders"
_TYPED_BY_THE_GM = re.compile(r"games/(club|[^/]+/race)\.yaml")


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
        self.main_tip, orders_tip = fetch(self.git)
        _catch_up(self.git, self.main_tip, founding=founding is not None)
        self.base = self.git.run("rev-parse", "HEAD")
        (scratch / "main").mkdir()
        self.tree = self.git.with_index(scratch / "index", scratch / "main")
        self.tree.run("read-tree", self.base)
        self.tree.run("checkout-index", "--all")
        super().__init__(scratch / "main", home.root, home.inbox)
        remote = founding or self.register.github
        if remote is None:
            raise Refusal("the club on GitHub is not set up.", remedy=Remedy("set up github", value="OWNER/NAME"))
        self.remote, self.github = remote, GitHub(remote.repository)
        self.merged: list[str] = []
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
            self.mirror = Mirror(home.inbox, home.root / ".git" / "finishpost-orders.json")
            if orders_tip is None:
                self.mirror.laid = {}  # A branch made anew starts from all that this computer has.
            self.inbox = scratch / "orders"
            self.branch.lay_out(self.inbox, self.mirror.own_files(self.branch.files))

    def push(self, message: str) -> bool:
        """False if someone else pushed first. Both branches go together, so a newly merged order also stops it."""
        self.tree.run("add", "--all", "--force")
        tips = {"main": self.tree.commit_index([self.base], message)}
        before = {"main": self.main_tip}
        files = self._publishable()
        if self.branch:
            tips["orders"] = self.branch.commit(
                self.scratch / "orders-index", files | self.fixtures, self.merged, message
            )
            before["orders"] = self.branch.tip
        if tips != before and not self._pushed(tips, before):
            return False
        self.main_tip = tips["main"]
        self.git.succeeds("merge", "--quiet", "--ff-only", tips["main"])  # If not now, the next command catches up.
        if self.branch:
            self.mirror.update(inbox.snapshot(self.inbox), files)
        return True

    def look(self) -> None:
        """End a command that only reads."""
        if self.branch:
            self.mirror.update(inbox.snapshot(self.inbox), self.branch.files)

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
            if shutil.which("gh"):
                raise
            return  # Without gh we have only the GM's word at set-up.
        if not private:
            raise Refusal(
                f"{self.remote.repository} is public, and this club's orders are plain, so anyone could read them. "
                "Make the repository private, or seal the club.",
                remedy=Remedy("go sealed"),
            )


def _catch_up(git: Git, tip: str | None, *, founding: bool) -> None:
    """Commit the GM's own edits, and merge GitHub's main. Nothing is rebased, forced or discarded."""
    if (git.root / ".git" / "MERGE_HEAD").exists():
        git.run("merge", "--abort")
    edited = git.names("diff", "--name-only", "--diff-filter=M", "-z", "HEAD", "--", "games")
    if typed := [name for name in edited if _TYPED_BY_THE_GM.fullmatch(name)]:
        git.run("commit", "--quiet", "--no-verify", "-m", "The GM's edits", "--", *typed)
    if tip is None:
        if not founding:
            raise Refusal("the branch `main` is missing from GitHub.", remedy=Remedy("set up github"))
        return
    try:
        git.run(
            "merge", "--quiet", "--ff", "--no-edit", "--no-verify", *["--allow-unrelated-histories"] * founding, tip
        )
    except GitFailed as failure:
        clashes = git.names("diff", "--name-only", "--diff-filter=U", "-z")
        if not clashes or not all(_TYPED_BY_THE_GM.fullmatch(name) for name in clashes):
            git.succeeds("merge", "--abort")
            raise Refusal(
                f"this folder has changes that clash with GitHub's: {failure.reason} "
                "Keep it as it is, and work in a fresh one.",
                remedy=Remedy("clone"),
            ) from None
        kept = [name.replace(".yaml", f".mine-{git.run('rev-parse', '--short', 'HEAD')}.yaml") for name in clashes]
        for name, copy in zip(clashes, kept, strict=True):
            disk.write(git.root / copy, git.output("show", f"HEAD:{name}"))
        git.run("checkout", tip, "--", *clashes)
        git.run("commit", "--quiet", "--no-verify", "--no-edit")
        raise Refusal(
            f"{listed(clashes)} was changed both here and on GitHub. It is now GitHub's, and yours is kept as "
            f"{listed(kept)}. Make your edit again if you still want it, and repeat the command."
        ) from None


def on_github(home: Club, message: str, job: Callable[[WorkingCopy], T], founding: Remote | None = None) -> T:
    """For a caller that holds the lock. After a rejected push the work is dropped, and done again."""
    for _ in range(ATTEMPTS):
        with TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
            club = WorkingCopy(home, Path(scratch), founding)
            result = job(club)
            club.save()
            if club.push(message):
                return result
    raise Refusal(f"GitHub's copy changed {ATTEMPTS} times while this ran, so nothing was done. Try again.")
