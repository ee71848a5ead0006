"""The files that only the machine writes."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import msgspec

from generator.club import disk
from generator.format_numbers import FORMATS, upgraded
from generator.refusal import Refusal

T = TypeVar("T")
PUT_BACK = "Put it back from a copy of the club."
Moment = Annotated[datetime, msgspec.Meta(tz=True)]
_LINE = 110


class Stored(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A subclass gives `format` the default that `FORMATS` has for its kind. Keys that it does not know are ignored."""

    format: int


class _Header(msgspec.Struct):
    format: int


_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


def load(path: Path | str, label: str, kind: str, shape: type[T]) -> T:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123  (a Path for each record slows a build)
            return _decoded(file.read().removeprefix(b"\xef\xbb\xbf"), kind, shape)
    except Refusal as refusal:
        raise refusal.at(label) from None
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror}). {PUT_BACK}", label) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"is damaged ({error}). {PUT_BACK}", label) from None


def _decoded(data: bytes, kind: str, shape: type[T]) -> T:
    with suppress(msgspec.ValidationError):
        stored = _decoder(shape).decode(data)
        if stored.format == FORMATS[kind]:
            return cast(T, stored)
    content = upgraded(kind, _decoder(_Header).decode(data).format, msgspec.json.decode(data))
    return msgspec.convert(content | {"format": FORMATS[kind]}, shape, str_keys=True)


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
