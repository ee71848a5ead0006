"""The files that only the machine writes."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from generator.club import disk
from generator.typed.refusal import Refusal
from generator.typed.yamlfile import check_format

T = TypeVar("T")
_LINE = 110


class Stored(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int


_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


def load(path: Path | str, label: str, kind: type[T]) -> T:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123  (a Path for each record slows a build)
            data = file.read().removeprefix(b"\xef\xbb\xbf")
        try:
            stored = _decoder(kind).decode(data)
        except msgspec.ValidationError:
            check_format(_decoder(Stored).decode(data).format)
            raise
        check_format(stored.format)
    except Refusal as refusal:
        raise refusal.at(label) from None
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror}). Put it back from a copy of the club.", label) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"is damaged ({error}). Put it back from a copy of the club.", label) from None
    return stored  # type: ignore[no-any-return]


def save(path: Path, stored: Stored) -> None:
    disk.write(path, _laid_out({"format": stored.format} | msgspec.to_builtins(stored), "") + "\n")


def _laid_out(value: Any, indent: str) -> str:
    """What fits on a line takes one, so that a record reads, and compares, event by event."""
    line = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    inner = indent + " "
    if isinstance(value, dict) and len(line) > _LINE and len(indent) < 2:
        parts = [f"{inner}{_laid_out(str(key), inner)}: {_laid_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(parts) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and len(line) > _LINE:
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    return line
