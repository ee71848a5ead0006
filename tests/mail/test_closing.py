"""Closing a turn with no word of its mail unseen."""

import json

import pytest

from tests.support.desk import sit_down
from tests.support.letters import file_addresses, marsh_harriers, played, sheet, start, tray, typed, write_in


@pytest.fixture
def marsh(gm):
    return marsh_harriers(gm)


def close(gm, **ticks):
    return sit_down(gm.root).open("/close").send(turns=["mile=2"], **ticks)


@pytest.mark.parametrize(
    ("text", "subject"),
    [("\nHang on, no. Leave that out.", "Orders"), ("", "Leave that out"), ("press: Hi # Leave that out", "Orders")],
)
@pytest.mark.parametrize("way", ["sheet", "unseen", "close mile=2 --anyway", "resolve mile --close 2"])
def test_no_turn_closes_with_words_unseen_unless_the_gm_says_so(marsh, text, subject, way):
    text = typed("Nora Quill", "Dip # Leave that out") if "#" in text else typed("Nora Quill", "Dip") + text
    assert write_in(marsh, "Nora Quill", text, subject=subject) == 0
    close(marsh)
    assert marsh.turns("mile") == 1
    if way == "sheet":
        assert "Leave that out" in sheet(marsh)
        sheet(marsh).send()
        close(marsh)
    elif way == "unseen":
        assert "Leave that out" not in close(marsh, unseen="yes")
    else:
        assert "Leave that out" in marsh(way)
    assert marsh.orders("mile")["Nora Quill"] == "Dip"


@pytest.mark.parametrize("way", ["tray dismiss", "resolve mile --close 2"])
def test_no_turn_falls_due_while_words_beside_a_typed_order_are_unread(marsh, way):
    for runner in ("Ivo", "Tess", "Wilf"):
        marsh("order mile", runner, "Pass")
    assert write_in(marsh, "Nora Quill", typed("Nora Quill", "O3") + "\nI would sooner keep that card.") == 0
    assert "finishpost tray" in marsh("resolve")
    marsh.refused("close mile=2")
    assert marsh.turns("mile") == 1
    marsh(way)
    marsh("resolve")
    assert marsh.orders("mile")["Nora Quill"] == "Overtake 3"
    assert not json.loads((marsh.root / "games/mile/status.json").read_text()).get("mail_waits")


def test_a_gm_who_runs_sees_nothing_of_that_races_mail_and_may_close_without_it(marsh):
    start(marsh, "laps", "Two Laps", "800m", ["Ivo Brandt", "Una", "Vic"], turn=2)
    file_addresses(marsh, "Una", at="post.example")
    tab = sit_down(marsh.root)
    tab.open("/tray").press("I run in a race").send(member="wilf-dunmore")
    write_in(marsh, "Nora Quill", typed("Nora Quill", "Dip") + "\nsecret one", subject="secret two")
    write_in(marsh, "Ivo Brandt", "Overtake 1 in the 800. secret three")
    write_in(marsh, "Una", "Hold Line please")
    assert not any("secret " in page.source.replace("secret hand", "") for page in (sheet(marsh), tab.open("/close")))
    sheet(marsh).send()
    assert (played(marsh, "laps")[0], len(tray(marsh))) == ({"Una": "Hold Line"}, 2)
    for words in ("", "secret", "Overtake+1"):
        assert not tab.open(f"/tray/find?show=1&words={words}").page.xpath(
            "//tr[contains(., 'Nora') or contains(., 'Ivo')]"
        )
    assert "Una" in tab.open("/tray/find?show=1")
    assert "secret three" in sheet(marsh).press("Uncover it")
    assert "uncover them all" not in sheet(marsh)
    marsh("order mile 'Wilf Dunmore' Dip")
    assert "secret one" in sheet(marsh).press("uncover them all")
    assert ("Nora Quill, in Frost Mile" in tab.open("/close"), "Ivo Brandt, in" in tab.open("/close")) == (True, True)
    close(marsh)
    assert marsh.turns("mile") == 1
    close(marsh, unseen="yes")
    assert marsh.orders("mile")["Nora Quill"] == "Dip"
