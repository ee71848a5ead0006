"""The host that the GM chose. This stays on their computer, and holds no password."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal

from generator.club import disk, jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Moment, Stored
from generator.format_numbers import FORMATS
from generator.hosts.host import Host
from generator.keys.logins import Login
from generator.refusal import Refusal, Remedy

PASSWORD_VARIABLE = "FINISHPOST_HOST_PASSWORD"
FOLDER = ".finishpost-host"
_LABEL = f"{FOLDER}/host.json"


class Account(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["host"]
    kind: Literal["neocities", "ftp"]
    server: str
    user: str
    """On Neocities, the site's name."""
    folder: str = ""
    sent: float = 0
    """When a file was last sent, by this computer's own clock."""
    published: Moment | None = None
    live_zip: int = 0
    """The `st_mtime_ns` of the zip whose files were then found at the site's address."""

    @property
    def name(self) -> str:
        return "Neocities" if self.kind == "neocities" else self.server

    @property
    def set_up(self) -> Remedy:
        return Remedy("set up host", value=self.kind)

    @property
    def login(self) -> Login:
        # A mailbox may have the same server and user, with another password.
        return Login(f"the site on {self.name}", self.user, PASSWORD_VARIABLE, self.set_up)

    def connected(self) -> AbstractContextManager[Host]:
        if self.kind == "neocities":
            from generator.hosts import neocities

            return neocities.connected(self.login.password(), self.user)
        from generator.hosts import ftp

        return ftp.connected(self.server, self.user, self.login.password(), self.folder)


def has_account(club: Club) -> bool:
    """GitHub publishes a club that is on it, whatever was chosen before."""
    return (club.home / _LABEL).exists() and not club.register.github


def stored_account(club: Club) -> Account | None:
    try:
        return jsonfile.load(club.home / _LABEL, _LABEL, "host", Account) if has_account(club) else None
    except Refusal as refusal:
        raise refusal if refusal.remedy else Refusal("is damaged.", _LABEL, remedy=Remedy("set up host")) from None


def save_account(club: Club, account: Account) -> None:
    jsonfile.save(own_folder(club) / "host.json", account)


def drop_account(club: Club) -> None:
    (club.home / _LABEL).unlink(missing_ok=True)


def own_folder(club: Club) -> Path:
    ignore = club.home / FOLDER / ".gitignore"
    if not ignore.exists():
        disk.write(ignore, "*\n")
    return ignore.parent
