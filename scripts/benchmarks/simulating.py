"""Races a second, through `finishpost simulate`, with its start-up and its tallying counted in."""

import os
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median

from scripts.benchmarks.measure import Trial, megabytes, release, run_from, seconds, verdict

AIMS = {"1500m": (500, 8_000), "100m": (1_000, 16_000)}
"""For a game: the races a second to aim for in one process, and how many to time."""


def _trial(game: str, races: int, processes: int) -> Trial:
    options = f"--races {races} --processes {processes} --field random"
    return ["finishpost", "simulate", game, *options.split()], lambda: None


def _processor_seconds(command: list[str]) -> float:
    before = os.times()
    subprocess.run(command, capture_output=True, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def against_release_3(top: Path, runs: int) -> Iterator[str]:
    """In processor time, less that of a run of one race, so that neither a busy machine nor the start-up counts."""
    versions = release(3, top), run_from(Path.cwd())
    for (game, (_, races)), field in product(AIMS.items(), ("random", "mixed")):
        options = ["simulate", game, "--processes", "1", "--field", field, "--races"]
        taken = [
            [
                _processor_seconds([*one, *options, str(races // 4)]) - _processor_seconds([*one, *options, "1"])
                for one in versions
            ]
            for _ in range(runs)
        ]
        then, now = map(median, zip(*taken, strict=True))
        yield verdict(f"{game}, {field} field, races a second over release 3's", then / now, 0.9, at_least=True)


def races_a_second(runs: int) -> Iterator[str]:
    cores = os.cpu_count() or 1
    for game, (aim, races) in AIMS.items():
        alone, together = seconds([_trial(game, races, 1), _trial(game, races, cores)], runs)
        yield verdict(f"{game}, races a second on one process", races / alone, aim, at_least=True)
        yield f"  {game}, races a second on {cores}: {races / together:,.0f}"
        yield verdict(f"{game}, speed-up on {cores}", alone / together, 1.7, at_least=True)
        for count in (races // 2, races * 4, races * 16):
            yield f"  {game}, memory for {count:,} races: {megabytes(_trial(game, count, cores)):.0f} MB"
