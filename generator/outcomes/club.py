"""The club as a whole: its settings, its key, and what checking its records found."""

from collections.abc import Iterator
from typing import Literal

from generator.english import counted, listed
from generator.outcomes import Outcome, Words, public
from generator.refusal import Remedy


class NextStep(Outcome, frozen=True):
    why: str
    remedy: Remedy

    def words(self) -> Words:
        yield f"Next: {self.why}"
        yield self.remedy


@public
class KeyMade(Outcome, frozen=True):
    abandoned: tuple[str, ...] = ()
    links_changed: bool = False
    github_needs_it: bool = False

    def words(self) -> Words:
        yield from (f"Abandoned {race}. Its waiting orders do not carry over to an import." for race in self.abandoned)
        yield "Made a new key. Keep it somewhere safe."
        yield Remedy("show key")
        if self.links_changed:
            yield "Every personal link has changed: send them again."
            yield Remedy("send links")
        if self.github_needs_it:
            yield "GitHub needs the new key."
            yield Remedy("set up github")


_LANES = {
    "drawn": "the lanes were drawn from its secret",
    "drawn from a list": "the lanes fit the recorded order of entry, which proves no draw: any lanes fit some order",
    "given": "the lanes were given by the GM",
}
Lanes = Literal["drawn", "drawn from a list", "given"]


@public
class RaceVerified(Outcome, frozen=True):
    race: str
    turns: int
    lanes: Lanes
    npc_plays_drawn: int
    npc_plays_by_gm: int
    ruled_turns: tuple[int, ...]
    superseded: int
    secrets: int
    imported_turns: int

    def words(self) -> Words:
        turns = counted(self.turns, "turn")
        yield f"{self.race}: verified. {turns} replayed as published; {'; '.join(_checked(self))}."


def _checked(race: RaceVerified) -> Iterator[str]:
    yield _LANES[race.lanes]
    if race.imported_turns:
        yield f"{counted(race.imported_turns, 'turn')} came from an import"
    if race.npc_plays_drawn:
        yield f"{counted(race.npc_plays_drawn, 'NPC play')} came from the draw"
    if race.npc_plays_by_gm:
        yield f"the GM chose {counted(race.npc_plays_by_gm, 'NPC play')}, with no draw"
    if race.ruled_turns:
        yield f"the GM set the rows of turn {listed(race.ruled_turns)} by ruling"
    if race.secrets > 1:
        yield f"it has {race.secrets} secrets, since each reopening made a new one"
    if race.superseded:
        yield f"{counted(race.superseded, 'superseded record')} replayed too"
