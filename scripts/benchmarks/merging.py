"""From Merge to the site: the workflows' own `run:` steps, each job on a Python with nothing installed or cached."""

import os
import shutil
import subprocess
import sys
import time
import venv
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import pytest

from scripts.benchmarks.clubs import MEMBERS
from scripts.benchmarks.measure import RELEASES, processor_seconds, release, run_from, verdict

AIMS = {10: 0.5, 1000: 1.0}
LOCK = "generator/github/workflows/lock.txt"
LAST_TURN = 7
PLAYERS = MEMBERS[:3]

# By name, since tests have no types.
hubs, runner, installing = map(import_module, ("tests.github.hub", "tests.github.runner", "tests.support.installing"))


@dataclass
class Wait:
    """Seconds, by the step's name."""

    clock: Counter[str] = field(default_factory=Counter)
    processor: Counter[str] = field(default_factory=Counter)


class ColdRun(runner.Run):  # type: ignore[misc, name-defined]
    """Only its `run:` steps are timed, and only until the site is deployed."""

    def __init__(self, hub: Any, queued: list[Any], top: Path, wait: Wait) -> None:
        super().__init__(hub, *queued)
        self.top, self.wait, self.deployed = top, wait, False

    def _job(self, name: str, job: Any) -> bool:
        with TemporaryDirectory(dir=self.top) as machine:
            python = shutil.copytree(self.top / "bare-python", Path(machine, "python"), symlinks=True)
            wheels, cache = str(self.top / "wheels"), str(Path(machine, "cache"))
            settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheels, "PIP_CACHE_DIR": cache}
            settings |= {"UV_OFFLINE": "1", "UV_FIND_LINKS": wheels, "UV_CACHE_DIR": cache}
            self.hub.runner_python = python / "bin", settings, set()
            return bool(super()._job(name, job))

    def _log(self, text: str) -> None:
        self.hub.logs.append(text)

    def _deploy(self) -> bool:
        self.deployed = bool(super()._deploy())
        return self.deployed

    def _step(self, step: Any, context: Any, folder: Path) -> bool:
        began, used = time.perf_counter(), processor_seconds()
        succeeded = bool(super()._step(step, context, folder))
        if not self.deployed:
            self.wait.clock.update({step["name"]: time.perf_counter() - began})
            self.wait.processor.update({step["name"]: processor_seconds() - used})
        return succeeded


class HostedClub:
    """A sealed club on the mock of GitHub, which one version has set up, and whose workflows pin that version."""

    def __init__(self, top: Path, club: Path, program: list[str], commit: str) -> None:
        self.top, self.program, self.turn = top, program, 0
        folder = top / f"merging-{club.name}-{commit[:7]}"
        self.root = shutil.copytree(club, folder / "club")
        with pytest.MonkeyPatch.context() as patch:
            self.hub = hubs.Hub(folder / "hub", top / "source", patch)
            self.environment = dict(os.environ)
        self.gm("go-sealed")
        self.gm("new", "open", "--game", "1500m", *(f"--player={name}" for name in PLAYERS))
        self.gm("github", "setup", "gm/club", "--public", "--url", hubs.SOURCE_URL, "--commit", commit)

    def gm(self, *words: str) -> str:
        done = subprocess.run(
            [*self.program, *words], cwd=self.root, env=self.environment, capture_output=True, text=True
        )
        if done.returncode:
            raise SystemExit(done.stderr)
        return done.stdout

    def merge_the_last_order(self) -> Wait:
        self.turn += 1
        order, wait = "7" if self.turn == 1 else "Pass", Wait()
        for name in PLAYERS[1:]:
            self.gm("order", "open", name, order)
        self.gm("build")
        own = self.gm("links", PLAYERS[0]).partition("#")[2].split()[0]
        sealed = self.gm("seal", "open", order, "--link", f"{self.root.as_uri()}/site/order/index.html#{own}")
        with pytest.MonkeyPatch.context() as patch:
            for name, value in self.environment.items():
                patch.setenv(name, value)
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # GitHub's machines do not set it.
            pull = self.hub.propose({f"open/{self.turn}.yaml": sealed})
            self.hub.set(queue=[])
            self.hub.merge(pull)
            self._run_until_deployed(wait)
        if f'id="turn-{self.turn}"' not in (self.hub.folder / "pages/club/races/open/index.html").read_text("utf-8"):
            raise SystemExit(f"The site was deployed without turn {self.turn}.")
        return wait

    def _run_until_deployed(self, wait: Wait) -> None:
        while queue := self.hub.state["queue"]:
            self.hub.set(queue=[one for one in queue if one[0] != queue[0][0]])
            run = ColdRun(self.hub, queue[0], self.top, wait)
            if not run.to_its_end():
                break
            if run.deployed:
                return
        raise SystemExit("\n".join(["The site was not deployed.", *self.hub.logs[-3:]]))


def merge_to_site(top: Path, clubs: dict[int, Path], runs: int) -> Iterator[str]:
    versions = _versions(top)
    for size, aim in AIMS.items():
        hosted = {name: HostedClub(top, clubs[size], *version) for name, version in versions.items()}
        rounds = [
            {name: one.merge_the_last_order() for name, one in hosted.items()} for _ in range(min(runs, LAST_TURN))
        ]
        totals = []
        for name, club in hosted.items():
            club.hub.shut()
            waits = [one[name] for one in rounds]
            clock, processor = (
                median(one.clock.total() for one in waits),
                median(one.processor.total() for one in waits),
            )
            steps = ", ".join(f"{step} {median(one.clock[step] for one in waits):.1f}" for step in waits[0].clock)
            yield f"  {size:,} races, {name}: {clock:.1f} s ({steps}), and {processor:.1f} s of processor time"
            totals.append((clock, processor))
        (clock, processor), (clock_before, processor_before) = totals
        yield verdict(f"{size:,} races against release 3", clock / clock_before, aim)
        yield verdict("the same in processor time", processor / processor_before, aim)


def _versions(top: Path) -> dict[str, tuple[list[str], str]]:
    """Each one's command and commit. Their libraries are fetched now, so that no network is timed."""
    source, commit = top / "source", installing.git(Path.cwd(), "rev-parse", "HEAD")
    # As GitHub serves it: packed, and to pip without the files of other commits.
    installing.git(top, "clone", "--bare", "--no-local", "--single-branch", Path.cwd(), source)
    for setting in ("allowFilter", "allowAnySHA1InWant"):
        installing.git(source, "config", f"uploadpack.{setting}", "true")
    if installing.git(source, "rev-parse", "--is-shallow-repository") == "true":
        raise SystemExit("pip would fetch from a shallow clone for ever. Run `git fetch --unshallow` first.")
    versions = {"today": (run_from(Path.cwd()), commit), "release 3": (release(3, top), RELEASES[3])}
    for lock in (Path(LOCK), top / "release-3" / LOCK):
        download = ["download", "--quiet", "--no-deps", "--only-binary", ":all:", "--dest", str(top / "wheels")]
        subprocess.run([sys.executable, "-m", "pip", *download, "--requirement", str(lock)], check=True)
    venv.create(top / "bare-python", symlinks=True, with_pip=True)
    return versions
