"""The folder that a site is built into. Only files that an earlier build made are ever replaced or removed."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from generator.club import disk
from generator.typed.refusal import Refusal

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
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for address, content in files.items():
        path, data = folder / address, content.encode() if isinstance(content, str) else content
        with suppress(FileNotFoundError):
            if path.read_bytes() == data:
                continue
        disk.write(path, data, durably=False)
    return list(files)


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
