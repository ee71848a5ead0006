"""A variant on the order page, in Try it, in What if and in the pickers."""

from random import Random

import pytest
from playwright.sync_api import expect

import finishpost
from generator.disciplines import GAMES
from generator.disciplines.discipline import stored
from tests.support.browser import choose, downloaded, faults
from tests.support.practice import button, give, result
from tests.support.stored import on_disk
from tests.support.variants import ALL_CHANGED, random_numbers, zeros

pytestmark = pytest.mark.browser
DASH = {
    "game": "100m",
    "runners": ["Ann", "Ben"],
    "numbers": ALL_CHANGED["100m"],
    "turns": [{"Ann": 14, "Ben": 12}, {"Ann": 22, "Ben": 40}, {"Ann": "Respond", "Ben": "Burst at 60"}],
}
PICKED = """({ setup, view, orders }) => {
    const game = rules.game(setup);
    const fresh = () => games.part(game.slug, "picker")({ game, view, lane: 1 });
    const hints = orders.map((order) => {
        const picker = fresh();
        picker.set(order);
        return picker.read().about;
    });
    return [fresh().prompt, ...hints];
}"""


def site_page(gm, open_page, address):
    gm("build")
    return open_page(f"{(gm.root / 'site').as_uri()}/{address}", reduced_motion="reduce")


def test_the_order_page_takes_no_more_cards_than_the_race_allows_and_leads_to_its_rules(sealed_gm, open_page):
    sealed_gm.new(options="--number most_cards=2")
    sealed_gm("build")
    link = sealed_gm.link("Ann")
    page = open_page(on_disk(link, sealed_gm.root))
    expect(page.get_by_role("link", name="The whole rules")).to_have_attribute("href", "../races/r/rules.html")
    expect(page.get_by_text("2, in place of 10")).to_have_count(1)
    send = choose(page, "r", ["Dip", "Joker"])
    expect(page.locator('input[value="Refresh"]')).to_be_disabled()
    assert faults(page) == []
    sealed_gm.post("ann.yaml", downloaded(send).read_bytes())
    sealed_gm.play()
    sealed_gm("build")
    page.reload()
    expect(page.locator("[data-part=brief]")).to_contain_text("2, in place of 10")
    sealed_gm.finish()
    assert sealed_gm.data()["history"][0]["orders"]["Ann"] == "[Dip, Joker]"


def test_try_it_plays_a_turn_under_the_races_numbers(gm, open_page):
    gm("import r", gm.script(DASH | {"turns": DASH["turns"][:2]}))
    page = site_page(gm, open_page, "races/r/index.html")
    button(page, "Try it").tap()
    button(page, "Watch the turn").tap()
    button(page, "Skip").tap()
    gm.play()
    for times in gm.data()["splits"].values():
        expect(page.locator(".moves")).to_contain_text(f"{times['100']:.3f} s")
    winning = min(times["100"] for times in gm.data()["splits"].values())
    expect(page.locator("dialog .where")).to_have_text(f"Race clock {winning:.3f} s")
    notes = page.locator("dialog .notes")
    expect(notes).to_contain_text("Relax takes 0.013 s")
    expect(notes).to_contain_text(GAMES["100m"].under(DASH["numbers"]).differences[-1])


def test_what_if_agrees_with_a_variants_record_and_reruns_it_under_its_numbers(gm, open_page):
    gm("import r", gm.script(DASH))
    page = site_page(gm, open_page, "what-if/index.html#v=1&race=r")
    expect(page.locator("#agreed")).to_be_visible()
    page.locator(".turn-picker").get_by_role("button").first.tap()
    page.locator('button[data-lane="2"]').tap()
    give(page, "11")
    button(page, "To the result").tap()
    later = [{"Ben": 11}, *({"Ben": turn["Ben"]} for turn in DASH["turns"][1:])]
    assert finishpost.sandbox(DASH | {"turns": [{"Ann": 14, "Ben": 11}, *later]})["disqualified"] == ["Ann"]
    assert result(page) == {1: 0, 2: 1}


def test_the_pickers_hints_are_the_order_pages_under_any_numbers_and_rulings(gm, open_page):
    page, compared = site_page(gm, open_page, "play/index.html"), set()
    for seed in range(20):
        chance, game_id = Random(seed), ("100m", "800m")[seed % 2]
        discipline = GAMES[game_id].under(zeros(game_id) if seed >= 16 else random_numbers(chance, game_id))
        rulings = {name: chance.choice(values) for name, values in discipline.rulings.items()}
        game = discipline.game(game_id, rulings)
        setup, state = {"game": game_id, "rulings": rulings, "numbers": discipline.changed}, game.start(8)
        while 1 in game.to_move(state):
            form = discipline.form(game, view := game.view(state, 1), 1)
            # The picker words a choice of cards, and a Refresh's target, in its own way.
            offers = [one for one in form.offers if game.turn_name(state) != "1" and "Refresh" not in one.order]
            asked = {"setup": setup, "view": stored(view), "orders": [one.order for one in offers]}
            prompt, *hints = page.evaluate(PICKED, asked)
            assert hints == [one.hint for one in offers]
            assert game_id != "100m" or prompt == form.prompt
            compared.update(hints)
            orders = {
                lane: game.npc_order(state, lane, lambda _, n, c=chance: c.randrange(n)) for lane in game.to_move(state)
            }
            state, _ = game.resolve(state, orders)
    assert any("counting saved energy" in hint for hint in compared)
