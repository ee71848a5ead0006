"""Links that release 3's pages gave out, and what its Play page left in a browser. `browser.json` has them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import served
from tests.support.practice import button, finish, go_on, result, skip
from tests.support.stored import sealed_club, stored

KNOWN = stored(3, "browser.json")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    gm = sealed_club(3, tmp_path_factory.mktemp("links"), None)
    gm("build")
    with served(gm.root / "site") as address:
        yield address


def places(kind):
    return {int(lane): place for lane, place in KNOWN[kind]["places"].items()}


def test_the_practice_link_plays_to_the_same_finish(site, open_page):
    page = open_page(site + KNOWN["practice"]["link"], reduced_motion="reduce")
    expect(page.locator(".recap bdi")).to_have_text("Zoë Lee")
    go_on(button(page, "Watch it"))
    skip(page)
    assert result(page) == places("practice")


def test_the_what_if_link_gives_the_same_result(site, open_page):
    page = open_page(site + KNOWN["what if"]["link"], reduced_motion="reduce")
    page.locator(".result").wait_for()
    assert result(page) == places("what if")


def test_the_saved_race_goes_on_to_its_finish_and_joins_the_saved_tally(site, open_page):
    storage = json.dumps(KNOWN["saved"]["storage"])
    left = f"if (!localStorage.length) Object.assign(localStorage, {storage});"
    page = open_page(f"{site}play/index.html", before=left, reduced_motion="reduce")
    go_on(button(page, "Carry on with your 800 m"))
    expect(page.locator(".strip h2")).to_contain_text("Turn 3 of 8")
    expect(page.locator(".playing-card")).to_have_count(6)
    finish(page)
    button(page, "Back to the choice").tap()
    expect(page.locator("#tally tbody tr")).to_have_count(2)
