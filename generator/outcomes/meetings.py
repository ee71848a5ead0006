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


class PlayersOut(Remark, frozen=True):
    meeting: str
    title: str
    game: str
    distance: str
    names: tuple[str, ...]

    def words(self) -> Words:
        yield f"The {self.distance} heats at {self.title} have put out {listed(self.names)}."
        yield Remedy("race for those out", self.meeting, value=self.game)
