"""Meetings."""

from datetime import datetime

from generator.english import listed
from generator.outcomes import Outcome, Remark, Words, public, when
from generator.refusal import Remedy


@public
class MeetingEntries(Outcome, frozen=True):
    meeting: str
    title: str
    events: tuple[tuple[str, tuple[str, ...]], ...]
    """Each distance, and who has entered. None are left in a meeting that was called off."""
    close: datetime | None

    def words(self) -> Words:
        if not self.events:
            yield f"{self.title} has no event left, and is called off."
        else:
            yield f"{self.title} is open for entries{f', until {when(self.close)}' if self.close else ''}."
            yield from (
                f"  {distance}, {len(names)} entered: {listed(names or ['nobody'])}" for distance, names in self.events
            )


@public
class MeetingStarted(Outcome, frozen=True):
    title: str
    already: bool

    def words(self) -> Words:
        yield f"{self.title} {'had started already' if self.already else 'has started'}. Each final starts by itself."


@public
class FinalWaits(Remark, frozen=True):
    meeting: str
    title: str
    distance: str
    doubt: str | None
    """None while a heat is being played again."""

    def words(self) -> Words:
        if self.doubt is None:
            yield f"{self.title}: the {self.distance} final waits while a heat is played again."
        else:
            yield f"{self.title}: the {self.distance} waits for you, because {self.doubt}."
            yield Remedy("settle final", value=self.meeting)


@public
class FinalGoesOn(Outcome, frozen=True):
    race: str
    deadline: datetime | None

    def words(self) -> Words:
        yield f"{self.race} goes on{f', with the deadline {when(self.deadline)}' if self.deadline else ''}."


@public
class FinalHeldBack(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield f"{self.race} is off the site, and has no deadline, until the site shows its heats in full."


class FinalSettled(Outcome, frozen=True):
    notice: str

    def words(self) -> Words:
        yield f"The public notice says: {self.notice}"


class MeetingWon(Outcome, frozen=True):
    title: str
    champions: tuple[str, ...]

    def words(self) -> Words:
        who = f"{'The champion is' if len(self.champions) == 1 else 'The title is shared by'} {listed(self.champions)}"
        yield f"{self.title} is over. {who if self.champions else 'Nobody scored'}."


@public
class MeetingVerified(Outcome, frozen=True):
    meeting: str

    def words(self) -> Words:
        yield f"Meeting {self.meeting}: its fields follow from its draw, its heats' results and the GM's notices."


class QualifiersChange(Remark, frozen=True):
    title: str
    distance: str
    gone: tuple[str, ...]
    come: tuple[str, ...]

    def words(self) -> Words:
        gone, come = listed(self.gone or ["nobody"]), listed(self.come or ["nobody"])
        yield f"Warning: this changes the {self.distance} qualifiers at {self.title}. Out: {gone}. In: {come}."


class ChampionChanges(Remark, frozen=True):
    title: str
    was: tuple[str, ...]
    champions: tuple[str, ...]

    def words(self) -> Words:
        now = f"It goes to {listed(self.champions)}" if self.champions else "It is undecided again"
        yield f"Warning: this changes the title at {self.title}, which was {listed(self.was)}'s. {now}."


class OrdersDropped(Remark, frozen=True):
    race: str
    runners: tuple[str, ...]

    def words(self) -> Words:
        yield f"Warning: the orders that {listed(self.runners)} sent for {self.race} are dropped. Tell them."
        yield Remedy("see hand")


class PlayersOut(Remark, frozen=True):
    meeting: str
    title: str
    game: str
    distance: str
    names: tuple[str, ...]

    def words(self) -> Words:
        yield f"The {self.distance} heats at {self.title} have put out {listed(self.names)}."
        yield Remedy("race for those out", self.meeting, value=self.game)
