"""What the Play page needs of the 100 m."""

from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import MARKS
from generator.disciplines.hints import hint_tables
from generator.disciplines.hundred_metres import charts, offers, wording


def practice() -> dict[str, object]:
    return {
        "hints": hint_tables(Rulings, offers.hints, offers.AT_ZERO),
        "warnings": offers.WARNINGS,
        "causes": wording.CAUSES,
        "drawing": {"marks": [0, *MARKS], "metre": charts.METRE, "nose": charts.NOSE, "lead": charts.LEAD},
    }
