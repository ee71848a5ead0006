"""Where the sheet can be read two ways, a GM chooses. The first value is the default."""

from typing import Literal

from engine.game import value


@value
class Rulings:
    hands: Literal["secret", "open"] = "secret"
    selection: Literal["free", "first-n"] = "free"
    card_limits: Literal["printed", "boosted"] = "printed"
    boxed: Literal["ahead-and-outside", "rail"] = "ahead-and-outside"
    boxed_stops: Literal["all-moves", "overtakes"] = "all-moves"
    overtake_unit: Literal["row", "runner"] = "row"
    increase_pace: Literal["field", "leader"] = "field"
    refresh: Literal["one", "all"] = "one"
    level_finish: Literal["dead-heat", "inside"] = "dead-heat"
