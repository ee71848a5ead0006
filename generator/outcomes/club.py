"""The club as a whole: its settings, its key, and what checking its records found."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from generator.english import counted, listed
from generator.outcomes import Outcome, Words, public, when
from generator.refusal import Remedy

_DEADLINES = ("A turn that opens now is due", "The one after it", "And the next")


@public
class ClubFounded(Outcome, frozen=True):
    name: str
    folder: Path
    sealed: bool

    def words(self) -> Words:
        kind = "sealed" if self.sealed else "plain"
        yield f"Made the {kind} club {self.name} in {self.folder}. Its settings are in games/club.yaml."
        yield "Its key cannot be made again, so keep it somewhere safe."
        yield Remedy("show key")
        yield "It has no race yet."
        yield Remedy("start race")


@public
class ExampleMade(Outcome, frozen=True):
    folder: Path
    races: int

    def words(self) -> Words:
        yield f"Made an example club in {self.folder}, with invented runners."
        yield f"It has {self.races} races, all verified: a finished meeting's, some single ones, and one still running."


class PlayPageBuilt(Outcome, frozen=True):
    page: Path

    def words(self) -> Words:
        yield f"To race now, against the computer or your friends, open {self.page}"


class ClubOpened(Outcome, frozen=True):
    folder: Path
    launcher: str

    def words(self) -> Words:
        yield f'The club is in {self.folder}. To come back to it, double-click "{self.launcher}" there.'


class NextStep(Outcome, frozen=True):
    why: str
    remedy: Remedy

    def words(self) -> Words:
        yield f"Next: {self.why}"
        yield self.remedy


@public
class SettingChanged(Outcome, frozen=True):
    key: str
    value: str
    deadlines: tuple[datetime, ...] | None
    """The next few by the club's habit, if the setting bears on them."""

    def words(self) -> Words:
        yield f"{self.key}: {self.value}"
        if self.deadlines is not None:
            yield from (f"{label}: {when(due)}" for label, due in zip(_DEADLINES, self.deadlines, strict=False))
            yield "Turns that are open already keep their deadlines."
            yield Remedy("move deadline")


class RecoveryCode(Outcome, frozen=True):
    code: str

    def words(self) -> Words:
        yield self.code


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


@public
class KeyInPlace(Outcome, frozen=True):
    restored: bool

    def words(self) -> Words:
        if self.restored:
            yield "The club's key is restored."
        else:
            yield "The key on this computer is the club's, so nothing was changed."
            yield Remedy("show key")


class ClubSealed(Outcome, frozen=True):
    orders: int
    left_plain: tuple[str, ...]
    """Races that could not be read, whose waiting orders were not sealed."""
    github_takes_orders: bool | None

    def words(self) -> Words:
        yield f"The club is sealed. Waiting orders sealed just now: {self.orders}. Each member needs their link."
        yield Remedy("send links")
        if self.orders:
            yield "The orders' readable copies are kept in orders/.plain, on this computer only."
        for race in self.left_plain:
            yield f"{race} cannot be read, so any plain order for it is set aside. Mend it, and enter those again."
            yield Remedy("enter order", race)
        if self.github_takes_orders:
            yield "The orders branch's history has plain orders: do not make it public until their races are over."
        elif self.github_takes_orders is not None:
            yield "GitHub can now take orders by pull request, once it is set up again."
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


@public
class RaceUnverifiable(Outcome, frozen=True):
    """It was abandoned when the club's key was lost."""

    race: str

    def words(self) -> Words:
        yield f"{self.race}: cannot be verified, because it was abandoned when the club's key was lost."


@public
class TakenOnTrust(Outcome, frozen=True):
    """Follows the races that were verified: what a replay cannot prove."""

    def words(self) -> Words:
        yield (
            "This proves that each result follows from the orders on record, and each draw from a secret whose "
            "hash is on record. It does not prove that those are the orders that the players sent, or the hashes "
            "that were first published. They, and press, dates, notices and who held each lane, rest on the GM's "
            "word."
        )


@public
class NoRacesYet(Outcome, frozen=True):
    def words(self) -> Words:
        yield "The club has no races yet."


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
