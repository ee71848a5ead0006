"""Each kind of file's format number, and the one place where an older file is brought up to date."""

from collections.abc import Callable
from typing import Any, TypeVar

from generator.refusal import Refusal, Remedy

T = TypeVar("T")

FORMATS = {
    "club": 1,
    "race": 1,
    "order": 1,
    "sandbox": 1,
    "variant": 1,
    "register": 3,
    "start": 2,
    "turn": 1,
    "notice": 2,
    "press": 1,
    "bulletin": 1,
    "meeting": 3,
    "waiting": 1,
    "addresses": 1,
    "tray": 1,
    "mailbox": 1,
    "host": 1,
    "sightings": 1,
    "status": 1,
    "order page": 1,
    "report": 1,
}
UPGRADES: dict[tuple[str, int], Callable[[Any], Any]] = {
    ("start", 1): lambda start: start,  # Format 2 adds numbers.
    ("notice", 1): lambda notice: notice,  # Format 2 only adds kinds of notice.
    ("meeting", 1): lambda meeting: meeting,  # Format 2 adds rulings and consolation races.
    ("meeting", 2): lambda meeting: meeting,  # Format 3 adds numbers and tactics.
    ("register", 1): lambda register: register,  # Format 2 adds aliases.
    ("register", 2): lambda register: register,  # Format 3 adds members' accounts on GitHub, and the tasks done.
}
"""For a kind of file and an old format, what turns its content into the next format's."""


def upgraded(kind: str, version: int, content: T) -> T:
    """A file's content in today's format. The file itself is left as it is."""
    newest = FORMATS[kind]
    if version > newest:
        raise Refusal(f"this is format {version}, and this finishpost reads up to {newest}.", remedy=Remedy("upgrade"))
    for old in range(max(version, 1), newest):
        content = UPGRADES[kind, old](content)
    return content
