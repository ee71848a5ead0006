"""What the site says of a race once the GM has stepped in."""

import json

import feedparser
import lxml.html
import pytest

from tests.support.gm import FIVE
from tests.support.site import download, spreadsheet, table, text_of, tree


def last_column(gm):
    gm("build")
    return {row[0].split()[1]: row[-1] for row in table(gm, "What each runner")}


def test_a_card_that_was_played_and_refreshed_is_not_among_those_never_played(gm):
    turns = [
        {"Ann": "[Overtake 1, Hold Line, Refresh]", "Ben": 1},
        {"Ann": "Overtake 1"},
        {"Ann": "Refresh Overtake 1"},
    ]
    script = {"game": "800m", "runners": FIVE[:3], "rulings": {"hands": "open"}, "turns": turns}
    gm("import r", gm.script(script))
    assert last_column(gm)["Ann"] == "Overtake 1, Hold Line"
    gm.finish()
    assert last_column(gm)["Ann"] == "Hold Line"


def test_an_abandoned_race_shows_the_hands_that_it_revealed(gm):
    gm.new()
    gm.play(Ann="[Overtake 1, Hold Line, Dip]")
    gm.play(Ann="Hold Line")
    assert last_column(gm)["Ann"] == "2 secret cards"
    gm("abandon r --reason Rain")
    assert last_column(gm)["Ann"] == "Overtake 1, Dip"


def test_a_race_that_is_reopened_after_its_finish_says_what_is_public_already(gm):
    gm.new()
    gm.play(Ann="[Overtake 1, Dip]")
    gm.finish()
    assert json.loads(gm("report r --turn 1 --format json"))["history"] == gm.data()["history"][:1]
    gm("reopen r 8 --reason Slip")
    assert last_column(gm)["Ann"] == "Overtake 1, Dip"
    assert "the first is public already. The rest are public once" in text_of(gm, "races/r/index.html")


def test_each_turn_is_credited_to_whoever_held_the_runner(gm):
    gm.new()
    gm.play(Ann=1, Ben=5, Cy=6)
    gm.play(Ben="Pass")
    gm("handover r Ann --to Flo")
    gm.play(Flo="Pass")
    gm("build")
    data, (row,) = download(gm), [row for row in spreadsheet(gm) if row["lane"] == "1"]
    assert [turn["rows"][0] for turn in data["turns"]] == [["Ann"], ["Ann"], ["Flo"]]
    assert data["holders"][:2] == [
        {"lane": 1, "name": "Ann", "npc": False, "from": 1, "to": 2},
        {"lane": 1, "name": "Flo", "npc": False, "from": 3, "to": None},
    ]
    told = [[row[f"{column} on turn {turn}"] for column in ("runner", "order", "missed")] for turn in (2, 3)]
    assert told == [["Ann", "Pass", "yes"], ["Flo", "Pass", ""]]
    assert (row["runner"], row["earlier runners"]) == ("Flo", "Ann up to turn 2")
    gm.finish()
    assert "Flo (Ann up to turn 2)" in gm("report r")
    feed = gm.page("feed.xml")
    assert ("Flo took over from Ann" in feed, "No move was received from Ann and Cy" in feed) == (True, True)
    assert "Ann up to turn 2" in table(gm, "The finishing order")[0][1]


def test_the_100_m_does_not_pass_a_missed_move_off_as_a_choice(gm):
    gm.new(game="100m", players=FIVE)
    gm.play(Ann=1)
    gm.play(Ann=30)
    gm.play(Ann="Relax")
    gm("build")
    for caption, marks in (("Each runner's start", 2), ("Times in seconds", 1)):
        rows = [" ".join(row) for row in table(gm, caption)]
        assert sorted((row.count("(no move)"), "Ann" in row) for row in rows) == [(0, True), *[(marks, False)] * 4]
    missed = {row["runner"]: (row["tactic"], row["missed on turn 3"]) for row in spreadsheet(gm)}
    assert (missed["Ann"], missed["Ben"]) == (("Relax", ""), ("Relax", "yes"))


def test_who_is_boxed_follows_a_change_of_ruling(gm):
    def boxed():
        gm("build")
        return [who.text_content().split()[1] for who in tree(gm).xpath("(//ol[@class='rows'])[1]/li/span[span]")]

    gm(
        "import r",
        gm.script({"game": "800m", "runners": FIVE, "turns": [dict(zip(FIVE, (1, 1, 2, 2, 2), strict=True))]}),
    )
    assert boxed() == ["Cy", "Di"]
    gm("rule r boxed=rail")
    assert boxed() == ["Cy"]
    assert gm("report r").count("(boxed)") == gm.page("order/desk.json").count("(boxed)") == 1
    assert gm("bulletin").count(", boxed") == 1


