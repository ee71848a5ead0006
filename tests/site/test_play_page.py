"""Racing on the Play page, in a real browser."""

import gzip
import json
import re
from itertools import product
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import finishpost
from engine.game import Event
from tests.support.practice import (
    DASH,
    HEAD,
    SEEDED,
    assert_sound,
    button,
    code,
    finish,
    give,
    go_on,
    result,
    saved,
    skip,
    start,
    take_the_hint,
)

pytestmark = pytest.mark.browser
HEARD = "() => [...document.querySelectorAll('[role=log] p')].map((line) => line.textContent)"
PASSES = ".".join("0" * 8)
# Lane 2 is boxed behind lane 1, with lane 3 outside. Everyone else is far behind.
HANDS = "a.abcdfhj.abcdefg." + ".".join(["abcdefghij"] * 5)
FIRST_LINK = (
    "v=1&game=800m&level=club&seed=5&ruling=refresh.all&lane=2Zo%C3%AB+Lee&turns="
    "a.abcdfhj.abcdefg.0.abcdefghij.abcdefghij.abcdefghij.abcdefghij-0.d.a.0.i.0.0.0-0.ja.e.0.0.0.0.b-0.h.0.0.0.0.0.jh-"
    "0.a.0.0.0.0.0.0-0.0.0.0.0.0.0.0-0.0.0.0.0.0.0.0-0.c.g.0.g.0.0.c&check=1lm7wyf"
)
FIRST_DASH = (
    "v=1&game=100m&level=champion&seed=77&lane=3&turns=4.4.10.4.4.4.4.4-9.9.10.8.7.6.5.4-"
    "25.26.27.28.29.30.31.35-x.r.b60.v70.b90.v50.x.r&check=igggzd"
)


def refereed(page):
    """The places that the engine gives for the orders that were played."""
    race = saved(page)
    names = {str(lane): f"Lane {lane}" for lane in range(1, 9)}
    turns = [{names[lane]: order for lane, order in turn.items()} for turn in race["turns"]]
    file = {"game": race["game"], "runners": list(names.values()), "rulings": race["rulings"], "turns": turns}
    places = finishpost.sandbox(file)["places"]
    return {int(lane): places.get(name) or 0 for lane, name in names.items()}


def test_two_taps_from_the_home_page_a_race_is_on_which_needs_no_more_network(open_page, play_site):
    page, loaded = open_page(play_site + "index.html", before=SEEDED % 1), []
    page.on("request", lambda request: loaded.append(request.url))
    page.get_by_role("link", name="Race now").tap()
    page.locator(".races button").first.tap()
    expect(button(page, "Run with 7 cards")).to_be_in_viewport()
    assert sum(len(gzip.compress(urlopen(address).read())) for address in loaded) < 150_000
    page.context.set_offline(True)
    finish(page)
    assert result(page) == refereed(page)


