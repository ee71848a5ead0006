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


def test_of_13_hard_letters_8_have_their_meaning_chosen_and_1_a_wrong_order(gm):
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
    assert (len(LETTERS) - TAKEN_BACK, right, wrong) == (13, 8, 1)


@pytest.fixture
def two_races(gm):
    marsh_harriers(gm)
    gm.new("games-heat", "--title 'Winter Games 100 m, heat 1'", "100m", [*MARSH, "Una"])
    gm.clock.wait(hours=1)
    return gm


ONE_RACE = {
    "I'll play HL this turn.": "Hold Line",
    "SE please": "Save Energy",
    "I think it has to be Dip this time.": "Dip",
    "J as O2, thanks": "Joker as Overtake 2",
    "Not Overtake 3. Hold Line.": "Hold Line",
    "Is Overtake 3 any good? Move Alongside for me.\n\nN": "Move Alongside",
    "Hold Line if leading, otherwise Pass": "Hold Line if leading, otherwise Pass",
    "We went for a dip, and I must pass on the news. Overtake 1.": "Overtake 1",
    "Overtake 1\n\nNora Quill MA\nLondon SE": "Overtake 1",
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


def test_a_reading_is_chosen_only_if_it_is_plainly_the_only_one(gm):
    marsh_harriers(gm)
    found = {text: [order for _, _, order in chosen(reading_of(gm, "Nora Quill", text))] for text in ONE_RACE}
    assert found == {text: [order] if order else [] for text, order in ONE_RACE.items()}


BREATHS = {
    "8 in the sprint and Overtake 2 in the 1500": ("8", "Overtake 2"),
    "Overtake 2 in the mile, 8 for the dash": ("8", "Overtake 2"),
    "6, Move Alongside.": ("6", "Move Alongside"),
    "O2 and 7": ("7", "Overtake 2"),
    "100m heat 1: 9": ("9", None),
    "Heat 1: 9. Sprint Finish: HL": ("9", "Hold Line"),
    "Overtake 2, and I have 3 cats": (None, "Overtake 2"),
    "Sprint 7 and mile HL": ("7", "Hold Line"),
    "Hold Line. I must dash for my train at 5 now.": (None, "Hold Line"),
    "Dash: 9 Mile: SE": ("9", "Save Energy"),
    "12 in the sprint": (None, None),
}


def test_two_orders_in_one_breath_are_one_for_each_race_and_a_race_with_none_is_a_gap(two_races):
    for text, (sprint, mile) in BREATHS.items():
        item, meant = reading_of(two_races, "Nora Quill", text), {"games-heat": sprint, "mile": mile}
        assert len(item["suggestions"]) == len(chosen(item)), text
        assert {race: order for race, _, order in chosen(item)} == {race: one for race, one in meant.items() if one}
        assert sorted(item["gaps"]) == [race for race, order in meant.items() if not order], text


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
