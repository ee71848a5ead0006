"""Press with no order: signed, unsigned, and after the finish."""

import json

import pytest


def public(gm):
    gm("build")
    return b"".join(gm.files("games", "site", "orders").values()) + gm("report r").encode()


@pytest.mark.parametrize("sealed", [False, True])
def test_press_waits_in_secret_and_several_pieces_stand_on_one_turn(gm, sealed):
    gm.new()
    if sealed:
        gm("go-sealed")
    for _ in range(2):
        gm("press r 'Grey <b>words</b>' --unsigned")
    gm("press r 'Signed words' --from Ann")
    assert [words for words in (b"Grey", b"Signed words") if words in public(gm)] == []
    gm("order r Ann 3 --press 'With my order'")
    gm.play()
    (turn,) = gm.data()["history"]
    assert turn["press"] == {"Ann": "With my order"}
    assert [tuple(piece.values()) for piece in turn["pieces"]] == [
        ("Ann", "With my order"),
        (None, "Grey <b>words</b>"),
        ("Ann", "Signed words"),
    ]
    assert json.loads(gm.files()["games/r/press.json"])["pieces"][0] == {"turn": 1, "text": "Grey <b>words</b>"}
    assert "Grey &lt;b&gt;words" in gm.page()
    gm("verify")


def test_a_waiting_piece_does_not_show_whether_it_is_signed(gm):
    gm.new()
    gm("press r Hello --unsigned")
    gm("press r Hello --from Ann")
    one, other = json.loads(gm.files()["games/r/press.json"])["pieces"]
    assert (one.keys(), len(one["sealed"])) == (other.keys(), len(other["sealed"]))


def test_press_follows_its_turn_through_a_hold_and_a_reopening_and_dies_with_an_abandoned_race(gm):
    gm.new()
    gm.play()
    gm("hold r")
    gm("press r Embargoed --unsigned")
    gm.play()
    assert "Embargoed" not in gm.page()
    gm("release r")
    gm("press r Unheard --unsigned")
    gm("reopen r 2 --reason Oops")
    gm.play()
    assert "Embargoed" in gm.page()
    gm("abandon r --reason Folded")
    gm("press r Farewell --from Ben")
    assert (b"Unheard" in public(gm), gm.data()["statements"]) == (False, [{"from": "Ben", "text": "Farewell"}])


def test_a_player_who_left_can_make_an_end_game_statement_and_a_hold_hides_it(gm):
    gm.new()
    gm.play()
    gm("handover r Ben --to Di")
    gm.refused("press r Hello --from Ben")
    gm("hold r")
    gm.finish()
    gm("press r 'Well run, Di' --from Ben")
    assert ("Well run" in gm("report r --turn last"), "Well run" in gm.page()) == (True, False)
    gm("release r")
    assert "Well run" in gm.page()


def test_removed_press_is_gone_and_only_what_was_published_leaves_a_notice(gm):
    gm.new()
    for words in ("Rude1 --unsigned", "Rude2 --unsigned", "Rude3 --from Ann", "Polite --from Ben"):
        gm(f"press r {words}")
    gm("press r --remove 1")
    gm.play()
    assert gm.files("games/r/notices") == {}
    for line in ("press r --remove 2", "remove-press r 1 Ann") * 2:
        gm(line)
    gm.refused("press r --remove 5")
    assert (b"Rude" in public(gm), "Polite" in gm("press r"), len(gm.files("games/r/notices"))) == (False, True, 2)
    (gm.root / "games/r/press.json").unlink()
    assert "press.json: is missing" in gm.refused("verify")


def test_commentary_can_be_added_to(gm):
    gm.new()
    for line in ("comment r First", "comment r Second --add", "comment r Second --add"):
        gm(line)
    assert [gm("report r").count(word) for word in ("First", "Second")] == [1, 1]