@pytest.mark.parametrize("distance", ["100 m", "800 m", "1500 m"])
def test_a_race_by_touch_from_disk_ends_as_the_engine_says_with_the_track_always_in_view(
    open_page, play_club, distance
):
    page = open_page((play_club.root / "site/play/index.html").as_uri(), before=SEEDED % 3)
    page.set_viewport_size({"width": 320, "height": 568})
    start(page, distance, "Club runners")
    while not page.locator(".result-sheet").count():
        expect(page.locator(".track")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".order-form .primary")).to_be_in_viewport(ratio=0.99)
        take_the_hint(page)
        skip(page)
    assert result(page) == refereed(page)
    page.locator(".result tr").last.scroll_into_view_if_needed()
    expect(page.locator(".track")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("distance", ["100 m", "800 m"])
def test_a_race_by_keyboard_alone(play, distance):
    def reach(selector):
        for _ in range(30):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    page = play()
    reach(f".races [data-game='{distance.replace(' ', '')}']")
    page.keyboard.press("Enter")
    page.locator(".order-form").wait_for()
    while not page.locator(".result-sheet").count():
        if page.locator(".order-form").count():
            reach(".order-form input")
            page.keyboard.press("Space")
            while page.locator(".order-form .primary").is_disabled():
                page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
        feed = page.locator(".feed").element_handle()
        reach(".dock .primary")
        page.keyboard.press("Enter")
        page.wait_for_function("feed => !feed.isConnected", arg=feed)
    assert result(page) == refereed(page)
    expect(page.locator(".result-sheet h3")).to_be_focused()


@pytest.mark.parametrize(
    ("distance", "picks"), [("800 m", [[], ["joker", "dip"]]), ("100 m", [["9"], ["28"], ["Relax"]])]
)
def test_every_screen_fits_a_phone_and_passes_axe_in_both_themes(play, distance, picks):
    page = play()
    start(page, distance)
    for pick in picks:
        for one in pick:
            page.locator(f'.order-form input[value="{one}"]:visible').last.tap()
        assert_sound(page)
        give(page)
        skip(page)
    finish(page)
    assert_sound(page)
    go_on(button(page, "Watch it"))
    button(page, "Pause").tap()
    assert_sound(page)
    button(page, "Back to the choice").tap()
    page.get_by_label("Friends").check()
    assert_sound(page)


def test_any_race_under_any_rulings_is_told_in_whole_sentences_offered_in_full_and_kept_by_its_link(play):
    found = play().evaluate(Path(__file__).with_name("any_practice_race.js").read_text(encoding="utf-8"), 90)
    kinds = {kind.__name__ for kind in Event.__subclasses__()} - {"Overruled"}
    assert (found["faults"], set(found["met"])) == ([], kinds)


def test_a_card_that_cannot_be_played_is_greyed_and_says_why(resume):
    page = resume(HANDS, *[PASSES] * 4)
    barred = page.locator(".playing-card.barred")
    expect(barred).to_have_text(["Overtake 3 Too late", "Increase Pace Front row only", "Refresh None spent"])
    barred.first.tap()
    expect(page.locator(".about")).to_have_text("Overtake 3 cannot be played after turn 5.")
    expect(page.locator(".order-form .primary")).to_be_disabled()
    page.get_by_role("radio", name="Joker").tap()
    expect(page.locator(".chips .barred")).to_have_text(["Overtake 3", "Increase Pace", "Refresh"])


def test_the_joker_can_refresh_any_spent_card(resume):
    page = resume(HANDS, "0.d.0.0.0.0.0.0", "0.c.0.0.0.0.0.0")
    give(page, "joker", "refresh", "save-energy")
    skip(page)
    assert saved(page)["turns"][-1]["2"] == "Joker as Refresh Save Energy"


def test_boxing_is_taught_when_it_first_matters_and_only_then(resume):
    page = resume(HANDS)
    expect(page.locator(".lesson")).to_contain_text("You are boxed")
    page.get_by_role("radio", name="Overtake 1").tap()
    expect(page.locator(".about")).to_contain_text("you stay boxed in")
    give(page)
    skip(page)
    page.evaluate("localStorage.removeItem('finishpost-play-race')")
    page.reload()
    expect(page.locator(".strip h2")).to_contain_text("Turn 2 of 8")
    expect(page.locator(".lesson")).to_contain_text("Runners side by side are a row")


def test_a_screen_reader_hears_every_move_addressed_to_the_player_even_when_skipped(resume):
    page = resume(HANDS)
    give(page, "save-energy")
    skip(page)
    heard, names = page.evaluate(HEARD), page.locator(".runners bdi").all_text_contents()
    assert "Save Energy: You save energy. That makes 1 saved for the next card." in heard
    acting = [line.split(": ")[-1].split()[0] for line in heard]
    assert (len(names), set(names) - set(acting)) == (8, set())


def test_the_result_says_why_the_same_card_won_for_one_runner_and_not_for_another(resume):
    # Lanes 3 and 4 go by on the last turn, and lane 2 has the strength to pass only one of them.
    rest = ".abcdefghij" * 4
    saving = "0.0.d.d.0.0.0.0"
    page = resume(f"abcdefghij.c.acd.abcd{rest}", *[PASSES] * 5, saving, "0.c.c.c.0.0.0.0")
    expect(page.locator(".verdict").first).to_contain_text("with Overtake 1 and 1 saved energy")
    expect(page.locator(".verdict").last).to_contain_text("your Overtake 1 took you past")
    assert result(page)[2] == 2
    page.get_by_role("link", name="What went wrong?").tap()
    expect(page.get_by_role("radio", name="You")).to_be_checked(timeout=60_000)


def test_the_hint_is_the_champions_order(resume):
    page = resume(HANDS, PASSES)
    champions = page.evaluate("""() => {
        const { game, race } = rules.replay(raceCode.script(raceCode.read(localStorage['finishpost-play-race'])));
        return slices.finish(rivals.think("champion", { game, view: game.view(race, 2), lane: 2, seed: 5 }));
    }""")
    take_the_hint(page)
    skip(page)
    assert saved(page)["turns"][-1]["2"] == champions


def test_the_first_game_is_one_tap_with_open_hands_and_the_first_cards(play):
    page = play()
    go_on(button(page, "John Walker's first game"))
    page.get_by_role("checkbox", name="Save Energy").tap()
    give(page)
    skip(page)
    race = saved(page)
    assert (race["game"], race["rulings"]) == ("1500m", {"hands": "open", "selection": "first-n"})
    assert race["turns"][0][next(iter(race["people"]))] == "3"
    expect(page.locator(".open-hands li")).to_have_count(7)
    expect(page.locator(".open-hands li").first).to_be_in_viewport()
    page.set_viewport_size({"width": 640, "height": 320})
    expect(page.get_by_text("Hands are open")).to_be_in_viewport()
    assert all("Holds" in facts for facts in page.locator(".runners small").all_text_contents())


def test_a_ruling_from_the_fold_is_raced_and_changes_the_cards_words(play):
    page = play()
    page.get_by_text("Other rulings").tap()
    page.get_by_label("Passing a row costs 1 for each runner").check()
    page.get_by_label("Relax takes 0.01 s off before every block").check()
    start(page, "1500 m")
    page.get_by_role("checkbox", name="Overtake 2").tap()
    expect(page.locator(".about")).to_contain_text("Pass up to 2 runners")
    assert saved(page)["rulings"] == {"overtake_unit": "runner"}


def at_the_tactic(resume, **options):
    """With Relax picked, and the clock in the test's hands."""
    page = resume("9.9.9.9.9.9.9.9", "26.27.28.29.30.31.32.33", head=DASH, **options)
    page.locator(".order-form").wait_for()
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.get_by_role("radio", name="Relax").tap()
    return page


def dash(resume, **options):
    page = at_the_tactic(resume, **options)
    page.locator(".order-form .primary").tap()
    page.clock.run_for(20)  # The turn begins after the next frame.
    return page, lambda: float(page.locator(".where span").inner_text().split()[0])


def test_the_100_m_is_run_at_its_real_pace_and_can_be_paused_and_hurried(resume):
    page, clock = dash(resume, reduced_motion="no-preference")
    page.clock.run_for(1000 + 3000)
    assert clock() == pytest.approx(3, abs=0.1)
    button(page, "Pause").tap()
    page.clock.run_for(2000)
    assert clock() == pytest.approx(3, abs=0.1)
    button(page, "Hurry").tap()
    page.clock.run_for(2000)
    assert clock() == pytest.approx(9, abs=0.2)


def test_with_reduced_motion_runners_are_only_ever_drawn_at_a_mark(resume):
    page, clock = dash(resume)
    seen = set()
    while not page.locator(".result-sheet").count():
        page.clock.run_for(300)
        seen.add(clock())
        assert page.evaluate("document.getAnimations().length") == 0
    assert 7 <= len(seen) <= 9


def test_a_reload_keeps_the_race_even_during_a_turn_and_the_tally_counts_it_once(play):
    page = play()
    start(page, "800 m")
    give(page)
    skip(page)
    give(page, "save-energy")
    page.wait_for_function("() => raceCode.read(localStorage['finishpost-play-race']).turns.length === 2")
    page.reload()
    expect(page.locator(".strip h2")).to_contain_text("Turn 3 of 8")
    expect(page.locator(".playing-card")).to_have_count(6)
    page.go_back()
    go_on(button(page, "Carry on with your 800 m"))
    finish(page)
    places, (lane,) = result(page), map(int, saved(page)["people"])
    page.reload()
    page.locator(".result-sheet").wait_for()
    assert result(page) == places
    button(page, "Back to the choice").tap()
    expect(page.locator("#tally td")).to_have_text(["1", str(int(places[lane] == 1)), str(int(places[lane] <= 3))])
    expect(page.get_by_label("Random NPCs")).to_be_checked()


def test_a_disqualified_player_sees_the_race_out(resume):
    page = resume(*["4.10.4.4.4.4.4.4"] * 2, head=DASH)
    skip(page)
    assert (result(page)[2], result(page)) == (0, refereed(page))


def test_friends_pass_the_phone_and_no_hand_or_order_is_left_for_the_next(play):
    page = play()
    page.get_by_label("Friends").check()
    page.clock.install()
    page.get_by_label("Player A").fill("<i>Ann</i>")
    start(page, "800 m")
    lanes = {name: lane for lane, name in saved(page)["people"].items()}
    hands = {"<i>Ann</i>": ["dip"], "Player B": ["hold-line"]}
    for turn in range(1, 9):
        for name in sorted(lanes, key=lanes.get):
            expect(page.locator(".hand-over h3")).to_contain_text(name)
            assert not page.locator(".playing-card, .marker.you, .aim").count()
            assert "Holds" not in page.locator(".runners").text_content()
            if turn == 2:
                assert_sound(page)
                page.reload()
            page.clock.fast_forward(400)
            button(page, f"I am {name}").tap()
            assert page.locator(".runners").text_content().count("Holds") == (turn > 1)
            assert page.locator(".lesson").count() or turn > 1
            give(page, *(hands[name] if turn < 3 else ["pass"]))
        page.clock.fast_forward(400)
        go_on(button(page, "Play the turn"))
        skip(page)
    assert [saved(page)["turns"][1][lane] for lane in map(lanes.get, hands)] == ["Dip", "Hold Line"]
    assert result(page) == refereed(page)
    assert page.evaluate("localStorage['finishpost-play-tally']") is None


def test_eight_can_play_and_no_more(play):
    page = play()
    page.get_by_label("Friends").check()
    while button(page, "Add a player").is_enabled():
        button(page, "Add a player").tap()
        page.keyboard.type("Sam")
    start(page, "100 m")
    sams = ["Sam", *(f"Sam {letter}" for letter in "BCDEF")]
    assert sorted(saved(page)["people"].values()) == ["Player A", "Player B", *sams]


def test_a_friend_follows_a_link_to_watch_the_race_and_then_takes_it_on(play):
    mine = play(seed=4)
    start(mine, "100 m", "Club runners")
    finish(mine)
    mine.get_by_label("Your name").fill("<img src=x>&$1\ue001")
    link = mine.get_by_label("The link").input_value()

    page = play("#" + link.partition("#")[2], seed=9)
    expect(page.locator(".recap bdi")).to_have_text("<img src=x>&$1")
    assert_sound(page)
    go_on(button(page, "Watch it"))
    skip(page)
    assert (result(page), page.evaluate("localStorage['finishpost-play-race']")) == (result(mine), None)
    go_on(button(page, "Take it on"))
    finish(page)
    assert saved(page)["turns"] == saved(mine)["turns"]
    expect(page.locator(".result-sheet")).to_contain_text("From this lane <img src=x>&$1 was")
    expect(page.locator(".result-sheet")).to_contain_text("Honours are even")


@pytest.mark.parametrize(
    ("link", "orders"),
    [
        (FIRST_LINK, {(0, "2"): "[Overtake 3, Overtake 2, Overtake 1, Save Energy, Increase Pace, Refresh, Joker]",
                      (0, "4"): "0", (1, "4"): "Pass", (2, "2"): "Joker as Overtake 3", (3, "8"): "Joker as Refresh"}),
        (FIRST_DASH, {(0, "3"): "10", (3, "1"): "Relax", (3, "2"): "Respond", (3, "3"): "Burst at 60",
                      (3, "4"): "Reserve until 70"}),
    ],
    ids=["800m", "100m"],
)  # fmt: skip
def test_links_of_version_1_are_read_as_they_always_were(play, link, orders):
    page = play(f"#{link}).")  # As a message might leave it.
    expect(button(page, "Take it on")).to_be_visible()
    race = page.evaluate("link => raceCode.read(link)", link)
    assert {(turn, lane): race["turns"][turn][lane] for turn, lane in orders} == orders
    assert page.evaluate("race => raceCode.write(race)", race) == link


def test_a_bad_link_gets_a_plain_message_and_a_fresh_race(play):
    whole = ("turns", "-".join([HANDS, *[PASSES] * 7]))
    impossible = [
        code(*HEAD, whole),
        code(*HEAD, ("lane", 9), whole),
        code(*HEAD, ("lane", 2), ("ruling", "__proto__.x"), whole),
        code(*HEAD, ("lane", 2), ("turns", f"{whole[1]}-{PASSES}")),
        code(*HEAD, ("lane", 2), ("turns", whole[1][:-15] + "a.a.a.a.a.a.a.a")),
        code(*HEAD, ("lane", 2), ("turns", "<b>")),
        code(("v", 1), ("game", "5000m"), *HEAD[2:], ("lane", 2), whole),
        code(*HEAD[:2], ("level", "toString"), ("seed", 5), ("lane", 2), whole),
    ]
    links = {
        FIRST_LINK[:-30]: "cut short or altered",
        FIRST_LINK.replace("seed=5", "seed=6"): "cut short or altered",
        "%E0%A4%A": "cut short or altered",
        FIRST_LINK + "x" * 100_000: "too long",
        "v=3&anything": "newer finishpost",
        code(*HEAD, ("lane", 2), ("turns", HANDS)): "not finished",
        **dict.fromkeys(impossible, "could not have been run"),
    }
    page = play()
    for link, message in links.items():
        page.evaluate("link => { document.querySelector('#trouble').textContent = ''; location.hash = link; }", link)
        expect(page.get_by_role("alert")).to_contain_text(message)
    start(page, "800 m")
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.locator(".playing-card")).to_have_count(10)


