"""A newer finishpost never pushes what the one that the workflows pin cannot read."""

import shutil

import pytest

from generator import format_numbers
from generator.cli import common
from tests.github.hub import SOURCE_URL
from tests.support import releases
from tests.support.desk import sit_down
from tests.support.gm import GM
from tests.support.installing import ROOT, git
from tests.support.releases import COMMITS, Release1

pytestmark = pytest.mark.posix


@pytest.fixture
def pinned(hub, tmp_path, source):
    """A plain club in a private repository, whose workflows pin release 1."""
    releases.source(1)
    git(source, "fetch", "--quiet", "--update-shallow", ROOT, f"{COMMITS[1]}:refs/tags/release-1")
    gm = GM(tmp_path / "club").init()
    gm.new(players=["Ann Lee", "Ben", "Cy"], options="--ruling hands=open")
    gm(f"github setup gm/club --private --url {SOURCE_URL} --commit {COMMITS[1]}")
    return gm


def many_notices(gm):
    gm("comment r Hello")
    first = gm.root / "games/r/notices/001.json"
    for number in range(2, 1000):
        shutil.copy(first, first.with_name(f"{number:03}.json"))
    git(gm.root, "add", "games")
    git(gm.root, "commit", "-m", "Many")


BEYOND_RELEASE_1 = {
    "games/club.yaml": lambda gm: gm.edit("games/club.yaml", "email:", "email: null"),
    "orders/r/ann.yaml": lambda gm: gm.post("ann.yaml", turn=1, runner="Ann", order=3),
    "games/r/notices/1000.json": many_notices,
}


@pytest.mark.parametrize("file", BEYOND_RELEASE_1)
def test_what_release_1_cannot_read_waits_until_the_pin_is_moved(pinned, hub, file):
    BEYOND_RELEASE_1[file](pinned)
    tips = hub.tip(), hub.tip("orders")
    said = pinned.refused("pause r")
    assert (f"{file}: " in said, "finishpost github pin" in said, (hub.tip(), hub.tip("orders"))) == (True, True, tips)
    pinned("github pin")
    pinned("pause r")
    assert file in pinned.refused("github pin --commit", COMMITS[1])


def test_release_1_does_misread_those_files(gm):
    gm.new(players=["Ann Lee", "Ben", "Cy"])
    BEYOND_RELEASE_1["orders/r/ann.yaml"](gm)
    assert ("In: Ann Lee" in gm("status"), "In: nobody" in Release1(gm.root)("status")) == (True, True)
    BEYOND_RELEASE_1["games/club.yaml"](gm)
    gm("status")
    Release1(gm.root).refused("status")


def test_at_a_keyboard_the_gm_is_offered_the_move_and_the_command_goes_on(pinned, hub, monkeypatch):
    monkeypatch.setattr(common, "at_a_keyboard", lambda: True)
    BEYOND_RELEASE_1["orders/r/ann.yaml"](pinned)
    pinned.refused("resolve r --close 1", stdin="n\n")
    assert hub.workflow("referee.yml")["env"]["FINISHPOST_SOURCE"].endswith(COMMITS[1])
    pinned("resolve r --close 1", stdin="y\n")
    assert not hub.workflow("referee.yml")["env"]["FINISHPOST_SOURCE"].endswith(COMMITS[1])
    assert pinned.orders()["Ann Lee"] == "3"


def test_a_merged_order_that_the_pinned_version_may_set_aside_is_pointed_out(pinned, hub):
    hub.merge(hub.propose({"r/ben.yaml": "turn: 1\nrunner: Ben\norder: three cards\n"}))
    assert pinned.attempt("status").stderr == ""
    hub.merge(hub.propose({"r/ann.yaml": "turn: 1\nrunner: Ann\norder: 3\n"}))
    assert "orders/r/ann.yaml: " in pinned.attempt("status").stderr


def test_a_later_version_minds_this_one_in_the_same_way(hosted, monkeypatch):
    gm, hub = hosted
    gm.edit("games/club.yaml", "email:", "email: null")
    with monkeypatch.context() as later:
        later.setitem(format_numbers.FORMATS, "typing", format_numbers.FORMATS["typing"] + 1)
        assert "github pin" in gm.refused("pause r")
    gm("pause r")
    assert "email: null" in hub.git("show", "main:games/club.yaml")


def test_release_2_is_sent_all_that_it_reads_and_nothing_that_is_new(hub, tmp_path, source):
    releases.source(2)
    git(source, "fetch", "--quiet", "--update-shallow", ROOT, f"{COMMITS[2]}:refs/tags/release-2")
    gm = GM(tmp_path / "club").init("--zine")
    gm.new()
    gm("meeting new m --event 800m")
    gm(f"github setup gm/club --private --url {SOURCE_URL} --commit {COMMITS[2]}")
    for line in ("meeting enter m Ann Ben Cy", "order r Ann Pass --turn any", "set name Harriers", "close r=1"):
        gm(line)
    page = sit_down(gm.root).open("/bulletin")
    downloaded = page.press("Plain text").text
    page.send()
    assert GM(hub.checkout())("bulletin --again 1") == downloaded
    assert git(gm.root, "status", "--porcelain") == ""
    assert "github pin" in gm.refused("meeting new other --event 800m --first-game")
    gm.post("ben.yaml", turn=2, runner="Ben", order="SE")
    assert "github pin" in gm.refused("resolve")
