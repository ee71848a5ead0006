"""The designer at the desk, in a real browser, with the lab's real processes."""

import pytest
from playwright.sync_api import expect

from generator.desk import trials
from generator.lab.workers import simulate
from tests.support.browser import faults, faults_in_the_dark
from tests.support.desk import served_desk
from tests.support.gm import FIVE

pytestmark = pytest.mark.browser


def test_from_a_question_to_a_running_race_of_that_variant_in_ten_clicks(gm, open_page):
    clicks = []

    def click(target, typing=None):
        clicks.append(target)
        target.click(timeout=120_000)
        if typing:
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(typing)

    with served_desk(gm.root) as address:
        page = open_page(address, width=360)
        click(page.get_by_role("link", name="Lab", exact=True))
        click(page.get_by_role("link", name="100 m"))
        click(page.get_by_label("slow start"), "15 thousandths")
        assert faults(page) == []
        click(page.get_by_role("button", name="Try it"))
        expect(page.get_by_text("races have a different winner")).to_be_visible(timeout=120_000)
        assert faults(page) + faults_in_the_dark(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        click(page.get_by_role("button", name="Save it, and start a race"))
        click(page.get_by_label("The race's title"), "Dash")
        click(page.locator("[name=players]"), "\n".join(FIVE))
        click(page.get_by_role("button", name="Start the race"))
        expect(page.get_by_role("heading", name="Next")).to_be_visible()
    race = gm.data("dash")
    assert (race["numbers"], race["finished"]) == ({"slow_start": 0.015}, False)
    assert len(clicks) <= 10


def test_an_unsaved_variant_with_a_tactic_is_raced_on_the_play_page(gm, open_page, monkeypatch):
    monkeypatch.setattr(trials, "simulate", lambda arms, _, *rest: simulate(arms, 40, *rest))
    with served_desk(gm.root) as address:
        page = open_page(address, width=360)
        page.goto(page.url + "lab/100m")
        page.get_by_label("The highest start number").fill("14")
        page.get_by_text("A proposed tactic").click()
        page.get_by_label("Its name").fill("Kick")
        page.get_by_label("At 80 m").fill("-0.05")
        page.get_by_role("button", name="Try it").click()
        page.goto(page.url.partition("/lab")[0] + page.get_by_text("Race it yourself").get_attribute("href"))
        expect(page.get_by_role("group", name="Your pick").get_by_role("radio")).to_have_count(15)
        expect(page.locator("details", has_text="how it differs from the sheet")).to_contain_text("Kick")
