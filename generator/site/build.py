"""Building the site. There is no cache: a cold build is simply fast, and the same records give the same bytes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from generator.club.club import Club
from generator.club.race import Race
from generator.club.racefolder import RaceFolder
from generator.disciplines import DISCIPLINES
from generator.reports.orderpage import live_status
from generator.site import output
from generator.site.clubpages import TEMPLATES, club_files, rules_files
from generator.site.cores import cores
from generator.site.pages import Site, assets, compile_templates
from generator.site.racepages import race_files
from generator.site.summaries import Summary
from generator.typed.refusal import Refusal
from generator.typed.remedies import Remedy

RACES_A_BATCH = 25


@dataclass
class Built:
    written: list[str] = field(default_factory=list)
    summaries: list[Summary] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    """Each left one race out."""

    @property
    def files(self) -> int:
        return len(self.written)


def build_site(club: Club, folder: Path) -> Built:
    settings, remote = club.settings, club.register.github
    site = Site(
        settings.name, settings.zone, settings.address, remote.repository if remote else None, club.register.sealed
    )
    before, built = output.claim(folder, "site"), Built()
    with _batches(site, club, folder) as batches:
        built.written += output.write(folder, assets() | dict(rules_files(site)))
        for batch in batches:
            built.written += batch.written
            built.summaries += batch.summaries
            built.problems += batch.problems
    for address, content in club_files(site, club, built.summaries):
        built.written += output.write(folder, {address: content})
    output.finish(folder, before, built.written)
    return built


@contextmanager
def _batches(site: Site, club: Club, folder: Path) -> Iterator[Iterable[Built]]:
    """The races, built on every core if there are enough of them to pay for the processes."""
    names = club.race_names()
    batches = [names[at : at + RACES_A_BATCH] for at in range(0, len(names), RACES_A_BATCH)]
    build = partial(_build_races, site, club.games, dict(club.settings.members), folder)
    workers = min(len(batches) // 2, cores())
    if workers < 2:
        yield map(build, batches)
        return
    from concurrent.futures import ProcessPoolExecutor

    compile_templates("base.html", "parts.html", "race.html", *(f"{game.slug}/race.html" for game in DISCIPLINES))
    with ProcessPoolExecutor(workers) as pool:
        results = pool.map(build, batches)
        compile_templates(*TEMPLATES)  # While the workers run.
        yield results


def _build_races(site: Site, games: Path, members: dict[str, str], folder: Path, names: Sequence[str]) -> Built:
    built = Built()
    for name in names:
        try:
            records = RaceFolder(games / name, name)
            race = records.read(members)
            files, summary = race_files(site, race, None if race.over else live_status(records, race), f"races/{name}/")
        except Refusal as refusal:
            built.problems.append(refusal)
        except (LookupError, TypeError, ValueError):
            built.problems.append(Refusal("its records do not fit together.", name, remedy=Remedy("verify", name)))
        else:
            built.written += output.write(folder, files)
            built.summaries.append(summary)
    return built


def build_lone_race(race: Race, folder: Path) -> Path:
    site, before = Site("Sandbox", ZoneInfo("UTC"), lone=True), output.claim(folder, "sandbox page")
    files = assets() | dict(rules_files(site)) | race_files(site, race, None, "")[0]
    output.finish(folder, before, output.write(folder, files))
    return folder.resolve() / "index.html"
