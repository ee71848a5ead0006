"""Plans, and previews, in random positions."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.sprint_finish.cards import Pass
from generator.disciplines import GAMES
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import Choice, Planner
from generator.disciplines.sprint_finish.offers import if_alone
from generator.english import ordinal
from generator.orders.envelopes import ORDER_BYTES
from generator.refusal import Refusal
from tests.support.races import TACTICS, races

NAMES = ["Ann", "Ann Lee", "Ben and Jerry", "Otherwise", "If, Else", "Seven", "李娜", "J. R."]


def planner_for(played, lane):
    names = dict(enumerate(NAMES[: played.runners], 1))
    return Planner(played.discipline, played.game, lane, names)


@settings(max_examples=150)
@given(races(), st.randoms(use_true_random=True))
def test_every_plans_spellings_read_back_and_its_shorthand_fits_a_seal(played, chance):
    for step in played.steps:
        turn, lane = played.game.turn_name(step.before), chance.choice(played.game.to_move(step.before))
        if played.discipline.turns.takes_plans(turn):
            planner, at_best = (
                planner_for(played, lane),
                played.discipline.turns.at_best(played.game.view(step.before, None), lane, turn),
            )
            orders, conditions = played.game.legal_orders(at_best, lane), list(planner.conditions(turn))
            plan = tuple(
                Choice(chance.choice(orders), tuple(chance.choices(conditions, k=chance.randint(0, 3))))
                for _ in range(chance.randint(1, 5))
            )
            for words in (planner.spell(plan), planner.spell(plan, by_lane=True), planner.shorthand(plan)):
                assert read_plan(planner, turn, words) == plan


def test_the_longest_plan_fits_a_seal():
    discipline = GAMES["1500m"]
    planner = Planner(discipline, discipline.game("1500m", {}), 1, {1: "Ann", 2: "Ben"})
    at_best = discipline.turns.at_best(planner.game.view(planner.game.start(2), None), 1, "3")
    longest = max(planner.game.legal_orders(at_best, 1), key=lambda order: len(discipline.notation.spell(order)))
    plan = (Choice(longest, tuple(planner.conditions("3"))[:3]),) * 5
    head = json.dumps({"order": planner.shorthand(plan), "written": "2027-01-09T18:30:00.000Z"}, separators=",:")
    assert len(head) <= ORDER_BYTES


@pytest.mark.parametrize(
    ("turn", "typed", "meant"),
    [
        ("tactic", "Kick if Passed", "Kick if Passed"),
        ("tactic", "kick if passed if behind ben, else relax", "Kick if Passed if behind Ben Okoro, otherwise Relax"),
        ("tactic", "If I'm in the top three then b60; otherwise c", "Burst at 60 if in the first 3, otherwise Respond"),
        ("start 2", "ten unless I have false started, or else five", "10 if not false-started, otherwise 5"),
        ("tactic", "Relax if I am overtaken", "cannot depend"),
        ("tactic", "Relax if boxed", "not understood"),
        ("tactic", "Relax if behind Ann", "another runner"),
        ("tactic", "Relax if leading or behind Ben", "not understood"),
        ("tactic", "Relax unless leading and behind Ben", "one condition"),
        ("tactic", "Relax if leading, otherwise", "empty"),
        ("tactic", "Relax if leading if behind Ben", "not understood"),
        ("tactic", " or else ".join(["Relax"] * 6), "at most 5"),
        ("tactic", "Relax if " + " and ".join(["leading"] * 4), "3 conditions"),
        ("tactic", "Relax if leading" + " and leading" * 5000, "characters at most"),
        ("pu", "30 if leading", "nobody has a place"),
    ],
)
def test_names_come_before_keywords_and_no_condition_is_dropped(turn, typed, meant):
    tactics = (type(TACTICS[0])("Kick if Passed", "Ann", {40: 20}, 0, "Jo"),)
    discipline = GAMES["100m"]
    planner = Planner(discipline, discipline.game("100m", {}, tactics), 1, {1: "Ann", 2: "Ben Okoro", 3: "Cy", 4: "Di"})
    try:
        assert planner.spell(read_plan(planner, turn, typed)) == meant
    except Refusal as refusal:
        assert meant in refusal.reason


@settings(max_examples=60)
@given(races(("1500m",)))
def test_a_preview_is_what_the_engine_does_when_the_others_pass(played):
    game, names = played.game, dict(enumerate(NAMES, 1))
    for step in played.steps[1:]:
        for lane, order in step.orders.items():
            after, _ = game.resolve(step.before, dict.fromkeys(game.to_move(step.before), Pass()) | {lane: order})
            public = game.view(step.before, None)
            supposed = if_alone(game, public, lane, order)
            assert (supposed.rows, game.places(supposed)) == (after.rows, game.places(after))
            ahead = sum(len(row) for row in after.rows[: next(at for at, row in enumerate(after.rows) if lane in row)])
            place = game.places(after).get(lane, ahead + 1)
            assert ordinal(place) in played.discipline.preview(game, public, lane, order, names)
