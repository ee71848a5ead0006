"""Sharing races between processes, and stopping part of the way."""

import multiprocessing
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from generator.lab.conditions import Conditions
from generator.lab.tally import Tally, tally_races
from generator.refusal import Refusal
from generator.site.cores import end_with_parent

RACES_A_BATCH = 100


def simulate(
    arms: Sequence[Conditions],
    races: int,
    processes: int,
    progress: Callable[[int], object],
    stop: threading.Event | None = None,
) -> Tally:
    """After Ctrl-C or `stop`, the tally is of the first races only, just as if that many had been asked for."""
    starts = range(0, races, RACES_A_BATCH)
    batches = (range(start, min(start + RACES_A_BATCH, races)) for start in starts)
    processes = min(processes, len(starts))
    tallies = _in_pool(arms, batches, processes) if processes > 1 else (tally_races(arms, batch) for batch in batches)
    whole, stop = Tally(), stop or threading.Event()
    with _on_ctrl_c(lambda *_: stop.set()), closing(tallies):
        for tally in tallies:
            whole.merge(tally)
            progress(whole.races)
            if stop.is_set():
                break
    return whole


def _in_pool(arms: Sequence[Conditions], batches: Iterator[range], processes: int) -> Generator[Tally, None, None]:
    """Yields each batch's tally in order, with only a few batches in hand at a time."""
    # It is not safe to fork a process that has other threads at work, as the desk has.
    context = multiprocessing.get_context(None if _in_main_thread() else "spawn")
    pool = ProcessPoolExecutor(processes, context, initializer=_start_worker)
    try:
        # Workers start here and inherit this, so Ctrl-C cannot catch a spawned one while it is still importing.
        with _on_ctrl_c(signal.SIG_IGN):
            waiting = deque(pool.submit(tally_races, arms, batch) for batch in islice(batches, 3 * processes))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(tally_races, arms, batch) for batch in islice(batches, 1))
    except BrokenExecutor:
        raise Refusal("one of the lab's processes was ended from outside. Run it again with fewer processes.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def _on_ctrl_c(handler: Any) -> Iterator[None]:
    if not _in_main_thread():  # No other thread may handle a signal.
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
