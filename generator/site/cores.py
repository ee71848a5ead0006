"""Sharing work among processes."""

import os
import threading

MOST_PROCESSES = 61
"""The limit on Windows."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_PROCESSES)


def end_with_parent() -> None:
    """For a pool's worker, which would otherwise go on, and then wait for ever, if the command were killed."""
    import multiprocessing

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
