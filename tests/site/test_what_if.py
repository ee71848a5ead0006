"""What if and What went wrong, in a real browser."""

import json
import shutil
from urllib.parse import parse_qs, urlencode

import pytest
from playwright.sync_api import expect

import finishpost
from tests.support.browser import faults, faults_in_the_dark, served
from tests.support.gm import FIVE, GM
from tests.support.practice import button, code, finish, give, result, skip, start
from tests.support.stored import STORED, play_to_the_finish, sealed_club, stored

pytestmark = pytest.mark.browser
THREE = list(FIVE[:3])
DASH = {
    "game": "100m",
    "runners": THREE,
    "tactics": [{"name": "Kick", "proposed_by": "Cy", "ratified_by": "Ann", "changes": {70: -0.035}}],
    "turns": [
        {"Ann": 9, "Ben": 5, "Cy": 5},
        {"Ann": 6, "Ben": 5, "Cy": 4},
        {"Ann": 26, "Ben": 28, "Cy": 30},
        {"Ann": "Relax", "Ben": "Respond", "Cy": "Kick"},
    ],
}
# Ben has only to play his Overtake 1 on the last turn.
BLUNDER = {
    "game": "800m",
    "runners": THREE,
    "turns": [
        {"Ann": [], "Ben": ["Overtake 2", "Overtake 1"], "Cy": ["Hold Line", "Dip", "Save Energy"]},
        {"Cy": "Hold Line"},
        {"Cy": "Save Energy"},
        {"Cy": "Dip"},
        *[{}] * 4,
    ],
}
RULED = {
    "game": "800m",
    "runners": THREE,
    "turns": [{"Ann": 7, "Ben": 8, "Cy": 9}, {"Cy": "Overtake 1"}, {"Cy": "Overtake 2"}, *[{}] * 5],
    "ruled": {7: [["Ben", "Ann"], ["Cy"]]},
    "rulings_from": {8: {"level_finish": "inside"}},
}
# Ann takes one card, and gives no order after that.
FEEBLE = {
    "game": "800m",
    "runners": THREE,
    "turns": [{"Ann": ["Hold Line"], "Ben": 7, "Cy": 7}, {"Cy": "Overtake 2"}, {"Ben": "Overtake 3"}, *[{}] * 5],
}
SPENT = {key: RULED[key] for key in ("game", "runners", "turns")}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("what-if") / "club").init()
    for name, race in {"dash": DASH, "blunder": BLUNDER, "ruled": RULED, "spent": SPENT, "feeble": FEEBLE}.items():
        gm("import", name, gm.script(race))
    gm("build")
    return gm


@pytest.fixture
def own_club(club, tmp_path):
    return GM(shutil.copytree(club.root, tmp_path / "club"))


@pytest.fixture
def what_if(open_page, club):
    """From disk, as the GM sees the site before it is published."""

    def opened(after, gm=club, **options):
        page = open_page(
            f"{(gm.root / 'site').as_uri()}/what-if/index.html#{after}", reduced_motion="reduce", **options
        )
        page.locator("#trouble:visible, .arena, .looking-back").wait_for()
        return page

    return opened


def change(page, turn, lane, *picks):
    page.locator(".turn-picker").get_by_role("button", name=turn, exact=True).tap()
    page.locator(f'button[data-lane="{lane}"]').tap()
    give(page, *picks)
    button(page, "To the result").tap()


def refereed(race, turns):
    places = finishpost.sandbox(race | {"turns": turns})["places"]
    return {lane: places.get(name, 0) for lane, name in enumerate(race["runners"], 1)}


def verdicts(page, gm):
    """For each finished race, what the page finds wrong with its record, or nothing."""
    gm("build")
    found = {}
    for path in gm.root.glob("site/races/*/race.json"):
        if (race := json.loads(path.read_bytes()))["finished"]:
            page.goto(f"{(gm.root / 'site').as_uri()}/what-if/index.html?{race['race']}#v=1&race={race['race']}")
            page.locator("#trouble:visible, #agreed:visible").wait_for()
            found[race["race"]] = page.locator("#trouble").text_content()
    return found


def test_every_finished_race_in_the_demo_replays_to_its_record(open_page, tmp_path):
    gm = GM(tmp_path / "demo")
    gm("demo", gm.root)
    found = verdicts(open_page("about:blank"), gm)
    assert len(found) >= 9
    assert set(found.values()) == {""}


