import pytest

from tests.support.gm import FIVE


def test_a_standby_takes_the_runner_and_earlier_turns_keep_their_credit(gm):
    gm.new()
    gm.play(Ann=3, Ben=4, Cy=5)
    gm.play(Ann="O1", Ben="O2", Cy="O3")
    gm("order r Ben Overtake 1")
    assert "is running in R already" in gm.refused("handover r Ben --to Ann")
    assert "Di takes over from Ben from turn 3" in gm("handover r Ben --to Di")
    assert "already taken over" in gm("handover r Ben --to Di")
    assert "Ben has left R." in gm("status")
    assert "Your hand: Overtake 3, Overtake 1 and Save Energy." in gm("status --hand Di")
    gm.play()
    assert [list(turn["orders"]) for turn in gm.data()["history"][1:]] == [["Ann", "Ben", "Cy"], ["Ann", "Di", "Cy"]]
    assert gm.orders()["Di"] == "Pass"
    gm.finish()
    assert "verified" in gm("verify")
    assert "Di took over from Ben on turn 3." in gm.page()
    assert "Handed over" in gm.page("members/ben/index.html")
    assert "Overtake 2" in gm.page("members/ben/index.html")
    assert "Overtake 2" not in gm.page("members/di/index.html")


def test_an_npc_takes_over_and_a_reopening_does_not_bring_the_player_back(gm):
    gm.new()
    for _ in range(4):
        gm.play()
    gm("handover r Cy --npc")
    gm("reopen r 2 --reason Oops")
    assert "Waiting for Ann and Ben." in gm.play()
    assert "Cy" in gm.orders()
    gm.finish()
    assert "took over from Cy on turn 3." in gm.page()
    assert "6 NPC plays came from the draw" in gm("verify")


def test_status_points_out_two_missed_moves_in_a_row(gm):
    gm.new()
    gm.play(Ann=7, Ben=7)
    assert "missed two" not in gm("status")
    gm.play(Ann="Pass")
    assert [line.split()[0] for line in gm("status").splitlines() if "missed two moves" in line] == ["Cy"]


def test_a_new_name_keeps_the_page_and_the_waiting_orders(gm):
    gm.new()
    gm("order r Ann 2")
    assert "another member's name" in gm.refused("rename Ann ben")
    gm("rename ann 'Ann-Marie Ó Sé'")
    gm.play()
    assert gm.rows()[0] == ["Ann-Marie Ó Sé"]
    assert "from Ann to Ann-Marie Ó Sé" in gm.page("members/ann/index.html")
    assert "another member's name" in gm.refused("rename Ben Ann")
    assert "verified" in gm("verify")


def test_abandoning_leaves_no_half_turn_and_reveals_the_secret(gm):
    gm.new(options="--npc 1")
    gm.play(Ann="Dip, Joker")
    gm("order r Ann Joker as Hold Line --press Unsent")
    gm("abandon r --reason 'The zine folded'")
    assert "was abandoned" in gm.refused("order r Ben Pass")
    assert "was abandoned" in gm.refused("reopen r 1 --reason x")
    assert "No race is running" in gm("resolve")
    page = gm.page()
    assert "Abandoned after 1 turn. The zine folded" in page
    assert "<dd>Dip, Joker</dd>" in page
    assert "Unsent" not in page
    (gm.root / ".finishpost-key").unlink()
    assert "verified. 1 turn replayed" in gm("verify")


def test_the_habit_sets_each_deadline_and_one_can_be_moved(gm):
    assert "opens now is due: Friday 8 January 2027, 18:00 GMT" in gm("set deadlines every Friday 6pm")
    assert "morning or evening" in gm.refused("set deadlines every Friday 6.30")
    assert "not a deadline habit" in gm.refused("set deadlines now and then")
    assert "Deadline: Friday 8 January 2027, 18:00 GMT." in gm.new()
    gm("order r Ann 3")
    assert "is Sunday 10 January 2027, 23:59 GMT." in gm("deadline r 10 jan --reason Snow")
    gm.clock.wait(days=5)
    gm("resolve")
    assert gm.turns() == 0
    gm.clock.wait(days=2)
    assert "Deadline: Friday 15 January 2027, 18:00 GMT." in gm("resolve")
    assert "moved the deadline for turn 1 to Sunday 10 January 2027, 23:59 GMT. Reason: Snow" in gm.page()


def test_a_paused_race_takes_orders_but_does_not_fall_due(gm):
    gm.new(options="--deadline '9 January 2027'")
    gm("pause r --reason Holiday")
    gm("order r Ann 3")
    gm.clock.wait(days=30)
    assert "paused at turn 1" in gm("resolve")
    assert "Turn 1 has no deadline." in gm("resume r")
    gm("resolve")
    assert gm.turns() == 0
    gm("pause r")
    assert "Friday 5 February 2027, 18:00 GMT" in gm("resume r --deadline 'Friday 18:00'")


