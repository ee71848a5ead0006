"""Sorting a race's inbox for the open turn: what counts, what waits, and what is set aside."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from engine.game import Lane
from generator.club.records import Play, Sighting
from generator.club.refusal import Refusal
from generator.disciplines import turn_number
from generator.post import inbox, seals
from generator.post.inbox import Arrival
from generator.post.orderfile import Fields
from generator.referee import letters
from generator.referee.letters import Letter
from generator.referee.sitting import Sitting
from generator.referee.turn import legal_order


@dataclass(frozen=True)
class SetAside:
    refusal: Refusal
    """Why gives the order away: it is for the GM's terminal and the player's note alone."""
    lane: Lane | None
    at: datetime
    stale: bool = False
    """It dates from an earlier turn, and is not known to be for this one."""


@dataclass
class Postbag:
    sightings: dict[str, Sighting]
    legal: dict[Lane, list[tuple[Letter, str]]] = field(default_factory=dict)
    """Each runner's legal orders with their tidy spellings. The last counts."""
    early: list[Letter] = field(default_factory=list)
    aside: list[SetAside] = field(default_factory=list)
    plays: dict[Lane, Play] = field(default_factory=dict)
    """What would be played if the turn closed now, NPCs' draws and missed moves apart."""
    missing: list[Lane] = field(default_factory=list)

    def counting(self, lane: Lane) -> Letter | None:
        return self.legal[lane][-1][0] if lane in self.legal else None

    @property
    def ties(self) -> dict[Lane, list[Letter]]:
        """Differing orders of which none was written last."""
        found = {}
        for lane, orders in self.legal.items():
            last = [(letter, order) for letter, order in orders if letter.written == orders[-1][0].written]
            if len({(order, letter.press) for letter, order in last}) > 1:
                found[lane] = [letter for letter, _ in last]
        return found


def sort_post(sitting: Sitting, extra: Iterable[Arrival] = ()) -> Postbag:
    race, bag = sitting.race, Postbag(sitting.folder.sightings())
    for arrival in [*inbox.arrivals(sitting.club, race.name), *extra]:
        _sort(sitting, bag, arrival, _sight(sitting, bag, arrival))
    holders = race.holders()
    bag.plays = _kept_plays(sitting, bag)
    for lane, orders in bag.legal.items():
        orders.sort(key=lambda order: (order[0].written, order[0].label))
        letter, order = orders[-1]
        by_gm = race.reopened or not holders[lane].member
        bag.plays[lane] = Play(lane, holders[lane], "gm" if by_gm else "player", order, letter.press)
    bag.missing = [
        lane for lane in sitting.game.awaited(sitting.state) if holders[lane].member and lane not in bag.plays
    ]
    return bag


def note_sightings(sitting: Sitting) -> None:
    """Date all that is in the inbox, without judging any of it."""
    bag = Postbag(sitting.folder.sightings())
    for arrival in inbox.arrivals(sitting.club, sitting.race.name):
        _sight(sitting, bag, arrival)
    sitting.folder.write_sightings(bag.sightings)


def _sight(sitting: Sitting, bag: Postbag, arrival: Arrival) -> Sighting:
    fields, key = arrival.content, sitting.key.sightings_key
    says = (
        fields.reason
        if isinstance(fields, Refusal)
        else repr(sorted((name, node.text()) for name, node in fields.items()))
    )
    known_by = arrival.label
    if not isinstance(fields, Refusal) and "sealed" in fields:
        # A seal is the same seal under any name or spelling, so sending it again cannot make it newer.
        known_by = says = seals.encode(seals.decode(fields["sealed"].text()))
    name, digest = seals.digest(key, f"{sitting.race.start.id} {known_by}"), seals.digest(key, f"{known_by} {says}")
    if name not in bag.sightings or bag.sightings[name].digest != digest:
        bag.sightings[name] = Sighting(digest, sitting.now, sitting.race.edition)
    return bag.sightings[name]


def _sort(sitting: Sitting, bag: Postbag, arrival: Arrival, seen: Sighting) -> None:
    race, fields = sitting.race, arrival.content
    stale = bool(race.turns and race.latest.at and seen.at <= race.latest.at)
    lane, at = None, seen.at
    try:
        if isinstance(fields, Refusal):
            raise fields
        turn = letters.turn_of(sitting, fields)
        number = turn_number(race, turn)
        if _has_gone_by(sitting, fields, turn, seen):
            return
        stale = stale and number not in (None, race.open_turn)
        lane = letters.runner_of(sitting, fields)[0]
        letter = letters.open_letter(sitting, fields, seen.at)
        at = letter.written
        if _has_lapsed(sitting, letter, seen):
            raise letters.lapsed(sitting).at(arrival.label)
        if number != race.open_turn:
            bag.early.append(letter)
            return
        if race.reopened and not letter.by_gm:
            raise letter.words.refusal("this turn was reopened, so only the GM replaces an order: `finishpost order`.")
        order = letter.words.read(
            lambda text: legal_order(sitting.discipline, sitting.game, sitting.state, letter.lane, text)
        )
        bag.legal.setdefault(lane, []).append((letter, sitting.discipline.spell(order)))
    except Refusal as refusal:
        bag.aside.append(SetAside(refusal, None if isinstance(refusal, letters.Forged) else lane, at, stale))


def _has_gone_by(sitting: Sitting, fields: Fields, turn: str, seen: Sighting) -> bool:
    """True for an order whose turn has had its say. One that missed its turn is refused as late."""
    race, number = sitting.race, turn_number(sitting.race, turn)
    if number is None:
        if race.upcoming and sitting.discipline.has_gone_by(turn, race.upcoming.name):
            if race.latest.at and seen.at <= race.latest.at:
                return True
            raise fields["turn"].refusal(f"there was no turn called {turn}, and there cannot be one now.")
        return False
    if number >= race.open_turn:
        return number == race.open_turn and bool(race.reopened) and seen.edition < race.edition
    resolved = race.turns[number - 1].at
    if resolved is None or seen.at > resolved:
        raise fields["turn"].refusal(f"this is late: turn {number} was already resolved. It changes nothing.")
    return True


def _has_lapsed(sitting: Sitting, letter: Letter, seen: Sighting) -> bool:
    """A seal lapses by its edition. A plain order does if it came, or says it was written, before the reopening."""
    reopened = sitting.race.reopenings[-1].at if sitting.race.reopenings else None
    if letter.sealed or not reopened:
        return False
    return seen.edition < sitting.race.edition or letter.written < reopened.replace(second=0, microsecond=0)


def _kept_plays(sitting: Sitting, bag: Postbag) -> dict[Lane, Play]:
    """A reopened turn keeps its orders and its NPCs' plays, so far as they still hold."""
    race, holders, kept = sitting.race, sitting.race.holders(), {}
    old = race.supersedes(race.open_turn) if race.reopened else None
    for play in sitting.secrets.plays(old) if old else ():
        if old and play.by in ("player", "npc", "gm") and play.holder.member == holders[play.lane].member:
            try:
                legal_order(sitting.discipline, sitting.game, sitting.state, play.lane, str(play.order))
            except Refusal as refusal:
                label = sitting.folder.record_label(race, old)
                reason = f"the order kept for {race.names()[play.lane]} is no longer legal: {refusal.reason}"
                bag.aside.append(SetAside(Refusal(reason, label), play.lane, sitting.now))
            else:
                press = "" if play.lane in race.removed_press(old) else play.press
                kept[play.lane] = Play(play.lane, holders[play.lane], play.by, play.order, press, kept=True)
    return kept
