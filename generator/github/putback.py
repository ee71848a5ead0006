"""Mending GitHub's copy of a race from the GM's folder.

A record that differs there is taken only if it is the one at fault on GitHub, and the race is sound with it. So a
file that the GM puts back reaches GitHub, and one that they damage does not.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path

from generator.club import disk
from generator.club.club import Club
from generator.disciplines.fit import checked
from generator.github.gmfolder import GMFolder
from generator.keys.clubkey import has_club_key
from generator.referee.verify import verify_race
from generator.refusal import Refusal, blamed_on


def put_back(copy: Path, folder: GMFolder, behind: Iterable[str]) -> list[str]:
    """`behind` is the files that GitHub has changed since this folder last caught up. Returns those that it took."""
    differing = [*folder.altered, *folder.added, *folder.deleted, *behind]
    races = sorted({name.split("/")[1] for name in differing if name.count("/") > 1})
    taken = _mend(copy, folder, None) if "games/club.json" in differing else []
    return taken + [file for race in races for file in _mend(copy, folder, race)]


def _mend(copy: Path, folder: GMFolder, race: str | None) -> list[str]:
    home, was, inside = folder.git.root, dict[str, bytes | None](), f"games/{race}/"
    if race and not (copy / inside).exists():
        return _lost_race(copy, folder, race)
    while fault := _fault(Club(copy, home), race):
        # Deleting status.json is how a GM goes on without a file that is lost for good.
        ours = [fault.file or "", *{f"{inside}status.json"}.intersection(folder.deleted)]
        file = next((name for name in ours if name not in was and _is_offered(copy, folder, name)), None)
        if file is None or (fault.remedy and fault.remedy.step == "upgrade"):
            for name, data in was.items():
                _put(copy / name, data)
            return []
        was[file] = _bytes(copy / file)
        _put(copy / file, _bytes(home / file))
    return list(was)


def _lost_race(copy: Path, folder: GMFolder, race: str) -> list[str]:
    """Only if the GM has put it there since: a folder that is merely behind must not undo a deletion."""
    inside = f"games/{race}/"
    if f"{inside}turns/00.json" not in folder.added or race not in Club(copy).register.races:
        return []
    shutil.copytree(folder.git.root / inside, copy / inside)
    return [path.relative_to(copy).as_posix() for path in (copy / inside).rglob("*") if path.is_file()]


def _fault(club: Club, name: str | None) -> Refusal | None:
    try:
        with blamed_on(f"games/{name}"):
            if name is None:
                club.race_names()
            else:
                race = checked(club.race(name))
                club.folder(name).sightings()
                if race.over or has_club_key(club):
                    verify_race(club, race)
    except Refusal as refusal:
        return refusal
    return None


def _is_offered(copy: Path, folder: GMFolder, file: str) -> bool:
    if not file.endswith(".json"):
        return False
    here = _bytes(folder.git.root / file)
    return file in folder.deleted if here is None else here != _bytes(copy / file)


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _put(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink(missing_ok=True)
    else:
        disk.write(path, data)
