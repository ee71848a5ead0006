"""The pages that are about the whole club."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

import msgspec
from msgspec import structs

from generator.club.club import Club
from generator.club.old_names import had_an_address
from generator.club.race import Race
from generator.disciplines import DISCIPLINES, GAMES
from generator.meetings import ranking
from generator.meetings.programme import Programme
from generator.reports import meeting as told
from generator.reports.orderpage import OpenRace, order_page
from generator.reports.templates import part
from generator.site import feeds, honours
from generator.site.endings import endings
from generator.site.keypage import key_page_files
from generator.site.meetingpages import join_page, meeting_files, rounds_of
from generator.site.pages import Site
from generator.site.rulespages import rules_page
from generator.site.summaries import Summary

LATEST_RESULTS = 6

File = tuple[str, str | bytes]
DISTANCES = {game: discipline.distances[game] for game, discipline in GAMES.items()}


def club_files(
    site: Site,
    club: Club,
    summaries: Sequence[Summary],
    open_races: Sequence[tuple[Race, OpenRace]],
    news: Sequence[feeds.News],
    programmes: Sequence[Programme],
) -> Iterator[File]:
    summaries = sorted(summaries, key=lambda summary: (-summary.at.timestamp() if summary.at else 0, summary.name))
    by_name = {summary.name: summary for summary in summaries}
    offered = {race.name: (race, offer) for race, offer in open_races}
    running = [offered[summary.name][0] for summary in summaries if summary.state == "running"]
    running.sort(key=lambda race: race.deadline.timestamp() if race.deadline else float("inf"))
    purposes = {name: one.purpose for name, one in rounds_of(programmes).items()}
    offers = [structs.replace(offered[race.name][1], meeting=purposes.get(race.name, "")) for race in running]
    orders = order_page(club, offers, endings(summaries))
    meetings = sorted((one for one in programmes if one.events), key=lambda one: one.at, reverse=True)
    rankings = ranking.rankings(summary.finish for summary in summaries if summary.finish)
    tables = {slug: honours.ranking_table(one) for slug, one in rankings.items()}
    careers = honours.careers(club.settings.members, summaries)
    members = sorted((career for career in careers.values() if career.member), key=lambda one: one.name.casefold())
    from_examples = any(summary.example for summary in honours.counted_races(summaries))

    def page(template: str, address: str, **context: object) -> File:
        return address, site.render(template, address, distances=DISTANCES, from_examples=from_examples, **context)

    latest = [summary for summary in summaries if summary.state == "finished"][:LATEST_RESULTS]
    yield page(
        "home.html",
        "index.html",
        running=[(race, by_name[race.name]) for race in orders.races],
        held={race.name for race in running if race.held_back},
        latest=latest,
        introduction=club.settings.introduction,
        meetings=[one for one in meetings if not one.over] + [one for one in meetings if one.over][:1],
        told=told,
    )
    yield join_page(site, club, meetings)
    for programme in programmes:
        yield from meeting_files(site, programme)
    listed = {
        one.name: (
            part("race_line")(DISTANCES[one.game], one.name, one.title, one.example, one.variant),
            site.day(one.at) if one.at else "Undated",
        )
        for one in summaries
    }
    years = sorted({year for summary in summaries for year in summary.years}, reverse=True)
    yield page(
        "archive.html", "archive/index.html", summaries=summaries, years=years, members=members, meetings=meetings
    )
    yield page("members.html", "members/index.html", members=members)
    renames = [one for one in club.register.renames if not had_an_address(one)]
    for career in members:
        yield page(
            "member.html",
            f"members/{career.member}/index.html",
            career=career,
            races=by_name,
            titles=[one for one in meetings if career.member in one.champions],
            ranked=[
                (game, tables[game.slug][career.member], honours.rating_chart(history))
                for game in DISCIPLINES
                if career.member and (history := rankings[game.slug].history.get(career.member))
            ],
            listed=listed,
            names=club.settings.members,
            renames=[one for one in renames if one.member == career.member],
            revoked=club.register.links.get(str(career.member), 0),
        )
    yield page(
        "records.html",
        "records/index.html",
        medals=honours.medal_table(careers),
        npcs=careers[None],
        rankings=tables,
        honours=[one for one in meetings if one.champions],
        lists=honours.best_times(summaries),
        names=club.settings.members,
    )
    yield page("order/order.html", "order/index.html", desk=orders)
    yield "order/desk.json", msgspec.json.encode(orders)
    yield from key_page_files(site, club)
    # It is served at any depth, so it alone cannot use relative links.
    yield page("404.html", "404.html", root=urlsplit(site.address or "/").path)
    yield "feed.xml", feeds.feed(site, club, news, meetings, filter(None, (one.last_notice for one in summaries)))
    yield "deadlines.ics", feeds.calendar(site, running)


def rules_files(site: Site) -> Iterator[File]:
    yield "rules/index.html", site.render("games.html", "rules/index.html")
    for discipline in DISCIPLINES:
        address = f"rules/{discipline.slug}/index.html"
        yield address, rules_page(site, discipline, address, race=None)
