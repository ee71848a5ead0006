"""A lost, copied, renamed or damaged file is named. It stops its own race and no other, and `verify` finds it."""

import json
import os
import re
import shutil
from random import Random

import pytest

from generator.club import disk
from generator.operations.turns import resolve_turns
from generator.site import build
from tests.support.gm import FIVE, GM


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """`w` is running and has been reopened, `done` is finished, and `sound` is due."""
    gm = GM(tmp_path_factory.mktemp("season") / "club").init()
    gm("set deadlines every Friday 18:00")
    gm.new("done", game="100m", players=FIVE)
    gm.finish("done")
    gm.new("w", "--npc 2")
    for orders in ({"Ann": 5}, {"Ann": "O1"}, {}):
        gm.play("w", **orders)
    gm("reopen w 2 --reason Oops")
    gm.play("w")
    gm.play("w")
    gm("handover w Cy --to Di")
    gm("rule w boxed=rail")
    gm("order w Ben O2")
    gm.new("sound")
    for runner in FIVE[:3]:
        gm("order sound", runner, 5)
    return gm.root


@pytest.fixture
def club(season, tmp_path):
    return GM(shutil.copytree(season, tmp_path / "club"))


def delete(path):
    path.unlink()


def rewritten(pattern, replacement):
    def rewrite(path):
        text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
        assert count
        path.write_text(text, encoding="utf-8")

    return rewrite


def copy_of(name):
    return lambda path: shutil.copy(path.parent / name, path)


DAMAGE = [
    ("w/turns/03.json", delete),
    ("w/turns/02.json", delete),
    ("w/notices/003.json", delete),
    ("w/seen.json", delete),
    ("w/superseded", lambda path: (path / "03-1.json").unlink()),
    ("done/turns/03.json", delete),
    ("w/turns/03.json", rewritten(r'(?<="deadline": "....-..-..T..:..:..)Z', "")),
    ("w/seen.json", rewritten('Z"', '"')),
    ("w/turns/00.json", rewritten("ahead-and-outside", "ahed")),
    ("w/turns/00.json", rewritten('"boxed": "', '"boxd": "')),
    ("w/notices/003.json", rewritten("rail", "rial")),
    ("w/notices/002.json", rewritten('"lane": 3', '"lane": 9')),
    ("w/turns/01.json", rewritten("Grouped", "Unheard")),
    ("done/turns/03.json", rewritten(r'"places": \{"\d": 1, ', '"places": {')),
    ("w/notices/001 (laptop's conflicted copy).json", copy_of("001.json")),
    ("w/turns/02-1.json", copy_of("../superseded/02-1.json")),
    ("w/turns/04.json", copy_of("03.json")),
    ("w/turns/00.json", rewritten('"format": 1', '"format": 99')),
]


@pytest.mark.parametrize(("file", "damage"), DAMAGE)
def test_damage_is_named_and_stops_only_its_own_race(club, file, damage):
    race, named = file.partition("/")[0], f"games/{file}: "
    damage(club.root / "games" / file)
    before = club.files(f"games/{race}")
    assert named in club.refused("verify")
    assert named in club.refused(f"resolve {race} --close {4 if race == 'w' else 3}")
    assert "sound: turn 1" in club.attempt("status").stdout
    assert "race: sound" not in club("status --reminder")
    club.attempt("resolve")
    club("rename Ann Annie")
    club("go-sealed")
    built = club.attempt("build")
    assert named in built.stderr or (built.exit_code, file) == (0, "w/seen.json")
    assert len(json.loads((club.root / "site/races/sound/race.json").read_bytes())["history"]) == 1
    assert club.files(f"games/{race}") == before


