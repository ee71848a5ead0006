"""Variants for tests to run races under."""

from generator.disciplines import GAMES

SMALL_HANDS = """\
title: Small hands
game: 800m
description: Nobody has a card for every turn.
numbers:
  most_cards: 5
  energy_saved: 2
rulings: {refresh: all}
"""
CHEAP_STARTS = """\
title: Cheap starts
game: 100m
numbers: {slow_start: 0.015}
tactics:
  - {name: Late Kick, proposed_by: Seb, ratified_by: The Ratifier, changes: {40: -0.02, 80: -0.09}}
"""
ALL_CHANGED = {
    "100m": {
        "highest_start": 14, "missed_start": 6, "false_start_lead": 3, "false_starts_out": 1, "slow_start": 0.041,
        "lowest_pu": 22, "highest_pu": 40, "second_time": 3.517, "position_step": 0.047, "base_pace": 0.853,
        "overtaken_cost": 0.007, "relax_gain": 0.013, "burst_gain": 1.4, "burst_fade": 0.037, "respond_cost": 0.019,
        "reserve_cost": 0.023, "reserve_gain": 0.043,
    },
    "1500m": {
        "most_cards": 6, "overtake_3_until": 4, "overtake_2_until": 6, "overtake_1_until": 6, "hold_line_until": 3,
        "energy_saved": 2, "hold_line_cost": 3, "pace_cost": 2, "npc_fewest_cards": 4,
    },
}  # fmt: skip


def zeros(game):
    """Every cost and gain that can be 0."""
    numbers = GAMES[game].sheet.numbers
    return {name: 0 for name in numbers if numbers[name].least == 0 and name != "missed_start" and "npc" not in name}


def number_options(numbers):
    return " ".join(f"--number {name}={value}" for name, value in numbers.items())


def random_numbers(chance, game):
    """None, a few or most are changed, and half of those to an end of their range."""
    sheet, share = GAMES[game].sheet, chance.choice([0, 0.15, 0.4, 0.9])
    while True:
        given = {name: _any_value(chance, number) for name, number in sheet.numbers.items() if chance.random() < share}
        for name, number in sheet.numbers.items():
            if (above := number.above) and (name in given or above.name in given):
                gap = chance.choice([above.least, above.most, chance.randint(above.least, above.most)])
                if above.name in given and chance.random() < 0.6:
                    given[name] = given[above.name] + gap
                else:
                    given[above.name] = given.get(name, number.default) - gap
        if all(sheet.numbers[name].least <= value <= sheet.numbers[name].most for name, value in given.items()):
            return sheet.read_typed([f"{name}={value}" for name, value in given.items()])


def _any_value(chance, number):
    least, most = round(number.least / number.step), round(number.most / number.step)
    return round(number.step * chance.choice([least, most, *chance.choices(range(least, most + 1), k=2)]), 3)


def keep(gm, name, text):
    path = gm.root / "games" / "_variants" / f"{name}.yaml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
