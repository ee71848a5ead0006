"""The one error that users see: where, what is wrong, and the way out."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import Struct

Step = Literal[
    # Clubs and races
    "find club",
    "start race",
    "start added race",
    "set npcs",
    "enrol",
    "rename",
    "set address",
    "forget race",
    "keep published rows",
    "list rulings",
    "see races",
    # Meetings
    "change entries",
    "see meeting",
    "settle final",
    "race for those out",
    "start from list",
    "name newcomer",
    # Orders and turns
    "enter order",
    "receive mail",
    "name race",
    "resolve",
    "close turn",
    "close turns",
    "close anyway",
    "see status",
    "see hand",
    "remind",
    # Mail
    "see tray",
    "open tray",
    "see message",
    "accept mail",
    "choose reading",
    "dismiss mail",
    "find mail",
    "fetch mail",
    "set up mailbox",
    "mend bounce",
    # Interventions
    "reopen",
    "set rows",
    "change ruling",
    "hand over",
    "name standby",
    "move deadline",
    "resume",
    "release",
    "make bulletin",
    "publish",
    "list press",
    "verify",
    # Web hosts
    "set up host",
    "take over",
    "take off",
    "send all",
    # The key
    "show key",
    "save key",
    "make key",
    "restore key",
    "abandon and replace key",
    "go sealed",
    "send links",
    # GitHub
    "get git",
    "get gh",
    "log in",
    "log in again",
    "allow workflows",
    "set up github",
    "choose visibility",
    "give source",
    "check github",
    "prove github",
    "see log",
    "open on github",
    "file account",
    "choose spoilers",
    "move pin",
    "clone",
    "accept",
    # finishpost itself
    "upgrade",
    "report fault",
]


class Remedy(Struct, frozen=True):
    """A way out, or a next step. The terminal shows it as a command, and the desk as a button."""

    step: Step
    race: str = ""
    turn: int | None = None
    value: str = ""
    """The runner, member, ruling or address that the step is about."""


class Refusal(Exception):
    """`reason` names no command or option. Where the way out is something that finishpost does, that is `remedy`."""

    def __init__(
        self, reason: str, file: str | None = None, line: int | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(reason, file, line, remedy)
        self.reason, self.file, self.line, self.remedy = reason, file, line, remedy

    def at(self, file: str, line: int | None = None) -> "Refusal":
        """The same refusal, placed in a file unless it already is."""
        return self if self.file else Refusal(self.reason, file, line or self.line, self.remedy)

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.reason}" if place else self.reason


class Unexpected(Refusal):
    """A fault of ours. Only `trace` has the error's own words, since they might quote an order."""

    trace = ""

    @classmethod
    def of(cls, error: Exception, file: str | None = None) -> "Unexpected":
        import traceback

        where = traceback.extract_tb(error.__traceback__)[-1]
        what = f"{type(error).__name__} in {where.name}, line {where.lineno}"
        refusal = cls(f"finishpost met something that it did not expect ({what}).", file, None, Remedy("report fault"))
        refusal.trace = "".join(traceback.format_exception(error))
        return refusal


_OUR_FOLDERS = [Path(__file__).parents[1] / package for package in ("generator", "site_templates")]
_CHECKS = {
    (errno.ENOSPC, errno.EDQUOT, errno.EFBIG): "there is room on the disk",
    (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY): "you may write there and that nothing else has it open",
    (errno.ENOENT, errno.ENAMETOOLONG, errno.EINVAL): "the name is right and that it has not been moved",
    (errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENOTEMPTY): "no other file or folder of that name is in the way",
}


def as_refusal(error: Exception) -> Refusal:
    """For a front, which shows no traceback."""
    if isinstance(error, Refusal):
        return error
    if not isinstance(error, OSError) or error.errno is None:
        return Unexpected.of(error)
    place = os.fsdecode(error.filename) if isinstance(error.filename, str | bytes) else None
    if isinstance(error, FileNotFoundError) and place and any(map(Path(place).is_relative_to, _OUR_FOLDERS)):
        return Refusal("is part of finishpost, and is missing. Install finishpost again.", place)
    check = next((check for numbers, check in _CHECKS.items() if error.errno in numbers), None)
    return Refusal(f"{error.strerror}. " + (f"Check that {check}, then try again." if check else "Try again."), place)


@contextmanager
def blamed_on(file: str) -> Iterator[None]:
    """Whatever goes wrong in here becomes a refusal, which stops no more than this file's race."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception as error:
        raise Unexpected.of(error, file) from error
