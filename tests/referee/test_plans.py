"""Plans and standing orders in a club."""

import json
import re
import shutil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.club.club import Club
from generator.disciplines import planner_of
from generator.disciplines.plans import Choice
from generator.keys import seals
from tests.support.gm import FIVE, GM
from tests.support.saving import saved_mail


@pytest.fixture
def race(gm):
    """The rows are Ann, Ben / Cy, Di / Ed."""
    gm.new(players=FIVE, options="--ruling hands=open")
    gm.play(Ann=7, Ben=7, Cy=8, Di=8, Ed=9)
    return gm


def test_only_the_order_played_is_published_and_the_receipt_says_which(race):
    assert "that is Save Energy" in race("order r Cy Overtake 1 if not boxed, otherwise Save Energy")
    race.play()
    assert race.orders()["Cy"] == "Save Energy"
    assert not any(b"otherwise" in data for data in race.files("games").values())


def test_a_plan_in_which_nothing_applies_replaces_the_order_before_it_and_the_player_is_awaited(race):
    race("order r Ed Hold Line --turn 3")
    race("order r Ed Overtake 3 if leading --turn 3")
    race.play()
    assert "Ed" in race("status").partition("Missing:")[2].splitlines()[0]
    assert "no choice in this plan" in race("notes Ed")
    race("order r Ed Save Energy --turn any")
    race.play()
    assert race.orders()["Ed"] == "Save Energy"


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_name_means_a_lane_through_a_standby_and_a_new_name(race, by_hand):
    plan = "Move Alongside if behind Ann and level with Cy, otherwise Pass"
    race.post("di.yaml", turn=3, runner="Di", order=plan) if by_hand else race("order r Di --turn 3", plan)
    race("handover r Ann --to Flo")
    race("rename Cy Cyril")
    race.play()
    race.play()
    assert race.orders()["Di"] == "Move Alongside"


@pytest.mark.parametrize(("words", "turn"), [("Overtake 3", 7), ("Joker as Dip or else Pass", 4), ("Dip", "any")])
def test_an_order_that_can_never_be_legal_is_warned_of_at_once(race, words, turn):
    assert "can never be legal" in race(f"order r Ann {words} --turn {turn}")
    assert "can never be legal" in race("notes Ann")
    assert "never" not in race(f"order r Ann Increase Pace --turn {turn}")


def test_a_standing_order_is_used_at_each_close_is_marked_and_makes_no_turn_due_early(race):
    for name in FIVE:
        race(f"order r {name} Overtake 1 or else Pass --turn any --press Away")
    race("resolve")
    assert race.turns() == 1
    race("deadline r 5 January 2027")
    race.clock.wait(days=3)
    race("resolve")
    race.play(Ann="Hold Line")
    _, second, third = race.data()["history"]
    assert (second["standing"], second["missed"], second["press"]["Ed"]) == (list(FIVE), [], "Away")
    assert (third["standing"], third["orders"]["Ed"], third["press"]) == (list(FIVE[1:]), "Pass", {})
    assert "Overtake 1 (standing order)" in race("bulletin")
    race("verify")


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize(
    ("line", "stands"),
    [
        ("correct r 2 Ben Hold Line --replay --reason Slip", True),
        ("reopen r 2 --reason Slip", False),
        ("handover r Ed --to Flo", False),
    ],
)
def test_a_standing_order_lapses_like_any_order_ahead_and_the_player_is_told(race, sealed, line, stands):
    race("order r Ed Overtake 1 or else Save Energy --turn any")
    if sealed:
        race("go-sealed")
    race.play()
    race(line)
    assert bool(re.search("lapsed|no longer count", race("notes Ed"))) != stands
    while race.turns() < 3:
        race.play()
    assert bool(race.data()["history"][2]["standing"]) == stands


def test_a_standing_order_in_the_100_m_is_for_its_starts_alone(gm):
    gm.new(game="100m", players=FIVE)
    gm("order r Ann 10 if not false-started, otherwise 5 --turn any")
    for _ in range(3):
        gm.play()
    assert [(turn["name"], turn["orders"]["Ann"]) for turn in gm.data()["history"]] == [
        ("start", "10"),
        ("start 2", "5"),
        ("pu", "25"),
    ]
    gm.refused("order r Ann 5 --turn any")


def test_a_player_who_can_only_pass_is_not_awaited(gm):
    gm.new(options="--ruling hands=open")
    gm.play(Ann="Increase Pace, Refresh", Ben=1, Cy=1)
    gm("order r Ben Pass")
    gm("order r Cy Pass")
    gm("resolve")
    assert (gm.turns(), gm.data()["history"][1]["missed"]) == (2, [])
    gm("verify")


