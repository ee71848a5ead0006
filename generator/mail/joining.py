"""A request to join, as the site's Join page makes it: a `name:` line, and a `join:` line for each thing asked for."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from generator.club.club import Club
from generator.club.waiting import JOINING, STANDBY
from generator.disciplines import GAMES, distance_of, read_game
from generator.english import listed, quoted
from generator.mail.quoting import Line
from generator.parsing.text import fold
from generator.refusal import Refusal

_LINE = re.compile(r"(?i)\W{0,3}(join|(?:my )?name) ?:(.*)")
_MOST_WISHES = 20


@dataclass(frozen=True)
class Wish:
    words: str
    meeting: str | None = None
    games: tuple[str, ...] = ()
    """A meeting's events or, with no meeting, a waiting list. With none it cannot be granted, and `words` says why."""
    late: bool = False


@dataclass(frozen=True)
class Joining:
    name: str
    wishes: tuple[Wish, ...]


def joining_in(club: Club, lines: list[Line], sent: datetime) -> tuple[Joining | None, list[Line]]:
    """The request, if there is one, and the lines that are left."""
    found = [(line, match[1].lower(), match[2].strip(" *")) for line in lines if (match := _LINE.match(line.text))]
    asked = [text for _, key, text in found if key == "join" and text]
    if not asked:
        return None, lines
    name = next((text for _, key, text in found if key != "join" and text), "")
    wishes = tuple(dict.fromkeys(wish for text in asked[:_MOST_WISHES] for wish in _wishes(club, text, sent)))
    used = {line.start for line, _, _ in found} | {line.start for line in lines if line.text.strip() == JOINING}
    if not name and found[-1][1] != "join":  # It may be typed on the line below its label.
        below = [line for line in lines[lines.index(found[-1][0]) + 1 :][:1] if line.text.strip()]
        name, used = "".join(line.text.strip() for line in below), used | {line.start for line in below}
    return Joining(name, wishes), [line for line in lines if line.start not in used]


def read_list(typed: str) -> str:
    return STANDBY if fold(typed) in (STANDBY, "standbys") else read_game(typed)


def _list_words(name: str) -> str:
    return "The standby list" if name == STANDBY else f"The waiting list for the {distance_of(name)}"


LIST_WISHES = tuple(Wish(_list_words(name), None, (name,)) for name in (*GAMES, STANDBY))
"""What a newcomer can be put down for, who did not ask in so many words."""


def _wishes(club: Club, typed: str, sent: datetime) -> list[Wish]:
    text = fold(typed).strip(" .")
    with suppress(Refusal):
        name = read_list(text)
        return [Wish(_list_words(name), None, (name,))]
    for meeting in reversed(club.meetings()):
        names = f"{re.escape(meeting.name)}|{re.escape(fold(meeting.title))}"
        if match := re.fullmatch(rf"(?:{names})(?:[ ,:]+(.+))?", text):
            with suppress(Refusal):
                held = [event.game for event in meeting.events]
                games = tuple(map(read_game, re.split(", | and ", match[1]))) if match[1] else tuple(held)
                if games and not meeting.is_open:
                    why = f"since {meeting.title} no longer takes entries"
                    return [Wish(f"{_list_words(game)}, {why}", None, (game,)) for game in games]
                if games and set(games) <= set(held):
                    late = meeting.entries_close is not None and sent > meeting.entries_close
                    return [Wish(f"{meeting.title}: the {listed(map(distance_of, games))}", meeting.name, games, late)]
    return [Wish(f"{quoted(typed)} is no waiting list, and no event of an open meeting.")]
