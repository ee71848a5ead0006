"""Deciding on what waits, at the desk and by command, and where the in-tray meets the rest."""

import io
import json

import pytest

from tests.support.browser import faults
from tests.support.desk import every_page, served_desk, sit_down
from tests.support.saving import saved_mail

NOW = "Mon, 4 Jan 2027 12:30:00 +0000"


@pytest.fixture
def club(gm):
    gm.new(options="--ruling hands=open")
    gm.play()
    gm.clock.wait(hours=1)
    return gm


def waiting(gm, words, sender="Ann"):
    gm.refused("receive", stdin=saved_mail(words, sender=sender, date=NOW))
    return json.loads(gm("tray --json"))[-1]["id"]


def test_the_gm_changes_a_reading_marks_press_and_matches_a_stranger(club):
    tab = sit_down(club.root)
    upload = io.BytesIO(saved_mail("Overtake 1, I suppose. Ben runs like a duck.", sender="Zed", date=NOW)), "a.eml"
    form = tab.open("/tray/add").send(files=upload).press("Cy")
    assert form.page.xpath("//mark/text()") == ["Overtake 1"]
    form.send(**{"order-r": "O2", "press-new": "Ben runs like a duck.", "as-new": "r unsigned"})
    club.play()
    assert club.orders()["Cy"] == "Overtake 2"
    assert club.data()["history"][1]["pieces"] == [{"from": None, "text": "Ben runs like a duck."}]
    assert "Cy: zed@club.example" in club("member")


def test_a_second_paragraph_of_press_is_only_a_suggestion(club):
    club("receive", stdin=saved_mail("turn: 2\nrunner: Ann\norder: Pass\npress: Go me.\n\nAnd here is more.", date=NOW))
    form = sit_down(club.root).open("/tray?show=1").press("Take press")
    assert (form.values()["press-0"], form.values()["as-0"]) == (["And here is more."], [""])
    form.send(**{"as-0": "r signed"})
    club.play()
    assert [piece["text"] for piece in club.data()["history"][1]["pieces"]] == ["Go me.", "And here is more."]


def test_accepting_twice_does_nothing_twice(club):
    name = waiting(club, "Overtake 1\n\ngrey press: Boo.")
    tabs = [sit_down(club.root).open("/tray?show=1") for _ in range(2)]
    tabs[0].send()
    assert "Nothing was done" in tabs[1].send()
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


def test_a_message_is_text_and_stays_covered_until_asked_for(club):
    waiting(club, '<img src="https://evil.example/x"><script>x</script> Overtake 1 tray-secret')
    tab = sit_down(club.root)
    assert not any("tray-secret" in page.source for page in every_page(tab))
    page = tab.open("/tray?show=1")
    assert "<script>x</script> Overtake 1 tray-secret" in page
    assert page.page.xpath("//main//img | //main//script") == []


def test_a_damaged_message_is_named_and_holds_the_turn(club):
    name = waiting(club, "Overtake 1")
    (club.root / f".finishpost-tray/waiting/{name}.json").write_text("{")
    assert f"{name}.json" in club.attempt("tray").stderr
    club.refused("close r=2")


@pytest.mark.browser
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_tray_fits_a_phone_and_passes_axe(club, open_page, theme):
    waiting(club, "Overtake 1, or Pass.\n\nPress: Hello.", "Annie")
    with served_desk(club.root) as address:
        page = open_page(address, color_scheme=theme)
        for label in ("Open the in-tray", "Show the messages", "Ann"):
            page.locator("main a").filter(has_text=label).first.click()
            assert (faults(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 320)