def test_so_does_every_one_that_a_release_stored_reopened_and_ruled_ones_too(open_page, tmp_path, clock):
    page, first = open_page("about:blank"), GM(shutil.copytree(STORED / "1/games", tmp_path / "first/games").parent)
    assert set(verdicts(page, first).values()) == {""}
    for release in (1, 2):
        gm = sealed_club(release, tmp_path / str(release), clock)
        assert set(verdicts(page, gm).values()) == {""}
        play_to_the_finish(release, gm)
        found, known = verdicts(page, gm), stored(release, "sealed/known.json")["after"]
        assert set(found.values()) == {""}
        assert found.keys() >= {name for name, race in known.items() if race["finished"]}
    records = " ".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("record.js"))
    assert '"edition":2,' in records
    assert '"ruled":[' in records


@pytest.mark.parametrize(
    ("turn", "alter"),
    [
        (2, lambda record: record["plays"][2].update(order="Overtake 2")),
        (3, lambda record: record["plays"][2].update(order="Overtake 1")),
        (2, lambda record: record["events"].pop()),
        (5, lambda record: record["position"]["rows"].reverse()),
        (8, lambda record: record["places"].update({"1": 1, "3": 2})),
    ],
    ids=["an order", "an illegal order", "a move", "a position", "the result"],
)
def test_an_altered_record_is_reported_and_has_no_what_if(own_club, what_if, turn, alter):
    (path,) = [
        path
        for path in own_club.root.glob("games/spent/**/*.json")
        if (kept := json.loads(path.read_bytes())).get("turn") == turn and "events" in kept
    ]
    record = json.loads(path.read_bytes())
    alter(record)
    path.write_text(json.dumps(record), encoding="utf-8")
    own_club("build")
    page = what_if("v=1&race=spent&show=wrong", own_club)
    expect(page.locator("#trouble")).to_contain_text(f"does not agree with the record: on turn {turn}")
    assert page.locator("#what-if > *, #tabs:visible, #agreed:visible").count() == 0


def test_a_changed_order_is_replayed_as_the_referee_would_and_has_a_link(club, open_page):
    with served(club.root / "site") as site:
        page = open_page(f"{site}races/spent/index.html", reduced_motion="reduce")
        loaded = page.evaluate("performance.getEntriesByType('resource').map((one) => one.name).join()")
        assert "replay.js" in loaded
        assert not [name for name in ("rules.js", "rivals.js", "practice.", "what-if.", "record.js") if name in loaded]
        page.get_by_role("link", name="What if?", exact=True).tap()
        change(page, "2", 3, "overtake-2")
        expected = refereed(SPENT, [SPENT["turns"][0], {"Cy": "Overtake 2"}, *[{}] * 6])
        assert result(page) == expected
        expect(page.locator(".cautions")).to_contain_text(
            "Overtake 2 on turn 3 is now illegal: Overtake 2 is already spent"
        )
        link = page.locator(".share input").input_value()
        fields = parse_qs(link.partition("#")[2])
        assert fields.keys() == {"v", "race", "id", "edition", "of", "change", "check"}
        assert (fields["edition"], fields["change"]) == (["1"], ["2.3.Overtake 2"])
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0

        friend = open_page(link, reduced_motion="reduce")
        expect(friend.locator(".arena h2")).to_contain_text("What if")
        assert result(friend) == expected
        assert faults(friend) == faults_in_the_dark(friend) == []
        button(friend, "Choose another").tap()
        give(friend, "overtake-3")
        expect(friend.locator(".arena h2")).to_contain_text("Turn 3")
        skip(friend)
        assert friend.locator(".cautions").count() == 0
        assert parse_qs(friend.url)["change"] == ["2.3.Overtake 2", "3.3.Overtake 3"]
        friend.go_back()
        expect(friend.locator(".cautions")).to_be_visible()


def test_a_runner_is_taken_over_under_the_races_own_rulings_and_ruled_rows(what_if):
    page = what_if("v=1&race=ruled&turn=7")
    assert faults(page) == []
    page.locator('button[data-lane="3"]').tap()
    button(page, "Take over").tap()
    button(page, "Race random NPCs").tap()
    page.locator(".order-form").wait_for()
    finish(page)
    turns = [dict(turn) for turn in RULED["turns"]]
    for made in parse_qs(page.url)["change"]:
        turn, lane, order = made.split(".")
        assert int(turn) >= 7
        turns[int(turn) - 1][THREE[int(lane) - 1]] = order
    assert result(page) == refereed(RULED, turns)
    page.reload()
    expect(page.locator(".question")).to_contain_text("had raced on from turn 7")
    expect(page.locator(".cautions")).to_contain_text("turn 7")
    assert result(page) == refereed(RULED, turns)


