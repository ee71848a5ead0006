"""The order page, on a phone."""

import json
import re
import textwrap
import time
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import choose, downloaded, faults, plan, ready, served
from tests.support.gm import FIVE, GM
from tests.support.letters import tray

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
    expect(section.locator(".preview").first).to_have_text("You would be 1st, clear of Ben.")
    address, body = e_mail(choose(page, "r", "Dip", "Café 李娜 🏃\nline two"))
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("[localStorage.length, sessionStorage.length, document.cookie]") == [0, 0, ""]
    assert address == "gm@club.example"
    expect(page.get_by_role("link", name="Open a pull request")).to_be_hidden()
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
    expect(page.locator("#send")).to_be_hidden()
    page.get_by_role("link", name="Order", exact=True).tap()
    expect(choose(page, "r", "0").locator("[data-part=order]")).to_have_text(re.compile("^To send: R, Turn 1.*: 0$"))
    section = choose(page, "r", ["Dip", "Joker"], "長" * 2000)
    expect(section.get_by_role("link", name="E-mail the GM")).to_be_hidden()
    expect(section).to_contain_text("copy or download it")
    section.get_by_role("button", name="Copy").tap()
    expect(section).to_contain_text("Copied:")
    assert "counts" in sealed_gm("receive", stdin=page.evaluate("navigator.clipboard.readText()"))
    sealed_gm.play()
    assert sealed_gm.data()["history"][0]["press"] == {"Ann": "長" * 2000}
    assert "Your hand: Dip and Joker." in sealed_gm("status --hand Ann")


