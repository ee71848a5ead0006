"""The orders that a player is offered, each with a line on what it does."""

from collections.abc import Mapping

from engine.game import Lane
from engine.hundred_metres import orders as o
from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import BLOCKS, Race
from generator.disciplines.display import Form, Offer
from generator.disciplines.hints import AtZero, for_zeros
from generator.disciplines.hundred_metres.notation import spell
from generator.disciplines.hundred_metres.times import brief, exact, signed

_PROMPTS = {
    "start prompt": "Pick a start number. The highest is away first, and each number below it loses {slow_start} s.",
    "pu prompt": (
        "Pick a P.U., a number that sets your time to 30 m and your pace after it. "
        "The lowest pick is slowest to 30 m and the next lowest fastest; higher picks run faster later."
    ),
    "tactic prompt": "Pick a tactic for the last 60 m. Your pace is your time for each 10 m, so less is faster.",
}
WARNINGS = {"first": "A false start will disqualify you.", "another": "Another false start will disqualify you."}
AT_ZERO: AtZero = {
    "slow_start": {"start prompt": "Pick a start number. In this race a low one loses no time."},
    "position_step": {"pu prompt": "Pick a P.U., a number that sets your pace after 30 m. Higher picks run faster."},
    "relax_gain": {"relax": "Keep the pace that you have."},
    "burst_fade": {"burst": "Pace -{gain} s from {mark} m. The burst ends after a block with no overtake."},
    "respond_cost": {"respond": "If overtaken, you burst to the line. Waiting for that costs nothing."},
    "reserve_cost": {"reserve": "The same pace now"},
    "reserve_gain": {"release": "and no gain at {mark} m."},
}


def hints(rulings: Rulings) -> dict[str, str]:
    """The browser's picker fills in the same figures."""
    often = "for the rest of the race" if rulings.relax == "once" else "before every block"
    return {
        **_PROMPTS,
        "safe start": "Cannot be a false start.",
        "start": "A false start if nobody else picks {cover} or more.",
        "pu": "A pace of {pace} s for each 10 m.",
        "relax": f"Pace -{{gain}} s {often}.",
        "burst": "Pace -{gain} s from {mark} m. You fade after a block with no overtake.",
        "respond": "Pace +{cost} s now. If overtaken, you burst to the line and cannot fade.",
        "reserve": "Pace +{cost} s now",
        "release": "then -{gain} s at {mark} m.",
    }


def form(game: HundredMetres, view: Race, lane: Lane) -> Form:
    words = hints(game.rulings) | for_zeros(AT_ZERO, game.numbers)
    prompt = words.get(f"{view.stage} prompt", "").format(slow_start=brief(game.numbers.slow_start))
    false_starts = view.runners[lane - 1].false_starts
    if view.stage == "start" and false_starts + 1 == game.numbers.false_starts_out:
        prompt += f" {WARNINGS['another' if false_starts else 'first']}"
    orders = game.possible_orders(view, lane)
    return Form(prompt, [Offer(spell(order), _hint(game, words, view, order)) for order in orders])


def effect(tactic: o.Tactic) -> str:
    changes = [f"{signed(change)} s at {mark} m" for mark, change in tactic.changes]
    changes += [f"{signed(tactic.when_overtaken)} s when first overtaken"] if tactic.when_overtaken else []
    return f"Pace {', '.join(changes)}."


def _hint(game: HundredMetres, words: Mapping[str, str], view: Race, order: o.Order) -> str:
    numbers = game.numbers
    match order:
        case o.Pick(number) if view.stage == "pu":
            return words["pu"].format(pace=exact(numbers.pace_for(number)))
        case o.Pick(number) if number < numbers.false_start_lead or len(view.running) == 1:
            return words["safe start"]
        case o.Pick(number):
            return words["start"].format(cover=number - numbers.false_start_lead + 1)
        case o.Burst(at):
            return words["burst"].format(gain=exact(numbers.burst_at(at)), mark=at)
        case o.Reserve(until):
            released = numbers.reserve_gain * BLOCKS.index(until)
            both = f"{words['reserve']}, {words['release']}"
            return both.format(cost=exact(numbers.reserve_cost), gain=exact(released), mark=until)
        case o.Respond():
            return words["respond"].format(cost=exact(numbers.respond_cost))
        case o.Proposed(name):
            return effect(next(tactic for tactic in game.tactics if tactic.name == name))
    return words["relax"].format(gain=exact(numbers.relax_gain))
