"""A club on GitHub is run by one version of finishpost, there and on the GM's computer."""

import pytest

from generator.cli import common
from generator.github import pin
from tests.github.hub import SOURCE_URL
from tests.support import releases
from tests.support.gm import GM
from tests.support.installing import ROOT, git
from tests.support.releases import COMMITS, Release2

pytestmark = pytest.mark.posix


def source_of(hub, workflow="referee.yml"):
    return hub.workflow(workflow)["env"]["FINISHPOST_SOURCE"]


def pin_says(hub, version):
    """As if a computer with that version had pinned another commit."""
    files = {}
    for name in ("referee.yml", "publish.yml"):
        text = hub.git("show", f"main:.github/workflows/{name}").replace(source_of(hub)[-40:], "a" * 40)
        files[f".github/workflows/{name}"] = text.replace(f" # version {pin.own_version()}", version) + "\n"
    hub.git("update-ref", "refs/heads/main", hub.commit(files, parents=["main"]))


@pytest.mark.parametrize("older", ["", " # version 1.0.9"])
def test_nothing_is_sent_to_an_older_version_until_the_pin_is_moved(hosted, source, older):
    gm, hub = hosted
    pin_says(hub, older)
    tips = hub.tip(), hub.tip("orders")
    for line in ("pause r", "order r Ann 3", "github check"):
        assert "finishpost github pin" in gm.refused(line)
    assert ("Missing: Ann" in gm("status"), hub.tip(), hub.tip("orders")) == (True, *tips)
    gm("github pin")
    gm("pause r")
    assert source_of(hub) == source_of(hub, "publish.yml") == f"git+{SOURCE_URL}@{git(source, 'rev-parse', 'HEAD')}"


def test_a_computer_that_is_behind_is_told_to_upgrade_and_cannot_move_the_pin_back(hosted):
    gm, hub = hosted
    pin_says(hub, " # version 1.10.0")
    tip = hub.tip()
    for line in ("pause r", "github pin", f"github setup --url {SOURCE_URL}"):
        assert "Install a newer one" in gm.refused(line)
    assert hub.tip() == tip


def test_at_a_keyboard_the_gm_is_offered_the_move_and_the_command_goes_on(hosted, monkeypatch):
    gm, hub = hosted
    pin_says(hub, "")
    monkeypatch.setattr(common, "at_a_keyboard", lambda: True)
    gm.refused("resolve r --close 1", stdin="n\n")
    assert (source_of(hub).endswith("a" * 40), hub.turns()) == (True, 0)
    gm("resolve r --close 1", stdin="y\n")
    assert (source_of(hub).endswith("a" * 40), hub.turns()) == (False, 1)


def test_only_a_commit_of_this_version_can_be_pinned(hosted, source):
    gm, hub = hosted
    releases.source(2)
    git(source, "fetch", "--quiet", "--depth=1", ROOT, f"{COMMITS[2]}:refs/tags/release-2")
    tip = hub.tip()
    assert "is finishpost 1.1" in gm.refused("github pin --commit", COMMITS[2])
    assert "cannot be fetched" in gm.refused("github pin --commit", "a" * 40)
    assert hub.tip() == tip


def test_an_older_computer_stops_at_a_club_that_this_version_has_pinned(hosted):
    gm, hub = hosted
    assert "Install a newer one" in Release2(GM(hub.checkout()).root).refused("pause r")
    assert "paused" not in gm("status")
