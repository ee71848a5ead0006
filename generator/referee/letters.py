"""Opening one order file: whose it is, for which turn, and what it says. Whether it counts is decided later."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from engine.game import Lane
from generator.club.members import find_runner
from generator.club.records import Holder
from generator.disciplines import games_called, read_turn, turn_words
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import ANY, Plan
from generator.english import quoted
from generator.orders.envelopes import open_order
from generator.orders.orderfile import Fields
from generator.parsing.dates import read_moment, split_clock
from generator.parsing.text import fold
from generator.parsing.yamlfile import Node
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy

CLOCK_SLACK = timedelta(minutes=2)
"""A clock that is no further ahead than this is as good as right."""


@dataclass(frozen=True)
class Letter:
    lane: Lane
    turn: str
    words: Node
    """The order as its sender put it, and where."""
    press: str
    stated: datetime
    """The date that it gives itself."""
    came: datetime
    """When it was first seen, or is known to have come."""
    by_gm: bool = False
    sealed: bool = False
    first_said: datetime | None = None
    """For a file with no date, when any file first said the same: it may only be that one, renamed or copied."""
    plan: Plan = ()
    """Its words, once they have been read."""

    @property
    def label(self) -> str:
        return self.words.file

    @property
    def written(self) -> datetime:
        """No order is dated later than it came."""
        return min(self.stated, self.came)

    @property
    def rank(self) -> tuple[datetime, datetime, str]:
        """Of a runner's orders for one turn, the highest counts."""
        return self.written, self.stated, self.label

    @property
    def is_dated_ahead(self) -> bool:
        """Its sender's clock was fast, so we know only that it was written before it came."""
        return self.stated - self.came > CLOCK_SLACK


def turn_of(sitting: Sitting, fields: Fields) -> str:
    if "race" in fields and not _names_the_race(sitting, fields["race"].text()):
        raise fields["race"].refusal(
            f"this names the race {quoted(fields['race'].text())}, but is in the folder of {sitting.race.name}. "
            "Correct the name, or move the file."
        )
    return fields["turn"].read(lambda text: read_turn(sitting.discipline, text))


def _names_the_race(sitting: Sitting, typed: str) -> bool:
    """Its game's name will do, unless another race has that name."""
    race = sitting.race
    if fold(typed) in (race.name, fold(race.settings.title)):
        return True
    return race.start.game in games_called(typed) and fold(typed) not in sitting.club.running()


def runner_of(sitting: Sitting, fields: Fields) -> tuple[Lane, Holder]:
    if "sealed" in fields:
        # A seal names its runner by id, which might also be some other member's name.
        for lane, holder in sitting.race.holders().items():
            if runner_id(lane, holder) == fields["runner"].text():
                return lane, holder
        if fields["runner"].text() in sitting.club.settings.members:
            raise fields["runner"].refusal(f"this member does not hold a runner in {sitting.race.name}.")
    return fields["runner"].read(lambda name: find_runner(sitting.club, sitting.race, name))


def runner_id(lane: Lane, holder: Holder) -> str:
    return holder.member or f"lane {lane}"


def open_letter(sitting: Sitting, fields: Fields, first_seen: datetime, *, plain: bool = False) -> Letter:
    """With `plain`, an unsealed order is opened even in a sealed club, for the GM to judge."""
    turn, (lane, holder) = turn_of(sitting, fields), runner_of(sitting, fields)
    if "sealed" in fields:
        return _open_sealed(sitting, fields, turn, lane, holder, first_seen)
    if sitting.club.register.sealed and not plain:
        raise fields["order"].refusal(
            "this club takes only sealed orders. Use the personal link, or have the GM enter it.",
            Remedy("enter order", sitting.race.name),
        )
    if not holder.member:
        raise fields["runner"].refusal(
            f"{holder.name} is an NPC. Only the GM plays for one.", Remedy("enter order", sitting.race.name)
        )
    stated = _stated(sitting, fields["written"], first_seen) if "written" in fields else first_seen
    return Letter(lane, turn, fields["order"], fields["press"].text() if "press" in fields else "", stated, first_seen)


def _open_sealed(sitting: Sitting, fields: Fields, turn: str, lane: Lane, holder: Holder, seen: datetime) -> Letter:
    seal, runner = fields["sealed"], runner_id(lane, holder)
    for name in ("order", "press", "written"):
        if name in fields:
            raise fields[name].refusal(f"a sealed order has its `{name}` inside the seal. Remove this line.")
    keys = [sitting.key.gm_key, *([sitting.link_key(holder.member)] if holder.member else [])]
    for edition in range(sitting.race.edition, 0, -1):
        for key in keys:
            if opened := seal.read(partial(open_order, key, sitting.address(turn, runner, edition))):
                words, written, press = opened
                if edition < sitting.race.oldest_live_edition:
                    raise Lapsed(sitting, turn, _readable(sitting, lane, turn, words), seal.file)
                order, stated = Node(seal.file, seal.line, words), Node(seal.file, seal.line, written)
                when = _stated(sitting, stated, seen)
                return Letter(lane, turn, order, press, when, seen, by_gm=key is keys[0], sealed=True)
    for generation in range(sitting.club.register.links.get(runner, 0)):
        if open_order(sitting.key.link_key(runner, generation), sitting.address(turn, runner), seal.text()):
            raise seal.refusal("this was sealed with a link that has been revoked. Order again with the new link.")
    raise Forged("the seal does not open for this runner, race and turn. Make the order again.", seal.file, seal.line)


class Forged(Refusal):
    """Nothing shows that the runner it names had anything to do with it."""


class Lapsed(Refusal):
    def __init__(self, sitting: Sitting, turn: str, words: str, file: str) -> None:
        reopened = (sitting.race.lapsed_at or sitting.race.reopenings[-1]).turn
        self.order = (
            f"{quoted(words)} {'as a standing order' if turn == ANY else f'for {turn_words(sitting.race, turn)}'}"
        )
        self.fate = f"lapsed when turn {reopened} was reopened. To count, it must be given again."
        super().__init__(f"{self.order} {self.fate}", file)


def _stated(sitting: Sitting, node: Node, first_seen: datetime) -> datetime:
    written = node.read(lambda text: read_moment(text, sitting.club.settings.zone))
    if split_clock(node.text())[0] is None and written - first_seen < timedelta(days=1):
        return min(written, first_seen)  # A bare date: as late that day as it could have been written.
    return written


def understood(sitting: Sitting, letter: Letter) -> str:
    """A sorted letter's order or plan, in full."""
    return sitting.planner(letter.lane).in_full(letter.plan)


def _readable(sitting: Sitting, lane: Lane, turn: str, words: str) -> str:
    """What a seal holds may be shorthand."""
    with suppress(Refusal):
        if words.startswith("|"):
            return sitting.planner(lane).spell(read_plan(sitting.planner(lane), turn, words))
    return words


def warning_for(sitting: Sitting, letter: Letter) -> str | None:
    """Of an order for a later turn that can never be legal."""
    known = (
        letter.turn == ANY or letter.turn in sitting.discipline.turns.onward(sitting.game.turn_name(sitting.state))[1:]
    )
    return sitting.planner(letter.lane).warning(letter.plan, sitting.state, letter.turn) if known else None
