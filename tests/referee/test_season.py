"""One GM's season through the command line alone: a zine, e-mailed orders, Windows, and real people."""

import re
import shutil
from datetime import UTC, datetime

from tests.support.gm import GM, SHEET_ROWS
from tests.support.letters import tray

SO_FAR = """game: 1500m
title: The Zine Mile
rulings: {hands: open, selection: first-n}
runners: [John, Seb, Crammy, Steve, Jacob, Cole, Josh, Hicham]
npcs: [Hicham]
turns:
  - {John: 6, Seb: 7, Crammy: 7, Steve: 7, Jacob: 8, Cole: 8, Josh: 9, Hicham: 10}
  - {John: Hold Line, Steve: Save Energy, Crammy: Overtake 2, Seb: Overtake 1, Cole: Move Alongside,
     Jacob: Overtake 3, Josh: Move Alongside, Hicham: Overtake 1}
  - {John: Save Energy, Crammy: Hold line, Hicham: Dip}
dates: [5 September 2026, 17 October 2026, 28 November 2026]
published:
  2: Crammy / John / Seb, Steve, Cole / Jacob / Hicham, Josh
"""
PLAYERS = ("John", "Seb", "Crammy", "Steve", "Jacob", "Cole")


def test_a_season(tmp_path, clock):
    clock.now = datetime(2026, 12, 1, 20, tzinfo=UTC)
    gm = GM(tmp_path / "My Documents" / "Zoë's club", clock).init("--time-zone Europe/London")
    code = gm("key show").strip()
    gm("set deadlines every 6 weeks from 9 January 2027 6pm")

    # Moving in, three turns into the race, from a file saved by Notepad.
    (tmp_path / "so far.txt").write_bytes(SO_FAR.replace("\n", "\r\n").encode("utf-16"))
    assert "Deadline: Saturday 9 January 2027, 18:00 GMT." in gm("import r --mode deadline", tmp_path / "so far.txt")
    assert gm.rows() == SHEET_ROWS

    # Turn 4: Seb mistypes, is told, and sends it again. Josh sends nothing.
    gm.post("Seb.txt", "Turn: 4\r\nName: seb\r\nOrders: Overtkae 2\r\nPress: It’s my go\r\n".encode("cp1252"))
    assert 'Seb.txt, line 3: unknown card "Overtkae 2". Did you mean Overtake 2?' in gm("status")
    assert "counts: Overtake 2" in gm(
        "receive", stdin="Sorry!\n\nturn: 4\nrunner: Seb\norder: O2\npress: It’s my go\n\nSeb"
    )
    gm("tray accept", tray(gm)[0]["id"])
    gm("order r Crammy Increase Pace")
    gm("order r John Overtake 3")
    assert re.findall("To: (.*)", gm("status --reminder")) == ["Steve", "Jacob", "Cole", "Josh"]
    clock.now = datetime(2027, 1, 9, 19, tzinfo=UTC)
    gm("hold r")
    assert "Deadline: Saturday 20 February 2027, 18:00 GMT." in gm("resolve")
    zine = gm("report r --turn last")
    assert "It’s my go" in zine
    assert max(map(len, zine.splitlines())) <= 72
    assert "my go" not in gm.page()
    gm("release r")

    # The GM had misread John's postcard.
    gm("reopen r 4 --reason 'John wrote 1, not 3'")
    gm("order r John Overtake 1")
    gm("resolve r --close 4")
    assert (gm.orders()["John"], gm.orders()["Seb"]) == ("Overtake 1", "Overtake 2")

    # Josh has dropped out.
    assert "Josh has missed two moves in a row" in gm("status")
    gm("handover r Josh --to 李娜")
    gm("order r 李娜 Overtake 3")
    clock.now = datetime(2027, 2, 20, 18, tzinfo=UTC)
    assert "Deadline: Saturday 3 April 2027, 18:00 BST." in gm("resolve")

    # A holiday across the clock change, and past the deadline.
    gm("order r Cole Overtake 1")
    gm("pause r --reason 'The GM is away'")
    clock.now = datetime(2027, 4, 10, tzinfo=UTC)
    assert "paused at turn 6" in gm("resolve")
    assert "Saturday 15 May 2027, 18:00 BST" in gm("resume r")

    # A new computer, with the folder but not the key.
    gm = GM(shutil.copytree(gm.root, tmp_path / "laptop", ignore=shutil.ignore_patterns(".finishpost-key")), clock)
    assert "key restore" in gm.refused("resolve")
    gm("key restore", code)
    clock.now = datetime(2027, 5, 15, 16, 59, tzinfo=UTC)
    assert "resolved" not in gm("resolve")
    clock.wait(minutes=1)
    assert "resolved turn 6 (its deadline had passed)" in gm("resolve")
    assert gm.orders()["Cole"] == "Overtake 1"

    # The finish, which anyone can verify.
    gm.play(**dict.fromkeys(PLAYERS, "Pass"))
    assert "r: finished." in gm.play(李娜="Dip")
    assert sorted(gm.data()["places"]) == sorted([*PLAYERS, "李娜", "Hicham"])
    (gm.root / ".finishpost-key").unlink()
    assert "verified. 8 turns replayed as published" in gm("verify")
    page = gm.page()
    for notice in ("reopened turn 4", "李娜 took over from Josh", "paused", "resumed"):
        assert notice in page
