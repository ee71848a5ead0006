"""Writing files whole or not at all, and the lock on a club."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from generator.refusal import Refusal

LOCK = ".finishpost-lock"
LOCK_WAIT_SECONDS = 120


def is_regular_file(path: Path) -> bool:
    return stat.S_ISREG(path.lstat().st_mode)


def write(path: Path, data: bytes | str, mode: int = 0o666, *, durably: bool = True) -> None:
    """What can be made again need not be written `durably`, which waits for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_of(path)
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data.encode() if isinstance(data, str) else data)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # The user knows nothing of the draft.
    finally:
        with suppress(OSError):
            draft.unlink()


def draft_of(path: Path) -> Path:
    """Where a file is written before it is moved into place. A process that is killed may leave one."""
    return path.with_name(f".{path.name.lstrip('.')}.tmp")


def move(source: Path, target: Path) -> None:
    # Windows cannot replace a file while an editor, indexer or virus scanner has it open. They soon let go.
    for pause in (0.05, 0.2, 0.5, 1.0):
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """A thread that holds the lock may take it again."""
    from filelock import FileLock, Timeout

    # Those who only look go by the file being there. Elsewhere it stays unasked, and asking would need flock.
    keep = sys.platform == "win32"
    try:
        with FileLock(folder / LOCK, timeout=LOCK_WAIT_SECONDS, is_singleton=True, preserve_lock_file=keep):
            yield
    except Timeout:
        raise Refusal("finishpost is still at other work on this club. Try again when it ends.") from None


def locked_to_look(folder: Path) -> AbstractContextManager[None]:
    """Looking makes no file, and needs no lock where nobody can write."""
    return locked(folder) if os.access(folder / LOCK, os.W_OK) else nullcontext()
