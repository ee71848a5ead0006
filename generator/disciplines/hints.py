"""A game's hints under every ruling, small enough to send to a browser."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from engine.game import ruling_choices

R = TypeVar("R")


def under_every_ruling(rulings: type[R], hints: Callable[[R], Mapping[str, str]]) -> dict[str, Mapping[str, str]]:
    """The usual hints under "", and under "NAME=VALUE" those that one ruling changes. No hint depends on two."""
    usual = hints(rulings())
    tables = {"": usual}
    for name, values in ruling_choices(rulings).items():
        for value in values[1:]:
            if changed := {key: hint for key, hint in hints(rulings(**{name: value})).items() if hint != usual[key]}:
                tables[f"{name}={value}"] = changed
    return tables
