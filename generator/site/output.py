"""The folder that a site is built into. Only files that an earlier build made are ever replaced or removed."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from generator.club import disk
from generator.refusal import Refusal

MANIFEST = ".finishpost-site"
_HEADING = "# finishpost built this {}, and may replace or remove these files."


def claim(folder: Path, kind: str, *, recognised: bool = False) -> set[str]:
    """The files that were last built here. `kind` says what is being built, so that one never replaces another.

    A folder that the caller has `recognised` by its content is taken even if its list is lost or damaged.
    """
    heading = next(iter(_lines(folder)), "")
    if heading == _HEADING.format(kind):
        return set(listed(folder))
    known = recognised and not re.fullmatch(_HEADING.format("[a-z ]+"), heading)
    others = [path for path in folder.iterdir() if path.name != f"{MANIFEST}.tmp"] if folder.is_dir() else []
    if (others and not known) or folder.is_file():
        reason = f"this is not a {kind} that finishpost built, so it is left alone. Move it away, or give a new folder."
        raise Refusal(reason, str(folder))
    disk.write(folder / MANIFEST, _HEADING.format(kind) + "\n")
    return set()


def listed(folder: Path) -> list[str]:
    return [line for line in _lines(folder)[1:] if line and not line.startswith("#")]


def notes(folder: Path) -> dict[str, str]:
    """What the last build that finished here noted about its files."""
    return dict(line[2:].rpartition(" ")[::2] for line in _lines(folder)[1:] if line.startswith("# "))


def own_up(folder: Path, addresses: Iterable[str], noted: Mapping[str, str], *, durably: bool = False) -> None:
    """List the files that may be there. Done before they are written, it leaves none unknown if the build is killed."""
    lines = [_lines(folder)[0], *(f"# {key} {value}" for key, value in sorted(noted.items())), *sorted(addresses)]
    disk.write(folder / MANIFEST, "".join(f"{line}\n" for line in lines), durably=durably)


def _lines(folder: Path) -> list[str]:
    manifest = folder / MANIFEST
    return manifest.read_text(encoding="utf-8", errors="replace").splitlines() if manifest.is_file() else []


def write(folder: Path, files: dict[str, str | bytes]) -> list[str]:
    """Each whole or not at all. One that is the same already is left alone, which is quicker than replacing it."""
    for parent in {address.rpartition("/")[0] for address in files}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for address, content in files.items():
        _write(folder / address, content.encode() if isinstance(content, str) else content)
    return list(files)


def _write(path: Path, data: bytes) -> None:
    disk.draft_of(path).unlink(missing_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        if not (os.access(path, os.R_OK) and path.read_bytes() == data):
            disk.write(path, data, durably=False)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None


def finish(folder: Path, before: set[str], written: Iterable[str], noted: Mapping[str, str] | None = None) -> None:
    now, root = set(written), folder.resolve()
    for stale in before - now:
        with suppress(ValueError):  # A damaged list may name what cannot be a file.
            # Most were never made, so nothing slower is done first. `isfile` is False for a name too long.
            for file in filter(os.path.isfile, (root / stale, disk.draft_of(root / stale))):
                if (path := file.resolve()).is_relative_to(root):
                    path.unlink()
                    with suppress(OSError):
                        path.parent.rmdir()
    own_up(folder, now, noted or {}, durably=True)