def test_ruled_rows_and_a_later_ruling_outlast_an_earlier_change(what_if):
    page = what_if("v=1&race=ruled")
    change(page, "2", 1, "overtake-3")
    assert result(page) == {2: 1, 1: 2, 3: 3}


@pytest.mark.parametrize(
    ("turn", "lane", "pick", "starts", "said"),
    [
        ("Start", 1, "6", [{"Ann": 6, "Ben": 5, "Cy": 5}], "no start 2"),
        ("Start 2", 3, "10", [DASH["turns"][0], {"Ann": 6, "Ben": 5, "Cy": 10}, DASH["turns"][1]], "no start 3"),
        ("Start 2", 1, "10", [DASH["turns"][0], {"Ann": 10, "Ben": 5, "Cy": 4}, {"Ben": 5, "Cy": 4}], "disqualified"),
    ],
)
def test_a_false_start_may_come_or_go(what_if, turn, lane, pick, starts, said):
    page = what_if("v=1&race=dash")
    change(page, turn, lane, pick)
    rest = [{name: orders[name] for name in starts[-1]} for orders in DASH["turns"][2:]]
    assert result(page) == refereed(DASH, [*starts, *rest])
    expect(page.locator(".cautions")).to_contain_text(said)


def test_undoing_a_false_start_also_undoes_a_change_to_its_recall(what_if):
    page = what_if("v=1&race=dash")
    change(page, "Start 2", 3, "10")
    button(page, "Change more").tap()
    change(page, "Start 3", 2, "6")
    button(page, "Change more").tap()
    page.locator('button[data-lane="3"]').tap()
    give(page, "4")
    expect(page.locator(".turn-picker button")).to_have_count(4)
    assert page.locator(".marked").count() == 0


def test_a_link_is_refused_once_its_race_is_held_running_again_or_changed(own_club, what_if):
    page = what_if("v=1&race=spent", own_club)
    change(page, "2", 3, "overtake-2")
    link = page.url.partition("#")[2]

    def said(*lines):
        for line in (*lines, "build"):
            own_club(line)
        opened = what_if(link, own_club)
        trouble = opened.locator("#trouble").text_content()
        assert opened.locator(".arena").count() == (not trouble)
        return trouble

    assert "held back" in said("hold spent 5")
    assert "Overtake" not in (own_club.root / "site/races/spent/record.js").read_text(encoding="utf-8")
    assert said("release spent") == ""
    assert "is running" in said("reopen spent 8 --reason Slip")
    assert "is running" in what_if("v=1&race=spent&show=wrong&runner=1", own_club).locator("#trouble").text_content()
    page.evaluate("dispatchEvent(new Event('focus'))")  # The tab that was left open.
    expect(page.locator("#trouble")).to_contain_text("is running")
    assert page.locator(".arena").count() == 0
    assert "has changed" in said("resolve spent --close 8")
    expect(what_if("v=1&race=spent", own_club).locator("#agreed")).to_be_visible()


def test_a_link_that_is_cut_or_made_up_is_refused(what_if):
    page = what_if("v=1&race=spent")
    change(page, "2", 3, "overtake-2")
    address, _, link = page.url.partition("#")
    head = [(key, value) for key, (value,) in parse_qs(link).items() if key not in ("change", "check")]
    for number, (after, said) in enumerate(
        [
            (link[:-1], "cut short"),
            (link.partition("&change")[0], "cut short"),
            (link.replace("v=1", "v=2"), "newer finishpost"),
            (link + "x" * 8000, "too long"),
            (code(*head, ("change", "2.3.<b>Fly</b>")), "nobody could give"),
            (code(*head, ("change", "2.9.Dip")), "altered"),
            (code(*head[:2], ("change", "2.3.Dip")), "has changed"),
            ("v=1&race=../play", "not on this site"),
            ("", "Open a finished race"),
            (
                urlencode({"practice": code(("v", 1), ("game", "100m"), ("level", "npc"), ("seed", 1), ("lane", 1))}),
                "not finished",
            ),
        ]
    ):
        page.goto(f"{address}?{number}#{after}")
        expect(page.locator("#trouble")).to_contain_text(said)
        assert page.locator(".arena").count() == 0


