"""Keeping work for the next run. It is believed by its content alone, and only by the finishpost that did it."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import engine
import generator
import site_templates
from generator.club import disk


def digest(parts: Iterable[str | bytes]) -> str:
    whole = sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="surrogatepass")
        whole.update(b"%d:" % len(data))
        whole.update(data)
    return whole.hexdigest()


def content_of(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123  (a rebuild is mostly this, and a Path doubles it)
        return file.read()


def contents(folder: str | Path) -> Iterator[str | bytes]:
    """Every name and every byte under a folder."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name != "__pycache__":
            yield entry.name
            if entry.is_dir():
                yield from ("/", *contents(entry.path), "..")
            elif entry.is_file():
                yield content_of(entry.path)


def _program() -> Iterator[str | bytes]:
    yield sys.version
    for package in (engine, generator, site_templates):
        yield from contents(package.__path__[0])
    # Each installed library has such a folder, with its version in the name.
    yield from sorted({library.name for folder in sys.path for library in Path(folder).glob("*.*-info")})


PROGRAM = digest(_program())
"""Taken now, since a desk that is left open through an upgrade goes on running the old code."""


def keep(path: Path, data: bytes, made_from: str = "") -> None:
    with suppress(OSError):  # It costs only time.
        disk.write(path, digest([PROGRAM, made_from, data]).encode() + b"\n" + data, durably=False)


def recall(path: Path, made_from: str = "") -> bytes | None:
    """None if it is lost, damaged or stale."""
    with suppress(OSError):
        stamp, _, data = (path.read_bytes() if path.is_file() else b"").partition(b"\n")
        if stamp == digest([PROGRAM, made_from, data]).encode():
            return data
    return None
