"""What a build keeps, so that the next can skip each race that is over, wholly shown and unchanged."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import TZPATH

from msgspec import Raw, Struct, json

from generator.club import disk
from generator.club.bulletins import Mark
from generator.club.records import Status
from generator.reports.keeping import content_of, contents, digest, keep, recall
from generator.site.feeds import News
from generator.site.pages import Site
from generator.site.summaries import Summary

FOLDER = ".finishpost-cache"


@dataclass(frozen=True)
class Sources:
    """With the race's own folder and its members' names, all that its files may be made from.

    Whatever else they come to need goes in here or in `Site`, where every field counts towards the digest.
    """

    name: str
    site: Site
    printed: Mark | None
    status: Status | None

    def digest(self, games: Path) -> str | None:
        with suppress(OSError):  # Reading the race will say what is wrong, if it matters.
            return digest([repr(self), *contents(games / self.name)])
        return None


class Entry(Struct):
    """One race, as the site shows it. It is data, and holds nothing that is not published."""

    sources: str | None
    names: dict[str, str | None]
    """Of the members in the race."""
    addresses: list[str]
    output: str
    summary: Summary
    news: list[News]
    notices: int

    def stands(self, sources: str | None, members: Mapping[str, str], site: Path) -> bool:
        if sources == self.sources and all(members.get(member) == name for member, name in self.names.items()):
            with suppress(OSError):
                return digest(content_of(f"{site}/{address}") for address in self.addresses) == self.output
        return False


class Cache(Struct):
    races: dict[str, Raw] = {}
    """Each is an `Entry`, left for the process that builds that race to decode."""
    addresses: list[str] = []
    """A spare list of the site's files."""
    front: str | None = None
    """That site's `front_of`, by which it is known if its own list is lost."""


def front_of(site: Path) -> str | None:
    """A digest of the home page and the feed, which no other club's site has."""
    with suppress(OSError):
        return digest(content_of(f"{site}/{address}") for address in ("index.html", "feed.xml"))
    return None


def load(home: Path, site: Site) -> Cache:
    data = recall(home / FOLDER / "site", digest(_zone_rules(site)))
    return json.decode(data, type=Cache) if data else Cache()


def save(home: Path, site: Site, cache: Cache) -> None:
    folder = home / FOLDER
    with suppress(OSError):  # A club that cannot be written to is built cold.
        if not folder.is_symlink():
            disk.write(folder / ".gitignore", "*\n", durably=False)
            keep(folder / "site", json.encode(cache), digest(_zone_rules(site)))


def _zone_rules(site: Site) -> Iterator[bytes]:
    """The system's, which date every turn, and change with no library's version."""
    return (path.read_bytes() for folder in TZPATH if (path := Path(folder, site.zone.key)).is_file())
