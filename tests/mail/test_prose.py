"""Orders in players' own words, and which readings come ready chosen."""

from pathlib import Path

import pytest
import yaml

from tests.support.letters import MARSH, chosen, marsh_harriers, start, tray, typed, write_in

LETTERS = yaml.safe_load(Path(__file__).with_name("letters.yaml").read_text(encoding="utf-8"))
TAKEN_BACK = 3
"""The last letters are typed orders that their other words take back."""


def reading_of(gm, sender, text, **more):
    write_in(gm, sender, text, **more)
    items = tray(gm)
    for item in items:
        gm("tray dismiss", item["id"])
    return items[0] if items else None


def test_of_13_hard_letters_5_have_their_meaning_chosen_and_none_a_wrong_order(gm):
    marsh_harriers(gm, turn=3)
    start(gm, "laps", "Two Laps", "800m", ["Ivo Brandt", "Una", "Vic"], turn=2)
    gm.clock.wait(hours=1)
    right = wrong = 0
    for letter in LETTERS[:-TAKEN_BACK]:
        item = reading_of(gm, letter["from"], letter["text"], subject=letter["subject"])
        if item and item["state"] == "waiting":
            orders = chosen(item)
        else:
            gm.play("mile")
            gm.play("laps")
            orders = [[race, str(gm.turns(race)), gm.orders(race)[letter["from"]]] for race in ("mile", "laps")]
        right += orders == letter["means"]
        wrong += any(order not in letter["means"] for order in orders)
    assert (len(LETTERS) - TAKEN_BACK, right, wrong) == (13, 5, 0)


@pytest.fixture
def two_races(gm):
    marsh_harriers(gm)
    gm.new("games-heat", "--title 'Winter Games 100 m, heat 1'", "100m", [*MARSH, "Una"])
    gm.clock.wait(hours=1)
    return gm


ONE_RACE = {
    "I'll play HL this turn.": "Hold Line",
    "SE please": "Save Energy",
    "J as O2, thanks": "Joker as Overtake 2",
    "Dear Pat,\n\nLovely issue.\n\nMove Alongside\n\nN": "Move Alongside",
    "Frost Mile\nTurn 2\nDip": "Dip",
    "Hold Line if leading, otherwise Pass": "Hold Line if leading, otherwise Pass",
    "Lovely issue. That Overtake 3 of Flo's was a surprise.": None,
    "Please remind me what Overtake 2 does, I have lost the rules.": None,
    "I think it has to be Dip this time.": None,
    "Not Overtake 3. Hold Line.": None,
    "Is Overtake 3 any good?\n\nMove Alongside": None,
    "Overtake 2?": None,
    "Overtake 2 ❌": None,
    "Thanks for the dip": None,
    "Last time I played:\n\nOvertake 3": None,
    "Last time I played...\n\nOvertake 3": None,
    "Ivo told me he would play\n\nHold Line\n\nso watch him": None,
    "Good evening John\n\nHold Line": "Hold Line",
    "Overtake 3\n\nHmm. I shall just pass.": None,
    "Overtake 3\n\nOn second thoughts, leave it.": None,
    "Overtake 3\n\nHang on, no.": None,
    "Here is turn 4 in advance.\n\nOvertake 3": None,
    "Press: My advice to you all.\n\nSave energy.": None,
    "Whatever you do, don't play Overtake 3": None,
    "I have had a long think about it over Christmas, and please do not\nplay Overtake 3 for me": None,
    "Hold Line. No, not Hold Line.": None,
    "Hold Line as I'm not boxed. Overtake 3 next time.": None,
    "Overtake 2 if you think that wise.": None,
    "Overtake 1 or dip.": None,
    "Ivo tells me that he is going Overtake 3, the fool.": None,
    "Should I play Overtake 2?": None,
    "A(Bur) Hold, F(Nth) Hold. Sorry, I can't respond properly now.": None,
    "I live in the SE, and my IP address has changed.": None,
    "Back: 3 Jan 2027 at 14:00\nHold Line": None,
}


def test_a_reading_is_chosen_only_if_its_paragraph_is_nothing_but_orders(gm):
    marsh_harriers(gm)
    found = {text: [order for _, _, order in chosen(reading_of(gm, "Nora Quill", text))] for text in ONE_RACE}
    assert found == {text: [order] if order else [] for text, order in ONE_RACE.items()}


def test_a_reading_below_a_subject_that_asks_something_is_only_offered(gm):
    write_in(marsh_harriers(gm), "Nora Quill", "Overtake 3", subject="What does this card do?")
    assert [(one["order"], one["chosen"]) for one in tray(gm)[0]["suggestions"]] == [("Overtake 3", False)]


