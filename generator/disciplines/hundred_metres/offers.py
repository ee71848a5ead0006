"""The orders that a player is offered, each with a line on what it does."""

from engine.game import Lane
from engine.hundred_metres import opening, tactics
from engine.hundred_metres import orders as o
from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.state import BLOCKS, SECOND, Race
from generator.disciplines.display import Form, Offer
from generator.disciplines.hundred_metres.notation import spell
from generator.disciplines.hundred_metres.times import exact, signed

_PROMPTS = {
    "start": "Pick a start number. The highest is away first, and each number below it loses 0.025 s.",
    "pu": (
        "Pick a P.U., a number that sets your time to 30 m and your pace after it. "
        "The lowest pick is slowest to 30 m and the next lowest fastest; higher picks run faster later."
    ),
    "tactic": "Pick a tactic for the last 60 m. Your pace is your time for each 10 m, so less is faster.",
}


def form(game: HundredMetres, view: Race, lane: Lane) -> Form:
    warned = view.stage == "start" and view.runners[lane - 1].false_starts
    prompt = _PROMPTS.get(view.stage, "") + (" Another false start will disqualify you." if warned else "")
    return Form(prompt, [Offer(spell(order), _hint(game, view, order)) for order in game.possible_orders(view, lane)])


def effect(tactic: o.Tactic) -> str:
    changes = [f"{signed(change)} s at {mark} m" for mark, change in tactic.changes]
    changes += [f"{signed(tactic.when_overtaken)} s when first overtaken"] if tactic.when_overtaken else []
    return f"Pace {', '.join(changes)}."


def _hint(game: HundredMetres, view: Race, order: o.Order) -> str:
    match order:
        case o.Pick(number) if view.stage == "pu":
            return f"A pace of {exact(opening.pace_for(number))} s for each 10 m."
        case o.Pick(number) if number < opening.FALSE_START_LEAD or len(view.running) == 1:
            return "Cannot be a false start."
        case o.Pick(number):
            return f"A false start if nobody else picks {number - opening.FALSE_START_LEAD + 1} or more."
        case o.Burst(at):
            return f"Pace -{exact(SECOND // (100 - at))} s from {at} m. You fade after a block with no overtake."
        case o.Reserve(until):
            released = exact(tactics.RELEASED_PER_BLOCK * BLOCKS.index(until))
            return f"Pace +{exact(tactics.HOLDING_BACK)} s now, then -{released} s at {until} m."
        case o.Respond():
            return f"Pace +{exact(tactics.WAITING)} s now. If overtaken, you burst to the line and cannot fade."
        case o.Proposed(name):
            return effect(next(tactic for tactic in game.tactics if tactic.name == name))
    often = "for the rest of the race" if game.rulings.relax == "once" else "before every block"
    return f"Pace -{exact(tactics.RELAXING)} s {often}."
