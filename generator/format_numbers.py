"""Each kind of file's format number, and the one place where an older file is brought up to date.

The numbers are in `typed/formats.json`, so that another version of finishpost can read them without running this one.
Released versions look for them at that path, so it must never move.
`typing` is no file: it goes up whenever we come to understand something typed that the version before did not.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from generator.refusal import Refusal, Remedy

T = TypeVar("T")

FORMATS: dict[str, int] = json.loads((Path(__file__).parent / "typed/formats.json").read_bytes())
UPGRADES: dict[tuple[str, int], Callable[[Any], Any]] = {
    ("notice", 1): lambda notice: notice,  # Format 2 only adds kinds of notice.
    ("meeting", 1): lambda meeting: meeting,  # Format 2 adds rulings and consolation races.
    ("register", 1): lambda register: register,  # Format 2 adds aliases.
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
