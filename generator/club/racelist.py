"""Which folders under `games/` are the club's races, and which were copied, renamed or lost."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from generator.club import jsonfile, meetingfile
from generator.club.racefolder import RaceFolder
from generator.club.records import Start
from generator.english import listed, quoted
from generator.outcomes import Caution, Fault
from generator.parsing.text import RESERVED, fold, nearest, one_line, slug
from generator.refusal import Refusal, Remedy

RACE_NAME = re.compile("[a-z0-9][a-z0-9_-]{0,39}")
_CONFLICT_COPY = re.compile(r"(club|race|press|seen|status|addresses|waiting)(?!\.mine-)\W.*\.(yaml|json)")


@dataclass
class RaceList:
    names: list[str]
    troubles: dict[str, Fault | Caution] = field(default_factory=dict)
    """By the folder's name, and by that of the race that it may be. A fault has stopped a race."""
    added: list[str] = field(default_factory=list)
    """The folders in which the GM has put a `race.yaml`, to start a race."""


def read_race_name(typed: str) -> str:
    name = fold(typed)
    if name in RESERVED:
        raise Refusal(f"{name} cannot name a race, because Windows allows no folder of that name. Choose another.")
    if not RACE_NAME.fullmatch(name):
        example = slug(typed) if slug(typed) not in (*RESERVED, "") else "winter-1500"
        raise Refusal(
            f"{quoted(typed)} cannot name a race, because the name becomes a folder and a web address. "
            f"Use up to 40 letters, digits and hyphens, such as {example}. Its title can be anything."
        )
    return name


def list_races(games: Path, inbox: Path, given_out: Sequence[str], forgotten: Collection[str]) -> RaceList:
    """Only a folder whose name was never given out is opened."""
    with os.scandir(games) as entries:
        folders = {entry.name for entry in entries if entry.is_dir() and not entry.name.startswith(".")}
    unused = sorted(folders.difference(given_out) | folders.intersection(forgotten))
    bare = [name for name in unused if not (games / name / "turns").is_dir()]
    found = RaceList(sorted(folders.intersection(given_out).difference(bare)))
    # Some systems would open Race.yaml by that name, and GitHub's would not.
    found.added = [name for name in bare if name[0] != "_" and "race.yaml" in _names_in(games / name)]
    missing = [name for name in given_out if name not in folders and name not in forgotten]
    for name in missing:
        lost = Refusal(f"is missing. {jsonfile.PUT_BACK}", f"games/{name}", remedy=Remedy("forget race", name))
        found.troubles[name] = Caution(lost)
    strangers = sorted(folders.difference(given_out, bare))
    originals = {race_id(games / name): name for name in found.names} if strangers else {}
    for name in strangers:
        label, own_id, was = f"games/{one_line(name)}", race_id(games / name), nearest(name, missing, cutoff=0)
        if own_id and own_id in originals:
            copy = f"is a copy of games/{originals[own_id]}, so it is left out. Keep copies outside games/."
            found.troubles[name] = Caution(Refusal(copy, label))
        elif not RACE_NAME.fullmatch(name) or (was and (inbox / was).is_dir() and not _is_over(games / name)):
            back = f"If it was {listed(missing, 'or')}, give it that name back." if was else "Move it out of games/."
            remedy = Remedy("forget race", was) if was and RACE_NAME.fullmatch(name) else None
            renamed = Refusal(f"holds a race that was not started under that name. {back}", label, remedy=remedy)
            found.troubles |= dict.fromkeys((name, was or name), Fault(renamed))
        else:
            found.names.append(name)
            originals[own_id] = name
    found.names.sort()
    return found


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return [path.name for path in folder.iterdir()]
    return []


def race_id(folder: Path) -> str | None:
    with suppress(Refusal):
        return jsonfile.load(folder / "turns" / "00.json", "", "start", Start).id
    return None


def conflict_copies(games: Path, races: Iterable[str], meetings: Collection[str]) -> Iterator[Refusal]:
    """What a file-syncing program left beside a file that was changed in two places."""
    meeting = re.compile(
        rf"({'|'.join(map(re.escape, sorted(meetings, key=len, reverse=True)))})(?!\.mine-)\W.*\.(json)"
    )
    folders = {"": _CONFLICT_COPY} | {f"{race}/": _CONFLICT_COPY for race in races}
    if meetings and (games / meetingfile.FOLDER).is_dir():
        folders[f"{meetingfile.FOLDER}/"] = meeting
    for folder, pattern in folders.items():
        names = os.listdir(games / folder)  # noqa: PTH208  (a Path for each race slows the desk)
        for match in filter(None, map(pattern.fullmatch, sorted(names))):
            if match[0].removesuffix(".json") not in meetings:
                yield Refusal(
                    f"looks like a copy of {match[1]}.{match[2]}, and is not read. "
                    "Keep the right one of the two under that name, and move the other out of the club.",
                    f"games/{folder}{one_line(match[0])}",
                )


def _is_over(folder: Path) -> bool:
    status = RaceFolder(folder, folder.name).status()
    return status is not None and status.over