@pytest.mark.parametrize(
    ("key", "text"),
    [("race", "{"), ("race", "v=9"), ("tally", '{"800m npc": {"races": "<b>"}}'), ("tally", "[1"), ("settings", "7")],
)
def test_broken_storage_gets_a_plain_message_and_a_fresh_race(play, key, text):
    page = play("#race", before=f"localStorage['finishpost-play-{key}'] = {json.dumps(text)};")
    expect(page.get_by_role("alert")).to_contain_text(f"Your saved {key}")
    start(page, "100 m")
    finish(page)
    assert result(page) == refereed(page)


def test_a_browser_that_stores_nothing_says_so_and_still_races(play):
    page = play(before="Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No'); } });")
    start(page, "100 m")
    expect(page.get_by_role("alert")).to_contain_text("not saving anything")
    finish(page)
    assert len(result(page)) == 8


def test_without_javascript_the_page_says_what_it_needs(open_page, play_site):
    page = open_page(play_site + "play/index.html", java_script_enabled=False)
    assert "needs JavaScript" in page.locator("main").inner_text()
    expect(page.locator("#menu")).to_be_hidden()


def test_a_link_is_read_with_whatever_a_message_leaves_after_it(play, play_site):
    page = play()
    for tail in (" Can you beat my 100 m?", "\nCan you beat my 100 m?", "%0ACan%20you", '>"', "…"):
        page.goto("about:blank")
        page.goto(f"{play_site}play/index.html#{FIRST_DASH}{tail}")
        expect(button(page, "Take it on")).to_be_visible()
    asked = [("v", 1), ("practice", FIRST_DASH)]
    links = {code(*asked, ("change", "tactic.3.Respond")): ".supposing", f"{urlencode(asked)}&show=wrong": ".chances"}
    for (link, shown), tail in product(links.items(), (".", ").", " What if you had chosen Respond?")):
        page.goto("about:blank")
        page.goto(f"{play_site}what-if/index.html#{link}{tail}")
        expect(page.locator(f"{shown}, .working")).to_be_visible()