def test_all_who_tie_for_tenth_are_among_the_fastest(gm):
    turns = [{}, dict(zip(FIVE, (26, 27, 28, 29, 25), strict=True)), {}]
    for race in "abc":
        gm(f"import {race}", gm.script({"game": "100m", "runners": FIVE, "turns": turns}))
    records = lxml.html.fromstring(gm.page("records/index.html"))
    assert records.xpath("//table[@class='narrow']//td[1]/text()")[-4:] == ["=7", "=10", "=10", "=10"]


@pytest.mark.parametrize(("tactic", "apart"), [("Relax", False), ("Kick", True)])
def test_only_what_bore_on_a_race_keeps_its_times_apart(gm, tactic, apart):
    kick = {"name": "Kick", "proposed_by": "Ann", "ratified_by": "Ben", "changes": {80: -0.02}}
    gm("import r", gm.script({"game": "100m", "runners": FIVE, "tactics": [kick], "turns": [{}]}))
    gm("rule r relax=every-block")
    gm.play()
    gm("rule r relax=once")
    gm.play(Ann=tactic)
    assert ("Times kept apart" in gm.page("records/index.html")) == apart


def test_a_race_is_filed_under_every_year_in_which_it_ran(gm):
    dates = ["30 December 2023", "1 June 2024", "2 January 2025"]
    gm("import r", gm.script({"game": "100m", "runners": FIVE, "turns": [{}] * 3, "dates": dates}))
    assert 'data-year="2023 2024 2025"' in gm.page("archive/index.html")


def test_a_hold_shows_nothing_of_a_standby_who_joined_in_the_hidden_turns(gm):
    gm.new()
    gm.play()
    gm("hold r 1")
    gm.play()
    gm("handover r Ann --to Flo")
    gm.play()
    gm("build")
    told = {name.split("/")[1] for name, data in gm.files("site").items() if b"Flo" in data}
    assert told == {"order", "members", "archive"}  # She must be able to order, and is a member like any other.
    assert "None yet" in text_of(gm, "members/flo/index.html")
    gm("reopen r 2 --reason Slip")
    gm("release r")
    gm.finish()
    assert ("never shown" in gm.page(), "as it was published" in gm.page()) == (True, False)


def test_a_corrected_turn_replaces_its_entry_in_the_feed_whose_date_never_goes_back(gm):
    gm.new()
    gm.play()
    gm.play(Ben="Overtake 1")
    feeds = []
    for line in ("status", "reopen r 2 --reason Misread", "resolve r --close 2", "hold r 1"):
        gm(line)
        feeds.append(feedparser.parse(gm.page("feed.xml")))
    first, _, (corrected, notice, _), _ = (feed.entries for feed in feeds)
    assert (corrected.id, corrected.title) == (first[0].id, first[0].title + " (corrected)")
    assert "Misread" in corrected.summary and "Misread" in notice.summary
    dates = [feed.feed.updated for feed in feeds]
    assert dates == sorted(set(dates))
    assert "set address" in gm.attempt("build").output
    gm("set address https://club.example/")
    assert "set address" not in gm.attempt("build").output


def test_a_spreadsheet_marks_standing_orders_ruled_rows_and_an_abandonment_after_its_older_columns(gm):
    gm.new()
    gm.play()
    gm("reopen r 1 --reason Rows")
    gm("rows r 1 'Cy / Ann, Ben' --reason Rows")
    gm("resolve r --close 1")
    gm("order r Ann Pass --turn any")
    gm.play()
    gm("build")
    assert {row["abandoned"] for row in spreadsheet(gm)} == {""}
    gm("abandon r --reason Snow")
    gm("build")
    rows = {row["runner"]: row for row in spreadsheet(gm)}
    new = list(rows["Ann"])[list(rows["Ann"]).index("earlier runners") + 1 :]
    assert {name: [column for column in new if row[column]] for name, row in rows.items()} == {
        "Ann": ["standing order on turn 2", "rows ruled on turn 1", "abandoned"],
        "Ben": ["rows ruled on turn 1", "abandoned"],
        "Cy": ["rows ruled on turn 1", "abandoned"],
    }
