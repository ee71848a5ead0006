import csv
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import partial

import pytest

import finishpost
from finishpost import Error, simulate


def anything(seat):
    return seat.random.choice(seat.legal)


def take(cards):
    return lambda seat: cards if seat.turn == "1" else seat.legal[0]


def seats_in(game, **options):
    seats = []
    simulate(game, field=[lambda seat: seats.append(seat) or anything(seat)], **options)
    return seats


@pytest.mark.parametrize("game", ["800m", "100m"])
def test_the_labs_strategies_win_as_the_command_says(gm, tmp_path, game):
    gm(f"simulate {game} --races 60 --seed 4 --runners 6 --csv", tmp_path / "lab.csv")
    rows = csv.DictReader((tmp_path / "lab.csv").read_text(encoding="utf-8-sig").splitlines())
    printed = {row["row"]: row for row in rows if row["measure"] == "Wins by strategy"}
    result = simulate(game, races=60, seed=4, runners=6)
    assert list(result.wins) == list(printed) and len(printed) == 4
    for name, row in printed.items():
        figures = [float(row[column]) for column in ("value", "low", "high")]
        assert [result.wins[name], *result.intervals[name]] == pytest.approx(figures, abs=1e-6)


def test_a_field_of_one_strategy_wins_its_fair_share():
    assert simulate("1500m", races=10, runners=5, field=[anything]).wins == {"anything": pytest.approx(0.2)}


def test_a_strategys_orders_decide_its_wins():
    def bold(seat):
        return {"pu": 29, "tactic": "respond"}.get(seat.turn, 9)

    def slow(seat):
        return {"pu": 25, "tactic": "Reserve until 90"}.get(seat.turn, 8)

    wins = simulate("100m", races=20, field=[slow, bold]).wins
    assert wins["slow"] == 0 and wins["bold"] > 0.2


def test_one_seed_gives_one_result_in_any_thread():
    run = partial(simulate, "100m", races=30, field=[anything, "flier"])
    with ThreadPoolExecutor() as pool:
        assert run(seed=2) == pool.submit(run, seed=2).result() != run(seed=3)


def test_chance_differs_by_race_turn_and_lane():
    draws = [seat.random.random() for seat in seats_in("800m", races=2)]
    assert len(set(draws)) == 2 * 8 * 8


def test_different_strategies_never_share_a_name():
    def kicker(seat):
        return anything(seat)

    def random(seat):
        called.append(seat)
        return anything(seat)

    class Bot:
        __call__ = staticmethod(anything)

    called, three = [], take(3)
    field = [three, take(7), three, kicker, "kicker", random, partial(anything), Bot()]
    names = ["<lambda>", "<lambda> 2", "kicker 2", "random", "anything", "Bot", "kicker"]
    assert list(simulate("800m", races=15, field=field).wins) == names
    assert called


def test_one_listed_twice_runs_twice_as_often():
    starts = []

    def counted(seat):
        starts.extend([seat] if seat.turn == "start" else [])
        return anything(seat)

    simulate("100m", races=75, field=[counted, "random", counted])
    assert 360 < len(starts) < 440


def test_a_strategy_that_never_ran_has_no_share():
    assert len(simulate("800m", races=1, runners=3).wins) <= 3


@pytest.mark.parametrize("hands", ["secret", "open"])
def test_a_seat_shows_only_what_its_player_could_see(hands):
    seats = seats_in("1500m", races=2, rulings={"hands": hands})
    assert [one.name for one in fields(finishpost.Seat)] == [
        "turn",
        "lane",
        "legal",
        "position",
        "rulings",
        "random",
        "numbers",
    ]
    assert [seat.turn for seat in seats[:64:8]] == list("12345678")
    for seat in seats:
        seen = [lane for lane, runner in enumerate(seat.position["runners"], 1) if runner["hand"] is not None]
        assert seen == ([seat.lane] if hands == "secret" else list(range(1, 9)))
        assert seat.rulings["hands"] == hands
        assert set(seat.position) == {"turn", "rows", "boxed", "runners"}
        assert set(seat.position["runners"][0]) == {"cards_left", "hand", "spent", "returned", "energy", "dipped"}


