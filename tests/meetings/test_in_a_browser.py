"""Fourteen strangers, from the Join page to a champion."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.desk.test_in_a_browser import go, press
from tests.support.browser import faults
from tests.support.desk import served_desk
from tests.support.meetings import NAMES, in_order, meeting_data, players, sprint

pytestmark = pytest.mark.browser
ONE, TWO, FINAL = (f"cup-100m-{stage}" for stage in ("heat-1", "heat-2", "final"))


def confirm(page, label):
    press(page, label)
    with page.expect_navigation():
        page.locator("[name=confirming]").first.click()


def test_fourteen_join_and_one_is_champion(gm, open_page):
    gm("set email gm@example.org")

    def site(address):
        gm("build")
        return open_page((gm.root / "site" / address).as_uri())

    with served_desk(gm.root) as address:
        desk = open_page(address, width=1200)
        go(desk, "/meetings")
        press(desk, "Open a meeting")
        desk.get_by_label("The meeting's title").fill("Cup")
        desk.get_by_label("100 m").check()
        press(desk, "Open it for entries")
        phone = site("index.html")
        press(phone, "Join a race")
        assert faults(phone) == []
        for name in [*NAMES[:14], "Zoe"]:
            link = phone.get_by_role("link", name="Join the standby list" if name == "Zoe" else "Enter Cup")
            mail = parse_qs(urlsplit(link.get_attribute("href")).query)
            go(desk, "/tray/add")
            desk.get_by_label("Paste a message").fill(
                f"From: {name}@example.org\nSubject: {mail['subject'][0]}\n\n{mail['body'][0]}{name}"
            )
            press(desk, "Take them in")
            press(desk, "Take it all")
            expect(desk.locator("main")).to_contain_text(f"Dear {name},")
            expect(desk.locator(".draft")).to_contain_text(f"{name.lower()}@example.org")
        go(desk, "/meetings/cup")
        press(desk, "Start the meeting")

        a, b = players(gm, ONE), players(gm, TWO)
        for _ in range(2):
            gm.play(ONE, **{a[6]: 10})
        go(desk, f"/races/{TWO}/handover?runner={b[0]}")
        confirm(desk, "Hand over")
        sprint(gm, ONE, in_order(*a[:6]))
        sprint(gm, TWO, in_order("Zoe", *b[1:3], tuple(b[3:6]), b[6]))
        page = site("meetings/cup/index.html")
        expect(page.locator("main")).to_contain_text("tied for the last q")
        expect(page.locator("tr", has_text=a[6])).to_contain_text("DQ")
        assert "Zoe" in players(gm, FINAL)

        gm("correct", ONE, "pu", a[5], 27, "--replay", "--reason", "Mistyped")
        go(desk, "/")
        press(desk, "Choose how it goes on")
        assert faults(desk) == []
        desk.get_by_label("Start a new final").check()
        confirm(desk, "Do it")
        desk.close()

    final = meeting_data(gm, "cup")["events"]["100m"]["final"]
    sprint(gm, final, in_order(a[5], *(name for name in players(gm, final) if name != a[5])))
    page = site(f"races/{ONE}/index.html")
    press(page, "Cup")
    expect(page.locator(".standfirst")).to_have_text(f"{a[5]} is the champion, with 8 points.")
    for address in ("meetings/cup", "records", f"members/{a[5].lower()}"):
        page = site(f"{address}/index.html")
        assert faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
