"""A race's folder under `games/`."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from msgspec import structs

from generator.club import disk, jsonfile
from generator.club.bulletins import Mark
from generator.club.jsonfile import PUT_BACK
from generator.club.notices import AnyNotice, SiteHeld, SiteReleased
from generator.club.press import Piece, Press
from generator.club.race import Race
from generator.club.racefile import RaceSettings, read_settings
from generator.club.records import Sighting, Sightings, Start, Status, Turn
from generator.parsing.text import one_line
from generator.refusal import Refusal, Remedy

_NAMES = {
    "turns": re.compile(r"[0-9]{2,}\.json"),
    "superseded": re.compile(r"[0-9]{2,}-[0-9]+\.json"),
    "notices": re.compile(r"[0-9]{3,}\.json"),
}
_MOVE_IT = "If it is a copy, keep the right one of the two under the proper name, and move the other out of the club."
_OR_GO_ON = "To go on without it, delete status.json from the race's folder."


class LastTurnLost(Refusal):
    def __init__(self, race: Race) -> None:
        super().__init__(
            f"is missing, but that turn was published. {PUT_BACK} With no copy, it must be played again.",
            f"games/{race.name}/turns/{race.open_turn:02}.json",
            remedy=Remedy("reopen", race.name, race.open_turn),
        )
        self.args = (race,)  # So that it can be pickled, to come back from a build's worker.
        self.race = race
        """All that is left of it."""


@dataclass(frozen=True)
class RaceFolder:
    path: Path
    name: str

    def label(self, file: str) -> str:
        return f"games/{self.name}/{file}"

    def read(
        self, members: Mapping[str, str], printed: Mark | None = None, settings: RaceSettings | None = None
    ) -> Race:
        """`settings` stand in for `race.yaml`."""
        status = self.status()  # It is written last, so read first it is never ahead of the other files.
        start = jsonfile.load(f"{self.path}/turns/00.json", self.label("turns/00.json"), "start", Start)
        files = [file for file in self._listed("superseded") + self._listed("turns") if file != "turns/00.json"]
        try:
            records = {file: jsonfile.load(f"{self.path}/{file}", self.label(file), "turn", Turn) for file in files}
        except Refusal as refusal:
            if refusal.file != self.label(files[-1]) or refusal.remedy:
                raise
            raise Refusal(f"{refusal.reason} With no copy, delete it, and play the turn again.", refusal.file) from None
        settings = settings or read_settings(self.path / "race.yaml", self.label("race.yaml"))
        in_order = sorted(records.values(), key=lambda record: (record.edition, record.turn))
        race = Race(self.name, settings, start, tuple(in_order), self._notices(), members, self._pieces(), printed)
        self._check_places(race, records)
        if status:
            self._check_nothing_lost(race, status)
        return race

    def _notices(self) -> tuple[AnyNotice, ...]:
        notices, shape = [], cast(type[AnyNotice], AnyNotice)
        for number, file in enumerate(self._listed("notices"), 1):
            if self.label(file) != (label := notice_label(self.name, number)):
                raise Refusal(f"is missing. {PUT_BACK}", label)
            notices.append(jsonfile.load(f"{self.path}/{file}", label, "notice", shape))
        return tuple(notices)

    def count_notices(self) -> int:
        """Even in a damaged race. A stray copy counts, and so does one that is known to be lost."""
        status, files = self.status(), (self.path / "notices").glob("[!.~]*.json")
        return max(sum(1 for _ in files), status.notices if status else 0)

    def is_held(self) -> bool:
        """Whether the GM has held the site back, as far as a damaged race's notices can be read."""
        held = False
        for path in sorted((self.path / "notices").glob("*.json")):
            with suppress(Refusal):
                notice = jsonfile.load(path, path.name, "notice", cast(type[AnyNotice], AnyNotice))
                held = isinstance(notice, SiteHeld) or (held and not isinstance(notice, SiteReleased))
        return held

    def _pieces(self) -> tuple[Piece, ...]:
        path = self.path / "press.json"
        return jsonfile.load(path, self.label("press.json"), "press", Press).pieces if path.exists() else ()

    def _listed(self, folder: str) -> list[str]:
        """In the order of their numbers. Hidden files and editors' backups are passed over."""
        try:
            names = os.listdir(f"{self.path}/{folder}")  # noqa: PTH208  (a Path for each record slows a build)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Refusal(f"cannot be read ({error.strerror}). {PUT_BACK}", self.label(folder)) from None
        names = [name for name in names if name.lower().endswith(".json") and name[0] not in ".~"]
        names.sort(key=lambda name: (len(name), name))
        for name in names:
            if not _NAMES[folder].fullmatch(name):
                raise Refusal(f"does not belong here. {_MOVE_IT}", self.label(f"{folder}/{one_line(name)}"))
        return [f"{folder}/{name}" for name in names]

    def _check_places(self, race: Race, records: Mapping[str, Turn]) -> None:
        found: dict[tuple[int, int], str] = {}
        for file, record in records.items():
            shelved, proper = file.startswith("superseded"), _file_of(record, race.is_superseded(record))
            if (twin := found.setdefault((record.edition, record.turn), file)) != file:
                raise Refusal(f"holds the same turn as {twin}. {_MOVE_IT}", self.label(file))
            if file != _file_of(record, shelved):
                raise Refusal(f"holds turn {record.turn}, which belongs in {proper}. {_MOVE_IT}", self.label(file))
            if record.edition > race.edition or (shelved and not race.is_superseded(record)):
                lost = notice_label(self.name, len(race.notices) + 1)
                raise Refusal(
                    f"comes of a reopening that no notice tells of. If {lost} is lost, put it back from a copy of "
                    f"the club. If not, move this file back to {proper}.",
                    self.label(file),
                )
        for number, record in enumerate(race.turns, 1):
            if record.turn != number:
                raise Refusal(f"is missing. {PUT_BACK}", self.label(f"turns/{number:02}.json"))

    def _check_nothing_lost(self, race: Race, status: Status) -> None:
        if status.notices > len(race.notices) or status.edition > race.edition:
            raise Refusal(f"is missing. {PUT_BACK} {_OR_GO_ON}", notice_label(self.name, len(race.notices) + 1))
        if not race.over and (status.over or (status.edition == race.edition and status.turn > race.open_turn)):
            raise LastTurnLost(race)
        if status.records > len(race.records):
            raise Refusal(f"has lost a record. {PUT_BACK} {_OR_GO_ON}", self.label("superseded"))
        if status.pieces > len(race.pieces):
            raise Refusal(f"is missing, or has lost press. {PUT_BACK} {_OR_GO_ON}", self.label("press.json"))
        if status.sighted and not (self.path / "seen.json").exists():
            raise Refusal(f"is missing, and it dates the orders. {PUT_BACK} {_OR_GO_ON}", self.label("seen.json"))

    def write_start(self, start: Start, settings_text: str) -> None:
        # Only numbers need format 2. An older version would ignore them, and referee a variant by the sheet.
        start = start if start.numbers else structs.replace(start, format=1)
        disk.write(self.path / "race.yaml", settings_text)
        jsonfile.save(self.path / "turns" / "00.json", start)

    def write_turn(self, race: Race, record: Turn) -> Race:
        self.tidy(race)
        jsonfile.save(self.path / _file_of(record, superseded=False), record)
        return race.with_turn(record)

    def write_notice(self, race: Race, notice: AnyNotice) -> Race:
        jsonfile.save(self.path / "notices" / f"{len(race.notices) + 1:03}.json", notice)
        return race.with_notice(notice)

    def write_pieces(self, pieces: tuple[Piece, ...]) -> None:
        jsonfile.save(self.path / "press.json", Press(pieces=pieces))

    def tidy(self, race: Race) -> None:
        """Do to the files what the notices already mean: shelve superseded records, and erase removed press."""
        for record in race.records:
            path = self.path / _file_of(record, race.is_superseded(record))
            if not path.exists():
                path.parent.mkdir(exist_ok=True)
                disk.move(self.path / _file_of(record, superseded=False), path)
            erased = race.without_removed_press(record)
            if erased != record and erased != jsonfile.load(path, path.name, "turn", Turn):
                jsonfile.save(path, erased)

    def status(self) -> Status | None:
        return status_in(self.path)

    def write_status(self, status: Status) -> None:
        jsonfile.save(self.path / "status.json", status)

    def forget_status(self) -> None:
        (self.path / "status.json").unlink(missing_ok=True)

    def sightings(self) -> dict[str, Sighting]:
        path = self.path / "seen.json"
        return jsonfile.load(path, self.label(path.name), "sightings", Sightings).seen if path.exists() else {}

    def write_sightings(self, seen: Mapping[str, Sighting]) -> None:
        jsonfile.save(self.path / "seen.json", Sightings(seen=dict(sorted(seen.items()))))


def status_in(folder: Path | str) -> Status | None:
    try:
        return jsonfile.load(f"{folder}/status.json", "status.json", "status", Status)
    except Refusal:
        return None  # It is derived, and the next command that writes makes it again.


def record_label(race: Race, record: Start | Turn) -> str:
    file = "turns/00.json" if isinstance(record, Start) else _file_of(record, race.is_superseded(record))
    return f"games/{race.name}/{file}"


def notice_label(race: str, number: int) -> str:
    return f"games/{race}/notices/{number:03}.json"


def _file_of(record: Turn, superseded: bool) -> str:
    return f"superseded/{record.turn:02}-{record.edition}.json" if superseded else f"turns/{record.turn:02}.json"
