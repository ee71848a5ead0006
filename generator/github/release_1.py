"""What release 1 reads as we do. A club's workflows may pin it, and must never be sent what it would misread.

This describes a safe part of what can be typed. Anything else gets False, even if release 1 would have coped.
"""

import codecs
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from generator.disciplines import GAMES, games_called
from generator.orders import inbox, orderfile
from generator.parsing.text import fold, with_digits
from generator.parsing.textfile import decode
from generator.parsing.yamlfile import Node, choice, parse_typed
from generator.refusal import Refusal

_ORDER_KEYS = "format race turn runner player name order orders press written sealed"
_CLUB_KEYS = "format name address email time_zone deadlines accept_orders members"
_RACE_KEYS = "format title example mode game players rulings tactics"
_TACTIC_KEYS = "name proposed_by ratified_by changes when_overtaken"
_RULINGS = (
    "hands selection card_limits boxed boxed_stops overtake_unit increase_pace refresh level_finish "
    "pu_ties relax burst burst_kept_by failed_burst respond reserve overtaken"
)

_IDLE = re.compile(r"[ \t]*+(?:#.*)?|(?:---|\.\.\.|```\w*) *")
_ENTRY = re.compile(r"(?P<lead>[ \t]*+(?:- ++)?)(?:(?P<key>\w[\w -]{0,40}+):(?!//)[ \t]*+)?(?P<value>.*)")
_ONE_LINE = re.compile(
    r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[\[{][^\[\]{}#!]*[\]}](?!.*["'])|[“‘][^#\t]*[”’]"""
    r"""|(?:[\w+(]|-\d)(?:[^#\s]| ++(?=[^#\s])| #(?=\d))*)?(?:(?:^|[ \t]+)#.*|[ \t]*)"""
)

_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*"
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_DAY = rf"(?:{_WEEKDAY},? )?(?:(?:{_NTH} {_MONTH}|{_MONTH} {_NTH},?) \d{{4}}|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{4}})"
_TIME = (
    r"(?:\d\d?[:.]\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?|\d\d? ?[ap]m|12 noon|(?<!12 )(?:noon|midday|midnight))"
    r"(?: ?(?:z|utc|gmt|bst|[+-]\d\d:?\d\d))?"
)
_MOMENT = re.compile(rf"{_DAY}(?:(?:,? (?:at )?|t(?=\d)){_TIME})?")
_LISTED = rf"{_DAY}(?:(?: (?:at )?|(?<=-\d\d)t(?=\d)|(?<=\d{{4}}), (?=\d\d?[:.]\d\d)){_TIME})?"
_HABIT = re.compile(
    rf"none|no|(?:every |weekly on )?{_WEEKDAY}(?:,? (?:at )?{_TIME})?|{_LISTED}(?:[,;] {_LISTED})*"
    rf"|(?:every (?:\d+ )?weeks?|weekly|every fortnight|fortnightly),? (?:from|starting) {_MOMENT.pattern}"
)

_SPELLING = re.compile(
    r"(?![(\[]\d+[)\]][ .!]*$)(?!.+[(\[] ?(?:my |the |a )?joker)"
    r"(?:(?:overtake|ot|o)[ -]?\d|\d|[ ,;&+:=()\[\].!]|\b(?:save|energy|hold|line|increase|pace|move|alongside|refresh"
    r"|dip|joker|pass|none|nothing|no cards?|all|and|as|i'll|i|play|choose|take|please|thanks|the|my|first|cards?)\b)*"
    r"|(?:(?:start|p\.?u\.?) ?[=:]? ?\d+|(?:option )?(?:\(?[abcd][.)]? ?)?(?:relax|respond|burst|reserve)?"
    r"(?: ?(?:(?:at|@|from|until|till|to) ?)?\d+ ?(?:m|metres|meters)?)?)(?:,? please)?[.!]?"
)


def reads_alike(path: str, data: bytes, names: Collection[str]) -> bool:
    """Whether release 1 gets the values that we do from a club's, race's or inbox's file, or sets it aside as we do.

    `names` holds every member's id, name and former name, folded.
    """
    is_order = path.startswith("orders/")
    if is_order and (inbox.is_ignored(path.rpartition("/")[2]) or not path.lower().endswith(inbox.ENDINGS)):
        return True
    if b"\0" in data and not (data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and b"\0\0\0" not in data):
        return False
    try:
        if is_order:
            return path.lower().endswith((".yaml", ".yml", ".txt")) and _order(data, names, path.split("/")[1])
        return _settings(decode(data, path), _CLUB_KEYS if path == "games/club.yaml" else _RACE_KEYS)
    except Refusal:
        return False


def _order(data: bytes, names: Collection[str], race: str) -> bool:
    text = decode(data, "").replace("\xa0", " ")
    if len(orderfile.documents(text)) > 1 or re.search(r"(?im)^turn ?:\W*(turn )?(any|standing)", text):
        return False
    if not re.search(r"(?i)turn", text) or not re.search(r"(?i)order|sealed", text):
        return isinstance(inbox.arrival("", data).content, Refusal)
    key = ""
    for line in text.split("\n"):
        entry = _ENTRY.fullmatch(line)
        if entry and entry["key"] and not entry["lead"] and " " not in entry["key"].rstrip():
            key, value = choice("key", entry["key"], _ORDER_KEYS.split()), entry["value"]
            safe = _ONE_LINE.fullmatch(value) or (key == "press" and re.match(r"[|>]-? *$|[^!|>~\s]", value))
        else:
            # The rest of a value, unless it starts like a key, a mark of YAML's or a word processor's bullet.
            safe = _IDLE.fullmatch(line) or (
                bool(key) and re.match(r" *(?:- )?[*(]*(?![\w-]+ *[:：](?!//))\w[^#]*$", line)
            )
        if not safe:
            return False
    typed = _fields(parse_typed(text, "", _ORDER_KEYS.split()), _ORDER_KEYS)
    try:
        fields = {key: fold(node.text()) for key, node in orderfile.read_fields(data, "").items()}
    except Refusal:
        return True
    return bool(
        (fields["runner"] in names or ("sealed" in fields and re.fullmatch(r"lane \d", fields["runner"])))
        and ("written" not in fields or _MOMENT.fullmatch(fields["written"]))
        and ("press" in fields or "press" not in typed)
        and (fields.get("race", race) == race or not games_called(fields["race"]))
        and _is_old_order(fields.get("order", ""))
    )


def _is_old_order(words: str) -> bool:
    """Whether it is spelt as release 1 knew, or is on no rule sheet: a slip, or a proposed tactic's name."""
    if len(words) > 200 or re.search(r"\b(if|unless|otherwise|else|failing)\b", words):
        return False
    if _SPELLING.fullmatch(with_digits(words)):
        return True
    for name, discipline in GAMES.items():
        for turn in ("1", "2"):
            with suppress(Refusal):
                discipline.notation.read_order(discipline.game(name, {}), turn, words)
                return False
    return True


def _settings(text: str, keys: str) -> bool:
    deepest = None
    for line in text.replace("\xa0", " ").replace("\t", "  ").split("\n"):
        if _IDLE.fullmatch(line) or not (entry := _ENTRY.fullmatch(line)):
            continue
        lead, key, value = entry.groups()
        indent = len(line) - len(line.lstrip())
        if not _ONE_LINE.fullmatch(value) or (deepest is not None and indent > deepest):
            return False
        if "-" in lead and re.match(r"[^:]*\d:\d\d(?!.*: )", line):
            key = None  # A date in a list.
        elif re.match(r"[^:]*[ T]\d\d?:\d\d", line) or not (key or ("-" in lead and ":" not in value)):
            return False
        if fold(key or "") in ("name", "title") and re.match(r"""[^"'#].*? #[^ \d]""", value):
            return False
        # A line indented further than this would be the rest of the value.
        deepest = None if value[:1] in ("", "#") else len(lead) if key else indent
    fields = _fields(parse_typed(text, ""), keys)
    if "rulings" in fields:
        _fields(fields["rulings"], _RULINGS)
    for tactic in fields["tactics"].items() if "tactics" in fields else ():
        _fields(tactic, _TACTIC_KEYS)
    if "mode" in fields:
        choice("mode", fields["mode"].text(), ("early", "deadline", "manual"))
    if not (deadlines := fields.get("deadlines")):
        return True
    if isinstance(deadlines.value, str):
        return bool(_HABIT.fullmatch(with_digits(fold(deadlines.value))))
    return all(_MOMENT.fullmatch(fold(date.text())) for date in deadlines.items())


def _fields(node: Node, keys: str) -> dict[str, Node]:
    """Refuses a null, a key that is not one of these, and a later format."""
    if any(value.null and value.value for value in _values(node)):
        raise Refusal("release 1 reads a null as text.")
    fields = {choice("key", key.text(), keys.split()): value for key, value in node.pairs()}
    if "format" in fields and fields["format"].text() != "1":
        raise Refusal("release 1 reads only format 1.")
    return {key: value for key, value in fields.items() if not value.empty}


def _values(node: Node) -> Iterator[Node]:
    yield node
    if not isinstance(node.value, str):
        for inner in node.value:
            yield from _values(inner if isinstance(inner, Node) else inner[1])