@pytest.mark.parametrize(
    ("words", "suggested"),
    [
        (
            "If I am not boxed, Overtake 1. Otherwise Save Energy. Thanks!",
            {"2": "Overtake 1 if not boxed, otherwise Save Energy"},
        ),
        (
            "Pass now.\nT3 O2 if behind Ann, else hold\nStanding order: O1 or else Pass",
            {"2": "Pass", "3": "Overtake 2 if behind Ann, otherwise Hold Line", "any": "Overtake 1 or else Pass"},
        ),
    ],
)
def test_a_plan_in_a_players_own_words_is_suggested_whole(race, words, suggested):
    race.refused("receive", stdin=saved_mail(words, sender="Cy", date="Mon, 4 Jan 2027 13:00:00 +0000"))
    (waiting,) = json.loads(race("tray --json"))
    assert {one["turn"]: one["order"] for one in waiting["suggestions"]} == suggested
    race("tray accept", waiting["id"])


def test_one_file_carries_orders_for_several_races_and_turns_and_goes_once_they_are_over(gm):
    gm.new()
    gm.new("dash", game="100m", players=FIVE)
    parts = [("r", 1, "3"), ("r", 2, "Overtake 1 or else Pass"), ("dash", "pu", "31"), ("dash", "tactic", "Brust")]
    text = "---\n".join(f"race: {race}\nturn: {turn}\nrunner: Ann\norder: {order}\n" for race, turn, order in parts)
    file = gm.post("ann.yaml", text, folder="")
    assert "order 4, line 19" in gm("status")
    gm.refused("put-away", "orders/ann.yaml, order 4")
    gm.finish()
    assert file.exists()
    gm.finish("dash")
    gm("resolve")
    assert not file.exists()
    assert (gm.data()["history"][1]["orders"]["Ann"], gm.data("dash")["history"][1]["orders"]["Ann"]) == (
        "Overtake 1",
        "31",
    )


@pytest.mark.parametrize("game", ["1500m", "100m"])
def test_a_race_played_from_plans_is_the_race_played_from_the_orders_that_they_chose(gm, game):
    gm.new(game=game, players=FIVE, options="--ruling hands=open" if game == "1500m" else "")
    race = Club(gm.root).race("r")
    planners = {name: planner_of(race, lane) for lane, name in race.names().items()}

    def random_plan(planner, turn, chance):
        at_best = planner.discipline.turns.at_best(planner.discipline.view(race.position), planner.lane, turn)
        orders, conditions = planner.game.legal_orders(at_best, planner.lane), list(planner.conditions(turn))
        if not planner.discipline.turns.takes_plans(turn):
            return str(chance.randint(4, 10))
        orders = orders[4:6] if turn == "start" else orders  # No recall, so that the turns come as they are listed.
        return planner.spell(
            tuple(
                Choice(chance.choice(orders), tuple(chance.sample(conditions, chance.randint(0, 2)))) for _ in range(5)
            )
        )

    def sandbox(turns):
        script = {"game": game, "rulings": race.start.rulings, "runners": FIVE, "turns": turns}
        return json.loads(gm("sandbox --json", gm.script(script)))

    @settings(max_examples=25)
    @given(st.randoms(use_true_random=True))
    def check(chance):
        turns = planners["Ann"].discipline.turns.onward(race.upcoming.name)
        planned = sandbox(
            [{name: random_plan(planner, turn, chance) for name, planner in planners.items()} for turn in turns]
        )
        chosen = [
            {name: order for name, order in turn["orders"].items() if name not in turn["missed"]}
            for turn in planned["history"]
        ]
        assert planned["finished"]
        assert sandbox(chosen) == planned

    check()


def test_two_clubs_that_differ_only_in_unplayed_choices_look_the_same(gm, tmp_path, monkeypatch):
    gm("go-sealed")
    gm.new()
    gm.play(Ann=10)
    plans = [
        ("Pass", "Pass", "Pass"),
        (
            "Pass or else Joker as Refresh Move Alongside",
            "Overtake 3 if leading and not boxed and behind Ben, otherwise Pass",
            "Overtake 3",
        ),
    ]
    began, looks = gm.clock.now, []
    for number, words in enumerate(plans):
        twin = GM(shutil.copytree(gm.root, tmp_path / f"twin-{number}"), gm.clock)
        gm.clock.now = began
        monkeypatch.setattr(seals, "new_secret", lambda: Random(1).randbytes(32))
        for turn, plan in zip((2, 3, 7), words, strict=True):
            twin(f"order r Ann --turn {turn}", plan)
        twin.play()
        twin("build")
        files = twin.files("games", "orders", "site")
        sealed = rb"[\w-]{300,}|\b[0-9a-f]{24}\b"
        looks.append(
            {
                name: sorted(re.sub(sealed, lambda seal: b"*" * len(seal[0]), data).replace(b",\n", b"\n").splitlines())
                for name, data in files.items()
            }
        )
    assert looks[0] == looks[1]
