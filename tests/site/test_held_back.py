"""What is held back stays out of the site's folder, whatever is damaged or killed, and no other folder is touched."""

import os
import shutil
import signal
import subprocess
import sys
from zipfile import ZipFile

import pytest

from generator.club.club import Club
from generator.site.addresses import ever_given
from tests.support.gm import FIVE, GM
from tests.support.meetings import open_meeting, run_heats
from tests.support.site import cold_site, download, killed_build, stray_copy


@pytest.fixture
def two_races(gm):
    gm.new("odd")
    gm.play("odd")
    gm.new()
    gm.finish()
    gm("comment r", "What a finish.")
    gm("build")
    return gm


def pages(files, race):
    return {name: data for name, data in files.items() if name.startswith(f"site/races/{race}/")}


def test_a_damaged_race_keeps_its_own_pages_and_every_other_is_made_afresh(two_races):
    gm, good = two_races, two_races.files("site")
    gm("hold r 1")
    stray_copy(gm, "odd")
    for _ in range(2):
        gm.refused("build")
        assert pages(gm.files("site"), "odd") == pages(good, "odd")
    now = gm.files("site")
    shutil.rmtree(gm.root / "games/odd")
    cold = cold_site(gm)
    assert {name for name, _ in now.items() ^ cold.items()} == {"site/.finishpost-site", *pages(good, "odd")}


@pytest.mark.parametrize("taken_back", ["hold r 1", "reopen r 2 --reason x", "comment r ''"])
@pytest.mark.parametrize("notice_lost", [False, True])
def test_a_damaged_race_loses_pages_from_which_something_may_have_been_taken_back(two_races, taken_back, notice_lost):
    two_races(taken_back)
    if notice_lost:
        max((two_races.root / "games/r/notices").iterdir()).unlink()
    else:
        stray_copy(two_races, "r")
    two_races.refused("build")
    assert pages(two_races.files("site"), "r") == {}


def test_a_killed_build_leaves_nothing_of_a_race_or_final_that_is_then_held(gm):
    open_meeting(gm, entrants=9)
    gm("build")
    run_heats(gm)
    gm("member Quentin")
    killed_build(gm)
    assert {"site/races/m-100m-heat-1/sandbox.yaml", "site/races/m-100m-final/index.html"} <= gm.files("site").keys()
    for half_written in (".index.html.tmp", "races/m-100m-final/.race.csv.tmp", "rules/.index.html.tmp"):
        (gm.root / "site" / half_written).write_text("The result")
    gm("hold m-100m-heat-1 1")
    gm.edit("games/club.yaml", "  quentin: Quentin\n", "")
    gm("build")
    assert gm.files("site") == cold_site(gm)


def test_no_cache_lets_a_build_replace_what_it_did_not_make(two_races, tmp_path, clock):
    other = GM(tmp_path / "other", clock).init()
    other("publish")
    two_races("publish")
    ZipFile(other.root / "site.zip").extractall(tmp_path / "unzipped")
    ZipFile(two_races.root / "site.zip").extractall(tmp_path / "edited")
    (tmp_path / "edited/index.html").write_text("My own home page")
    for folder in (tmp_path / "unzipped", tmp_path / "edited", other.root / "site"):
        before = GM(folder).files()
        assert "left alone" in two_races.refused("build --out", folder)
        assert GM(folder).files() == before


WORKERS_WAIT = """
import os, time
from generator.site import build

def wait(*_):
    os.write(1, b"working\\n")
    time.sleep(600)

build.RACES_A_BATCH, build.cores, build._build_races = 1, lambda: 2, wait
from generator.cli.main import main
if __name__ == "__main__":
    main()
"""


@pytest.mark.posix
def test_the_workers_of_a_build_that_is_killed_end_with_it(gm, tmp_path):
    for race in "abcd":
        gm.new(race, game="100m", players=FIVE)
    (script := tmp_path / "slow_build.py").write_text(WORKERS_WAIT)
    command = [sys.executable, script, "--club", gm.root, "build"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, process_group=0) as process:
        assert process.stdout.readline() == b"working\n"
        process.kill()
        try:
            process.communicate(timeout=60)  # The pipe stays open while any worker lives.
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise


def test_every_file_of_a_race_meeting_or_member_is_known_by_its_name(gm):
    open_meeting(gm, entrants=9)
    gm.new(options="--number slow_start=0.015", game="100m", players=FIVE)
    gm.finish()
    gm("build")
    made = {name.removeprefix("site/") for name in gm.files("site/races", "site/meetings", "site/members")}
    assert made - ever_given(Club(gm.root)) == {"members/index.html"}


@pytest.mark.parametrize("keeping_back", ["hold r 2", "set zine yes"])
def test_a_race_that_is_exported_and_imported_again_shows_no_more_than_it_did(gm, tmp_path, keeping_back):
    gm.new(game="100m", players=FIVE)
    gm.play()
    gm.play()
    gm(keeping_back)
    gm.play()
    gm("export r --out", tmp_path / "r.yaml")
    gm("import again", tmp_path / "r.yaml")
    gm("build")
    assert [len(download(gm, race)["history"]) for race in ("r", "again")] == [2, 2]
    gm("verify")
