"""The GM's wait: start-up, and resolving one turn beside a small and a large archive."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scripts.benchmarks.clubs import MEMBERS
from scripts.benchmarks.measure import Trial, seconds, verdict


def waits(top: Path, clubs: dict[int, Path], runs: int) -> Iterator[str]:
    trials: list[Trial] = [([sys.executable, "-c", "import click"], dict), (["finishpost", "--help"], dict)]
    bare, helping = seconds(trials, runs * 4)
    yield f"  import click: {bare * 1000:.0f} ms; finishpost --help: {helping * 1000:.0f} ms"
    yield verdict("--help against import click", helping / bare, 3)
    sizes = (10, 1000)
    small, large = seconds([_one_turn_due(top / f"due-{size}", clubs[size]) for size in sizes], runs * 2)
    assert all((top / f"due-{size}/games/open/turns/04.json").exists() for size in sizes)
    yield f"  resolve one turn: {small * 1000:.0f} ms beside 10 races, {large * 1000:.0f} ms beside 1,000"
    yield verdict("1,000 races against 10", large / small, 2)


def _one_turn_due(root: Path, club: Path) -> Trial:
    """Turn 4 of a 1500 m, with three players' orders in and five NPCs."""
    shutil.copytree(club, root)
    run = partial(subprocess.run, cwd=root, check=True, capture_output=True)
    run(["finishpost", "new", "open", "--game", "1500m", *(f"--player={name}" for name in MEMBERS[:3])])
    for turn, order in enumerate(("7", "Overtake 3", "Hold Line", "Overtake 2"), 1):
        for name in MEMBERS[:3]:
            run(["finishpost", "order", "open", name, order])
        if turn < 4:
            run(["finishpost", "resolve"])
    race, saved = root / "games" / "open", shutil.copytree(root / "games" / "open", root / "saved")

    def rewind() -> None:
        shutil.rmtree(race)
        shutil.copytree(saved, race)

    return ["finishpost", "resolve", "--club", root], rewind
