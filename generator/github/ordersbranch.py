"""The `orders` branch, read and written as data. It is never checked out, so nothing in it can run or lead anywhere."""

import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from generator.club import disk
from generator.github.git import Git
from generator.orders import inbox
from generator.orders.orderfile import SIZE_LIMIT

Files = dict[str, bytes]
REGULAR = "100644"


class OrdersBranch:
    def __init__(self, git: Git, tip: str | None) -> None:
        self.git, self.tip = git, tip
        self.parent = tip
        """Of the next commit. For a branch that has yet to be made, there may be none."""
        self.paths: dict[str, str] = {}
        """The branch's own name for each file, by the safe name that it has here."""
        self.files: Files = {}
        self.irregular: list[str] = []
        wanted = {}
        for entry in git.names("ls-tree", "-r", "-l", "-z", tip) if tip else ():
            about, path = entry.split("\t", 1)
            mode, _, blob, size = about.split()
            if any(inbox.is_ignored(part) for part in path.split("/")):
                continue
            name = "/".join(re.sub(r'[\\:*?"<>|\x00-\x1f]', "_", part)[:100] for part in path.split("/")[:2])
            self.paths[name] = path
            if not mode.startswith("100") or path.count("/") > 1:
                self.irregular.append(name)
            elif int(size) > SIZE_LIMIT:
                self.files[name] = b" " * (SIZE_LIMIT + 1)  # Enough for the inbox to refuse it by its size.
            else:
                wanted[name] = blob
        self.files.update(zip(wanted, git.blobs(list(wanted.values())), strict=True))

    def begin_from(self, main: str, index: Path) -> None:
        """Start the branch with `main`'s workflows alone, since a workflow's token can push no others."""
        git = self.git.with_index(index)
        git.run("read-tree", "--prefix=.github/workflows/", f"{main}:.github/workflows")
        self.parent = git.commit_index([main], "Keep only the workflows, for players' orders")

    def lay_out(self, folder: Path, own: Files) -> None:
        """A link becomes an empty folder, which the inbox sets aside just the same."""
        folder.mkdir()
        for name in self.irregular:
            (folder / name).mkdir(parents=True, exist_ok=True)
        for name, data in (self.files | own).items():
            if name not in self.irregular:
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_bytes(data)

    def commit(self, index: Path, files: Files, merged: Sequence[str], message: str) -> str:
        git = self.git.with_index(index)
        git.run("read-tree", self.parent or "--empty")
        entries = [f"0 {'0' * 40}\t{self.paths[name]}" for name in self.files if name not in files]
        for name, data in files.items():
            if self.files.get(name) != data:
                blob = git.run("hash-object", "-w", "--stdin", "--no-filters", data=data)
                entries.append(f"{REGULAR} {blob}\t{self.paths.get(name, name)}")
        git.run("update-index", "-z", "--index-info", data=os.fsencode("".join(f"{entry}\0" for entry in entries)))
        return git.commit_index([*([self.parent] if self.parent else []), *merged], message)


class Mirror:
    """The GM's own `orders/`: a copy of the branch, into which the GM may also drop files.

    A file that goes missing here comes back, because a missing folder must never cost an order.
    """

    def __init__(self, folder: Path, memo: Path) -> None:
        self.folder, self.memo = folder, memo
        self.found = inbox.snapshot(folder)
        self.laid: dict[str, str] = json.loads(memo.read_bytes()) if memo.exists() else {}

    def own_files(self, branch: Files) -> Files:
        """What the GM added or edited. If the branch changed the same file, both versions are kept."""
        own = {}
        for name, data in self.found.items():
            if _hash(data) != self.laid.get(name) and data != branch.get(name):
                clash = name in branch and _hash(branch[name]) != self.laid.get(name)
                own[f"{name}-{_hash(data)[:6]}.yaml" if clash else name] = data
        return own

    def update(self, files: Files, branch: Mapping[str, bytes]) -> None:
        now = inbox.snapshot(self.folder)
        for name in sorted({*files, *self.found}, key=lambda name: name not in files):
            if now.get(name) == self.found.get(name) != files.get(name):
                if name in files:
                    disk.write(self.folder / name, files[name])
                else:
                    (self.folder / name).unlink()
        laid = {name: _hash(data) for name, data in branch.items()}
        if laid != self.laid:
            disk.write(self.memo, json.dumps(laid))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
