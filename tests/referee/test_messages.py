"""One message for each player, across all their races."""

import re

from tests.support.gm import FIVE
from tests.support.meetings import open_meeting, players, run_heats, sprint
from tests.support.saving import saved_mail


def by_player(text):
    return dict(re.findall(r"(?ms)^To: (\w+)(.*?)(?=^To: |\Z)", text))


def test_a_reminder_covers_all_of_a_players_races_and_has_their_address_and_name_filled_in(gm):
    gm.new()
    gm.new("dash", game="100m", players=FIVE)
    gm("member Ann --email ann@home.example")
    gm("order r Ben 5")
    gm("order dash Di 5")
    sent = by_player(gm("status --reminder"))
    asked = {name: re.findall(rf"race: (\w+)\nturn: \w+\nrunner: {name}\n", text) for name, text in sent.items()}
    assert asked == {"Ann": ["dash", "r"], "Ben": ["dash"], "Cy": ["dash", "r"], "Ed": ["dash"]}
    assert sent["Ann"].startswith(" <ann@home.example>")


def test_a_note_has_that_players_secrets_and_nobody_elses(sealed_gm):
    gm = sealed_gm
    gm.new(players=["Ann", "Anna", "Cy"])
    gm.new("dash", game="100m", players=["Ann", "Anna", "Cy", "Di", "Ed"])
    gm.play(Ann="Dip, Refresh", Anna="Hold Line")
    gm.play("dash", Ed=10)
    gm("order r Ann Dip --turn 8")
    gm("handover r Cy --to Di")
    sent = by_player(gm("notes"))
    assert [gm.link(name) in sent["Ann"] for name in ("Ann", "Anna")] == [True, False]
    assert [("Your hand: Refresh and Dip." in text, "turn 8: Dip" in text) for text in sent.values()] == [
        (True, True)
    ] + 4 * [(False, False)]
    assert ("Anna chooses" in sent["Ann"], "taken over from Cy" in sent["Di"], "Di took over" not in sent["Cy"]) == (
        False,
        True,
        False,
    )
    assert [text.count("recalled") for text in sent.values()] == [1] * 5
    gm.finish("dash")
    assert "You finished" in by_player(gm("notes Ed"))["Ed"]


def subject(gm, line):
    return re.search(r"Subject: .*?: (.*)", gm(line))[1]


def test_a_message_says_first_what_is_needed_under_a_subject_that_is_true_for_its_player(gm):
    gm.new(options="--deadline '2027-01-09 18:00'")
    gm.new("dash", game="100m", players=FIVE)
    assert subject(gm, "notes Ann --kind receipt") == "I need your orders by Sat 9 Jan"
    gm("order dash Ann 5")
    assert subject(gm, "notes Ann --kind receipt") == "1 order in, and 1 still needed by Sat 9 Jan"
    first, own = gm("notes Ann --say 'Happy New Year.'").split("\n\n")[2:4]
    assert (first, own) == (
        "I need your order for R (turn 1) by Saturday 9 January 2027, 18:00 GMT.",
        "Happy New Year.",
    )
    gm("order r Ann 5")
    assert subject(gm, "notes Ann --kind receipt") == "your orders are in"


def test_a_player_whose_e_mail_waits_is_not_told_that_nothing_has_come(gm):
    gm.new()
    gm("member Ann --email ann@club.example")
    gm.refused("receive", stdin=saved_mail("Six cards please"))
    assert by_player(gm("notes --kind reminder")).keys() == {"Ben", "Cy"}
    assert subject(gm, "notes Ann") == "your e-mail has come"


def test_only_a_boxed_player_is_told_so(gm):
    gm.new(players=["Ann", "Ben", "Cy"])
    gm.play(Ann=5, Ben=6, Cy=6)
    assert [name for name, text in by_player(gm("notes")).items() if "You are now boxed" in text] == ["Ben"]


def test_every_note_of_a_race_is_short_has_single_stops_and_the_last_asks_for_nothing(gm):
    gm.new(game="100m", players=FIVE)
    while not gm.data()["finished"]:
        note = gm("notes Ann")
        assert (len(note.splitlines()) < 25, ".." in note, "To order" in note) == (True, False, True), note
        gm.play()
    assert "order" not in gm("notes Ann").partition("You finished")[2]


def test_everyone_in_a_meeting_hears_once_who_won(gm):
    open_meeting(gm)
    run_heats(gm)
    gm("bulletin --issued")
    sprint(gm, "m-100m-final")
    champion, sent = players(gm, "m-100m-final")[0], by_player(gm("notes"))
    assert [text.count(f"{champion} is the champion") for text in sent.values()] == [1] * 14
    assert not any("To order" in text for text in sent.values())
