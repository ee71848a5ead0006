"""Variants for tests to run races under."""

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


def keep(gm, name, text):
    path = gm.root / "games" / "_variants" / f"{name}.yaml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
