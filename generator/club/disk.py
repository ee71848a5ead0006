"""Reading files as any computer saves them, and writing them whole or not at all."""

import codecs
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.club.refusal import Refusal
from generator.club.text import clean

KIB = 1024
LOCK_WAIT_SECONDS = 120
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


def read_bytes(path: Path, label: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror}). Check its name and place.", label) from None
    if len(data) > limit:
        raise Refusal(f"is larger than the limit of {limit // KIB:,} KiB. Is it the right file?", label)
    return data


def is_regular_file(path: Path) -> bool:
    return stat.S_ISREG(path.lstat().st_mode)


def decode(data: bytes, label: str) -> str:
    """Clean text with plain line ends, from UTF-8, UTF-16 or Windows-1252."""
    if data.startswith(_DOCUMENTS):
        raise Refusal("is a word processor's document. Save it as plain text.", label)
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) * 4 > len(data):
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return clean(data.decode(encoding))
        except UnicodeDecodeError:
            continue
    raise Refusal("is not text in an encoding that we know. Save it as plain text, in UTF-8.", label)


def write(path: Path, data: bytes | str, mode: int = 0o666) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name.lstrip('.')}.tmp")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # The user knows nothing of the draft.
    finally:
        with suppress(OSError):
            draft.unlink()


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
    from filelock import FileLock, Timeout

    try:
        with FileLock(folder / ".finishpost-lock", timeout=LOCK_WAIT_SECONDS):
            yield
    except Timeout:
        raise Refusal("another finishpost command is still working on this club. Try again when it ends.") from None
