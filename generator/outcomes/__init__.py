"""What operations return. Every moment in an outcome is in the club's time zone.

Most are made by `said` or `remark`. An outcome has a class of its own only if some code picks it out by its type.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TypeVar

from msgspec import Struct

from generator.parsing.dates import in_full
from generator.refusal import Refusal, Remedy

Words = Iterator[str | Remedy]
RACE = "\0race\0"
"""Marks where a line names its race. The terminal puts the race's name there, and the desk puts its title."""


class Outcome(Struct, frozen=True):
    """Private, for the GM's eyes alone, unless it is marked public."""

    def words(self) -> Words:
        """Lines, each followed by the remedy that goes with it, if any."""
        raise NotImplementedError


R = TypeVar("R", bound=type[Outcome])
_PUBLIC: set[type[Outcome]] = set()


def public(kind: R) -> R:
    """Anyone may see this, in a workflow's log. The mark is not inherited."""
    _PUBLIC.add(kind)
    return kind


def is_public(outcome: Outcome) -> bool:
    return outcome.public if isinstance(outcome, Plain) else type(outcome) in _PUBLIC


class Problem(Outcome, frozen=True):
    """One of several races, files or messages was left, and the rest were done. To do nothing, raise a `Refusal`."""

    refusal: Refusal

    def words(self) -> Words:
        return refused(self.refusal)


@public
class Fault(Problem, frozen=True):
    """Something is wrong with one race's published files, or with the club's set-up."""


class Remark(Outcome, frozen=True):
    """It tells of nothing that was done."""


class Plain(Outcome, frozen=True):
    """The plain kind of outcome, whose words were written where it happened."""

    lines: tuple[str | Remedy, ...]
    race: str = ""
    public: bool = False

    def words(self) -> Words:
        return (line.replace(RACE, self.race) if isinstance(line, str) else line for line in self.lines)


class _Remarked(Plain, Remark, frozen=True):
    pass


def said(*lines: str | Remedy, race: str = "", public: bool = False) -> Plain:
    """Tell what was done. A remedy follows the line that it goes with. A workflow's log gets only what is `public`."""
    return Plain(lines, race, public)


def remark(*lines: str | Remedy, race: str = "", public: bool = False) -> Plain:
    """Like `said`, but for words that tell of nothing that was done."""
    return _Remarked(lines, race, public)


@public
class Caution(Remark, frozen=True):
    """Something is amiss that did not stop what was asked."""

    refusal: Refusal

    def words(self) -> Words:
        return refused(self.refusal)


def nothing_done(outcomes: list[Outcome]) -> bool:
    """Whether every one of several things was left, so that nothing is to be written."""
    refused = any(isinstance(outcome, Problem) for outcome in outcomes)
    return refused and all(isinstance(outcome, Problem | Remark) for outcome in outcomes)


def refused(refusal: Refusal, lead: str = "") -> Words:
    full_stop = "." if refusal.remedy and refusal.reason[-1:].isalpha() else ""
    yield f"{lead}{refusal}{full_stop}"
    if refusal.remedy:
        yield refusal.remedy


def when(moment: datetime) -> str:
    return in_full(moment, moment.tzinfo or UTC)
