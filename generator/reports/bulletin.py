"""What a zine prints: every race's news since the last bulletin, and one box for the next orders."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import tzinfo
from math import inf

from generator.club.bulletinfile import Bulletin
from generator.club.bulletins import Mark
from generator.club.club import Club
from generator.club.notices import AnyNotice, Commentary, HandedOver, Reopened, RowsRuled, RulingChanged
from generator.club.race import Race
from generator.club.records import Turn
from generator.disciplines import discipline_of, distance_of, game_of, turn_title
from generator.disciplines.display import Table
from generator.english import listed, turn_or_start
from generator.meetings.programme import programme
from generator.parsing.dates import day_in_full, in_full
from generator.refusal import Refusal
from generator.reports.blocks import Block, Box, Drawing, Heading, Points, Said
from generator.reports.formats import as_text
from generator.reports.headline import headline
from generator.reports.meeting import meeting_story
from generator.reports.notices import notice_text, notices_of
from generator.reports.story import order_text, press_blocks, start_blocks, variant_blocks, where_to_send

MOST_LINES = 40
"""For one turn as text, besides its press."""
_ACCOUNT_LETTERS = 420
_EXPLAINING = (Reopened, RowsRuled, RulingChanged, HandedOver)
"""The turns make no sense without these notices, so they come first."""


def bulletin_blocks(club: Club, bulletin: Bulletin, races: Sequence[Race]) -> list[Block]:
    """The races are as far as the bulletin goes in them."""
    settings, by_name = club.settings, {race.name: race for race in races}
    number = f"issue {bulletin.issue}" if bulletin.issue else f"bulletin {bulletin.number}"
    ours = ", and the variants are ours" if any(race.start.numbers for race in races) else ""
    about = f"{day_in_full(bulletin.at.astimezone(settings.zone))}. The games are John Walker's{ours}."
    blocks: list[Block] = [Heading(1, f"{settings.name}: {number}"), about]
    if bulletin.opening:
        blocks.append(Said("", bulletin.opening))
    with_news = [race for race in races if race.name in bulletin.since]
    for race in sorted(with_news, key=lambda race: not race.turns):  # A final's start list follows its heats.
        blocks += _news(race, bulletin.since[race.name], settings.zone)
    if not bulletin.since:
        blocks.append("Nothing has happened since the last bulletin.")
    for meeting in bulletin.meetings:
        with suppress(Refusal):
            blocks += meeting_story(programme(club, meeting, by_name.get), settings.zone, in_brief=True)
    return [*blocks, _box(club, [race for race in races if not race.over])]


def has_news(race: Race, mark: Mark) -> bool:
    commentary = any(isinstance(notice, Commentary) and notice.text for notice in race.notices[mark.notices :])
    return bool(race.turns_since(mark) or notices_of(race, mark.notices) or race.statements(mark.pieces) or commentary)


def _news(race: Race, mark: Mark | None, zone: tzinfo) -> Iterator[Block]:
    since, title, distance = mark or Mark(), race.settings.title, distance_of(race.start.game)
    turns = race.turns_since(since)
    about = [*([] if distance in title else [distance]), *(["an example race"] if race.settings.example else [])]
    about += ["a variant"] if race.start.numbers else []
    about += ["abandoned"] if race.abandoned else []
    yield Heading(2, f"{title} ({', '.join(about)})" if about else title)
    yield from variant_blocks(race)
    if mark is None and not turns:
        yield from start_blocks(race)
    elif mark is None and (unusual := discipline_of(race).differing(race.start.rulings)):
        yield Points("Rulings that differ from the usual ones", list(unusual.values()))
    printed = {record.turn for record in turns} | ({0} if mark is None and not turns else set())
    remarked = {notice.turn for notice in race.notices[since.notices :] if isinstance(notice, Commentary)}
    for number in sorted(remarked - printed):
        if said := race.commentary(number):
            yield Said(f"The GM, on {turn_or_start(number)}", said)
    notices = notices_of(race, since.notices)
    first = [notice for notice in notices if turns and isinstance(notice, _EXPLAINING)]
    yield from _notices(race, first, zone)
    for record in turns:
        yield from turn_blocks(race, record)
        yield from press_blocks(race, race.press(record))
        if said := race.commentary(record.turn):
            yield Said("The GM", said)
    if turns and not race.over:
        yield from _open_hands(race)
    yield from _notices(race, [notice for notice in notices if notice not in first], zone)
    if race.over and (turns or race.abandoned in notices):
        yield from _revealed(race, [record for record in race.turns if record.sealed and record not in turns])
    yield from press_blocks(race, race.statements(since.pieces), "End-game statement")


def _notices(race: Race, notices: Sequence[AnyNotice], zone: tzinfo) -> Iterator[Block]:
    if notices:
        yield Points("Notices from the GM", [notice_text(race, notice, zone) for notice in notices])


def _open_hands(race: Race) -> Iterator[Block]:
    """A player who has only the zine must see what everyone may see."""
    discipline, game, names = discipline_of(race), game_of(race), race.names()
    view = discipline.tables.view_after(race, race.latest)
    holders: dict[str, list[str]] = {}
    for lane, name in names.items():
        if (hand := discipline.form(game, view, lane).hand) is not None:
            holders.setdefault(", ".join(hand) or "no cards", []).append(name)
    if holders:
        lines = [f"{listed(alike)}: {hand}." for hand, alike in holders.items()]
        yield Points(f"Cards in hand after turn {len(race.turns)}", lines)


def _revealed(race: Race, secret_turns: Sequence[Turn]) -> Iterator[Block]:
    for record in secret_turns if race.reveal else ():
        names = race.names(record.turn)
        rows = [[names[play.lane], order_text(race, record, play)] for play in race.plays(record)]
        yield Table(f"Turn {record.turn}, no longer secret", ["Runner", "Order"], rows)


def turn_blocks(race: Race, record: Turn) -> list[Block]:
    """Long names and orders take room from the account, then from the track, and at worst the table gives way."""
    discipline, names = discipline_of(race), race.names(record.turn)
    orders = {play.lane: order_text(race, record, play) for play in race.plays(record)}
    placing, track = discipline.tables.placing(race, record), discipline.tables.track(record)
    caption = "Result" if record.places else "Positions"
    rows = [[place, str(lane), names[lane], fact, orders.get(lane, "")] for place, lane, fact in placing.rows]
    top: list[Block] = [Heading(3, turn_title(race, record.turn, record.name))]
    table = Table(f"{caption} and orders", ["Pos", "Lane", "Runner", placing.fact, "Order"], rows)
    prose = f"{caption} and orders. " + " ".join(f"{row[0]} {row[2]}: {row[4] or 'out'}.".strip() for row in rows)
    told, drawn = discipline.highlights(record, names), [Drawing(track, names)] if track else []
    if record.places:
        top.append(story := str(headline(race)))
        told = [sentence for sentence in told if not story.startswith(sentence.removesuffix("."))]
    layouts: list[list[Block]] = [
        [*top, table, *_account(told, _ACCOUNT_LETTERS), *drawn],
        [*top, table, *_account(told, _ACCOUNT_LETTERS // 3), *drawn],
        [*top, prose, *_account(told, _ACCOUNT_LETTERS // 3), *drawn],
        [*top, prose],
    ]
    return next((layout for layout in layouts if as_text(layout).count("\n") <= MOST_LINES), layouts[-1])


def _account(sentences: list[str], letters: int) -> list[Block]:
    """The end of a turn decides it, so it is the start that is cut."""
    kept = list(sentences)
    while len(kept) > 1 and len(" ".join(kept)) > letters:
        del kept[0]
    if not kept:
        return ["Nobody changes place."]
    return [" ".join(kept if kept == sentences else ["...", *kept])]


def _box(club: Club, running: Sequence[Race]) -> Box:
    by_deadline: dict[str, list[str]] = {}
    for race in sorted(running, key=lambda race: race.deadline.timestamp() if race.deadline else inf):
        # A final that waits only for this bulletin gets its deadline back as that goes out.
        deadline = race.deadline or (race.deadline_withheld if club.settings.zine else None)
        if race.paused or race.reopened:
            when = "Paused" if race.paused else "Waiting for the GM"
        else:
            when = f"Deadline {in_full(deadline, club.settings.zone)}" if deadline else "No deadline is set"
        title = turn_title(race, race.open_turn, race.upcoming.name) if race.upcoming else ""
        by_deadline.setdefault(when, []).append(f"{race.settings.title} ({title[0].lower()}{title[1:]})")
    lines = [f"{when}: {listed(races)}." for when, races in by_deadline.items()]
    lines.append(where_to_send(club) if running else "No race is running.")
    if club.settings.address:
        lines.append(f"Every sum and split is at {club.settings.address}")
    return Box(lines)
