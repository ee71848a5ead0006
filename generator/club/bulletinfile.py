"""One bulletin, as much as is needed to make it again: each that has gone out, and those downloaded since."""

from contextlib import suppress
from functools import partial

from generator.club import disk, jsonfile
from generator.club.bulletins import Mark
from generator.club.club import Club
from generator.club.jsonfile import Moment, Stored
from generator.club.meetingfile import Meeting
from generator.format_numbers import FORMATS
from generator.refusal import Refusal

_DOWNLOADS = ".finishpost-downloads"


class Bulletin(Stored, frozen=True, kw_only=True):
    """It holds no press, so what the GM removes later stays removed."""

    format: int = FORMATS["bulletin"]
    number: int
    at: Moment
    issue: str = ""
    """The zine's own number for it."""
    opening: str = ""
    marks: dict[str, Mark]
    """How far it goes in each race."""
    since: dict[str, Mark | None]
    """Where it takes up each race that has news. None is from the start."""
    meetings: tuple[Meeting, ...] = ()
    """Those that it tells of, as they then stood."""

    @property
    def news(self) -> object:
        return self.since, {race: self.marks[race] for race in self.since}, self.meetings


def gone_out(club: Club, number: int) -> Bulletin | None:
    """Version 1.1 kept none."""
    label = _label(number)
    return jsonfile.load(club.root / label, label, "bulletin", Bulletin) if (club.root / label).exists() else None


def keep_gone_out(club: Club, bulletin: Bulletin) -> None:
    club.writes.append(partial(jsonfile.save, club.root / _label(bulletin.number), bulletin))


def _label(number: int) -> str:
    return f"games/_bulletins/{number:03}.json"


def downloads(club: Club) -> list[Bulletin]:
    """Of the next bulletin, oldest first. They stay on this computer, and one that is damaged is as good as none."""
    found = []
    for path in (club.home / _DOWNLOADS).glob(f"{club.register.bulletins.issued + 1}-*.json"):
        with suppress(Refusal):
            found.append(jsonfile.load(path, path.name, "bulletin", Bulletin))
    return sorted({repr(one.news): one for one in sorted(found, key=_when)}.values(), key=_when)


def _when(bulletin: Bulletin) -> Moment:
    return bulletin.at


def keep_download(club: Club, bulletin: Bulletin) -> None:
    folder = club.home / _DOWNLOADS
    disk.write(folder / ".gitignore", "*\n")
    jsonfile.save(folder / f"{bulletin.number}-{bulletin.at:%Y%m%d%H%M%S%f}.json", bulletin)
    for path in folder.glob("*.json"):
        if not path.name.startswith(f"{bulletin.number}-"):
            path.unlink()
