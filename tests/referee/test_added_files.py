"""A race.yaml that the GM adds by hand starts its race, and no other file of theirs is ignored in silence."""

import os
import shutil

import pytest

from generator.club import disk
from generator.club.club import Club
from generator.operations.club.unheeded_files import MOST, unheeded_files
from generator.operations.transaction import Transaction
from generator.outcomes import is_public
from tests.support.desk import sit_down

MILE = "# Ours\ntitle: Winter Mile\ngame: 1500m\nplayers:\n  - Ann Lee\n  - ben\n  - ZOË\nrulings: {hands: open}\n"
DASH = """title: Dash
game: 100 m
players: Ann Lee, Ben
numbers: {slow_start: 0.015}
tactics:
  - {name: Late Kick, proposed_by: Ben, changes: {80: -0.09}}
"""


@pytest.fixture
def club(gm):
    for name in ("Ann Lee", "Ben", "Zoë"):
        gm("member", name)
    return gm


def add(gm, path, text=MILE):
    (gm.root / "games" / path).parent.mkdir(parents=True, exist_ok=True)
    (gm.root / "games" / path).write_text(text, encoding="utf-8")


def unheeded(gm, **options):
    found = unheeded_files(Transaction(Club(gm.root), gm.clock.now), **options)
    assert all(map(is_public, found))
    return {one.refusal.file: one.refusal for one in found}


def players(gm, race):
    return set(gm.data(race)["runners"]) - set(gm.data(race)["npcs"])


def test_it_starts_at_resolve_once_and_is_a_race_like_any_other(club):
    club("set deadlines every Friday 18:00")
    club("waiting 1500m Ben")
    add(club, "mile/race.yaml")
    before = club.written()
    assert "finishpost resolve mile" in club.attempt("status").stderr
    assert "finishpost resolve mile" in club.refused("order mile Ben 7")
    assert "Ann Lee" in club("resolve --dry-run")
    assert club.written() == before

    assert club.attempt("resolve").stderr == ""
    race, started = club.data("mile"), club.written()
    assert (race["title"], race["rulings"]["hands"], len(race["runners"])) == ("Winter Mile", "open", 8)
    assert (players(club, "mile"), race["deadline"]) == ({"Ann Lee", "Ben", "Zoë"}, "2027-01-08T18:00:00Z")
    assert (started[1]["games/mile/race.yaml"], "Ben" in club("waiting 1500m")) == (MILE.encode(), False)
    club("resolve")
    assert club.written() == started

    club("rename 'Ann Lee' Annie")
    club.play("mile", Annie=7)
    club("handover mile Ben --to Di")
    club("reopen mile 1 --reason Slip")
    club.finish("mile")
    club("verify")
    assert (unheeded(club, archive=True), "Winter Mile" in club.page("races/mile/index.html")) == ({}, True)


def test_a_100_m_takes_its_numbers_and_tactics_and_the_npcs_that_it_must_have(club):
    add(club, "dash/race.yaml", DASH)
    club("resolve dash")
    started = club.written()
    club("resolve")
    race = club.data("dash")
    assert (len(race["npcs"]), race["numbers"], club.written()) == (3, {"slow_start": 0.015}, started)
    club("ratify dash Late Kick --by Zoë")
    club("verify")


def test_orders_that_came_first_count_in_the_same_run(club):
    add(club, "mile/race.yaml")
    club.post("ann.yaml", folder="mile", turn=1, runner="Ann Lee", order=7)
    club.post(
        "both.yaml", "---\n".join(f"race: mile\nturn: 1\nrunner: {one}\norder: 8\n" for one in ("Ben", "Zoë")), "."
    )
    assert (club.attempt("resolve").stderr, club.turns("mile")) == ("", 1)


def test_what_it_leaves_out_comes_from_its_folder_and_the_club(club):
    club("set zine yes")
    add(club, "spring-half/race.yaml", "game: 800m  # Short\nplayers: [Ann Lee, Ben, Zoë]")
    club("resolve")
    for name in players(club, "spring-half"):
        club("order spring-half", name, 7)
    club("resolve")
    assert (club.data("spring-half")["title"], club.turns("spring-half")) == ("Spring half", 0)
    assert b"# Short" in club.files("games")["games/spring-half/race.yaml"]


@pytest.mark.parametrize(
    ("old", "new", "line", "way_out"),
    [
        ("- ben", "- Bne", 6, "enrol"),
        ("- ben", "- ann-lee", 6, "listed twice"),
        ("- ben", "- Ben ben@club.example", 6, "the name alone"),
        ("  - ben\n", "", 5, "3 to 8 players"),
        ("1500m", "5k", 3, "100m"),
        ("game: 1500m\n", "", 2, "`game: `"),
        ("players:", "playres:", 4, "Did you mean players?"),
        ("hands: open", "hands: ajar", 8, "secret"),
        ("# Ours", "mode: erly", 1, "Did you mean early?"),
        ("# Ours", "tactics: [{name: Kick}]", 1, "Remove `tactics`"),
    ],
)
def test_a_slip_is_named_with_its_line_and_stops_nothing_else(club, old, new, line, way_out):
    add(club, "mile/race.yaml", MILE.replace(old, new))
    add(club, "other/race.yaml")
    refusal = unheeded(club)["games/mile/race.yaml"]
    assert (refusal.line, way_out in refusal.reason) == (line, True), refusal
    done = club.attempt("resolve")
    assert (done.exit_code, done.stderr.count(str(refusal)), club.turns("other")) == (0, 1, 0)
    assert str(refusal) in club.refused("resolve mile")
    assert list(club.files("games/mile")) == ["games/mile/race.yaml"]
    add(club, "mile/race.yaml")
    club("resolve")
    assert club.turns("mile") == 0


