"""Reading text as any computer saves it."""

from math import inf
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from generator.parsing.text import clean
from generator.refusal import Refusal

KIB = 1024
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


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
    """Clean text with plain line ends, from UTF-8, UTF-16 or Windows-1252."""
    if data.startswith(_DOCUMENTS):
        raise Refusal("is a word processor's or a spreadsheet's own file. Save it as plain text, or as CSV.", label)
    matches = from_bytes(
        data, steps=1, chunk_size=32, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    if not matches:
        raise Refusal("is not text in an encoding that we know. Save it as plain text, in UTF-8.", label)
    return clean(str(max((one for match in matches for one in (match, *match.submatch)), key=_rank)))


def _rank(reading: CharsetMatch) -> tuple[int, int]:
    """The library's own ranking is made for prose: it takes a short file with a € in it for Chinese."""
    text = str(reading)
    return sum(map(text.count, "\n :-")) - text.count("\0"), -_ENCODINGS.index(reading.encoding)
