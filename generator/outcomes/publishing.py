"""Reports, exports, the site, and what `verify` found."""

from pathlib import Path
from typing import Literal

from generator.outcomes import Outcome, Remark, public


class Document(Outcome, frozen=True):
    """A whole file's text."""

    text: str


@public
class PublicDocument(Document, frozen=True):
    """Made from published records alone."""


class WordDocument(Outcome, frozen=True):
    data: bytes


@public
class BulletinIssued(Outcome, frozen=True):
    number: int
    new: bool
    site_waited: bool


@public
class HandsInExport(Outcome, frozen=True):
    whole: bool


@public
class SiteBuilt(Outcome, frozen=True):
    files: int
    home_page: Path
    kept: bool = False


@public
class NoSiteAddress(Remark, frozen=True):
    pass


@public
class SiteZipped(Outcome, frozen=True):
    file: Path


@public
class ReceiptsBehind(Outcome, frozen=True):
    race: str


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


@public
class RaceUnverifiable(Outcome, frozen=True):
    """It was abandoned when the club's key was lost."""

    race: str


@public
class TakenOnTrust(Outcome, frozen=True):
    """Follows the races that were verified: what a replay cannot prove."""


@public
class NoRacesYet(Outcome, frozen=True):
    pass
