"""Running git."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from generator.github.programs import GET, find_program
from generator.keys.clubkey import VARIABLE
from generator.parsing.text import one_line
from generator.refusal import Refusal, Remedy

TIMEOUT_SECONDS = 300
EXPIRED = "your login to GitHub has expired, or was withdrawn"
_SETTINGS = ("user.name=finishpost", "user.email=finishpost@invalid", "commit.gpgsign=false", "core.quotepath=false")
_RESTYLING = ("CLICOLOR_FORCE", "GH_FORCE_TTY", "GH_DEBUG", "GH_HOST")
"""These would have gh colour its answers, add to them, or ask another host."""
_OVER_THE_NETWORK = ("fetch", "push", "clone", "ls-remote")
_NOT_INHERITED = (VARIABLE, "FINISHPOST_MAIL_PASSWORD", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", *_RESTYLING)


class GitFailed(Refusal):
    pass


def git_program() -> str:
    if not (program := find_program("git")):
        raise GitFailed("a club on GitHub needs git, which is not on this computer.", remedy=GET["git"])
    return program


def run_program(
    command: Sequence[str], folder: Path | None, data: bytes, env: Mapping[str, str]
) -> subprocess.CompletedProcess[bytes]:
    """No shell, no prompt, and no sight of the club's key."""
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    try:
        return subprocess.run(
            command, cwd=folder, input=data, env=inherited | dict(env), capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 1, b"", b"no answer in time")


@dataclass(frozen=True)
class Git:
    root: Path
    env: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _credentials(self) -> tuple[str, ...]:
        """When gh is logged in it is the only helper, or git would hand its token to the computer's own to store."""
        gh = find_program("gh")
        if not gh or run_program([gh, "auth", "token", "--hostname", "github.com"], None, b"", {}).returncode:
            return ()
        return "credential.https://github.com.helper=", "credential.https://github.com.helper=!gh auth git-credential"

    def output(self, *arguments: str, data: bytes = b"") -> bytes:
        program = git_program()
        settings = [*_SETTINGS, *(self._credentials if arguments[0] in _OVER_THE_NETWORK else ())]
        command = [program, *(part for setting in settings for part in ("-c", setting)), *arguments]
        done = run_program(command, self.root, data, {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C", **self.env})
        if done.returncode:
            said = one_line(done.stderr.decode(errors="replace"))[:400].rstrip(".")
            failed = f"git {arguments[0]} failed ({said})."
            if b"fatal: Authentication failed" in done.stderr:
                raise GitFailed(f"{EXPIRED}.", remedy=Remedy("log in again"))
            if arguments[0] in _OVER_THE_NETWORK:
                raise GitFailed(f"{failed} Check the connection and your login.", remedy=Remedy("log in"))
            raise GitFailed(failed)
        return done.stdout

    def run(self, *arguments: str, data: bytes = b"") -> str:
        return self.output(*arguments, data=data).decode(errors="surrogateescape").strip("\r\n")

    def succeeds(self, *arguments: str, data: bytes = b"") -> bool:
        try:
            self.output(*arguments, data=data)
        except GitFailed:
            return False
        return True

    def names(self, *arguments: str) -> list[str]:
        """For a command that was given -z."""
        return [name for name in self.run(*arguments).split("\0") if name]

    def commit_of(self, ref: str) -> str | None:
        return self.run("for-each-ref", "--format=%(objectname)", ref) or None

    def contains(self, tip: str, commit: str) -> bool:
        return self.succeeds("merge-base", "--is-ancestor", commit, tip)

    def with_index(self, index: Path, work_tree: Path | None = None) -> "Git":
        """The same repository, with an index and files of its own, so that the GM's are left alone."""
        tree = {"GIT_WORK_TREE": str(work_tree)} if work_tree else {}
        return Git(work_tree or self.root, {"GIT_DIR": str(self.root / ".git"), "GIT_INDEX_FILE": str(index), **tree})

    def commit_index(self, parents: Sequence[str], message: str) -> str:
        """The first parent itself, if there would be nothing new."""
        tree = self.run("write-tree")
        if len(parents) == 1 and tree == self.run("rev-parse", f"{parents[0]}^{{tree}}"):
            return parents[0]
        return self.run("commit-tree", tree, *(part for parent in parents for part in ("-p", parent)), "-m", message)

    def blobs(self, hashes: Sequence[str]) -> list[bytes]:
        stream, at, blobs = self.output("cat-file", "--batch", data="\n".join(hashes).encode()), 0, []
        for _ in hashes:
            start = stream.index(b"\n", at) + 1
            size = int(stream[at:start].split()[2])
            blobs.append(stream[start : start + size])
            at = start + size + 1
        return blobs
