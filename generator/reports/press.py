"""Press and commentary as safe HTML."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown import Markdown
    from nh3 import Cleaner

_TAGS = {"p", "br", "em", "strong", "code", "pre", "blockquote", "ul", "ol", "li", "a"}
_NO_MARKDOWN = re.compile(r"[^\W\d_][^\n\\`*_\[<&]*")
_SAFE_LINK = re.compile("(?i)https?://|mailto:")


def press_html(text: str) -> str:
    """Markdown without images, headings, relative links or raw HTML, which is shown as typed."""
    if _NO_MARKDOWN.fullmatch(text):
        return f"<p>{escape(text)}</p>"
    try:
        html = _markdown().reset().convert(text)
    except RecursionError:
        _markdown.cache_clear()
        html = ""
    cleaned = _cleaner().clean(html)
    if not cleaned.strip() or "<a rel=" in cleaned:
        # A link that lost its address would lose part of what was said, so show it all as typed.
        return "<p>" + escape(text).replace("\n", "<br>") + "</p>"
    return cleaned


@cache
def _markdown() -> "Markdown":
    from markdown import Markdown

    converter = Markdown(extensions=["nl2br", "sane_lists"])
    converter.preprocessors.deregister("html_block")
    for pattern in ("html", "image_link", "image_reference", "short_image_ref"):
        converter.inlinePatterns.deregister(pattern)
    for block in ("hashheader", "setextheader", "hr", "reference"):
        converter.parser.blockprocessors.deregister(block)
    return converter


@cache
def _cleaner() -> "Cleaner":
    from nh3 import Cleaner

    return Cleaner(
        tags=_TAGS,
        attributes={"a": {"href"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        attribute_filter=lambda _, name, value: value if name != "href" or _SAFE_LINK.match(value) else None,
        link_rel="nofollow ugc noopener noreferrer",
    )
