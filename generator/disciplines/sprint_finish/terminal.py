"""The rows of a Sprint Finish, drawn in a terminal."""

from engine.game import Lane
from engine.sprint_finish.state import Position
from generator.disciplines.display import Names


def picture(view: Position, names: Names, player: Lane) -> list[str]:
    """From above, running to the right, so the inside rail is at the top."""
    rows = view.rows[::-1]

    def marker(lane: Lane) -> str:
        return (f"[{lane}]" if lane == player else f" {lane} ") + ("*" if lane in view.boxed else " ")

    lines = [
        "  " + "  ".join(marker(row[place]) if place < len(row) else "    " for row in rows)
        for place in range(max(map(len, rows)))
    ]
    width = max(6 * len(rows) + 2, 20)
    key = f"You are [{player}]."
    if view.boxed:
        key += " A * marks a runner who is boxed."
    return ["=" * width + " inside rail", lines[0].ljust(width) + " --> running", *lines[1:], "-" * width, key]
