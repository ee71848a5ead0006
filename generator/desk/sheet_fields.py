"""One message on the sheet: its fields, and the decision that their answers make."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import cast

from generator.desk.marked_text import Passage, passages, words_around
from generator.desk.parts import Answers, Field, Link, Option, at, tick
from generator.disciplines import has_gone_by, read_turn, turn_number
from generator.english import quoted
from generator.mail.labelled import Press
from generator.mail.readings import Slot
from generator.operations.mail.in_tray import reading_by_gm
from generator.operations.mail.join_requests import name_asked_for
from generator.operations.mail.order_choices import OrderChoice, in_words
from generator.operations.mail.sending import can_send
from generator.operations.mail.sheet import Entry, Sheet
from generator.operations.mail.take_sheet import Decision
from generator.operations.transaction import Transaction
from generator.orders.orderfile import checked_press
from generator.outcomes.mail import PRESS_KINDS, PressKind, left_unread
from generator.refusal import Refusal

_NEWCOMER, _NOBODY = "someone new", "no member"
"""No member's id has a space."""
_NO_ORDER = "-"


@dataclass
class Row:
    """One race and turn."""

    choice: OrderChoice
    reading: Field | None = None
    """A button for each reading that is offered, and one for no order."""
    order: Field | None = None
    picks: Field | None = None
    typed: Field | None = None
    later: Field | None = None
    press: Field | None = None
    unsigned: Field | None = None
    drop_press: Field | None = None

    @property
    def folded(self) -> list[Field]:
        return [one for one in (self.typed, self.later, self.press, self.unsigned) if one]

    def words(self, answers: Answers) -> str:
        picks = answers[self.picks.name] if self.picks else []
        given = [answers[one.name] for one in (self.typed, self.order) if one]
        given += [picks and f"[{', '.join(picks)}]", self.reading and answers[self.reading.name]]
        return str(next((one for one in given if one and one != _NO_ORDER), ""))

    def is_undecided(self, answers: Answers) -> bool:
        return bool(self.reading and not (answers[self.reading.name] or self.words(answers)))


@dataclass
class Piece:
    press: Press
    text: Field
    where: Field


@dataclass
class Letter:
    entry: Entry
    name: str
    """Of the member that it is listed under."""
    passages: Sequence[Passage] = ()
    rows: list[Row] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    asked: dict[str, Field] = field(default_factory=dict)
    """The fields that are about the message as a whole."""
    links: list[Link] = field(default_factory=list)
    has_mailbox: bool = False

    @property
    def fields(self) -> Iterator[Field]:
        for row in self.rows:
            yield from filter(None, (row.reading, row.order, row.picks, row.drop_press, *row.folded))
        yield from (one for piece in self.pieces for one in (piece.text, piece.where))
        yield from self.asked.values()

    @property
    def sent(self) -> str:
        sent = self.entry.sent
        return f"{sent:%a} {sent.day} {sent:%b}, {sent:%H:%M}"

    @property
    def attachments(self) -> str:
        return left_unread(self.entry.kept.mail.left).strip()

    @property
    def needs_a_look(self) -> bool:
        entry = self.entry
        unsure = entry.shelf == "waiting" and not entry.read.sender.sure
        doubted = any(one.warnings or one.offered for one in entry.choices)
        return not entry.covered and bool(unsure or entry.why or doubted)

    def decision(self, answers: Answers) -> Decision:
        def answer(key: str) -> str:
            given = answers[self.asked[key].name] if key in self.asked else None
            return "".join(given or "")

        who, entry = answer("who"), self.entry
        member = None if who in ("", _NEWCOMER, _NOBODY) else who
        may_be_told = member == entry.read.member  # An objection may name the cards in a hand.
        told = "\n".join(entry.objections) if answer("tell") and may_be_told else ""
        numbers = answers[self.asked["wishes"].name] if "wishes" in self.asked else ()
        is_left = bool(answer("later")) or not who
        is_theirs = member is not None and member == entry.read.member and not entry.kept.by_gm
        undecided = is_theirs and not is_left and any(row.is_undecided(answers) for row in self.rows)
        return Decision(
            entry,
            member,
            orders=dict(self._orders(answers)),
            press=list(self._press(answers)),
            without_earlier_press=[row.choice.slot for row in self.rows if _is_ticked(row.drop_press, answers)],
            keeps_address=bool(answer("address")),
            writes_there=answer("address") == "first",
            newcomer=answer("name") if who == _NEWCOMER else None,
            wishes=[entry.wishes[int(number)] for number in numbers] if who != _NOBODY else [],
            reply="\n\n".join(filter(None, [answer("reply"), told])),
            later=is_left or undecided,
            undecided=undecided,
            awaits_an_answer=bool(answer("stay")) and not (answer("reply") and self.has_mailbox),
        )

    def _orders(self, answers: Answers) -> Iterator[tuple[Slot, str]]:
        yield from ((row.choice.slot, row.words(answers)) for row in self.rows if row.order)
        for row in self.rows:
            yield from (answers[row.later.name] or ()) if row.later else ()

    def _press(self, answers: Answers) -> Iterator[Press]:
        for piece in self.pieces:
            if (text := answers[piece.text.name]) and (where := answers[piece.where.name]):
                race, kind = where.split()
                press = piece.press if race == piece.press.race else replace(piece.press, turn="", order=None)
                yield replace(press, text=text, race=race, kind=cast(PressKind, kind))
        for row in self.rows:
            if row.press and (text := answers[row.press.name]):
                unsigned = _is_ticked(row.unsigned, answers)
                yield Press(0, 0, text, "unsigned" if unsigned else "signed", race=row.choice.race.name)


