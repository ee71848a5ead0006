"""Building the site. There is no cache: a cold build is simply fast, and the same records give the same bytes."""

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec

from generator.club.bulletins import Bulletins, Mark
from generator.club.club import Club
from generator.club.race import Race
from generator.club.racefile import RaceSettings, title_from
from generator.club.racefolder import RaceFolder
from generator.club.records import Status
from generator.disciplines import DISCIPLINES
from generator.disciplines.fit import checked
from generator.meetings.public import PublicMeetings, public_meetings
from generator.refusal import Refusal, Unexpected, blamed_on
from generator.reports.orderpage import OpenRace, live_status, open_race_of
from generator.site import output
from generator.site.clubpages import club_files, get_ready, rules_files
from generator.site.cores import cores
from generator.site.feeds import News, newest
from generator.site.meetingpages import rounds_of
from generator.site.pages import Site, assets, compile_templates
from generator.site.racepages import RaceFiles, race_files
from generator.site.summaries import Summary

RACES_A_BATCH = 25


@dataclass
class Built:
    written: list[str] = field(default_factory=list)
    summaries: list[Summary] = field(default_factory=list)
    open_races: list[tuple[Race, OpenRace]] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Races that cannot be read."""
    kept: bool = False
    """Some pages are those of the last build, since they could not be made truly."""

    @property
    def files(self) -> int:
        return len(self.written)


def site_of(club: Club) -> Site:
    settings, remote = club.settings, club.register.github
    return Site(
        settings.name, settings.zone, settings.address, remote.repository if remote else None, club.register.sealed
    )


def build_site(club: Club, folder: Path, statuses: Mapping[str, Status | None]) -> Built:
    """`statuses` stand in for the stored ones of some races."""
    site, before, meetings = site_of(club), output.claim(folder, "site"), public_meetings(club)
    built = Built(problems=list(meetings.problems))
    with _batches(site, club, meetings, folder, statuses) as batches:
        built.written += output.write(folder, assets() | dict(rules_files(site)))
        for batch in batches:
            built.written += batch.written
            built.summaries += batch.summaries
            built.open_races += batch.open_races
            built.news = newest(built.news + batch.news)
            built.problems += batch.problems
            built.left_out += batch.left_out
    for summary in built.summaries:
        if summary.name in meetings.unread:
            summary.medals = {}
    kept = _last_good_pages(before, built.left_out) if built.left_out or meetings.problems else set()
    built.kept = bool(kept)
    for address, content in club_files(site, club, built.summaries, built.open_races, built.news, meetings.programmes):
        if address not in kept:
            built.written += output.write(folder, {address: content})
    output.finish(folder, before, kept.union(built.written))
    return built


def _last_good_pages(before: set[str], left_out: Sequence[str]) -> set[str]:
    """Those races' own, and the club's, which would be wrong without them. Orders and deadlines must not wait."""
    races = tuple(f"races/{name}/" for name in left_out)
    return {one for one in before if one.startswith(races) or not one.startswith(("races/", "order/", "deadlines"))}


@contextmanager
def _batches(
    site: Site, club: Club, meetings: PublicMeetings, folder: Path, statuses: Mapping[str, Status | None]
) -> Iterator[Iterable[Built]]:
    """The races, built on every core if there are enough of them to pay for the processes."""
    names = [name for name in club.race_names() if name not in meetings.hidden]
    site = replace(site, rounds=rounds_of(meetings.programmes))
    batches = [names[at : at + RACES_A_BATCH] for at in range(0, len(names), RACES_A_BATCH)]
    build = partial(_build_races, site, club.games, dict(club.settings.members), club.site_bulletins, statuses, folder)
    workers = min(len(batches) // 2, cores())
    if workers < 2:
        yield map(build, batches)
        return
    from concurrent.futures import ProcessPoolExecutor

    compile_templates("base.html", "parts.html", "race.html", *(f"{game.slug}/race.html" for game in DISCIPLINES))
    # Decoded records hold no cycles, and looking for any as often as usual is a tenth of the work.
    with ProcessPoolExecutor(workers, initializer=gc.set_threshold, initargs=(50_000,)) as pool:
        results = pool.map(build, batches)
        get_ready()  # While the workers run.
        yield results


def _build_races(
    site: Site,
    games: Path,
    members: dict[str, str],
    bulletins: Bulletins,
    statuses: Mapping[str, Status | None],
    folder: Path,
    names: Sequence[str],
) -> Built:
    built = Built()
    for name in names:
        records = RaceFolder(games / name, name)
        try:
            race = _read(records, members, bulletins.site_mark(name), folder, built.problems)
            (files, summary, news), open_race = race_output(site, records, race, statuses.get(name))
        except Refusal as refusal:
            built.problems.append(refusal)
            built.left_out.append(name)
        else:
            built.written += output.write(folder, files)
            built.summaries.append(summary)
            built.news += news
            if open_race:
                built.open_races.append((race, open_race))
    built.news = newest(built.news)
    return built


def _read(
    records: RaceFolder, members: Mapping[str, str], printed: Mark | None, folder: Path, problems: list[Refusal]
) -> Race:
    """The site takes only the title and the mark of an example from `race.yaml`, so a slip there costs it no race."""
    try:
        return records.read(members, printed)
    except Refusal as refusal:
        if refusal.file != records.label("race.yaml"):
            raise
        problems.append(refusal)
    return records.read(members, printed, _last_settings(folder, records.name))


def _last_settings(folder: Path, name: str) -> RaceSettings:
    try:
        last = msgspec.json.decode((folder / "races" / name / "race.json").read_bytes())
        return RaceSettings(last["title"], example=last["example"])
    except (OSError, msgspec.DecodeError):
        return RaceSettings(title_from(name))


def race_output(
    site: Site, records: RaceFolder, race: Race, status: Status | None = None
) -> tuple[RaceFiles, OpenRace | None]:
    """All that the site makes of one race, so that whatever is wrong with it is met here."""
    try:
        with blamed_on(f"games/{race.name}"):
            status = None if race.over else status or records.status()
            made = race_files(site, checked(race, with_events=False), live_status(status, race), f"races/{race.name}/")
            return made, open_race_of(race, status, site.zone) if made.summary.state == "running" else None
    except Unexpected:
        checked(race)
        raise


def build_lone_race(race: Race, folder: Path) -> Path:
    site, before = Site("Sandbox", ZoneInfo("UTC"), lone=True), output.claim(folder, "sandbox page")
    files = assets() | dict(rules_files(site)) | race_files(site, race, None, "").files
    output.finish(folder, before, output.write(folder, files))
    return folder.resolve() / "index.html"
