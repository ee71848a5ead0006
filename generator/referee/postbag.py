"""Sorting a race's inbox for the open turn: what counts, what waits, and what is set aside."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from engine.game import Lane
from generator.club.members import member_named
from generator.club.notices import HandedOver
from generator.club.race import Race
from generator.club.racefolder import record_label
from generator.club.records import RecordedPlay, Sighting
from generator.disciplines import has_gone_by, turn_number, turn_words
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import ANY, NothingApplies
from generator.english import quoted
from generator.orders.inbox import Arrival
from generator.orders.orderfile import Fields
from generator.outcomes.orders import Why
from generator.referee import letters
from generator.referee.letters import Letter
from generator.referee.sitting import Sitting
from generator.referee.turn import legal_order
from generator.refusal import Refusal, Remedy


@dataclass(frozen=True)
class SetAside:
    refusal: Refusal
    """Why gives the order away: it is for the GM's terminal and the player's note alone."""
    lane: Lane | None
    at: datetime
    stale: bool = False
    """It dates from an earlier turn, and is not known to be for this one or a later."""
    why: Why = Why.UNREADABLE
    """As much of the reason as gives nothing away."""
    turn: str | None = None


@dataclass
class Postbag:
    open_turn: tuple[str, ...] = ()
    """Its number and its name."""
    legal: dict[Lane, list[tuple[Letter, str]]] = field(default_factory=dict)
    """Each runner's legal orders with their tidy spellings. The last counts."""
    early: list[Letter] = field(default_factory=list)
    aside: list[SetAside] = field(default_factory=list)
    plays: dict[Lane, RecordedPlay] = field(default_factory=dict)
    """What would be played if the turn closed now, NPCs' draws and missed moves apart."""
    missing: list[Lane] = field(default_factory=list)
    awaited: list[Lane] = field(default_factory=list)
    """The players who have a choice to make."""
    fallbacks: dict[Lane, RecordedPlay] = field(default_factory=dict)
    """For those with no order: what their standing order gives, or the only move that they have."""

    def counting(self, lane: Lane) -> Letter | None:
        return self.legal[lane][-1][0] if lane in self.legal else None

    def latest(self, lane: Lane, turn: str) -> Letter | None:
        """The order that stands for the open turn, or for a later one."""
        if turn in self.open_turn:
            return self.counting(lane)
        ahead = [letter for letter in self.early if (letter.lane, letter.turn) == (lane, turn)]
        return max(ahead, key=lambda letter: letter.rank, default=None)

    def refused(self, lane: Lane) -> SetAside | None:
        """The runner's latest order, if that is one that does not count."""
        letter = self.counting(lane)
        own = [aside for aside in self.aside if aside.lane == lane and not aside.stale]
        newer = [aside for aside in own if letter is None or aside.at > letter.written]
        return max(newer, key=lambda aside: aside.at, default=None)

    @property
    def waiting(self) -> list[Letter]:
        """Every order for this turn or a later one that was not set aside."""
        return [letter for orders in self.legal.values() for letter, _ in orders] + self.early

    @property
    def ties(self) -> dict[Lane, list[Letter]]:
        """Differing orders of which we cannot tell the last."""
        found = {}
        for lane, orders in self.legal.items():
            last = [(letter, order) for letter, order in orders if _may_be_as_late(letter, orders[-1][0])]
            if len({(order, letter.press) for letter, order in last}) > 1:
                found[lane] = [letter for letter, _ in last]
        return found


def _may_be_as_late(letter: Letter, counting: Letter) -> bool:
    if counting.first_said:
        return letter.written >= counting.first_said
    if counting.is_dated_ahead and letter.came >= counting.came:
        return True
    return (letter.written, letter.stated) == (counting.written, counting.stated)


def sort_post(sitting: Sitting) -> Postbag:
    race = sitting.race
    bag = Postbag((str(race.open_turn), sitting.game.turn_name(sitting.state)))
    post = [(_opened(sitting, arrival, seen), seen) for arrival, seen in sitting.sight()]
    first_came = _first_copies([opened for opened, _ in post if isinstance(opened, Letter)])
    for opened, seen in post:
        if isinstance(opened, Letter):
            _sort(sitting, bag, replace(opened, came=first_came[_as_sent(opened)]), seen)
        elif opened:
            bag.aside.append(opened)
    holders = race.holders()
    bag.plays = _kept_plays(sitting, bag)
    for aside in bag.aside:
        if aside.why is Why.NOTHING_APPLIES and aside.lane in bag.legal and not race.reopened:
            # Unlike a slip, such a plan was meant to replace what came before it.
            bag.legal[aside.lane] = [order for order in bag.legal[aside.lane] if order[0].written > aside.at]
    bag.legal = {lane: orders for lane, orders in bag.legal.items() if orders}
    for lane, orders in bag.legal.items():
        orders.sort(key=lambda order: order[0].rank)
        letter, order = orders[-1]
        by_gm = race.reopened or not holders[lane].member
        bag.plays[lane] = RecordedPlay(lane, holders[lane], "gm" if by_gm else "player", order, letter.press)
    sent_anew = {(letter.lane, letter.turn) for letter in bag.waiting}
    bag.aside = [
        aside for aside in bag.aside if aside.why is not Why.LAPSED or (aside.lane, aside.turn) not in sent_anew
    ]
    game, view = sitting.game, sitting.game.view(sitting.state, None)
    players = [lane for lane in game.awaited(sitting.state) if holders[lane].member]
    only = {lane: moves[0] for lane in players if len(moves := game.possible_orders(view, lane)) == 1}
    bag.awaited = [lane for lane in players if lane not in only]
    bag.missing = [lane for lane in bag.awaited if lane not in bag.plays]
    if not race.reopened:
        bag.fallbacks = {lane: play for lane in bag.missing if (play := _standing_play(sitting, bag, lane))}
    for lane, order in only.items():
        bag.fallbacks[lane] = RecordedPlay(lane, holders[lane], "player", sitting.discipline.notation.spell(order))
    return bag


