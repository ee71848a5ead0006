"""The desk, for a club on GitHub."""

import re
import subprocess

import pytest

from generator.desk import trials
from generator.lab.workers import simulate
from tests.github.hub import SOURCE_URL
from tests.support.desk import ended, every_page, sit_down
from tests.support.installing import git

pytestmark = pytest.mark.posix


def test_no_page_asks_git_or_github_anything_just_to_be_shown(hosted, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("a program was run"))
    assert len(list(every_page(sit_down(hosted[0].root), uncover=True))) > 40


def test_a_club_is_set_up_checked_and_played_from_the_desk(gm, hub):
    gm.new()
    hub.log_in(False)
    tab = sit_down(gm.root)
    tab.open("/seal").send().press("Go ahead")
    tab.open("/github/login").send(token="good-token")
    done = tab.open("/github/setup").send(repository="gm/club", visibility="public", url=SOURCE_URL)
    assert "as it should be" in done.press("Check the set-up").send()
    tab.open("/races/r/order/1").send(words="7")
    tab.open("/close").send(turns="r=1")
    assert hub.turns() == 1
    hub.propose({"r/junk.txt": "hello"})
    assert "#1" in tab.open("/").press("Look on GitHub")
    assert "Left pull request #1" in tab.open("/github/accept").send()


def test_a_variant_that_is_saved_or_removed_in_the_lab_is_so_on_github(hosted, monkeypatch):
    def on_github():
        return git(hosted[0].root, "ls-tree", "--name-only", "origin/main", "games/_variants/").split()

    monkeypatch.setattr(trials, "simulate", lambda arms, _, *rest: simulate(arms, 40, *rest))
    lab = ended(sit_down(hosted[0].root).open("/lab/800m").send(most_cards="6")).send(title="Six")
    assert on_github() == ["games/_variants/six.yaml"]
    assert "The club's variants" not in lab.press("Six").press("Remove").send()
    assert on_github() == []


def test_a_turn_that_github_has_played_meanwhile_is_not_followed_by_another(hosted):
    gm, hub = hosted
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    form = sit_down(gm.root).open("/races/r/order/1")
    hub.referee()
    assert "is now at turn 2" in form.send(words="Hold Line")
    assert "Missing: Ann" in gm("status")


def test_a_waiting_message_holds_its_turn_on_github_which_learns_nothing_of_it(hosted):
    gm, hub = hosted
    gm("member Ann --email ann@private.example")
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    gm.refused("receive", stdin="From: ann@private.example\n\nMake mine 4 cards, says the walrus")
    log = hub.referee()
    gm("build")
    assert hub.turns() == 0
    everything = [str(hub.everything()).encode(), str(log).encode(), *gm.files().values()]
    assert not any(secret in data for data in everything for secret in (b"private.example", b"walrus"))
    assert git(gm.root, "status", "--porcelain") == ""
    gm("tray dismiss", re.search(r"\b[0-9a-f]{6,}\b", gm("tray"))[0])
    hub.referee()
    assert hub.turns() == 1


def test_github_closes_no_turn_in_a_club_that_has_a_mailbox(hosted):
    gm, hub = hosted
    gm("set mailbox yes")
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    hub.referee()
    assert hub.turns() == 0
