"""The list, kept on the host, of the files that finishpost put there. Anyone can read it."""

from typing import Annotated, NamedTuple

import msgspec

from generator.format_numbers import FORMATS, upgraded
from generator.hosts.host import digest

NAME = "finishpost-files.json"
UNKNOWN = ""
"""In place of a digest, for a file that is being replaced or deleted."""

SitePath = Annotated[str, msgspec.Meta(pattern=r"\A\w[\w.-]*(/\w[\w.-]*)*\Z")]


class Reach(NamedTuple):
    """How far the site goes in a race. It only grows, since a turn comes off the site only by a notice."""

    notices: int
    turns: int


class FileList(msgspec.Struct, kw_only=True):
    format: int = FORMATS["host"]
    club: str
    """A digest of its id."""
    files: dict[SitePath, str]
    coming: list[str]
    """The `token` of each new file and folder that may have got there. They are not named until they have."""
    races: dict[str, Reach] = {}
    """By these, an older copy of the club is known for what it is."""

    def encoded(self) -> bytes:
        return msgspec.json.encode(self, order="deterministic")


def token(name: str) -> str:
    return digest(name.encode())


def decoded(data: bytes) -> FileList | None:
    """None if it is damaged."""
    try:
        listed = msgspec.json.decode(data, type=FileList)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return upgraded("host", listed.format, listed)
