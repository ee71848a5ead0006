"""One issue of a zine, from the mailbox to the players' news. The players and their e-mails are invented."""

import time
from datetime import UTC, datetime

import pytest

from tests.support.desk import served_desk
from tests.support.letters import e_mail, start, typed

NORTH = ["Ann Lee", "Ben Okoro", "Cy Dunn", "Di Marsh", "Ed Vane", "Flo Reid", "Gus Hart"]
SOUTH = ["Hal Price", "Ida Moss", "Jo Kemp", "Kit Snow", "Lou Frost", "Mo Aziz", "Nell Quay"]
SUBJECT = "Re: Fen Harriers: I need your orders"
QUOTED = "\n\nOn Monday, Pete <gm@club.example> wrote:\n> I need your orders.\n> Your hand: Dip and Joker."
E_MAILS = [
    ("Ann Lee", f"Hi Pete,\n\n28 in the sprint and Overtake 2 in the 1500, please.\n\nCheers,\nAnn{QUOTED}"),
    ("Ben Okoro", f"{typed('Ben Okoro', 'HL')}press: Follow *me*.\n\n{typed('Ben Okoro', 31, 'north', 'pu')}"),
    ("Cy Dunn", "26, Move Alongside.\n\nSent from my iPhone"),
    ("Di Marsh", "Frost Mile: SE\nNorth Dash: 33\n\nPress: Saving my breath,\nunlike some I could name.\n\nDi"),
    (
        "Ed Vane",
        "I was set on Overtake 3 but Ben will hold line, so it's Save Energy for me. P.U. 30.\n\nEd",
    ),
    ("Flo Reid", f"{typed('Flo', 'O1')}\n{typed('Flo', 29, 'the sprint', 'pu')}\nLovely issue, by the way.\nFlo"),
    ("Gus Hart", "Pete,\n\nMile: O3 if not boxed, otherwise Pass\nSprint: 35\n\n-- \nGus Hart MA\n4 Dyke Road, Ely"),
    ("Hal Price", f"O2 and 7{QUOTED}"),
    ("Ida Moss", "Sorry to be so slow. Not Overtake 3 yet. Hold Line in the 800, and 6 for the 100 m.\n\nIda"),
    ("Jo Kemp", "Dip in the half mile. For the other one I'll take my usual lucky number, which you know.\n\nJo"),
    ("Kit Snow", f"{typed('Kit Snow', 'Overtake 1', 'laps')}\n{typed('Kit Snow', 6, 'south', 'start')}"),
    ("Lou Frost", "Two Laps: Overtake 3\nSouth Dash: 5\n\nPress: Mind the kerb.\n\nLou"),
    ("Mo Aziz", "Could I have Joker as Overtake 2 for the 800? And 7 in the sprint.\n\nThanks,\nMo"),
    ("Nell Quay", "Away next month, so:\n800: T2 Save Energy, T3 Overtake 3\n100: start 6, PU 30\n\nNell"),
    ("Lou Frost", "Second thoughts: make it Move Alongside in the 800.\n\nLou"),
]
TAPS = [
    ("Ed Vane", 0, "Frost Mile, turn 2", "Save Energy"),
    ("Ed Vane", 0, "North Dash, the P.U.", "30"),
    ("Gus Hart", 0, "Frost Mile, turn 2", "Overtake 3 if not boxed, otherwise Pass"),
    ("Ida Moss", 0, "Two Laps, turn 2", "Hold Line"),
    ("Ida Moss", 0, "South Dash, the start", "6"),
    ("Jo Kemp", 0, "Two Laps, turn 2", "Dip"),
    ("Lou Frost", 1, "Two Laps, turn 2", "Move Alongside"),
    ("Mo Aziz", 0, "Two Laps, turn 2", "Joker as Overtake 2"),
    ("Mo Aziz", 0, "South Dash, the start", "7"),
    ("Nell Quay", 0, "Two Laps, turn 2", "Save Energy"),
    ("Nell Quay", 0, "Two Laps, turn 3", "Overtake 3"),
    ("Nell Quay", 0, "South Dash, the start", "6"),
    ("Nell Quay", 0, "South Dash, the P.U.", "30"),
]
"""The orders that are offered, each with its sender and which of their messages it is in. Jo gives no number."""
MEANT = {
    "mile": ["Overtake 2", "Hold Line", "Move Alongside", "Save Energy", "Save Energy", "Overtake 1", "Overtake 3"],
    "north": ["28", "31", "26", "33", "30", "29", "35"],
    "laps": ["Overtake 2", "Hold Line", "Dip", "Overtake 1", "Move Alongside", "Joker as Overtake 2", "Save Energy"],
    "south": ["7", "6", "7", "6", "5", "7", "6"],
}


def fen_harriers(gm):
    gm("set zine yes")
    start(gm, "mile", "Frost Mile", "1500m", NORTH, turn=2)
    start(gm, "laps", "Two Laps", "800m", SOUTH, turn=2)
    start(gm, "north", "North Dash", "100m", NORTH, turn=2)
    start(gm, "south", "South Dash", "100m", SOUTH)
    for name in (*NORTH, *SOUTH):
        gm("member", name, "--email", f"{name.split()[0].lower()}@post.example")


@pytest.mark.browser
def test_15_e_mails_take_a_tap_for_each_order_not_ready_chosen_and_ten_besides(post, open_page):
    gm, clicks = post.gm, []
    fen_harriers(gm)
    for sender, text in E_MAILS:
        if text.startswith("Second thoughts"):
            time.sleep(1)  # A date has no fractions of a second.
        post.deliver(e_mail(sender, text, datetime.now(UTC), SUBJECT))

    def button(label):
        clicks.append(label)
        return page.locator("main").locator("a, button").filter(has_text=label).first

    def go(label):
        with page.expect_navigation():
            button(label).click()

    with served_desk(gm.root) as address:
        page = open_page(address, width=1200)
        go("Fetch the mail")
        go("Go on to the sheet")
        for name, number, race, order in TAPS:
            letter = page.locator(f"h2:has-text('{name}') ~ .letter").nth(number)
            group = letter.get_by_role("group", name=race, exact=True)
            group.locator("label", has=page.locator(f"span:text-is('{order}')")).click()
        assert page.locator(".readings").count() == len(TAPS)
        page.locator("h2:has-text('Jo Kemp') + .letter").get_by_label("South Dash, the start").select_option("7")
        go("Take it all")
        receipts = len(post.smtp.received)
        for label in ("Close these turns", "go on to the bulletin"):
            go(label)
        with page.expect_download():
            button("Word").click()
        for label in ("It has gone out", "Publish", "Write to the players", "Send them all"):
            go(label)
    assert len(clicks) <= 10
    assert {
        race: [gm.orders(race)[name] for name in (NORTH if race in ("mile", "north") else SOUTH)] for race in MEANT
    } == MEANT
    assert gm.data("laps")["history"][-1]["press"] == {"Lou Frost": "Mind the kerb."}
    assert gm.data("mile")["history"][-1]["press"] == {"Ben Okoro": "Follow *me*.", "Di Marsh": "Saving my breath,"}
    everyone = sorted([f"{name.split()[0].lower()}@post.example"] for name in (*NORTH, *SOUTH))
    told = [to for to, _ in post.smtp.received]
    assert (sorted(told[:receipts]), sorted(told[receipts:])) == (everyone, everyone)
