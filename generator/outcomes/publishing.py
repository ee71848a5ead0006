"""The site, the bulletin, reports and exports."""

from pathlib import Path

from generator.english import turn_or_start
from generator.outcomes import Outcome, Remark, Words, public
from generator.refusal import Remedy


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


class SiteShows(Outcome, frozen=True):
    race: str
    up_to: int | None
    """None for every turn."""
    on_github: bool = False

    def words(self) -> Words:
        if self.up_to is None:
            yield f"The site will show every turn of {self.race}."
        else:
            yield f"The site will show {self.race} only up to {turn_or_start(self.up_to)}."
            yield Remedy("release", self.race)
            if self.on_github:
                yield "Warning: in a public repository, anyone can still read the later turns in its records."