def _first_copies(post: list[Letter]) -> dict[object, datetime]:
    """An order that is sent again has a new seal or a new name, but it keeps the time at which it first came."""
    return {_as_sent(letter): letter.came for letter in sorted(post, key=lambda letter: letter.came, reverse=True)}


def _as_sent(letter: Letter) -> object:
    return letter.lane, letter.turn, letter.stated, letter.words.text()


def _standing_play(sitting: Sitting, bag: Postbag, lane: Lane) -> RecordedPlay | None:
    """Its press is published the first time that it is used."""
    letter = bag.latest(lane, ANY) if bag.open_turn[1].split()[0] in sitting.discipline.standing_turns else None
    order = sitting.planner(lane).chosen(letter.plan, sitting.state) if letter else None
    if letter is None or order is None:
        return None
    turns = (record for record in sitting.race.turns if record.at and record.at >= letter.written)
    used = any(play.standing and play.lane == lane for record in turns for play in record.plays)
    holder, spelling = sitting.race.holders()[lane], sitting.discipline.notation.spell(order)
    return RecordedPlay(lane, holder, "player", spelling, "" if used else letter.press, standing=True)


def _opened(sitting: Sitting, arrival: Arrival, seen: Sighting) -> Letter | SetAside | None:
    """Finds whose order a file is, and for which turn. Returns None if that turn was played with it in the inbox."""
    race, fields = sitting.race, arrival.content
    if isinstance(fields, Refusal):
        return SetAside(fields, None, seen.at, _is_stale(race, seen))
    try:
        turn = _as_meant(race, letters.turn_of(sitting, fields), seen)
    except Refusal as refusal:
        return SetAside(refusal, None, seen.at, _is_stale(race, seen))
    if _had_its_say(race, turn, seen):
        return None
    lane = None
    try:
        lane = letters.runner_of(sitting, fields)[0]
        letter = replace(letters.open_letter(sitting, fields, seen.at), turn=turn)
    except Refusal as refusal:
        whose = None if isinstance(refusal, letters.Forged) else lane
        why = _why(refusal, Why.PLAYER_LEFT if _has_left(sitting, fields) else Why.UNREADABLE)
        return SetAside(refusal, whose, seen.at, _is_stale(race, seen, turn), why, turn)
    if has_gone_by(race, turn):
        late = fields["turn"].refusal(_too_late(sitting, letter))
        return SetAside(late, lane, letter.written, _is_stale(race, seen), Why.TOO_LATE, turn)
    if letter.sealed or "written" in fields:
        return letter
    twins = (one for one in sitting.sightings.values() if (one.digest, one.edition) == (seen.digest, seen.edition))
    return replace(letter, first_said=min(twin.at for twin in twins))


def _sort(sitting: Sitting, bag: Postbag, letter: Letter, seen: Sighting) -> None:
    """Puts an order for the open turn, or for a later one, in its part of the bag."""
    race = sitting.race
    try:
        if _has_lapsed(sitting, letter, seen):
            raise letters.Lapsed(sitting, letter.turn, letter.words.text(), letter.label)
        _check_lane(race, letter)
        if turn_number(race, letter.turn) == race.open_turn:
            bag.legal.setdefault(letter.lane, []).append(_judged(sitting, letter, bag.open_turn[1], seen))
        else:
            bag.early.append(_read_ahead(sitting, letter, seen))
    except Refusal as refusal:
        why = _why(refusal, Why.ILLEGAL)
        bag.aside.append(SetAside(refusal, letter.lane, letter.written, why=why, turn=letter.turn))


def _why(refusal: Refusal, otherwise: Why) -> Why:
    if isinstance(refusal, letters.Lapsed):
        return Why.LAPSED
    return Why.NOTHING_APPLIES if isinstance(refusal, NothingApplies) else otherwise


