"""Reports, exports, the site, and what `verify` found."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from generator.english import counted, listed
from generator.outcomes import Outcome, Remark, Words, public
from generator.refusal import Remedy

_LANES = {
    "drawn": "the lanes were drawn from its secret",
    "drawn from a list": "the lanes fit the recorded order of entry, which proves no draw: any lanes fit some order",
    "given": "the lanes were given by the GM",
}


class Document(Outcome, frozen=True):
    """A whole file's text."""

    text: str

    def words(self) -> Words:
        yield self.text.removesuffix("\n")


@public
class PublicDocument(Document, frozen=True):
    """Made from published records alone."""


class WordDocument(Outcome, frozen=True):
    data: bytes

    def words(self) -> Words:
        yield "A Word document."


@public
class BulletinIssued(Outcome, frozen=True):
    number: int
    new: bool
    site_waited: bool

    def words(self) -> Words:
        if not self.new:
            yield "Nothing has happened since the last bulletin, so there is no new one."
        else:
            yield f"Bulletin {self.number} is recorded as gone out."
            if self.site_waited:
                yield "The site may now show its turns, but for any that you are holding back."


@public
class HandsInExport(Outcome, frozen=True):
    whole: bool

    def words(self) -> Words:
        if self.whole:
            yield "This holds the secret hands. Keep it to yourself until the finish."
        else:
            yield "Without the key that sealed them, the hands are incomplete: fill in each ? from the players."


@public
class SiteBuilt(Outcome, frozen=True):
    files: int
    home_page: Path
    kept: bool = False

    def words(self) -> Words:
        if self.kept:
            yield "Until that is mended, its pages and the club's lists stay as they were last built."
        yield f"Built {self.files} files. Open {self.home_page}"


@public
class NoSiteAddress(Remark, frozen=True):
    def words(self) -> Words:
        yield "The site has no address yet, which the links in its feed and calendar need."
        yield Remedy("set address", value="ADDRESS")


@public
class SiteZipped(Outcome, frozen=True):
    file: Path

    def words(self) -> Words:
        yield f"Upload that folder to your web host, or the same files in {self.file}"


@public
class ReceiptsBehind(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield f"The site does not yet show the newest orders for {self.race}. Build it again once they have been seen."
        yield Remedy("resolve")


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
