"""The desk in a real browser."""

import re
import subprocess
import sys
from itertools import count

import pytest
from playwright.sync_api import expect

from generator.cli.common import now
from generator.operations.club.example_club import make_example_club
from tests.support.browser import faults, faults_in_the_dark
from tests.support.desk import every_page, served_desk, sit_down
from tests.support.gm import GM

pytestmark = pytest.mark.browser
PLAYERS = "Ann Ben Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Mo Nell".split()  # noqa: SIM905
RACES = {
    "Mile": ("1500 m", PLAYERS[:3]),
    "Half": ("800 m", PLAYERS[3:6]),
    "Dash": ("100 m", PLAYERS[6:11]),
    "Sprint": ("100 m", PLAYERS[9:]),
}


def press(page, label):
    with page.expect_navigation():
        page.locator("main").locator("a, button").filter(has_text=label).first.click()


def go(page, path):
    page.goto(re.match("http://[^/]+", page.url)[0] + path)


def test_a_season_of_four_races_from_an_empty_folder_with_no_command_but_desk(tmp_path, open_page):
    command = [sys.executable, "-m", "generator.cli", "desk", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as desk:
        try:
            page = open_page(desk.stdout.readline().split()[-1], width=1200, timezone_id="Europe/London")
            season(page)
        finally:
            desk.terminate()
    gm = GM(tmp_path)
    assert gm("verify").count(": verified.") == 4
    assert all(gm.data(race.lower())["finished"] for race in RACES)
    assert gm.data("mile")["history"][1]["orders"]["Ann"] == "Save Energy"
    assert "Olive" in gm.data("half")["places"]
    assert "Mind the kerb" in (tmp_path / "site/races/mile/index.html").read_text()


def season(page):
    press(page, "Make a club")
    page.get_by_label("The club's name").fill("Fen Harriers")
    page.get_by_label("With a zine").check()
    press(page, "Make the club")
    page.get_by_label("I have saved").check()
    press(page, "Go on")
    for title, (distance, players) in RACES.items():
        go(page, "/new")
        press(page, distance)
        page.get_by_label("The race's title").fill(title)
        page.locator("[name=players]").fill("\n".join(players))
        press(page, "Start the race")
    for turn in count(1):
        if not page.locator(".missing").count():
            return
        enter_orders(page, turn)
        if turn == 3:
            correct_and_hand_over(page)
        assert the_round(page) <= 8
        go(page, "/")


def enter_orders(page, turn):
    """Everyone at first, and after that Ann and one player in each race."""
    cells = {link.get_attribute("href"): link for link in page.locator(".missing").all()}
    wanted = list(cells) if turn == 1 else {url.split("/")[2]: url for url in reversed(cells)}.values()
    for url in wanted:
        with page.expect_navigation():
            page.locator(f'[href="{url}"]').click()
        if turn == 1:
            page.get_by_label("Or type it").fill("7")
            page.get_by_label("Press", exact=True).fill("Mind the kerb")
        else:
            page.locator("[name=order][value=Pass], [name=order]:not([value=Pass])").first.check()
            if page.locator("[value=Pass]").count():
                page.locator("[value=Pass]").check()
        press(page, "Enter the order")
        expect(page.locator(".told.done")).to_be_visible()


def correct_and_hand_over(page):
    press(page, "Mile")
    press(page, "Correct an order")
    press(page, "Ann")
    page.locator('[value="Save Energy"]').check()
    page.get_by_label("Your reason").fill("I misread her card")
    press(page, "See the race before and after")
    press(page, "Go ahead")
    go(page, "/races/half")
    press(page, "Bring in a standby")
    page.get_by_label("Who is leaving?").select_option("Ed")
    page.get_by_label("Someone new").fill("Olive")
    press(page, "Hand over")
    press(page, "Go ahead")
    go(page, "/")


def the_round(page):
    page.evaluate("sessionStorage.clicks = 0")
    counting = "addEventListener('click', () => sessionStorage.clicks++, { once: true })"
    for label in ("Close the turns", "Close these turns", "Save, and go on", "Word", "It has gone out", "Publish"):
        page.evaluate(counting)
        if label == "Word":
            with page.expect_download() as download:
                page.get_by_role("button", name=label).click()
            assert download.value.path().read_bytes().startswith(b"PK")
        else:
            press(page, label)
    expect(page.get_by_role("link", name="Download the zip")).to_be_visible()
    return int(page.evaluate("sessionStorage.clicks"))


def test_back_after_closing_a_turn_closes_no_other(gm, open_page):
    gm.new()
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    with served_desk(gm.root) as address:
        page = open_page(address, width=1200)
        press(page, "Close the turns")
        page.get_by_role("button", name="Close these turns").dblclick()
        page.wait_for_url("**/results*")
        page.go_back()
        press(page, "Close these turns")
    assert gm.turns() == 1


def test_an_order_is_entered_and_a_turn_closed_by_keyboard_alone(gm, open_page):
    def reach(page, selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def enter(page, selector):
        reach(page, selector)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    gm.new(options="--ruling hands=open")
    with served_desk(gm.root) as address:
        page = open_page(address, width=1200)
        enter(page, ".missing")
        reach(page, "[value=Dip]")
        page.keyboard.press("Space")
        enter(page, "#go")
        enter(page, '[href="/close"]')
        reach(page, "[name=turns]")
        page.keyboard.press("Space")
        enter(page, "#go")
    assert gm.orders()["Ann"] == "[Dip]"


def test_every_kind_of_page_fits_a_phone_and_passes_axe_in_both_themes(tmp_path, open_page):
    make_example_club(tmp_path / "club", now)
    gm = GM(tmp_path / "club")
    gm("set address https://club.example/")
    gm.new("dash", "--npc 2", game="100m")
    gm.post("bad.yaml", folder="dash", turn=1, runner="Ben", order="eleventy")
    tab = sit_down(gm.root)
    routes = tab.client.application.url_map.bind("")
    kinds = {
        (routes.match(one.url.partition("?")[0])[0], "show=" in one.url): one.url
        for one in every_page(tab, uncover=True)
    }
    assert len(kinds) > 40
    with served_desk(gm.root) as address:
        page = open_page(address)
        for url in kinds.values():
            go(page, url)
            assert (
                url,
                faults(page) + faults_in_the_dark(page),
                page.evaluate("document.documentElement.scrollWidth"),
            ) == (url, [], 320)
        go(page, "/races/dash/abandon")
        for reason, label in (("", "Abandon it"), ("Snow", "Abandon it"), ("Snow", "Go ahead")):
            page.get_by_label("Your reason").fill(reason)
            press(page, label)
            assert faults(page) + faults_in_the_dark(page) == []


def test_from_an_empty_folder_a_spreadsheet_of_14_is_a_running_meeting_in_15_clicks(tmp_path, clock, open_page):
    rows = "".join(f"{name},Lee{number},{name}@post.example\n" for number, name in enumerate(PLAYERS))
    (spreadsheet := tmp_path / "players.csv").write_text(f"First name,Surname,E-mail\n{rows}")
    (folder := tmp_path / "club").mkdir()
    counting = "addEventListener('mousedown', () => sessionStorage.clicks = +(sessionStorage.clicks ?? 0) + 1)"
    with served_desk(folder) as address:
        page = open_page(address, width=1200, before=counting)
        press(page, "Make a club")
        page.get_by_label("The club's name").fill("Marsh Harriers")
        page.get_by_label("With a zine").check()
        press(page, "Make the club")
        page.get_by_label("I have saved the code").check()
        press(page, "Go on")
        page.get_by_role("link", name="Members").click()
        page.get_by_label("Or drop a file here").set_input_files(spreadsheet)
        press(page, "Enrol them")
        expect(page.get_by_role("status").first).to_contain_text("14 new members")
        press(page, "Go ahead")
        press(page, "Open a meeting")
        page.get_by_label("The meeting's title").fill("Winter")
        page.get_by_label("100 m", exact=True).check()
        page.get_by_label("1500 m", exact=True).check()
        press(page, "Open it for entries")
        page.get_by_label("Enter all 14 members").check()
        press(page, "Start the meeting")
        clicks = int(page.evaluate("sessionStorage.clicks"))
    gm = GM(folder, clock)
    assert 10 < clicks + 1 <= 15  # One more chooses the file.
    assert len(gm("close").splitlines()) == 4
    assert "Nell Lee13: nell@post.example" in gm("member")
