"""Which races a rebuild skips, and what it keeps in order to."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import generator
from generator.site import build
from tests.support.gm import FIVE, GM
from tests.support.meetings import open_meeting, run_heats
from tests.support.site import cold_site

CACHE = ".finishpost-cache"
SOURCE = Path(generator.__path__[0]).parent
FINISHED = {"game": "100m", "turns": [{}, {}, {}], "dates": ["1 June 2024 23:30"] * 3}


@pytest.fixture
def club(gm):
    """Two finished races with no runner in common, and one that is running."""
    gm("import old", gm.script(FINISHED | {"runners": FIVE}))
    gm("import other", gm.script(FINISHED | {"runners": ["Kit", "Lou"]}))
    gm.new()
    gm("build")
    return gm


@pytest.fixture
def rebuilt(monkeypatch):
    """Builds, checks the bytes against a cold build's, and gives the races that were made again."""
    made, race_files = [], build.race_files
    monkeypatch.setattr(
        build, "race_files", lambda site, race, *rest: made.append(race.name) or race_files(site, race, *rest)
    )

    def rebuild(gm):
        cold = cold_site(gm)
        made.clear()
        gm("build")
        assert gm.files("site") == cold
        return set(made)

    return rebuild


def kept(gm):
    return json.loads((gm.root / CACHE / "site").read_bytes().partition(b"\n")[2])["races"]


@pytest.mark.parametrize(
    ("change", "again"),
    [
        ("resolve r --close 1", ""),
        ("member Gustav", ""),
        ("set introduction Welcome", ""),
        ("rename Kit Katherine", "other"),
        ("edit old --title Older", "old"),
        ("comment old Close.", "old"),
        ("press old --from Ann Thanks.", "old"),
        ("set name Striders", "old other"),
        ("set address https://club.example/", "old other"),
        ("set time_zone Asia/Tokyo", "old other"),
    ],
)
def test_only_the_races_that_a_change_touches_are_made_again(club, rebuilt, change, again):
    club(change)
    assert rebuilt(club) == {"r", *again.split()}
    assert rebuilt(club) == {"r"}


def test_every_kind_of_finished_race_is_skipped(awkward, rebuilt, tmp_path):
    copy = GM(shutil.copytree(awkward.root, tmp_path / "copy"))
    assert rebuilt(copy) == {"half", "sheet", "unstarted", "blocks"}


def test_an_edit_that_keeps_a_files_size_and_date_is_seen(club, rebuilt):
    for name, old, new in (("games/old/race.yaml", "Old", "Odd"), ("site/races/old/race.csv", "Ann", "Nan")):
        was = (club.root / name).stat()
        club.edit(name, old, new)
        os.utime(club.root / name, ns=(was.st_atime_ns, was.st_mtime_ns))
        assert rebuilt(club) == {"r", "old"}


def test_a_finished_race_that_is_damaged_is_still_reported(club):
    club.edit("games/old/race.yaml", "mode: ", "mode: [")
    (club.root / "games/other/turns/01.json").unlink()
    for _ in range(2):
        said = club.refused("build")
        assert ("old/race.yaml" in said, "other/turns/01.json" in said, kept(club)) == (True, True, {})


@pytest.mark.parametrize("change", ["hold old 1", "hold old 3", "reopen old 3 --reason x"])
def test_a_race_that_is_held_or_reopened_loses_its_entry(club, rebuilt, change):
    assert kept(club).keys() == {"old", "other"}
    club(change)
    assert (rebuilt(club), kept(club).keys()) == ({"r", "old"}, {"other"})


def test_nothing_is_kept_of_a_race_until_the_zine_has_printed_it_all(club, rebuilt):
    club("set zine yes")
    club.finish()
    club("press old --from Ann Unprinted.")
    rebuilt(club)
    assert kept(club).keys() == {"other"}
    club("bulletin --issued")
    rebuilt(club)
    assert kept(club).keys() == {"old", "other", "r"}


def test_a_heat_follows_its_meeting_and_a_hidden_final_is_not_kept(gm, rebuilt):
    open_meeting(gm, entrants=9)
    run_heats(gm)
    gm.finish("m-100m-final")
    assert len(rebuilt(gm)) == 3
    gm.edit("games/_meetings/m.json", '"title": "M"', '"title": "Spring Games"')
    assert len(rebuilt(gm)) == 3
    gm("hold m-100m-heat-1 0")
    rebuilt(gm)
    assert b"m-100m-final" not in (gm.root / CACHE / "site").read_bytes()


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"Ann", b"Nan")]
)
def test_a_damaged_cache_costs_only_time(club, rebuilt, damage):
    path = club.root / CACHE / "site"
    path.write_bytes(damage(path.read_bytes()))
    assert rebuilt(club) == {"r", "old", "other"}


