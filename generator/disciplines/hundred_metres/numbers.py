"""The numbers on the 100 m's sheet. Each is declared here and nowhere else."""

from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.state import SECOND
from generator.disciplines.numbers import Contradiction, Number, Sheet, Values

WIDEST_PUS = 20


def _time(rule: str, what: str, default: float, least: float = 0, most: float = 0.1) -> Number:
    return Number(rule, what, default, least, most, step=0.001)


def _contradiction(values: Values) -> Contradiction | None:
    lowest, highest = values["lowest_pu"], values["highest_pu"]
    if 1 <= highest - lowest <= WIDEST_PUS:
        return None
    reason = f"highest_pu must be 1 to {WIDEST_PUS} above lowest_pu, and they are {highest} and {lowest}. Change one."
    return Contradiction(("lowest_pu", "highest_pu"), reason)


SHEET = Sheet(
    "100 m",
    {
        "highest_start": Number("2.1", "The highest start number", 10, 1, 20),
        "missed_start": Number("2.1", "The start number for a missed move", 4, 0, 20),
        "false_start_lead": Number("2.2", "The lead over every other number that is a false start", 2, 1, 10),
        "false_starts_out": Number("2.3", "The false starts that disqualify a runner", 2, 1, 3),
        "slow_start": _time("2.4", "Seconds that a slow start loses for each number below the highest", 0.025),
        "lowest_pu": Number("3.1", "The lowest P.U.", 25, 1, 99),
        "highest_pu": Number("3.1", "The highest P.U.", 35, 1, 99),
        "second_time": _time("3.3", "Seconds to 30 m for position 2", 3.2, 2.5, 4),
        "position_step": _time("3.3", "Seconds more to 30 m for each later position", 0.03),
        "base_pace": _time("3.4", "Seconds of pace before the P.U.'s share is added", 0.9, 0.8, 1.2),
        "overtaken_cost": _time("4.4", "Seconds that being overtaken adds to the pace", 0.01),
        "relax_gain": _time("5.1", "Seconds that Relax takes off the pace", 0.01),
        # Steps of 0.2 keep every burst a whole number of ticks.
        "burst_gain": Number("5.2", "Seconds of burst, which are divided by the metres left", 1, 0.2, 2, step=0.2),
        "burst_fade": _time("5.2", "Seconds that each block adds to the pace after a failed burst", 0.03),
        "respond_cost": _time("5.3", "Seconds that Respond adds to the pace", 0.015),
        "reserve_cost": _time("5.4", "Seconds that Reserve adds to the pace", 0.02),
        "reserve_gain": _time("5.4", "Seconds that Reserve takes off the pace for each block held", 0.03),
    },
    _contradiction,
)


def span(picks: range) -> str:
    return f"{picks[0]} to {picks[-1]}"


def for_engine(values: Values) -> Numbers:
    return Numbers(
        **{name: round(one * SECOND if SHEET.numbers[name].is_time else one) for name, one in values.items()}
    )
