"""What the lab counts in a 100 m, and its trial of proposed tactics."""

from collections.abc import Iterator

from engine.game import Draw, pick
from engine.hundred_metres.events import Disqualified, Finished
from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.orders import Order, Proposed
from engine.hundred_metres.state import SECOND, THOUSANDTH, Race, Runner
from generator.disciplines.hundred_metres.notation import spell
from generator.disciplines.hundred_metres.times import seconds
from generator.disciplines.labkit import Measure, Observation, Played, Step, rates, shares_of_the_win

BIN = 50 * THOUSANDTH
_AT_40_METRES = Race("tactic", 0, (Runner(),), ())


def measures(game: HundredMetres) -> dict[str, Measure]:
    names = [spell(tactic) for tactic in game.legal_orders(_AT_40_METRES, 1)]
    return _trial_measures(game, names) | {
        "start": Measure(
            "Wins by start number", "Number", str, note="The number picked at the start that was not recalled."
        ),
        "pu": Measure("Wins by P.U.", "P.U.", str),
        "tactic": Measure(
            "Wins by tactic",
            "Tactic",
            names.__getitem__,
            note="A strategy's tactic goes with its start and P.U., so only a random field shows the tactic alone.",
        ),
        "recalls": rates("Recalls", ["Starts recalled", "Races with a recall", "Races with a disqualification"]),
        "mean": Measure("The winning time", "Mean", lambda _: "Winning time", "seconds", out_of="Races", unit=SECOND),
        "times": Measure(
            "The spread of winning times",
            "Seconds",
            lambda row: f"{seconds(row * BIN, 2)} to {seconds((row + 1) * BIN, 2)}",
            "spread",
            out_of="Out of",
            unit=1,
        ),
    }


def _trial_measures(game: HundredMetres, names: list[str]) -> dict[str, Measure]:
    how = "In each race one runner, drawn at random, runs the last 60 m once with every tactic. The rest keep theirs."
    trial = {"trial": Measure("Tactics on trial", "Tactic", names.__getitem__, note=how, out_of="Races")}
    return trial | {
        f"trial {tactic.name}": Measure(
            f"{tactic.name} against the standard tactics",
            "In place of",
            names.__getitem__,
            "gain",
            "The wins that the runner on trial gains by taking it. Above zero, it is the better tactic.",
            "Races",
        )
        for tactic in game.tactics
    }


def observe(game: HundredMetres, played: Played, draw: Draw) -> Iterator[Observation]:
    *starts, pick_up, run_in = played.steps
    tactics = game.legal_orders(_AT_40_METRES, 1)
    for lane, tactic in run_in.orders.items():
        win = played.wins[lane]
        yield "start", starts[-1].orders[lane].number, win, 1
        yield "pu", pick_up.orders[lane].number, win, 1
        yield "tactic", tactics.index(tactic), win, 1
    yield "recalls", 0, len(starts) - 1, len(starts)
    yield "recalls", 1, len(starts) > 1, 1
    yield "recalls", 2, any(isinstance(step.events[-1], Disqualified) for step in starts), 1
    time = next(event.time for event in run_in.events if isinstance(event, Finished))
    yield "mean", 0, time, 1
    yield "times", time // BIN, 1, 1
    if game.tactics:
        yield from _trial(game, run_in, tactics, draw)


def _trial(game: HundredMetres, run_in: Step, tactics: tuple[Order, ...], draw: Draw) -> Iterator[Observation]:
    """The same runner in the same position with each tactic, so that nothing but the tactic differs."""
    lane, runners = pick(draw, "on trial", list(run_in.orders)), len(run_in.before.runners)
    wins = []
    for row, tactic in enumerate(tactics):
        after, _ = game.resolve(run_in.before, {**run_in.orders, lane: tactic})
        wins.append(shares_of_the_win(game.places(after), runners)[lane])
        yield "trial", row, wins[row], 1
    standard = [row for row, tactic in enumerate(tactics) if not isinstance(tactic, Proposed)]
    for tactic, win in zip(tactics, wins, strict=True):
        if isinstance(tactic, Proposed):
            yield from ((f"trial {tactic.name}", row, win - wins[row], 1) for row in standard)
