from typing import get_args

import pytest
from hypothesis import given

import finishpost
from engine.hundred_metres.events import Cause
from engine.sprint_finish.rulings import Rulings
from generator.club.race import Race
from generator.club.racefile import RaceSettings
from generator.club.records import Holder, RecordedPlay
from generator.disciplines import DISCIPLINES, GAMES
from generator.disciplines.hundred_metres.times import decimals_for, exact
from generator.disciplines.hundred_metres.wording import CAUSES
from generator.disciplines.sprint_finish.offers import hints
from generator.referee import turn
from tests.support.gm import FIVE, SHEET
from tests.support.races import races


def told(gm, **race):
    return " ".join(gm("sandbox", gm.script(race)).split())


@pytest.mark.parametrize("discipline", DISCIPLINES, ids=lambda discipline: discipline.slug)
def test_every_value_of_every_ruling_has_its_words(discipline):
    assert {name: tuple(words.answers) for name, words in discipline.ruling_words.items()} == discipline.rulings


def test_there_are_seventeen_rulings_and_words_for_every_change_of_pace():
    assert sum(len(discipline.rulings) for discipline in DISCIPLINES) == 17
    assert set(CAUSES) == set(get_args(Cause))


@given(races())
def test_every_turn_can_be_told_and_drawn(played):
    runners = [Holder(f"Runner{lane}", f"m{lane}") for lane in range(1, played.runners + 1)]
    race = Race(
        "r",
        RaceSettings("R"),
        turn.opening(played.game_id, runners, played.rulings, played.tactics, played.numbers),
        (),
        (),
        {},
    )
    for step in played.steps:
        given = {
            lane: RecordedPlay(lane, runners[lane - 1], "player", played.discipline.notation.spell(order))
            for lane, order in step.orders.items()
        }
        record, _ = turn.play_turn(
            race, step.before, turn.completed(race, step.before, given, None), at=None, closed="gm"
        )
        race = race.with_turn(record)
        account = played.discipline.account(record, race.names())
        assert account
        assert all("Runner" in sentence and sentence.endswith(".") for sentence in account)
        assert played.discipline.figures(race).accounts[-1] == account


def test_the_sheets_example_says_why(gm):
    text = told(gm, **SHEET)
    assert "Hicham overtakes Josh. - Josh moves alongside Hicham." in text
    assert "Jacob is boxed: Seb is ahead and Cole outside" in text
    assert "Crammy overtakes John (strength 2; passing John costs 2, with John holding the line)." in text


def test_the_finish_says_who_dipped_and_who_dead_heated(gm):
    turns = [dict.fromkeys(FIVE[:4], 9) | {"Ed": 10}, {"Di": "Dip", "Ben": "Dip"}, *[{}] * 6]
    text = told(gm, game="800m", runners=FIVE, turns=turns)
    assert "Ben wins on the dip, level with Ann, Cy and Di." in text
    assert "Di is 2nd, having dipped outside another runner who dipped." in text
    assert "Ann and Cy cross the line level, and dead-heat for 3rd, behind a dip from Ben and Di." in text


def test_a_100_m_report_shows_its_arithmetic_block_by_block(gm):
    text = told(gm, game="100m", runners=["Ann"], turns=[{}, {}, {"Ann": "Burst at 70"}])
    assert "30 m in 3.290 s, then a pace of 0.9 + (99 - 25)/1000 = 0.974 s" in text
    assert "70 m 0.974 7.186 80 m 0.940⅔ 8.126⅔ -0.033⅓ burst 90 m 0.970⅔ 9.097⅓ +0.030 failed burst" in text


def test_times_get_finer_only_where_thousandths_would_hide_who_was_ahead():
    assert decimals_for([29970, 29970, 29973]) == 3
    assert decimals_for([29970, 29971]) == decimals_for([29969, 29970]) == 4
    assert exact(-50) == "-0.016⅔"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "Burst Harder"}, "mistaken for an order"),
        ({"name": "b 60"}, "mistaken for an order"),
        ({"name": "29"}, "mistaken for an order"),
        ({"name": "K" * 41}, "from 1 to 40 characters"),
        ({"name": "grit"}, "already a tactic"),
        ({"changes": {45: 0.01}}, "not at 45"),
        ({"changes": {40: 0.0005}}, "whole thousandths"),
        ({"changes": {40: -0.101}}, "from -0.1 to 0.1"),
        ({"changes": {}}, "does nothing"),
        ({"ratified_by": "no"}, "would count as a ratifier"),
    ],
)
def test_rule_5_5_a_tactic_that_breaks_the_limits_is_refused(gm, change, cause):
    grit = {"name": "Grit", "proposed_by": "Ann", "changes": {40: 0.1}}
    race = {"game": "100m", "runners": ["Ann"], "tactics": [grit, grit | {"name": "Kick"} | change]}
    said = gm.refused("sandbox", gm.script(race))
    assert cause in said
    assert "script.yaml, line " in said


@pytest.mark.parametrize("typed", ["-0.09", "-0,09", "- 0.090 s", "−.09", "-90 thousandths", "-90ms", "-9 hundredths"])
def test_a_tactics_change_is_typed_as_any_other_time_is(typed):
    assert GAMES["100m"].tactics.read_change(typed) == -90


def test_the_hint_for_a_dip_allows_for_another_on_the_inside():
    turns = [dict.fromkeys(("Ann", "Ben"), "Dip"), dict.fromkeys(("Ann", "Ben"), "Dip"), *[{}] * 6]
    race = finishpost.sandbox({"game": "800m", "runners": ["Ann", "Ben"], "turns": turns})
    assert race["places"] == {"Ann": 1, "Ben": 2}
    assert "unless someone inside you dips" in hints(Rulings())["dip"]
