"""A game's hints under every ruling and for a number that is 0, small enough to send to a browser."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from engine.game import ruling_choices

R = TypeVar("R")
AtZero = Mapping[str, Mapping[str, str]]
"""By a number's name, the hints that take the usual ones' place when it is 0."""


def for_zeros(at_zero: AtZero, numbers: object) -> dict[str, str]:
    return {key: hint for name, table in at_zero.items() if not getattr(numbers, name) for key, hint in table.items()}


def hint_tables(
    rulings: type[R], hints: Callable[[R], Mapping[str, str]], at_zero: AtZero
) -> dict[str, Mapping[str, str]]:
    """The usual hints under "", and under "NAME=VALUE" those that one ruling, or a number that is 0, changes.

    No hint depends on two rulings, and a number's goes on top of a ruling's.
    """
    usual = hints(rulings())
    tables = {"": usual} | {f"{name}=0": table for name, table in at_zero.items()}
    for name, values in ruling_choices(rulings).items():
        for value in values[1:]:
            if changed := {key: hint for key, hint in hints(rulings(**{name: value})).items() if hint != usual[key]}:
                tables[f"{name}={value}"] = changed
    return tables