def _is_stale(race: Race, seen: Sighting, turn: str | None = None) -> bool:
    return bool(race.turns) and seen.came_before(race.turns[-1]) and (turn is None or has_gone_by(race, turn))


def _too_late(sitting: Sitting, letter: Letter) -> str:
    race, words = sitting.race, letter.words.text()
    order, open_turn = "a plan" if words.startswith("|") else quoted(words), sitting.game.turn_name(sitting.state)
    return (
        f"{order} came too late for {turn_words(race, letter.turn)}, and changes nothing. "
        f"Orders are now being taken for {turn_words(race, open_turn)}."
    )


def _has_left(sitting: Sitting, fields: Fields) -> bool:
    gone = {handover.was.member for handover in sitting.race.noticed(HandedOver)}
    gone -= {None, *(holder.member for holder in sitting.race.holders().values())}
    return bool(gone) and (member_named(sitting.club, fields["runner"].text()) or fields["runner"].text()) in gone


def _as_meant(race: Race, turn: str, seen: Sighting) -> str:
    """A replay can change which turn a number is. An order that came before it is for the turn that it was then."""
    if not (turn.isdigit() and race.oldest_live_edition <= seen.edition < race.edition):
        return turn
    then = race.as_edition(seen.edition)
    return dict(enumerate((record.next.name for record in then.history if record.next), 1)).get(int(turn), turn)


def _had_its_say(race: Race, turn: str, seen: Sighting) -> bool:
    """Whether an order was already here when its turn was played, or passed by."""
    number = turn_number(race, turn)
    if number == race.open_turn:
        first = race.first_played
        return race.reopened is not None and first is not None and seen.came_before(first)
    if not has_gone_by(race, turn):
        return False
    return seen.edition < race.edition or seen.came_before(race.turns[number - 1 if number else -1])


def _check_lane(race: Race, letter: Letter) -> None:
    """A player who left one runner and came back to another did not mean their old orders for it."""
    member = race.holders()[letter.lane].member
    for left in race.noticed(HandedOver):
        if member and left.was.member == member and left.lane != letter.lane and left.at and letter.written <= left.at:
            raise letter.words.refusal("this was for a runner that the player has since handed over.")


def _judged(sitting: Sitting, letter: Letter, turn: str, seen: Sighting) -> tuple[Letter, str]:
    if sitting.race.reopened and not letter.by_gm:
        raise letter.words.refusal(
            "this turn was reopened, so only the GM replaces an order.", Remedy("enter order", sitting.race.name)
        )
    planner = sitting.planner(letter.lane, seen.turn)
    plan = letter.words.read(partial(read_plan, planner, turn))
    try:
        return replace(letter, plan=plan), sitting.discipline.notation.spell(planner.order_now(plan, sitting.state))
    except Refusal as refusal:
        raise type(refusal)(refusal.reason, letter.label, letter.words.line) from None


def _read_ahead(sitting: Sitting, letter: Letter, seen: Sighting) -> Letter:
    """An order sent ahead is judged when its turn opens, but a slip is worth knowing of while it can be mended."""
    try:
        return replace(
            letter, plan=read_plan(sitting.planner(letter.lane, seen.turn), letter.turn, letter.words.text())
        )
    except Refusal as refusal:
        raise letter.words.refusal(f"for {turn_words(sitting.race, letter.turn)}: {refusal.reason}") from None


def _has_lapsed(sitting: Sitting, letter: Letter, seen: Sighting) -> bool:
    """A seal lapses by its edition. A plain order does if it came, or says it was written, before the reopening."""
    reopened = sitting.race.lapsed_at.at if sitting.race.lapsed_at else None
    if letter.sealed or not reopened:
        return False
    dated_before = letter.first_said is None and letter.written < reopened.replace(second=0, microsecond=0)
    return seen.edition < sitting.race.oldest_live_edition or dated_before


def _kept_plays(sitting: Sitting, bag: Postbag) -> dict[Lane, RecordedPlay]:
    """A reopened turn keeps its orders and its NPCs' plays, so far as they still hold."""
    race, holders = sitting.race, sitting.race.holders()
    old = race.first_played
    if old is None:
        return {}
    kept = {}
    for play in sitting.secrets.plays(race.without_removed_press(old)):
        if play.by in ("player", "npc", "gm") and play.holder.member == holders[play.lane].member:
            try:
                legal_order(sitting.discipline, sitting.game, sitting.state, play.lane, str(play.order))
            except Refusal as refusal:
                label = record_label(race, old)
                reason = f"the order kept for {race.names()[play.lane]} is no longer legal: {refusal.reason}"
                bag.aside.append(SetAside(Refusal(reason, label), play.lane, sitting.now, why=Why.ILLEGAL))
            else:
                kept[play.lane] = RecordedPlay(
                    play.lane, holders[play.lane], play.by, play.order, play.press, kept=True, standing=play.standing
                )
    return kept
