"""All that one message could mean: its orders, its press, and who sent it."""

import re
from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from email.utils import parseaddr
from functools import partial
from itertools import islice
from typing import Literal

from engine.game import Lane
from generator.club.club import Club
from generator.club.members import member_named
from generator.disciplines import turn_number
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import Plan
from generator.english import listed
from generator.mail import labelled, prose
from generator.mail.joining import Joining, joining_in
from generator.mail.labelled import Block, Press
from generator.mail.quoting import Layout, Line, lay_out
from generator.mail.seats import RunningRace, Seat
from generator.mail.tray import Kept, Mail
from generator.orders import codes, inbox
from generator.orders.orderfile import Fields, read_fields
from generator.parsing.dates import read_moment
from generator.parsing.text import fold, one_line
from generator.parsing.yamlfile import scalar
from generator.referee.letters import open_letter, runner_of
from generator.refusal import Refusal, Remedy

MOST_ORDERS = 200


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
    press: str = ""
    written: datetime | None = None
    """For an order that carries its own date."""
    seal: Fields | None = None
    quoted: bool = False

    @property
    def slot(self) -> tuple[str, Lane, str]:
        """Two orders with the same slot are for one runner and turn."""
        is_open = turn_number(self.race.sitting.race, self.turn) == self.race.sitting.race.open_turn
        return self.race.name, self.lane, self.race.open if is_open else self.turn

    @property
    def order(self) -> str:
        """The tidy spelling."""
        return self.race.planner(self.lane).spell(self.plan)

    @property
    def explicit(self) -> bool:
        return self.kind in ("code", "typed")


@dataclass
class Read:
    layout: Layout
    member: str | None = None
    by_address: bool = False
    readings: list[Reading] = field(default_factory=list)
    press: list[Press] = field(default_factory=list)
    faults: list[Refusal] = field(default_factory=list)
    """Of orders in its own words that cannot be read."""
    unanswered: list[str] = field(default_factory=list)
    """The titles of races that it seems to give an order for, in words that make none."""
    attached: bool = False
    """One of its orders is an attachment."""
    others: list[Line] = field(default_factory=list)
    """Its own lines that are no part of an explicit order or of press."""
    joining: Joining | None = None

    @property
    def address(self) -> str:
        return parseaddr(self.layout.sender)[1].lower() if "@" in self.layout.sender else ""


