"""Reading one message: its codes, its typed orders, its attachments, and then its sentences."""

import re
from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Literal

from msgspec import structs

from generator.club.club import Club
from generator.disciplines import games_called, has_gone_by, turn_number
from generator.disciplines.plan_notation import read_plan
from generator.english import listed
from generator.mail import labelled, prose
from generator.mail.joining import joining_in
from generator.mail.labelled import Block, Press
from generator.mail.press import hold_typed_press, settle_press, take_press_for_races
from generator.mail.quoting import Line, laid_out, lay_out
from generator.mail.readings import Read, Reading, date_of
from generator.mail.seats import RunningRace, Seat
from generator.mail.senders import AddressBook
from generator.mail.shape import NOT_ALONE, Shape
from generator.mail.tray import Kept, Mail
from generator.orders import codes, inbox
from generator.orders.orderfile import Fields, read_fields
from generator.parsing.text import fold, one_line
from generator.parsing.yamlfile import scalar
from generator.referee.letters import open_letter, runner_of
from generator.refusal import Refusal, Remedy

MOST_ORDERS, MOST_LINES = 200, 10_000
_MAY_BE_OLD = "It is below a line that looks like the head of a quotation, so it may be old."


@dataclass(frozen=True)
class Reader:
    club: Club
    races: Mapping[str, RunningRace]
    addresses: AddressBook
    race: str | None = None
    """For an order that names none."""

    def read(self, kept: Kept, member: str | None = None) -> Read:
        """With `member`, the GM has said who sent it."""
        mail, too_long = kept.mail, kept.mail.text.count("\n") >= MOST_LINES
        layout = lay_out(structs.replace(mail, parts=(mail.text[:MOST_LINES],)) if too_long else mail, self.addresses)
        read = Read(layout, self.addresses.sender_of(mail, layout), kept.came)
        if (said := member or kept.member) and said in self.club.settings.members:
            on_file = read.sender.on_file and read.member == said
            read.sender = replace(read.sender, member=said, doubt="", could_be=(), on_file=on_file)
        if too_long:
            return replace(read, faults=[Refusal(f"it has more than {MOST_LINES:,} lines, so it was not searched.")])
        own = self._files(mail, read)
        joining, own = joining_in(self.club, own, date_of(mail.date, self.club, read.came) or read.came)
        read.joining = None if kept.joined else joining
        for lines, is_quoted in ((own, False), (layout.quoted, True)):
            found = labelled.labelled_in(self._codes(lines, read, quoted=is_quoted))
            if len(found.blocks) + len(found.press) + len(read.readings) > MOST_ORDERS:
                too_many = Refusal(f"it has more than {MOST_ORDERS} orders. Paste them in a part at a time.")
                return replace(read, readings=[], press=[], faults=[too_many])
            for block in found.blocks:
                found.others += self._typed(block, read, quoted=is_quoted)
            if not is_quoted:
                read.others, read.press = sorted(found.others, key=lambda line: line.start), read.press + found.press
        self._by_its_runner(mail, read)
        take_press_for_races(read, self.races.values())
        self._prose(kept, read)
        read.readings.sort(key=lambda reading: reading.start)
        if kept.press_held or not kept.counted:  # Versions before 1.3 filed typed press along with its order.
            hold_typed_press(read)
        settle_press(read, mail.text, self.races.values())
        return read

    def seems_to_order(self, read: Read) -> bool:
        """For a stranger's message: whether it would be an order in words, if a runner had sent it."""
        seats = [Seat(race, lane, race.open) for race in self.races.values() for lane in list(race.lanes.values())[:1]]
        phrases = prose.read_prose(read.others, seats, self.races.values(), "").phrases
        return any(one.firm and one.possible and one.end - one.start > 2 for one in phrases)

    def _by_its_runner(self, mail: Mail, read: Read) -> None:
        """Where its headers name no member, the runner in its order is the best guess."""
        sender, orders = read.sender, sorted(read.readings, key=lambda one: one.quoted)
        order = next((one for one in orders if one.member and one.member in (sender.could_be or [one.member])), None)
        if sender.member or order is None:
            return
        doubt = sender.doubt
        if not doubt and read.layout.has_a_sender(mail):
            doubt = self.addresses.not_on_file(str(order.member))
        elif not doubt and order.quoted and order.kind != "code":
            doubt = "only an order that it quotes says who sent it."
        read.sender = replace(sender, member=order.member, doubt=doubt)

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
                read.layout.unmarked[:] = [line for line in read.layout.unmarked if not start <= line.start <= end]
                self._add_file(read, Line(start, part, mail.date), part.encode(), "typed", quoted=False)
            start = end + 2
        return lines

    def _codes(self, lines: list[Line], read: Read, *, quoted: bool) -> list[Line]:
        """Reads the codes, and returns the lines with those blanked out."""
        text = laid_out(lines)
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
            trial = replace(read, readings=[], faults=[], press=[])
            self._add(
                trial,
                Line(start, " " * (end - start), lines[0].sent),
                partial(self._fields, cut, read),
                "typed",
                quoted=quoted,
            )
            if trial.readings:
                break
        may_be_old = any(start in span for span in read.layout.doubtful)
        if may_be_old and trial.faults:
            return lines
        is_plain = "runner" in block and labelled.words_of(block["runner"]) and not may_be_old
        caveat, place = _MAY_BE_OLD if may_be_old else "", block.get("press", lines)
        read.readings += [
            replace(one, kind="typed" if is_plain else "prose", keeps_press="press" not in block, caveat=caveat)
            for one in trial.readings
        ]
        read.press += [replace(one, start=place[0].start, end=place[-1].end) for one in trial.press]
        read.faults += trial.faults
        if trial.faults and "press" in block:
            read.press.append(replace(labelled.as_press(block["press"], "signed"), labelled=False, waits=False))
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
        reading = Reading(place.start, place.end, race, letter.lane, letter.turn, plan, kind, place.sent, read.came)
        reading = replace(reading, press=letter.press, keeps_press=False, seal=fields if letter.sealed else None)
        read.readings.append(replace(reading, written=letter.stated if dated else None, quoted=quoted))
        if letter.press and (kind == "code" or not quoted):
            read.press.append(Press(place.start, place.end, letter.press, "signed", order=place.start, with_order=True))

    def _race_of(self, fields: Fields) -> RunningRace:
        typed = self.race or (fields["race"].text() if "race" in fields else "")
        titled = [one for one in self.races.values() if fold(one.sitting.race.settings.title) == fold(typed)]
        games = games_called(typed) if typed and not titled else []
        games = [] if games and fold(typed) in self.club.race_names() else games
        of_that_game = [race for race in self.races.values() if race.sitting.race.start.game in games]
        if typed and not of_that_game:
            name = titled[0].name if len(titled) == 1 and fold(typed) not in self.races else self.club.race_name(typed)
            if name not in self.races:
                race = self.club.race(name)
                raise Refusal(f"{race.settings.title} {'is over' if race.over else 'cannot be read just now'}.")
            return self.races[name]
        running = of_that_game or list(self.races.values())
        theirs = [race for race in running if _runs_in(race, fields)] or running
        if len(theirs) != 1:
            could = (
                f"It could be for {listed((race.title for race in theirs), 'or')}." if theirs else "None is running."
            )
            raise Refusal(f"this order names no race. {could}", remedy=Remedy("name race"))
        return theirs[0]

    def _prose(self, kept: Kept, read: Read) -> None:
        """Read for the sender, and for anyone whose order the message gives."""
        explicit = [one for one in read.readings if not one.quoted] or read.readings
        runners = [one.member for one in explicit if not one.quoted or one.kind == "code"]
        turns = kept.turns | {one.race.name: one.turn for one in reversed(explicit) if one.turn in one.race.turns}
        seats = [
            Seat(race, race.lanes[member], turns.get(race.name, race.open))
            for member in dict.fromkeys([read.member, *runners])
            for race in self.races.values()
            if member in race.lanes and self.race in (None, race.name)
        ]
        lines = [line for line in read.others if not self._is_initials(line, read)]
        searched = lines if seats and not kept.mail.automatic else []
        found = prose.read_prose(searched, seats, self.races.values(), read.layout.subject)
        shape = Shape(kept.mail.text, lines, (range(one.start, one.end) for one in found.phrases), found.names)
        read.chat = [line for line in lines if not shape.is_only_orders(line.start)]
        read.readings = [
            one
            if one.kind == "code" or shape.is_only_orders(one.start)
            else replace(one, caveat=one.caveat or NOT_ALONE)
            for one in read.readings
        ]
        starts = [line.start for line in lines]
        for one in found.phrases:
            place = one.start, one.end, one.seat.race, one.seat.lane, one.turn
            sent, is_firm = lines[bisect(starts, one.start) - 1].sent, one.firm or shape.is_only_orders(one.start)
            reading = Reading(*place, one.plan, "prose" if is_firm else "loose word", sent, read.came)
            reading = replace(reading, caveat=_caveat(one, found, shape, read))
            (read.readings if one.possible else read.impossible).append(reading)

    def _is_initials(self, line: Line, read: Read) -> bool:
        """A signature such as "J" or "HL" is no card."""
        initials = "".join(word[0] for word in self.club.settings.members.get(str(read.member), "").split())
        return len(line.text) < 12 and re.sub(r"\W", "", line.text).upper() in (initials[:1].upper(), initials.upper())


def _caveat(phrase: prose.Phrase, found: prose.Prose, shape: Shape, read: Read) -> str:
    if any(phrase.start in span for span in read.layout.doubtful):
        return _MAY_BE_OLD
    if not shape.is_only_orders(phrase.start):
        return NOT_ALONE
    others = set(filter(None, map(phrase.seat.turn_called, found.other_turns))) - {phrase.turn}
    if not phrase.names_its_turn and not all(has_gone_by(phrase.seat.race.sitting.race, turn) for turn in others):
        return "The message names a later turn, and it may be for that."
    if not shape.has_a_name(phrase.start) and any(piece.start < phrase.start for piece in read.press):
        return "It is below their press, and may be part of that."
    if not shape.has_a_name(phrase.start) and shape.may_end_a_sentence(phrase.start):
        return "It may only finish the sentence above it."
    if read.layout.subject.rstrip().endswith("?"):
        return "The subject is a question, and it may be part of that."
    return ""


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
