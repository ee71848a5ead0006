"""What the GM tells each player, across all their races."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.outcomes import Outcome

Purpose = Literal["news", "reminder", "receipt", "welcome"]


class Choice(Struct, frozen=True):
    """The open turn, as one player must choose in it."""

    turn: str
    title: str
    deadline: datetime | None
    awaited: bool
    missed_move: str
    cards: tuple[str, ...] | None
    prompt: str
    offers: tuple[tuple[str, str], ...]
    on_file: tuple[tuple[str, str], ...]
    """Each turn in words, and the order that stands for it."""
    refused: str | None


class RaceNews(Struct, frozen=True):
    race: str
    title: str
    happened: tuple[str, ...]
    positions: str
    choice: Choice | None


class Message(Outcome, frozen=True):
    purpose: Purpose
    club: str
    member: str
    name: str
    address: str | None
    races: tuple[RaceNews, ...]
    link: str | None
    sealed: bool
    entries: tuple[str, ...] = ()
    """The meetings that they have entered, and the lists that they are on, in sentences."""


class NobodyToTell(Outcome, frozen=True):
    purpose: Purpose