@pytest.mark.parametrize("left", [0, 20, 80])
def test_a_site_whose_list_of_files_is_cut_short_still_loses_what_is_held(club, rebuilt, left):
    os.truncate(club.root / "site/.finishpost-site", left)
    club("hold old 1")
    rebuilt(club)
    assert not (club.root / "site/races/old/sandbox.yaml").exists()


def test_a_folder_of_someone_elses_is_not_taken_for_the_site(club):
    shutil.rmtree(club.root / "site")
    (club.root / "site").mkdir()
    (club.root / "site/index.html").write_text("mine")
    club.refused("build")
    assert club.files("site") == {"site/index.html": b"mine"}


def test_a_cache_that_cannot_be_written_costs_only_time(club, rebuilt):
    shutil.rmtree(club.root / CACHE)
    (club.root / CACHE).write_text("in the way")
    assert rebuilt(club) == {"r", "old", "other"}


def test_git_ignores_the_cache_whatever_the_clubs_own_gitignore_says(club):
    (club.root / ".gitignore").unlink()
    subprocess.run(["git", "init", "--quiet"], cwd=club.root, check=True)
    seen = subprocess.check_output(["git", "status", "--porcelain"], cwd=club.root, text=True)
    assert ("games/" in seen, CACHE in seen) == (True, False)


WATCHED = """
import sys
from generator.site import build

def watched(*given, race_output=build.race_output):
    watching.append(True)
    made = race_output(*given)
    watching.clear()
    return made

watching, build.race_output = [], watched
reads = ("open", "os.listdir", "os.scandir")
sys.addaudithook(lambda event, about: watching and event in reads and print("read", about[0]))
from generator.cli.main import main
main()
"""


def test_a_races_files_are_made_from_no_file_of_the_clubs_that_the_cache_does_not_watch(awkward, tmp_path):
    club = shutil.copytree(awkward.root / "games", tmp_path / "club/games").parent
    said = subprocess.check_output([sys.executable, "-c", WATCHED, "--club", club, "build"], text=True)
    read = [Path(line[5:]) for line in said.splitlines() if line.startswith("read ")]
    in_club = {path.relative_to(club).parts[:2] for path in read if path.is_relative_to(club)}
    assert in_club == {("games", race) for race in ("half", "sheet", "unstarted", "blocks")}


@pytest.fixture
def installed(tmp_path):
    """A finishpost of the test's own, to edit."""
    top = tmp_path / "installed"
    for package in ("engine", "generator", "site_templates"):
        shutil.copytree(SOURCE / package, top / package, ignore=shutil.ignore_patterns("templates"))
    return top


def build_with(installed, gm):
    command = [sys.executable, "-m", "generator.cli", "--club", gm.root, "build"]
    return subprocess.run(command, cwd=installed, capture_output=True, text=True)


def test_new_code_templates_or_libraries_make_every_race_again(club, installed):
    def stamp():
        assert build_with(installed, club).returncode == 0
        return (club.root / CACHE / "site").read_bytes()[:64]

    before = stamp()
    for compiled in (installed / "site_templates/__pycache__/templates").iterdir():
        compiled.write_bytes(compiled.read_bytes().replace(b"Refereed", b"Mutilate"))
    (club.root / "site/index.html").unlink()
    assert stamp() == before
    assert b"Refereed" in (club.root / "site/index.html").read_bytes()
    (installed / "markdown-99.0.dist-info").mkdir()
    assert stamp() != before
    for file, old, new in (
        ("site_templates/base.html", "Refereed", "Umpired"),
        ("generator/site/racepages.py", "A postal", "A posted"),
    ):
        GM(installed).edit(file, old, new)
        stamp()
        assert new.encode() in (club.root / "site/races/old/index.html").read_bytes()


def test_a_missing_template_is_named_and_the_disk_is_not_blamed(club, installed):
    (installed / "site_templates/member.html").unlink()
    done = build_with(installed, club)
    assert (done.returncode, "member.html" in done.stderr, "disk" in done.stderr) == (1, True, False)
    assert "Install finishpost again" in done.stderr
