"""Order files as people type and save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.orders.orderfile import order_file, read_fields
from generator.parsing.text import clean
from generator.refusal import Refusal
from tests.support.saving import SAVED

TIDY = "race: r\nturn: 1\nrunner: Zoë\norder:\n  - Dip\n  - Joker\npress: Café, anyone?\nwritten: 2027-01-04 11:30\n"
HEAD = "turn: 3\nrunner: Seb\n"


def read(text):
    return {key: node.text() for key, node in read_fields(text.encode(), "order.yaml").items()}


def counts(gm):
    gm.new(options="--ruling hands=open", players=["Zoë", "No", "Cy"])
    assert "Set aside" not in gm("resolve r --close 1")
    turn = gm.data()["history"][0]
    return turn["orders"]["Zoë"], turn["press"]


@pytest.mark.parametrize("saved", SAVED)
def test_it_counts_however_it_is_saved(gm, saved):
    gm.post("zoe.yaml", SAVED[saved](TIDY))
    assert counts(gm) == ("[Dip, Joker]", {"Zoë": "Café, anyone?"})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("runner: Zoë", "player: ZOË"),
        ("runner", "Name"),
        ("order:", "Orders:"),
        ("race: r\n", "# My order\n"),
        *(("turn: 1", f"turn: {turn}") for turn in ("01", "'1'", "Turn 1", "1 # the first")),
        *(("2027-01-04 11:30", when) for when in ("2027-01-04T11:30:00Z", "4 January 2027 11:30", "4 Jan 2027")),
        ("\npress", "\n press"),
        ("  - Dip\n  - Joker", "- Dip\n- Joker"),
        ("\n  - Dip\n  - Joker", " Dip and\nJoker"),
    ],
)
def test_it_counts_however_it_is_typed(gm, old, new):
    gm.post("zoe.yaml", TIDY.replace(old, new))
    assert counts(gm) == ("[Dip, Joker]", {"Zoë": "Café, anyone?"})


@pytest.mark.parametrize("name", ["a.yml", "a.YAML", "a.yaml.txt", "a.txt", "Zoë (1).yaml", "../loose.yaml"])
def test_it_counts_whatever_it_is_called_and_clutter_is_ignored(gm, name):
    gm.post(name, TIDY)
    for clutter in ("README.md", ".DS_Store", "._a.yaml", "a.yaml~", "~$a.yaml", "a.yaml.bak", "Thumbs.db", "#a.yaml#"):
        gm.post(clutter, b"\x00\xff")
    assert counts(gm)[0] == "[Dip, Joker]"


@pytest.mark.parametrize(
    ("lines", "order", "press"),
    [
        ("order: Refresh: O2\npress: *Warning*: I am #1", "Refresh: O2", "*Warning*: I am #1"),
        ("order: Dip # why not\npress: &!%@ `x`", "Dip", "&!%@ `x`"),
        ('order: Dip\npress: "Go!" he said', "Dip", '"Go!" he said'),
        ("order: Dip\npress: 'Tis the season", "Dip", "'Tis the season"),
        ("order: Dip\npress: [waves]", "Dip", "[waves]"),
        ("order: Dip\npress: - and another thing", "Dip", "- and another thing"),
        ("order: Dip\npress: #1 fan\n  #2 too", "Dip", "#1 fan #2 too"),
        (
            "press: A line that\nwas wrapped at\nhttps://example.org\norder: Dip",
            "Dip",
            "A line that was wrapped at https://example.org",
        ),
        ("order: Dip\npress: |\n  order: mine\n  ---\n  # loud\n", "Dip", "order: mine\n---\n# loud"),
        ("order: Dip\npress: |2\n  • one\n    two\n  three", "Dip", "• one\n  two\nthree"),
        ("order: Dip\npress: |\nNot\nindented", "Dip", "Not\nindented"),
        ("order: Dip\npress: Wait for\n  turn:4", "Dip", "Wait for turn:4"),
        ("press: Wait\n order:Dip", "Dip", "Wait"),
        ("order: Dip\npress: !!! wow", "Dip", "!!! wow"),
        ('order: Dip\npress: "a\\u0000b\\u202ec\\e[2J"', "Dip", "abc[2J"),
    ],
)
def test_nothing_typed_is_cut_or_taken_for_yaml(lines, order, press):
    assert read(HEAD + lines) == {"turn": "3", "runner": "Seb", "order": order, "press": press}


@given(st.text(max_size=200).map(clean).map(lambda text: text.replace("\xa0", " ").strip()).filter(bool))
def test_any_order_that_we_write_reads_back(press):
    fields = {"turn": "3", "runner": "No", "order": "Joker as Dip", "press": press}
    assert read(order_file(**fields)) == fields | {"format": "1"}


@pytest.mark.parametrize("start", ["--- # my order\n", "%YAML 1.1\n---\n", "--- !!map\n"])
@pytest.mark.parametrize("press", ["null", "~", "NULL", '!!null ""'])
def test_a_document_mark_and_a_null_say_nothing(start, press):
    fields = read(f"{start}{HEAD}order: Overtake 2\npress: {press}\nwritten: null\n... # done\n")
    assert fields == {"turn": "3", "runner": "Seb", "order": "Overtake 2"}


@pytest.mark.parametrize("name", ["Null", "null", "NULL"])
def test_a_runner_may_be_called_null(name):
    fields = read(f"turn: 3\nrunner: {name}\norder: Dip\npress: '{name}'")
    assert fields == {"turn": "3", "runner": name, "order": "Dip", "press": name}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "order: Dip\nOrders: Pass", 'line 4: "order" is given twice, on lines 3 and 4'),
        (HEAD + "ordre: Dip", 'line 3: unknown key "ordre". Did you mean order?'),
        (HEAD, "`order` is missing"),
        ("runner: Seb\norder: Dip", "`turn` is missing"),
        ("Dear GM\n" + HEAD, "line 1: expected `key: value`"),
        (HEAD + "order: [Dip", "line 3: cannot be read as YAML"),
        (HEAD + 'order: "Dip\npress: so"', "line 3: cannot be read as YAML"),
        (HEAD + "order: [Dip, ! Joker]", "tags"),
        (HEAD + "order: {a: b}", "line 3: expected one value"),
        (HEAD + "order: [*a]", "aliases"),
        (HEAD + "order: " + "[" * 60_000, "nested more than 20 deep"),
        (HEAD + "order: Dip\npress: " + "x" * 2001, "line 4: press is 2,000 characters at most"),
        (HEAD + "order: Dip\n" + "#" * 65536, "64 KiB at most"),
        ("format: 2\nwind: 1\n" + HEAD, "this is format 2"),
        ("", "`turn` is missing"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_faulty_file_is_refused_by_line_and_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert str(refusal.value).startswith("order.yaml")
    assert cause in str(refusal.value)


PIECES = [
    "turn: 3\n",
    "runner: a\n",
    "order:",
    "press:",
    "sealed: x",
    *" \n\t\r-[]{}|>'\"#:*&!?\\",
    "---",
    "\\ud800",
    "a",
]


@settings(max_examples=1500)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=14).map(lambda parts: (HEAD + "".join(parts)).encode()))
def test_any_bytes_give_an_order_or_a_refusal(data):
    try:
        fields = read_fields(data, "order.yaml")
    except Refusal as refusal:
        assert refusal.file == "order.yaml"
    else:
        assert all(node.text() == clean(node.text()) for node in fields.values())
        assert {"turn", "runner"} <= fields.keys()


@pytest.mark.parametrize(
    ("typed", "press"),
    [("# nothing today", None), ("null # none", None), ("#1 fan", "#1 fan"), (r'"Go \ud83d\ude00"', "Go 😀")],
)
def test_press_that_is_valid_yaml_keeps_its_meaning(typed, press):
    fields = read_fields(f"turn: 1\nrunner: Ann\norder: 7\npress: {typed}\n".encode(), "f")
    assert (fields["press"].text() if "press" in fields else None) == press
