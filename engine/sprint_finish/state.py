"""A race between two turns: as it is, and as someone may see it."""

from engine.game import Lanes, Rows, value
from engine.sprint_finish.cards import Cards

LAST_TURN = 8


@value
class Runner:
    hand: Cards = ()
    spent: Cards = ()
    """Oldest first."""
    returned: Cards = ()
    """Cards in the hand that everyone saw a Refresh bring back."""
    energy: int = 0
    dipped: bool = False


@value
class Race:
    turn: int
    """The coming turn."""
    rows: Rows
    """Front to back, each from inside to outside."""
    runners: tuple[Runner, ...]
    """In lane order."""


@value
class RunnerView:
    cards_left: int
    hand: Cards | None
    """None where it is secret from the viewer."""
    spent: Cards
    returned: Cards
    energy: int
    dipped: bool


@value
class Position:
    turn: int
    """The coming turn."""
    rows: Rows
    boxed: Lanes
    """Who would be boxed if their card came up now."""
    runners: tuple[RunnerView, ...]