def test_what_went_wrong_shows_its_progress_a_chart_and_a_better_order_to_try(what_if):
    watching = """window.progress = new Set();
        new MutationObserver(() => document.querySelectorAll("progress").forEach((bar) => progress.add(bar.value)))
            .observe(document, { subtree: true, attributeFilter: ["value"] });"""
    page = what_if("v=1&race=blunder&show=wrong", before=watching)
    page.get_by_role("radio", name="Ben").check()
    mistake = page.locator(".mistake").first
    mistake.wait_for(timeout=60_000)
    assert page.evaluate("progress.size") > 10
    assert page.locator(".band").count() == 3
    assert page.locator(".looking-back tbody td:last-child").all_text_contents() == ["100%", "0%", "0%"]
    expect(page.locator(".turning-point h3")).to_contain_text("turn 8")
    expect(page.locator(".looking-back")).to_contain_text("estimates")
    assert faults(page) == faults_in_the_dark(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(mistake.locator("h3")).to_have_text("Turn 8")
    mistake.get_by_role("button").tap()
    skip(page)
    assert result(page)[2] == 1
    page.go_back()
    page.get_by_role("radio", name="Ann").check()
    expect(page.locator(".found .card").first).to_be_visible(timeout=60_000)
    assert "Turn 8" not in page.locator(".found").text_content()


def test_a_better_hand_that_gains_nothing_with_the_old_orders_is_offered_to_race_on_with(what_if):
    page = what_if("v=1&race=feeble&show=wrong&runner=1")
    mistake = page.locator(".mistake", has_text="Turn 1")
    expect(mistake).to_contain_text("no better place", timeout=60_000)
    mistake.get_by_role("button").tap()
    button(page, "Race random NPCs").tap()
    expect(page.locator(".arena h2")).to_contain_text("Turn 2")
    assert page.locator(".order-form .playing-card").count() > 3


def test_each_order_is_put_to_whoever_held_the_runner_then(gm, what_if):
    gm.new()
    gm.play(Ann=2, Ben=3, Cy=4)
    gm.play(Ann="Overtake 3", Ben="Pass", Cy="Pass")
    gm("handover r Ann --to Di")
    for turn in range(3, 9):
        gm(f"resolve r --close {turn}")
    gm("build")
    page = what_if("v=1&race=r&turn=3", gm)
    lane = page.locator(".order-list button", has_text="Di").get_attribute("data-lane")
    page.locator(".turn-picker button").nth(1).tap()
    expect(page.locator(f'button[data-lane="{lane}"] bdi')).to_have_text("Ann")
    change(page, "2", lane, "overtake-2")
    expect(page.locator(".question bdi")).to_have_text("Ann")
    expect(page.locator(".result tr", has_text="Di")).to_contain_text("Earlier run by Ann")


def test_the_choice_of_runner_does_not_move_once_it_can_be_tapped(what_if):
    watching = """window.tops = new Set();
        requestAnimationFrame(function look() {
            const choice = document.querySelector(".whose");
            if (choice?.checkVisibility()) tops.add(choice.offsetTop);
            requestAnimationFrame(look);
        });"""
    page = what_if("v=1&race=blunder&show=wrong", before=watching)
    page.locator(".chances").wait_for(timeout=60_000)
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    assert page.evaluate("tops.size") == 1


def test_a_practice_race_is_looked_back_on_and_changed_without_touching_what_is_kept(club, open_page):
    page = open_page(f"{(club.root / 'site').as_uri()}/play/index.html", reduced_motion="reduce")
    start(page, "100 m")
    finish(page)
    kept = page.evaluate("JSON.stringify(localStorage)")
    page.locator('.result-sheet a[href*="what-if"]').tap()
    page.locator(".found .card").first.wait_for(timeout=60_000)
    expect(page.get_by_role("radio", name="You")).to_be_checked()
    page.get_by_role("link", name="What if?").tap()
    button(page, "Tactic").tap()
    page.locator(".order-list .yours button").tap()
    give(page, "Burst at 90")
    button(page, "To the result").tap()
    places = result(page)
    page.reload()
    expect(page.locator(".question")).to_contain_text("you had chosen Burst at 90")
    assert result(page) == places
    assert page.evaluate("JSON.stringify(localStorage)") == kept
    page.locator("#back").tap()
    expect(button(page, "Race again")).to_be_visible()
