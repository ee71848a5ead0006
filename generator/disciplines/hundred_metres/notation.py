"""Reading and spelling 100 m orders. Words that are not understood are refused, never dropped."""

import re
from collections.abc import Sequence

from engine.hundred_metres.game import HundredMetres
from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.orders import Burst, Order, Pick, Proposed, Relax, Reserve, Respond
from generator.disciplines.hundred_metres.numbers import span
from generator.disciplines.hundred_metres.turns import stage
from generator.english import listed, quoted
from generator.parsing.text import fold, nearest, with_digits
from generator.refusal import Refusal

LETTERS = {"a": "relax", "b": "burst", "c": "respond", "d": "reserve"}
GAME_NAMES = {"100m": "(?:100|(?:one )?hundred)(?: ?m(?:et(?:re|er)s)?)?|sprint(?![ -]finish)|dash"}
SHORT_FORMS: dict[str, str] = {}

_NUMBER = re.compile(r"(?:(?P<start>start)|(?P<pu>p\.? ?u\.?))? ?[=:]? ?(?P<number>-?[0-9]+)(?:[.,](?P<part>[0-9]+))?")
_TACTIC = re.compile(
    r"(?:option|tactic)?(?P<letter>[abcd])??(?P<name>relax|burst|respond|reserve)?"
    r"(?:(?P<link>at|@|from|(?:up)?(?:un|')?till?|(?:up)?to)?(?:the)?(?P<mark>[0-9]+)"
    r"(?:ms?|mts?|mtrs?|metres?|meters?)?(?:mark)?)?"
)
_GAP = r"[ .,:=()\[\]-]+"


def spell(order: Order) -> str:
    match order:
        case Pick(number):
            return str(number)
        case Burst(at):
            return f"Burst at {at}"
        case Reserve(until):
            return f"Reserve until {until}"
        case Proposed(name):
            return name
    return "Relax" if isinstance(order, Relax) else "Respond"


in_full = spell


def for_readers(turn_name: str, spelling: str) -> str:
    return spelling


def picked(order: Order) -> Sequence[str]:
    return ()


def coined(game: HundredMetres) -> Sequence[str]:
    return [tactic.name for tactic in game.tactics]


def name_key(name: str) -> str:
    return fold(name).rstrip(" .").replace(" ", "")


def read_order(game: HundredMetres, turn_name: str, text: str) -> Order:
    key, proposed = name_key(text), coined(game)
    for name in proposed:
        if name_key(name) == key:
            return Proposed(name)
    if order := _read_number(game.numbers, text, turn_name) or _read_tactic(text):
        return order
    if re.search(r"\b(if|unless|otherwise|else|when|or)\b", fold(text)):
        raise Refusal(f'{quoted(text)} is not understood. Write conditions with "if", and choices with "otherwise".')
    if turn_name.startswith(("start", "pu")):
        pus, starts = span(game.numbers.pus), span(game.numbers.starts)
        wanted = f"a P.U. from {pus}" if turn_name == "pu" else f"a start number from {starts}"
        raise Refusal(f"{quoted(text)} is not a number. This turn takes {wanted}.")
    mark = "".join(re.findall("[0-9]+", text)[:1])[:3] or "60"
    known = ["Relax", f"Burst at {mark}", "Respond", f"Reserve until {mark}", *proposed]
    close = nearest(text, known)
    way_out = f"Did you mean {close}?" if close else f"Write one such as {listed(known, 'or')}."
    raise Refusal(f"unknown tactic {quoted(text)} (rule 6). {way_out}")


def is_like_an_order(name: str) -> bool:
    """Whether a proposed tactic's name could be taken for an order on the rule sheet, even a faulty one."""
    try:
        return bool(name_key(name).startswith(tuple(LETTERS.values())) or _as_number(name) or _read_tactic(name))
    except Refusal:
        return True


def _bare(text: str) -> str:
    folded = re.sub(r"^play |,? please$", "", with_digits(fold(text)).rstrip(" .!"))
    if not folded:
        raise Refusal("the order is empty. Give a number or a tactic.")
    return folded


def _as_number(text: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(re.sub(r"[(\[]([0-9]+)[)\]]$", r"\1", _bare(text)))


def _read_tactic(text: str) -> Order | None:
    """One on the rule sheet. None if the words are nothing like one; a refusal if they are a faulty one."""
    match = _TACTIC.fullmatch(re.sub(rf"(?<![0-9]){_GAP}|{_GAP}(?![0-9])", "", _bare(text)))
    if not match or not (match["letter"] or match["name"]):
        return None
    name = match["name"] or LETTERS[match["letter"]]
    if match["letter"] and LETTERS[match["letter"]] != name:
        meant = LETTERS[match["letter"]].title()
        raise Refusal(f"the letter and the name disagree: option {match['letter']} is {meant}. Give just the name.")
    if name in ("relax", "respond"):
        if match["mark"]:
            raise Refusal(f"{name.title()} takes no distance. Write just {name.title()}.")
        return Relax() if name == "relax" else Respond()
    example = "Burst at 60" if name == "burst" else "Reserve until 70"
    if not match["mark"]:
        raise Refusal(f"say at how many metres, such as {example}.")
    if match["link"] and (match["link"] in ("at", "@", "from")) != (name == "burst"):
        raise Refusal(f"{quoted(text)} could be read two ways. Write it like {example}.")
    return (Burst if name == "burst" else Reserve)(int(match["mark"].lstrip("0")[:9] or 0))


def _read_number(numbers: Numbers, text: str, turn_name: str) -> Pick | None:
    if not (match := _as_number(text)):
        return None
    if (match["part"] or "").strip("0"):
        raise Refusal(f"{quoted(match[0])} is not a whole number. Pick a whole number.")
    if match["pu"] and turn_name.startswith("start"):
        turn = stage("100m", turn_name)
        raise Refusal(f"this is a P.U., but the turn is {turn}, which takes a number from {span(numbers.starts)}.")
    if match["start"] and turn_name == "pu":
        raise Refusal(
            f"this is a start number, but the turn is the P.U., which takes a number from {span(numbers.pus)}."
        )
    digits = match["number"].lstrip("-0")[:9] or "0"
    return Pick(-int(digits) if match["number"].startswith("-") else int(digits))
