"""Meetings that are interrupted or damaged, or given awkward names."""

import csv
import shutil

import pytest

from tests.referee.test_nothing_is_lost import killed, survives
from tests.support.gm import GM
from tests.support.meetings import meeting_data, open_meeting, players, run_heats, sprint


@pytest.mark.posix
@pytest.mark.parametrize("line", ["meeting start m", "resolve m-100m-heat-2 --close tactic"])
def test_killed_at_any_write_it_finishes_the_job_and_makes_no_race_twice(tmp_path, monkeypatch, line):
    gm = GM(tmp_path / "source" / "club").init()
    open_meeting(gm, 10, start=line != "meeting start m")
    if line != "meeting start m":
        sprint(gm, "m-100m-heat-1")
        sprint(gm, "m-100m-heat-2", finish=False)

    def summary(gm):
        gm("verify")
        races = sorted(path.name for path in (gm.root / "games").glob("m-*"))
        return meeting_data(gm), {race: players(gm, race) for race in races}, gm("status").count("is open")

    survives(gm.root.parent, tmp_path, monkeypatch, line, killed, summary=summary)


def test_a_rounds_name_never_takes_that_of_another_race(gm):
    gm.new("m-100m-final")
    gm.new("m")
    open_meeting(gm, 5)
    assert meeting_data(gm)["events"]["100m"]["final"] == "m-100m-final-2"
    assert gm.data("m-100m-final")["game"] == "1500m"


@pytest.mark.parametrize("damage", ["lost", "cut", "copied"])
def test_a_damaged_meeting_is_named_stops_no_race_and_gives_nothing_away(gm, damage):
    open_meeting(gm, 10)
    gm("hold m-100m-heat-1 0")
    run_heats(gm)
    path = gm.root / "games/_meetings/m.json"
    if damage == "copied":
        shutil.copy(path, path := path.with_name("m-copy.json"))
    else:
        path.unlink() if damage == "lost" else path.write_bytes(path.read_bytes()[:99])
    for command in ("verify", "build"):
        assert f"_meetings/{path.name}" in gm.refused(command)
    assert not (gm.root / "site/races/m-100m-final").exists()
    gm.play("m-100m-final")
    if damage == "lost":
        gm("forget m")
        gm("verify")


def test_peoples_text_stays_text(gm):
    gm("meeting new m --event 100m --title '<i>Cup</i>'")
    gm("meeting enter m Ann Ben Cy Di '=<i>Ed'")
    gm("meeting start m")
    gm("set introduction", "**Run** <script>x</script>")
    sprint(gm, "m-100m-final")
    gm("build")
    pages = [content for name, content in gm.files("site").items() if name.endswith((".html", ".xml"))]
    assert not any(b"<i>Cup" in page or b"<i>Ed" in page or b"<script>x" in page for page in pages)
    assert "<strong>Run</strong>" in gm.page("index.html")
    rows = list(csv.DictReader(gm.page("meetings/m/meeting.csv").splitlines()))
    assert (rows[0]["player"], [row["points"] for row in rows]) == ("'=<i>Ed", list("87654"))


def test_while_heats_run_the_page_the_feed_and_the_order_page_say_what_is_needed(gm):
    open_meeting(gm)
    sprint(gm, "m-100m-heat-1")
    fifth = gm.data("m-100m-heat-1")["splits"][players(gm, "m-100m-heat-1")[4]]["100"]
    assert f"must beat {fifth:.3f}" in gm.page("meetings/m/index.html")
    assert f"must beat {fifth:.3f}" in gm("notes", players(gm, "m-100m-heat-2")[0])
    assert "The first 3 players" in gm.page("order/desk.json")
    assert "meetings/m/index.html" in gm.page("feed.xml")


def test_a_meetings_spreadsheet_marks_a_heat_that_was_abandoned(gm):
    open_meeting(gm)
    gm("abandon m-100m-heat-1 --reason Snow")
    rows = list(csv.DictReader(gm.page("meetings/m/meeting.csv").splitlines()))
    assert {(row["race"], row["abandoned"]) for row in rows} == {("m-100m-heat-1", "yes"), ("m-100m-heat-2", "")}
