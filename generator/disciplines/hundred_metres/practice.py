"""What the Play page needs of the 100 m."""

from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import MARKS
from generator.disciplines.hints import under_every_ruling
from generator.disciplines.hundred_metres import charts, offers, wording


def practice() -> dict[str, object]:
    return {
        "hints": under_every_ruling(Rulings, offers.hints),
        "prompts": offers.PROMPTS | offers.WARNINGS,
        "causes": wording.CAUSES,
        "drawing": {"marks": [0, *MARKS], "metre": charts.METRE, "nose": charts.NOSE, "lead": charts.LEAD},
    }
