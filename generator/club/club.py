"""A club: one folder, with one GM, its members and its races."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from msgspec import structs

from generator.club import clubfile, disk, jsonfile, meetingfile
from generator.club.bulletins import Bulletins
from generator.club.clubfile import Settings
from generator.club.jsonfile import Moment, Stored
from generator.club.meetingfile import Meeting
from generator.club.race import Race
from generator.club.racefolder import RaceFolder, status_in
from generator.club.racelist import RACE_NAME, RaceList, list_races, read_race_name
from generator.club.records import Part, Status
from generator.english import quoted
from generator.format_numbers import FORMATS
from generator.outcomes import Caution, Fault, Outcome
from generator.parsing import yamlfile
from generator.parsing.text import fold, unknown
from generator.refusal import Refusal, Remedy

IGNORED = ("/.finishpost-key*", "/.finishpost-lock", "/orders/", "/site/", "/site.zip", "/Open the desk.*", ".*.tmp")


Write = Callable[[], object]


class Rename(Part, frozen=True):
    at: Moment
    member: str
    was: str
    to: str


class Remote(Part, frozen=True):
    repository: str
    """OWNER/NAME on GitHub."""
    takes_orders: bool
    """False for a plain club in a public repository, which is only published there."""


class Account(Part, frozen=True):
    """An account on GitHub. Its login can change hands, and its id cannot."""

    id: int
    login: str


class Register(Stored, frozen=True, kw_only=True):
    """`club.json`: what the machine keeps about the club. All of it may be public."""

    format: int = FORMATS["register"]
    id: str
    at: Moment
    sealed: bool = False
    key_check: str | None = None
    links: dict[str, int] = {}  # noqa: RUF012  (msgspec copies it)
    """Every member's id ever given out, and how many of that member's links were revoked."""
    link_checks: dict[str, str] = {}  # noqa: RUF012
    """What the order page recognises each member's link by."""
    renames: tuple[Rename, ...] = ()
    races: tuple[str, ...] = ()
    """Every race's name ever given out."""
    forgotten: tuple[str, ...] = ()
    """Those of them whose folders are gone for good, and the file of each meeting that is."""
    meetings: tuple[str, ...] = ()
    """Every meeting's name, so that a lost file is missed."""
    bulletins: Bulletins = Bulletins()
    github: Remote | None = None
    aliases: dict[str, str] = {}  # noqa: RUF012
    """For each id that has an e-mail address in it, what the site shows in its place."""
    sealed_ids: dict[str, str] = {}  # noqa: RUF012
    """Each of those ids under the club's key, since the key page needs it to make a personal link."""
    accounts: dict[str, Account] = {}  # noqa: RUF012
    """By member. A typed order that comes from it is theirs."""
    done: tuple[str, ...] = ()
    """A receipt for each task or tick on GitHub that has been done, and may not yet have been answered."""


