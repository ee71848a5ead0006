"""Heats, qualifying and points. Places here are among players alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from math import ceil
from typing import TypeVar

from engine.game import MOST_RUNNERS

K = TypeVar("K")
FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 32


@dataclass(frozen=True)
class Cut:
    """Who goes through, best first."""

    through: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    """Those who were level for the last place, in the order drawn."""


def drawn(members: Iterable[str], secret: str) -> list[str]:
    """By a digest that anyone can work out once the secret is public."""
    return sorted(members, key=lambda member: sha256(f"{secret} {member}".encode()).digest())


def seeded(entrants: Iterable[str], ranked: Sequence[str], secret: str) -> list[str]:
    return [*ranked, *drawn(set(entrants).difference(ranked), secret)]


def heats_of(seeds: Sequence[str]) -> list[tuple[str, ...]]:
    """There are no heats if everyone fits in the final."""
    count = ceil(len(seeds) / MOST_RUNNERS)
    zigzag = [*range(count), *reversed(range(count))]
    heats = [tuple(one for at, one in enumerate(seeds) if zigzag[at % len(zigzag)] == heat) for heat in range(count)]
    return heats if count > 1 else []


def places_by_right(heats: int, *, timed: bool) -> int:
    """How many of each heat get a Q."""
    if heats == 2:
        return 3 if timed else 4
    return 2


def cut(marks: Mapping[str, float], lanes: int, secret: str) -> Cut:
    """The lowest marks take the lanes."""
    order = sorted(drawn(marks, secret), key=marks.__getitem__)
    level = 0 < lanes < len(order) and marks[order[lanes - 1]] == marks[order[lanes]]
    return Cut(tuple(order[:lanes]), tuple(one for one in order if level and marks[one] == marks[order[lanes]]))


def among_players(places: Mapping[K, int]) -> dict[K, int]:
    ladder = sorted(places.values())
    return {player: ladder.index(place) + 1 for player, place in places.items()}


def points(places: Mapping[str, int]) -> dict[str, float]:
    shared = list(places.values())
    return {player: MOST_RUNNERS + 1 - place - (shared.count(place) - 1) / 2 for player, place in places.items()}
