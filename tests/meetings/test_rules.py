"""One test for each rule of meetings, named for it."""

import json
from collections import Counter
from hashlib import sha256
from random import Random

import lxml.html
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import html

from generator.meetings import rules
from tests.support.gm import FIVE, GM
from tests.support.meetings import NAMES, in_order, meeting_data, open_meeting, players, run_heats, sprint
from tests.support.site import tree

ONE, TWO, FINAL = "m-100m-heat-1", "m-100m-heat-2", "m-100m-final"


def event(gm, game="100m"):
    return meeting_data(gm)["events"][game]


def medals(gm):
    rows = html.fromstring(gm.page("records/index.html")).xpath("//section[h2='Medal table']//tbody/tr")
    return {row[1].text_content(): [int(cell.text) for cell in row[2:]] for row in rows}


def ranking(gm, title="100 m"):
    rows = html.fromstring(gm.page("records/index.html")).xpath(f"//section[h3='{title}']//tbody/tr")
    return [row[1].text_content() for row in rows]


def test_1_1_a_member_may_enter_any_of_the_events(gm):
    gm("meeting new m --event 100 --event '1500 m'")
    gm("meeting enter m Ann Ben Cy")
    gm("meeting enter m Di --event 1500m")
    gm("meeting withdraw m Ann --event 100m")
    assert [one["entrants"] for one in meeting_data(gm)["events"].values()] == [
        ["Ben", "Cy"],
        ["Ann", "Ben", "Cy", "Di"],
    ]
    assert "no 800 m" in gm.refused("meeting enter m Ed --event 800m")


def test_1_2_an_event_takes_3_to_32_and_npcs_fill_its_races(gm):
    open_meeting(gm, 2, ("100m", "800m"), start=False)
    before = gm.files()
    assert "the 100 m has 2 entrants, and needs 3. Enter more, or drop" in gm.refused("meeting start m")
    refusal = gm.refused("meeting enter m --event 800m", *NAMES, *(f"--enrol={name}" for name in NAMES))
    assert "the 800 m takes 32 entrants at most, not 33. Withdraw" in refusal
    assert gm.files() == before
    gm("meeting enter m Cy")
    gm("meeting start m")
    assert [len(gm.data(f"m-{game}-final")["npcs"]) for game in ("100m", "800m")] == [2, 5]


@pytest.mark.parametrize(
    ("entrants", "sizes"), [(8, []), (9, [4, 5]), (16, [8, 8]), (17, [5, 6, 6]), (25, [6, 6, 6, 7])]
)
def test_1_3_the_fewest_heats_as_equal_as_can_be(entrants, sizes):
    assert sorted(map(len, rules.heats_of(NAMES[:entrants]))) == sizes


def test_1_4_heats_are_seeded_in_a_zigzag_by_the_ranking_with_the_unranked_last(gm):
    gm.new("old", game="100m", players=FIVE)
    sprint(gm, "old", in_order("Ed", "Di", "Cy", "Ben", "Ann"))
    open_meeting(gm, 17)
    secret = json.loads((gm.root / "games/_meetings/m.json").read_bytes())["revealed"]
    unranked = sorted(NAMES[5:17], key=lambda name: sha256(f"{secret} 100m {name.lower()}".encode()).digest())
    seeds = ["Ed", "Di", "Cy", "Ben", "Ann", *unranked]
    expected = [
        sorted(name for name, own in zip(seeds, "ABCCBAABCCBAABCCB", strict=True) if own == heat) for heat in "ABC"
    ]
    assert [players(gm, heat) for heat in event(gm)["heats"]] == expected


@pytest.mark.parametrize("tampered", ["revealed", "heats", "final"])
def test_1_5_lanes_are_drawn_and_the_meetings_draws_can_be_verified(gm, tampered):
    open_meeting(gm, 10)
    run_heats(gm)
    assert gm("verify").count("the lanes were drawn") == 3
    path = gm.root / "games/_meetings/m.json"
    stored = json.loads(path.read_bytes())
    if tampered == "revealed":
        stored["revealed"] = "00" * 32
    elif tampered == "heats":
        stored["events"][0]["ranked"] = stored["events"][0]["heats"][1]["field"]
    else:
        stored["events"][0]["final"]["field"].pop()
    path.write_text(json.dumps(stored))
    assert "games/_meetings/m.json: is wrong" in gm.refused("verify")


