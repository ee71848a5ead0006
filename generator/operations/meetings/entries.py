"""A meeting up to its start: opening it, its entries, and drawing the heats."""

import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from msgspec import structs

from generator.club import members
from generator.club.club import Club
from generator.club.meetingfile import Event, Meeting, MeetingNotice, with_event
from generator.club.racelist import RACE_NAME
from generator.disciplines import GAMES, distance_of, read_game
from generator.disciplines.variants import Variant
from generator.english import counted, listed, quoted
from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.meetings import rules
from generator.meetings.ranking import finish_of, rankings
from generator.operations.meetings.heats_and_finals import plan_round
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.meetings import MeetingEntries
from generator.parsing.text import RESERVED, fold
from generator.parsing.yamlfile import short_text
from generator.refusal import Refusal, Remedy

LONGEST_NAME = 24
"""Its races' names are this and more, and must fit."""
read_meeting_title = short_text("a meeting's title", 70)


def new_meeting(
    tx: Transaction,
    typed: str,
    games: Sequence[str],
    title: str | None,
    close: datetime | None,
    *,
    example: bool = False,
    rulings: Sequence[str] = (),
    first_game: bool = False,
    numbers: Sequence[str] = (),
    variants: Sequence[Variant] = (),
) -> list[Outcome]:
    club, name = tx.club, fold(typed)
    if not RACE_NAME.fullmatch(name) or len(name) > LONGEST_NAME or name in RESERVED:
        raise Refusal(
            f"{quoted(typed)} cannot name a meeting, because the name becomes part of web addresses. Use up to "
            f"{LONGEST_NAME} letters, digits and hyphens, such as winter-games. Its title can be anything."
        )
    if name in club.register.meetings or (name in club.meeting_names() and club.meeting(name).started):
        raise Refusal(f"the club has already had a meeting called {name}. Choose another name.")
    if not games:
        raise Refusal(f"a meeting needs an event. Choose from {listed(GAMES, 'or')}.")
    identity = secrets.token_hex(16)
    meeting = Meeting(
        id=identity,
        name=name,
        title=read_meeting_title(title or name.replace("-", " ").replace("_", " ").capitalize()),
        at=tx.now,
        example=example,
        entries_close=close,
        events=_events(list(dict.fromkeys(map(read_game, games))), rulings, numbers, variants, first_game=first_game),
        secret=club_key(club).keep(seals.new_secret(), identity, 1),
    )
    return _keep(club, meeting)


def _events(
    games: Sequence[str],
    rulings: Sequence[str],
    numbers: Sequence[str],
    variants: Sequence[Variant],
    *,
    first_game: bool,
) -> tuple[Event, ...]:
    """A variant holds in each event that it serves."""
    for variant in variants:
        if not any(map(variant.serves, games)):
            raise Refusal(
                f"{variant.title} is a variant of {variant.discipline.title}, which is not one of the events."
            )
    ruled = _by_game(games, rulings, lambda game: GAMES[game].rulings)
    changed = _by_game(games, numbers, lambda game: GAMES[game].sheet.numbers)
    firsts = [game for game in games if GAMES[game].first_game] or games
    events = []
    for game in games:
        variant, *others = [one for one in variants if one.serves(game)] or [Variant(game)]
        if other := next((one for one in others if one != variant), None):
            raise Refusal(f"{variant.title} and {other.title} are both for the {distance_of(game)}. Choose one.")
        terms = variant.amended(ruled[game], changed[game], first_game=first_game and game in firsts)
        events.append(Event(game, rulings=dict(terms.rulings), numbers=dict(terms.numbers), tactics=terms.tactics))
    return tuple(events)


def _by_game(games: Sequence[str], typed: Sequence[str], names: Callable[[str], Iterable[str]]) -> dict[str, list[str]]:
    """A ruling or a number holds in each game that has it, or written GAME:NAME=VALUE in that one."""
    found: dict[str, list[str]] = {game: [] for game in games}
    for one in typed:
        named, _, text = one.rpartition(":")
        name = re.sub("[ _-]", "", fold(text.partition("=")[0]))
        having = [game for game in games if name in (known.replace("_", "") for known in names(game))]
        for game in [read_game(named)] if named else having or games[:1]:
            if game not in found:
                raise Refusal(f"{quoted(one)} is for the {distance_of(game)}, which is not one of the events.")
            found[game].append(text)
    return found


