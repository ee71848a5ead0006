"""The order page, on a phone."""

from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import choose, served
from tests.support.gm import FIVE

pytestmark = pytest.mark.browser


@pytest.fixture
def visit(sealed_gm, open_page):
    sealed_gm.new(options="--deadline '9 January 2037 18:00'")
    with served(sealed_gm.root / "site") as address:

        def opened(member, link=None, **options):
            sealed_gm("build")
            return open_page((link or sealed_gm.link(member)).replace("https://club.example/", address), **options)

        yield opened


def offered(page):
    return page.eval_on_selector_all(".offer input", "all => all.map(input => input.value)")


def e_mail(section):
    link = urlsplit(section.get_by_role("link", name="E-mail the GM").get_attribute("href"))
    return link.path, unquote(link.query.partition("body=")[2])


def test_a_player_sees_their_races_orders_by_e_mail_and_revises(sealed_gm, visit):
    sealed_gm.play(Ann="Overtake 1, Increase Pace, Refresh, Dip", Ben=1)
    sealed_gm("deadline r 9 January 2037 18:00")
    sealed_gm.new("dash", game="100m", players=FIVE)
    page = visit("Ann", timezone_id="Asia/Tokyo")
    expect(page.locator("#whose")).to_contain_text("This link is Ann's")
    section = page.locator("[data-race=r]")
    for shown in (
        "Saturday 10 January, 03:00 your time",
        "Your hand: Overtake 1, Increase Pace, Refresh, Dip",
        "No order of yours counts yet",
        "Ben",
    ):
        expect(section).to_contain_text(shown)
    assert offered(page) == ["Overtake 1", "Dip", "Pass", *map(str, range(11))]
    address, body = e_mail(choose(page, "r", "Dip", "Café 李娜 🏃\nline two"))
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("[localStorage.length, sessionStorage.length, document.cookie]") == [0, 0, ""]
    assert address == "gm@club.example"
    expect(section.get_by_role("link", name="Open a pull request")).to_be_hidden()
    sealed_gm("receive", stdin=body)

    slow_clock = "Date.now = () => 1e12"
    page = visit("Ann", before=slow_clock)
    expect(page.locator("[data-race=r]")).to_contain_text("Your order counts: Dip.")
    with page.expect_download() as download:
        choose(page, "r", "Overtake 1", "Café 李娜 🏃").get_by_role("link", name="Download").tap()
    download.value.save_as(sealed_gm.root / "orders/r" / download.value.suggested_filename)
    sealed_gm.play()
    assert (sealed_gm.orders()["Ann"], sealed_gm.data()["history"][1]["press"]) == (
        "Overtake 1",
        {"Ann": "Café 李娜 🏃"},
    )


def test_copy_and_download_take_over_from_a_link_that_would_be_too_long(sealed_gm, visit):
    page = visit("Ann", permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("[data-part=send]")).to_be_hidden()
    page.get_by_role("link", name="Order", exact=True).tap()
    expect(choose(page, "r", "0").locator("[data-part=order]")).to_have_text("0")
    section = choose(page, "r", ["Dip", "Joker"], "長" * 2000)
    expect(section.get_by_role("link", name="E-mail the GM")).to_be_hidden()
    expect(section).to_contain_text("copy or download the order")
    section.get_by_role("button", name="Copy").tap()
    expect(section).to_contain_text("Copied.")
    assert "counts" in sealed_gm("receive", stdin=page.evaluate("navigator.clipboard.readText()"))
    sealed_gm.play()
    assert sealed_gm.data()["history"][0]["press"] == {"Ann": "長" * 2000}
    assert "Your hand: Dip and Joker." in sealed_gm("status --hand Ann")


def test_nothing_is_sealed_without_the_right_link_or_without_webcrypto(sealed_gm, visit):
    old = sealed_gm.link("Ann")
    sealed_gm("revoke Ann")
    no_crypto = "delete Crypto.prototype.subtle"
    for page, message in (
        (visit("Ann", old), "does not open your notes"),
        (visit("Ann", sealed_gm.link("Ben").replace("#ben", "#ann")), "does not open your notes"),
        (visit("Ann", old[:-5]), "not a whole personal link"),
        (visit("Ann", old.partition("#")[0]), "needs the personal link"),
        (visit("Ann", before=no_crypto), "no WebCrypto"),
    ):
        expect(page.locator("#message")).to_contain_text(message)
        assert offered(page) == []


def test_a_plain_club_needs_no_link_and_shows_no_secret_hand(gm, open_page):
    gm.new()
    gm.play(Ann="Overtake 3, Dip", Ben=1)
    gm.play(Ann="Overtake 3")
    gm("build")
    page = open_page(
        (gm.root / "site/order/index.html").as_uri(), before=f"Date.now = () => {gm.clock.now.timestamp() * 1000}"
    )
    page.get_by_label("I am").select_option("Ann")
    section = choose(page, "r", "Dip", "*Warning*: I am #1")
    assert {"Overtake 2", "Joker as Overtake 3", "Refresh Overtake 3"} <= set(offered(page))
    assert "Overtake 3" not in offered(page)
    expect(section).not_to_contain_text("Your hand:")
    expect(section.get_by_role("link", name="Open a pull request")).to_be_hidden()
    assert "counts: Dip" in gm("receive", stdin=e_mail(section)[1])


def test_an_order_is_dated_when_it_is_sent_and_not_when_it_is_chosen(sealed_gm, visit):
    left_open = choose(visit("Ann"), "r", ["Dip"])
    sealed_gm("receive", stdin=e_mail(choose(visit("Ann"), "r", ["Joker"]))[1])
    link = left_open.get_by_role("link", name="E-mail the GM")
    as_chosen = link.get_attribute("href")
    link.dispatch_event("pointerdown")
    expect(link).not_to_have_attribute("href", as_chosen)
    assert "It replaces an earlier order." in sealed_gm("receive", stdin=e_mail(left_open)[1])


def test_the_send_bar_does_not_cover_the_press_being_typed(visit):
    page = visit("Ann")
    section = choose(page, "r", ["Overtake 1", "Overtake 2", "Save Energy", "Increase Pace", "Move Alongside"])
    press = section.locator(".press textarea")
    press.focus()
    press.evaluate("box => scrollBy(0, box.getBoundingClientRect().bottom - innerHeight)")
    box, bar = press.bounding_box(), section.locator(".send").bounding_box()
    assert box["y"] + box["height"] <= bar["y"]
