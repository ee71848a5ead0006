"""The zine's pages, and a site that waits for them."""

import json
from itertools import pairwise

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.club.race import Race
from generator.club.racefile import RaceSettings
from generator.club.records import Holder, RecordedPlay
from generator.referee import turn
from generator.reports.bulletin import turn_blocks
from generator.reports.formats import as_text
from tests.support.gm import FIVE, GM
from tests.support.races import races


def on_the_site(gm, race="r"):
    return len(json.loads(gm.page(f"races/{race}/race.json"))["history"])


def headings(text):
    lines = text.splitlines()
    return [line for line, under in pairwise(lines) if under and set(under) == {"-"} and len(under) == len(line)]


def test_a_bulletin_has_every_turn_since_the_last_and_changes_nothing_until_it_is_issued(gm):
    gm("set email gm@club.example")
    gm("set deadlines every Friday 18:00")
    gm.new()
    gm.new("dash", game="100m", players=FIVE)
    gm("order r Ann 3 --press 'Mind the kerb'")
    gm.play()
    gm.play(Ben="Overtake 3")
    gm("order r Cy Overtake 1 --press Unpublished")
    before = gm.written()
    first = gm("bulletin")
    assert headings(first) == ["R (1500 m)", "Turn 1: 100 m", "Turn 2: 300 m", "Dash (100 m)"]
    assert ("Mind the kerb" in first, "Unpublished" in first, gm.written()) == (True, False, before)
    box = first[first.index("+---") :]
    assert ("Friday 8 January 2027" in box, "gm@club.example" in box, first.count("+---")) == (True, True, 2)
    assert max(map(len, first.splitlines())) <= 72
    assert gm("bulletin --issued") == first
    assert headings(gm("bulletin --issued")) == []
    gm("hold r")
    gm.play()
    gm("release r")
    gm("handover r Ben --to Di")
    second = gm("bulletin")
    assert (headings(second), "bulletin 2" in second, second.count("\n- ")) == (
        ["R (1500 m)", "Turn 3: 500 m"],
        True,
        1,
    )
    assert gm("bulletin --last") == first


def test_a_corrected_turn_and_late_words_are_printed_in_the_next_one(gm):
    gm.new(game="100m", players=FIVE)
    gm.finish()
    gm("bulletin --issued")
    gm("comment r 'A word on the start' --turn 1")
    gm("reopen r 3 --reason 'A misread card'")
    gm.play(Ed="Burst at 90")
    gm("press r 'Good game' --from Ann")
    said = gm("bulletin")
    assert headings(said) == ["R (100 m)", "Turn 3: the tactic"]
    order = ["A word on the start", "A misread card", "Result and orders", "[5] --> Ed", "Good game"]
    assert sorted(order, key=said.index) == order


@settings(max_examples=40)
@given(races(), st.sampled_from(["Ann {}", "Wolfeschlegelstein Hausenberger-Dorff {}", "李" * 38 + "{}"]))
def test_a_turn_takes_at_most_40_lines(played, name):
    runners = [Holder(name.format(lane), f"m{lane}") for lane in range(1, played.runners + 1)]
    race = Race(
        "r",
        RaceSettings("R"),
        turn.opening(played.game_id, runners, played.rulings, played.tactics, played.numbers),
        (),
        (),
        {},
    )
    for step in played.steps:
        spelled = {lane: played.discipline.notation.spell(order) for lane, order in step.orders.items()}
        given = {lane: RecordedPlay(lane, runners[lane - 1], "player", order) for lane, order in spelled.items()}
        record, _ = turn.play_turn(
            race, step.before, turn.completed(race, step.before, given, None), at=None, closed="gm"
        )
        race = race.with_turn(record)
        text = as_text(turn_blocks(race, record))
        assert len(text.splitlines()) <= 40
        assert name != "Ann {}" or all(holder.name in text for holder in runners)


@pytest.mark.parametrize("kind", ["markdown", "html", "docx"])
def test_each_format_has_the_track_and_keeps_players_text_as_text(gm, tmp_path, kind):
    gm.new(players=["<b>Ann</b>", "Ben", "Cy"])
    gm("press r '<script>x</script> & more' --unsigned")
    gm.play(Ben=3)
    gm(f"bulletin --format {kind} --out", file := tmp_path / "bulletin")
    if kind == "docx":
        document = docx.Document(file)
        positions, track = ([[cell.text for cell in row.cells] for row in table.rows] for table in document.tables)
        assert ([row[2] for row in positions], track) == (
            ["Runner", "Ben", "<b>Ann</b>", "Cy"],
            [["<b>Ann</b>", "Ben"], ["Cy", ""]],
        )
        assert "<script>x</script> & more" in [paragraph.text for paragraph in document.paragraphs]
    else:
        text = file.read_text(encoding="utf-8")
        assert ("<script" in text, "<b>Ann" in text, "The track" in text) == (False, False, True)