def test_a_100_m_challenge_between_equal_places_is_settled_by_the_times(play):
    theirs = "9.9.0.9.9.9.9.9-26.27.25.29.30.31.32.33-x.x.b40.x.x.x.x.x"
    page = play("#" + code(*DASH, ("lane", "3Zoe"), ("turns", theirs)))
    their_time = re.fullmatch(r"3Zoe finished 8th in (\S+)\ss\.", page.locator(".recap").text_content())[1]
    go_on(button(page, "Take it on"))
    for orders, verdict in ((theirs.replace("9.0.9", "9.1.9"), "You did better!"), (theirs, "Honours are even.")):
        mine = code(*DASH, ("lane", 3), ("turns", orders), ("beat", "8Zoe"), ("time", saved(page)["beat"]["time"]))
        page.evaluate("code => { localStorage['finishpost-play-race'] = code; location.hash = 'race'; }", mine)
        page.reload()
        expect(page.locator(".lesson")).to_contain_text(f"Zoe was 8th in {their_time} s, and you were 8th in ")
        expect(page.locator(".lesson")).to_contain_text(verdict)


@pytest.mark.parametrize("across", [0.4, 0.9], ids=["over Hurry", "over Skip"])
def test_a_double_tap_on_the_order_button_neither_skips_nor_hurries(resume, across):
    page = at_the_tactic(resume)
    box = page.locator(".order-form .primary").bounding_box()
    spot = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
    for _ in range(2):
        page.touchscreen.tap(*spot)
        page.clock.run_for(150)
    expect(button(page, "Hurry")).to_have_attribute("aria-pressed", "false")
    page.clock.run_for(500)
    assert page.locator(".feed").count() == 1
    page.touchscreen.tap(*spot)
    page.clock.run_for(200)
    expect(page.locator(".result-sheet, [aria-pressed=true]")).to_be_visible()


