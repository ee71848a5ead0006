"""What the GM has added or edited under `games/`, and that has no effect."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from generator.club.club import Club
from generator.club.racelist import conflict_copies
from generator.disciplines import variants
from generator.operations.races.added_races import planned_race
from generator.operations.transaction import Transaction
from generator.outcomes import Caution
from generator.parsing.text import fold, one_line, slug
from generator.referee.race_edits import checked_edits
from generator.refusal import Refusal, Remedy

MOST = 20
_NOT_FOR_US = re.compile(
    r"[.~#].*|.*~|.*\.(bak|sw[op]|tmp)|readme(\..*)?|thumbs\.db|desktop\.ini|.*\.mine-.*", re.IGNORECASE
)
"""Hidden files, editors' backups, READMEs, and the copies that finishpost itself keeps beside a file."""


def unheeded_files(tx: Transaction, *, archive: bool = False) -> list[Caution]:
    """Each names the file, the line if there is one, and the way out. They rest on public facts alone.

    A bad edit to a running race stops that race, and is told there. A finished race is looked at only if its
    `race.yaml` is newer than its finish. With `archive` every race is looked at, whatever its files' dates.
    """
    club, running = tx.club, list(tx.club.running())
    edited = club.race_names() if archive else _edited_since_the_finish(club, running)
    races = list(dict.fromkeys([*running, *edited]))
    copies = list(conflict_copies(club.games, races, club.register.meetings))
    named = {one.file for one in copies}
    found = [*_not_started(club), *_vain_edits(club, edited), *variants.saved_variants(club)[1], *copies]
    # On GitHub the club that is read is a copy, and lacks what is only on this computer.
    for games in dict.fromkeys([club.games, club.home / "games"]):
        found += [one for one in _strays(club, games, races) if one.file not in named]
    found = list({str(one): one for one in found}.values())
    if len(found) > MOST:
        found[MOST:] = [
            Refusal(f"has {len(found) - MOST:,} more like these. Put those right to see the rest.", "games")
        ]
    return [Caution(one) for one in found]


def _not_started(club: Club) -> Iterator[Refusal]:
    for name in club.added_races():
        try:
            added, *_ = planned_race(club, name)
            yield Refusal("is a race that has yet to be started.", added.label, remedy=Remedy("start added race", name))
        except Refusal as refusal:
            yield refusal


def _edited_since_the_finish(club: Club, running: Collection[str]) -> list[str]:
    """To read every one would make each command as slow as the archive is large."""
    games, edited = os.fspath(club.games), []
    for name in club.race_names():
        try:
            typed, ended = os.stat(f"{games}/{name}/race.yaml"), os.stat(f"{games}/{name}/status.json")  # noqa: PTH116
        except OSError:
            continue
        if typed.st_mtime_ns > ended.st_mtime_ns and name not in running:
            edited.append(name)
    return edited


def _vain_edits(club: Club, names: Collection[str]) -> Iterator[Refusal]:
    for name in names:
        label = f"games/{name}/race.yaml"
        try:
            race = club.race(name)
            if (tactics := checked_edits(race)) and race.over:
                why = f"the race is over, so the tactic {tactics[0].name} cannot be added or changed. Undo that."
                yield race.settings.typed["tactics"].refusal(why)
        except Refusal as refusal:
            if refusal.file == label:
                yield refusal


def _strays(club: Club, games: Path, races: Collection[str]) -> Iterator[Refusal]:
    """JSON is finishpost's own, and is checked where it is read."""
    passed_over = {variants.FOLDER, *club.race_names()}.difference(races)
    for entry in sorted(set(os.listdir(games)) - passed_over):  # noqa: PTH208  (a Path for each race is slow)
        path, label = games / entry, f"games/{one_line(entry)}"
        if _NOT_FOR_US.fullmatch(entry) or entry == "club.yaml":
            continue
        if not path.is_dir():
            if not entry.endswith(".json"):
                yield Refusal(f"is not read. {_way_out_at_the_top(entry)}", label)
        elif entry in races or not (path / "turns").is_dir():
            files = _files_in(path)
            is_race = entry in races or "race.yaml" in files
            strays = [one for one in files if one != "race.yaml" and (one == "race.json" or not one.endswith(".json"))]
            for file in strays if is_race else sorted(strays, key=_is_like_settings, reverse=True)[:1]:
                yield Refusal(f"is not read. {_way_out(entry, file, is_race=is_race)}", f"{label}/{one_line(file)}")


def _files_in(folder: Path) -> list[str]:
    found = []
    for inside, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _NOT_FOR_US.fullmatch(name)]
        within = Path(inside).relative_to(folder)
        found += [(within / name).as_posix() for name in files if not _NOT_FOR_US.fullmatch(name)]
    return sorted(found)


def _is_like_settings(file: str) -> bool:
    return bool(re.search(r"(^|/)race[^/]*$|\.ya?ml(\.txt)?$", fold(file)))


def _way_out_at_the_top(file: str) -> str:
    stem = slug(file.partition(".")[0])[:40]
    if stem == "club":
        return "The club's settings are in games/club.yaml. Make your changes there, and take it out of games/."
    if _is_like_settings(file):
        folder = "NAME" if stem in ("", "race") else stem
        return f"To start a race with it, rename it games/{folder}/race.yaml. If not, take it out of games/."
    return "Take it out of games/, which is for the club's settings and races."


def _way_out(folder: str, file: str, *, is_race: bool) -> str:
    if is_race:
        where = f"A race's settings are in race.yaml, and its orders go in orders/{one_line(folder)}/."
        return f"{where} Take this out of games/."
    if _is_like_settings(file) and not folder.startswith("_"):
        return f"To start a race with it, rename it games/{one_line(folder)}/race.yaml. If not, take it out of games/."
    return "Its folder holds no race. Take it out of games/."
