"""A race's folder under `games/`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from generator.club import disk, jsonfile
from generator.club.notices import AnyNotice
from generator.club.race import Race
from generator.club.racefile import read_settings
from generator.club.records import Sighting, Sightings, Start, Status, Turn
from generator.typed.refusal import Refusal

_PUT_BACK = "Put it back from a copy of the club."


@dataclass(frozen=True)
class RaceFolder:
    path: Path
    name: str

    def label(self, file: str) -> str:
        return f"games/{self.name}/{file}"

    def record_label(self, race: Race, record: Turn) -> str:
        return self.label(_file_of(record, race.is_superseded(record)))

    def read(self, members: Mapping[str, str]) -> Race:
        start = jsonfile.load(f"{self.path}/turns/00.json", self.label("turns/00.json"), "start", Start)
        files = [file for file in self._listed("superseded") + self._listed("turns") if file != "turns/00.json"]
        records = [jsonfile.load(f"{self.path}/{file}", self.label(file), "turn", Turn) for file in files]
        notices = []
        for number, file in enumerate(self._listed("notices"), 1):
            if file != f"notices/{number:03}.json":
                raise Refusal(f"is missing. {_PUT_BACK}", self.label(f"notices/{number:03}.json"))
            notices.append(
                jsonfile.load(f"{self.path}/{file}", self.label(file), "notice", cast(type[AnyNotice], AnyNotice))
            )
        settings = read_settings(self.path / "race.yaml", self.label("race.yaml"))
        records.sort(key=lambda record: (record.edition, record.turn))
        race = Race(self.name, settings, start, tuple(records), tuple(notices), members)
        for number, record in enumerate(race.turns, 1):
            if record.turn != number or not 1 <= record.edition <= race.edition:
                raise Refusal(f"is missing or out of place. {_PUT_BACK}", self.label(f"turns/{number:02}.json"))
        return race

    def _listed(self, folder: str) -> list[str]:
        """Record files, and not the copies that editors and file-syncing programs leave beside them."""
        try:
            names = os.listdir(f"{self.path}/{folder}")  # noqa: PTH208  (a Path for each record slows a build)
        except FileNotFoundError:
            return []
        return [f"{folder}/{name}" for name in sorted(names) if name.removesuffix(".json").replace("-", "").isdigit()]

    def write_start(self, start: Start, settings_text: str) -> None:
        disk.write(self.path / "race.yaml", settings_text)
        jsonfile.save(self.path / "turns" / "00.json", start)

    def write_turn(self, race: Race, record: Turn) -> Race:
        self.tidy(race)
        jsonfile.save(self.path / _file_of(record, superseded=False), record)
        return race.with_turn(record)

    def write_notice(self, race: Race, notice: AnyNotice) -> Race:
        jsonfile.save(self.path / "notices" / f"{len(race.notices) + 1:03}.json", notice)
        return race.with_notice(notice)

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
        try:
            return jsonfile.load(f"{self.path}/status.json", self.label("status.json"), "status", Status)
        except Refusal:
            return None  # It is derived, and the next command that writes makes it again.

    def write_status(self, status: Status) -> None:
        jsonfile.save(self.path / "status.json", status)

    def forget_status(self) -> None:
        (self.path / "status.json").unlink(missing_ok=True)

    def sightings(self) -> dict[str, Sighting]:
        path = self.path / "seen.json"
        return jsonfile.load(path, self.label(path.name), "sightings", Sightings).seen if path.exists() else {}

    def write_sightings(self, seen: Mapping[str, Sighting]) -> None:
        jsonfile.save(self.path / "seen.json", Sightings(seen=dict(sorted(seen.items()))))


def _file_of(record: Turn, superseded: bool) -> str:
    return f"superseded/{record.turn:02}-{record.edition}.json" if superseded else f"turns/{record.turn:02}.json"
