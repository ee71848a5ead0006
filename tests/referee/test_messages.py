"""One message for each player, across all their races."""

import re

from tests.support.gm import FIVE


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
