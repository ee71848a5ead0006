"""What the Play page needs of the 100 m."""

from engine.game import MOST_RUNNERS
from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.rulings import Rulings
from engine.hundred_metres.state import MARKS, Race, Runner, Stage
from generator.disciplines.display import Form
from generator.disciplines.hints import under_every_ruling
from generator.disciplines.hundred_metres import charts, offers, wording
from generator.disciplines.hundred_metres.numbers import SHEET, for_engine
from generator.disciplines.hundred_metres.turns import STAGES


def practice() -> dict[str, object]:
    prompts: dict[str, str] = {stage: _form(Rulings(), stage).prompt for stage in STAGES}
    return {
        "hints": under_every_ruling(Rulings, hints),
        "prompts": prompts | {"warned": _form(Rulings(), "start", false_starts=1).prompt},
        "causes": wording.CAUSES,
        "drawing": {"marks": [0, *MARKS], "metre": charts.METRE, "nose": charts.NOSE, "lead": charts.LEAD},
    }


def hints(rulings: Rulings) -> dict[str, str]:
    """By stage and order, as "pu 28"."""
    return {f"{stage} {offer.order}": offer.hint for stage in STAGES for offer in _form(rulings, stage).offers}


def _form(rulings: Rulings, stage: Stage, false_starts: int = 0) -> Form:
    return offers.form(
        HundredMetres(rulings, for_engine(SHEET.values({}))),
        Race(stage, 0, (Runner(false_starts),) * MOST_RUNNERS, ()),
        1,
    )
