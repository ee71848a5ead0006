"""Building the site. The same records give the same bytes, whatever was built before."""

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec

from generator.club.bulletins import Mark
from generator.club.club import Club
from generator.club.clubfile import ADDRESS
from generator.club.race import Race
from generator.club.racefile import RaceSettings, title_from
from generator.club.racefolder import RaceFolder
from generator.club.records import Status
from generator.disciplines.fit import checked
from generator.meetings.public import public_meetings
from generator.refusal import Refusal, Unexpected, blamed_on
from generator.reports.keeping import digest
from generator.reports.orderpage import OpenRace, live_status, open_race_of
from generator.reports.templates import environment
from generator.site import cache, output
from generator.site.addresses import ever_given
from generator.site.cache import Cache, Entry, Sources
from generator.site.clubpages import club_files, rules_files
from generator.site.cores import cores, end_with_parent
from generator.site.feeds import News, newest
from generator.site.meetingpages import rounds_of
from generator.site.pages import Site, assets
from generator.site.playpage import play_files
from generator.site.racepages import RaceFiles, race_files
from generator.site.summaries import Summary

RACES_A_BATCH = 25

Batch = Sequence[tuple[Sources, msgspec.Raw | None]]
"""Races, each with its entry in the cache."""


@dataclass
class Built:
    written: list[str] = field(default_factory=list)
    summaries: list[Summary] = field(default_factory=list)
    open_races: list[tuple[Race, OpenRace]] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Races that cannot be read."""
    entries: dict[str, msgspec.Raw] = field(default_factory=dict)
    """For the cache."""
    notices: dict[str, int] = field(default_factory=dict)
    """How many each race had when its pages were made."""
    kept: list[str] = field(default_factory=list)
    """Those of the races left out whose pages are still those of an earlier build."""

    @property
    def files(self) -> int:
        return len(self.written)


def site_of(club: Club, built_on: str | None = None) -> Site:
    """`built_on` is the repository whose workflow is building it. A club that has yet to start knows no other."""
    settings, register = club.settings, club.register
    repository = register.github.repository if register.github else None if register.key_check else built_on
    return Site(settings.name, settings.zone, settings.address, repository, register.sealed, aliases=register.aliases)


def build_site(
    club: Club, folder: Path, statuses: Mapping[str, Status | None], cache_in: Path, built_on: str | None = None
) -> Built:
    """`statuses` stand in for the stored ones of some races."""
    site, meetings = site_of(club, built_on), public_meetings(club)
    last = cache.load(cache_in, site)
    before, rounds = _claim(club, folder, last, cache_in), rounds_of(meetings.programmes)
    races = [
        Sources(name, replace(site, round=rounds.get(name)), club.site_bulletins.site_mark(name), statuses.get(name))
        for name in club.race_names()
        if name not in meetings.hidden
    ]
    built = Built(problems=list(meetings.problems))
    with _in_batches(club, folder, [(race, last.races.get(race.name)) for race in races]) as batches:
        built.written += output.write(folder, assets() | dict(rules_files(site)) | play_files(site, club))
        for batch in batches:
            built.written += batch.written
            built.summaries += batch.summaries
            built.open_races += batch.open_races
            built.news = newest(built.news + batch.news)
            built.problems += batch.problems
            built.left_out += batch.left_out
            built.entries |= batch.entries
            built.notices |= batch.notices
    for summary in built.summaries:
        if summary.name in meetings.unread:
            summary.medals = {}
    for address, content in club_files(site, club, built.summaries, built.open_races, built.news, meetings.programmes):
        built.written += output.write(folder, site.with_aliases({address: content}))
    noted = {"club": club.register.id, "privacy": _privacy(club)}
    kept = _last_good_pages(club, folder, before, built, noted["privacy"])
    addresses = sorted(kept.union(built.written))
    output.finish(folder, before, addresses, noted | {f"notices {race}": str(n) for race, n in built.notices.items()})
    cache.save(cache_in, site, Cache(built.entries, addresses, cache.front_of(folder)))
    return built


def _claim(club: Club, folder: Path, last: Cache, home: Path) -> set[str]:
    """Every file that an earlier build may have left here, even one that was killed or whose list is damaged."""
    noted = output.notes(folder)
    if noted.get("club", club.register.id) != club.register.id and home.resolve() not in folder.resolve().parents:
        raise Refusal("this is another club's site, so it is left alone. Give a new folder.", str(folder))
    recognised = last.front is not None and last.front == cache.front_of(folder)
    before = output.claim(folder, "site", recognised=recognised) | ever_given(club)
    output.own_up(folder, before, noted | {"club": club.register.id})
    return before.union(last.addresses)


def notices_built(folder: Path) -> dict[str, int]:
    """How many notices each race had when its pages in this folder were made."""
    noted = ((*key.partition(" "), value) for key, value in output.notes(folder).items())
    return {race: int(value) for kind, _, race, value in noted if kind == "notices" and value.isdecimal()}


def _privacy(club: Club) -> str:
    """A digest of all besides a race's own notices that can take something of it off the site."""
    exposed = filter(ADDRESS.search, club.settings.members.values())
    return digest([str(club.settings.zine), *club.register.aliases, *exposed])[:16]