def test_2_1_a_tie_for_the_last_place_is_drawn_and_the_loser_of_a_draw_for_a_q_may_still_qualify(gm):
    open_meeting(gm)
    a, b = players(gm, ONE), players(gm, TWO)
    sprint(gm, ONE, in_order(*a[:2], tuple(a[2:4]), *a[4:]))
    sprint(gm, TWO, in_order(*b[:3], tuple(b[3:6]), b[6]))
    qualified = event(gm)["qualified"]
    assert sorted(qualified[name] for name in a[2:4]) == ["Q", "q"]
    assert [qualified.get(name) for name in (a[4], *b[3:6])].count("q") == 1
    assert [sorted(tied) for tied in event(gm)["draws"]] == [a[2:4], sorted([a[4], *b[3:6]])]
    assert gm.page("meetings/m/index.html").count("settled by a draw") == 2


def test_2_2_the_disqualified_do_not_qualify_nobody_does_twice_and_the_rest_get_the_lanes(gm):
    open_meeting(gm, 12)
    a, b = players(gm, ONE), players(gm, TWO)
    gm("handover", TWO, b[0], "--to", a[0])
    for _ in range(2):
        gm.play(ONE, **{a[1]: 10})
    sprint(gm, ONE, in_order(a[0], *a[2:]))
    sprint(gm, TWO, in_order(a[0], *b[1:]))
    qualified = event(gm)["qualified"]
    assert Counter(qualified.values()) == {"Q": 5, "q": 3}
    assert players(gm, FINAL) == sorted(qualified)
    assert not {a[1], b[0]} & qualified.keys()


@pytest.mark.parametrize("zine", [False, True])
def test_2_3_the_last_heat_starts_the_final_which_is_held_back_while_a_heat_is(gm, zine):
    gm("set deadlines every Friday 18:00")
    gm("set zine", "yes" if zine else "no")
    open_meeting(gm)
    sprint(gm, ONE)
    sprint(gm, TWO, finish=False)
    gm("bulletin --issued" if zine else f"hold {TWO}")
    assert event(gm)["final"] is None
    gm("build")
    before = gm.files("site")
    gm.play(TWO)
    assert (event(gm)["final"], gm.data(FINAL)["deadline"]) == (FINAL, None)
    gm("build")
    after = gm.files("site")
    assert after.keys() == before.keys()
    changed = {name.removeprefix("site/") for name in after if after[name] != before[name]}
    saying_it_is_held = {f"races/{TWO}/index.html", f"races/{TWO}/record.js"}
    assert changed <= {"index.html", "order/index.html", "order/desk.json", "deadlines.ics", *saying_it_is_held}
    assert after[f"site/races/{TWO}/record.js"].endswith(b' = {"state":"held","title":"M: 100 m heat 2"};\n')
    assert not any(FINAL.encode() in content for content in after.values())
    assert "M: 100 m final" in gm("bulletin")
    assert ("Deadline Friday" in gm("bulletin")) == zine
    assert "You have qualified" in gm("notes", players(gm, FINAL)[0])
    gm("bulletin --issued" if zine else f"release {TWO}")
    assert gm.data(FINAL)["deadline"]
    assert f"races/{FINAL}/" in gm.page(f"races/{TWO}/index.html")


@pytest.fixture
def corrected(gm):
    """The last of the first heat turns out to have been its winner."""
    open_meeting(gm)
    a, _ = run_heats(gm)
    field = players(gm, FINAL)
    gm("correct", ONE, "pu", a[-1], 27, "--replay", "--reason", "Mistyped")
    assert a[-1] in event(gm)["qualified"]
    assert "finishpost meeting settle m" in gm.refused(f"resolve {FINAL} --close 1")
    gm(f"resume {FINAL}")
    assert "who qualified has changed" in gm("status")
    assert "is in doubt" in gm.page(f"races/{FINAL}/index.html")
    return field


def test_2_4_after_a_correction_the_gm_may_keep_the_field(gm, corrected):
    lost, gained = min(set(corrected) - set(event(gm)["qualified"])), min(set(event(gm)["qualified"]) - set(corrected))
    assert "paused, because its field is in doubt" in gm("notes", lost)
    gm("meeting settle m --keep --reason 'It had begun.'")
    assert ("you are in the final" in gm("notes", lost), "are not in the final" in gm("notes", gained)) == (True, True)
    sprint(gm, FINAL)
    assert sorted(meeting_data(gm)["points"]) == corrected
    assert "It had begun." in gm.page("meetings/m/index.html")


