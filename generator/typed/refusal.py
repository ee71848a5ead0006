"""The one error that users see: where, what is wrong, and the way out."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from generator.typed.remedies import Remedy
from generator.typed.text import fold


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


def as_refusal(error: Exception) -> Refusal:
    """For a front, which shows no traceback."""
    if isinstance(error, Refusal):
        return error
    if not isinstance(error, OSError):
        return Unexpected.of(error)
    forbidden = isinstance(error, PermissionError) or error.errno == errno.EROFS
    check = "you may write there" if forbidden else "there is room on the disk"
    place = os.fsdecode(error.filename) if isinstance(error.filename, str | bytes) else None
    return Refusal(
        f"{error.strerror or error}. Check that {check} and that nothing else has it open, then try again.", place
    )


@contextmanager
def blamed_on(file: str) -> Iterator[None]:
    """Whatever goes wrong in here becomes a refusal, which stops no more than this file's race."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception as error:
        raise Unexpected.of(error, file) from error


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def quoted(text: str) -> str:
    """Someone's own words inside a message: on one line, and not too many."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 60 else f'"{line[:57]}..."'


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_fold = {fold(name): name for name in known}
    close = get_close_matches(fold(typed[:100]), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def unknown(kind: str, typed: str, known: Iterable[str]) -> Refusal:
    """Suggests, and never guesses."""
    names = list(known)
    with_that_word = [name for name in names if fold(typed) in fold(name).split()]
    if close := nearest(typed, names) or (with_that_word and listed(with_that_word[:8], "or")):
        way_out = f"Did you mean {close}?"
    elif names:
        way_out = f"Choose from {listed(names[:20], 'or')}{', among others' if len(names) > 20 else ''}."
    else:
        way_out = "There are none yet."
    return Refusal(f"unknown {kind} {quoted(typed)}. {way_out}")
