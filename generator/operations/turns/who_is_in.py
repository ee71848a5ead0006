"""Looking at the open turns: who is in, and what was set aside."""

from typing import Literal

from engine.game import Lane
from generator.club.racelist import conflict_copies
from generator.english import listed
from generator.operations.club.unheeded_files import unheeded_files
from generator.operations.meetings.settle_final import meeting_doubts
from generator.operations.people.membership import addresses_on_the_site
from generator.operations.transaction import Transaction
from generator.operations.turns.held_open import held_up, pull_hold
from generator.orders import inbox
from generator.outcomes import Caution, Outcome, remark, said
from generator.outcomes.orders import FileSetAside, Why
from generator.outcomes.turns import (
    Held,
    Late,
    NoRaceRunning,
    RaceAtAGlance,
    RunnerAtAGlance,
    TurnOpen,
    missed_twice,
    site_held_at,
)
from generator.referee.due import Hold, doubtful_orders, state_of_play
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting


def status(tx: Transaction, race: str | None) -> list[Outcome]:
    club, hold = tx.club, pull_hold(tx)
    names = [club.race_name(race)] if race else list(club.running())
    outcomes: list[Outcome] = [] if names else [NoRaceRunning()]
    if not race:
        names += [name for name in club.held() if name not in names]
    outcomes += tx.each(names, lambda sitting: _race_status(sitting, hold))
    outcomes += map(FileSetAside, inbox.strays(club))
    outcomes += [] if race else meeting_doubts(tx)
    outcomes += map(Caution, conflict_copies(club.games, names, club.register.meetings)) if race else unheeded_files(tx)
    return outcomes if race else [*outcomes, *club.troubles(), *addresses_on_the_site(club)]


def _race_status(sitting: Sitting, hold: Hold) -> list[Outcome]:
    race = sitting.race
    site = [] if race.held_at is None else [site_held_at(race.held_at)]
    if race.over:
        return [state_of_play(sitting), *site]
    bag, names = sort_post(sitting), race.names()
    return [
        state_of_play(sitting, held_up(sitting, bag, hold)),
        _attendance(sitting, bag),
        *(remark(f"  {names[lane]}'s order {late}.") for lane in names if (late := _late(sitting, bag, lane))),
        *(missed_twice(race.name, name) for name in sitting.names(twice_missed(sitting))),
        *site,
        *(FileSetAside(aside.refusal, aside.stale) for aside in sorted(bag.aside, key=lambda aside: aside.stale)),
        *doubtful_orders(race, bag),
    ]


def _attendance(sitting: Sitting, bag: Postbag) -> Outcome:
    present, missing, names = sitting.names(sorted(bag.plays)), sitting.names(bag.missing), sitting.race.names()
    lines = [f"  In: {listed(present or ['nobody'])}", f"  Missing: {listed(missing or ['nobody'])}"]
    if ahead := sorted({(letter.turn, names[letter.lane]) for letter in bag.early}):
        lines.append(f"  Sent ahead: {listed(f'{name} (turn {turn})' for turn, name in ahead)}")
    return said(*lines)


def twice_missed(sitting: Sitting) -> list[Lane]:
    last_two = [play for record in sitting.race.turns[-2:] for play in sitting.secrets.plays(record)]
    missed = [(play.lane, play.holder.member) for play in last_two if play.by == "missed"]
    return [lane for lane, holder in sitting.race.holders().items() if missed.count((lane, holder.member)) == 2]


def glance(tx: Transaction) -> list[Outcome]:
    """It asks GitHub nothing, and tells what the referee last found there."""
    names = list(tx.club.running())
    outcomes: list[Outcome] = tx.each(names, _glance) if names else [NoRaceRunning()]
    outcomes += unheeded_files(tx)
    outcomes += addresses_on_the_site(tx.club)
    return [*outcomes, *meeting_doubts(tx), *map(FileSetAside, inbox.strays(tx.club)), *tx.club.troubles()]


def _glance(sitting: Sitting) -> list[Outcome]:
    race, status = sitting.race, sitting.status
    if race.over:
        return []
    bag, twice = sort_post(sitting), twice_missed(sitting)
    by_a_pull = Held() if status and status.waiting_for_gm and status.turn == race.open_turn else None
    turn = state_of_play(sitting, held_up(sitting, bag, lambda *_: None) or by_a_pull)
    assert isinstance(turn, TurnOpen)
    runners = tuple(_runner(sitting, bag, lane, twice=lane in twice) for lane in race.holders())
    missed_move = sitting.discipline.notation.in_full(sitting.game.default_order(sitting.state))
    aside = [FileSetAside(one.refusal, one.stale) for one in bag.aside]
    return [RaceAtAGlance(race.settings.title, turn, missed_move, runners), *aside, *doubtful_orders(race, bag)]


def _runner(sitting: Sitting, bag: Postbag, lane: Lane, *, twice: bool) -> RunnerAtAGlance:
    refused, holder = bag.refused(lane), sitting.race.holders()[lane]
    if refused and lane in bag.plays and refused.turn not in (None, *bag.open_turn) and refused.why is Why.LAPSED:
        refused = None
    awaited: Literal["standing", "missing"] = "standing" if lane in bag.fallbacks else "missing"
    moves = lane in sitting.game.to_move(sitting.state)
    return RunnerAtAGlance(
        lane=lane,
        name=sitting.race.name_of(holder),
        member=holder.member,
        state="in" if lane in bag.plays else awaited if lane in bag.missing else "no choice" if moves else "out",
        set_aside=refused.why if refused else None,
        missed_twice=twice,
        late=_late(sitting, bag, lane),
    )


def _late(sitting: Sitting, bag: Postbag, lane: Lane) -> Late | None:
    """It counts all the same, while the turn is open."""
    deadline, written = sitting.race.deadline, [letter.written for letter, _ in bag.legal.get(lane, ())]
    if not (deadline and written and written[-1] > deadline):
        return None
    if written[0] <= deadline:
        return "came after the deadline, and replaces one that was on time"
    return "came after the deadline"