class Club:
    """Changes show at once in its attributes, and wait in `writes` until `save`."""

    def __init__(self, root: Path, home: Path | None = None, inbox: Path | None = None) -> None:
        """`home` is the GM's own folder, with the key, when `root` is only a working copy of it."""
        self.root, self.home, self.inbox = root, home or root, inbox or root / "orders"
        self.games = root / "games"
        self.writes: list[Write] = []
        self.lists: dict[str, dict[str, tuple[str, ...]]] = {}
        """The waiting lists and the address book as they now stand, by their files' labels."""
        self._meetings: dict[str, Meeting] = {}

    def save(self) -> None:
        """In the order that they were made, which is one that can be stopped at any point and run again."""
        while self.writes:
            self.writes.pop(0)()
        vars(self).pop("statuses", None)

    @classmethod
    def find(cls, given: Path | None) -> "Club":
        here = (given or Path.cwd()).resolve()
        for folder in (here,) if given else (here, *here.parents):
            if (folder / clubfile.LABEL).is_file():
                return cls(folder)
            if (folder / "games" / "club.json").is_file():
                raise Refusal(f"is missing. {jsonfile.PUT_BACK}", clubfile.LABEL)
        raise Refusal(f"there is no club in {here} (no {clubfile.LABEL}).", remedy=Remedy("find club"))

    @cached_property
    def settings(self) -> Settings:
        return clubfile.read_settings(self.settings_text)

    @cached_property
    def settings_text(self) -> str:
        return yamlfile.read_text(self.root / clubfile.LABEL, clubfile.LABEL)

    def write_settings(self, text: str) -> None:
        self.settings, self.settings_text = clubfile.read_settings(text), text
        self.writes.append(partial(disk.write, self.root / clubfile.LABEL, text))

    @cached_property
    def register(self) -> Register:
        return jsonfile.load(self.games / "club.json", "games/club.json", "register", Register)

    def update_register(self, **changes: Any) -> None:
        register = structs.replace(self.register, **changes)
        if register != self.register:
            self.writes.append(partial(jsonfile.save, self.games / "club.json", register))
            self.register = register

    def begin_afresh(self, register: Register) -> None:
        self.writes.append(partial(jsonfile.save, self.games / "club.json", register))
        self.register = register

    def found(self, now: datetime, *, sealed: bool, key_check: str, settings_text: str) -> None:
        """Write a new club. `club.yaml` comes last, because it is what makes a folder a club."""
        self.add_lines(".gitignore", IGNORED)
        self.add_lines(".gitattributes", ("* text=auto eol=lf",))
        self.inbox.mkdir(exist_ok=True)
        register = Register(id=secrets.token_hex(16), at=now, sealed=sealed, key_check=key_check)
        jsonfile.save(self.games / "club.json", register)
        self.write_settings(settings_text)
        self.save()

    def add_lines(self, name: str, wanted: tuple[str, ...]) -> None:
        path = self.root / name
        lines = yamlfile.read_text(path, name).splitlines() if path.exists() else []
        if missing := [line for line in wanted if line not in lines]:
            disk.write(path, "\n".join([*lines, *missing]) + "\n")

    @cached_property
    def _races(self) -> RaceList:
        return list_races(self.games, self.inbox, self.register.races, self.register.forgotten)

    def race_names(self) -> list[str]:
        return self._races.names

    def strayed(self) -> list[Outcome]:
        """Where the GM's folder differs from the club that is being read. Only a working copy's can."""
        return []

    def spoiler_in(self, race: Race) -> Refusal | None:
        """Why the race's next turn would be seen before the site shows it. Only on GitHub can it be."""
        return None

    def came_at(self, label: str) -> datetime | None:
        """When a file in the inbox came, if that is known to be before it was first seen."""
        return None

    def troubles(self) -> list[Fault | Caution]:
        """Races' folders that were copied, renamed or lost."""
        return list(dict.fromkeys(self._races.troubles.values()))

    def race_name(self, typed: str) -> str:
        name = fold(typed).rstrip("/\\")
        if name in self._races.troubles:
            raise self._races.troubles[name].refusal
        self._refuse_if_added(name)
        if name not in self._races.names:
            raise unknown("race", typed, self._races.names)
        return name

    def added_races(self) -> list[str]:
        """The folders that have a `race.yaml` and no records, less those that this club has just started."""
        return [
            name for name in self._races.added if name in self.register.forgotten or name not in self.register.races
        ]

    def _refuse_if_added(self, name: str) -> None:
        if name in self.added_races():
            label, remedy = f"games/{name}/race.yaml", Remedy("start added race", name)
            raise Refusal("is a race that has yet to be started.", label, remedy=remedy)

    def new_race_name(self, typed: str) -> str:
        name = read_race_name(typed)
        self._refuse_if_added(name)
        if name in self.register.races or (self.games / name).exists():
            raise Refusal(f"the club has already had a race called {name}, and names are never reused. Choose another.")
        return name

    def folder(self, name: str) -> RaceFolder:
        return RaceFolder(self.games / name, name)

    def race(self, typed: str) -> Race:
        name = self.race_name(typed)
        return self.folder(name).read(self.settings.members, self.site_bulletins.site_mark(name))

    @property
    def site_bulletins(self) -> Bulletins:
        """As far as the site must mind them."""
        return self.register.bulletins if self.settings.zine else Bulletins()

    def readable(self, names: Iterable[str]) -> tuple[list[Race], list[Caution]]:
        """Those of these races that can be read, and why the others cannot."""
        races, unread = [], []
        for name in names:
            try:
                races.append(self.race(name))
            except Refusal as refusal:
                unread.append(Caution(refusal))
        return races, unread

    def meeting_names(self) -> list[str]:
        files = (path.stem for path in (self.games / meetingfile.FOLDER).glob("*.json"))
        return list(dict.fromkeys([*self.register.meetings, *sorted(filter(RACE_NAME.fullmatch, files))]))

    def meeting(self, typed: str) -> Meeting:
        name = fold(typed)
        if name not in self._meetings:
            if name not in self.meeting_names():
                raise unknown("meeting", typed, self.meeting_names())
            label = meetingfile.label(name)
            if not (self.root / label).exists():
                raise Refusal(f"is missing. {jsonfile.PUT_BACK}", label, remedy=Remedy("forget race", name))
            meeting = jsonfile.load(self.root / label, label, "meeting", Meeting)
            if meeting.name != name:
                raise Refusal(f"holds the meeting {quoted(meeting.name)}. Keep copies outside games/.", label)
            self._meetings[name] = meeting
        return self._meetings[name]

    def meetings(self) -> list[Meeting]:
        """Those that can be read, oldest first. `verify` names the others."""
        found = []
        for name in self.meeting_names():
            with suppress(Refusal):
                found.append(self.meeting(name))
        return found

    def write_meeting(self, meeting: Meeting) -> None:
        if meeting != self._meetings.get(meeting.name):
            self._meetings[meeting.name] = meeting
            self.writes.append(partial(jsonfile.save, self.root / meetingfile.label(meeting.name), meeting))
        self.update_register(meetings=tuple(dict.fromkeys((*self.register.meetings, meeting.name))))

    def running(self) -> Iterator[str]:
        """Races not known to be over. This reads one small file a race, however large the archive."""
        for name in self.race_names():
            status = self.statuses[name]
            if not (status and status.over):
                yield name

    @cached_property
    def statuses(self) -> dict[str, Status | None]:
        """As they are on the disk."""
        return {name: status_in(f"{self.games}/{name}") for name in self.race_names()}

    def held(self) -> list[str]:
        """Races that the site is held back in. One that cannot be read is for `verify` to report."""
        races, _ = self.readable(name for name in self.race_names() if (self.games / name / "notices").is_dir())
        return [race.name for race in races if race.held_at is not None]
