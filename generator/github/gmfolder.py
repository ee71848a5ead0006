"""The GM's own folder of a club on GitHub: what they changed in it, and bringing it up to date after a push.

Until then it is only read. Its edits are committed and merged with an index and files of their own.
"""

import re
from collections.abc import Collection
from pathlib import Path

from generator.club import clubfile, disk, racefile
from generator.club.club import Club
from generator.disciplines import variants
from generator.english import listed
from generator.github.git import Git, GitFailed
from generator.outcomes import Caution, Fault, Outcome, said
from generator.parsing.text import one_line
from generator.referee.added_race import read_added_race
from generator.refusal import Refusal, Remedy

SETTINGS = re.compile(r"games/(club|[^/]+/race)\.yaml")
VARIANT = re.compile(rf"games/{variants.FOLDER}/[^/.]+\.(?i:ya?ml)")
"""These are the GM's to add, edit and delete. One that cannot be read stops only itself, so it is sent too."""
TYPED_BY_THE_GM = re.compile(f"{SETTINGS.pattern}|{VARIANT.pattern}")


class GMFolder:
    def __init__(self, git: Git, scratch: Path) -> None:
        self.git, self.head = git, git.run("rev-parse", "HEAD")
        self.obstacle: Refusal | None = None
        """Why the GM's changes cannot be joined with GitHub's."""
        self.clashes: list[str] = []
        changes = git.names("diff", "--name-status", "--no-renames", "-z", "HEAD", "--", "games")
        status = dict(zip(changes[1::2], changes[::2], strict=True))
        if (git.root / ".git" / "MERGE_HEAD").exists():
            self.obstacle, status = _in_the_way("a git merge is half done in this folder. Finish or abort it, or"), {}
        edited = [name for name, change in status.items() if change == "M" and SETTINGS.fullmatch(name)]
        others = git.names("ls-files", "--others", "--exclude-standard", "-z", "--", "games")
        staged = [name for name, change in status.items() if change == "A"]
        edited += [] if self.obstacle else [name for name in (*others, *staged) if self._starts_a_race(name)]
        self.unreadable = [name for name in edited if not self._can_be_read(name)]
        """Edits that would stop the workflows. They stay here, where they stop the same things and can be mended."""
        self.edits = [name for name in edited if name not in self.unreadable]
        self.edits += [] if self.obstacle else filter(VARIANT.fullmatch, (*status, *others))
        self.altered = [name for name, change in status.items() if change == "M" and name.endswith(".json")]
        self.deleted = [name for name, change in status.items() if change == "D" and name not in self.edits]
        self.added = [name for name in others if name.endswith((".json", "/race.yaml")) and name not in self.edits]
        self.with_edits = self._commit_edits(scratch / "edits-index") if self.edits else self.head

    def _starts_a_race(self, name: str) -> bool:
        is_race_file = SETTINGS.fullmatch(name) and name != clubfile.LABEL
        return bool(is_race_file) and not (self.git.root / name).with_name("turns").exists()

    def _can_be_read(self, name: str) -> bool:
        try:
            if name == clubfile.LABEL:
                clubfile.read_settings(Club(self.git.root).settings_text)
            elif self._starts_a_race(name):
                read_added_race((self.git.root / name).parent)
            else:
                racefile.read_settings(self.git.root / name, name)
        except Refusal:
            return False
        return True

    def _commit_edits(self, index: Path) -> str:
        git = self.git.with_index(index)
        git.run("read-tree", self.head)
        git.run("add", "--", *self.edits)
        return git.commit_index([self.head], "The GM's edits")

    def joined_with(self, tip: str | None, tree: Git, *, founding: bool) -> str:
        """A commit that holds both this folder's work and GitHub's. Nothing is rebased, forced or discarded."""
        ours = self.with_edits
        if tip is None:
            return ours
        if self.obstacle or tip == ours or self.git.contains(tip, ours):
            return tip
        if self.git.contains(ours, tip):
            return ours
        try:
            ancestor = self.git.run("merge-base", ours, tip)
        except GitFailed:
            ancestor = self.git.run("mktree")
            if not founding:
                self.obstacle = _in_the_way("this folder has no history in common with GitHub's. Keep it as it is, and")
                return tip
        tree.run("read-tree", "-i", "-m", "--aggressive", ancestor, ours, tip)
        tree.succeeds("merge-index", "-o", "-q", "git-merge-one-file", "-a")
        clashes = list(dict.fromkeys(entry.split("\t", 1)[1] for entry in tree.names("ls-files", "--unmerged", "-z")))
        if not all(map(TYPED_BY_THE_GM.fullmatch, clashes)):
            self.obstacle = _in_the_way(
                f"this folder clashes with GitHub's, in {listed(clashes)}. Keep it as it is, and"
            )
            return tip
        if clashes:
            self.clashes = clashes
            tree.run("reset", "--quiet", tip, "--", *clashes)
        return tree.commit_index([ours, tip], "Merge GitHub's changes")

    def cautions(self) -> list[Outcome]:
        """For an operation that only looks, and so is shown GitHub's version where the two cannot be joined."""
        clash = Refusal(f"{listed(self.clashes)} was changed both here and on GitHub, and this is from GitHub's.")
        return [Caution(refusal) for refusal in (self.obstacle, clash if self.clashes else None) if refusal]

    def clear_the_way(self, joined: str) -> None:
        """For an operation that writes. It must not run on settings that the GM thinks they have changed."""
        if self.obstacle:
            raise self.obstacle
        if self.clashes:
            mine = [name for name in self.clashes if (self.git.root / name).exists()]
            kept = [f"{name.rpartition('.')[0]}.mine-{self.with_edits[:7]}.yaml" for name in mine]
            for name, copy in zip(mine, kept, strict=True):
                disk.write(self.git.root / copy, self.git.output("show", f"{self.with_edits}:{name}"))
            self._move_to(joined)
            yours = f", and yours is kept as {listed(kept)}" if kept else ""
            raise Refusal(
                f"{listed(self.clashes)} was changed both here and on GitHub. It is now GitHub's{yours}. "
                "Make your edit again if you still want it, and repeat the command."
            )

    def strayed(self, put_back: Collection[str]) -> list[Outcome]:
        """The files that only finishpost should write, and that are not as it left them. GitHub's are used."""
        fate = "GitHub's is used, and replaces it with the next change."
        found: list[Outcome] = [
            Fault(Refusal(f"was altered on this computer. {fate}", name))
            for name in self.altered
            if name not in put_back
        ]
        found += [
            Caution(Refusal(f"was deleted on this computer. {fate}", name))
            for name in self.deleted[:1]
            if name not in put_back
        ]
        return found + [
            Caution(Refusal("is only on this computer, so it is not read. Move it out of games/.", one_line(name)))
            for name in [name for name in self.added if name not in (*put_back, *self.unreadable)][:1]
        ]

    def catch_up(self, tip: str, put_back: Collection[str]) -> list[Outcome]:
        """After the push of `tip`. Whatever stands in its way is kept beside its file."""
        root, kept = self.git.root, list[Outcome]()
        pushed = set(self.git.names("ls-tree", "-r", "--name-only", "-z", tip, "games")) if self.added else set()
        for name in [*self.altered, *(name for name in self.added if name in pushed or name in put_back)]:
            if name in put_back:
                (root / name).unlink()
            else:
                disk.move(root / name, root / f"{name}.mine-{tip[:7]}")
                fate = f"It is GitHub's again, and yours is kept as {name}.mine-{tip[:7]}."
                kept.append(said(f"{name} was altered on this computer. {fate}", public=True))
        if stale := self.altered + self.deleted:
            self.git.succeeds("checkout", "HEAD", "--pathspec-from-file=-", "--pathspec-file-nul", data=_joined(stale))
        self._move_to(tip)
        return kept

    def _move_to(self, commit: str) -> None:
        """If that fails, as when the GM is editing a file just now, the next change does it."""
        if self.edits:
            self.git.run("update-ref", "HEAD", self.with_edits, self.head)
            self.git.succeeds("reset", "--quiet", "--", *self.edits)
        self.git.succeeds("merge", "--quiet", "--ff-only", commit)


def _in_the_way(reason: str) -> Refusal:
    return Refusal(f"{reason} work in a fresh one.", remedy=Remedy("clone"))


def _joined(names: list[str]) -> bytes:
    return "\0".join(names).encode(errors="surrogateescape")
