"""The Atom feed of turns, and the calendar of deadlines."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from generator.club import notices
from generator.club.club import Club
from generator.club.race import Race
from generator.disciplines import turn_title
from generator.english import listed
from generator.meetings.programme import Programme
from generator.reports import meeting as told
from generator.reports.notices import notice_text
from generator.site.pages import Site, iso

FEED_LENGTH = 50


class News(NamedTuple):
    at: datetime
    page: str
    key: str
    """What its permanent id is made from."""
    title: str
    lines: Sequence[str]


def newest(news: Iterable[News]) -> list[News]:
    return heapq.nlargest(FEED_LENGTH, news)


def _permanent_id(key: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"finishpost {key}"))


def race_news(
    race: Race, accounts: Sequence[Sequence[str]], headline: str, shown: Sequence[notices.AnyNotice], zone: tzinfo
) -> Iterator[News]:
    """A corrected turn keeps its id, so that it replaces the wrong one. The reopening is news of its own."""
    page, title = f"races/{race.name}/index.html", race.settings.title + (" (example)" if race.settings.example else "")
    undone = [record for record in race.records if race.is_superseded(record)] if race.reopenings else []
    for record, lines in zip(race.turns, accounts, strict=True):
        if record.at:
            earlier = [old for old in undone if old.turn == record.turn and race.was_shown(old)]
            key = f"{race.start.id} {record.turn} {[*earlier, record][0].edition}"
            heading = turn_title(race, record.turn, record.name) + (" (corrected)" if earlier else "")
            why = [notice_text(race, race.undoing(old), zone) for old in earlier[-1:]]
            if record.places:
                why.insert(0, headline)
            missed = [race.name_of(play.holder) for play in race.plays(record) if play.by == "missed"]
            if missed:
                why.append(f"No move was received from {listed(missed)}.")
            yield News(record.at, f"{page}#turn-{record.turn}", key, f"{title}. {heading}", [*why, *lines])
    alike = Counter[tuple[datetime, int]]()
    for notice in shown:
        if notice.at:
            key = f"{race.start.id} notice {iso(notice.at)} {notice.turn} {alike[notice.at, notice.turn]}"
            alike[notice.at, notice.turn] += 1
            yield News(notice.at, page, key, f"{title}. A notice from the GM", [notice_text(race, notice, zone)])


def feed(
    site: Site, club: Club, news: Iterable[News], meetings: Sequence[Programme], changed: Iterable[datetime]
) -> str:
    """`changed` has the times of notices, since one may take news back and leave no entry to say so."""
    latest = newest([*news, *(one for meeting in meetings for one in _meeting_news(site, meeting))])
    updated = max([*changed, *(one.at for one in latest)], default=club.register.at)
    entries = [(_permanent_id(one.key), iso(one.at), one) for one in latest]
    return site.render(
        "feed.xml", "feed.xml", id=_permanent_id(club.register.id), updated=iso(updated), entries=entries
    )


def _meeting_news(site: Site, programme: Programme) -> Iterator[News]:
    meeting = programme.meeting
    news = [("Entries are open", meeting.at, [told.entries_line(programme, site.zone)])]
    if meeting.started:
        rules = [f"{event.distance}: {told.how_to_qualify(event)}" for event in programme.events]
        news.append(("The draw is made", meeting.started, rules))
    news += [(f"Notice {number} from the GM", one.at, [one.text]) for number, one in enumerate(meeting.notices, 1)]
    if programme.over:
        news.append(("The result", programme.at, [told.verdict(programme)]))
    for heading, at, lines in news:
        title = f"{meeting.title}{' (example)' if meeting.example else ''}. {heading}"
        yield News(at, f"meetings/{meeting.name}/index.html", f"{meeting.id} {heading}", title, lines)


def calendar(site: Site, running: Sequence[Race]) -> bytes:
    from icalendar import Calendar, Event, Timezone, TimezoneStandard

    deadlines = Calendar(version="2.0", prodid="-//finishpost//deadlines//EN")
    deadlines.add("x-wr-calname", f"{site.name} deadlines")
    # A calendar must hold at least one component, even when no deadline is set.
    deadlines.add_component(zone := Timezone(tzid="UTC"))
    zone.add_component(TimezoneStandard(dtstart="19700101T000000", tzoffsetfrom="+0000", tzoffsetto="+0000"))
    for race in running:
        if race.deadline and not race.held_back:
            revised = max((thing.at for thing in (race.latest, *race.notices) if thing.at), default=race.deadline)
            event = Event.new(
                uid=_permanent_id(f"{race.start.id} deadline {race.open_turn}"),
                stamp=revised.astimezone(UTC),
                sequence=len(race.notices),
                start=race.deadline.astimezone(UTC),
                summary=f"{race.settings.title}: orders for turn {race.open_turn} are due",
                url=f"{site.address}races/{race.name}/index.html" if site.address else None,
            )
            deadlines.add_component(event)
    return bytes(deadlines.to_ical())
