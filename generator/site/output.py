"""The folder that a site is built into. Only files that an earlier build made are ever replaced or removed."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from generator.club import disk
from generator.refusal import Refusal

MANIFEST = ".finishpost-site"


def claim(folder: Path, kind: str) -> set[str]:
    """The files that were last built here. `kind` says what is being built, so that one never replaces another."""
    manifest = folder / MANIFEST
    heading = f"# finishpost built this {kind}, and may replace or remove these files."
    lines = manifest.read_text(encoding="utf-8", errors="replace").splitlines() if manifest.is_file() else []
    if lines[:1] == [heading]:
        return set(lines[1:])
    others = [path for path in folder.iterdir() if path.name != f"{MANIFEST}.tmp"] if folder.is_dir() else []
    if others or folder.is_file():
        raise Refusal(
            f"this is not a {kind} that finishpost built, so it is left alone. Give a new folder.", str(folder)
        )
    disk.write(manifest, f"{heading}\n")
    return set()


def write(folder: Path, files: dict[str, str | bytes]) -> list[str]:
    """Each whole or not at all. One that is the same already is left alone, which is quicker than replacing it."""
    for parent in {address.rpartition("/")[0] for address in files}:
        os.makedirs(f"{folder}/{parent}", exist_ok=True)  # noqa: PTH103  (a Path for each file slows a build)
    for address, content in files.items():
        _write(f"{folder}/{address}", content.encode() if isinstance(content, str) else content)
    return list(files)


def _write(path: str, data: bytes) -> None:
    try:
        with open(path, "xb") as file:  # noqa: PTH123
            file.write(data)
    except FileExistsError:
        with open(path, "rb", buffering=0) as old:  # noqa: PTH123
            same = old.read() == data
        if not same:
            disk.write(Path(path), data, durably=False)
    except OSError as error:
        Path(path).unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, path) from None


def finish(folder: Path, before: set[str], written: Iterable[str]) -> None:
    now, root = sorted(written), folder.resolve()
    for stale in before.difference(now):
        path = (root / stale).resolve()
        if path.is_relative_to(root) and path.is_file():
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()
    heading = (folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines()[0]
    disk.write(folder / MANIFEST, "".join(f"{line}\n" for line in (heading, *now)))
