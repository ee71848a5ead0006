"""Races a second, through `finishpost simulate`, with its start-up and its tallying counted in."""

import os
from collections.abc import Iterator

from scripts.benchmarks.measure import Trial, megabytes, seconds, verdict

AIMS = {"1500m": (500, 8_000), "100m": (1_000, 16_000)}
"""For a game: the races a second to aim for in one process, and how many to time."""


def _trial(game: str, races: int, processes: int) -> Trial:
    options = f"--races {races} --processes {processes} --field random"
    return ["finishpost", "simulate", game, *options.split()], lambda: None


def races_a_second(runs: int) -> Iterator[str]:
    cores = os.cpu_count() or 1
    for game, (aim, races) in AIMS.items():
        alone, together = seconds([_trial(game, races, 1), _trial(game, races, cores)], runs)
        yield verdict(f"{game}, races a second on one process", races / alone, aim, at_least=True)
        yield f"  {game}, races a second on {cores}: {races / together:,.0f}"
        yield verdict(f"{game}, speed-up on {cores}", alone / together, 1.7, at_least=True)
        for count in (races // 2, races * 4, races * 16):
            yield f"  {game}, memory for {count:,} races: {megabytes(_trial(game, count, cores)):.0f} MB"
