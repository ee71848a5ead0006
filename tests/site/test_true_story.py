"""What the site says of a race once the GM has stepped in."""

import json

from tests.support.gm import FIVE
from tests.support.site import table, text_of


def last_column(gm):
    gm("build")
    return {row[0].split()[1]: row[-1] for row in table(gm, "What each runner")}


def test_a_card_that_was_played_and_refreshed_is_not_among_those_never_played(gm):
    turns = [
        {"Ann": "[Overtake 1, Hold Line, Refresh]", "Ben": 1},
        {"Ann": "Overtake 1"},
        {"Ann": "Refresh Overtake 1"},
    ]
    script = {"game": "800m", "runners": FIVE[:3], "rulings": {"hands": "open"}, "turns": turns}
    gm("import r", gm.script(script))
    assert last_column(gm)["Ann"] == "Overtake 1, Hold Line"
    gm.finish()
    assert last_column(gm)["Ann"] == "Hold Line"


def test_an_abandoned_race_shows_the_hands_that_it_revealed(gm):
    gm.new()
    gm.play(Ann="[Overtake 1, Hold Line, Dip]")
    gm.play(Ann="Hold Line")
    assert last_column(gm)["Ann"] == "2 secret cards"
    gm("abandon r --reason Rain")
    assert last_column(gm)["Ann"] == "Overtake 1, Dip"


def test_a_race_that_is_reopened_after_its_finish_says_what_is_public_already(gm):
    gm.new()
    gm.play(Ann="[Overtake 1, Dip]")
    gm.finish()
    assert json.loads(gm("report r --turn 1 --format json"))["history"] == gm.data()["history"][:1]
    gm("reopen r 8 --reason Slip")
    assert last_column(gm)["Ann"] == "Overtake 1, Dip"
    assert "the first is public already. The rest are public once" in text_of(gm, "races/r/index.html")