def test_nothing_is_sealed_without_the_right_link_or_without_webcrypto(sealed_gm, visit):
    old = sealed_gm.link("Ann")
    sealed_gm("revoke Ann")
    no_crypto = "delete Crypto.prototype.subtle"
    for page, message in (
        (visit("Ann", old), "may have been revoked"),
        (visit("Ann", sealed_gm.link("Ben").replace("#ben", "#ann")), "may have been revoked"),
        (visit("Ann", old.replace("#ann", "#zed")), "does not know this link yet"),
        (visit("Ann", sealed_gm.link("Ann").replace("#ann", "#anne")), "is mistyped"),
        (visit("Ann", old[:-5]), "not a whole personal link"),
        (visit("Ann", old.partition("#")[0]), "needs the personal link"),
        (visit("Ann", before=no_crypto), "cannot lock your orders"),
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
    expect(page.locator("main")).not_to_contain_text("Your hand:")
    expect(page.locator("#age")).to_contain_text("4 January 2027")
    expect(section.get_by_role("link", name="Open a pull request")).to_be_hidden()
    assert "order: Dip" in e_mail(section)[1]
    assert "counts: Dip" in gm("receive", stdin=e_mail(section)[1])


def test_an_order_is_dated_when_it_is_sent_and_not_when_it_is_chosen(sealed_gm, visit):
    left_open = choose(visit("Ann"), "r", ["Dip"])
    sealed_gm("receive", stdin=e_mail(choose(visit("Ann"), "r", ["Joker"]))[1])
    link = left_open.get_by_role("link", name="Download")
    expect(link).not_to_have_attribute("download", link.get_attribute("download"))
    assert "It replaces an earlier order." in sealed_gm("receive", downloaded(left_open))


def test_the_send_bar_does_not_cover_the_press_being_typed(visit):
    page = visit("Ann")
    send = choose(page, "r", ["Overtake 1", "Overtake 2", "Save Energy", "Increase Pace", "Move Alongside"])
    press = page.locator(".press textarea")
    press.focus()
    press.evaluate("box => scrollBy(0, box.getBoundingClientRect().bottom - innerHeight)")
    box, bar = press.bounding_box(), send.bounding_box()
    assert box["y"] + box["height"] <= bar["y"]
    page.locator("[data-part=form]").get_by_role("button", name="Send…").tap()
    expect(send.get_by_role("link", name="Download")).to_be_in_viewport()


def holiday(page):
    choose(page, "r", ["Overtake 3", "Overtake 2", "Overtake 1", "Save Energy", "Hold Line", "Move Alongside", "Joker"])
    plan(page, "r", 2, ("Hold Line", "leading"), ("Overtake 2", "behind Ben", "not boxed"), "Save Energy")
    for turn in range(3, 8):
        plan(page, "r", turn, ("Overtake 1", "not boxed"), "Move Alongside", "Pass")
    plan(page, "r", "any", "Joker as Dip", "Pass")
    choose(page, "dash", "10", "Back in June, " * 12 + "then.\n\n- really: #1")
    plan(page, "dash", "any", ("10", "not false-started"), "5")
    plan(page, "dash", "pu", "30")
    return plan(page, "dash", "tactic", ("Burst at 60", "behind Cy"), "Respond")


@pytest.mark.parametrize("way", ["sealed message", "sealed file", "plain message"])
def test_a_player_leaves_plans_for_two_whole_races_in_one_message_and_misses_no_move(tmp_path, open_page, way):
    gm = GM(tmp_path / "club").init("--sealed" if "sealed" in way else "")
    gm("set address https://club.example/")
    gm.new()
    gm.new("dash", game="100m", players=FIVE)
    gm("build")
    with served(gm.root / "site") as address:
        link = gm.link("Ann") if "sealed" in way else "https://club.example/order/index.html#ann"
        page = open_page(
            link.replace("https://club.example/", address), permissions=["clipboard-read", "clipboard-write"]
        )
        send = holiday(page)
        assert (faults(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 320)
        if way == "sealed file":
            gm.post("ann.yaml", downloaded(send).read_bytes(), folder="")
        else:
            send.get_by_role("button", name="Copy").tap()
            expect(send).to_contain_text("Copied:")
            copied = page.evaluate("navigator.clipboard.readText()")
            gm("receive", stdin="\n".join(textwrap.fill(line, 72) for line in copied.splitlines()))
            for message in tray(gm):  # Press that is not in a code is printed once the GM has taken it.
                gm("tray accept", message["id"])
        gm.play()
        gm("build")
        page.reload()
        if "sealed" in way:
            expect(page.locator("[data-race=r]")).to_contain_text(
                "On file: Overtake 1 if not boxed, otherwise Move Alongside or else Pass."
            )
    for race in ("r", "dash"):
        gm.finish(race)
        assert not any("Ann" in turn["missed"] for turn in gm.data(race)["history"])
    history = gm.data("dash")["history"]
    assert [turn["orders"]["Ann"] for turn in history[:3]] == ["10", "5", "30"]
    assert history[0]["press"]["Ann"] == "Back in June, " * 12 + "then.\n\n- really: #1"
    assert gm.orders()["Ann"] == "Joker as Dip"


@pytest.mark.parametrize("when", ["focus", "order link", "two minutes"])
def test_a_page_left_open_moves_on_with_the_race_and_keeps_what_was_typed(sealed_gm, visit, when):
    page = visit("Ann")
    page.clock.install()
    page.reload()
    choose(page, "r", ["Dip"], "My long press")
    send = plan(page, "r", 3, "Pass")
    sealed_gm.play()
    sealed_gm("build")
    if when == "focus":
        page.evaluate("dispatchEvent(new Event('focus'))")
    elif when == "two minutes":
        page.clock.fast_forward("02:00")
    else:
        page.get_by_role("link", name="Order", exact=True).tap()
    expect(page.locator("#notices")).to_contain_text("You chose Dip, and did not send it")
    expect(page.locator("[data-part=happened]")).to_contain_text("You are")
    expect(page.locator(".press textarea")).to_have_value("My long press")
    expect(send).to_contain_text("To send: R, Turn 3: Pass")
    sealed_gm("receive", downloaded(choose(page, "r", "Hold Line")))
    sealed_gm.play()
    assert (sealed_gm.orders()["Ann"], sealed_gm.data()["history"][1]["press"]) == (
        "Hold Line",
        {"Ann": "My long press"},
    )


def test_offline_the_page_says_how_old_it_is_and_still_takes_an_order(sealed_gm, visit):
    page = visit("Ann")
    send = choose(page, "r", ["Dip"])
    page.context.set_offline(True)
    sealed_gm("receive", downloaded(send))
    expect(page.locator("#age")).to_contain_text("cannot check for a newer turn")


def test_what_needs_an_order_comes_first_and_a_hand_on_file_is_ticked(sealed_gm, visit):
    sealed_gm.new("dash", game="100m", players=FIVE)
    sealed_gm("order r Ann Dip, Joker --press Hello")
    page = visit("Ann")
    expect(page.locator("#overview li")).to_have_text(["DashOrder needed", "RYour order is in"])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    send = choose(page, "r", ["Refresh"])
    expect(page.locator("[data-race=r] [data-part=count]")).to_have_text("You have ticked 3 of 10.")
    sealed_gm("receive", downloaded(send))
    sealed_gm.play()
    assert "Your hand: Refresh, Dip and Joker." in sealed_gm("status r --hand Ann")
    assert sealed_gm.data()["history"][0]["press"] == {"Ann": "Hello"}


def test_each_player_is_told_what_became_of_them(sealed_gm, visit):
    sealed_gm.new("dash", "--deadline '9 January 2037'", game="100m", players=FIVE)
    sealed_gm.play(Ann=0)
    sealed_gm("deadline r 9 January 2037 18:00")
    sealed_gm.play("dash", Ann=10)
    sealed_gm("handover r Ben --to Flo")
    ann = visit("Ann")
    expect(ann.locator("[data-race=r]")).to_contain_text("You can only pass")
    expect(ann.locator("[data-race=r] [data-part=deadline]")).to_be_empty()
    expect(ann.locator("[data-race=r] .field .you")).to_have_text("1")
    ben = visit("Ben")
    expect(ben.locator("#ended")).to_contain_text("Flo took over your runner")
    expect(ben.locator("[data-race=dash]")).to_contain_text(re.compile("No order of yours counted.*recalled"))
    expect(visit("Flo").locator("[data-race=r]")).to_contain_text("You have taken over from Ben")


def test_an_order_from_a_fast_clock_counts_until_one_from_a_true_clock_replaces_it(sealed_gm, visit):
    sealed_gm.play()
    for order, fast in (("Overtake 1", 9000), ("Hold Line", 0)):
        page = visit("Ann", before=f"Date.now = () => {(time.time() + fast) * 1000}")
        sealed_gm.post(f"{order}.yaml", downloaded(choose(page, "r", order)).read_bytes())
        sealed_gm("resolve")
        expect(visit("Ann").locator("[data-part=receipt]")).to_contain_text(f"Your order counts: {order}")


def test_a_player_who_can_only_pass_in_secret_is_awaited_and_can_send_that(sealed_gm, visit):
    sealed_gm.play(Ann="Overtake 3, Hold Line")
    sealed_gm.play(Ann="Hold Line")
    for _ in range(3):
        sealed_gm.play()
    sealed_gm("deadline r 9 January 2037 18:00")
    page = visit("Ann")
    expect(page.locator("[data-part=receipt]")).to_contain_text("the race waits for you")
    assert offered(page) == ["Pass"]
    sealed_gm.post("ann.yaml", downloaded(choose(page, "r", "Pass")).read_bytes())
    sealed_gm("resolve")
    expect(visit("Ann").locator("[data-part=receipt]")).to_contain_text("Your order counts: Pass")
    sealed_gm.play()
    assert "Ann" not in sealed_gm.data()["history"][-1]["missed"]


def test_a_race_that_is_held_back_takes_an_order_or_a_plan_and_shows_no_position(sealed_gm, visit):
    sealed_gm.play()
    sealed_gm("hold r")
    sealed_gm.play(Ben="Overtake 1")
    page = visit("Ann")
    choose(page, "r", "Hold Line")
    page.get_by_text("Give it conditions").tap()
    page.locator('[data-part=plan] [data-id="0-0"]').select_option(label="behind Ben")
    expect(page.locator(".preview, .field")).to_have_count(0)
    sealed_gm("receive", downloaded(ready(page)))
    sealed_gm.play()
    assert sealed_gm.orders()["Ann"] == "Hold Line"


def test_with_no_race_running_a_wrong_key_is_not_greeted_as_its_owners(sealed_gm, visit):
    sealed_gm("abandon r --reason Snow")
    expect(visit("Ann").locator("#whose")).to_contain_text("Ann's")
    wrong = visit("Ann", sealed_gm.link("Ben").replace("#ben", "#ann"))
    expect(wrong.locator("#message")).to_contain_text("not the one")
    expect(wrong.locator("#whose")).to_be_empty()


def test_a_player_learns_of_a_secret_miss_and_of_each_order_that_lapsed(sealed_gm, visit):
    sealed_gm.play(Ben=7)
    expect(visit("Ann").locator("[data-part=happened]")).to_contain_text("No order of yours counted")
    expect(visit("Ben").locator("[data-part=happened]")).not_to_contain_text("No order of yours counted")
    for line in (
        "order r Ben Dip --turn 8",
        "order r Ben Pass --turn any",
        "reopen r 1 --reason Late",
        "handover r Cy --to Di",
    ):
        sealed_gm(line)
    expect(visit("Di").locator("#ended")).to_contain_text("You take over from Cy on turn 2")
    sealed_gm("resolve r --close 1")
    for order in ('"Dip" for turn 8', '"Pass" as a standing order'):
        expect(visit("Ben").locator("[data-part=receipt]")).to_contain_text(order)
    expect(visit("Di").locator("[data-race=r]")).not_to_contain_text("lapsed")


def test_a_downloaded_file_leaves_nothing_for_the_gm_to_read(sealed_gm, visit):
    page = visit("Ann")
    page.locator(".offer", has_text="Dip").first.tap()
    assert "in-tray" not in sealed_gm("receive", downloaded(ready(page)))


def come_back(gm, page):
    gm("build")
    page.evaluate("dispatchEvent(new Event('focus'))")


def test_an_order_goes_from_unsent_to_handed_over_to_on_file_to_played(sealed_gm, visit):
    sealed_gm.play(Ann=10)
    page = visit("Ann")
    line, main = page.locator("#overview span"), page.locator("main")
    send = choose(page, "r", "Hold Line", "Only once")
    expect(line).to_have_text("Chosen, but not sent yet")
    page.evaluate("() => { onclick = (event) => { event.preventDefault(); window.link = event.target.href } }")
    send.get_by_role("link", name="E-mail the GM").tap()
    expect(line).to_have_text("Handed to your mail program, and not on file yet")
    expect(main).not_to_contain_text("Not sent yet", use_inner_text=True)
    expect(send.get_by_role("button", name="Send again")).to_be_visible()
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("[localStorage.length, sessionStorage.length, document.cookie]") == [0, 0, ""]

    sealed_gm("receive", stdin=unquote(page.evaluate("link").partition("body=")[2]))
    come_back(sealed_gm, page)
    expect(line).to_have_text("Your order is in")
    expect(main).not_to_contain_text(re.compile("Not sent yet|Handed|Send again"), use_inner_text=True)

    sealed_gm.play()
    come_back(sealed_gm, page)
    expect(page.locator("[data-part=happened]")).to_contain_text("Your order was: Hold Line")
    expect(page.locator("#notices")).to_be_hidden()
    expect(page.locator(".press textarea")).to_have_value("")


@pytest.mark.parametrize("changed_again", [False, True])
def test_press_that_was_handed_over_is_not_put_back_in_the_box(sealed_gm, visit, changed_again):
    page = visit("Ann")
    sealed_gm("receive", downloaded(choose(page, "r", ["Hold Line"], "Only once")))
    if changed_again:
        choose(page, "r", ["Dip"], "Only once, I say")
    sealed_gm.play()
    come_back(sealed_gm, page)
    expect(page.locator("[data-part=turn]")).to_contain_text("Turn 2")
    sealed_gm("receive", downloaded(choose(page, "r", "Hold Line")))
    sealed_gm.play()
    assert [turn["press"] for turn in sealed_gm.data()["history"]] == [{"Ann": "Only once"}, {}]


def test_a_player_who_sends_for_a_turn_that_has_gone_is_told_and_keeps_their_press(sealed_gm, visit):
    page = visit("Ann")
    send = choose(page, "r", ["Dip"], "My long press")
    sealed_gm.play()
    sealed_gm("build")
    downloaded(send)
    expect(page.locator("#notices")).to_contain_text(re.compile("has moved on.*not published.*My long press", re.S))
    expect(page.locator(".press textarea")).to_have_value("")


def test_what_was_handed_over_goes_again_only_if_asked_and_never_replaces_a_newer_order(sealed_gm, visit):
    sealed_gm.new("dash", game="100m", players=FIVE)
    page = visit("Ann")
    not_yet_published = json.loads(sealed_gm.page("order/desk.json"))
    downloaded(choose(page, "dash", "3"))
    sealed_gm("receive", downloaded(choose(visit("Ann"), "dash", "5")))
    page.route("**/desk.json*", lambda route: route.fulfill(json=not_yet_published))
    assert "dash" not in downloaded(choose(page, "r", ["Dip"])).read_text()
    page.locator("[data-race=dash]").get_by_role("button", name="Send again").tap()
    again = downloaded(ready(page))
    assert "dash" in again.read_text()
    sealed_gm("receive", again)
    sealed_gm.play("dash")
    assert sealed_gm.orders("dash")["Ann"] == "5"


def test_a_plan_on_file_ticks_the_choice_that_counts_and_any_tile_can_be_tapped(sealed_gm, visit):
    sealed_gm("order r Ann Hold Line if leading, otherwise Save Energy --turn 2")
    sealed_gm.play(Ann=10)
    page = visit("Ann")
    expect(page.locator(".offer :checked")).to_have_value("Save Energy")
    for order in ("Save Energy", "Hold Line"):
        expect(choose(page, "r", order).locator("[data-part=order]")).to_have_text(re.compile(f": {order}$"))
    page.get_by_role("button", name="Do not send").tap()
    expect(page.locator("#send")).to_be_hidden()
    expect(page.locator(".offer :checked")).to_have_value("Save Energy")


def test_a_race_that_ends_says_how_the_player_did_and_links_to_it(sealed_gm, visit):
    for race in ("won", "out"):
        sealed_gm.new(race, game="100m", players=FIVE)
    sealed_gm.new("left")
    page = visit("Ann")
    sealed_gm("receive", downloaded(choose(page, "won", "5")))
    sealed_gm.finish("won")
    for _ in range(2):
        sealed_gm.play("out", Ann=10)
    sealed_gm.finish("out")
    sealed_gm("abandon r --reason Snow")
    choose(page, "left", ["Dip"])
    sealed_gm("handover left Ann --to Flo")
    for _ in range(3):
        sealed_gm.play("left")
    come_back(sealed_gm, page)
    told = {"won": r"You won in \d+\.\d+ s", "out": "disqualified", "r": "abandoned", "left": "no longer have a runner"}
    for race, words in told.items():
        line = page.locator("#ended li", has=page.locator(f'a[href="../races/{race}/index.html"]'))
        expect(line).to_contain_text(re.compile(words))
    expect(page.locator("main")).not_to_contain_text("Choose again")
    expect(visit("Ann").locator("#ended li")).to_have_count(3)


def test_a_finish_that_is_held_back_is_not_given_away(sealed_gm, visit):
    sealed_gm.play(Ann=0)
    sealed_gm("hold r")
    sealed_gm.finish()
    page = visit("Ann")
    expect(page.locator("#overview")).to_contain_text("No order can be sent just now")
    expect(page.locator("[data-part=turn]")).to_have_text("Held back")
    assert json.loads(sealed_gm.page("order/desk.json"))["ended"] == []


def test_press_with_no_order_says_what_it_needs(visit):
    page = visit("Ann")
    page.locator(".press textarea").fill("Hello")
    expect(page.get_by_text("Press goes with an order")).to_be_visible()
    choose(page, "r", ["Dip"])
    expect(page.get_by_text("Press goes with an order")).to_be_hidden()


def test_a_standing_order_is_spoken_of_only_where_it_can_be_used(sealed_gm, visit):
    sealed_gm.new("dash", game="100m", players=FIVE)
    sealed_gm("order r Ann Hold Line or else Pass --turn any")
    sealed_gm("order r Ben Increase Pace if leading --turn any")
    sealed_gm("order dash Ann 3 --turn any")
    expect(visit("Ann").locator("[data-race=r] [data-part=receipt]")).to_have_text("No order of yours counts yet.")
    sealed_gm.play(Ann=10, Ben=10)
    sealed_gm.play("dash")
    page = visit("Ann")
    expect(page.locator("#overview .needed b")).to_have_text(["Dash"])
    expect(page.locator("[data-race=r]")).to_contain_text("your standing order plays Hold Line")
    page.locator("[data-race=dash] [data-part=ahead] > summary").tap()
    assert "standing order" not in page.locator("[data-race=dash]").inner_text().replace("(standing order)", "")
    ben = visit("Ben")
    expect(ben.locator("#overview .needed")).to_have_count(2)
    expect(ben.locator("[data-race=r]")).to_contain_text("Nothing in your standing order can be played now")


def test_a_plain_page_knows_of_a_standing_order_once_it_has_been_played_and_until_it_lapses(gm, open_page):
    def needed():
        gm("build")
        line = open_page((gm.root / "site/order/index.html").as_uri() + "#ann").locator("#overview button")
        return line.get_attribute("class") == "needed"

    gm.new()
    gm("order r Ann Pass --turn any")
    gm.play()
    assert needed()
    gm.play()
    assert not needed()
    gm("reopen r 2 --reason Late")
    gm("resolve r --close 2")
    assert needed()


def test_news_of_this_turn_is_not_headed_as_last_turns(sealed_gm, visit):
    sealed_gm.play()
    sealed_gm("handover r Ben --to Flo")
    page = visit("Flo")
    expect(page.locator("[data-part=news]")).to_have_text("You have taken over from Ben.")
    expect(page.locator("[data-part=happened]")).not_to_contain_text("taken over")


def test_the_longest_choice_of_a_plan_fits_its_list_on_a_phone(sealed_gm, visit):
    page = visit("Ann")
    longest = max(page.locator('[data-turn="5"] option').all_text_contents(), key=len)
    plan(page, "r", 5, longest)
    room = page.locator('[data-turn="5"] [data-id="0"]').evaluate(
        """(list) => {
            const alone = list.cloneNode();
            alone.append(list.selectedOptions[0].cloneNode(true));
            Object.assign(alone.style, { position: "absolute", width: "auto" });
            list.after(alone);
            return list.offsetWidth - alone.offsetWidth;
        }"""
    )
    assert room >= 0, longest


def test_typing_goes_on_while_others_order_and_a_deadline_passes(sealed_gm, visit):
    page = visit("Ann")
    page.clock.install()
    page.reload()
    page.locator(".press textarea").press_sequentially("Half a")
    sealed_gm("order r Ben 7")
    sealed_gm("build")
    page.clock.set_system_time("2037-02-01")
    page.clock.fast_forward("02:00")
    expect(page.locator("#overview")).to_contain_text("The deadline has passed")
    expect(page.locator("[data-part=deadline]")).to_contain_text("it has passed")
    page.keyboard.type(" thought")
    expect(page.locator(".press textarea")).to_have_value("Half a thought")


def test_a_reopening_puts_away_what_was_chosen_and_handed_over(sealed_gm, visit):
    sealed_gm.play(Ann=10)
    page = visit("Ann")
    downloaded(plan(page, "r", 4, "Pass"))
    choose(page, "r", "Hold Line", "Keep me")
    sealed_gm("reopen r 1 --reason Late")
    sealed_gm("resolve r --close 1")
    come_back(sealed_gm, page)
    expect(page.locator("#notices")).to_contain_text(re.compile("The GM then reopened.*Keep me", re.S))
    expect(page.locator("#send")).to_be_hidden()
    expect(page.get_by_role("button", name="Send again")).to_have_count(0)


def test_an_older_copy_of_the_site_is_believed_only_if_it_lasts(sealed_gm, visit):
    older = sealed_gm.page("order/desk.json")
    sealed_gm.play()
    page = visit("Ann")
    page.clock.install()
    page.reload()
    older = json.loads(older) | {"at": "2020-01-01T00:00:00Z"}
    page.route("**/desk.json*", lambda route: route.fulfill(json=older))
    for wait, turn in (("02:00", "Turn 2"), ("15:00", "Turn 1")):
        with page.expect_response("**/desk.json*") as answer:
            page.clock.fast_forward(wait)
        answer.value.finished()
        page.wait_for_timeout(200)
        expect(page.locator("[data-part=turn]")).to_contain_text(turn)


def test_a_plain_page_does_not_vouch_for_a_second_order_and_says_once_that_it_was_lost(tmp_path, open_page):
    gm = GM(tmp_path / "club").init()
    gm.new()
    gm.new("dash", game="100m", players=FIVE)
    gm.play(Ann=10)
    gm("order r Ann Overtake 1")
    gm("build")
    with served(gm.root / "site") as address:
        page = open_page(f"{address}order/index.html#ann")
        downloaded(choose(page, "r", "Hold Line"))
        expect(page.locator("#overview .handed")).to_contain_text("cannot tell whether it has arrived")
        gm.play()
        gm("order dash Ann 4")
        come_back(gm, page)
        expect(page.locator("#notices")).to_contain_text("You handed over Hold Line. What was played was Overtake 1.")
        expect(page.locator("#overview b")).to_have_text(["Dash", "R"])
        gm.play()
        come_back(gm, page)
        expect(page.locator("#notices")).to_be_hidden()
