"""Choosing a host, and publishing to it, at the desk."""

import subprocess
import sys
import threading
import time
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.hosts.servers import SECRET, USER, Neocities
from tests.support.browser import choose, faults
from tests.support.desk import sit_down
from tests.support.gm import GM
from tests.support.installing import ROOT
from tests.support.letters import tray

pytestmark = pytest.mark.posix


def ended(tab):
    while "Stop" in tab:
        time.sleep(0.05)
        tab = tab.open(tab.url)
    return tab


def test_a_refused_form_keeps_all_but_the_password_which_need_not_be_typed_again(ftp, gm):
    form = sit_down(gm.root).open("/host?kind=ftp")
    form = form.send(server=ftp.server, user=USER, password=SECRET, address=ftp.address, folder="private")
    assert ("Nothing was done" in form, SECRET in form.source) == (True, False)
    assert "is published" in ended(form.send(folder="").press("Publish"))


def test_progress_is_shown_while_the_desk_goes_on_and_it_can_be_stopped(neocities, publishing):
    gm, reached, go_on = publishing(neocities), threading.Event(), threading.Event()

    def slowly(request, carry_out):
        if "index.html" in request.files:
            reached.set()
            go_on.wait()
        return carry_out()

    neocities.mishap = slowly
    tab = sit_down(gm.root).open("/publish").press("Publish")
    reached.wait()
    (bar,) = tab.open("/publish").page.xpath("//progress")
    assert 0 < int(bar.get("value")) < int(bar.get("max"))
    tab.open("/races/r/order/1").send(words="Pass")
    tab = tab.press("Stop")
    go_on.set()
    tab = ended(tab)
    assert ("you stopped it" in tab, "is published" in tab, "caught up" in tab.open("/")) == (True, False, True)
    tab = ended(tab.press("Publish"))
    assert ("is published" in tab, "caught up" in tab.open("/")) == (True, False)
    gm("hold r 0")
    assert ("published" in tab.open(tab.url), "caught up" in tab.open("/")) == (False, True)


def test_a_failure_stays_on_the_page_until_the_site_is_published_even_by_a_command(neocities, publishing):
    gm, neocities.most_files = publishing(neocities), 10
    tab = ended(sit_down(gm.root).open("/publish").press("Publish"))
    assert "is full" in tab.open("/publish")
    neocities.most_files = 1000
    gm("publish")
    assert ("is full" in (tab := tab.open(tab.url)), "was published" in tab) == (False, True)


def test_a_turn_that_is_closed_during_an_upload_leaves_the_site_behind(neocities, publishing):
    gm = publishing(neocities)
    tab, go_on = sit_down(gm.root), threading.Event()
    neocities.mishap = lambda _, carry_out: go_on.wait() and carry_out()
    tab = tab.open("/publish").press("Publish")
    gm.play()
    go_on.set()
    assert "caught up" in ended(tab).open("/")


def test_a_hold_stops_an_upload_that_would_show_the_turn(neocities, publishing):
    gm = publishing(neocities)
    tab, go_on = sit_down(gm.root), threading.Event()
    neocities.mishap = lambda _, carry_out: go_on.wait() and carry_out()
    tab = tab.open("/publish").press("Publish")
    gm("hold r 0")
    go_on.set()
    tab = ended(tab)
    assert "is not published" in tab
    assert [name for name, data in neocities.files().items() if b"cagey" in data] == []
    assert "is published" in ended(tab.press("Publish again"))


def test_a_new_host_is_not_offered_the_old_ones_address(neocities, publishing):
    assert sit_down(publishing(neocities).root).open("/host?kind=ftp").values()["address"] == [""]


def press(page, label):
    with page.expect_navigation():
        page.locator("main").locator("a, button").filter(has_text=label).first.click()


def test_from_an_empty_folder_to_a_live_site_that_takes_an_order(space, tmp_path, open_page, monkeypatch):
    (folder := tmp_path / "empty").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "tests.support.keyrings.MemoryKeyring")
    command = [sys.executable, "-m", "generator.cli", "desk", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as desk:
        try:
            page = open_page(desk.stdout.readline().split()[-1], width=1200, timezone_id="Europe/London")
            address = to_a_live_site(page, space)
            phone = open_page(address, ignore_https_errors=True)
            mail = order_as_ann(phone)
            press_front_page(page)
            press(page, "Take in e-mails")
            press(page, "Paste")
            page.get_by_label("Paste a message").fill(mail)
            press(page, "Take them in")
        finally:
            desk.terminate()
        assert SECRET not in desk.stdout.read()
    gm = GM(folder)
    gm("tray accept", tray(gm)[0]["id"])  # For its press.
    gm.play("mile")
    assert (address, gm.data("mile")["history"][0]["press"]) == (space.address, {"Ann": "From the live site"})
    assert [name for name, data in gm.files().items() if SECRET.encode() in data] == []


def press_front_page(page):
    with page.expect_navigation():
        page.get_by_role("link", name="Front page").click()


def to_a_live_site(page, space):
    press(page, "Make a club")
    page.get_by_label("The club's name").fill("Fen Harriers")
    page.get_by_label("As fast as orders come").check()
    press(page, "Make the club")
    page.get_by_label("I have saved").check()
    press(page, "Go on")
    press(page, "Start a race")
    press(page, "1500 m")
    page.get_by_label("The race's title").fill("Mile")
    page.locator("[name=players]").fill("Ann\nBen\nCy")
    press(page, "Start the race")
    press(page, "Publish the site")
    press(page, "Choose a web host")
    if isinstance(space, Neocities):
        space.as_new()
        press(page, "Neocities")
        page.get_by_label("The API key").fill(SECRET)
    else:
        press(page, "My own web space")
        for label, text in {"FTP server": space.server, "user name": USER, "FTP password": SECRET}.items():
            page.get_by_label(label).fill(text)
        page.get_by_label("The address that").fill(space.address)
    page.get_by_label("Where players e-mail").fill("gm@club.example")
    press(page, "Try it, and save")
    page.get_by_role("button", name="Publish").click()
    if isinstance(space, Neocities):
        page.get_by_role("button", name="Replace them, and publish").click()
    expect(page.locator("main")).to_contain_text("The site is published at", timeout=60_000)
    assert faults(page) == []
    return page.get_by_role("link", name="Open the live site").get_attribute("href")


def order_as_ann(phone):
    phone.locator('a[href^="order/index.html"]').first.click()
    phone.get_by_label("I am").select_option(label="Ann")
    link = choose(phone, "mile", ["Dip", "Joker"], "From the live site").get_by_role("link", name="E-mail the GM")
    assert link.get_attribute("href").startswith("mailto:gm@club.example")
    return unquote(link.get_attribute("href").partition("body=")[2])
