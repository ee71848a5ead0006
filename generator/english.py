"""Lists, counts and quotations, as they stand in a sentence."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def turn_or_start(number: int) -> str:
    return f"turn {number}" if number else "the start list"


def sentence(text: str) -> str:
    """With one full stop, even if it ends in a name such as "the P.U."."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def quoted(text: str) -> str:
    """Someone's own words inside a message: on one line, and not too many."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 60 else f'"{line[:57]}..."'


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
