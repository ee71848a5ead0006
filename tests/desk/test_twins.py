"""In clubs that differ only in a secret, no page of the desk differs until that is asked for."""

import re
import shutil

import pytest

from tests.support.desk import sit_down
from tests.support.gm import GM

HANDS = ("[Hold Line, Overtake 1, Save Energy]", "[Hold Line, Overtake 2, Increase Pace]")
WAITING = ("Overtake 1", "Increase Pace")
NEITHER_HOLDS = "Overtake 3"


@pytest.fixture
def desks(gm, tmp_path):
    gm.new()
    twin = GM(shutil.copytree(gm.root, tmp_path / "twin"), gm.clock)
    began = gm.clock.now
    for club, hand, waiting in zip((gm, twin), HANDS, WAITING, strict=True):
        gm.clock.now = began
        club.play(Ann=hand, Ben=4, Cy=5)
        club.play(Ben="Save Energy")
        club("order r Ann", waiting)
    return [sit_down(club.root) for club in (gm, twin)]


def seen(tab):
    return re.sub(r"\S*[/\\](club|twin)\b", "", tab.text)


@pytest.mark.parametrize(
    ("page", "typed"),
    [
        ("order/1", {"words": NEITHER_HOLDS}),
        ("order/1", {"words": NEITHER_HOLDS, "turn": "3"}),
        ("order/1", {"words": f"{NEITHER_HOLDS} if not boxed, otherwise Dip"}),
        ("order/1", {"words": "Overtake 1 if last, otherwise Hold Line"}),
        ("order/1", {"words": "Overtake 1, otherwise Hold Line"}),
        ("order/1", {"words": "Overtake 1", "turn": "5"}),
        ("order/1", {"words": "Overtake 2", "turn": "any"}),
        ("order/1", {"words": "Hold Line", "sent": "1 January 2027"}),
        ("order/1", {"words": "Hold Line"}),
        ("correct/2/1", {"words": NEITHER_HOLDS, "reason": "A slip"}),
        ("correct/2/1", {"words": "Refresh Dip", "reason": "A slip"}),
        ("correct/2/1", {"words": "Hold Line", "reason": "A slip"}),
        ("reopen", {"turn": "1", "reason": "A slip"}),
        ("rows", {"rows": "Cy / Ben / Ann", "reason": "A slip"}),
        ("handover", {"runner": "Ann", "standby": "Zoe"}),
        ("abandon", {"reason": "Rain"}),
    ],
)
def test_whatever_is_refused_or_tried_on_a_form(desks, page, typed):
    one, other = (seen(desk.open(f"/races/r/{page}").send(**typed)) for desk in desks)
    assert one == other


def test_a_secret_turn_is_corrected_only_once_it_is_asked_for(desks):
    covered = [desk.open("/races/r/correct/1/1") for desk in desks]
    assert (seen(covered[0]), covered[0].page.xpath("//form[@id='form']")) == (seen(covered[1]), [])
    assert "Overtake 1" in covered[0].press("Show what is secret").send(words="4", reason="A slip")


def test_asking_shows_why_and_keeps_what_was_typed(desks):
    refused = desks[0].open("/races/r/order/1").send(words=NEITHER_HOLDS, press="Here I come")
    asked = refused.press("Show what is secret")
    assert (asked.values()["press"], asked.values()["words"]) == (["Here I come"], [NEITHER_HOLDS])
    assert "Save Energy" in asked.send().fault_beside("words")
