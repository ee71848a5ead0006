"""The site as files."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime
from urllib.error import HTTPError
from urllib.request import urlopen
from xml.etree import ElementTree

import feedparser
import icalendar
import pytest

from generator.site import build, pages
from tests.support.awkward import EIGHT, HOSTILE, LONG
from tests.support.gm import FIVE, GM
from tests.support.site import spreadsheet, text_of

COMMAND = [sys.executable, "-c", "from generator.cli.main import main; main()"]


def test_the_same_records_give_the_same_bytes_anywhere(awkward, tmp_path):
    elsewhere = os.environ | {"TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONHASHSEED": "7"}
    copy = GM(shutil.copytree(awkward.root / "games", tmp_path / "games").parent)
    subprocess.run([*COMMAND, "--club", copy.root, "build"], env=elsewhere, check=True, capture_output=True)
    assert copy.files("site") == awkward.files("site")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_several_processes_build_the_same_site_as_one(awkward, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "RACES_A_BATCH", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    awkward("build --out", tmp_path / "site")
    assert GM(tmp_path).files("site") == awkward.files("site")


def test_build_touches_only_what_it_made(gm, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/thesis.doc").write_text("years of work")
    for out in (tmp_path / "mine", tmp_path / "mine/thesis.doc", gm.root, gm.root / "games"):
        assert "is not a site that finishpost built" in gm.refused("build --out", out)
    gm.new()
    gm("build")
    assert "left alone" in gm.refused(
        "sandbox", gm.script({"game": "800m", "runners": ["A"]}), "--page", gm.root / "site"
    )
    (gm.root / "site/CNAME").write_text("club.example")
    with (gm.root / "site/.finishpost-site").open("a") as manifest:
        manifest.write("../../mine/thesis.doc\n")
    shutil.rmtree(gm.root / "games/r")
    gm("build")
    assert not (gm.root / "site/races/r").exists()
    assert (gm.root / "site/CNAME").exists()
    assert (tmp_path / "mine/thesis.doc").read_text() == "years of work"


@pytest.mark.parametrize(("old", "new"), [('"format": 1', '"format": 2'), ('"Grouped"', '"Unheard"')])
def test_a_race_that_cannot_be_read_is_left_out_with_a_message(gm, old, new):
    for race in ("odd", "r"):
        gm.new(race)
        gm.play(race)
    gm.edit("games/odd/turns/01.json", old, new)
    assert "odd" in gm.refused("build")
    assert [path.name for path in (gm.root / "site/races").iterdir()] == ["r"]


def test_a_race_page_with_all_that_it_loads_is_under_150_kb(gm):
    names = [letter * 40 for letter in "ABCDEFGH"]
    press = {turn: dict.fromkeys(names, "A fair amount of press. " * 10) for turn in range(1, 9)}
    cards = ["10", "O3", "Save", "Joker as O3", "Refresh", "O2", "Alongside", "O1"]
    turns = [dict.fromkeys(names, card) for card in cards]
    gm("import r", gm.script({"game": "1500m", "runners": names, "turns": turns, "press": press}))
    page = gm.page()
    loaded = re.findall(r'(?:src|rel="(?:stylesheet|icon)" href)="([^"?]+)', page)
    assert len(loaded) == 8
    assert len(page.encode()) + sum((gm.root / "site/races/r" / file).stat().st_size for file in loaded) < 150_000


def test_peoples_text_stays_text_and_every_page_has_a_policy(awkward):
    for name, data in awkward.files("site").items():
        if name.endswith((".html", ".xml")):
            text = re.sub(r'<script type="application/json".*?</script>', "", data.decode())
            assert not re.search(r'<script>|<img|<i>|href="javascript', text), name
            assert name.endswith(".xml") or "Content-Security-Policy\" content=\"default-src 'none';" in text
    assert "{{ 7*7 }}" in text_of(awkward, "races/level/index.html")
    assert json.loads((awkward.root / "site/races/level/race.json").read_bytes())["runners"] == EIGHT


def test_a_spreadsheet_has_the_result_and_no_formula(awkward):
    dash, level = spreadsheet(awkward, "dash"), spreadsheet(awkward, "level")
    data = awkward.data("dash")
    assert [row["place"] for row in level] == ["1", *["2"] * 7]
    assert [row["dead heat"] for row in level] == ["", *["yes"] * 7]
    assert float(dash[0]["time at 100 m"]) == min(marks["100"] for marks in data["splits"].values())
    assert (dash[-1]["runner"], dash[-1]["status"], dash[-1]["place"]) == (LONG, "DQ", "")
    cells = [cell for row in dash + level for cell in row.values()]
    assert {"'=1+1", "'@SUM(1);'=2", "李娜"} <= set(cells)
    assert not any(part.startswith(tuple("=+-@")) for cell in cells for part in cell.split(";"))


def test_the_feed_is_atom_with_one_lasting_entry_a_turn(awkward):
    data = (awkward.root / "site/feed.xml").read_bytes()
    ElementTree.fromstring(data)
    feed = feedparser.parse(data)
    assert (feed.bozo, feed.version, feed.feed.author) == (False, "atom10", "Harriers <i> & {{ 7*7 }}")
    assert len({entry.id for entry in feed.entries}) == len(feed.entries) == 8 + 5 + 3 + 1 + 1 + 3
    assert feed.entries[-1].link == "https://club.example/harriers/races/level/index.html#turn-1"
    assert feed.entries[-1].title == f"{HOSTILE[0]}{LONG}. Turn 1: 100 m"


def test_the_calendar_has_each_deadline(awkward, gm):
    data = (awkward.root / "site/deadlines.ics").read_bytes()
    assert max(map(len, data.split(b"\r\n"))) == 74  # icalendar folds one short of the limit.
    assert b'href="webcal://club.example/harriers/deadlines.ics"' in (awkward.root / "site/index.html").read_bytes()
    events = icalendar.Calendar.from_ical(data).walk("VEVENT")
    assert [event.decoded("DTSTART") for event in events] == [datetime(2037, 1, day, 18, tzinfo=UTC) for day in (2, 9)]
    assert events[1]["SUMMARY"] == f"{LONG * 3}: orders for turn 5 are due"
    assert len(icalendar.Calendar.from_ical(gm.page("deadlines.ics")).subcomponents) == 1


def test_pages_lead_with_what_matters_and_preview_well(awkward):
    assert "Turn 3: 500 m Deadline: Friday 2 January 2037, 18:00 GMT Waiting for: 1 John" in text_of(
        awkward, "races/sheet/index.html"
    )
    assert text_of(awkward, "index.html").index("Sheet") < text_of(awkward, "index.html").index("Latest results")
    page = (awkward.root / "site/races/usual/index.html").read_text(encoding="utf-8")
    assert f'<meta property="og:description" content="A postal 100 m, won by {LONG} in 9.951 s.">' in page
    assert '<meta property="og:url" content="https://club.example/harriers/races/usual/index.html">' in page
    assert 'href="/harriers/assets/site.css?v=' in (awkward.root / "site/404.html").read_text(encoding="utf-8")


def test_the_split_tables(gm):
    turns = [{"Ann": 5}, {"Ben": 26}, {"Ann": "Burst at 70"}]
    gm("import dash", gm.script({"game": "100m", "runners": FIVE[:2], "turns": turns}))
    gm("import r", gm.script({"game": "800m", "runners": FIVE[:3], "turns": [{"Ann": 3}, {"Cy": "Overtake 1"}]}))
    gm("build")
    assert "Ben 3.225 (1) 4.198 (1) ★ 0.973 5.161 (1) ★ 0.963" in text_of(gm, "races/dash/index.html")
    assert "8.127 (2) ★ 0.941 9.097 (2) 0.971 10.098 (2) 1.001 0.122" in text_of(gm, "races/dash/index.html")
    assert "100 m 200 m 3 Cy =2 1 ▲1 1 Ann 1 2 ▼1 2 Ben =2 3 ▼1" in text_of(gm, "races/r/index.html")


def test_records_keep_npcs_other_rulings_and_examples_apart(gm):
    def run(race, options="", **extras):
        script = {"game": "100m", "runners": FIVE, "turns": [{}, {"Ann": 26, "Ben": 27}, {}]} | extras
        gm(f"import {race} {options}", gm.script(script))
        gm("build")

    run("shown", "--example", turns=[{}, {"Cy": 35}, {"Cy": "Burst at 90"}])
    assert "These figures come from example races" in text_of(gm, "records/index.html")
    run("usual")
    run("fast", rulings={"relax": "every-block"})
    run("npc", npcs=["Ed"], turns=[{}, {"Ed": 35}, {"Ann": "Respond"}])
    records, apart = text_of(gm, "records/index.html").split("Times kept apart")
    assert "1 Ann 2 0 0" in records
    assert "Between them they have 1 gold" in records
    assert "Rank Time Runner Race 1 9.951 Ann Usual 2 9.974 Ben Usual" in records
    assert "1 9.888 Ed Npc" in apart
    assert "Relax takes 0.01 s off before every block. Rank Time Runner Race 1 9.801 Ann Fast" in apart
    ann = text_of(gm, "members/ann/index.html")
    assert "Races 4 Results that count 3 Wins 2 Medals 2 100 m personal best 9.951" in ann
    assert "Ben 2 0 1" in ann
    assert "Tactics Times Respond 1" in ann


def test_the_rules_pages_credit_the_author_and_the_engine_draws_their_pictures(awkward):
    rules = text_of(awkward, "rules/sprint-finish/index.html")
    assert "a game by John Walker" in rules
    assert "Ben is boxed: Ann is ahead and Cy outside" in rules
    assert "with Ben holding the line" in rules
    assert rules.count("Both on the sheet") == text_of(awkward, "races/level/index.html").count("From the sheet") == 2


def test_a_what_if_is_the_same_page_with_one_order_changed(awkward, tmp_path):
    text = (awkward.root / "site/races/level/sandbox.yaml").read_text(encoding="utf-8")
    (tmp_path / "if.yaml").write_text(text.replace("Zoë: Dip", "李娜: Dip"), encoding="utf-8")
    awkward("sandbox", tmp_path / "if.yaml", "--page", tmp_path / "site")
    real, changed = text_of(awkward, "races/level/index.html"), text_of(GM(tmp_path), "index.html")
    assert ("Zoë wins on the dip" in real, "李娜 wins on the dip" in changed) == (True, True)
    assert all(part in changed for part in ("How it was run", "The cards", "Turn by turn"))


def test_serve_rebuilds_when_the_club_changes(gm):
    with subprocess.Popen(
        [*COMMAND, "--club", gm.root, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            server.stdout.readline()
            port = re.search(r"localhost:(\d+)", server.stdout.readline())[1]
            assert b"The track is clear" in urlopen(f"http://127.0.0.1:{port}/").read()
            gm.new()
            for _ in range(200):
                if b"On the track" in (home := urlopen(f"http://127.0.0.1:{port}/").read()):
                    break
                time.sleep(0.1)
            assert b"On the track" in home
            for runner in ("Ann", "Ben", "Cy"):
                gm.post(f"{runner}.yaml", turn=1, runner=runner, order=5)
            before = gm.files("games")
            for _ in range(200):
                if b"Every order is in" in (page := urlopen(f"http://127.0.0.1:{port}/races/r/").read()):
                    break
                time.sleep(0.1)
            assert (b"Every order is in" in page, gm.files("games")) == (True, before)
            with pytest.raises(HTTPError) as missing:
                urlopen(f"http://127.0.0.1:{port}/races/nowhere/")
            assert (missing.value.code, missing.value.read()) == (404, (gm.root / "site/404.html").read_bytes())
        finally:
            server.terminate()


def test_a_slip_in_race_yaml_costs_the_site_nothing(gm, tmp_path):
    gm.new(options="--title 'The Mile'")
    gm.play()
    gm("build")
    good = gm.files("site")
    gm.edit("games/r/race.yaml", "mode: ", "mode: [")
    assert "race.yaml" in gm.refused("build")
    assert gm.files("site") == good
    gm.refused("build --out", tmp_path / "site")
    assert GM(tmp_path).files("site").keys() == good.keys()


@pytest.mark.posix
def test_a_full_disk_leaves_no_half_page(gm):
    import resource

    gm.new()
    gm.play()
    gm("build")
    good = gm.files("site")
    gm.play()
    full = subprocess.run(
        [*COMMAND, "--club", gm.root, "build"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    changed = {name for name, _ in gm.files("site").items() ^ good.items()}
    assert (full.returncode, b"index.html" in full.stderr, changed) == (1, True, {"site/.finishpost-site"})


def test_every_script_and_style_has_a_version_which_changes_with_any_of_them(awkward, gm, monkeypatch):
    def versions(club):
        text = b"".join(data for name, data in club.files("site").items() if name.endswith(".html")).decode()
        return set(re.findall(r'(?:src|href)="[^"]*\.(?:js|css)(\?[^"]*)?"', text))

    (old,) = versions(awkward)
    upgraded = pages.bundles() | {"assets/rivals.js": "// New"}
    monkeypatch.setattr(pages, "bundles", lambda: upgraded)
    monkeypatch.setattr(pages, "_version", pages._version.__wrapped__)
    gm("build")
    (new,) = versions(gm)
    assert "" != old != new