def test_no_seat_shows_an_order_of_its_own_turn():
    seats = seats_in("1500m", races=1, rulings={"hands": "open"})
    assert len({(seat.turn, str(seat.position)) for seat in seats}) == 8


def test_the_legal_orders_are_those_of_the_seats_own_hand():
    for seat in seats_in("800m", races=3):
        hand = seat.position["runners"][seat.lane - 1]["hand"]
        assert len(seat.legal) == 1024 if seat.turn == "1" else ("Dip" in seat.legal) == ("dip" in hand)


def test_scribbling_on_a_seat_changes_nothing():
    def vandal(seat):
        seat.position["runners"].clear()
        seat.rulings.clear()
        return anything(seat)

    tidy, scribbled = (simulate("800m", races=10, field=[one, "kicker"]).wins for one in (anything, vandal))
    assert list(tidy.values()) == list(scribbled.values())


@pytest.mark.parametrize("cards", [2, "two", " overtake 2 & OT3 ", ["Overtake 3", "overtake-2"], ("O2", "O3")])
def test_an_order_is_read_as_a_players_is(cards):
    run = partial(simulate, "800m", races=5)
    assert run(field=[take(cards), "kicker"]) == run(field=[take("2"), "kicker"])


def test_a_plan_is_judged_and_one_that_does_not_apply_is_a_missed_move():
    def planned(seat):
        return "Respond if leading" if seat.turn == "tactic" else anything(seat)

    def worked_out(seat):
        if seat.turn != "tactic":
            return anything(seat)
        times = {lane: one["times"][-1] for lane, one in enumerate(seat.position["runners"], 1) if one["times"]}
        return "Respond" if times[seat.lane] == min(times.values()) else "Relax"

    wins = [list(simulate("100m", races=40, field=[one, "flier"]).wins.values()) for one in (planned, worked_out)]
    assert wins[0] == wins[1]


def test_a_proposed_tactic_is_legal(tmp_path):
    (tmp_path / "kick.yaml").write_text("tactics: [{name: Late Kick, proposed_by: Ann, changes: {80: -0.09}}]")
    assert seats_in("100m", races=1, tactics=tmp_path / "kick.yaml")[-1].legal[-1] == "Late Kick"


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("Dip", "Dip is not in the hand"),
        ("Dyp", "Did you mean Dip"),
        (None, "needs an order"),
        (3.5, "whole number"),
        ({"Dip"}, "cannot be read"),
        ("", "empty"),
    ],
)
def test_a_bad_order_names_the_strategy_the_turn_and_the_order(order, why):
    def mine(seat):
        return {"1": 2, "2": "Pass"}.get(seat.turn, order)

    with pytest.raises(Error) as raised:
        simulate("800m", field=[mine])
    assert all(part in str(raised.value) for part in ("mine", "turn 3", repr(order), why))


def test_a_strategy_that_raises_is_named_and_its_exception_kept():
    def mine(seat):
        return {"start": 5}[seat.turn]

    with pytest.raises(Error, match=r"mine raised KeyError\('pu'\) on turn pu") as raised:
        simulate("100m", field=[mine])
    assert isinstance(raised.value.__cause__, KeyError)


def test_ctrl_c_is_not_swallowed():
    def mine(seat):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate("100m", field=[mine])


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"game": "400m"}, "unknown game"),
        ({"races": 0}, "`races`"),
        ({"races": 10.5}, "`races`"),
        ({"races": True}, "`races`"),
        ({"seed": None}, "`seed`"),
        ({"runners": 2}, "3 to 8 runners"),
        ({"field": []}, "`field`"),
        ({"field": anything}, "`field`"),
        ({"field": "kicker"}, "`field`"),
        ({"field": [3]}, "`field`"),
        ({"field": ["kiker"]}, "Did you mean kicker"),
        ({"rulings": {"hands": "shut"}}, "secret or open"),
        ({"rulings": ["hands=open"]}, "`rulings`"),
        ({"tactics": "nowhere.yaml"}, "nowhere.yaml"),
    ],
)
def test_a_bad_argument_raises_the_one_error(arguments, named):
    with pytest.raises(Error, match=named) as raised:
        simulate(**{"game": "800m"} | arguments)
    assert raised.value.__cause__ is None