@dataclass(frozen=True)
class Reader:
    club: Club
    races: Mapping[str, RunningRace]
    members: Mapping[str, str]
    """By e-mail address."""
    race: str | None = None
    """For an order that names none."""

    def read(self, kept: Kept, member: str | None = None) -> Read:
        """With `member`, the GM has said who sent it."""
        mail = kept.mail
        read = Read(lay_out(mail, from_a_member=parseaddr(mail.sender)[1].lower() in self.members))
        read.by_address = read.address in self.members
        read.member = member or kept.member or self.members.get(read.address) or self._named(read.layout.sender)
        own, quoted = self._files(mail, read), read.layout.quoted
        joining, own = joining_in(self.club, own, date_of(mail.date, self.club, kept.arrived) or kept.arrived)
        read.joining = None if kept.joined else joining
        for lines, is_quoted in ((own, False), (quoted, True)):
            found = labelled.labelled_in(self._codes(lines, read, quoted=is_quoted))
            if len(found.blocks) + len(read.readings) > MOST_ORDERS:
                too_many = Refusal(f"it has more than {MOST_ORDERS} orders. Paste them in a part at a time.")
                return replace(read, readings=[], faults=[too_many])
            for block in found.blocks:
                found.others += self._typed(block, read, quoted=is_quoted)
            if not is_quoted:
                read.others, read.press = sorted(found.others, key=lambda line: line.start), found.press
                after = (labelled.paragraph_after(one["press"], read.others) for one in found.blocks if "press" in one)
                read.press += filter(None, after)
        self._prose(kept, read)
        read.readings.sort(key=lambda reading: reading.start)
        return read

    def seems_to_order(self, read: Read) -> bool:
        """For a stranger's message: whether it would be an order in words, if a runner had sent it."""
        seats = [Seat(race, lane, race.open) for race in self.races.values() for lane in list(race.lanes.values())[:1]]
        phrases = prose.phrases_in(read.others, seats, self.races.values(), "")
        return any(one.firm and one.end - one.start > 2 for one in phrases)

    def _named(self, sender: str) -> str | None:
        name = parseaddr(sender)[0] if "@" in sender else sender
        return member_named(self.club, name) if name else None

    def _files(self, mail: Mail, read: Read) -> list[Line]:
        """Reads each attachment that is an order file, and returns the message's other lines."""
        lines, start = read.layout.own, 0
        for number, part in enumerate(mail.parts):
            end = start + len(part)
            orders = [one.content for one in inbox.arrivals_in("", part.encode())] if number in mail.files else []
            if orders and not any(isinstance(fields, Refusal) for fields in orders):
                read.attached = True
                lines = [line for line in lines if not start <= line.start <= end]
                read.layout.quoted[:] = [line for line in read.layout.quoted if not start <= line.start <= end]
                self._add_file(read, Line(start, part, mail.date), part.encode(), "typed", quoted=False)
            start = end + 2
        return lines

    def _codes(self, lines: list[Line], read: Read, *, quoted: bool) -> list[Line]:
        """Reads the codes, and returns the lines with those blanked out."""
        text = prose.laid_out(lines)
        pieces, done = [], 0
        for start, end, data in islice(codes.codes_in(text), MOST_ORDERS + 1):
            self._add_file(read, Line(start, text[start:end]), data, "code", quoted=quoted)
            pieces += [text[done:start], " " * (end - start)]
            done = end
        text = codes.PREAMBLE.sub(lambda match: " " * len(match[0]), "".join(pieces) + text[done:])
        return [replace(line, text=text[line.start : line.end].rstrip()) for line in lines]

    def _typed(self, block: Block, read: Read, *, quoted: bool) -> list[Line]:
        """Returns any lines that ran on from the order and are no part of it, such as a name."""
        order = block.get("order", [])
        if not ("sealed" in block or labelled.words_of(order)):
            return []  # It is one of ours, and was not filled in.
        cuts = [at for at in range(min(len(order), 6) - 1, 0, -1) if order[at].text[:1].isupper()]
        lines = [line for name, value in block.items() if name not in ("race", "runner") for line in value]
        for kept in (len(order), *cuts, len(order)):
            cut = block | {"order": order[:kept]} if order else block
            start, end = min(line.start for line in lines), max(one.end for one in lines if one not in order[kept:])
            trial = replace(read, readings=[], faults=[])
            self._add(
                trial,
                Line(start, " " * (end - start), lines[0].sent),
                partial(self._fields, cut, read),
                "typed",
                quoted=quoted,
            )
            if trial.readings:
                break
        has_runner = "runner" in block and labelled.words_of(block["runner"])
        read.readings += [one if has_runner else replace(one, kind="prose") for one in trial.readings]
        read.faults += trial.faults
        return order[kept:]

    def _fields(self, block: Block, read: Read) -> Fields:
        if not ("runner" in block and labelled.words_of(block["runner"])) and read.member:
            block = block | {"runner": [Line(0, f"runner: {scalar(self.club.settings.members[read.member])}")]}
        return read_fields(labelled.as_file(block), "")

    def _add_file(
        self, read: Read, place: Line, data: bytes | None, kind: Literal["code", "typed"], *, quoted: bool
    ) -> None:
        """Each of its orders gets a start of its own, by which it is known."""
        damaged = Refusal("an order's code in it is damaged or cut short. Ask for it again.")
        for number, fields in enumerate(
            [damaged] if data is None else [one.content for one in inbox.arrivals_in("", data)]
        ):
            own = replace(place, start=place.start + number, text=place.text[number:])
            self._add(read, own, partial(_unless_refused, fields), kind, quoted=quoted)

    def _add(
        self, read: Read, place: Line, fields_of: Callable[[], Fields], kind: Literal["code", "typed"], *, quoted: bool
    ) -> None:
        whose = ""
        try:
            fields = fields_of()
            runner, turn = (one_line(fields[key].text())[:40] for key in ("runner", "turn"))
            whose = f"{runner}'s order for turn {turn}: "
            race = self._race_of(fields)
            letter = open_letter(race.sitting, fields, race.sitting.now, plain=True)
            is_open = turn_number(race.sitting.race, letter.turn) == race.sitting.race.open_turn
            plan = read_plan(race.planner(letter.lane), race.open if is_open else letter.turn, letter.words.text())
        except Refusal as refusal:
            # A code that is quoted may be the only order, and then its fault matters.
            if not quoted or (kind == "code" and not read.readings):
                read.faults.append(Refusal(whose + refusal.reason, remedy=refusal.remedy))
            return
        dated = letter.sealed or "written" in fields
        reading = Reading(place.start, place.end, race, letter.lane, letter.turn, plan, kind, place.sent, letter.press)
        seal = fields if letter.sealed else None
        read.readings.append(replace(reading, written=letter.written if dated else None, seal=seal, quoted=quoted))

    def _race_of(self, fields: Fields) -> RunningRace:
        if self.race or "race" in fields:
            typed = self.race or fields["race"].text()
            titled = [one for one in self.races.values() if fold(one.sitting.race.settings.title) == fold(typed)]
            name = titled[0].name if len(titled) == 1 and fold(typed) not in self.races else self.club.race_name(typed)
            if name not in self.races:
                over = self.club.race(name).over
                raise Refusal(f"{name} {'is over' if over else 'cannot be read just now'}.")
            return self.races[name]
        theirs = [race for race in self.races.values() if _runs_in(race, fields)] or list(self.races.values())
        if len(theirs) != 1:
            could = f"It could be for {listed((race.name for race in theirs), 'or')}." if theirs else "None is running."
            raise Refusal(f"this order names no race. {could}", remedy=Remedy("name race"))
        return theirs[0]

    def _prose(self, kept: Kept, read: Read) -> None:
        """Read for the sender, and for anyone whose order the message gives."""
        explicit = [one for one in read.readings if not one.quoted] or read.readings
        runners = [one.race.sitting.race.holders()[one.lane].member for one in explicit]
        read.member = read.member or next(filter(None, runners), None)
        turns = kept.turns | {one.race.name: one.turn for one in reversed(explicit) if one.turn in one.race.turns}
        seats = [
            Seat(race, race.lanes[member], turns.get(race.name, race.open))
            for member in dict.fromkeys([read.member, *runners])
            for race in self.races.values()
            if member in race.lanes and self.race in (None, race.name)
        ]
        starts = [line.start for line in read.others]
        phrases = (
            prose.phrases_in(read.others, seats, self.races.values(), read.layout.subject)
            if seats and not kept.mail.automatic
            else []
        )
        answered = {one.race for one in read.readings} | {phrase.seat.race for phrase in phrases}
        named = prose.races_named(read.others, seats, self.races.values()) if seats else []
        read.unanswered = [races[0].sitting.race.settings.title for races in named if answered.isdisjoint(races)]
        for phrase in phrases:
            race, sent = phrase.seat.race, read.others[bisect(starts, phrase.start) - 1].sent
            kind: Literal["prose", "loose word"] = "prose" if phrase.firm else "loose word"
            read.readings.append(
                Reading(phrase.start, phrase.end, race, phrase.seat.lane, phrase.turn, phrase.plan, kind, sent)
            )


def _unless_refused(fields: Fields | Refusal) -> Fields:
    if isinstance(fields, Refusal):
        raise fields
    return fields


def _runs_in(race: RunningRace, fields: Fields) -> bool:
    try:
        runner_of(race.sitting, fields)
    except Refusal:
        return False
    return True


def sent_at(reading: Reading) -> datetime | None:
    return reading.written or date_of(reading.sent, reading.race.sitting.club, reading.race.sitting.now)


def date_of(sent: str, club: Club, now: datetime) -> datetime | None:
    """None if the message has no date that can be read."""
    try:
        return min(read_moment(re.sub(r"\(.*\)", "", sent), club.settings.zone), now)
    except Refusal:
        return None
