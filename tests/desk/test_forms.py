"""A form is carried out once, on the state that it was drawn from, and loses nothing that was typed."""

from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from generator.desk.remedies import BUTTONS, INSISTING, as_button
from generator.refusal import Remedy, Step
from tests.support.desk import sit_down


@pytest.fixture
def tab(gm):
    gm.new()
    return sit_down(gm.root)


def test_a_double_click_closes_one_turn(gm, tab):
    form = tab.open("/close")
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: form.send(turns="r=1"), range(2)))
    assert gm.turns() == 1
    assert sorted("sent that already" in page for page in both) == [False, True]


def test_a_stale_tab_closes_nothing_and_says_what_changed(gm, tab):
    first, second = tab.open("/close"), tab.open("/close")
    first.send(turns="r=1")
    refused = second.send(turns="r=1")
    assert "was at turn 1, and is now at turn 2" in refused
    assert "at least one race" in refused.send().text.lower()
    assert gm.turns() == 1


def test_an_order_that_came_in_beside_the_desk_is_not_replaced_unseen(gm, tab):
    form = tab.open("/races/r/order/1")
    gm("order r Ann 3")
    warned = form.send(words="9", press="Kept words")
    assert "Ann's order was missing" in warned
    assert "first 3" in gm("status r --hand Ann")
    warned.send()
    assert "first 9" in gm("status r --hand Ann")
    gm.play()
    assert gm.data()["history"][0]["press"] == {"Ann": "Kept words"}


def test_an_order_typed_for_a_turn_that_has_gone_is_not_entered_for_the_next(gm, tab):
    gm.play()
    form = tab.open("/races/r/order/1")
    gm.play()
    assert "is now at turn 3" in form.send(order="Hold Line")
    assert "Missing: Ann" in gm("status")


def test_words_typed_for_a_race_that_has_ended_are_given_back(gm, tab):
    form = tab.open("/races/r/order/1")
    gm("abandon r --reason Snow")
    assert "My long press" in form.send(words="7", press="My long press")


def test_a_setting_changed_beside_the_desk_is_not_undone(gm, tab):
    form = tab.open("/settings")
    gm("set email gm@example.org")
    form.send(name="Fen Harriers").send()
    settings = (gm.root / "games/club.yaml").read_text()
    assert "gm@example.org" in settings
    assert "Fen Harriers" in settings


def test_a_form_for_one_club_is_not_carried_out_on_another(gm, tab):
    form = tab.open("/members")
    example = tab.open("/start").press("Look round")
    assert "Example 1500 m, under way" in example
    assert "another club" in form.send(list="Zed")
    assert "Zed" not in example.open("/members")


def test_bad_input_is_explained_beside_its_field_and_stays_there(gm, tab):
    before = gm.written()
    form = tab.open("/races/r/order/1").send(words="7", press="Mind the kerb", sent="03/04/2026")
    assert "March or April" in form.fault_beside("sent")
    form = form.send(sent="yesterday", words="eleventy")
    assert "eleventy" in form.fault_beside("words")
    assert (form.values()["press"], form.values()["sent"]) == (["Mind the kerb"], ["yesterday"])
    assert gm.written() == before
    form = tab.open("/settings").send(time_zone="Londn", deadlines="sometimes")
    assert "Europe/London" in form.fault_beside("time_zone")
    assert "sometimes" in form.fault_beside("deadlines")


def test_a_refusal_offers_a_button_that_sends_the_form_again(gm, tab):
    form = tab.open("/new/100m").send(title="Dash", members=["Ann"], players="Annn\r\nBenn")
    form.press("Annn is someone new").press("Benn is someone new").press("this many NPCs")
    assert set(gm.data("dash")["runners"]) == {"Ann", "Annn", "Benn", "NPC A", "NPC B"}


def test_every_remedy_has_a_button_that_leads_to_a_page(gm, tab):
    gm.play()
    assert BUTTONS.keys() == set(get_args(Step))
    for step in BUTTONS:
        if button := as_button(Remedy(step, "r", 1, "Ann"), in_form=False):
            assert (
                button.url.startswith("https://")
                or "finishpost " not in tab.open(button.url).text
                or button.url in ("/about", "/start")
                or "github" in button.url
            )
        else:
            assert step in (*INSISTING, "choose reading", "name newcomer", "dismiss mail")


def test_what_cannot_be_undone_is_shown_first_and_only_what_was_shown_is_done(gm, tab):
    gm.play()
    gm.play()
    before = gm.written()
    shown = tab.open("/races/r/reopen").send(turn="2", reason="A slip")
    confirming = shown.page.xpath("//button[@name='confirming']/@value")
    shown = shown.send(turn="1", confirming=confirming)
    assert "turns 1 and 2" in shown
    assert gm.written() == before
    shown.press("Go ahead")
    assert gm.turns() == 0
