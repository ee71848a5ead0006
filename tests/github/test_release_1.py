"""Which files release 1 reads as we do."""

import pytest

from generator.github.release_1 import reads_alike
from generator.parsing.text import fold

NAMES = {"ann", "ed-vane", "ed vane", "zoë"}
HEAD = "turn: 3\nrunner: Ann\n"
TACTICS = """tactics:
  - name: Late Kick
    proposed_by: Seb
    ratified_by: The Ratifier       # or use `finishpost ratify`. Until then, ordering it is illegal
    changes: {40: 0.02, 80: -0.09}  # seconds added to the pace
    when_overtaken: -0.005
"""


@pytest.mark.parametrize("game", ["1500m", "100m"])
def test_all_that_our_commands_write_is_safe(gm, game):
    gm("set deadlines every 6 weeks from 9 January 2027 18:00")
    gm("set email gm@club.example")
    gm("set address https://example.org/club/")
    gm.new(game=game, players=["Zoë O'Neil", "Null", "No", "Di", "Ed"])
    gm("rename No", "Cy #2, Jr.")
    gm("order r Null 7 --press", 'Well: "null" #1\n\n• “so”')
    names = {"null", "no", fold("Zoë O'Neil")}
    paths = [*gm.root.glob("games/**/*.yaml"), *gm.root.glob("orders/*/*")]
    assert [reads_alike(path.relative_to(gm.root).as_posix(), path.read_bytes(), names) for path in paths] == [True] * 3


@pytest.mark.parametrize(
    ("text", "alike"),
    [
        ("Turn: 1\r\nName: ann\r\nOrders: three cards\r\n", True),
        ("---\nturn: 1\nrunner: Ed Vane\norder:\n  - Overtake 1\n  - Joker\nwritten: 9 January 2027 6.30pm\n", True),
        ("turn: 1\nrunner: ann\norder: [Overtake 1, Joker]\n", True),
        ('race: r\nturn: 1\nrunner: lane 3\nsealed: "abc-_"\n', True),
        (HEAD + "order: Joker (Overtake 3) # at last\npress: *Mind* the kerb: I am #1\n  and more", True),
        (HEAD + "order: Dip\npress: |\n  One\n\n  Two\n", True),
        *((f"{HEAD}order: {words}", True) for words in ("b. Burst at 60m", "PU 29", "Late Kick", "Overtkae 2")),
        (HEAD + "order: Dip\norder: Pass", True),
        ("Dear GM, thank you.", True),
        *((f"{HEAD}order: {words}", False) for words in ("Overtake [2]", "O3 (using my Joker)", "Dip (Joker)", "(8)")),
        *((f"{HEAD}order: {words}", False) for words in ("Burst at 60 mts", "reserve 'til 70", "Dip if boxed")),
        ("turn: 3\nrunner: Ed\norder: Dip", False),
        (HEAD + "order: Dip\npress: null", False),
        (HEAD + "order: Dip\npress: |\n  • one\n", False),
        (HEAD + "order: Dip\nwritten: 2027-01-12 noon", False),
        (HEAD + "order: Dip\nwind: 3", False),
        (HEAD + "order: !!str Dip", False),
        (f"--- # mine\n{HEAD}order: Dip", False),
        (f"format: 2\n{HEAD}order: Dip", False),
    ],
)
def test_an_order(text, alike):
    assert reads_alike("orders/r/a.yaml", text.encode(), NAMES) is alike


def test_clutter_in_the_inbox_and_windows_encodings_are_safe():
    assert all(reads_alike(f"orders/r/{name}", b"\0\xff", NAMES) for name in ("Thumbs.db", ".a.yaml", "a.docx"))
    for encoding in ("utf-16", "utf-8-sig", "cp1252"):
        assert reads_alike("orders/a.txt", "turn: 3\nrunner: Zoë\norder: Dip\n".encode(encoding), NAMES)


@pytest.mark.parametrize(
    ("lines", "alike"),
    [
        ("deadlines: every Friday at 6pm  #Ann's idea\nmembers:\n\tann: Ann #2", True),
        ("deadlines:\n  - 9 January 2027 18:00\n  - 2027-02-13 noon", True),
        ("deadlines: January 9, 2027, 18:00, Sat, 6 Feb 2027 6pm", True),
        ("deadlines: 9 January 2027, 6pm, 20 February 2027", False),
        ("deadlines: [2027-01-12 noon]", False),
        ("deadlines: every 6 weeks\n  from 9 January 2027 18:00", False),
        ("address:\n  https://example.org/", False),
        ("address: null", False),
        ("deadlines: 2027-01-13, 18:00", False),
        ("mode: manual", False),
        ("format: 2", False),
    ],
)
def test_a_clubs_settings(lines, alike):
    assert reads_alike("games/club.yaml", f"name: Fen\n{lines}\n".encode(), NAMES) is alike


@pytest.mark.parametrize(
    ("text", "alike"),
    [
        ("title: Final: heat #2\nMode:manual\n" + TACTICS, True),
        ("title: Fen Cup #ask Piet first\n", False),
        ('title: "Home by\n  18:30"\n', False),
        ("title: Fen\nrulings:\n  wind: strong\n", False),
        ("title: Fen\n" + TACTICS.replace("The Ratifier", "~"), False),
        ("title: Fen\n" + TACTICS.replace("when_overtaken", "when_leading"), False),
    ],
)
def test_a_races_settings(text, alike):
    assert reads_alike("games/r/race.yaml", text.encode(), NAMES) is alike
