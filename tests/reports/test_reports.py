"""The zine's three formats, and press."""

import re
from html.parser import HTMLParser

import markdown
import pytest
import wcwidth
from hypothesis import given
from hypothesis import strategies as st

from generator.parsing.text import clean
from generator.reports.press import press_html
from tests.support.gm import SHEET

LONG = ["Wolfeschlegelsteinhausenbergerdorff Esq.", "李娜" * 20, "Zoë", "Di", "Ed"]
HOSTILE = ["<script>alert(1)</script>", "[x](javascript:alert(1))", "{{< x >}} | *a* `b`", "![i](//e.example/i)", "# 1"]


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_a_turn_is_laid_out_like_the_sheets_example(gm):
    gm("import r --deadline '9 Jan 2027 18:00'", gm.script(SHEET | {"press": {2: {"Seb": "Mind the kerb."}}}))
    text = gm("report r --turn 2")
    parts = [
        "Turn 2: 300 m\n",
        "Crammy  3     Overtake 2\n",
        "- Hicham overtakes Josh.\n",
        "1    Crammy\n2    John\n3    Seb (boxed), Steve, Cole\n4    Jacob\n5    Hicham (boxed), Josh\n",
        "Press from Seb:\n  Mind the kerb.\n",
        "Deadline: Saturday 9 January 2027, 18:00 GMT.",
    ]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)
    assert "Turn 1" not in text
    assert "Deadline" not in gm("report r --turn 1")


@pytest.mark.parametrize(("game", "turns"), [("100m", 3), ("1500m", 8)])
def test_text_fits_72_columns_and_loses_no_figure(gm, game, turns):
    press = {1: {"Di": "x" * 200 + " " + "長" * 100}}
    gm(
        "import r",
        gm.script({"game": game, "title": "T" * 100, "runners": LONG, "turns": [{}] * turns, "press": press}),
    )
    text = gm("report r")
    assert max(map(wcwidth.width, text.splitlines())) <= 72
    assert (text.count("x") >= 200, text.count("長")) == (True, 100)
    splits = text.partition("\nResult\n")[2]
    assert len(re.findall(r"=1\b", splits)) == len(LONG) * 9


@pytest.mark.parametrize("kind", ["markdown", "html"])
def test_peoples_text_stays_text(gm, kind):
    race = {"game": "100m", "title": HOSTILE[0], "runners": HOSTILE, "turns": [{}] * 3}
    gm("import r", gm.script(race | {"press": {1: dict.fromkeys(HOSTILE, "\n".join(HOSTILE))}}))
    report = gm("report r --format", kind)
    page = Tags(markdown.markdown(report, extensions=["tables"]) if kind == "markdown" else report)
    assert not {tag for tag, _ in page.tags} & {"script", "a", "img", "style", "link"}
    assert [tag for tag, _ in page.tags].count("h1") == 1
    assert all(page.text.count(name) > 10 for name in HOSTILE)
    assert "{{<" not in report


@pytest.mark.parametrize(
    ("press", "html"),
    [
        ("Mind the *kerb*.\nPlease", "<p>Mind the <em>kerb</em>.<br>\nPlease</p>"),
        ("#1 fan <b>", "<p>#1 fan &lt;b&gt;</p>"),
        ("[me](https://e.example)", '<p><a href="https://e.example" rel="nofollow ugc noopener noreferrer">me</a></p>'),
        ("[me](../order/index.html)", "<p>[me](../order/index.html)</p>"),
        ("[me](javascript:alert(1))", "<p>[me](javascript:alert(1))</p>"),
    ],
)
def test_press_is_markdown_within_limits(press, html):
    assert press_html(press) == html


@given(
    st.lists(st.sampled_from([*HOSTILE, *"\n >-*[]()<`", "> " * 400, "- " * 400, "http://a", "&#106;"])).map("".join)
)
def test_any_press_gives_only_allowed_tags(press):
    for tag, attributes in Tags(press_html(clean(press)[:2000])).tags:
        assert tag in {"p", "br", "em", "strong", "code", "pre", "blockquote", "ul", "ol", "li", "a"}
        assert attributes.get("href", "http").startswith(("http", "mailto:"))
