"""A race as its JSON, from a sandbox file or from a club."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from finishpost._arguments import as_node, as_path
from finishpost._error import one_error
from generator.club import club
from generator.club.race import Race
from generator.disciplines.fit import checked
from generator.parsing import yamlfile
from generator.refusal import blamed_on
from generator.reports.data import as_json, race_data
from generator.sandbox import playing


def sandbox(race: str | PathLike[str] | Mapping[str, object]) -> dict[str, Any]:
    """Play a race from a sandbox file's path, or its content. Returns what `finishpost sandbox --json` prints."""
    with one_error():
        if isinstance(race, Mapping):
            return _data(playing.sandbox(as_node(race)))
        path = as_path("race", race)
        return _data(playing.sandbox(yamlfile.read(path, str(path))))


@dataclass(frozen=True)
class Club:
    """A club's folder, from `open_club`. Each call reads it afresh, needs no key, and writes nothing."""

    path: Path

    def races(self) -> list[str]:
        """The names of its races, running or over."""
        with one_error():
            return club.Club.find(as_path("path", self.path)).race_names()

    def report(self, race: str) -> dict[str, Any]:
        """What `finishpost report RACE --format json` prints. An order that is still secret is None."""
        with one_error():
            found = club.Club.find(as_path("path", self.path))
            with blamed_on(f"games/{found.race_name(str(race))}"):
                return _data(checked(found.race(str(race))))


def open_club(path: str | PathLike[str]) -> Club:
    """The club in this folder, which holds `games/`."""
    with one_error():
        return Club(club.Club.find(as_path("path", path)).root)


def _data(race: Race) -> dict[str, Any]:
    return dict(json.loads(as_json(race_data(race))))
