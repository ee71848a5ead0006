"""Reading text as any computer saves it."""

import codecs
from pathlib import Path

from generator.typed.refusal import Refusal
from generator.typed.text import clean

KIB = 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


def read_bytes(path: Path, label: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror}). Check its name and place.", label) from None
    if len(data) > limit:
        raise Refusal(f"is larger than the limit of {limit // KIB:,} KiB. Is it the right file?", label)
    return data


def decode(data: bytes, label: str) -> str:
    """Clean text with plain line ends, from UTF-8, UTF-16 or Windows-1252."""
    if data.startswith(_DOCUMENTS):
        raise Refusal("is a word processor's document. Save it as plain text.", label)
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) * 4 > len(data):
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return clean(data.decode(encoding))
        except UnicodeDecodeError:
            continue
    raise Refusal("is not text in an encoding that we know. Save it as plain text, in UTF-8.", label)
