"""The Atom feed of turns, and the calendar of deadlines."""

import heapq
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5

from generator.club.club import Club
from generator.club.race import Race
from generator.disciplines import discipline_of, turn_title
from generator.meetings.programme import Programme
from generator.reports import meeting as told
from generator.site.pages import Site, iso
from generator.site.summaries import Summary

FEED_LENGTH = 50
_LINE_OCTETS = 75


def _permanent_id(*parts: object) -> str:
    return str(uuid5(NAMESPACE_URL, "finishpost " + " ".join(map(str, parts))))


def feed(site: Site, club: Club, summaries: Sequence[Summary], meetings: Sequence[Programme]) -> str:
    newest = heapq.nlargest(
        FEED_LENGTH, ((at, summary.name, turn) for summary in summaries for at, turn in summary.turns)
    )
    races = {name: club.race(name) for name in {name for _, name, _ in newest}}
    items = [item for meeting in meetings for item in _meeting_items(site, meeting)]
    for at, name, turn in newest:
        race = races[name]
        record = race.turns[turn - 1]
        example = " (example)" if race.settings.example else ""
        items.append(
            {
                "id": _permanent_id(race.start.id, turn, record.edition),
                "title": f"{race.settings.title}{example}. {turn_title(race, turn, record.name)}",
                "link": f"{site.address or ''}races/{name}/index.html#turn-{turn}",
                "updated": iso(at),
                "account": discipline_of(race).account(record, race.names(turn)),
            }
        )
    items = sorted(items, key=lambda item: str(item["updated"]), reverse=True)[:FEED_LENGTH]
    updated = items[0]["updated"] if items else iso(club.register.at)
    return site.render("feed.xml", "feed.xml", id=_permanent_id(club.register.id), updated=updated, items=items)


def _meeting_items(site: Site, programme: Programme) -> Iterator[dict[str, object]]:
    meeting = programme.meeting
    news = [("Entries are open", meeting.at, [told.entries_line(programme, site.zone)])]
    if meeting.started:
        rules = [f"{event.distance}: {told.how_to_qualify(event)}" for event in programme.events]
        news.append(("The draw is made", meeting.started, rules))
    news += [(f"Notice {number} from the GM", one.at, [one.text]) for number, one in enumerate(meeting.notices, 1)]
    news += [("The result", programme.at, [told.verdict(programme)])] if programme.over else []
    for heading, at, account in news:
        yield {
            "id": _permanent_id(meeting.id, heading),
            "title": f"{meeting.title}{' (example)' if meeting.example else ''}. {heading}",
            "link": f"{site.address or ''}meetings/{meeting.name}/index.html",
            "updated": iso(at),
            "account": account,
        }


def calendar(site: Site, running: Sequence[Race]) -> str:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//finishpost//deadlines//EN"]
    lines.append(f"X-WR-CALNAME:{_text(site.name)} deadlines")
    # A calendar must hold at least one component, even when no deadline is set.
    lines += ["BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000"]
    lines += ["TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE"]
    for race in running:
        if race.deadline and not race.held_back:
            revised = max((thing.at for thing in (race.latest, *race.notices) if thing.at), default=race.deadline)
            lines += [
                "BEGIN:VEVENT",
                f"UID:{_permanent_id(race.start.id, 'deadline', race.open_turn)}",
                f"DTSTAMP:{_moment(revised)}",
                f"SEQUENCE:{len(race.notices)}",
                f"DTSTART:{_moment(race.deadline)}",
                f"SUMMARY:{_text(race.settings.title)}: orders for turn {race.open_turn} are due",
                *([f"URL:{site.address}races/{race.name}/index.html"] if site.address else []),
                "END:VEVENT",
            ]
    return "".join(f"{part}\r\n" for line in [*lines, "END:VCALENDAR"] for part in _folded(line))


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return text.translate({ord("\\"): "\\\\", ord(","): "\\,", ord(";"): "\\;", ord("\n"): "\\n"})


def _folded(line: str) -> Iterator[str]:
    while len(line.encode()) > _LINE_OCTETS:
        head = line.encode()[:_LINE_OCTETS].decode(errors="ignore")
        yield head
        line = " " + line[len(head) :]
    yield line