def leaves(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield from ((*path, key), *leaves(child, (*path, key)))


@pytest.mark.parametrize("seed", range(4))
def test_whatever_stops_a_turn_or_a_build_stops_verify_and_spares_the_other_races(season, tmp_path, seed):
    chance = Random(seed)
    for attempt in range(12):
        club = GM(shutil.copytree(season, tmp_path / str(attempt)))
        club.expects_a_bug = True
        path = chance.choice(
            sorted(path for race in ("w", "done") for path in (club.root / "games" / race).rglob("*.json"))
        )
        holder = content = json.loads(path.read_bytes())
        *parents, key = chance.choice(list(leaves(content)))
        for parent in parents:
            holder = holder[parent]
        if (value := chance.choice([None, 0, 99, -1, "x", [], "gone"])) == "gone":
            del holder[key]
        else:
            holder[key] = value
        path.write_text(json.dumps(content))
        verified = club.attempt("verify").exit_code == 0
        failed = [
            line for line in ("status", "build", "resolve", "resolve w --close 4") if club.attempt(line).exit_code
        ]
        assert not (verified and failed), (path, parents, key, value)
        assert (club.root / "site/index.html").exists() and club.turns("sound") == 1, (path, parents, key, value)


def test_a_last_record_that_has_no_copy_is_played_again_only_with_a_notice(club):
    (club.root / "games/w/turns/03.json").unlink()
    club.refused("reopen w 2 --reason Lost")
    club("reopen w 3 --reason 'The record was lost'")
    club.play("w", Ann="Pass")
    assert club.turns("w") == 3
    assert "The record was lost" in club.page("races/w/index.html")
    club("verify")


def test_status_json_can_still_be_deleted(club):
    for name in ("w/notices/003.json", "w/status.json", "done/status.json"):
        (club.root / "games" / name).unlink()
    club("resolve")
    club("verify")


@pytest.mark.parametrize("name", ["done-backup", "a-copy", "done - Copy"])
def test_a_copied_race_is_named_and_counts_once(club, name):
    records = club.page("records/index.html")
    shutil.copytree(club.root / "games/done", club.root / "games" / name)
    assert f"games/{name}: " in club.refused("verify")
    assert f"games/{name}: " in club.attempt("build").stderr
    assert club.page("records/index.html") == records


@pytest.mark.parametrize("name", ["W", "winter"])
def test_a_renamed_race_is_named_and_waits_for_its_name_back(club, name):
    (club.root / "games/w").rename(club.root / "games" / name)
    for line in ("verify", "status", "resolve", "build", "order w Ann Pass"):
        assert f"games/{name}: " in club.refused(line)
    assert club.turns("sound") == 1
    (club.root / "games" / name).rename(club.root / "games/w")
    club.play("w")
    assert club.orders("w")["Ben"] == "Overtake 2"


def test_a_lost_race_is_missed_until_it_is_forgotten(club):
    club.refused("forget done")
    shutil.rmtree(club.root / "games/done")
    assert "games/done: is missing" in club.refused("verify")
    assert "games/done: is missing" in club.attempt("build").stderr
    club("forget done")
    club("verify")


def test_a_race_that_was_copied_over_another_is_found(club):
    shutil.rmtree(club.root / "games/sound")
    shutil.copytree(club.root / "games/done", club.root / "games/sound")
    assert "games/sound: holds the same race as games/done" in club.refused("verify")


def test_a_folder_that_is_no_race_is_left_alone_and_a_conflicted_setting_is_named(club):
    (club.root / "games/notes").mkdir()
    (club.root / "games/notes/ideas.txt").write_text("A relay?")
    for line in ("verify", "status --reminder", "rename Ann Annie", "go-sealed", "resolve", "build"):
        club(line)
    shutil.copy(club.root / "games/w/race.yaml", club.root / "games/w/race (conflicted copy).yaml")
    assert "race (conflicted copy).yaml: " in club.refused("verify")
    assert "race (conflicted copy).yaml: " in club.attempt("status").stderr


def test_a_race_goes_on_past_its_thousandth_notice(gm):
    gm.new()
    gm("comment r Early")
    first = gm.root / "games/r/notices/001.json"
    for number in range(2, 1000):
        shutil.copy(first, first.with_name(f"{number:03}.json"))
    gm("comment r Later")
    gm("comment r Last")
    assert "Last" in gm("report r")
    gm("verify")


def test_a_club_that_cannot_be_written_to_can_still_be_built_elsewhere(club, tmp_path, monkeypatch):
    def read_only(folder):
        raise PermissionError(13, "Permission denied", str(folder / disk.LOCK))

    monkeypatch.setattr(os, "access", lambda path, mode: not (mode == os.W_OK and club.root in path.parents))
    monkeypatch.setattr(disk, "locked", read_only)
    club("build --out", tmp_path / "site")
    assert (tmp_path / "site/races/w/index.html").exists()
    assert "room on the disk" not in club.refused("pause w")


@pytest.mark.parametrize(
    ("line", "module", "name"), [("resolve", resolve_turns, "due"), ("build", build, "race_files")]
)
def test_an_unexpected_error_names_its_race_and_keeps_its_words_from_a_log(club, monkeypatch, line, module, name):
    real, club.expects_a_bug = getattr(module, name), True

    def buggy(*arguments):
        if any(getattr(argument, "name", None) == "w" for argument in arguments):
            raise ValueError("Ann holds the Joker")
        return real(*arguments)

    monkeypatch.setattr(module, name, buggy)
    said, logged = club.refused(line), club.refused(line, env={"GITHUB_ACTIONS": "true"})
    assert ("games/w: " in logged, "--traceback" in logged, "Joker" in logged) == (True, True, False)
    assert "ValueError: Ann holds the Joker" in said
    assert club.turns("sound") == 1 or (club.root / "site/races/sound/index.html").exists()


def test_without_a_superseded_record_a_race_can_go_on_and_verify_names_what_is_lost(club):
    for path in (*club.root.glob("games/w/superseded/02*"), *club.root.glob("games/w/superseded/03*")):
        path.unlink()
    (club.root / "games/w/status.json").unlink()
    club.finish("w")
    assert "games/w/superseded:" in club.refused("verify w")


def test_verify_opens_the_press_that_waits(club):
    club("press w Hello --unsigned")
    rewritten('"sealed": "....', '"sealed": "AAAA')(club.root / "games/w/press.json")
    assert "games/w/press.json" in club.refused("verify")


def test_members_cut_from_the_clubs_file_and_the_loss_of_that_file_are_named(club):
    club.edit("games/club.yaml", "  ben: Ben\n", "")
    assert "ids ben" in club.attempt("verify").stderr
    (club.root / "games/club.yaml").unlink()
    assert "games/club.yaml: is missing" in club.refused("status")
