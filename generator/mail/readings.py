"""All that one message could mean: its orders, its press, and who sent it."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Literal
from zoneinfo import ZoneInfo

from engine.game import Lane
from generator.club.club import Club
from generator.disciplines import turn_number
from generator.disciplines.plans import Plan
from generator.mail.joining import Joining
from generator.mail.labelled import Press
from generator.mail.quoting import Layout, Line
from generator.mail.seats import RunningRace
from generator.mail.senders import Sender
from generator.orders.orderfile import Fields
from generator.parsing.dates import read_moment
from generator.referee.letters import CLOCK_SLACK
from generator.refusal import Refusal

Slot = tuple[str, Lane, str]
"""A race, a runner and a turn. One order counts in each."""


@dataclass(frozen=True)
class Reading:
    start: int
    end: int
    race: RunningRace
    lane: Lane
    turn: str
    plan: Plan
    kind: Literal["code", "typed", "prose", "loose word"]
    sent: str
    """The message's date, as it was given."""
    came: datetime
    """It was sent no later than this."""
    press: str = ""
    press_unseen: bool = False
    """Its press was typed in the message, so it is left out until the GM has seen it."""
    keeps_press: bool = True
    """It gives none, so that of the order which it replaces stays."""
    written: datetime | None = None
    """For an order that carries its own date, that date, even if it is still to come."""
    seal: Fields | None = None
    quoted: bool = False
    caveat: str = ""
    """Why, by its place in the message, it may not be meant."""
    mended: bool = False
    """The GM chose it, so it replaces whatever else was taken from the same message."""

    @property
    def slot(self) -> Slot:
        is_open = turn_number(self.race.sitting.race, self.turn) == self.race.sitting.race.open_turn
        return self.race.name, self.lane, self.race.open if is_open else self.turn

    @property
    def order(self) -> str:
        """The tidy spelling."""
        return self.race.planner(self.lane).spell(self.plan)

    @property
    def explicit(self) -> bool:
        return self.kind in ("code", "typed")

    @property
    def member(self) -> str | None:
        return self.race.holders[self.lane].member


@dataclass
class Read:
    layout: Layout
    sender: Sender
    came: datetime
    readings: list[Reading] = field(default_factory=list)
    impossible: list[Reading] = field(default_factory=list)
    """In its sender's words, and never legal on that turn."""
    press: list[Press] = field(default_factory=list)
    faults: list[Refusal] = field(default_factory=list)
    """Of orders in its own words that cannot be read."""
    attached: bool = False
    """One of its orders is an attachment."""
    others: list[Line] = field(default_factory=list)
    """Its own lines that are no part of an explicit order or of press."""
    chat: list[Line] = field(default_factory=list)
    """Those of `others` whose paragraphs are more than orders."""
    joining: Joining | None = None

    @property
    def member(self) -> str | None:
        return self.sender.member

    @property
    def sent(self) -> str:
        """Its date as it was given, or a forward's inner date."""
        return next((line.sent for line in reversed(self.layout.own) if line.sent), "")


def stated_at(reading: Reading) -> datetime | None:
    return reading.written or _moment(reading.sent, reading.race.sitting.club.settings.zone)


def sent_at(reading: Reading) -> datetime | None:
    """No order is dated later than it came."""
    stated = stated_at(reading)
    return stated and min(stated, reading.came)


def date_of(sent: str, club: Club, latest: datetime) -> datetime | None:
    """None if the message has no date that can be read."""
    moment = _moment(sent, club.settings.zone)
    return moment and min(moment, latest)


@lru_cache(maxsize=256)
def _moment(sent: str, zone: ZoneInfo) -> datetime | None:
    try:
        return read_moment(re.sub(r"\(.*\)", "", sent), zone)
    except Refusal:
        return None


def is_dated_ahead(reading: Reading) -> bool:
    """Its sender's clock was fast, so its date says nothing."""
    return (stated_at(reading) or reading.came) - reading.came > CLOCK_SLACK
