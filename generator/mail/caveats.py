"""Words near a reading that unchoose it. They never make one count, so a word that is missed costs only a look."""

import re
from collections.abc import Collection
from dataclasses import dataclass

_REACH = 300
_WRAPPED = re.compile(r"(?m)^(.{55,}[\w,]) ?\n(?=[^\W\d])")
_NOT = r"(?:\b(?:not|no|never|neither|nor|cannot|dont|except|without|apart from|instead of|rather than)\b|n['’]t\b)"
_JUST_DENIED = re.compile(rf"(?i)(?:{_NOT}|\b(?:all|\w+thing) (?:but|bar)\b)(?: +[\w'’]+){{0,2}} *$")
_DENIED = re.compile(rf"(?i){_NOT}")
_CONDITIONAL = re.compile(r"(?i)\b(?:if|unless|or|otherwise|provided)\b")


@dataclass(frozen=True)
class Caveat:
    words: str = ""
    aside: bool = False
    """It is no rival to another reading."""


QUESTION = Caveat("It is in a question.", aside=True)
DENIED = Caveat("They seem to say no to it.", aside=True)
EVERYDAY = Caveat("It may be only an everyday word or number.", aside=True)


def unwrapped(text: str) -> str:
    """With the same length, and a space where a mail program seems to have broken a line."""
    return _WRAPPED.sub(lambda match: match[1].ljust(len(match[0])), text)


def says_no(text: str) -> bool:
    return bool(_DENIED.search(text))


def caveat_on(text: str, start: int, end: int, rivals: Collection[str]) -> Caveat:
    """`rivals` are the other runners' first names."""
    before = re.split(r"[.!?\n]", text[max(start - _REACH, 0) : start])[-1]
    after, *stop = re.split(r"([.!?\n])", text[end : end + _REACH], maxsplit=1)
    if stop[:1] == ["?"]:
        return QUESTION
    if _JUST_DENIED.search(before):
        return DENIED
    if _DENIED.search(f"{re.split('[,;:]', before)[-1]} {re.split('[,;:]', after)[0]}"):
        return Caveat("There is a no or a not beside it.")
    if _CONDITIONAL.search(f"{before} {after}"):
        return Caveat("It comes with a condition or a choice that was not understood.")
    if set(rivals) & set(re.findall(r"\w+", re.split("[,;:]", before)[-1])):
        return Caveat("It follows another runner's name, so it may be about them.")
    return Caveat()
