"""Timing a command, and weighing it with all its children."""

import compileall
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from zipfile import ZipFile

import psutil

RELEASES = {
    3: "54ec5aba62b8d8705ab2cf21a64cc2d030b9dde0",
}

Command = Sequence[str | Path]
Trial = tuple[Command, Callable[[], object]]
"""A command, and what to do before each run of it, off the clock."""


def release(number: int, top: Path) -> list[str]:
    """The command of an earlier release, taken from git's history."""
    folder = top / f"release-{number}"
    archive = ["git", "archive", "--format=zip", RELEASES[number], "engine", "generator", "site_templates"]
    ZipFile(io.BytesIO(subprocess.run(archive, check=True, capture_output=True).stdout)).extractall(folder)
    compileall.compile_dir(folder, quiet=1)
    return run_from(folder)


def run_from(source: Path) -> list[str]:
    """Every version is started in the same way, with the same libraries."""
    start = f"import sys; sys.path.insert(0, {str(source)!r}); from generator.cli.main import main; main()"
    return [sys.executable, "-P", "-c", start]


def seconds(trials: Sequence[Trial], runs: int, exit_code: int = 0) -> list[float]:
    """Each command's median. They take turns, so that a busy moment on the machine falls on all alike."""
    taken: list[list[float]] = [[] for _ in trials]
    for _ in range(runs):
        for times, (command, prepare) in zip(taken, trials, strict=True):
            prepare()
            began = time.perf_counter()
            done = subprocess.run(command, capture_output=True)
            times.append(time.perf_counter() - began)
            if done.returncode != exit_code:
                raise SystemExit(done.stderr.decode())
    return [median(times) for times in taken]


def processor_seconds() -> float:
    """What this process's finished children have used, which a busy machine changes little."""
    return os.times().children_user + os.times().children_system


def megabytes(trial: Trial) -> float:
    """The peak of the processes' memory added up. Where the system can tell, a shared page counts once."""
    command, prepare = trial
    prepare()
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [member.memory_full_info() for member in (process, *process.children(recursive=True))]
                peak = max(peak, sum(getattr(memory, "pss", memory.rss) for memory in family))
            time.sleep(0.005)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, str(command))
    return peak / 1e6


def verdict(what: str, ratio: float, aim: float, *, at_least: bool = False) -> str:
    met = ratio >= aim if at_least else ratio <= aim
    figure = f"{ratio:.2f}" if ratio < 100 else f"{ratio:,.0f}"
    return f"  {what}: {figure} (aim: at {'least' if at_least else 'most'} {aim:,g}; {'met' if met else 'NOT MET'})"