BREATHS = {
    "8 in the sprint and Overtake 2 in the 1500": ("8", "Overtake 2", True),
    "Overtake 2 in the mile, 8 for the dash": ("8", "Overtake 2", True),
    "6, Move Alongside.": ("6", "Move Alongside", True),
    "O2 and 7": ("7", "Overtake 2", True),
    "100m heat 1: 9": ("9", None, True),
    "Heat 1: 9. Sprint Finish: HL": ("9", "Hold Line", True),
    "Overtake 2, and I have 3 cats": ("3", "Overtake 2", False),
    "Sprint 7 and mile HL": ("7", "Hold Line", True),
    "Hold Line. I must dash for my train now.": (None, "Hold Line", False),
    "Dash: 9 Mile: SE": ("9", "Save Energy", True),
    "1. Overtake 2": ("1", "Overtake 2", False),
    "12 in the sprint": (None, None, True),
}


def test_two_orders_in_one_breath_are_one_for_each_race_and_a_race_with_none_is_a_gap(two_races):
    for text, (sprint, mile, is_chosen) in BREATHS.items():
        item, read = reading_of(two_races, "Nora Quill", text), {"games-heat": sprint, "mile": mile}
        found = {one["race"]: (one["order"], one["chosen"]) for one in item["suggestions"]}
        assert found == {race: (one, is_chosen) for race, one in read.items() if one}, text
        assert sorted(item["gaps"]) == [race for race, order in read.items() if not order], text


def test_every_number_that_could_be_the_order_is_offered(two_races):
    item = reading_of(two_races, "Nora Quill", "For the 100 I went 7 last year and false-started, so 3 this time")
    assert ([one["order"] for one in item["suggestions"]], chosen(item)) == (["7", "3"], [])


def test_a_heading_names_the_race_or_turn_and_a_remark_does_not(gm):
    marsh_harriers(gm)
    start(gm, "laps", "Two Laps", "800m", MARSH, turn=2)
    gm.clock.wait(hours=1)
    assert chosen(reading_of(gm, "Nora Quill", "Two Laps\n\nTurn 4\n\nDip")) == [["laps", "4", "Dip"]]
    item = reading_of(gm, "Nora Quill", "Shame about Two Laps.\n\nDip")
    assert (len(item["suggestions"]), chosen(item)) == (2, [])


def test_a_reading_that_would_replace_a_different_order_is_only_offered(gm):
    marsh_harriers(gm)
    gm("order mile 'Nora Quill' Dip")
    assert chosen(reading_of(gm, "Nora Quill", "Hold Line")) == []
    assert chosen(reading_of(gm, "Nora Quill", "Dip")) == [["mile", "2", "Dip"]]
    for order in ("Overtake 1", "Overtake 2"):
        write_in(gm, "Ivo Brandt", order)
    assert [chosen(item) for item in tray(gm)] == [[["mile", "2", "Overtake 1"]], []]


def test_the_same_number_twice_is_for_both_races_and_two_numbers_are_left_to_the_gm(gm):
    gm.new("sprint", game="100m", players=[*MARSH, "Una"])
    gm.new("mile", players=MARSH)
    assert chosen(reading_of(gm, "Nora Quill", "7 and 8")) == []
    assert chosen(reading_of(gm, "Nora Quill", "In the mile, everything except Increase Pace and Hold Line")) == []
    write_in(gm, "Nora Quill", "7 and 7")
    gm("tray accept", tray(gm)[0]["id"])
    assert [len(gm.files(f"orders/{race}")) for race in ("sprint", "mile")] == [1, 1]


def test_typed_lines_may_name_the_race_by_its_game_and_a_signature_is_no_card(two_races):
    text = f"{typed('Nora', 5, 'the sprint', 'start')}\n{typed('Nora', 'HL', '1500')}N"
    assert write_in(two_races, "Nora Quill", text) == 0
    for race, order in (("games-heat", "5"), ("mile", "Hold Line")):
        two_races.play(race)
        assert two_races.orders(race)["Nora Quill"] == order


@pytest.mark.parametrize(
    "line", ["Back: 3 Jan 2027 at 14:00", "From: the back of the field", "My train is on 3 Jan 2027 at 14:00, so:"]
)
@pytest.mark.parametrize("correction", ["Make it Hold Line.", typed("Nora Quill", "Hold Line")])
def test_an_order_below_a_line_that_only_looks_like_a_quotations_head_is_a_rival(gm, line, correction):
    marsh_harriers(gm)
    assert write_in(gm, "Nora Quill", f"{typed('Nora Quill', 'Overtake 3')}\n{line}\n{correction}") == 1
    (item,) = tray(gm)
    assert ([one["order"] for one in item["suggestions"]], chosen(item)) == (["Overtake 3", "Hold Line"], [])


def test_a_message_of_too_many_lines_waits_whole_and_unsearched(gm):
    marsh_harriers(gm)
    assert write_in(gm, "Nora Quill", typed("Nora Quill", "Dip") + "la\n" * 10_000 + "Ignore that.") == 1
    (item,) = tray(gm)
    assert (item["suggestions"], item["text"].endswith("Ignore that.")) == ([], True)
    gm.refused("close mile=2")
