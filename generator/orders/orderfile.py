"""Order files: their fields, and how we write one."""

import json
import re
from itertools import accumulate

from generator.format_numbers import FORMATS
from generator.parsing import textfile
from generator.parsing.text import clean, fold
from generator.parsing.yamlfile import Node, parse_typed, scalar
from generator.refusal import Refusal

SIZE_LIMIT = 64 * textfile.KIB
MOST_IN_A_FILE = 100
PRESS_LIMIT = 2000
KEYS = ("format", "race", "turn", "runner", "order", "press", "written", "sealed")
SYNONYMS = {"player": "runner", "name": "runner", "orders": "order"}
_NO_PRESS = re.compile(r"(?:none|nil|no press)(?: this (?:time|turn))?|nothing|n/?a|no|-+")

Fields = dict[str, Node]


def documents(text: str) -> list[str]:
    """A file may hold several orders, with a line of three dashes between them. Each keeps its line numbers."""
    pieces = re.split(r"(?m)^---[ \t]*$", text, maxsplit=MOST_IN_A_FILE + 1)
    found = [
        ("\n" * above + piece)
        for above, piece in zip(accumulate((piece.count("\n") for piece in pieces), initial=0), pieces, strict=False)
    ]
    orders = [piece for piece in found if not re.fullmatch(r"(?:\s|#.*|```\w*)*+", piece)]
    whole = all(re.search(r"(?im)^\W*turn\W* *:", piece) for piece in orders)
    return orders if whole and 1 < len(orders) <= MOST_IN_A_FILE else [text]


def read_fields(data: bytes, label: str) -> Fields:
    """Each field that has a value, as text. `order` is kept even when empty, which is not a pass."""
    if len(data) > SIZE_LIMIT:
        raise Refusal("an order file is 64 KiB at most. Shorten it.", label)
    pairs = parse_typed(textfile.decode(data, label), label, (*KEYS, *SYNONYMS)).pairs()
    named = tuple((Node(label, key.line, SYNONYMS.get(fold(key.text()), key.text())), value) for key, value in pairs)
    document = Node(label, 1, named)
    fields = document.document("order", KEYS, required=("turn", "runner"))
    fields.update(("order", value) for key, value in named if fold(key.text()) == "order")
    if "order" not in fields and "sealed" not in fields:
        raise document.refusal("`order` is missing. Add a line that starts `order: `.")
    if "press" in fields:
        fields["press"].read(checked_press)
        if "format" not in fields and is_no_press(fields["press"].text()):  # Only a file that we wrote means it.
            del fields["press"]
    return {
        key: Node(label, node.line, clean(order_text(node) if key == "order" else node.text()).strip())
        for key, node in fields.items()
    }


def order_text(node: Node) -> str:
    if isinstance(node.value, list):
        return f"[{', '.join(item.text() for item in node.value)}]"
    return "" if node.null else node.text()


def is_no_press(text: str) -> bool:
    return bool(_NO_PRESS.fullmatch(fold(text).strip(" .()[]")))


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
