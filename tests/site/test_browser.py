"""The site in a real browser."""

import shutil
from itertools import pairwise
from urllib.parse import parse_qs, urldefrag
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.support.browser import faults, served
from tests.support.gm import GM, SHEET

pytestmark = pytest.mark.browser
PAGES = [
    "index.html",
    "archive/index.html",
    "members/index.html",
    "members/wolfeschlegelsteinhausenberger/index.html",
    "records/index.html",
    "rules/index.html",
    "rules/sprint-finish/index.html",
    "rules/hundred-metres/index.html",
    "order/index.html#member",
    "404.html",
    *(f"races/{race}/index.html" for race in ("level", "dash", "half", "sheet", "unstarted", "blocks", "folded")),
]
CUT_OFF = """() => [...document.querySelectorAll('main *, header *')]
    .filter((node) => !node.closest('.scroll, svg, select') && node.getBoundingClientRect().right > innerWidth + 1)
    .map((node) => node.outerHTML.slice(0, 80))"""
BROKEN_WORDS = """() => [...document.querySelectorAll('table *')].flatMap((node) => [...node.childNodes])
    .filter((node) => node.nodeType === Node.TEXT_NODE)
    .flatMap((node) => [...node.data.matchAll(/[a-z]+/gi)].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    }).map(String))"""
MARKERS = """() => [...document.querySelectorAll('.stage .track use[href^="#b"]:not([href="#box"])')]
    .map((use) => [use.getAttribute('href'), use.x.baseVal.value, use.y.baseVal.value])"""


@pytest.fixture(scope="module")
def site(awkward, tmp_path_factory):
    """Served under a sub-path, as on GitHub Pages."""
    top = tmp_path_factory.mktemp("host")
    shutil.copytree(awkward.root / "site", top / "harriers")
    with served(top) as address:
        yield f"{address}harriers/"


@pytest.mark.parametrize("address", PAGES)
def test_a_page_fits_a_phone_and_passes_axe_in_both_themes(open_page, site, address):
    page = open_page(site + address)
    assert faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(BROKEN_WORDS) == []
    assert len(set(page.eval_on_selector_all(".masthead nav a", "all => all.map(link => link.offsetTop)"))) == 1
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1200, "height": 800})
    assert faults(page) == []


def test_a_fault_is_black_on_paper_where_backgrounds_are_not_printed(open_page, site):
    page = open_page(site + "races/dash/index.html")
    page.emulate_media(media="print")
    tags = page.eval_on_selector_all(
        ".tag.fault", "all => all.map(tag => [tag.innerText, getComputedStyle(tag).color])"
    )
    assert set(map(tuple, tags)) == {("F", "rgb(0, 0, 0)"), ("DQ", "rgb(0, 0, 0)")}


def test_an_empty_club_has_sound_pages(open_page, gm):
    gm("build")
    for address in ("index.html", "archive/index.html", "members/index.html", "records/index.html", "order/index.html"):
        assert faults(open_page((gm.root / "site" / address).as_uri())) == []


@pytest.mark.parametrize("home", ["sub-path", "file", "sandbox"])
def test_no_link_is_broken(open_page, site, awkward, tmp_path, home):
    awkward("sandbox", awkward.root / "site/races/dash/sandbox.yaml", "--page", tmp_path)
    top = {"sub-path": site, "file": (awkward.root / "site").as_uri() + "/", "sandbox": tmp_path.as_uri() + "/"}[home]
    page = open_page(top + "index.html")
    waiting, seen, anchors, wanted = {top + "index.html"}, set(), set(), set()
    while waiting:
        seen.add(address := waiting.pop())
        assert address.startswith(top)
        assert urlopen(address.partition("?")[0]).read()
        if address.endswith(".html"):
            page.goto(address)
            anchors |= {f"{address}#{name}" for name in page.eval_on_selector_all("[id]", "all => all.map(e => e.id)")}
            links = page.eval_on_selector_all("a[href], link, script[src]", "all => all.map(e => e.href || e.src)")
            wanted |= {link for link in links if "#" in link}
            waiting |= {
                urldefrag(link).url for link in links if not link.startswith(("mailto:", "blob:", "webcal:"))
            } - seen
    what_ifs = {link for link in wanted if link.startswith(top + "what-if/index.html#v=")}  # These name a race.
    for link in what_ifs:
        (race,) = parse_qs(urldefrag(link).fragment)["race"]
        assert urlopen(f"{top}races/{race}/record.js").read()
    assert wanted - what_ifs <= anchors
    assert len(seen) > (8 if home == "sandbox" else 50)


