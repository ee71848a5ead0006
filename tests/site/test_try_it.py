"""Trying a running race's turn before ordering, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, faults, faults_in_the_dark, served
from tests.support.gm import GM
from tests.support.practice import button, give
from tests.support.stored import on_disk

pytestmark = pytest.mark.browser
VERSIONED = r"/assets/[^?]+\?v=[0-9a-f]{8}$"
KEPT = """async () => [localStorage.length, sessionStorage.length, document.cookie,
    (await indexedDB.databases()).length, history.state, window.name]"""


def try_it(page):
    button(page, "Try it").tap()
    page.locator(".order-list").wait_for()
    return page.locator("dialog")


def cards_for(page, lane):
    page.locator(f'button[data-lane="{lane}"]').tap()
    return page.locator(".order-form .hand input").evaluate_all("all => all.map((input) => input.value)")


def watch(page):
    button(page, "Watch the turn").tap()
    button(page, "Skip").tap()
    page.locator(".moves").wait_for()
    return page.locator(".moves li").all_text_contents()


def at_rest(dialog):
    """Its markup, once the focus has been placed and no double tap is being guarded against."""
    dialog.evaluate("() => new Promise(requestAnimationFrame)")
    expect(dialog.locator(".tap-cover")).to_have_count(0)
    return dialog.inner_html()


def all_that_it_shows(page):
    dialog = try_it(page)
    shown = [at_rest(dialog)]
    for lane, card in ((1, "overtake-1"), (2, "save-energy"), (3, "overtake-2")):
        cards_for(page, lane)
        shown.append(at_rest(dialog))
        give(page, card)
    return [*shown, watch(page), dialog.locator(".notes").inner_html()]


@pytest.fixture
def running(sealed_gm):
    sealed_gm.new()
    sealed_gm.play(Ann="Overtake 1, Dip", Ben="Save Energy, Dip, Joker", Cy="Overtake 2, Overtake 1, Hold Line, Dip")
    sealed_gm("build")
    return sealed_gm


def test_twin_clubs_give_the_same_to_everyone_but_the_secrets_owner(sealed_gm, open_page, tmp_path):
    sealed_gm.new()
    twins = [sealed_gm, GM(shutil.copytree(sealed_gm.root, tmp_path / "twin"))]
    seen = []
    for gm, card in zip(twins, ("Overtake 3", "Move Alongside"), strict=True):
        gm.play(Ann="Overtake 1, Dip", Ben=f"Save Energy, Dip, {card}", Cy="Overtake 2, Overtake 1, Hold Line, Dip")
        gm("order r Ben", card)
        gm("build")
        addresses = {name: on_disk(gm.link(name), gm.root) for name in ("Ann", "Ben")}
        addresses["a reader"] = (gm.root / "site/races/r/index.html").as_uri()
        seen.append({who: all_that_it_shows(open_page(at, reduced_motion="reduce")) for who, at in addresses.items()})
    assert [who for who in seen[0] if seen[0][who] != seen[1][who]] == ["Ben"]
    assert len({(gm.root / "site/races/r/record.js").read_bytes() for gm in twins}) == 1


def test_a_player_tries_a_turn_gets_no_advice_and_leaves_no_trace(running, open_page):
    with served(running.root / "site") as site:
        link = running.link("Cy").replace("https://club.example/", site)
        page = open_page(link, reduced_motion="reduce")
        choose(page, "r", "Overtake 2", press="Mind the kerb.")
        before, asked = page.locator("main").text_content(), []
        assert page.evaluate("typeof rules") == "undefined"
        page.on("request", lambda request: asked.append(request.url))
        dialog = try_it(page)
        expect(page.locator('button[data-lane="3"]')).to_contain_text("Overtake 2")
        assert cards_for(page, 3) == ["overtake-2", "overtake-1", "hold-line", "dip"]
        assert button(page, "Hint").count() == 0
        give(page, "overtake-1")
        assert len(cards_for(page, 1)) > 4
        give(page, "hold-line")
        moves = " ".join(watch(page))
        assert ("holds the line" in moves, "You overtake" in moves, "%" in dialog.text_content()) == (True, True, False)
        assert dialog.locator("a, input[readonly]").count() == 0
        dialog.get_by_role("button", name="Close").last.tap()

        expect(button(page, "Try it")).to_be_focused()
        try_it(page)
        page.go_back()
        expect(dialog).to_have_count(0)
        assert page.locator("main").text_content() == before
        assert (page.locator(".press textarea").input_value(), page.url) == ("Mind the kerb.", link)
        expect(page.locator('.offer input[value="Overtake 2"]')).to_be_checked()
        assert page.evaluate(KEPT) == [0, 0, "", 0, None, ""]
        assert page.evaluate("[typeof rivals, typeof analysis]") == ["undefined", "undefined"]
        assert asked
        assert [url for url in asked if "desk.json?at=" not in url and not re.search(VERSIONED, url)] == []


def test_it_closes_when_the_race_is_held_back_and_is_then_not_offered(running, open_page):
    with served(running.root / "site") as site:
        page = open_page(running.link("Cy").replace("https://club.example/", site))
        try_it(page)
        running("order r Cy Dip")
        running("build")
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("[data-part=receipt]")).to_contain_text("Dip")
        expect(page.locator(".order-list")).to_be_visible()
        running("hold r")
        running.play()
        assert "try-it" not in running.page()
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("dialog")).to_have_count(0)
        expect(page.locator(".offer").first).to_be_visible()
        assert button(page, "Try it").count() == 0


def test_a_plain_clubs_page_supposes_no_hand(gm, open_page):
    gm.new()
    gm.play(Ann=2, Ben=3, Cy=4)
    gm("build")
    page = open_page(f"{(gm.root / 'site').as_uri()}/order/index.html#cy", reduced_motion="reduce")
    dialog = try_it(page)
    assert "Holds" not in dialog.text_content()
    assert len(cards_for(page, 3)) > 4
    give(page, "dip")
    watch(page)
    assert "Holds" not in dialog.text_content()


def test_a_reader_tries_the_100_m_with_its_ratified_tactics_as_the_referee_then_runs_it(gm, open_page):
    kick = {"name": "Kick", "proposed_by": "Cy", "ratified_by": "Ann", "changes": {70: -0.035}}
    turns = [{"Ann": 6, "Ben": 5}, {"Ann": 26, "Ben": 28}]
    gm("import r", gm.script({"game": "100m", "runners": ["Ann", "Ben"], "tactics": [kick], "turns": turns}))
    gm("build")
    page = open_page((gm.root / "site/races/r/index.html").as_uri(), reduced_motion="reduce")
    try_it(page)
    assert faults(page) == faults_in_the_dark(page) == []
    page.locator('button[data-lane="2"]').tap()
    give(page, "Kick")
    moves = " ".join(watch(page))
    gm.play(Ben="Kick")
    assert [f"{times['100']:.3f} s" in moves.replace("\xa0", " ") for times in gm.data()["splits"].values()] == [
        True
    ] * 2


def test_a_choice_that_the_page_forgot_on_leaving_is_not_ticked_on_coming_back(gm, open_page):
    gm.new(options="--npc 2", game="100m")
    gm("build")
    page = open_page(f"{(gm.root / 'site').as_uri()}/order/index.html#ann")
    choose(page, "r", "3", press="Mind the kerb.")
    page.goto((gm.root / "site/index.html").as_uri())
    page.go_back()
    page.locator(".offer").first.wait_for()
    assert (page.locator(".offer :checked").count(), page.locator(".press textarea").input_value()) == (0, "")
