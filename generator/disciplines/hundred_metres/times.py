"""Showing exact times."""

from collections.abc import Iterable
from functools import lru_cache

from engine.hundred_metres.state import SECOND, THOUSANDTH, Ticks


@lru_cache(maxsize=8192)
def exact(ticks: Ticks) -> str:
    """Thousandths, and the thirds that a burst can leave, so that sums check by hand."""
    thousandths, thirds = divmod(abs(ticks), THOUSANDTH)
    return f"{'-' if ticks < 0 else ''}{thousandths // 1000}.{thousandths % 1000:03}{('', '⅓', '⅔')[thirds]}"


def brief(ticks: Ticks) -> str:
    """One of the race's numbers, as the sheet would write it."""
    return f"{ticks / SECOND:g}"


def signed(ticks: Ticks) -> str:
    return exact(ticks) if ticks < 0 else f"+{exact(ticks)}"


def decimals_for(*columns: Iterable[Ticks]) -> int:
    """Three, or four where thousandths would show two different times in a column as equal."""
    distinct = [set(column) for column in columns]
    return 3 if all(len({(time + 1) // THOUSANDTH for time in times}) == len(times) for times in distinct) else 4


@lru_cache(maxsize=8192)
def seconds(ticks: Ticks, decimals: int = 3) -> str:
    return f"{ticks / SECOND:.{decimals}f}"


def number(ticks: Ticks) -> float:
    """For programs: four decimals tell any two times apart."""
    return round(ticks / SECOND, 4)