def test_everything_can_be_read_without_javascript(open_page, site):
    page = open_page(site + "races/sheet/index.html", java_script_enabled=False)
    expect(page.locator("#turn-2")).to_contain_text("Jacob is boxed: Seb is ahead and Cole outside")
    expect(page.locator(".controls")).to_be_hidden()
    page.goto(site + "archive/index.html")
    expect(page.locator(".archive li:visible")).to_have_count(8)


def test_the_replay_moves_runners_one_at_a_time_in_the_order_of_the_rules(open_page, site):
    page = open_page(site + "races/sheet/index.html#turn-1", reduced_motion="reduce")
    expect(page.locator(".caption")).to_have_text("Turn 1 The field at 100 m.")
    page.get_by_role("button", name="Step").tap()
    told, places = [], [page.evaluate(MARKERS)]
    for _ in range(8):
        page.keyboard.press("ArrowRight")
        told.append(page.locator(".caption").evaluate("caption => caption.lastChild.data").split()[0])
        places.append(page.evaluate(MARKERS))
    assert told == ["John", "Hicham", "Josh", "Jacob", "Cole", "Seb", "Crammy", "Steve"]
    assert [after != before for before, after in pairwise(places)] == [0, 1, 1, 0, 1, 0, 1, 0]
    page.keyboard.press("Home")
    expect(page.locator(".caption")).to_contain_text("The runners are on the line.")


@pytest.mark.parametrize("race", ["sheet", "level", "dash", "half"])
def test_the_replay_ends_where_the_still_picture_has_the_runners(open_page, site, race):
    page = open_page(site + f"races/{race}/index.html")
    still = sorted(page.evaluate(MARKERS))
    page.get_by_role("button", name="Play", exact=True).focus()
    page.keyboard.press("Home")
    assert sorted(page.evaluate(MARKERS)) != still
    page.keyboard.press("End")
    for drawn, played in zip(still, sorted(page.evaluate(MARKERS)), strict=True):
        assert played == pytest.approx(drawn, abs=1)


def test_the_replay_of_one_turn_names_each_card_shows_its_sum_and_stops_at_its_end(open_page, gm):
    gm("import r", gm.script(SHEET))
    gm.play()
    gm("build")
    page = open_page("about:blank", reduced_motion="reduce")
    page.clock.install(time=0)
    page.goto((gm.root / "site/races/r/index.html").as_uri())
    page.clock.pause_at(1000)
    page.get_by_role("button", name="Replay turn 2").tap()
    captions = set()
    for _ in range(40):
        page.clock.run_for(900)
        captions.add(page.locator(".caption").inner_text())
    (crammy,) = (one for one in captions if "Crammy overtakes" in one)
    assert (crammy.startswith("Turn 2 Overtake 2 "), "Strength 2 − 2 for the row passed leaves 0" in crammy) == (
        True,
        True,
    )
    assert (page.locator(".caption").inner_text(), page.url[-7:]) == ("Turn 2 The field at 300 m.", "#turn-2")
    page.get_by_role("button", name="Step").tap()
    assert "#" not in page.url


