"""Results and pages in the browser."""

import json
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

from flask import g, render_template, request
from msgspec import structs

from generator.club.club import Club
from generator.club.racefile import read_settings
from generator.desk.parts import Item, Link, More, Page, at, fields_in
from generator.desk.remedies import as_button
from generator.desk.state import Desk, the_desk
from generator.outcomes import Caution, Fault, Outcome, Problem
from generator.outcomes.club import NextStep
from generator.outcomes.messages import Draft
from generator.outcomes.turns import TurnOpen
from generator.refusal import Refusal, Remedy, Unexpected

_ORDER_FILE = r"orders/([a-z0-9][\w-]*)/[^\n]*?\.(?:yaml|yml|txt)(?:, line \d+)?"
_PAGES = {
    "Front page": "/",
    "In-tray": "/tray",
    "Races": "/races",
    "Meetings": "/meetings",
    "Members": "/members",
    "Lab": "/lab",
    "Club": "/club",
}


@dataclass
class Line:
    text: str
    tone: str = ""
    buttons: list[Link] = field(default_factory=list)
    detail: bool = False


@dataclass
class Reply:
    """What a form comes back with, when it was not carried out."""

    typed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    beside: dict[str, Refusal] = field(default_factory=dict)
    refused: list[Outcome] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    rehearsed: list[Outcome] = field(default_factory=list)
    confirming: str = ""
    insisting: Sequence[str] = ()

    def concerns(self, more: More) -> bool:
        return self.alters(more.parts)

    def alters(self, parts: Sequence[Item]) -> bool:
        """Whether any of these fields was altered, or is at fault."""
        return any(
            one.name in self.beside or "".join(self.typed.get(one.name, one.value)) != "".join(one.value)
            for one in fields_in(parts)
        )


def shown() -> bool:
    """Whether the GM has asked for what is covered on this page."""
    return "show" in request.args


def uncover(label: str, *, in_form: bool = False) -> Link:
    """In a form, it keeps what has been typed."""
    return Link(label, _here(show="1"), style="redraw" if in_form else "covered")


def _here(**more: str) -> str:
    kept = {name: values for name, values in request.args.lists() if name not in ("done", "again")}
    return at(request.path, **kept | more)


def title_of(club: Club, race: str) -> str:
    if rehearsed := g.get("titles", {}).get(race):  # It may have no folder yet.
        return str(rehearsed)
    try:
        return read_settings(club.games / race / "race.yaml", race).title
    except Refusal:
        return race


def lines_of(outcome: Outcome, *, in_form: bool = False) -> list[Line]:
    """A race goes by its title in the words, and by its name in the buttons."""
    if isinstance(outcome, Problem | Caution) and isinstance(outcome.refusal, Unexpected):
        the_desk().trace = outcome.refusal.trace
    race = getattr(outcome, "race", None)
    titled = structs.replace(outcome, race=title_of(the_desk().club, race)) if race else outcome
    tone = "problem" if isinstance(outcome, Problem) else "caution" if isinstance(outcome, Caution) else ""
    lines: list[Line] = []
    for said, plain in zip(titled.words(), outcome.words(), strict=True):
        if not isinstance(plain, Remedy):
            text = str(said)
            if not text.startswith("  orders/"):
                warns = tone or ("caution" if text.startswith("Warning") else "")
                lines.append(Line(_as_sentence(text, tone), warns, detail=text.startswith("  ")))
        elif button := as_button(plain, in_form=in_form):
            lines[-1].buttons.append(button)
    return lines


def _as_sentence(text: str, tone: str) -> str:
    """An order goes by its race. A file that the GM must put back is named after its race, and keeps its case."""
    club = the_desk().club
    text = re.sub(_ORDER_FILE, lambda found: f"an order for {title_of(club, found[1])}", text.strip())
    if race := re.match(r"games/([a-z0-9][\w-]*)/", text):
        text = f"{title_of(club, race[1])} cannot go on. {text}" if tone == "problem" else text
    if not tone and not text.startswith("an order for"):
        return text
    return re.sub(r"^[a-z](?=[a-z']*[ ,])", lambda first: first[0].upper(), text.replace("`", '"'))


def in_brief(outcomes: Sequence[Outcome]) -> tuple[list[Line], list[Line]]:
    """The first two things that were done, with whatever needs the GM; and the rest, to be folded away."""
    lines = [line for outcome in outcomes if _kind_of(outcome) == "Outcome" for line in lines_of(outcome)]
    main = [line for line in lines if not line.detail and not line.tone][:2]
    kept = [bool(line.tone or line.buttons) or any(line is one for one in main) for line in lines]
    if kept.count(False) < 2:
        return lines, []
    return [*compress(lines, kept)], [line for line, is_kept in zip(lines, kept, strict=True) if not is_kept]


def rendered(page: Page, reply: Reply | None = None) -> str:
    desk = the_desk()
    done = None if reply else desk.done.get(request.args.get("done", ""))
    return render_template(
        "desk/page.html",
        page=page,
        reply=reply or Reply(),
        done=[outcome for outcome in done.outcomes if not _is_on_the_front_page(outcome)] if done else [],
        again="again" in request.args,
        desk=desk,
        club_name=_club_name(desk),
        pages=_PAGES,
        here=_here(),
        nonce=secrets.token_hex(8),
        facts=json.dumps(page.facts),
        lines_of=lines_of,
        in_brief=in_brief,
        beside=lambda refusal: lines_of(Fault(refusal), in_form=True),
        kind_of=_kind_of,
        as_button=as_button,
    )


def _kind_of(part: object) -> str:
    return "Outcome" if isinstance(part, Outcome) and not isinstance(part, NextStep | Draft) else type(part).__name__


def _is_on_the_front_page(outcome: Outcome) -> bool:
    return isinstance(outcome, TurnOpen) and outcome.wait not in ("held", "reopened")


def _club_name(desk: Desk) -> str | None:
    try:
        return desk.club.settings.name if desk.root else None
    except Refusal:
        return "Your club"
