"""What went wrong in a finished race."""

import pytest

from tests.support.gm import FIVE
from tests.support.random_races import NAMES, random_race


def duel(*last_turns, ben=()):
    """Ann is one row behind Ben, and has the card to pass him."""
    hands = {"Ann": ["Overtake 1", "Hold Line", "Dip"], "Ben": ben}
    turns = [hands, *[{}] * (7 - len(last_turns)), *last_turns]
    return {"game": "800m", "runners": ["Ann", "Ben"], "turns": turns}


def later(mistakes):
    """A hand is judged before anything is known of the others', which is beside the point of these races."""
    return [mistake for mistake in mistakes if mistake["turn"] > 1]


def test_a_planted_blunder_is_found_and_orders_that_made_no_difference_are_not_blamed(ask):
    race = duel({"Ann": "Hold Line"}, {"Ann": "Pass"}, {"Ann": "Dip"})
    assert ask(race=race)["places"] == {"Ben": 1, "Ann": 2}
    assert later(ask(race=race, analyse="Ann")["mistakes"]) == [
        {"turn": 8, "played": "Dip", "missed": False, "better": "Overtake 1", "chanceAsPlayed": 0, "chanceIfBetter": 1}
    ]


def test_the_same_race_without_the_blunder_has_nothing_to_blame(ask):
    race = duel({"Ann": "Hold Line"}, {"Ann": "Pass"}, {"Ann": "Overtake 1"})
    assert later(ask(race=race, analyse="Ann")["mistakes"]) == []


def test_a_missed_move_is_named_as_one(ask):
    (mistake,) = later(ask(race=duel(), analyse="Ann")["mistakes"])
    assert (mistake["turn"], mistake["played"], mistake["missed"]) == (8, "Pass", True)


def test_an_order_is_judged_by_what_the_runner_could_know(ask):
    unseen = [duel({"Ann": "Dip"}, ben=[card]) for card in ("Overtake 1", "Refresh")]
    first, second = (ask(race=race, analyse="Ann")["mistakes"] for race in unseen)
    assert first == second
    assert later(first)
    # The chart has hindsight: with Overtake 1, Ben would have passed her straight back.
    armed, harmless = (ask(race=race, analyse=None)["chances"][7][1] for race in unseen)
    assert armed > 0.9 > 0.5 > harmless


def test_a_blunder_in_the_100_m_is_found(ask):
    opening = [dict.fromkeys(FIVE, 10), dict(zip(FIVE, (27, 26, 30, 32, 34), strict=True))]
    race = {"game": "100m", "runners": FIVE, "turns": [*opening, {"Ann": "Burst at 40"}]}
    worst = ask(race=race, analyse="Ann")["mistakes"][0]
    assert (worst["turn"], worst["played"]) == (3, "Burst at 40")
    mended = race | {"turns": [*opening, {"Ann": worst["better"]}]}
    assert ask(race=mended)["places"]["Ann"] < ask(race=race)["places"]["Ann"]
    assert 3 not in [mistake["turn"] for mistake in ask(race=mended, analyse="Ann")["mistakes"]]


def test_a_start_that_would_also_have_disqualified_the_runner_is_not_advised(ask):
    others = dict.fromkeys(NAMES[1:], 7)
    race = {"game": "100m", "runners": NAMES, "turns": [others | {"Ann": 10}] * 2 + [others, {}, {}]}
    assert ask(race=race)["disqualified"] == ["Ann"]
    assert (2, "9") not in [(one["turn"], one["better"]) for one in ask(race=race, analyse="Ann")["mistakes"]]


@pytest.mark.parametrize(("game", "turns", "feeble"), [("800m", 8, 1), ("100m", 3, 0)])
def test_a_hinted_opening_is_never_blamed_though_a_feeble_one_is(ask, game, turns, feeble):
    start = {"game": game, "runners": NAMES}
    others = dict.fromkeys(NAMES, 10)

    def is_blamed(order):
        race = start | {"turns": [others | {"Ann": order}, *[{}] * (turns - 1)]}
        return any(mistake["turn"] == 1 for mistake in ask(race=race, analyse="Ann")["mistakes"])

    hints = {ask(race=start, choose="Ann", seed=seed)["order"] for seed in range(8)}
    assert [hint for hint in hints if is_blamed(hint)] == []
    assert is_blamed(feeble)


def test_the_turning_point_is_the_turn_that_did_most_for_the_winner(ask):
    answer = ask(race=duel({"Ann": "Overtake 1"}, {}, {}) | {"ruled": {7: "Ben / Ann"}}, analyse=None)
    assert answer["chances"][6:] == [[1, 0], [0, 1], [0, 1]]
    assert answer["turningPoint"] == {"turn": 7, "lane": 2, "before": 0, "after": 1}


def test_a_race_that_was_never_in_doubt_has_no_turning_point(ask):
    answer = ask(race={"game": "100m", "runners": ["Ann"], "turns": [{}] * 3}, analyse=None)
    assert answer == {"chances": [[1]] * 4, "turningPoint": None}


@pytest.mark.parametrize("seed", range(8))
def test_in_any_race_the_chances_add_up_and_a_better_order_is_legal(ask, seed):
    race = random_race(seed, ("800m", "100m")[seed % 2])
    chances = ask(race=race.file, analyse=None)["chances"]
    assert [sum(row) for row in chances] == pytest.approx([1] * len(race.said))
    mistakes = ask(race=race.file, analyse=NAMES[0])["mistakes"]
    costs = [mistake["chanceIfBetter"] - mistake["chanceAsPlayed"] for mistake in mistakes]
    assert len(costs) <= 2
    assert costs == sorted(costs, reverse=True)
    for mistake in mistakes:
        assert mistake["better"] in race.said[mistake["turn"] - 1]["lanes"][0]["legal"]


@pytest.mark.parametrize("about", [None, "Ann"])
def test_a_running_race_gets_no_advice(ask, about):
    assert list(ask(race={"game": "800m", "runners": FIVE, "turns": [{}] * 7}, analyse=about)) == ["error"]
