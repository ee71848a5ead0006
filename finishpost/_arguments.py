"""A caller's values, as the rest of finishpost takes them."""

import os
import reprlib
from collections.abc import Mapping
from datetime import date
from numbers import Integral, Number
from os import PathLike
from pathlib import Path

from generator.parsing.yamlfile import DEPTH_LIMIT, Node
from generator.refusal import Refusal


def as_node(value: object, depth: int = 0) -> Node:
    """As if it had been typed in a file, so that one reader serves both."""
    if depth > DEPTH_LIMIT:
        raise Refusal(f"this is nested more than {DEPTH_LIMIT} deep. Check that nothing in it holds itself.")
    match value:
        case None:
            return Node("", 0, "", null=True)
        case str() | Number() | date():
            return Node("", 0, str(value))
        case list() | tuple():
            return Node("", 0, [as_node(item, depth + 1) for item in value])
        case Mapping():
            return Node("", 0, tuple((as_node(key), as_node(item, depth + 1)) for key, item in value.items()))
    raise Refusal(f"{reprlib.repr(value)} cannot be read. Give text, a number, a list or a dict.")


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | PathLike) or {"\n", "\0"} & set(str(value)):
        raise Refusal(f"`{name}` must be a path, not {reprlib.repr(value)}.")
    return Path(os.path.expanduser(value))  # noqa: PTH111  # Path's own raises if there is no such user.


def as_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise Refusal(f"`{name}` must be a whole number from {least} to {most:,}, not {reprlib.repr(value)}.")
    return int(value)