def test_2_4_after_a_correction_the_gm_may_name_another(gm, corrected):
    field = sorted(event(gm)["qualified"])
    gm("meeting settle m", *(f"--field={name}" for name in field))
    assert (gm.data(FINAL)["abandoned"], players(gm, event(gm)["final"])) == (True, field)
    sprint(gm, event(gm)["final"])
    assert meeting_data(gm)["champions"] == field[:1]
    gm("verify")


def test_2_4_a_replaced_final_counts_for_nothing_and_a_corrected_heat_stays_ahead_of_its_final(gm):
    open_meeting(gm)
    a, _ = run_heats(gm)
    sprint(gm, FINAL)
    winner = meeting_data(gm)["champions"][0]
    gm("correct", ONE, "pu", a[-1], 27, "--replay", "--reason", "Mistyped")

    def rated():
        page = lxml.html.fromstring(gm.page(f"members/{a[0].lower()}/index.html"))
        return page.xpath("//details//tbody/tr/th/text()")

    assert rated() == ["M: 100 m heat 1", "M: 100 m final"]
    assert sorted(tree(gm, ONE).xpath("//abbr[starts-with(@title, 'Qualified')]/text()"))[:3] == ["Q"] * 3
    gm("meeting settle m", *(f"--field={name}" for name in event(gm)["qualified"]))
    assert rated() == ["M: 100 m heat 1"]
    assert (
        FINAL in gm.page("records/index.html"),
        "(replaced)" in gm.page(f"members/{winner.lower()}/index.html"),
    ) == (False, True)


def test_2_4_a_correction_that_changes_no_qualifier_stops_nothing(gm):
    open_meeting(gm)
    run_heats(gm)
    gm(f"reopen {ONE} 3 --reason Check")
    gm.refused(f"resolve {FINAL} --close 1")
    gm.play(ONE)
    sprint(gm, FINAL)
    assert meeting_data(gm)["champions"]
    gm.refused("meeting settle m --keep")


@pytest.mark.parametrize("choice", ["--rerun 1", "--keep"])
def test_2_4_an_abandoned_heat_is_run_again_or_done_without(gm, choice):
    open_meeting(gm)
    a, b = players(gm, ONE), players(gm, TWO)
    gm(f"abandon {ONE} --reason Lost")
    sprint(gm, TWO)
    assert event(gm)["final"] is None
    gm(f"meeting settle m {choice}")
    if choice != "--keep":
        assert players(gm, event(gm)["heats"][0]) == a
        sprint(gm, event(gm)["heats"][0])
    assert players(gm, FINAL) == (b if choice == "--keep" else sorted(a[:4] + b[:4]))
    gm("verify")


def test_3_1_a_final_gives_8_down_to_1_shared_in_a_dead_heat_and_none_for_a_disqualification(gm):
    open_meeting(gm, 6)
    for _ in range(2):
        gm.play(FINAL, Flo=10)
    sprint(gm, FINAL, in_order("Ann", ("Ben", "Cy"), "Di", "Ed"))
    assert meeting_data(gm)["points"] == {"Ann": 8, "Ben": 6.5, "Cy": 6.5, "Di": 5, "Ed": 4, "Flo": 0}


@pytest.mark.parametrize(
    ("rows", "champions"),
    [
        ("Cy / Ben / Ann / Di / Ed", ["Ann", "Cy"]),
        ("Di / Ben / Ann / Cy / Ed", ["Ann"]),
        ("Ben / Cy / Ann / Di / Ed", ["Ben"]),
    ],
)
def test_3_2_the_champion_has_most_points_then_most_wins_or_shares_the_title(gm, rows, champions):
    open_meeting(gm, 5, ("100m", "800m"))
    sprint(gm, FINAL)
    assert meeting_data(gm)["champions"] == []
    gm.finish("m-800m-final")
    gm("rows m-800m-final 8", f"NPC A / {rows} / NPC B / NPC C", "--reason", "Ruled")
    assert meeting_data(gm)["champions"] == champions
    assert medals(gm)[rows.split()[0]][0] == 1  # The NPC takes nobody's place.


