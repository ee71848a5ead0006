"""How many processes to share work among."""

import os

MOST_PROCESSES = 61
"""The limit on Windows."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_PROCESSES)
