"""Reading text as any computer saves it."""

import re
from contextlib import suppress
from pathlib import Path

from generator.parsing.text import clean
from generator.refusal import Refusal

KIB = 1024
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_BROKEN_UTF_8 = re.compile(rb"\xc0\x80|\xed[\xa0-\xbf][\x80-\xbf]")
"""ftfy copies the rest of the file at each of these, so a stranger's e-mail that was full of them would take hours."""


def read_bytes(path: Path, label: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(
            f"cannot be read ({error.strerror}). Check its name and place, or put it back from a copy.", label
        ) from None
    if len(data) > limit:
        raise Refusal(f"is larger than the limit of {limit // KIB:,} KiB. Is it the right file?", label)
    return data


def decode(data: bytes, label: str) -> str:
    """Gives clean text with plain line ends, from UTF-8, Windows-1252 or UTF-16 with its byte order mark."""
    if data.startswith(_DOCUMENTS):
        raise Refusal("is a word processor's or a spreadsheet's own file. Save it as plain text, or as CSV.", label)
    if len(_BROKEN_UTF_8.findall(data)) <= 100:
        with suppress(UnicodeError):
            text = _decoded(data)
            if "\0" not in text:
                return clean(text)
    raise Refusal("is not text in an encoding that we know. Save it as plain text, in UTF-8.", label)


def _decoded(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode()
    from ftfy import guess_bytes  # Slow to import, and every command reads club.yaml.

    return guess_bytes(data)[0]
