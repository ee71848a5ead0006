"""What holds on either host."""

import json
import signal
import subprocess
import sys
import time
from zipfile import ZipFile

import keyring
import pytest

from generator.hosts.account import PASSWORD_VARIABLE
from generator.hosts.filelist import NAME
from tests.hosts.servers import SECRET
from tests.support.gm import FIVE, GM

pytestmark = pytest.mark.posix


def built(gm):
    with ZipFile(gm.root / "site.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def live(space, *others):
    return {name: data for name, data in space.files().items() if name not in (NAME, "not_found.html", *others)}


def test_the_site_goes_up_and_after_a_turn_only_what_changed_follows_it_pages_last(space, publishing):
    gm = publishing(space)
    gm.new("dash", game="100m", players=FIVE)
    assert space.files() == {}
    assert f"published at {space.address}" in gm("publish")
    assert live(space) == (first := built(gm))
    assert space.address.encode() in first["feed.xml"]

    gm.play()
    before = len(space.received)
    gm("publish")
    sent = [name for name in space.received[before:] if name != NAME]
    assert sorted(sent) == [name for name, data in built(gm).items() if data != first[name]]
    assert sent == sorted(sent, key=lambda name: (name.endswith(".html"), name == "index.html"))
    assert live(space) == built(gm)

    before = len(space.received)
    assert "published at" in gm("publish")
    assert space.received[before:] == []


def test_what_is_held_back_or_gone_comes_off_and_the_gms_own_files_stay(space, publishing):
    gm = publishing(space)
    gm.finish()
    gm("member Zed")
    gm("publish")
    own = {"zine/issue-1.html": b"Issue 1", "races/r/photo.png": b"A photo"}
    space.by_hand(own)
    assert {"races/r/sandbox.yaml", "members/zed/index.html"} <= space.files().keys()
    (gm.root / "site/index (copy).html").write_bytes(space.files()["races/r/index.html"])
    assert "finishpost publish" in gm("hold r 0")
    gm.edit("games/club.yaml", "  zed: Zed\n", "")
    gm("publish")
    assert live(space) == built(gm) | own
    assert [name for name, data in space.files().items() if b"cagey" in data or b"r/sandbox.yaml" in data] == []
    assert not (space.site / "members/zed").exists()


def test_a_site_that_was_uploaded_by_hand_is_taken_over_only_when_the_gm_says(space, publishing):
    gm = publishing(space)
    gm.finish()
    gm("build")
    by_hand = {name[5:]: data for name, data in gm.files("site").items() if "/." not in name} | {"me.html": b"Me"}
    space.by_hand(by_hand)
    gm("hold r 0")
    assert "--take-over" in gm.refused("publish")
    assert space.files() == by_hand
    gm("publish --take-over")
    assert live(space) == built(gm) | {"me.html": b"Me"}


def test_a_new_page_does_not_replace_a_file_of_the_gms_unasked(space, publishing):
    gm = publishing(space)
    gm("publish")
    space.by_hand({"races/dash/index.html": b"My own"})
    before = space.files()
    gm.new("dash", game="100m", players=FIVE)
    assert "races/dash/index.html" in gm.refused("publish")
    assert space.files() == before


def test_another_clubs_site_is_not_replaced_unasked(space, publishing, tmp_path, clock):
    publishing(space)("publish")
    before, other = space.files(), GM(tmp_path / "other", clock).init()
    other(space.command, stdin=SECRET)
    assert "another finishpost club" in other.refused("publish")
    assert space.files() == before
    other("publish --take-over")
    assert live(space) == built(other)


@pytest.mark.parametrize("damage", [lambda _: b"<html>", lambda text: text.replace(b'"feed.xml"', b'"../zine.html"')])
def test_a_damaged_list_deletes_nothing_and_the_gm_is_asked(space, publishing, damage):
    gm = publishing(space)
    gm("publish")
    (space.site / NAME).write_bytes(damage(space.files()[NAME]))
    assert "--take-over" in gm.refused("publish")
    gm("publish --take-over")
    assert json.loads(space.files()[NAME])["files"].keys() == space.files().keys() - {NAME}


def test_it_is_not_published_while_the_address_shows_an_older_home_page(space, publishing):
    gm = publishing(space)
    gm("publish")
    assert "caught up" not in gm("status")
    space.cached[(space.site / "index.html").relative_to(space.web).as_posix()] = space.files()["index.html"]
    gm.play()
    result = gm.attempt("publish")
    assert (result.exit_code, "is published" in result.output, "another home page" in result.output) == (1, False, True)
    assert "caught up" in gm("status")
    space.cached.clear()
    space.banner = b"<div>Hosted for nothing!</div>"
    assert "is published" in gm("publish")
    assert "caught up" not in gm("status")


def test_it_is_not_published_at_an_address_that_leads_elsewhere(space, publishing):
    gm = publishing(space)
    gm("set address", f"{space.address}elsewhere/")
    assert "does not show them" in gm.refused("publish")


def test_the_secret_is_only_in_the_keyring_and_a_new_computer_is_asked_for_it(space, publishing):
    gm = publishing(space)
    said = gm.attempt("publish").output
    assert list(keyring.get_keyring().kept.values()) == [SECRET]
    assert [
        text for text in (said.encode(), *gm.files().values(), *space.files().values()) if SECRET.encode() in text
    ] == []
    keyring.get_keyring().kept.clear()
    assert "finishpost host" in gm.refused("publish")
    assert "no file was sent" in gm("publish", env={PASSWORD_VARIABLE: SECRET})


def test_a_wrong_secret_is_not_kept_or_repeated_and_changes_nothing(space, gm):
    before = gm.files()
    told = gm.refused(space.command, stdin="wrong-horse")
    assert ("did not accept" in told, "horse" in told) == (True, False)
    assert (gm.files(), keyring.get_keyring().kept) == (before, {})


def test_without_its_host_a_club_gets_a_zip_again(neocities, publishing):
    gm = publishing(neocities)
    gm("host off")
    asked = neocities.requests
    assert "Upload that folder" in gm("publish")
    assert neocities.requests == asked


def test_a_process_that_is_killed_leaves_no_lock_and_the_next_finishes(ftp, publishing, monkeypatch):
    gm = publishing(ftp)
    monkeypatch.setenv(PASSWORD_VARIABLE, SECRET)
    command = [sys.executable, "-m", "generator.cli", "publish", "--club", gm.root]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while len(ftp.received) < 10 and process.poll() is None:
            time.sleep(0.005)
        process.kill()
        assert (process.wait(), process.stdout.read()) == (-signal.SIGKILL, b"")
    assert "caught up" in gm("status")
    gm("publish")
    assert live(ftp) == built(gm)


def test_the_hosts_libraries_are_imported_only_when_they_are_used(gm):
    script = """
import sys
from pathlib import Path
from generator.cli.main import finishpost
from tests.support.desk import sit_down
for line in ("publish", "status", "host --help"):
    finishpost(["--club", sys.argv[1], *line.split()], standalone_mode=False)
sit_down(Path(sys.argv[1])).open("/publish").open("/host?kind=ftp")
sys.exit(", ".join({"ftplib", "urllib3", "truststore", "keyring"} & sys.modules.keys()) or 0)
"""
    done = subprocess.run([sys.executable, "-c", script, gm.root], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