def test_with_a_zine_races_wait_for_the_gm_and_the_site_for_the_bulletin_with_no_notice(tmp_path, clock):
    gm = GM(tmp_path / "club", clock).init("--zine")
    gm("set deadlines every 6 weeks from 20 February 2027 18:00")
    gm.new()
    for runner in FIVE[:3]:
        gm("order r", runner, "5", "--press", "Embargoed")
    gm("resolve")
    assert gm.turns() == 0
    gm.play()
    assert (gm.data()["deadline"], on_the_site(gm)) == ("2027-04-03T18:00:00Z", 0)
    assert b"Embargoed" not in b"".join(gm.files("site").values())
    gm("bulletin --issued")
    assert (on_the_site(gm), gm.files("games/r/notices")) == (1, {})
    gm("reopen r 1 --reason Oops")
    gm.play(Ann=2)
    assert (gm.data()["deadline"], on_the_site(gm)) == ("2027-04-03T18:00:00Z", 0)
    gm.finish()
    gm("bulletin --issued")
    gm("press r Afterword --from Ann")
    assert (on_the_site(gm), "Afterword" in gm.page()) == (8, False)
    gm("bulletin --issued")
    assert "Afterword" in gm.page()


@pytest.mark.parametrize("by_hand", [False, True])
def test_taking_up_a_zine_hides_nothing_that_the_site_showed_and_dropping_it_hides_nothing(gm, by_hand):
    gm.new()
    gm.play()
    if by_hand:
        gm.edit("games/club.yaml", "deadlines:", "zine: yes\ndeadlines:")
    else:
        gm("set zine yes")
    assert on_the_site(gm) == 1
    gm.play()
    assert on_the_site(gm) == 1
    gm("set zine no")
    assert on_the_site(gm) == 2


def test_a_club_can_set_every_new_races_mode(gm):
    gm("set mode deadline")
    gm.new()
    gm.new("other", "--mode early")
    for race in ("r", "other"):
        for runner in FIVE[:3]:
            gm("order", race, runner, 5)
    gm("resolve")
    assert (gm.turns(), gm.turns("other")) == (0, 1)


def test_a_first_bulletin_leaves_out_the_archive(gm):
    gm.new("old")
    gm.finish("old")
    gm.clock.wait(days=100)
    gm.new()
    assert headings(gm("bulletin")) == ["R (1500 m)"]


def test_a_report_takes_several_turns_puts_a_result_first_and_says_where_orders_go(gm):
    gm("set email gm@club.example")
    gm.new(game="100m", players=FIVE)
    gm.play()
    gm.play()
    said = gm("report r --turn 1-2")
    assert ([heading[:6] for heading in headings(said)], "gm@club.example" in said) == (
        ["Turn 1", "Turn 2", "Next: "],
        True,
    )
    gm.play()
    assert headings(gm("report r --turn last"))[0] == "Result"
    assert 'bgcolor="#000000"' in gm("report r --turn last --format html")


def test_the_finish_reveals_the_hands_and_a_miss_on_turn_1(gm):
    gm.new()
    gm.play(Ann="[Hold Line, Dip]", Ben=2)
    first = gm("bulletin --issued")
    gm.finish()
    last = gm("bulletin")
    hands = last[last.index("Turn 1, no longer secret") :]
    assert ("Dip" in first, "no move received" in first) == (False, False)
    assert ("Hold Line, Dip" in hands, "(no move received)" in hands) == (True, True)


def test_in_word_every_look_is_a_styles_and_stress_is_italic(gm, tmp_path):
    gm.new()
    gm.play()
    gm("comment r", "A *cagey* start, **very**.\n\n1. one\n2. [two](https://example.org/2)")
    gm("bulletin --format docx --issue 142 --opening 'Hello, *all*.' --out", file := tmp_path / "b.docx")
    document = docx.Document(file)
    cells = (cell for table in document.tables for row in table.rows for cell in row.cells)
    paragraphs = [*document.paragraphs, *(paragraph for cell in cells for paragraph in cell.paragraphs)]
    runs = [run for paragraph in paragraphs for run in paragraph.runs]
    assert "Normal" not in {paragraph.style.name for paragraph in paragraphs}
    assert not any(run.bold or run.italic or run.font.size or run.font.color.rgb for run in runs)
    assert [run.text for run in runs if run.style.font.italic] == ["all", "cagey"]
    said = [paragraph.text for paragraph in paragraphs if paragraph.style.name == "Quote"]
    assert said == ["A cagey start, very.", "1. one\n2. two (https://example.org/2)"]
    assert paragraphs[0].text.endswith("issue 142")


def test_a_races_unusual_rulings_are_in_its_first_bulletin_even_if_that_has_no_start_list(gm):
    gm.new(options="--first-game")
    gm.play()
    first = gm("bulletin --issued")
    gm.play()
    assert ["first N on the list" in said for said in (first, gm("bulletin"))] == [True, False]
