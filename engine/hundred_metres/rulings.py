"""Where the sheet can be read more than one way, a GM chooses. The first value is the default."""

from typing import Literal

from engine.game import value


@value
class Rulings:
    pu_ties: Literal["dense", "competition"] = "dense"
    relax: Literal["once", "every-block"] = "once"
    burst: Literal["compound", "steady", "recalculated"] = "compound"
    burst_kept_by: Literal["burster", "anyone"] = "burster"
    failed_burst: Literal["keep", "drop"] = "keep"
    respond: Literal["keep", "drop"] = "keep"
    reserve: Literal["keep", "drop"] = "keep"
    overtaken: Literal["each-passer", "once-per-block"] = "each-passer"
