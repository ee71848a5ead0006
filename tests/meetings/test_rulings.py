"""A meeting's rulings, and John Walker's first game."""

from tests.support.desk import sit_down
from tests.support.meetings import NAMES, meeting_data

FIRST_GAME = {"hands": "open", "selection": "first-n"}


def test_they_hold_in_every_round_of_their_game_and_the_page_states_them(gm):
    gm("meeting new m --event 800m --event 100m --first-game")
    gm("meeting enter m", *NAMES[:9], *(f"--enrol={one}" for one in NAMES[:9]))
    gm("meeting start m")
    for heat in meeting_data(gm)["events"]["800m"]["heats"]:
        assert gm.data(heat)["rulings"].items() >= FIRST_GAME.items()
        gm.finish(heat)
    event = meeting_data(gm)["events"]["800m"]
    assert gm.data(event["final"])["rulings"] == event["rulings"] == event["rulings"] | FIRST_GAME
    assert "first N on the list" in gm.page("meetings/m/index.html")
    gm("verify")


def test_a_ruling_can_be_for_one_game_and_one_that_fits_none_is_refused(gm):
    for options in ("--ruling hands=open", "--first-game", "--ruling 800m:hands=open"):
        gm.refused(f"meeting new m --event 100m {options}")
    gm.refused("meeting new m --event 800m --first-game --ruling hands=secret")
    gm("meeting new m --event 800m --event 1500m --ruling 800m:hands=open")
    assert [event["rulings"]["hands"] for event in meeting_data(gm)["events"].values()] == ["open", "secret"]


def test_the_first_game_is_one_choice_for_a_race_or_a_meeting_at_the_desk(gm):
    gm.new(options="--first-game")
    desk = sit_down(gm.root)
    desk.open("/new/800m").send(title="Half", players="Di\nEd\nFlo", first_game=["yes"])
    desk.open("/new-meeting").send(title="M", events=["100m", "1500m"], first_game=["yes"])
    for rulings in (gm.data()["rulings"], gm.data("half")["rulings"], meeting_data(gm)["events"]["1500m"]["rulings"]):
        assert rulings.items() >= FIRST_GAME.items()