def _is_ticked(box: Field | None, answers: Answers) -> bool:
    return bool(box and answers[box.name])


def letter_for(tx: Transaction, sheet: Sheet, entry: Entry) -> Letter:
    """Every field's name has the message's version in it, so an answer never lands on anything else."""
    member, key = entry.read.member, entry.version
    letter = Letter(entry, tx.club.settings.members.get(member or "", ""), has_mailbox=can_send(tx))
    if entry.covered:
        letter.links.append(Link("Uncover it", at("/tray", show=1, id=entry.kept.mail.id, uncover=entry.kept.mail.id)))
        return letter
    letter.passages = passages(entry)
    letter.rows = [_row(entry, one, f"{key}-{number}") for number, one in enumerate(entry.choices)]
    letter.pieces = [_piece(sheet, entry, one, f"{key}-{number}") for number, one in enumerate(entry.press)]
    asked = (*_about_the_sender(tx, entry), *_about_an_answer(entry, letter))
    letter.asked = {one.name: replace(one, name=f"{one.name}-{key}") for one in asked}
    for race in sheet.reader.races.values():
        handover, title = f"/races/{race.name}/handover", race.title
        if member in race.lanes:
            letter.links.append(Link(f"Hand their runner over in {title}", at(handover, runner=letter.name)))
        elif not any(member in one.lanes for one in sheet.reader.races.values()):
            standby = letter.name or name_asked_for(entry.read)
            letter.links.append(Link(f"Let them take over a runner in {title}", at(handover, standby=standby)))
    return letter


def _row(entry: Entry, choice: OrderChoice, key: str) -> Row:
    row, race, chosen = Row(choice), choice.race, choice.chosen
    if choice.closed:
        return row
    label = ", ".join(filter(None, [choice.runner, race.title, choice.turn]))
    picked = tuple(race.discipline.notation.picked(chosen.plan[0].order)) if chosen and choice.picks else ()
    nothing = "No order: take it back" if choice.counted else "Nothing chosen" if choice.mentioned else "Nothing found"
    if choice.offered:
        buttons = [Option(one.order, in_words(one), words_around(entry, one)) for one in choice.offered]
        row.reading = Field(
            f"reading-{key}", label, "radio", options=[*buttons, Option(_NO_ORDER, "No order")], instead=key
        )
    offers = choice.found | {order: words for order, words in choice.offers.items() if order not in choice.found}
    options = [Option("", "As ticked below" if choice.picks else nothing), *map(Option, offers, offers.values())]
    value = chosen.order if chosen and not picked else ""
    row.order = Field(
        f"order-{key}", "Another order" if row.reading else label, "select", value, options=options, instead=key
    )
    if choice.picks:
        cards = [Option(pick, pick) for pick in choice.picks]
        hint = "Untick them all to take the order back." if choice.counted else "" if chosen else f"{nothing}."
        row.picks = Field(f"picks-{key}", f"{label}: the cards", "checkbox", picked, hint, cards, instead=key)
    hint = 'It can be a plan, with "if" and "otherwise".' if race.discipline.turns.takes_plans(choice.slot[2]) else ""
    row.typed = Field(f"typed-{key}", "Type the order instead", hint=hint, read=partial(_checked, entry, choice))
    if choice.earlier_press and not choice.counted:
        row.drop_press = tick(f"drop-{key}", "Do not print that press")
    if choice.is_open and not choice.runner:
        if len(race.turns) > 1:
            hint = f'One a line, such as "{race.turns[1]}: …". For a standing order, "any: …".'
            read = partial(_later_turns, entry, choice)
            row.later = Field(f"ahead-{key}", "Orders for later turns", "textarea", hint=hint, read=read)
        hint = "Type it, or select some of their words while this is open."
        row.press = Field(f"press-{key}", "Add press", "textarea", hint=hint, read=checked_press)
        row.unsigned = tick(f"unsigned-{key}", "Print it unsigned")
    return row


