"""Order files: YAML, and the near-YAML that people really type.

A file is cut into entries at its keys. A value that is quoted, a block or a list goes to the YAML parser.
Any other is taken as typed, so that `*`, `&`, `!` and `:` are text.
"""

import json
import re
from dataclasses import dataclass, field

from generator.typed import textfile
from generator.typed.formats import FORMATS
from generator.typed.mending import FENCE
from generator.typed.refusal import Refusal
from generator.typed.text import clean, fold, without_curly_quotes
from generator.typed.yamlfile import LimitExceeded, Node, parse, scalar

SIZE_LIMIT = 64 * textfile.KIB
PRESS_LIMIT = 2000
KEYS = ("format", "race", "turn", "runner", "order", "press", "written", "sealed")
SYNONYMS = {"player": "runner", "name": "runner", "orders": "order"}

_KEY = re.compile(r"""(\s*)["'“]?([^\W\d_][\w-]{0,30})["'”]?[ \t]*[:：](?!//)\s*(.*)""")
_YAML_VALUE = re.compile(r"""["'\[{]|[|>][-+\d]*\s*(#.*)?$|[-–•]\s""")

Fields = dict[str, Node]


@dataclass
class _Entry:
    key: str
    line: int
    lines: list[str] = field(default_factory=list)

    @property
    def first(self) -> str:
        return next((line.strip() for line in self.lines if line.strip() and not line.lstrip().startswith("#")), "")


def read_fields(data: bytes, label: str) -> Fields:
    """Each field that has a value, as text. `order` is kept even when empty, which is not a pass."""
    if len(data) > SIZE_LIMIT:
        raise Refusal("an order file is 64 KiB at most. Shorten it.", label)
    lines = [(number, line) for number, line in enumerate(textfile.decode(data, label).split("\n"), 1)]
    lines = _without_wrapping(lines)
    if next((line.lstrip()[0] for _, line in lines if _says_something(line)), "") in ("{", "?"):
        pairs = parse("\n".join(line for _, line in lines), label, lines[0][0]).pairs()
    else:
        pairs = tuple((Node(label, entry.line, entry.key), _value(entry, label)) for entry in _entries(lines, label))
    named = tuple((Node(label, key.line, SYNONYMS.get(fold(key.text()), key.text())), value) for key, value in pairs)
    document = Node(label, 1, named)
    fields = document.document("order", KEYS, required=("turn", "runner"))
    fields.update(("order", value) for key, value in named if fold(key.text()) == "order")
    if "order" not in fields and "sealed" not in fields:
        raise document.refusal("`order` is missing. Add a line that starts `order: `.")
    if "press" in fields:
        fields["press"].read(checked_press)
    return {
        key: Node(label, node.line, clean(order_text(node) if key == "order" else node.text()).strip())
        for key, node in fields.items()
    }


def order_text(node: Node) -> str:
    if isinstance(node.value, list):
        return f"[{', '.join(item.text() for item in node.value)}]"
    return node.text()


def checked_press(text: str) -> str:
    press = clean(text).strip()
    if len(press) > PRESS_LIMIT:
        raise Refusal(f"press is {PRESS_LIMIT:,} characters at most, and this has {len(press):,}. Shorten it.")
    return press


def order_file(**fields: str) -> str:
    """A sealed order's format is its seal's, so that it shows its four fields and no more."""
    lines = "".join(f"{key}: {scalar(value)}\n" for key, value in fields.items() if value and key != "sealed")
    # A seal is always quoted, so that the file's length does not depend on its first letter.
    return (
        f"{lines}sealed: {json.dumps(fields['sealed'])}\n"
        if "sealed" in fields
        else f"format: {FORMATS['order']}\n{lines}"
    )


def _says_something(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _without_wrapping(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Drop fences and `---` lines before and after the order. Any within it may be press."""
    inner = [index for index, (_, line) in enumerate(lines) if _says_something(line) and not FENCE.fullmatch(line)]
    if not inner:
        return []
    last = inner[-1] + 1
    while last < len(lines) and (not lines[last][1].strip() or lines[last][1].startswith((" ", "\t"))):
        last += 1
    return [(number, line.replace("\xa0", " ")) for number, line in lines[inner[0] : last]]


def _entries(lines: list[tuple[int, str]], label: str) -> list[_Entry]:
    entries: list[_Entry] = []
    margin = len(lines[0][1]) - len(lines[0][1].lstrip()) if lines else 0
    for number, line in lines:
        indented = not line[: margin + 1].strip()
        key = _KEY.fullmatch(line)
        if key and indented and entries:
            # A slip of the space bar before a key must not turn it into part of the value above.
            inside_yaml = entries[-1].first[:1] in ("|", ">") or _is_open_quote(entries[-1].first)
            key = key if not inside_yaml and fold(key[2]) in (*KEYS, *SYNONYMS) else None
        if key:
            entries.append(_Entry(key[2], number, [key[3]]))
        elif not entries:
            raise Refusal("expected `key: value` here, such as `turn: 3`. Remove anything else.", label, number)
        elif indented or not (line.lstrip().startswith("#") or FENCE.fullmatch(line)):
            entries[-1].lines.append(line[margin:] if indented else line.strip())
    return entries


def _is_open_quote(text: str) -> bool:
    return text[:1] in ("'", '"') and text.count(text[0]) % 2 == 1


def _value(entry: _Entry, label: str) -> Node:
    is_press = fold(entry.key) == "press"
    if _YAML_VALUE.match(entry.first) and not (is_press and entry.first[0] in "[{-–•"):
        rest = [re.sub(r"^\s+", lambda indent: indent[0].replace("\t", "  "), line) for line in entry.lines[1:]]
        text = "\n ".join([f"value: {entry.lines[0]}", *(re.sub(r"^(\s*)[–•]\s", r"\1- ", line) for line in rest)])
        try:
            return parse(text, label, entry.line).pairs()[0][1]
        except LimitExceeded:
            raise
        except Refusal:
            if not is_press:
                raise
    lines = [line if is_press else re.sub(r"(^|\s)#.*", "", line) for line in entry.lines]
    paragraphs = re.split(r"\n\s*\n", "\n".join(line.strip() for line in lines).strip())
    text = "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)
    return Node(label, entry.line, without_curly_quotes(text))
