"""The site, the bulletin, reports and exports."""

from pathlib import Path

from generator.outcomes import Outcome, Words, public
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

    def words(self) -> Words:
        yield f"Built {self.files} files. Open {self.home_page}"


@public
class ReceiptsBehind(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield f"The site does not yet show the newest orders for {self.race}. Build it again once they have been seen."
        yield Remedy("resolve")
