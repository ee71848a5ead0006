"""Two clubs that differ only in a secret must say the same on GitHub."""

import re
import shutil

import pytest

from tests.github.hub import Hub
from tests.github.phone import Phone
from tests.github.test_mishaps import referee, seal
from tests.support.gm import GM, Clock

pytestmark = pytest.mark.posix
TWINS = [
    {"hand": "Overtake 1, Dip, Hold Line", "waiting": "Dip", "ahead": "Hold Line"},
    {"hand": "Overtake 1, Joker, Overtake 3", "waiting": "Overtake 3", "ahead": "Joker as Overtake 1"},
]


def all_that_is_said(hub):
    """A commit's name depends on a seal's random nonce, and a digest may depend on that name."""
    state = hub.state
    posts = [post for thing in (*state["issues"], *state["pulls"]) for post in (thing, *thing["posts"])]
    said = [
        *hub.logs,
        *(f"{post.get('state')} {post.get('body')}" for post in posts),
        str(list(state["statuses"].values())),
    ]
    said.append(hub.git("log", "--format=%s", "main"))
    return [
        re.sub(r"\b[0-9a-f]{40}\b", "COMMIT", re.sub(r"(told \d+|verdict \w+) [\w ]+", r"\1", text)) for text in said
    ]


def season(folder, source, set_up, secret, monkeypatch):
    shutil.copytree(set_up, folder)
    clock = Clock(monkeypatch)
    hub, gm = Hub(folder / "hub", source, monkeypatch), GM(folder / "club", clock)
    phone = Phone(hub)
    phone.runs = False
    gm.play(Ann=secret["hand"], Ben=7, Cy=2)
    gm.play(Ann="Overtake 1", Ben="Pass")
    gm("order r Ann --turn 4", secret["ahead"])
    hub.propose(seal(gm, "Ann", secret["waiting"]))
    referee(hub)
    phone.tick("Accept #1 (")
    correction = {"race": "r", "runner": "Ann", "replay": "yes", "reason": "A slip"}
    unknown = phone.task("correct", turn=2, order="Dip", **correction)
    phone.task("correct", turn=2, order="Pass", **correction)
    phone.task("correct", turn=2, order="Dip if leading, otherwise Pass", **correction)
    phone.task("correct", turn=1, order="3", **correction)
    phone.task("correct", turn=1, order="Overtake 1, Dip, Hold Line", **correction)
    phone.task("reopen", race="r", turn=1, reason="Oops")
    phone.task("rows", race="r", turn=2, rows="Ann / Ben / Cy", reason="So")
    phone.task("rule", race="r", ruling="boxed=rail")
    phone.task("handover", race="r", runner="Ann", npc="yes")
    phone.task("abandon", race="r", reason="Snow")
    revoke = phone.task("revoke", member="Ann")
    phone.send("race: r\nturn: 5\nrunner: Ann\norder: Dip")
    hub.site_is_shown()
    referee(hub)
    phone.go_ahead(revoke)
    phone.task("pause", race="r")
    referee(hub)
    said = all_that_is_said(hub)
    phone.go_ahead(unknown)
    referee(hub)
    return said, phone.answer(unknown)


def test_twins_say_the_same_until_the_gm_goes_ahead_with_a_correction_that_only_one_hand_allows(
    _set_up_once, source, tmp_path, monkeypatch
):
    (first, done), (second, refused) = (
        season(tmp_path / str(number), source, _set_up_once, secret, monkeypatch) for number, secret in enumerate(TWINS)
    )
    assert first == second
    assert sum("If you go ahead:" in text for text in first) == 9
    assert any("everyone will learn whether they could" in text for text in first)
    assert (done.startswith("Done"), "Nothing was done" in refused) == (True, True)
    assert not re.search("Joker|Overtake", refused)