@pytest.mark.parametrize("size", [(320, 568), (640, 320), (844, 390), (1200, 700)])
def test_a_finish_has_the_link_and_the_club_in_sight_and_its_notes_clear_of_the_track(resume, size):
    page = resume(HANDS, *[PASSES] * 7, permissions=["clipboard-read", "clipboard-write"])
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    join = page.get_by_role("link", name="Join the club")
    for control in (button(page, "Challenge a friend"), join):
        expect(control).to_be_in_viewport(ratio=0.99)
    button(page, "Challenge a friend").tap()
    expect(page.get_by_text("The link is copied")).to_be_in_viewport()
    link = page.evaluate("navigator.clipboard.readText()")
    assert page.evaluate("text => raceCode.read(text)", link.partition("#")[2]) == saved(page)

    page.get_by_text("Rulings in force").click()
    on_top = """(line) => {
        line.scrollIntoView({ block: "center" });
        const { x, y, height } = line.getBoundingClientRect();
        return line.contains(document.elementFromPoint(x + 5, y + height / 2));
    }"""
    assert page.locator(".notes .rulings li").nth(2).evaluate(on_top)
    join.tap()
    expect(page.get_by_role("heading", name="Waiting lists")).to_be_visible()


def test_names_of_twenty_wide_letters_and_small_print_can_be_read_on_the_narrowest_phone(resume):
    page = resume(lanes=[f"{lane}{'W' * 20}" for lane in "12"])
    button(page, "I am").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    go_on(button(page, "I am"))
    assert page.get_by_text("By turn 5").evaluate("(one) => parseFloat(getComputedStyle(one).fontSize)") > 11
    named = code(*HEAD, *(("lane", f"{lane}{'W' * 20}") for lane in "12"), ("turns", "-".join([HANDS, *[PASSES] * 7])))
    page.evaluate("link => (location.hash = link)", named)
    assert_sound(page)
    go_on(button(page, "Watch it"))
    skip(page)
    assert_sound(page)
