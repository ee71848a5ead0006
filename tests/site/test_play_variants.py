"""The club's variants on the Play page, and their links."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import finishpost
from tests.support.gm import GM
from tests.support.practice import SEEDED, assert_sound, button, code, finish, give, go_on, result, saved, skip, start

pytestmark = pytest.mark.browser
KICK = {"name": "b-x. <i>Kick</i>", "proposed_by": "Ann", "changes": {40: 0.02, 80: -0.09}}
CHEAP = {
    "title": "Cheap <b>starts</b>",
    "game": "100m",
    "description": "Less hangs on the gun.",
    "numbers": {"slow_start": 0.015, "highest_start": 12},
    "rulings": {"relax": "every-block"},
    "tactics": [KICK],
}
SMALL = {"title": "Small hands", "game": "800m", "numbers": {"most_cards": 5}}
SECOND_VERSION = [
    *[("v", 2), ("game", "100m"), ("level", "npc"), ("seed", 5), ("title", "Cheap starts")],
    *[("number", "highest_start.12"), ("number", "slow_start.0.015"), ("tactic", "20.0.0.0.-90.0.-5.Kick")],
    *[("lane", "2Zoë"), ("turns", "12.12.3.4.5.6.7.8-26.27.28.29.30.31.32.33-x.t0.x.x.x.x.x.r")],
]


@pytest.fixture(scope="module")
def menu(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("variants") / "club").init()
    folder = gm.root / "games/_variants"
    folder.mkdir()
    for name, variant in {"cheap": CHEAP, "small": SMALL, "broken": SMALL | {"numbers": {"most_cards": 50}}}.items():
        (folder / f"{name}.yaml").write_text(json.dumps(variant))
    gm.attempt("build")
    return (gm.root / "site/play/index.html").as_uri()


def run_with_the_kick(page):
    while not page.locator(".tactics").count():
        page.locator(".numbers input").nth(6).tap()
        give(page)
        skip(page)
    page.get_by_role("radio", name="Kick").tap()
    expect(page.locator(".about")).to_contain_text("Pace +0.020 s at 40 m, -0.090 s at 80 m.")
    give(page)
    skip(page)


def test_a_variant_says_how_it_differs_runs_as_the_referee_would_and_its_link_works_on_any_site(open_page, menu, play):
    page = open_page(menu, before=SEEDED % 1, reduced_motion="reduce")
    expect(page.locator("#variants h3")).to_have_text([CHEAP["title"], "Small hands"])
    expect(page.locator("#variants .card").first.locator("li")).to_have_count(4)
    expect(page.locator("#variants")).to_contain_text("0.015, in place of 0.025")
    assert_sound(page)
    go_on(button(page, "Run 100 m : Cheap"))
    expect(page.locator(".preface")).to_contain_text("is a variant, and not John Walker's own game")
    expect(page.locator(".numbers input")).to_have_count(13)
    run_with_the_kick(page)

    turns = [{f"Lane {lane}": order for lane, order in turn.items()} for turn in saved(page)["turns"]]
    terms = {key: CHEAP[key] for key in ("game", "numbers", "rulings")} | {"tactics": [KICK | {"ratified_by": "Ben"}]}
    refereed = finishpost.sandbox({**terms, "runners": [f"Lane {n}" for n in range(1, 9)], "turns": turns})
    assert result(page) == {lane: refereed["places"].get(f"Lane {lane}") or 0 for lane in range(1, 9)}

    elsewhere = play("#" + page.get_by_label("The link").input_value().partition("#")[2])
    expect(elsewhere.locator(".preface")).to_contain_text(CHEAP["title"])
    go_on(button(elsewhere, "Take it on"))
    run_with_the_kick(elsewhere)
    assert elsewhere.locator(".result").inner_text() == page.locator(".result").inner_text()
    elsewhere.locator(".result-sheet a").tap()
    elsewhere.locator(".chances").wait_for()
    expect(elsewhere.locator("#back")).to_contain_text(f"variant “{CHEAP['title']}”")


def test_one_variant_serves_both_distances_and_the_next_race_keeps_it(open_page, menu):
    page = open_page(menu, before=SEEDED % 1, reduced_motion="reduce")
    page.get_by_label("Random NPCs").check()
    go_on(button(page, "Run 1500 m : Small hands"))
    finish(page)
    go_on(button(page, "Race again"))
    expect(button(page, "Run with 5 cards")).to_be_visible()
    assert (saved(page)["game"], saved(page)["variant"]["numbers"]) == ("1500m", {"most_cards": 5})


def unsaved(**variant):
    return "#variant=" + quote(json.dumps({"game": "100m", **variant}), safe="")


def test_an_unsaved_variant_starts_from_a_link_and_tallies_are_kept_apart_by_values(play):
    page = play()
    start(page, "100 m")
    finish(page)
    for title, pace in (("Quick", 0.8), ("Renamed", 0.8), ("Quick", 1.2)):
        page.evaluate("link => (location.hash = link)", unsaved(title=title, numbers={"base_pace": pace}))
        expect(page.locator(".preface")).to_contain_text(f"{pace}, in place of 0.9")
        finish(page)
    page.reload()
    page.locator(".result-sheet").wait_for()
    button(page, "Back to the choice").tap()
    rows = page.locator("#tally tbody tr")
    runs = {
        float(row.get_by_text("Best").inner_text().split()[1]): row.locator("td").first.inner_text()
        for row in rows.all()
    }
    assert [runs[best] for best in sorted(runs)] == ["2", "1", "1"]
    assert "Variant" not in rows.first.inner_text()


def test_links_of_version_2_are_read_as_they_always_were(play):
    link = code(*SECOND_VERSION)
    page = play(f"#{link}")
    expect(button(page, "Take it on")).to_be_visible()
    race = page.evaluate("link => raceCode.read(link)", link)
    assert race["variant"] == {
        "title": "Cheap starts",
        "numbers": {"highest_start": 12, "slow_start": 0.015},
        "tactics": [{"name": "Kick", "changes": {"40": 20, "80": -90}, "when_overtaken": -5}],
    }
    assert (race["turns"][2]["2"], page.evaluate("race => raceCode.write(race)", race)) == ("Kick", link)


def test_a_variant_that_could_not_be_gets_a_plain_message(play):
    numbers = ["slow_start.0.5", "slow_start.0.0155", "lowest_pu.40", "most_cards.5", "__proto__.1", "slow_start."]
    tactics = ["Kick", "0.0.0.0.0.0.1.Kick", "0.0.0.0.-101.0.0.Dash", "0.0.0.0.0.0.1.Relax", "0.0.0.0.0.0.1. "]
    extras = [*(("number", one) for one in numbers), *(("tactic", one) for one in tactics)]
    links = {
        **{code(*SECOND_VERSION, extra): "could not have been run" for extra in extras},
        code(("v", 1), *SECOND_VERSION[1:]): "could not have been run",
        unsaved(numbers={"slow_start": 0.015})[:-9]: "cut short",
        unsaved(game="5000m"): "cannot be run",
        unsaved(numbers={"slow_start": 7}): "cannot be run",
        unsaved(rulings={"hands": "open"}): "cannot be run",
        unsaved(tactics=[None]): "cannot be run",
        unsaved(game="800m", tactics=[{"name": "Kick", "changes": {"40": 1}}]): "cannot be run",
    }
    page = play()
    for link, message in links.items():
        page.evaluate("link => { document.querySelector('#trouble').textContent = ''; location.hash = link; }", link)
        expect(page.get_by_role("alert")).to_contain_text(message)
    assert page.evaluate("localStorage['finishpost-play-race']") is None


def test_a_race_from_the_lab_is_disowned_only_if_it_changes_the_sheet(play):
    page = play()
    page.evaluate("link => (location.hash = link)", unsaved(title="", numbers={}, rulings={}, tactics=[]))
    expect(page.locator(".strip h2")).to_contain_text("Practice")
    assert "variant" not in page.locator("main").inner_text().lower()
    page.evaluate("link => (location.hash = link)", unsaved(game="800m", title="Open", rulings={"hands": "open"}))
    expect(page.locator(".preface")).to_contain_text("keeps the sheet's numbers, with other rulings. Everyone sees")