def test_3_3_a_result_belongs_to_whoever_holds_the_runner_at_the_finish(gm):
    open_meeting(gm, 5)
    sprint(gm, FINAL, finish=False)
    gm(f"handover {FINAL} Ann --to Zoe")
    gm(f"handover {FINAL} Ed --npc")
    gm.play(FINAL)
    assert meeting_data(gm)["points"] == {"Zoe": 8, "Ben": 7, "Cy": 6, "Di": 5}


def test_3_4_heats_give_times_and_a_ranking_but_no_medals(gm):
    open_meeting(gm)
    a, _ = run_heats(gm)
    assert not any(map(any, medals(gm).values()))
    assert "personal best" in gm.page(f"members/{a[-1].lower()}/index.html")
    assert len(ranking(gm)) == 14
    sprint(gm, FINAL, in_order(*reversed(field := players(gm, FINAL))))
    assert {name: won for name, won in medals(gm).items() if any(won)} == {
        field[-1]: [1, 0, 0],
        field[-2]: [0, 1, 0],
        field[-3]: [0, 0, 1],
    }


def test_3_5_each_game_has_a_ranking_without_npcs_examples_or_what_is_held_back(gm):
    for race, game, options, rows in [
        ("a", "800m", "--npc 1", "NPC A / Cy / Ben / Ann"),
        ("b", "1500m", "", "Cy / Ben / Ann"),
        ("c", "800m", "--example", "Ann / Ben / Cy"),
        ("d", "800m", "", "Ann / Ben / Cy"),
    ]:
        gm.new(race, options, game)
        gm.finish(race)
        gm("rows", race, 8, rows, "--reason", "Ruled")
    gm("hold d 7")
    assert (ranking(gm, "Sprint Finish"), ranking(gm)) == (["Cy", "Ben", "Ann"], [])
    assert "from 2 races" in gm.page("members/cy/index.html")
    gm("release d")
    assert gm.page("members/cy/index.html").count("<circle") == 3


def placed(data):
    """A race's players, with their places among players."""
    places = {name: place for name, place in data["places"].items() if name not in data["npcs"]}
    return {name: 1 + sum(other < place for other in places.values()) for name, place in places.items()}


@settings(max_examples=8)
@example(32, "100m", Random(1))
@example(17, "100m", Random(1))
@example(24, "800m", Random(1))
@example(9, "800m", Random(1))
@given(st.integers(3, 32), st.sampled_from(["100m", "800m"]), st.randoms(use_true_random=False))
def test_any_meeting_runs_everyone_once_qualifies_the_right_players_and_adds_up(
    tmp_path_factory, entrants, game, chance
):
    gm = GM(tmp_path_factory.mktemp("meeting") / "club").init()
    open_meeting(gm, entrants, [game])

    def run(race):
        for name in players(gm, race):
            turn, order = ("pu", chance.randint(25, 35)) if game == "100m" else (1, chance.randint(0, 10))
            gm.post(f"{name}.yaml", folder=race, turn=turn, runner=name, order=order)
        gm.finish(race)
        return gm.data(race)

    heats = [run(heat) for heat in event(gm, game)["heats"]]
    first_round = event(gm, game)["heats"] or [f"m-{game}-final"]
    assert sorted(name for race in first_round for name in players(gm, race)) == sorted(NAMES[:entrants])
    assert len(first_round) == (entrants + 7) // 8
    letters, by_right = event(gm, game)["qualified"], {2: 3 if game == "100m" else 4}.get(len(heats), 2)
    rest = {}
    for heat in heats:
        places = placed(heat)
        through = [name for name in places if letters.get(name) == "Q"]
        assert sorted(map(places.get, through)) == sorted(places.values())[:by_right]
        rest |= {
            name: heat["splits"][name]["100"] if game == "100m" else places[name] for name in places.keys() - through
        }
    lucky = sorted(mark for name, mark in rest.items() if letters.get(name) == "q")
    assert lucky == sorted(rest.values())[: 8 - by_right * len(heats)]
    final = placed(run(f"m-{game}-final"))
    assert not heats or players(gm, f"m-{game}-final") == sorted(letters)
    data = meeting_data(gm)
    assert sum(data["points"].values()) == sum(range(9 - len(final), 9))
    assert data["champions"] == sorted(name for name, place in final.items() if place == 1)
