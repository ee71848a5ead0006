"""Text as people type it."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

from generator.english import listed, quoted
from generator.refusal import Refusal

_LINE_ENDS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Controls, lone surrogates, what XML forbids, and invisible marks that hide in or reverse the text around them.
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PIECE = re.compile("[\x00-\x7f]?[^\x00-\x7f]{1,500}")
_STRAIGHT = str.maketrans("‘’‚“”„‐‑–—−", "'''\"\"\"-----")
_CURLY_QUOTED = re.compile("[“„”]([^“”„]*)[”“]|[‘’‚](.*)[’‘]|«(.*)»", re.DOTALL)

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_NUMBER_WORDS = re.compile(
    rf"\b(?:({'|'.join(_TENS.split())})[ -]?({'|'.join(_UNITS.split()[1:10])})|({'|'.join(_NUMBERS)}))\b"
)


def _normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """In pieces, since sorting the accents on one letter takes the square of their number."""
    return text if text.isascii() else _PIECE.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)


def clean(text: str) -> str:
    return _normalised("NFC", _UNWANTED.sub("", _LINE_ENDS.sub("\n", text)))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def fold(text: str) -> str:
    """For comparing: letter case, spacing and curly or full-width forms go, and accents stay."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().split())
    return " ".join(_normalised("NFKC", clean(text)).translate(_STRAIGHT).casefold().split())


def without_curly_quotes(text: str) -> str:
    match = _CURLY_QUOTED.fullmatch(text)
    return match[match.lastindex or 0] if match else text


def with_digits(folded: str) -> str:
    """'twenty-nine' as '29'."""
    return _NUMBER_WORDS.sub(lambda match: str(sum(_NUMBERS[word] for word in match.groups() if word)), folded)


def slug(text: str) -> str:
    """Lower-case ASCII that is safe as an address and, once checked against `RESERVED`, as a file name."""
    letters = _normalised("NFKD", fold(text)).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", letters.replace("'", "")).strip("-")[:40].strip("-")


RESERVED = frozenset({"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))})
"""Windows allows no file or folder with one of these names."""


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_fold = {fold(name): name for name in known}
    close = get_close_matches(fold(typed[:100]), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def unknown(kind: str, typed: str, known: Iterable[str]) -> Refusal:
    """Suggests, and never guesses."""
    names = list(known)
    with_that_word = [name for name in names if fold(typed) in fold(name).split()]
    if close := nearest(typed, names) or (with_that_word and listed(with_that_word[:8], "or")):
        way_out = f"Did you mean {close}?"
    elif names:
        way_out = f"Choose from {listed(names[:20], 'or')}{', among others' if len(names) > 20 else ''}."
    else:
        way_out = "There are none yet."
    return Refusal(f"unknown {kind} {quoted(typed)}. {way_out}")
