"""When a turn is due, and where a race stands."""

from collections.abc import Callable
from datetime import datetime

from generator.club.race import Race
from generator.club.records import Closed
from generator.outcomes import RACE, Outcome, said
from generator.outcomes.orders import LaterOrderLoses, OrdersTie, UndatedOrderWins
from generator.outcomes.turns import Held, TurnOpen, Wait
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting

Hold = Callable[[Sitting, Postbag], Held | None]
"""Asks whether anything outside the inbox keeps the open turn from falling due."""


def due(race: Race, bag: Postbag, now: datetime) -> Closed | None:
    if race.paused or race.reopened or race.settings.mode == "manual":
        return None
    if race.settings.mode == "early" and not bag.missing and not bag.ties:
        return "orders"
    return "deadline" if race.deadline and race.deadline <= now and not _nobody_is_in(bag) else None


def _nobody_is_in(bag: Postbag) -> bool:
    """That is more likely a broken set-up than a strike, so a deadline does not close such a turn."""
    return bool(bag.awaited) and bag.missing == bag.awaited and not bag.fallbacks.keys() & bag.missing


def state_of_play(sitting: Sitting, held: Held | None = None) -> Outcome:
    """Read from the race and its post as they now are."""
    race = sitting.race
    if race.upcoming is None:
        return said(f"{RACE}: {'abandoned' if race.abandoned else 'finished'}.", race=race.name, public=True)
    bag, held = sort_post(sitting), held or (Held(mail=True) if sitting.mail_waits else None)
    return TurnOpen(
        race=race.name,
        turn=race.open_turn,
        stage=sitting.discipline.turns.stage(race.start.game, race.upcoming.name),
        wait=_wait(race, bag, sitting.now, held),
        missing=() if race.reopened else sitting.names(bag.missing),  # It would show who missed a secret turn.
        deadline=sitting.deadline,
        held=held,
    )


def _wait(race: Race, bag: Postbag, now: datetime, held: Held | None) -> Wait:
    if race.reopened:
        return "reopened"
    if race.paused:
        return "paused"
    if held:
        return "held"
    if due(race, bag, now):
        return "due"
    if race.settings.mode == "manual" or (race.settings.mode == "deadline" and not race.deadline):
        return "gm"
    return "nobody in" if race.deadline and race.deadline <= now else "orders"


def doubtful_orders(race: Race, bag: Postbag) -> list[Outcome]:
    """Where the order that counts may not be the one that its player wrote last."""
    names, ties = race.names(), bag.ties
    outcomes: list[Outcome] = [
        OrdersTie(race.name, names[lane], tuple(letter.label for letter in tied)) for lane, tied in ties.items()
    ]
    for lane, orders in bag.legal.items():
        last, order = orders[-1]
        beaten = [letter for letter, other in orders if other != order and not letter.first_said]
        if last.first_said and beaten and lane not in ties:
            outcomes.append(UndatedOrderWins(names[lane], last.label, beaten[-1].label))
        later = [letter for letter, other in orders if other != order and letter.came > last.came]
        if later and lane not in ties:
            outcomes.append(LaterOrderLoses(race.name, names[lane], later[-1].label, last.label))
    return outcomes
