import json
from pathlib import Path

import pytest

from generator.cli import lab
from generator.cli.practice import Practice
from generator.lab.conditions import read_conditions
from generator.reports.data import as_json, race_data
from generator.reports.sandboxfile import sandbox_text

SPRINT = "play 100m --seed 3 --runners 5"
TO_THE_LINE = "9\n29\nBurst at 80\n"


def practice(game, *rulings, seed=3, field="mixed", runners=8):
    return Practice(read_conditions(game, rulings, None, [field], runners, seed))


def finish(race, orders):
    """Give the order for each turn's name, passing where there is none."""
    while not race.race.finished:
        race.play(orders.get(race.race.upcoming.name.split()[0], "Pass") if race.awaits_player else None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "orders"),
    [
        ("1500m", {"1": "Joker, Dip", "3": "Joker as O3", "4": "dip"}),
        ("100m", {"start": "10", "pu": "30", "tactic": "c"}),
    ],
)
def test_the_sandbox_replays_a_practice_race_to_the_same_result(run, game, orders, seed):
    race = practice(game, seed=seed)
    finish(race, orders)
    Path("race.yaml").write_text(sandbox_text(race.race), encoding="utf-8")
    replay, played = json.loads(run("sandbox race.yaml --json").stdout), json.loads(as_json(race_data(race.race)))
    assert replay["finished"]
    for key in ("runners", "places", "turns" if game == "1500m" else "splits"):
        assert replay[key] == played[key]


def test_a_race_is_drawn_explained_and_saved(run):
    result = run(SPRINT, TO_THE_LINE + "y\n\n")
    assert result.exit_code == 0
    assert "Player 4 picks 9, 1 below the highest, and loses 0.025 s." in result.stdout
    assert "Player 4   |" + "." * 33 + "[4]     +0.025 s" in result.stdout
    assert result.stdout.count("Arithmetic for") == 1
    assert "You finish 4th of 5." in result.stdout
    assert json.loads(run("sandbox practice-100m-3.yaml --json").stdout)["places"]["Player 4"] == 4


def test_the_picture_puts_the_leaders_on_the_right_and_marks_the_boxed():
    assert "   8     1     4 *   2     --> running\n               5 *   3\n               7    [6]\n" in practice(
        "800m"
    ).play("3")


def test_rivals_hands_stay_secret_unless_they_are_open():
    secret, shown = practice("800m"), practice("800m", "hands=open")
    told = secret.play("Dip") + secret.question().partition("Play one card")[0]
    assert told.count("secret until the finish") == 7
    assert "Your hand: Dip." in told
    assert "Overtake" not in told
    assert "Overtake 3" in shown.play("Dip")


def test_a_bad_order_is_explained_and_asked_for_again_and_changes_nothing(run):
    slips = run(SPRINT, b"11\n\n\xff\x1b[2Jsoon\nhelp\n" + TO_THE_LINE.encode()).stdout
    assert "A start is 0 to 10, not 11" in slips
    assert "the order is empty" in slips
    assert "is not a number" in slips
    assert "\x1b" not in slips
    assert slips.count("Turn 1: the start") == 2
    assert slips.partition("Orders for turn 1")[2] == run(SPRINT, TO_THE_LINE).stdout.partition("Orders for turn 1")[2]


def test_a_player_with_no_cards_is_not_asked_again(run):
    result = run("play 1500m --seed 1", "0\nn\n")
    assert result.stdout.count("Your order:") == 1
    assert "You finish" in result.stdout
    assert not list(Path().iterdir())


def test_a_disqualified_player_watches_the_rest():
    races = [practice("100m", seed=seed, field="random", runners=5) for seed in range(20)]
    for race in races:
        finish(race, {"start": "10", "pu": "30", "tactic": "Relax"})
    out = [race for race in races if race.lane not in race.race.places]
    assert out
    assert all(race.result().endswith("You were disqualified.\n") for race in out)


def test_a_proposed_tactic_can_be_practised_and_replayed(run, propose):
    propose()
    assert (
        "Arithmetic for Player 4: Late Kick" in run(f"{SPRINT} --tactic tactic.yaml", "9\n29\nlate kick\ny\n\n").stdout
    )
    assert run("sandbox practice-100m-3.yaml").exit_code == 0


def test_saving_never_overwrites_a_file(run):
    Path("mine.yaml").write_text("mine", encoding="utf-8")
    result = run(SPRINT, TO_THE_LINE + "perhaps\nyes\nmine.yaml\nno/such/folder.yaml\nnew.yaml\n")
    assert "mine.yaml is there already" in result.stdout
    assert "cannot be written" in result.stdout
    assert Path("mine.yaml").read_text(encoding="utf-8") == "mine"
    assert "game: 100m" in Path("new.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("typed", ["", "9\n", "9\nQuit\n29\n"])
def test_quitting_or_the_end_of_input_leaves_quietly(run, typed):
    result = run(SPRINT, typed)
    assert result.exit_code == 0
    assert result.stdout.endswith("You left the race. To meet the same rivals again, give --seed 3.\n")


def test_ctrl_c_leaves_quietly(run, monkeypatch):
    def interrupted(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr(lab, "_ask", interrupted)
    result = run(SPRINT)
    assert (result.exit_code, result.stderr) == (130, "")
    assert "You left the race." in result.stdout
