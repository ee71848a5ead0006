"""A message's text, from HTML or from lines that flow. Nothing that it links to is loaded."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from generator.parsing.text import clean
from generator.refusal import Refusal

HTML_LIMIT = 2_000_000
TAG_LIMIT = 20_000
TOO_DEEP = "is nested too deeply. Paste just its text."
_DEPTH_LIMIT = 200
_LAID_OUT_AS = {"table": "div", "tr": "div", "td": "span", "th": "span"}
_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[\w+/=\r\n]*")
_WIDE_SPACING = re.compile(r"(?i)(margin|padding)[^;]{0,40}\d\d[^;]*")


def unflowed(text: str, joint: str) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    lines: list[list[str]] = []
    flowing = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        marks, words = line[: len(line) - len(words)], words.removeprefix(" ")
        if marks != flowing or words == "-- ":
            lines.append([f"{marks} " if marks else ""])
        flowing = marks if words.endswith(" ") and words != "-- " else None
        lines[-1].append(words if flowing is None else words[:-1] + joint)
    return "\n".join(map("".join, lines))


def without_pictures(html: str) -> str:
    """A pasted photograph may be written into the page itself."""
    return _PICTURE.sub("", html)


def check_html(pages: Sequence[str]) -> None:
    """All of one message's, before any is laid out."""
    if sum(map(len, pages)) > HTML_LIMIT:
        raise Refusal("has more than 2 MB of HTML. Paste just its text.")
    if any(sum(page.count(mark) for page in pages) > TAG_LIMIT for mark in "<\n\r"):
        raise Refusal(f"has HTML of more than {TAG_LIMIT:,} tags or lines. Paste just its text.")


class _BareTree:
    """Builds the page without what costs without limit: attributes, columns, wide margins and depth."""

    def __init__(self) -> None:
        from lxml import etree

        self.tree, self.open = etree.TreeBuilder(), ["html"]
        self.tree.start("html", {})

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.open) > _DEPTH_LIMIT:
            raise Refusal(TOO_DEEP)
        self.open.append(_LAID_OUT_AS.get(tag, tag) if re.fullmatch("[a-z]+[0-9]?", tag) else "span")
        self.tree.start(self.open[-1], {"style": _WIDE_SPACING.sub("", clean(attributes.get("style", "")[:2000]))})

    def end(self, tag: str) -> None:
        self.tree.end(self.open.pop())
        if tag in ("td", "th"):
            self.tree.data(" ")

    def data(self, text: str) -> None:
        self.tree.data(clean(text))

    def close(self) -> Any:
        while self.open:
            self.tree.end(self.open.pop())
        return self.tree.close()


def from_html(html: str) -> str:
    """What is quoted gets the marks that it would have in plain text."""
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_engine import Inscriptis
    from inscriptis.model.config import ParserConfig
    from lxml import etree

    # A browser shows what follows the closing tags, and lxml would drop it.
    page = re.sub(r"(?i)</(body|html)\s*>", "", html) + "<p>"
    tree = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_BareTree()))
    laid_out = Inscriptis(tree, ParserConfig(css=CSS_PROFILES["strict"], annotation_rules={"blockquote": ["quote"]}))
    text, pieces, done = laid_out.get_text(), [], 0
    for quote in sorted(laid_out.get_annotations(), key=lambda quote: (quote.start, -quote.end)):
        if quote.start >= done:
            pieces += [text[done : quote.start], re.sub("(?m)^", "> ", text[quote.start : quote.end])]
            done = quote.end
    return re.sub(r"(?m)^ +\* ", "  - ", "".join(pieces) + text[done:])
