"""The in-tray. It stays on the GM's computer, sealed under the club's key, in a folder that git is told to leave."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from generator.club import disk, jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Stored
from generator.english import quoted
from generator.format_numbers import FORMATS
from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.outcomes.mail import Shelf
from generator.refusal import Refusal, Remedy

FOLDER = ".finishpost-tray"


class Mail(Struct, frozen=True, kw_only=True):
    """One message, as text."""

    id: str
    parts: tuple[str, ...]
    sender: str = ""
    """As its From line has it."""
    subject: str = ""
    date: str = ""
    files: tuple[int, ...] = ()
    """Which of the parts came as attachments."""
    left: tuple[str, ...] = ()
    """Attachments that were not read."""
    enclosed: bool = False
    """It came attached to another."""
    automatic: bool = False
    """Its headers say that a machine wrote it: an out-of-office reply, a bounce or a newsletter."""
    listed: bool = False
    """It came through a mailing list, so `sender` may be the list's address."""
    reply_to: str = ""
    message_id: str = ""
    references: str = ""
    bounced: tuple[str, ...] = ()
    """The addresses that it says could not be reached."""
    unreadable: str = ""
    """Why it has no parts, such as "is nested too deeply"."""
    pasted_below: bool = False
    """It was cut from the text of another, which may have been only quoting it."""
    received: datetime | None = None
    """When the GM's mail server got it."""
    spam: bool = False
    """It was in the spam folder."""
    source: Literal["given", "heap", "mailbox"] = "given"
    """A heap is a folder or an mbox, in which not every message need be for the club."""

    @property
    def text(self) -> str:
        return "\n\n".join(self.parts)


class Kept(Struct, frozen=True):
    mail: Mail
    arrived: datetime
    turns: dict[str, str]
    """Each race's open turn then, which is the one that its words are about."""
    counted: tuple[int, ...] = ()
    """Where in its text each order starts that has been taken in."""
    member: str | None = None
    """Who sent it, if the GM has said."""
    by_gm: bool = False
    """The GM has accepted or dismissed it."""
    joined: bool = False
    """Its request to join has been granted."""
    shown: bool = False
    """The GM has seen all its words."""
    before: datetime | None = None
    """It was sent no later than this, as an earlier copy of it shows, or its sender's next message."""
    press_held: tuple[str, ...] = ()
    """The races in which its orders counted without the press that was typed with them."""

    @property
    def came(self) -> datetime:
        return min(filter(None, (self.arrived, self.mail.received, self.before)))


class _Stored(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["tray"]
    holds: tuple[str, ...]
    sealed: str


class Tray:
    """Changes show at once, and wait for `save`, which must come after the orders that they tell of are safe."""

    def __init__(self, club: Club) -> None:
        self.club, self.folder = club, club.home / FOLDER
        self._changed: dict[str, tuple[Shelf, Kept, tuple[str, ...]]] = {}

    def ids(self, shelf: Shelf) -> list[str]:
        there = self._on_disk(shelf).difference(self._changed)
        return sorted(there | {name for name, (own, _, _) in self._changed.items() if own == shelf})

    def _on_disk(self, shelf: Shelf) -> set[str]:
        """A sync program's "conflicted copy" has more in its name, and lies beside the message itself."""
        return {path.stem for path in (self.folder / shelf).glob("*.json") if path.stem.isalnum()}

    def shelf_of(self, name: str) -> Shelf | None:
        if name in self._changed:
            return self._changed[name][0]
        if not name.isalnum():
            return None
        return next((shelf for shelf in get_args(Shelf) if (self.folder / shelf / f"{name}.json").is_file()), None)

    def open(self, name: str) -> Kept:
        if name in self._changed:
            return self._changed[name][1]
        shelf = self.shelf_of(name)
        if shelf is None:
            raise Refusal(f"the in-tray has no message {quoted(name)}.", remedy=Remedy("see tray"))
        plain = seals.unseal(self._key, self._stored(shelf, name).sealed, name)
        if plain is None:
            raise Refusal(f"is damaged, or was sealed under an old key. {_WAY_OUT}", self._label(shelf, name))
        return msgspec.json.decode(plain, type=Kept)

    def newest(self, shelf: Shelf, most: int) -> list[str]:
        return sorted(self._on_disk(shelf), key=lambda name: -(self.folder / shelf / f"{name}.json").stat().st_mtime)[
            :most
        ]

    def holds(self, race: str) -> bool:
        """Whether a message may be an order in this race, or has unread words that may take one back."""
        return bool(self.holding(race))

    def holding(self, race: str) -> set[str]:
        changed = {name: races for name, (_, _, races) in self._changed.items()}
        return {name for name, races in (self._holds | changed).items() if races is None or race in races}

    @cached_property
    def _key(self) -> bytes:
        return club_key(self.club).tray_key

    @cached_property
    def _holds(self) -> dict[str, tuple[str, ...] | None]:
        """None for a waiting message that cannot be read, which might be about any race."""
        holds = dict[str, tuple[str, ...] | None].fromkeys(self._on_disk("waiting"))
        for shelf in ("unread", "waiting"):
            for name in self._on_disk(shelf):
                with suppress(Refusal):
                    holds[name] = self._stored(shelf, name).holds
        return holds

    @property
    def in_use(self) -> bool:
        return bool(self._changed) or self.folder.is_dir()

    def put(self, shelf: Shelf, kept: Kept, holds: Iterable[str] = ()) -> None:
        self._changed[kept.mail.id] = shelf, kept, tuple(sorted(holds))

    def update(self, kept: Kept) -> None:
        """It stays where it is, and holds what it held, unless that was only until it was read."""
        name, shelf = kept.mail.id, self.shelf_of(kept.mail.id) or "done"
        holds = self._changed[name][2] if name in self._changed else self._holds.get(name)
        self.put(shelf, kept, () if kept.shown and shelf == "unread" else holds or ())

    def save(self) -> None:
        for name, (shelf, kept, holds) in self._changed.items():
            sealed = seals.seal(self._key, msgspec.json.encode(kept), name)
            jsonfile.save(private_folder(self.club) / shelf / f"{name}.json", _Stored(holds=holds, sealed=sealed))
            for other in set(get_args(Shelf)) - {shelf}:
                (self.folder / other / f"{name}.json").unlink(missing_ok=True)

    def _stored(self, shelf: Shelf, name: str) -> _Stored:
        try:
            return jsonfile.load(self.folder / shelf / f"{name}.json", self._label(shelf, name), "tray", _Stored)
        except Refusal as refusal:
            raise refusal if refusal.remedy else Refusal(f"is damaged. {_WAY_OUT}", refusal.file) from None

    def _label(self, shelf: Shelf, name: str) -> str:
        return f"{FOLDER}/{shelf}/{name}.json"


_WAY_OUT = "Delete it, and take that message in again from your mail program."


def private_folder(club: Club) -> Path:
    ignore = club.home / FOLDER / ".gitignore"
    if not ignore.exists():
        disk.write(ignore, "*\n")
    return ignore.parent
