"""Building the site. There is no cache: a cold build is simply fast, and the same records give the same bytes."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from generator.club.club import Club
from generator.club.race import Race
from generator.club.refusal import Refusal
from generator.disciplines import DISCIPLINES
from generator.reports.orderdesk import live_status
from generator.site import output
from generator.site.clubpages import club_files, rules_files
from generator.site.entries import Entry
from generator.site.pages import Site, assets, environment
from generator.site.racepages import race_files

RACES_A_BATCH = 25


@dataclass
class Built:
    written: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    """Each left one race out."""

    @property
    def files(self) -> int:
        return len(self.written)


def build_site(club: Club, folder: Path) -> Built:
    settings, remote = club.settings, club.register.github
    site = Site(settings.name, settings.zone, settings.address, remote.repository if remote else None)
    before, built = output.claim(folder), Built()
    for batch in _in_batches(site, club, folder):
        built.written += batch.written
        built.entries += batch.entries
        built.problems += batch.problems
    for address, content in (*assets().items(), *rules_files(site)):
        built.written += output.write(folder, {address: content})
    for address, content in club_files(site, club, built.entries):
        built.written += output.write(folder, {address: content})
    output.finish(folder, before, built.written)
    return built


def _in_batches(site: Site, club: Club, folder: Path) -> Iterable[Built]:
    names = club.race_names()
    batches = [names[at : at + RACES_A_BATCH] for at in range(0, len(names), RACES_A_BATCH)]
    build = partial(_build_races, site, club, folder)
    workers = min(len(batches) // 2, os.cpu_count() or 1)
    if workers < 2:
        return map(build, batches)
    from concurrent.futures import ProcessPoolExecutor

    for discipline in DISCIPLINES:  # Compiled once, where workers are forked.
        environment().get_template(f"{discipline.slug}/race.html")
    with ProcessPoolExecutor(workers) as pool:
        return list(pool.map(build, batches))


def _build_races(site: Site, club: Club, folder: Path, names: Sequence[str]) -> Built:
    built = Built()
    for name in names:
        try:
            race = club.folder(name).read(club.settings.members)
            files, entry = race_files(site, race, None if race.over else live_status(club, race), f"races/{name}/")
        except Refusal as refusal:
            built.problems.append(refusal)
        except (LookupError, TypeError, ValueError):
            built.problems.append(Refusal(f"its records do not fit together. Run: finishpost verify {name}", name))
        else:
            built.written += output.write(folder, files)
            built.entries.append(entry)
    return built


def build_lone_race(race: Race, folder: Path) -> Path:
    site, before = Site("Sandbox", ZoneInfo("UTC"), lone=True), output.claim(folder)
    files = assets() | dict(rules_files(site)) | race_files(site, race, None, "")[0]
    output.finish(folder, before, output.write(folder, files))
    return folder.resolve() / "index.html"
