"""Play John Walker's postal athletics games, read a club's results, and try strategies. See docs/api.md."""

from finishpost._error import Error
from finishpost._races import Club, open_club, sandbox
from finishpost._strategies import Seat, Simulation, simulate

__all__ = ["Club", "Error", "Seat", "Simulation", "open_club", "sandbox", "simulate"]
