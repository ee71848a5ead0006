"""No practice race is lost unasked, and each counts once, with any number of tabs."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.practice import (
    DASH,
    NEXT,
    another_tab,
    button,
    code,
    finish,
    give,
    go_on,
    play_a_turn,
    races_counted,
    saved,
    skip,
    start,
)

pytestmark = pytest.mark.browser
OPENING = ("9.9.9.9.9.9.9.9", "26.27.28.29.30.31.32.33")
CHALLENGE = code(*DASH, ("lane", "3Zoe"), ("turns", "-".join([*OPENING, "x.x.x.x.x.x.x.x"])))
SAVED = """() => (localStorage["finishpost-play-race"] ?? "").split("\\n").filter(Boolean).map(raceCode.read)
    .map((race) => [raceCode.idOf(race), { turns: race.turns, over: raceCode.isOver(race) }])"""


def pick(page, order):
    """In a stale tab, whose order is not played."""
    give(page, order)
    expect(page.get_by_role("alert")).to_be_visible()


def test_a_stale_tab_neither_rewinds_a_race_nor_counts_it_again(resume):
    page = resume(OPENING[0], head=DASH)
    stale, staler = another_tab(page, page.url), another_tab(page, page.url)
    give(page, "30")
    skip(page)
    pick(stale, "25")
    expect(stale.locator(".strip h2")).to_contain_text("The last 60 m")
    give(stale, "Respond")
    skip(stale)
    pick(staler, "35")
    page.evaluate("dispatchEvent(new Event('focus'))")
    for tab in (page, staler):
        tab.locator(".result-sheet").wait_for()
    assert ([turn["2"] for turn in saved(page)["turns"]], races_counted(page)) == (["9", "30", "Respond"], 1)


def test_another_race_or_a_challenge_leaves_an_unfinished_race_to_carry_on(resume, play_site):
    page = resume(*OPENING, head=DASH)
    other = another_tab(page, f"{play_site}play/index.html#{CHALLENGE}")
    go_on(button(other, "Take it on"))
    play_a_turn(other)
    button(other, "Back to the choice").tap()
    for seed in range(10, 18):  # More than are kept of races that nobody began.
        other.evaluate("seed => { crypto.getRandomValues = (into) => into.fill(seed); }", seed)
        start(other, "800 m")
        button(other, "Back to the choice").tap()
    expect(button(other, "Carry on")).to_contain_text("Taking on Zoe")
    other.get_by_text("1 more unfinished race").tap()
    go_on(button(other, "Carry on with your 100 m against random NPCs, turn 3"))
    other.reload()
    expect(other.locator(".strip h2")).to_contain_text("The last 60 m")


def test_a_race_is_given_up_only_after_a_question_and_no_other_tab_brings_it_back(resume, play_site):
    page = resume(*OPENING, head=DASH)
    menu = another_tab(page, f"{play_site}play/index.html")
    menu.once("dialog", lambda question: question.dismiss())
    button(menu, "Give up").tap()
    assert len(menu.evaluate(SAVED)) == 1
    menu.once("dialog", lambda question: question.accept())
    go_on(button(menu, "Give up"))
    pick(page, "Relax")
    expect(page.locator("#menu")).to_be_visible()
    assert (page.evaluate(SAVED), races_counted(page)) == ([], 0)


def test_friends_who_go_back_on_the_first_turn_can_carry_on_after_a_reload(play):
    page = play()
    page.get_by_label("Friends").check()
    page.get_by_label("Player A").fill("Ann")
    page.reload()
    expect(page.get_by_label("Friends")).to_be_checked()
    start(page, "100 m")
    go_on(button(page, "I am"))
    give(page, "7")
    button(page, "Back to the choice").tap()
    page.reload()
    expect(page.get_by_label("Friends")).to_be_checked()
    go_on(button(page, "Carry on with your 100 m"))
    race = saved(page)
    (waiting,) = race["people"].keys() - race["given"].keys()
    expect(button(page, f"I am {race['people'][waiting]}")).to_be_visible()
    assert (sorted(race["people"].values()), list(race["given"].values())) == (["Ann", "Player B"], ["7"])


class Player:
    """Taps at random in two tabs."""

    def __init__(self, tabs, menu, chance):
        self.tabs, self.menu, self.chance = tabs, menu, chance

    def step(self):
        tab = self.chance.choice(self.tabs)
        is_racing = tab.locator(".order-form").count()
        action = self.order if is_racing and self.chance.random() < 0.65 else self.chance.choice(self.diversions)
        action(tab)
        tab.locator(f"#menu:visible, {NEXT}, .feed, .panel h3").first.wait_for()
        if tab.locator(".feed").count():
            skip(tab)

    @property
    def diversions(self):
        return [self.start, self.take_on, self.join_the_other, self.join_the_other, self.reload, self.come_back]

    def order(self, tab):
        tiles = tab.locator(".order-form input")
        tiles.nth(self.chance.randrange(tiles.count())).tap()
        give(tab)

    def visit(self, tab, address):
        tab.goto("about:blank")
        tab.goto(address)

    def start(self, tab):
        self.visit(tab, self.menu)
        tab.evaluate("seed => { crypto.getRandomValues = (into) => into.fill(seed); }", self.chance.randrange(10**9))
        start(tab, "100 m")

    def take_on(self, tab):
        self.visit(tab, f"{self.menu}#{CHALLENGE}")
        go_on(button(tab, "Take it on"))

    def join_the_other(self, tab):
        self.visit(tab, next(other.url for other in self.tabs if other is not tab))

    def reload(self, tab):
        tab.reload()

    def come_back(self, tab):
        tab.evaluate("dispatchEvent(new Event('focus'))")


@pytest.mark.parametrize("seed", range(3))
def test_whatever_two_tabs_do_no_race_is_lost_or_rewound_and_each_counts_once(play, seed):
    page = play()
    player = Player([page, another_tab(page, page.url)], page.url, random.Random(seed))
    before, finishes = {}, 0
    for _ in range(35):
        player.step()
        now = dict(page.evaluate(SAVED))
        for name, race in before.items():
            if race["turns"] and not race["over"]:
                assert now[name]["turns"][: len(race["turns"])] == race["turns"]
            elif race["over"] and name in now:
                assert now[name]["turns"] in (race["turns"], []), "only a challenge starts again, and from the start"
        finishes += sum(race["over"] and not before.get(name, {}).get("over") for name, race in now.items())
        assert races_counted(page) == finishes
        before = now

    page.goto(player.menu)
    unfinished = sum(bool(race["turns"]) and not race["over"] for race in before.values())
    expect(page.locator("#unfinished .primary")).to_have_count(unfinished)
    for _ in range(unfinished):
        go_on(button(page, "Carry on").first)
        finish(page)
        button(page, "Back to the choice").tap()
    assert races_counted(page) == finishes + unfinished > 1
