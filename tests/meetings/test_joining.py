"""Joining by e-mail, and the waiting lists."""

import json
import re

import pytest

from tests.support.desk import sit_down
from tests.support.meetings import meeting_data, open_meeting


def write_in(gm, text, sender="Zoe Park <zoe@example.org>"):
    gm.attempt("receive", stdin=f"From: {sender}\nSubject: Joining\nDate: 4 Jan 2027 11:00 +0000\n\n{text}\n")
    return json.loads(gm("tray --json"))[-1]["id"]


@pytest.mark.parametrize(
    "text",
    [
        "join: m 100m\njoin: standby\nname: Zoe",
        "join: m 100m\njoin: standby\nname: \nZoe",
        "Hello!\n\n*Join:* M, 100 m\nJOIN : Standby.\nMy name: Zoe\n\nThanks",
        "name: Zoe\r\njoin: m 100\r\njoin: m 100\r\njoin: standbys\r\njoin: marathon",
    ],
)
def test_a_request_becomes_a_member_an_entry_and_a_welcome(gm, text):
    gm.new()
    open_meeting(gm, 3, ("100m", "800m"), start=False)
    welcome = gm("tray accept", write_in(gm, text))
    assert "To: Zoe <zoe@example.org>" in welcome
    assert "entered for the 100 m at M" in welcome
    assert ["Zoe" in one["entrants"] for one in meeting_data(gm)["events"].values()] == [True, False]
    assert "Standbys: Zoe." in gm("waiting")
    assert json.loads(gm("tray --json")) == []


def test_a_stranger_with_a_members_name_gets_no_link_and_holds_no_turn(sealed_gm):
    gm = sealed_gm
    gm.new()
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    message = write_in(gm, "join: 800m\nname: Ann", "Ann <not-ann@example.org>")
    assert "is a member already" in gm.refused("tray accept", message)
    assert "resolved turn 1" in gm("resolve")
    welcome = gm("tray accept", message, "--name", "Ann Other")
    assert gm.link("Ann Other") in welcome
    assert gm.link("Ann") not in welcome


def test_one_who_is_too_late_for_a_meeting_goes_on_the_waiting_list(gm):
    open_meeting(gm, 3)
    gm.refused("tray accept", write_in(gm, "join: marathon"))
    assert "Zoe" not in gm("member")
    gm("tray accept", write_in(gm, "join: m"))
    assert ("Zoe" in gm("waiting 100m"), len(meeting_data(gm)["events"]["100m"]["entrants"])) == (True, 3)


def test_the_desk_offers_a_race_from_a_full_list_and_a_standby_for_a_dropout(gm):
    gm("waiting 800m Ann Ben")
    gm("waiting standby Ann Di Ed")
    assert "enough for a race" not in sit_down(gm.root)
    gm("waiting 800m Cy")
    sit_down(gm.root).press("Start that race").send(title="R")
    assert "Ann" not in gm("waiting 800m")
    gm.play(Ann=7, Ben=7)
    gm.play(Ann="Pass", Ben="Pass")
    front = sit_down(gm.root)
    assert "Di is first on the standby list" in front
    form = front.press("Find a standby").send()
    form.send(confirming=form.page.xpath("//*[@name='confirming']/@value"))
    assert "Di" in gm.data()["runners"]
    assert gm("waiting standby") == "Standbys: Ann, Ed and Di.\n"


def test_starting_at_the_desk_takes_the_ticks_that_were_not_yet_saved(gm):
    open_meeting(gm, 3, start=False)
    gm("member Di")
    sit_down(gm.root).open("/meetings/m").send(**{"event-100m": ["Ann", "Ben", "Cy", "Di"]}, pressed="start")
    data = meeting_data(gm)
    assert (data["state"], len(data["events"]["100m"]["entrants"])) == ("running", 4)


def join_page(gm):
    return " ".join(re.sub(r"<[^>]+>", " ", gm.page("join/index.html")).split())


def test_the_join_page_says_how_many_are_waiting_and_how_many_a_race_needs(gm):
    for name, lists in {"Ann": ["100m", "800m"], "Ben": ["100m", "800m"], "Cy": ["800m", "standby"]}.items():
        wishes = "".join(f"join: {one}\n" for one in lists)
        gm("tray accept", write_in(gm, f"{wishes}name: {name}", f"{name}@example.org"))
    gm("build")
    page = join_page(gm)
    assert "2 on the list. A race needs 5, so it waits for 3 more. Ann and Ben." in page
    assert "3 on the list. A race needs 3, so the GM can start one. Ann, Ben and Cy." in page
    assert "Nobody on the list yet. A race needs 3." in page
    assert "1 on the list. Cy." in page


@pytest.mark.parametrize(
    ("deadlines", "mode", "told"),
    [
        ("every Friday 18:00", "early", "every week, on a Friday. A turn can be played as soon as every order is in."),
        ("every 6 weeks from 9 January 2027 00:30", "manual", "every 6 weeks, on a Saturday. Your"),
        ("20 March 2027, 3 April 2027, 17 April 2027, 1 July 2027", "deadline", "about 14 days apart. Your"),
        ("20 March 2027", "deadline", "no regular deadline"),
        ("none", "deadline", "no regular deadline"),
    ],
)
def test_the_join_page_says_how_often_turns_fall(gm, deadlines, mode, told):
    gm("set deadlines", deadlines)
    gm("set mode", mode)
    gm("build")
    assert told in join_page(gm)
