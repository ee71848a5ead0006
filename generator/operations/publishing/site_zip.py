"""The site's zip. It is all that leaves this computer, and holds only what the build made."""

import io
import os
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from generator.club import disk
from generator.english import counted, listed
from generator.outcomes import Caution, Outcome
from generator.refusal import Refusal
from generator.site import output

_FILE_MANAGERS_OWN = {".DS_Store", "Thumbs.db", "desktop.ini"}
_MOST_NAMED = 5


def zip_site(folder: Path, file: Path) -> list[Outcome]:
    """For a folder that has just been built. A stray, such as a copy of an old page, may show what is held back."""
    built, packed = output.listed(folder), io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for address in built:
            archive.write(folder / address, address)
    disk.write(file, packed.getvalue())
    if not (strays := sorted(_files_in(folder).difference(built, [output.MANIFEST]))):
        return []
    more = [f"{len(strays) - _MOST_NAMED:,} more"] if len(strays) > _MOST_NAMED else []
    reason = (
        f"the folder {folder.name} has {counted(len(strays), 'file')} that finishpost did not make, and has left out: "
        f"{listed(strays[:_MOST_NAMED] + more)}. Only what it made is zipped and published."
    )
    return [Caution(Refusal(reason))]


def _files_in(folder: Path) -> set[str]:
    return {
        Path(parent, name).relative_to(folder).as_posix()
        for parent, _, names in os.walk(folder)
        for name in names
        if name not in _FILE_MANAGERS_OWN
    }
