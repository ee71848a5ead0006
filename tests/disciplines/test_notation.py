"""Orders as people type them."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.sprint_finish.cards import DECK, Card
from engine.sprint_finish.state import Race, Runner
from generator.disciplines import GAMES, games_called, read_turn
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import Planner
from generator.referee.turn import legal_order
from generator.refusal import Refusal
from tests.support.races import TACTICS

TYPED = yaml.safe_load(Path(__file__).with_name("typed-orders.yaml").read_text(encoding="utf-8"))
KINDS = {kind: samples for game in ("sprint-finish", "100m") for kind, samples in TYPED[game].items()}
PLANS = KINDS.pop("plans")
MORE = {
    "choosing": {
        "10": ["all", "all ten", "the first 10 cards"],
        "3": ["Overtake 1, Overtake 2 & Overtake 3", "3 cards: O1, O2, O3", "3.0"],
        "0": ["[]"],
        "[Overtake 3, Save Energy, Hold Line, Increase Pace, Move Alongside, Refresh, Dip, Joker]": [
            "O3, SE, HL, IP, MA, R, D, J",
            "ov3 s.e. h/l inc pace move along ref dip jkr",
        ],
        "[Overtake 2, Dip, Joker]": ["Overtake [2], Dip, Joker", "overtake (2), dip and joker"],
    },
    "playing": {
        "Overtake 1": ["I'll play Overtake 1, please", "over take one", "overtakeone", "[Overtake 1]"],
        "Overtake 3": ["Overtake (3)", "Overtake #3", "Overtake: 3", "overtake no. 3", "Overtake card 3", "O/T 3"],
        "Hold Line": ["HL", "h.l.", "play HL please"],
        "Save Energy": ["SE", "S/E", "save-energy"],
        "Move Alongside": ["MA", "move along", "move along side"],
        "Refresh Overtake 2": ["R O2", "Ref (over 2)"],
        "Joker as Dip": [
            "J as D",
            "JK=Dip",
            "D (J)",
            "Dip (Joker)",
            "Dip, using the Joker",
            "dip with my joker card",
            "Use my Joker for Dip",
        ],
        "Joker as Refresh Overtake 2": ["joker: refresh (o2)", "Joker as a Refresh O2", "Refresh O2 (via Joker)"],
        "Joker as Move Alongside": ["joker as alongside", "JokerAsMoveAlongside"],
    },
    "numbers": {"0": ["zero", "00"], "30": ["thirty", "PU: 30", "P.U. [30]"]},
    "tactics": {
        "Burst at 90": ["burst from ninety metres", "B90", "Burst [90]", "burst at the 90 mtr mark"],
        "Reserve until 80": ["reserve 'til 80 mtrs", "Reserve up to 80m", "reserve untill 80"],
        "Late Kick": ["late  kick.", "LATEKICK"],
    },
}
CAUSES = {
    "choosing": {
        "11": "at most 10 cards",
        "Dip, Dip": "Dip is chosen twice",
        "7 or 8": "two numbers",
        "Overtake 4": "no such card",
        "7 8": "two numbers",
        "-3": "whole number",
        "7.5": "whole number",
        "Overtake 1, 2": "mixes a number with cards",
        "4 cards: Dip, Joker": "mixes a number with cards",
        "Dip or Joker": "leaves a choice open",
        "all but Dip": "conditions",
        "Joker as Dip": "turn 1 is for choosing",
        "Pass": "turn 1 is for choosing",
        "Dip, Jokre": "Did you mean Joker?",
        "O3, HL, XQ, SE": '"XQ" is not understood',
        "mad": "is not understood",
    },
    "playing": {
        "Overtake": "1, 2 or 3",
        "Joker": "say which other card",
        "Overtkae 2": "Did you mean Overtake 2?",
        "Overtake 2 or Dip": "one card a turn",
        "Overtake 1 if it looks safe": "not understood",
        "": "empty",
        "Joker and Dip": "one card a turn",
        "Dip, Joker": "one card a turn",
        "Dip or O1 (using my Joker)": "one card a turn",
        "Dip without my Joker": "not understood",
        "Refresh O2 (Joker)": "one card a turn",
        "Overtake [4]": "1, 2 or 3",
        "Joker as Joker": "say which other card",
        "Overtake 12": "no such card",
        "Overtake 1 2": "not a card",
        "not Dip": "Did you mean Dip?",
        "Dip?": "Did you mean Dip?",
        "7": "Cards were chosen on turn 1",
    },
    "numbers": {
        "7.5": "whole number",
        "11": "this turn is the start. A start is 0 to 10",
        "-1": "0 to 10",
        "7 or 8": "not understood",
        "7 8": "not a number",
        "PU 9": "this is a P.U.",
        "Relax": "this turn is a start",
    },
    "tactics": {
        "Burst": "say at how many metres",
        "Burst at 65": "divide by 10",
        "Burst at 100": "40 to 90",
        "Reserve until 40": "50 to 90",
        "a. Respond": "the letter and the name disagree",
        "Burst until 70": "read two ways",
        "Relax 60": "takes no distance",
        "Brust at 70": "Did you mean Burst at 70?",
        "Burst at 60 if passed": "conditions",
        "Coast": "not been ratified",
    },
}


def understood(kind, text, *, pu=False):
    game_id = "1500m" if kind in ("choosing", "playing") else "100m"
    discipline = GAMES[game_id]
    game = discipline.game(game_id, {}, TACTICS if game_id == "100m" else ())
    state = game.start(1)
    if kind == "playing":
        # Holding every card with Overtake 2 spent as well, which no real runner can, makes each sample legal.
        state = Race(3, ((1,),), (Runner(DECK, spent=(Card.OVERTAKE_2,)),))
    for _ in range(2 if kind == "tactics" else int(pu)):
        state = game.resolve(state, {})[0]
    return discipline.notation.spell(legal_order(discipline, game, state, 1, text))


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) if "!" <= letter <= "~" else "\u3000" for letter in text)


@pytest.mark.parametrize(
    ("kind", "tidy", "typed"),
    [
        (kind, tidy, typed)
        for kind in KINDS
        for means in (KINDS[kind]["means"], MORE[kind])
        for tidy, spellings in means.items()
        for typed in (tidy, *spellings)
    ],
)
def test_untidy_words_mean_the_tidy_order(kind, tidy, typed):
    pu = kind == "numbers" and int(tidy) > 10
    for variant in (typed, typed.upper(), f"  {typed.rstrip('.')}. ", typed.replace(" ", "\xa0 "), full_width(typed)):
        assert understood(kind, variant, pu=pu) == tidy


@pytest.mark.parametrize(("kind", "typed"), [(kind, typed) for kind, causes in CAUSES.items() for typed in causes])
def test_a_refusal_names_its_cause(kind, typed):
    with pytest.raises(Refusal) as refusal:
        understood(kind, typed)
    assert CAUSES[kind][typed] in refusal.value.reason


def test_the_samples_of_plans_are_understood_or_refused():
    planner = Planner(GAMES["1500m"], GAMES["1500m"].game("1500m", {}, ()), 2, {1: "Ann", 2: "Ben"})
    for tidy, spellings in PLANS["means"].items():
        assert {planner.spell(read_plan(planner, "3", typed)) for typed in (tidy, *spellings)} == {tidy}
    causes = ("cannot depend on what anyone does", "unknown runner")
    for typed, cause in zip(PLANS["refused"], causes, strict=True):
        with pytest.raises(Refusal, match=cause):
            read_plan(planner, "3", typed)


def test_every_sample_of_a_refusal_is_among_ours():
    assert all(KINDS[kind]["refused"].keys() <= CAUSES[kind].keys() for kind in KINDS)


WORDS = ["overtake", "o", "joker", "as", "refresh", "dip", "burst", "at", "pu", "b", "2", "60", "9" * 5000, "٣", "²"]


@settings(max_examples=600)
@given(
    st.sampled_from(list(KINDS)),
    st.text() | st.lists(st.sampled_from([*WORDS, *" ,.-=([@"]), max_size=6).map("".join),
)
def test_any_words_give_an_order_or_a_refusal(kind, text):
    try:
        tidy = understood(kind, text)
    except Refusal as refusal:
        assert 0 < len(refusal.reason) < 400
    else:
        assert understood(kind, tidy) == tidy


@pytest.mark.parametrize(
    ("game", "typed", "tidy"),
    [
        *(("1500m", typed, "3") for typed in ("03", "Turn 3", "turn three", "#3", "3.", "3.0", "３")),
        *(("100m", *pair) for pair in [("P.U.", "pu"), ("Start 1", "start"), ("start2", "start 2"), ("4", "4")]),
    ],
)
def test_turns_are_read_by_number_or_name(game, typed, tidy):
    assert read_turn(GAMES[game], typed) == tidy


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("the sprint", ["100m"]),
        ("The Metric Mile", ["1500m"]),
        ("half-mile", ["800m"]),
        ("Sprint Finish", ["800m", "1500m"]),
        ("the marathon", []),
    ],
)
def test_a_game_has_everyday_names(name, games):
    assert games_called(name) == games


def test_an_order_file_may_name_its_race_by_its_game_and_say_that_it_has_no_press(gm):
    gm.new(options="--ruling hands=open")
    gm.post("ann.yaml", race="the mile", turn=1, runner="Ann", order=3, press="None.")
    gm.post("ben.yaml", race="the sprint", turn=1, runner="Ben", order=4)
    gm.play()
    turn = gm.data()["history"][0]
    assert (turn["orders"]["Ann"], turn["press"], turn["missed"]) == ("3", {}, ["Ben", "Cy"])
