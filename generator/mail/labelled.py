"""What a message says in so many words: orders as `turn:`, `runner:` and `order:` lines, and labelled press."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from generator.mail.quoting import KEY_LINE, Line
from generator.orders.orderfile import SYNONYMS
from generator.outcomes.mail import PressKind
from generator.parsing.text import without_curly_quotes

_LOOSE_PRESS = re.compile(r"(?i)\s*(?:(gr[ae]y|black|unsigned|anonymous) press|end[ -]?game statement)\s*:")
SIGN_OFF = re.compile(
    r"(?i)(--|```|(many )?thanks( a lot)?|thank you|cheers|(kind |best )?regards|best( wishes)?|all the best|yours)"
    r"([,.!]( \w+)?)? *|sent from .*|p\.?s\b.*"
)

Block = dict[str, list[Line]]
"""One order's lines, by key."""


@dataclass(frozen=True)
class Press:
    start: int
    end: int
    text: str
    kind: PressKind
    labelled: bool = True
    """If not, it only may be press."""
    race: str = ""
    turn: str = ""
    """If it is not the open one, or is an order's."""
    order: int | None = None
    """Where the order starts that it came with."""
    with_order: bool = False
    """It is that order's press just as it is, so it needs no decision."""
    waits: bool = False
    """It belongs to no order, and its message waits for that."""


@dataclass
class Labelled:
    blocks: list[Block] = field(default_factory=list)
    press: list[Press] = field(default_factory=list)
    """That belongs to no order."""
    others: list[Line] = field(default_factory=list)


def labelled_in(lines: list[Line]) -> Labelled:
    """A later order may leave its race and runner unsaid."""
    blocks, found = list[Block]([{}]), Labelled()
    for name, value, after_gap in _values(lines):
        if name in ("unsigned", "statement"):
            found.press.append(as_press(value, "unsigned" if name == "unsigned" else "statement"))
        elif not name:
            found.others += value
        else:
            last = blocks[-1]
            if last.keys() == {"order"} and not words_of(last["order"]):
                last.clear()  # It was a heading.
            whole = last.keys() >= {"turn", "order"} and after_gap and name in ("race", "runner")
            if name in last or whole:
                blocks.append({})
            blocks[-1][name] = value
    shared: Block = {}
    for block in blocks:
        if "sealed" in block or ("order" in block and "turn" in block):
            shared |= {name: block[name] for name in ("race", "runner") if name in block}
            found.blocks.append(shared | block)
        else:
            found.press += [as_press(block["press"], "signed")] if "press" in block else []
            found.others += [line for name, value in block.items() if name != "press" for line in value]
    found.others.sort(key=lambda line: line.start)
    return found


def _values(lines: list[Line]) -> Iterator[tuple[str, list[Line], bool]]:
    """Each key with its lines and whether a gap is above it. A line with no key has "" for one."""
    at, after_gap = 0, True
    while at < len(lines):
        key, loose = KEY_LINE.match(lines[at].text), _LOOSE_PRESS.match(lines[at].text)
        name = SYNONYMS.get(key[2].lower(), key[2].lower()) if key else ""
        name = ("unsigned" if loose[1] else "statement") if loose else name
        end = _end_of_value(lines, at, name) if name else at + 1
        yield name, lines[at:end], after_gap
        at, after_gap = end, not name


def _end_of_value(lines: list[Line], first: int, name: str) -> int:
    """A value runs on while it is indented, and over a blank line only in one of YAML's blocks."""
    indent, in_block = _indent(lines[first].text), lines[first].text.rstrip().endswith(("|", ">", "|-", ">-", ":"))
    end = first + 1
    for at in range(first + 1, len(lines)):
        text = lines[at].text
        if not text.strip() and in_block:
            continue
        indented = text.strip() and _indent(text) > indent
        if (KEY_LINE.match(text) and not (indented and in_block and name == "press")) or _LOOSE_PRESS.match(text):
            break
        if not (indented or (at == end and _runs_on(name, lines[at - 1].text, text.strip()))):
            break
        end = at + 1
    return end


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _runs_on(name: str, last: str, text: str) -> bool:
    """Whether a line with no indent goes on with a value. What follows press may be private, so it never does."""
    is_initials = re.fullmatch(r"(?:[A-Z]\.?){1,2}", text) and not last.rstrip().endswith((",", ":"))
    if not text or SIGN_OFF.fullmatch(text) or is_initials or name in ("press", "unsigned", "statement"):
        return False
    return name in ("order", "sealed") or last.rstrip().endswith(":")


def words_of(value: list[Line]) -> str:
    return " ".join([value[0].text.partition(":")[2].strip("* "), *(line.text.strip() for line in value[1:])]).strip()


def as_press(value: list[Line], kind: PressKind) -> Press:
    return Press(value[0].start, value[-1].end, without_curly_quotes(words_of(value)).strip("|> "), kind, waits=True)


def as_file(block: Block) -> bytes:
    """As an order file, so that its values are read as a file's are."""
    lines = []
    for name, (first, *rest) in block.items():
        key = KEY_LINE.match(first.text)
        assert key
        lines += [f"{name}:{first.text[key.end() :]}", *(one.text.removeprefix(key[1]) for one in rest)]
    return "\n".join(lines).encode()
