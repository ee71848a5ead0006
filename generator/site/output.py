"""The folder that a site is built into. Only files that an earlier build made are ever replaced or removed."""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from generator.club import disk
from generator.refusal import Refusal

MANIFEST = ".finishpost-site"
_HEADING = "# finishpost built this {}, and may replace or remove these files."


def claim(folder: Path, kind: str, spare: Collection[str] = ()) -> set[str]:
    """The files that were last built here. `kind` says what is being built, so that one never replaces another.

    `spare` is a copy of that list. If the folder's own is lost or damaged, it is known by holding most of those files.
    """
    manifest = folder / MANIFEST
    lines = manifest.read_text(encoding="utf-8", errors="replace").splitlines() if manifest.is_file() else []
    heading, *listed = lines or [""]
    if heading == _HEADING.format(kind):
        return {*listed, *spare}
    another_kind = re.fullmatch(_HEADING.format("[a-z ]+"), heading)
    known = not another_kind and 2 * sum((folder / address).is_file() for address in spare) > len(spare)
    others = [path for path in folder.iterdir() if path.name != f"{MANIFEST}.tmp"] if folder.is_dir() else []
    if (others and not known) or folder.is_file():
        reason = f"this is not a {kind} that finishpost built, so it is left alone. Move it away, or give a new folder."
        raise Refusal(reason, str(folder))
    disk.write(manifest, _HEADING.format(kind) + "\n")
    return set(spare)


def write(folder: Path, files: dict[str, str | bytes]) -> list[str]:
    """Each whole or not at all. One that is the same already is left alone, which is quicker than replacing it."""
    for parent in {address.rpartition("/")[0] for address in files}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for address, content in files.items():
        _write(folder / address, content.encode() if isinstance(content, str) else content)
    return list(files)


def _write(path: Path, data: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        if not (os.access(path, os.R_OK) and path.read_bytes() == data):
            disk.write(path, data, durably=False)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None


def finish(folder: Path, before: set[str], written: Iterable[str]) -> None:
    now, root = sorted(written), folder.resolve()
    for stale in before.difference(now):
        with suppress(ValueError):  # A damaged list may name what cannot be a file.
            path = (root / stale).resolve()
            if path.is_relative_to(root) and os.path.isfile(path):  # noqa: PTH113  (False for a name too long)
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()
    heading = (folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines()[0]
    disk.write(folder / MANIFEST, "".join(f"{line}\n" for line in (heading, *now)))