def test_a_held_site_shows_nothing_of_later_turns(gm):
    gm.new(game="100m", players=FIVE)
    gm.play()
    gm("hold r")
    gm("order r Ben 31 --press Embargoed")
    gm.play()
    gm.play(Ben="Burst at 90")
    gm("comment r Spoiler")
    gm("reopen r 3 --reason Giveaway")
    gm.play()
    assert "holding later turns back" in gm.page()
    assert "Embargoed" in gm("report r --turn pu")
    shown = b"".join(
        data for name, data in gm.files("site").items() if not name.startswith(("site/rules", "site/assets"))
    )
    for word in (b"Embargoed", b"Spoiler", b"Giveaway", b"Burst at 90", b"Won by", b"3.200", b"turn 3"):
        assert word not in shown
    gm("release r")
    assert "<b>Ben</b> wins" in gm.page()


def test_turns_played_again_under_a_hold_are_held_too(gm):
    gm.new()
    gm.play()
    gm.play()
    gm("hold r")
    assert "held at turn 1" in gm("reopen r 2 --reason Oops")
    gm("order r Ann Pass --press Unprinted")
    gm.play()
    assert "Unprinted" not in gm.page()
    gm("hold r")
    assert "Unprinted" in gm.page()


def test_a_held_turn_that_is_undone_is_not_shown_as_superseded(gm):
    gm.new()
    gm.play()
    gm("hold r")
    gm.play(Cy="Overtake 3")
    gm("reopen r 2 --reason Oops")
    assert "Cy goes clear" not in gm.page()
    gm("release r")
    assert "Cy goes clear" not in gm.page()


def test_a_handover_in_a_reopened_turn_keeps_its_orders_and_gives_nobody_two_lanes(gm):
    gm.new()
    gm.play()
    gm.play(Ann="Overtake 3")
    gm("handover r Ben --to Di")
    gm("reopen r 2 --reason Oops")
    assert "Di is running in R already" in gm.refused("handover r Ann --to Di")
    assert "from turn 3" in gm("handover r Ann --to Ed")
    assert "Waiting for Ed, Di and Cy." in gm.play()
    assert gm.orders()["Ann"] == "Overtake 3"
    gm("abandon r --reason Enough")
    assert "verified. 2 turns" in gm("verify")


def test_a_player_who_comes_back_to_another_runner_leaves_their_old_orders_behind(gm):
    gm.new()
    gm("order r Ben 1")
    gm("handover r Ben --npc")
    gm("handover r Ann --to Ben")
    assert "a runner that the player has since handed over" in gm("status")
    assert "No move received from Ben and Cy" in gm.play()


def test_status_remembers_a_race_that_ended_while_the_site_was_held(gm):
    gm.new()
    assert "only up to the start list" in gm("hold r")
    gm.finish()
    assert "r: finished.\n  The site is held at the start list." in gm("status")
    gm("release r")
    assert "r: finished" not in gm("status")


def test_after_a_handover_the_page_names_both_holders_and_their_missed_moves(gm):
    gm.new()
    gm.play()
    gm.play(Ann="Pass", Cy="Pass")
    gm("handover r Ben --to Di")
    page = gm.page()
    assert 'Di<small class="under">Ben up to turn 2</small>' in page
    assert (page.count("<td>No move</td>"), page.count("<td>Pass</td>")) == (1, 2)


def test_a_first_name_will_do_where_only_one_runner_has_had_it(gm):
    gm.new(options="--ruling hands=open", players=["Ed Vane", "Jo March", "Jo Bloggs"])
    gm.post("ed.yaml", turn=2, runner="ed", order="Overtake 1")
    assert "Jo March or Jo Bloggs" in gm.refused("order r Jo 7")
    assert "Did you mean Ed Vane?" in gm.refused("order r Vane 7")
    gm.play(Ed=4)
    assert gm.orders()["Ed Vane"] == "4"
    gm("handover r Ed --to 'Ed Smith'")
    gm.play()
    assert gm.orders()["Ed Smith"] == "Pass"


def test_a_newcomer_cannot_take_a_name_that_a_member_gave_up(gm):
    gm.new()
    gm("rename Ann 'Annabel Lee'")
    before = gm.written()
    gm.refused("new s --game 800m --player Ann --player Ben --player Cy --enrol Ann")
    gm.refused("handover r Ben --to Ann --enrol Ann")
    assert gm.written() == before


@pytest.mark.parametrize(
    ("deadline", "options", "day"),
    [
        ("4 Jan 12:05", "--to Di", "07"),
        ("9 Jan 12:05", "--to Di", "09"),
        ("4 Jan 12:05", "--to Di --keep-deadline", "04"),
        ("4 Jan 12:05", "--npc", "04"),
    ],
)
def test_a_standby_gets_three_days_to_order(gm, deadline, options, day):
    gm.new()
    gm(f"deadline r {deadline}")
    gm(f"handover r Ben {options}")
    assert gm.data()["deadline"] == f"2027-01-{day}T12:05:00Z"


def test_addresses_travel_with_the_club_and_cannot_be_read_in_it(gm):
    gm.new()
    gm("member Ann --email Ann@Home.example --email ann@work.example")
    gm("member Di --email di@home.example")
    gm("rename Ann Annie")
    gm.refused("member Ben --email 'ben@home.example\\nBcc: x@y.example'")
    assert gm("member").splitlines() == [
        "Annie: ann@home.example, ann@work.example",
        "Ben: no address",
        "Cy: no address",
        "Di: di@home.example",
    ]
    gm("build")
    assert b"home.example" not in b"".join(gm.files().values())
    gm.edit("games/addresses.json", '"sealed": "', '"sealed": "AAAA')
    assert "games/addresses.json" in gm.refused("verify")