def enter(
    tx: Transaction, typed: str, names: Sequence[str], games: Sequence[str], newcomers: Sequence[str] = ()
) -> list[Outcome]:
    """If no games are given, they are entered for every event."""
    club, meeting = tx.club, _open(tx.club, typed)
    holders = members.holders_for(club, list(names), list(newcomers))
    for event in events_named(meeting, games):
        entrants = tuple(dict.fromkeys([*event.entrants, *(str(holder.member) for holder in holders)]))
        if len(entrants) > rules.MOST_ENTRANTS:
            raise Refusal(
                f"the {distance_of(event.game)} takes {rules.MOST_ENTRANTS} entrants at most, not {len(entrants)}. "
                "Withdraw someone first, or open a second meeting.",
                remedy=Remedy("change entries", value=meeting.name),
            )
        meeting = with_event(meeting, structs.replace(event, entrants=entrants))
    return members.enrol(club, holders) + _keep(club, meeting)


def withdraw(tx: Transaction, typed: str, names: Sequence[str], games: Sequence[str]) -> list[Outcome]:
    meeting = _open(tx.club, typed)
    leaving = {members.find_member(tx.club, name) for name in names}
    for event in events_named(meeting, games):
        staying = tuple(member for member in event.entrants if member not in leaving)
        meeting = with_event(meeting, structs.replace(event, entrants=staying))
    return _keep(tx.club, meeting)


def drop_events(tx: Transaction, typed: str, games: Sequence[str]) -> list[Outcome]:
    meeting = _open(tx.club, typed)
    dropped = events_named(meeting, games)
    return _keep(tx.club, structs.replace(meeting, events=tuple(one for one in meeting.events if one not in dropped)))


def start_meeting(tx: Transaction, typed: str) -> list[Outcome]:
    """It draws the heats. The transaction then makes their races, as it does each final's."""
    club, meeting = tx.club, tx.club.meeting(typed)
    if meeting.started:
        return [said(f"{meeting.title} had started already. Each final starts by itself.", public=True)]
    _require_entrants(club, _open(club, typed))
    if (secret := club_key(club).open(meeting.secret, meeting.id, 1)) is None:
        secret = seals.new_secret()
        notice = MeetingNotice(
            tx.now, "", "The secret for the draw was lost with the club's key, so a new one was made."
        )
        meeting = structs.replace(meeting, secret=club_key(club).keep(secret, meeting.id, 1), notices=(notice,))
    races, unread = club.readable(club.race_names())
    replaced = {old.race for one in club.meetings() for event in one.events for old in event.replaced}
    ranking = rankings(filter(None, (finish_of(race.for_site()) for race in races if race.name not in replaced)))
    for event in meeting.events:
        entrants = tuple(member for member in event.entrants if member in club.settings.members)
        ranked = tuple(member for member in ranking[GAMES[event.game].slug].ratings if member in entrants)
        fields = rules.heats_of(rules.seeded(entrants, ranked, f"{secret.hex()} {event.game}"))
        heats = tuple(plan_round(club, meeting, event, f"heat {number}", one) for number, one in enumerate(fields, 1))
        meeting = with_event(meeting, structs.replace(event, entrants=entrants, ranked=ranked, heats=heats))
    club.write_meeting(structs.replace(meeting, started=tx.now, revealed=secret.hex()))
    return [*unread, said(f"{meeting.title} has started. Each final starts by itself.", public=True)]


def _require_entrants(club: Club, meeting: Meeting) -> None:
    for event in meeting.events:
        if (count := len(set(event.entrants).intersection(club.settings.members))) < rules.FEWEST_ENTRANTS:
            raise Refusal(
                f"the {distance_of(event.game)} has {counted(count, 'entrant')}, and needs {rules.FEWEST_ENTRANTS}. "
                "Enter more, or drop that event.",
                remedy=Remedy("change entries", value=meeting.name),
            )


def _open(club: Club, typed: str) -> Meeting:
    meeting = club.meeting(typed)
    if meeting.started:
        raise Refusal(f"{meeting.title} has started, so its entries are fixed. A standby can still take over a runner.")
    if not meeting.events:
        raise Refusal(f"{meeting.title} was called off. Open another meeting.")
    return meeting


def events_named(meeting: Meeting, games: Sequence[str]) -> list[Event]:
    wanted, held = set(map(read_game, games)), [event.game for event in meeting.events]
    if missing := sorted(wanted.difference(held)):
        raise Refusal(f"{meeting.title} has no {distance_of(missing[0])}. Choose from {listed(held, 'or')}.")
    return [event for event in meeting.events if event.game in wanted or not wanted]


def _keep(club: Club, meeting: Meeting) -> list[Outcome]:
    club.write_meeting(meeting)
    return [entries_of(club, meeting)]


def entries_of(club: Club, meeting: Meeting) -> MeetingEntries:
    names = club.settings.members
    events = ((distance_of(one.game), tuple(names[m] for m in one.entrants if m in names)) for one in meeting.events)
    close = meeting.entries_close and meeting.entries_close.astimezone(club.settings.zone)
    return MeetingEntries(meeting.name, meeting.title, tuple(events), close)
