"""The GM's folder of a club on GitHub is touched only after a push, and what they put right there reaches GitHub."""

import shutil
import subprocess

import pytest

from tests.support.installing import WHO, git

pytestmark = pytest.mark.posix
LOOKS = ("status", "status --reminder", "report r", "export r", "verify", "links", "resolve r --close 1 --dry-run")
RECORD = "games/r/turns/01.json"


def folder(gm):
    """All of it that a GM could notice, with or without git."""
    files = {name: data for name, data in gm.files().items() if not name.startswith(".git/")}
    return files, git(gm.root, "rev-parse", "HEAD"), git(gm.root, "status", "--porcelain")


def on_github(hub, files):
    hub.git("update-ref", "refs/heads/main", hub.commit(files, parents=["main"]))


def retitled(hub, title):
    return {
        "games/r/race.yaml": hub.git("show", "main:games/r/race.yaml").replace("title: R", f"title: {title}") + "\n"
    }


def test_looking_and_being_refused_change_nothing_and_still_see_both_sides_edits(hosted):
    gm, hub = hosted
    on_github(hub, retitled(hub, "Theirs"))
    gm.edit("games/r/race.yaml", "game: 1500m", "game: 1500m  # The mile")
    gm.edit("games/club.yaml", "ann: Ann", "ann: Annie")
    before = folder(gm), hub.tip(), hub.tip("orders")
    for line in LOOKS:
        gm(line)
    gm.refused("order r Ben 11")
    gm.refused("receive", stdin=b"%PDF")
    gm.refused("accept 7")
    assert (gm.data()["title"], gm.data()["runners"][0]) == ("Theirs", "Annie")
    assert (folder(gm), hub.tip(), hub.tip("orders")) == before
    gm("pause r")
    pushed = hub.git("show", "main:games/r/race.yaml")
    assert ("Theirs" in pushed, "# The mile" in pushed) == (True, True)
    assert folder(gm)[1:] == (hub.tip(), "")


def test_a_half_done_merge_is_left_to_the_gm(hosted):
    gm, hub = hosted
    on_github(hub, retitled(hub, "Theirs"))
    gm.edit("games/r/race.yaml", "title: R", "title: Mine")
    git(gm.root, "commit", "--all", "-m", "Mine")
    subprocess.run(["git", *WHO, "pull", "--no-rebase", "origin", "main"], cwd=gm.root, capture_output=True)
    before = folder(gm)
    assert "merge is half done" in gm.attempt("status").stderr
    assert gm.data()["title"] == "Theirs"
    gm.refused("pause r")
    assert (folder(gm), (gm.root / ".git/MERGE_HEAD").exists()) == (before, True)


@pytest.mark.parametrize("damage", ["{", None])
@pytest.mark.parametrize("pulled", [True, False])
def test_a_record_that_is_put_back_mends_githubs(hosted, damage, pulled):
    gm, hub = hosted
    gm.play(Ann=3)
    sound = (gm.root / RECORD).read_bytes()
    on_github(hub, {RECORD: damage})
    assert hub.referee().exit_code == 1
    if pulled:
        git(gm.root, "pull", "--ff-only", "origin", "main")
        assert RECORD in gm.refused("verify")
        assert RECORD in gm.refused("resolve")
        (gm.root / RECORD).write_bytes(sound)
    gm("verify")
    gm("resolve r --close 2")
    assert (hub.turns(), hub.referee().exit_code, folder(gm)[1:]) == (2, 0, (hub.tip(), ""))


def test_a_record_that_is_damaged_here_is_named_and_never_pushed(hosted):
    gm, hub = hosted
    gm.play(Ann=3)
    sound = (gm.root / RECORD).read_bytes()
    (gm.root / RECORD).write_text("{")
    (gm.root / "games/r/turns/00.json").unlink()
    assert RECORD in gm.refused("verify")
    gm.play()
    assert hub.git("show", f"main:{RECORD}") == sound.decode().strip()
    assert [path.read_text() for path in (gm.root / "games/r/turns").glob("01.json.mine-*")] == ["{"]
    assert gm.attempt("verify").stderr == ""


def test_a_whole_race_can_be_put_back_and_a_lost_notice_done_without(hosted, tmp_path):
    gm, hub = hosted
    gm("comment r Hello")
    shutil.copytree(gm.root / "games/r", tmp_path / "copy")
    on_github(hub, {path: None for path in hub.paths() if path.startswith("games/r/")})
    gm("resolve")
    assert "games/r: is missing" in gm.refused("verify")
    shutil.copytree(tmp_path / "copy", gm.root / "games/r")
    gm.play()
    on_github(hub, {"games/r/notices/001.json": None})
    git(gm.root, "pull", "--ff-only", "origin", "main")
    assert "001.json: is missing" in gm.refused("resolve")
    (gm.root / "games/r/status.json").unlink()
    gm.play()
    assert (hub.turns(), folder(gm)[1:]) == (2, (hub.tip(), ""))


def test_an_edit_that_cannot_be_read_stops_its_race_here_and_stays_here(hosted):
    gm, hub = hosted
    gm.new("other")
    gm.edit("games/r/race.yaml", "mode: early", "mood: early")
    assert "games/r/race.yaml, line" in gm.refused("resolve")
    gm.play("other")
    assert ("mood" in hub.git("show", "main:games/r/race.yaml"), hub.turns("other")) == (False, 1)
    assert "mood" in (gm.root / "games/r/race.yaml").read_text(encoding="utf-8")
    gm.edit("games/club.yaml", "email:", "emale:")
    assert "games/club.yaml, line" in gm.refused("pause other")
    gm.attempt("github pin --commit", "a" * 40)
    assert "emale" not in hub.git("show", "main:games/club.yaml")
