"""The GM's wait: start-up, and resolving one turn beside a small and a large archive."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from scripts.benchmarks.clubs import MEMBERS, open_to_earlier_releases
from scripts.benchmarks.measure import Trial, release, run_from, seconds, verdict


def waits(top: Path, clubs: dict[int, Path], runs: int) -> Iterator[str]:
    old, new = release(3, top), run_from(Path.cwd())
    trials: list[Trial] = [
        ([sys.executable, "-c", "import click"], dict),
        ([*new, "--help"], dict),
        ([*old, "--help"], dict),
    ]
    bare, helping, helping_before = seconds(trials, runs * 4)
    yield f"  import click: {bare * 1000:.0f} ms; --help: {helping * 1000:.0f} ms"
    yield f"  the same in release 3: {helping_before * 1000:.0f} ms"
    yield verdict("--help against import click", helping / bare, 3)
    yield verdict("--help against release 3", helping / helping_before, 1.05)
    rewinds = {size: one_turn_due(top / f"due-{size}", clubs[size]) for size in (10, 1000)}
    trials = [
        ([*program, "resolve", "--club", top / f"due-{size}"], rewind)
        for program in (old, new)
        for size, rewind in rewinds.items()
    ]
    small_before, large_before, small, large = seconds(trials, runs * 4)
    assert all((top / f"due-{size}/games/open/turns/04.json").exists() for size in rewinds)
    yield f"  resolve one turn: {small * 1000:.0f} ms beside 10 races, {large * 1000:.0f} ms beside 1,000"
    yield f"  the same in release 3: {small_before * 1000:.0f} ms and {large_before * 1000:.0f} ms"
    yield verdict("1,000 races against 10", large / small, 2)
    yield verdict("10 races against release 3", small / small_before, 1.05)
    yield verdict("1,000 races against release 3", large / large_before, 1.05)


def one_turn_due(root: Path, club: Path) -> Callable[[], None]:
    """Turn 4 of a 1500 m, with three players' orders in and five NPCs. Returns what puts it back there."""
    shutil.copytree(club, root)
    run = partial(subprocess.run, cwd=root, check=True, capture_output=True)
    run(["finishpost", "new", "open", "--game", "1500m", *(f"--player={name}" for name in MEMBERS[:3])])
    for turn, order in enumerate(("7", "Overtake 3", "Hold Line", "Overtake 2"), 1):
        for name in MEMBERS[:3]:
            run(["finishpost", "order", "open", name, order])
        if turn < 4:
            run(["finishpost", "resolve"])
    open_to_earlier_releases(root)
    race, saved = root / "games" / "open", shutil.copytree(root / "games" / "open", root / "saved")

    def rewind() -> None:
        shutil.rmtree(race)
        shutil.copytree(saved, race)

    return rewind
