"""Deciding on what waits, at the desk and by command, and where the in-tray meets the rest."""

import io
import json

import pytest

from tests.support.browser import faults
from tests.support.desk import served_desk, sit_down
from tests.support.letters import file_addresses, take
from tests.support.saving import saved_mail

NOW = "Mon, 4 Jan 2027 12:30:00 +0000"


@pytest.fixture
def club(gm):
    gm.new(options="--ruling hands=open")
    gm.play()
    file_addresses(gm, "Ann")
    gm.clock.wait(hours=1)
    return gm


def waiting(gm, words, sender="Ann"):
    gm.refused("receive", stdin=saved_mail(words, sender=sender, date=NOW))
    return json.loads(gm("tray --json"))[-1]["id"]


def test_a_strangers_file_is_read_again_once_the_gm_says_whose_it_is(club):
    upload = io.BytesIO(saved_mail("Overtake 1, I suppose.", sender="Zed", date=NOW)), "a.eml"
    again = take(sit_down(club.root).open("/tray/add").send(files=upload), ("who", "cy"), ("address", "also"))
    assert again.page.xpath("//mark/text()") == ["Overtake 1"]
    take(again, ("reading", "Overtake 1"))
    club.play()
    assert club.orders()["Cy"] == "Overtake 1"
    assert "Cy: zed@club.example" in club("member")


def test_accepting_twice_does_nothing_twice(club):
    name = waiting(club, "Overtake 1\n\ngrey press: Boo.")
    tabs = [sit_down(club.root).open("/tray?show=1") for _ in range(2)]
    tabs[0].send()
    assert "already" in tabs[1].send()
    club("order r Ann Pass")
    club.attempt("tray accept", name)
    club("receive", stdin=saved_mail("Overtake 1\n\ngrey press: Boo.", date=NOW))
    club.play()
    assert (club.orders()["Ann"], len(club.data()["history"][1]["pieces"])) == ("Pass", 1)


def test_words_that_waited_through_their_turn_are_not_taken_for_the_next(club):
    name = waiting(club, "Overtake 1 please")
    assert "in the in-tray" in club.play()
    assert "came too late" in club.refused("tray accept", name)


def test_an_illegal_reading_is_refused_and_the_message_goes_on_waiting(club):
    name = waiting(club, "Joker as Dip please")
    before = club.written()
    club.refused("tray accept", name)
    assert club.written() == before
    club("tray accept", name, "--order", "r", "Hold Line")
    assert json.loads(club("tray --json")) == []


@pytest.mark.parametrize("sealed", [False, True])
def test_a_reopening_or_a_handover_stops_a_waiting_order(club, sealed):
    if sealed:
        club("go-sealed")
    anns = waiting(club, "Overtake 1 please")
    club("handover r Ann --to Di")
    club.refused("tray accept", anns)
    club("tray dismiss", anns)
    bens = waiting(club, "Overtake 1 please", "Ben")
    club("reopen r 1 --reason Slip")
    club.play()
    assert "lapsed" in club.refused("tray accept", bens)


def test_in_a_sealed_club_unsealed_mail_waits_and_is_sealed_once_accepted(club):
    club("go-sealed")
    club("tray accept", waiting(club, "turn: 2\nrunner: Ann\norder: Overtake 1\n"))
    assert not any(b"Overtake 1" in data for data in club.files("orders").values())
    club.play()
    assert club.orders()["Ann"] == "Overtake 1"
    assert "(given by the GM)" not in club("report r")


def test_a_damaged_message_is_named_and_holds_the_turn(club):
    name = waiting(club, "Overtake 1")
    (club.root / f".finishpost-tray/waiting/{name}.json").write_text("{")
    assert f"{name}.json" in club.attempt("tray").stderr
    club.refused("close r=2")


@pytest.mark.browser
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_tray_fits_a_phone_and_passes_axe(club, open_page, theme):
    waiting(club, "Overtake 1, or Pass.\n\nPress: Hello.", "Annie")
    waiting(club, "Overtake 1, or Pass.\n\nPress: Hello.\n\n> Orders, please")
    with served_desk(club.root) as address:
        page = open_page(address, color_scheme=theme)
        page.get_by_role("link", name="Open the in-tray").click()
        assert (faults(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 320)
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert (faults(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 320)


@pytest.mark.browser
def test_the_sheet_ticks_a_hand_from_the_list_and_shows_new_press_as_it_will_be_printed(gm, open_page):
    gm.new(options="--ruling hands=open")
    file_addresses(gm, "Ann")
    waiting(gm, "The usual. Ben runs like a *duck*.")
    with served_desk(gm.root) as address:
        page = open_page(address, width=1200)
        page.get_by_role("link", name="Open the in-tray").click()
        page.locator(".choice select").select_option(label="The first 3 cards")
        page.get_by_label("Overtake 2").uncheck()
        page.get_by_text("More", exact=True).click()
        page.locator(".message").click(click_count=3, position={"x": 20, "y": 10})
        assert page.locator(".said em").inner_text() == "duck"
        page.get_by_role("button", name="Take it all").click()
        page.get_by_text("Taken: 1 order").wait_for()
    gm.play()
    assert gm.orders()["Ann"] == "[Overtake 3, Overtake 1]"
    assert gm.data()["history"][0]["press"] == {"Ann": "The usual. Ben runs like a *duck*."}