def _checked(entry: Entry, choice: OrderChoice, words: str, turn: str | None = None) -> str:
    reading_by_gm(entry.read, choice.race, choice.slot[1], turn or choice.slot[2], words)
    return words


def _later_turns(entry: Entry, choice: OrderChoice, text: str) -> list[tuple[Slot, str]]:
    race, orders = choice.race.sitting.race, list[tuple[Slot, str]]()
    for line in filter(str.strip, text.split("\n")):
        typed, colon, words = line.partition(":")
        if not colon:
            raise Refusal(f"{quoted(line)} names no turn. Put the turn and a colon before the order.")
        turn = read_turn(choice.race.discipline, re.sub(r"(?i)^\s*t(?=\d)", "", typed))
        if has_gone_by(race, turn) or turn_number(race, turn) == race.open_turn:
            raise Refusal(f"{quoted(line)} is not for a later turn.")
        orders.append(((race.name, choice.slot[1], turn), _checked(entry, choice, words.strip(), turn)))
    return orders


def _piece(sheet: Sheet, entry: Entry, press: Press, key: str) -> Piece:
    member, options = entry.read.member or "", [Option("", "Do not print it")]
    running = {name: race for name, race in sheet.reader.races.items() if member in race.lanes or name == press.race}
    for name, race in (running or sheet.reader.races).items():
        title = race.title
        kinds: tuple[PressKind, ...] = ("signed", "unsigned") if member else ("unsigned",)
        options += [Option(f"{name} {kind}", f"{PRESS_KINDS[kind]} in {title}") for kind in kinds]
    for name, title in sheet.finished.get(member, {}).items() if member else ():
        options += [Option(f"{name} {kind}", f"{PRESS_KINDS[kind]} in {title}") for kind in ("statement", "unsigned")]
    fitting = [one.value for one in options if one.value.endswith(f" {press.kind}") and member]
    meant = f"{press.race} {press.kind}"
    value = "" if not press.labelled else meant if meant in fitting else next(iter(fitting), "")
    label = "Press" if press.labelled else "Perhaps press"
    return Piece(
        press,
        Field(f"piece-{key}", "Its words", "textarea", press.text, read=checked_press),
        Field(f"where-{key}", label, "select", value, options=options),
    )


def _about_the_sender(tx: Transaction, entry: Entry) -> Iterator[Field]:
    sender, names, joins = entry.read.sender, tx.club.settings.members, entry.read.joining is not None
    likely = sorted(sender.members & names.keys(), key=lambda one: names[one].casefold())
    others = sorted(names.keys() - sender.members, key=lambda one: names[one].casefold())
    options = [Option(one, names[one]) for one in likely]
    options += [Option(_NEWCOMER, "Someone new: enrol them"), Option(_NOBODY, "No member")]
    if sender.sure or (sender.member and entry.shelf != "waiting"):
        value = str(sender.member)
    elif entry.shelf != "waiting" or (entry.kept.mail.unreadable and not entry.read.layout.sender):
        value = _NOBODY
    else:
        value = _NEWCOMER if joins and not sender.members and any(wish.games for wish in entry.wishes) else ""
    options = [*([] if value else [Option("", "Choose…")]), *options, *(Option(one, names[one]) for one in others)]
    yield Field("who", "Who sent it?", "select", value, options=options)
    yield Field("name", "The new member's name", value=name_asked_for(entry.read))
    if sender.address and not entry.address_is_on_file:
        ways = {
            "": "Do not keep it",
            "first": "Keep it, and write there from now on",
            "also": "Keep it for orders only",
        }
        yield Field("address", f"The address {sender.address}", "select", options=[*map(Option, ways, ways.values())])
    wishes = [
        Option(str(number), wish.words, "It came after entries closed." if wish.late else "")
        for number, wish in enumerate(entry.wishes)
        if wish.games
    ]
    if wishes:
        ticked = tuple(one.value for one in wishes) if joins else ()
        yield Field("wishes", "Put them down for", "checkbox", ticked, options=wishes)


def _about_an_answer(entry: Entry, letter: Letter) -> Iterator[Field]:
    name = letter.name
    if entry.objections:
        yield tick("tell", f"Tell {name or 'them'} why", " ".join(entry.objections))
    goes = "It goes to the address that you have on file for them." if name else ""
    yield Field("reply", "Your reply", "textarea", hint=goes)
    hint = "" if letter.has_mailbox else "Your reply opens as a draft. Untick this once it has gone."
    yield tick("stay", "Keep it on the sheet until I answer", hint, ticked=entry.awaits_an_answer)
    if not entry.awaits_an_answer:
        to_enter = any(one.is_for_the_gm for one in entry.choices)
        hint = "Untick this once you have entered its order." if to_enter else ""
        yield tick("later", "Leave it for later, and take nothing from it", hint, ticked=to_enter)