def test_rows_that_were_ruled_on_turn_1_are_drawn_as_the_cards_gave_them_first(open_page, gm):
    gm.new()
    gm.play(Ann=1, Ben=2, Cy=3)
    gm("rows r 1 'Cy / Ben / Ann' --reason Slip")
    gm("build")
    page, drawn = open_page((gm.root / "site/races/r/index.html").as_uri() + "#turn-0", reduced_motion="reduce"), []
    for _ in range(5):
        page.get_by_role("button", name="Step").tap()
        drawn.append(page.locator(".stage .track").get_attribute("aria-label").partition(": ")[2])
    assert drawn == ["1, 2, 3"] * 4 + ["3, 2, 1"]


def test_on_a_phone_a_finished_race_is_short_and_each_turn_opens_on_request_and_in_print(open_page, gm):
    gm("import r", gm.script(SHEET))
    gm.finish()
    gm("build")
    page = open_page((gm.root / "site/races/r/index.html").as_uri(), width=360, java_script_enabled=False)
    assert page.locator(".positions").bounding_box()["y"] < 3 * 700
    assert page.locator("body").bounding_box()["height"] < 7000
    cards = page.locator(".hands tbody tr").first
    cards.locator("td").last.scroll_into_view_if_needed()
    name, last = cards.locator("th").bounding_box(), cards.locator("td").last.bounding_box()
    assert name["x"] + name["width"] <= last["x"] + 1 < last["x"] + last["width"] <= 360
    expect(page.locator("#turn-2 .account")).to_be_hidden()
    page.locator("#turn-2 summary").tap()
    expect(page.locator("#turn-2 .account")).to_be_visible()
    page.emulate_media(media="print")
    assert page.locator("#turn-3").bounding_box()["height"] > 150


def test_the_100_m_plays_at_its_real_pace_and_pauses(open_page, site):
    page = open_page("about:blank")
    page.clock.install(time=0)
    page.goto(site + "races/dash/index.html#turn-3")
    page.clock.pause_at(1000)
    page.get_by_role("button", name="Play", exact=True).tap()
    page.clock.run_for(6000)
    assert float(page.locator(".stage figcaption").inner_text().split()[0]) == pytest.approx(6, abs=0.1)
    page.get_by_role("button", name="Pause").tap()
    paused = page.evaluate(MARKERS)
    page.clock.run_for(3000)
    assert page.evaluate(MARKERS) == paused
    page.get_by_role("button", name="Replay turn 5").tap()
    page.clock.run_for(7000)
    expect(page.locator(".caption")).to_contain_text("The lead reaches 100 m")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_archive_filters_by_game_year_and_runner(open_page, site):
    page = open_page(site + "archive/index.html")
    shown = page.locator(".archive li:visible .title")
    page.get_by_label("Game").select_option("100 m")
    expect(shown).to_have_count(4)
    page.get_by_label("Runner").select_option("=1+1")
    expect(shown).to_have_count(2)
    page.reload()
    expect(shown).to_have_count(2)
    page.get_by_label("Year").select_option("2023")
    expect(page.get_by_role("status")).to_have_text("No race matches.")
    page.get_by_label("Game").select_option("All")
    expect(shown).to_contain_text(["<script>alert(1)</script>"])
    page.goto(site + "archive/index.html#year=1066")
    expect(page.get_by_role("status")).to_have_text("No race matches.")


def test_a_long_archive_is_shown_a_part_at_a_time(open_page, tmp_path):
    gm = GM(tmp_path / "club").init()
    gm("import r", gm.script(SHEET))
    gm("abandon r --reason Copies")
    for number in range(120):
        shutil.copytree(gm.root / "games/r", gm.root / f"games/r{number}")
        gm.edit(f"games/r{number}/turns/00.json", '"id": "', f'"id": "{number}-')
    gm("build")
    page = open_page((gm.root / "site/archive/index.html").as_uri())
    expect(page.get_by_role("status")).to_have_text("The newest 100 of 121 races.")
    page.get_by_role("button", name="Show more").tap()
    page.locator(".archive a").last.tap()
    page.wait_for_url("**/races/**")
    page.go_back()
    expect(page.locator(".archive li:visible")).to_have_count(121)
    expect(page.locator(".archive a").last).to_be_in_viewport()
