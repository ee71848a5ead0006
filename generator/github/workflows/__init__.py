"""The master copies of a club's workflows."""

from pathlib import Path

from generator.github.pin import Pin

FOLDER = ".github/workflows"
ON_ORDERS = ("doorbell.yml", "knock.yml")
"""A push or a pull request runs the workflows of its own branch, so `orders` needs these."""
NAMES = (*ON_ORDERS, "schedule.yml", "referee.yml", "publish.yml")


def names(*, takes_orders: bool) -> tuple[str, ...]:
    return NAMES if takes_orders else NAMES[-1:]


def wanted(pin: Pin, *, takes_orders: bool) -> dict[str, str]:
    return {name: master(name).replace('"@SOURCE@"', pin.as_written) for name in names(takes_orders=takes_orders)}


def master(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