@pytest.mark.parametrize("lost", [["turns"], ["turns", "status.json", "seen.json"]])
def test_a_race_that_has_lost_its_records_is_not_started_afresh(club, lost):
    add(club, "mile/race.yaml")
    club("resolve")
    club.play("mile", Ben=7)
    shutil.rmtree(club.root / "games/mile/turns")
    shutil.copytree(club.root / "games/mile", club.root / "games/renamed")
    for name in lost[1:]:
        (club.root / "games/mile" / name).unlink()
    before = club.written()
    said = club.refused("resolve")
    assert ("games/mile/turns/00.json" in said, "once a race" in said, club.written()) == (True, True, before)


def test_a_forgotten_races_name_is_not_used_again(club):
    club.new("mile", players=["Ann Lee", "Ben", "Zoë"])
    shutil.rmtree(club.root / "games/mile")
    club("forget mile")
    add(club, "mile/race.yaml")
    assert "never reused" in club.attempt("resolve").stderr
    assert list(club.files("games/mile")) == ["games/mile/race.yaml"]


def test_without_the_key_it_waits(club):
    add(club, "mile/race.yaml")
    key = (club.root / ".finishpost-key").rename(club.root / "key")
    said = club.attempt("resolve").stderr
    assert (said.count("games/mile/race.yaml"), "key is missing" in said) == (1, True)
    key.rename(club.root / ".finishpost-key")
    club("resolve")
    club("verify mile")


@pytest.mark.parametrize("moves", range(5))
def test_a_start_that_is_cut_off_is_finished_by_the_next_resolve(club, monkeypatch, moves):
    add(club, "mile/race.yaml", MILE.replace("title: Winter Mile\n", ""))
    move, left = disk.move, iter(range(moves))

    def cut_off(source, target):
        if next(left, None) is None:
            raise OSError(28, "No space left on device", str(target))
        move(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "move", cut_off)
        club.refused("resolve")
    assert club.attempt("resolve").stderr == ""
    club.play("mile", Ben=7)
    club("verify")


@pytest.mark.parametrize(
    ("path", "way_out"),
    [
        ("mile/race.yml", "games/mile/race.yaml"),
        ("mile/Race.yaml", "games/mile/race.yaml"),
        ("mile/race.yaml.txt", "games/mile/race.yaml"),
        ("mile/mile.yaml", "games/mile/race.yaml"),
        ("mile/turns.d/race.yaml", "games/mile/race.yaml"),
        ("mile.yaml", "games/mile/race.yaml"),
        ("race.yaml", "games/NAME/race.yaml"),
        ("club.yml", "games/club.yaml"),
        ("Winter Mile/race.yaml", "winter-mile"),
        ("Mile/race.yaml", "Rename it mile"),
        ("notes/ideas.txt", "out of games/"),
        ("members.csv", "out of games/"),
        ("r/ann.yaml", "orders/r/"),
        ("r/turns/02.yaml", "orders/r/"),
        ("r/race.yml", "race.yaml"),
        ("_meetings/cup.yaml", "out of games/"),
        ("_variants/fast.yaml", "players"),
    ],
)
def test_a_file_that_is_not_read_is_named_by_every_front(club, path, way_out):
    club.new(players=["Ann Lee", "Ben", "Zoë"])
    add(club, path)
    ((file, refusal),) = unheeded(club).items()
    assert (file, way_out in refusal.reason) == (f"games/{path}", True), refusal
    for command in ("status", "resolve"):
        done = club.attempt(command)
        assert (done.exit_code, done.stderr.count(str(refusal))) == (0, 1)


def test_readmes_and_backups_pass_and_a_heap_of_strays_is_cut_short(club):
    club.new(players=["Ann Lee", "Ben", "Zoë"])
    for path in ("README.md", ".DS_Store", "r/race.yaml~", "r/.race.yaml.swp", "r/race.mine-1234567.yaml", "x/.keep"):
        add(club, path)
    assert unheeded(club) == {}
    for number in range(MOST + 5):
        add(club, f"{number}.txt")
    assert "5 more" in unheeded(club)["games"].reason


@pytest.mark.parametrize(("old", "new"), [("ben, ", ""), ("mode:", "mood:"), ("hands: secret", "hands: open")])
def test_an_edit_to_a_finished_race_is_named_too(club, old, new):
    club.new(players=["Ann Lee", "Ben", "Zoë"])
    club("abandon r --reason Snow")
    club.edit("games/r/race.yaml", old, new)
    ended = (club.root / "games/r/status.json").stat().st_mtime
    os.utime(club.root / "games/r/race.yaml", (ended + 1, ended + 1))
    assert "games/r/race.yaml, line" in club.attempt("status").stderr
    os.utime(club.root / "games/r/race.yaml", (0, 0))  # A fresh checkout's dates say nothing.
    assert unheeded(club, archive=True)["games/r/race.yaml"].line


def test_the_desk_names_a_stray_and_starts_an_added_race(club):
    add(club, "mile/race.yaml")
    add(club, "dash.yaml", DASH)
    front = sit_down(club.root)
    assert "games/dash.yaml" in front
    form = front.press("Start it")
    assert "Ann Lee, Ben and Zoë, with 5 NPCs" in form
    assert "Start it" not in form.send()
    form.send()
    assert players(club, "mile") == {"Ann Lee", "Ben", "Zoë"}
    club("verify")