def _last_good_pages(club: Club, folder: Path, before: set[str], built: Built, privacy: str) -> set[str]:
    """A race that cannot be read keeps its pages, unless the GM may have taken something back since they were made."""
    then, kept = notices_built(folder), set[str]()
    for race in built.left_out if output.notes(folder).get("privacy") == privacy else ():
        notices = club.folder(race).count_notices()
        pages = before.intersection(f"races/{race}/{path.name}" for path in (folder / "races" / race).glob("*"))
        if then.get(race) == notices and f"races/{race}/index.html" in pages:
            kept |= pages
            built.kept.append(race)
            built.notices[race] = notices
    return kept


@contextmanager
def _in_batches(club: Club, folder: Path, races: Batch) -> Iterator[Iterable[Built]]:
    """On every core, if there are enough races to pay for the processes."""
    batches = [races[at : at + RACES_A_BATCH] for at in range(0, len(races), RACES_A_BATCH)]
    build = partial(_build_races, club.games, dict(club.settings.members), folder)
    workers = min(len(batches) // 2, cores())
    if workers < 2:
        yield map(build, batches)
        return
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=gc.get_threshold()) as pool:
        results = pool.map(build, batches)
        # While the workers run, load what the club's own pages will need.
        for template in ("home.html", "archive.html", "member.html", "records.html", "order/order.html"):
            environment().get_template(template)
        for library in ("icalendar", "openskill.models"):
            import_module(library)
        yield results


def _start_worker(*thresholds: int) -> None:
    gc.set_threshold(*thresholds)
    end_with_parent()


def _build_races(games: Path, members: Mapping[str, str], folder: Path, races: Batch) -> Built:
    """Pass nothing more down from here: what a race's files need belongs in `Sources`."""
    built = Built()
    for sources, kept in races:
        made_from = sources.digest(games)
        entry = msgspec.json.decode(kept, type=Entry) if kept else None
        if kept and entry and entry.stands(made_from, members, folder):
            built.entries[sources.name] = kept
        else:
            try:
                entry = _build_race(sources, made_from, games, members, folder, built)
            except Refusal as refusal:
                built.problems.append(refusal)
                built.left_out.append(sources.name)
                continue
        built.written += entry.addresses
        built.summaries.append(entry.summary)
        built.news += entry.news
        built.notices[sources.name] = entry.notices
    built.news = newest(built.news)
    return built


def _build_race(
    sources: Sources, made_from: str | None, games: Path, members: Mapping[str, str], folder: Path, built: Built
) -> Entry:
    records, problems = RaceFolder(games / sources.name, sources.name), len(built.problems)
    race = _read(records, members, sources.printed, folder, built.problems)
    # Its pages are given only the names that its entry holds, so no other can go stale in them.
    names = {member: members.get(member) for member in race.everyone}
    race = replace(race, members={member: name for member, name in names.items() if name})
    (files, summary, news), open_race = race_output(sources.site, records, race, sources.status)
    files = sources.site.with_aliases(files)
    written = output.write(folder, files)
    entry = Entry(made_from, names, written, digest(files.values()), summary, news, len(race.notices))
    if open_race:
        built.open_races.append((race, open_race))
    if made_from and race.over and race.for_site() is race and len(built.problems) == problems:
        built.entries[race.name] = msgspec.Raw(msgspec.json.encode(entry))
    return entry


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
    except (OSError, ValueError, KeyError):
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
