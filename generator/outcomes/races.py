"""A race as a whole: its start, deadlines, rulings and tactics."""

from datetime import datetime

from generator.english import counted, listed
from generator.outcomes import Outcome, Words, public, when
from generator.refusal import Remedy

MODES = {
    "early": "once all orders are in, or at its deadline",
    "deadline": "only at its deadline",
    "manual": "only when you close it",
}


@public
class RaceStarted(Outcome, frozen=True):
    race: str
    distance: str
    drawn: bool
    runners: tuple[str, ...]

    def words(self) -> Words:
        yield f"{self.race} is run over {self.distance}, with its lanes {'drawn' if self.drawn else 'as given'}."
        yield from (f"  {lane}  {runner}" for lane, runner in enumerate(self.runners, 1))


class RaceImported(Outcome, frozen=True):
    positions: tuple[str, ...]
    """After each turn."""
    unplayed: tuple[tuple[int, str], ...]
    """Each turn and NPC for which the file has no order."""
    printed: int

    def words(self) -> Words:
        yield from (f"  After turn {turn}: {order}." for turn, order in enumerate(self.positions, 1))
        if self.unplayed:
            missing = listed(f"{npc} on turn {turn}" for turn, npc in self.unplayed)
            yield f"Warning: no order is given for {missing}. An import draws none, so that is a missed move."
        if self.printed:
            yield f"The zine is taken to have printed it up to turn {self.printed}, so no bulletin repeats that."


@public
class RaceEdited(Outcome, frozen=True):
    race: str
    title: str
    mode: str

    def words(self) -> Words:
        yield f"Its title is {self.title}. A turn is due {MODES.get(self.mode, self.mode)}."


@public
class PublishedRowsKept(Outcome, frozen=True):
    turn: int

    def words(self) -> Words:
        yield f"Turn {self.turn}: your published rows stand, as the GM's ruling."


@public
class RaceForgotten(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield f"{self.race} will no longer be missed. Its name is still not given out again."


class RulingInForce(Outcome, frozen=True):
    meaning: str
    turn: int
    already: bool

    def words(self) -> Words:
        if self.already:
            yield f"That is the ruling already. {self.meaning}"
        else:
            yield f"From turn {self.turn}: {self.meaning} Orders already in are judged by the new ruling."


@public
class TacticStands(Outcome, frozen=True):
    race: str
    name: str
    ratified_by: str | None
    effect: str

    def words(self) -> Words:
        if self.ratified_by is None:
            yield f"{self.race}: {self.name} is proposed, and awaits ratification. {self.effect}"
        else:
            yield f"{self.race}: {self.name} is ratified by {self.ratified_by}. {self.effect}"


class RaceAbandoned(Outcome, frozen=True):
    race: str
    turns: int
    revealed: bool

    def words(self) -> Words:
        yield f"{self.race} is abandoned after {counted(self.turns, 'turn')}."
        if self.revealed:
            yield "Its secret and its hands are now public."


class DeadlineSet(Outcome, frozen=True):
    turn: int
    deadline: datetime | None
    passed: bool

    def words(self) -> Words:
        if self.deadline:
            passed = " That has already passed." if self.passed else ""
            yield f"The deadline for turn {self.turn} is {when(self.deadline)}.{passed}"
        else:
            yield f"Turn {self.turn} has no deadline."


class RacePaused(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield "Orders are still taken, but no turn falls due."
        yield Remedy("resume", self.race)


class NotPaused(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield f"{self.race} is not paused."
