"""An operation checks its own input, refuses by raising, and then writes nothing."""

from datetime import timedelta

import pytest

from generator.club.racefile import RaceSettings
from generator.operations.club.settings import change_setting
from generator.operations.mail.write_to_players import messages
from generator.operations.meetings.entries import new_meeting
from generator.operations.people.standbys import hand_over
from generator.operations.people.waiting_lists import join_list
from generator.operations.races.abandon_race import abandon
from generator.operations.races.change_ruling import change_ruling
from generator.operations.races.deadlines import move_deadline, pause
from generator.operations.races.press import remove_piece
from generator.operations.races.start_race import NewRace, new_race
from generator.operations.turns.close_turns import close_turns
from generator.operations.turns.correct_order import correct
from generator.operations.turns.enter_order import enter_order
from generator.operations.turns.reopen_turn import reopen, set_rows
from generator.operations.turns.resolve_turns import resolve
from generator.outcomes import Fault
from generator.outcomes.turns import TurnResolved
from generator.refusal import Refusal

WITH_A_REASON = {
    "pause": lambda tx, why: pause(tx, "r", why),
    "deadline": lambda tx, why: move_deadline(tx, "r", tx.now + timedelta(days=9), why),
    "rule": lambda tx, why: change_ruling(tx, "r", "hands=open", why),
    "handover": lambda tx, why: hand_over(tx, "r", "Ann", None, [], why),
    "press": lambda tx, why: remove_piece(tx, "r", 1, why),
    "abandon": lambda tx, why: abandon(tx, "r", why),
    "reopen": lambda tx, why: reopen(tx, "r", "1", why),
    "rows": lambda tx, why: set_rows(tx, "r", "1", "Cy / Ben / Ann", why),
    "correct": lambda tx, why: correct(tx, "r", "1", "Ann", "8", why, replay=False),
}


def start(title="", mode="", game="800m"):
    planned = NewRace("other", RaceSettings(title, mode), None)
    return lambda tx: new_race(tx, planned, game, ["Ann", "Ben", "Cy"], 0, [], drawn=False)


REFUSED = {
    "a long title": start(title="x" * 900),
    "an unknown mode": start(mode="whenever"),
    "an unknown game": start(game="marathon"),
    "an unknown setting": lambda tx: change_setting(tx, "members", "none"),
    "an unknown list": lambda tx: join_list(tx, "marathon", ["Ann"]),
    "a meeting with no event": lambda tx: new_meeting(tx, "games", [], None, None),
    "an order from tomorrow": lambda tx: enter_order(tx, "r", "Ann", "Pass", None, None, tx.now + timedelta(days=1)),
    "no reason": lambda tx: abandon(tx, "r", " "),
    "an unknown race": lambda tx: resolve(tx, "nowhere"),
    "a turn that is not open": lambda tx: resolve(tx, "r", "7"),
    "the same, with no race named": lambda tx: resolve(tx, None, "7"),
    "the same, among the turns to close": lambda tx: close_turns(tx, {"r": "7"}, anyway=False),
    "no turn to close": lambda tx: close_turns(tx, {}, anyway=False),
    "a reminder for an unknown race": lambda tx: messages(tx, "reminder", "nowhere"),
}


@pytest.fixture(autouse=True)
def _one_turn_played(gm):
    gm.new()
    gm("press r Hello --unsigned")
    gm.play(Ann=5, Ben=6, Cy=7)


@pytest.mark.parametrize("operation", WITH_A_REASON.values(), ids=WITH_A_REASON)
def test_a_reason_has_500_characters_at_most(gm, do, operation):
    before = gm.files()
    with pytest.raises(Refusal):
        do(lambda tx: operation(tx, "x" * 501))
    assert gm.files() == before
    do(lambda tx: operation(tx, "x" * 500))
    assert any(b"x" * 500 in notice for notice in gm.files("games/r/notices").values())


@pytest.mark.parametrize("operation", REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_done_is_raised_and_writes_nothing(gm, do, operation):
    before = gm.files()
    with pytest.raises(Refusal) as raised:
        do(operation)
    assert type(raised.value) is Refusal
    assert gm.files() == before


def test_one_race_of_several_is_left_and_the_rest_are_done(gm, do):
    do(start())
    outcomes = do(lambda tx: close_turns(tx, {"r": "7", "other": "1"}, anyway=False))
    assert [type(one) for one in outcomes if isinstance(one, Fault | TurnResolved)] == [Fault, TurnResolved]
    assert (gm.turns(), gm.turns("other")) == (1, 1)


def test_every_errand_runs_in_order_once_the_work_is_written(gm, do):
    seen = []

    def operation(tx):
        tx.errands.append(lambda: seen.append(len(list((gm.root / "games/r/notices").iterdir()))))
        tx.errands.append(lambda: seen.append("second"))
        return pause(tx, "r", "")

    do(operation)
    assert seen == [1, "second"]
