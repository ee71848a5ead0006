"""With every number changed, nothing that is said of a race has one of the sheet's figures in it."""

import html
import re

import pytest

from generator.disciplines import GAMES
from tests.support.gm import FIVE
from tests.support.variants import ALL_CHANGED, number_options, zeros

TURNS = {
    "100m": [
        {"Ann": "highest"},
        {"Ann": "highest"},
        {"Ben": 5},
        {"Ben": 26, "Cy": 27, "Di": 28},
        {"Ben": "Respond", "Cy": "Burst at 40", "Di": "Reserve until 50"},
    ],
    "1500m": [
        {"Ann": "Increase Pace, Hold Line", "Ben": "Overtake 3, Hold Line, Save Energy", "Cy": 4, "Di": 5},
        {"Ann": "Increase Pace", "Ben": "Hold Line", "Cy": "Save Energy", "Di": "Hold Line", "Ed": "Overtake 2"},
        {"Cy": "Overtake 3"},
        *[{}] * 5,
    ],
}
ILLEGAL = {"100m": ["99", "pu 30", "start 3", "Relax", "soon"], "1500m": ["11", "Overtake 3", "Hold Line"]}
STALE = {
    "100m": [
        r"0 to 10\b", r"25 to 35", r"you pick 4\b", r"you pick 25\b", r"will be: (4|25)\b", r"Picking 2 above",
        r"second false start", r"\b0\.025\b", r"\b0\.015\b", r"\b0\.010?\b", r"\b0\.020?\b", r"\b0\.030?\b",
        r"\b0\.9 \+", r"\b3\.200?\b", r"\b3\.290?\b", r"takes 1 s", r"-0\.016⅔", r"second one disqualifies",
    ],
    "1500m": [
        r"costs? 1 more", r"adds? 1 to", r"loses 1 this", r"1 harder", r"less 1 for", r"takes 1 from", r"plus 1 for",
        r"\b1 energy", r"Overtake 3 \w+ be played \w+ turn 5", r"Not after turn 5", r"Not after turn 7",
        r"barred on turn 8", r"first seven", r"first 7 cards", r"at most 10", r"any of", r"seven to ten",
        r"as many as you like\.",
    ],
}  # fmt: skip

OF_NO_EFFECT = {
    "100m": [
        r"[+-]0\.000 [a-z]", r"loses 0(\.000)? s", r"is away first", r"[Ss]lowest (to|of)", r"will be slower",
        "You fade",
    ],
    "1500m": [r"costs? 0", r"adds? 0 to", r"loses 0", r"0 harder", r"less 0", "holding the line", "It guards"],
}  # fmt: skip


def all_that_is_said(gm, game, numbers):
    """Of one race, at every turn, to its GM, its players and its readers."""
    said = [gm.new(options=number_options(numbers), game=game, players=FIVE)]
    rules = "races/r/rules.html" if numbers else f"rules/{GAMES[game].slug}/index.html"
    for turn, orders in enumerate(TURNS[game]):
        if "Ann" in orders and "Ann" in gm.data().get("disqualified", ()):
            continue
        said += [gm.attempt("order r Ben", order).stderr for order in ILLEGAL[game] if turn != 1 or game == "100m"]
        said += [gm("notes"), gm("status")]
        if turn < 4:
            said.append(gm.page("order/desk.json"))
        highest = GAMES[game].under(numbers).shown.get("highest_start")
        said.append(gm.play(**{name: highest if order == "highest" else order for name, order in orders.items()}))
        if turn == 1:
            said += [gm("bulletin"), gm.attempt("rule r increase_pace=leader").stdout]
    gm.finish()
    said += [gm("report r"), gm("bulletin"), gm.page()]
    files = (rules, "races/r/race.json", "races/r/race.csv", "feed.xml", "records/index.html", "index.html")
    said += [(gm.root / "site" / file).read_text(encoding="utf-8") for file in files]
    text = " ".join(html.unescape(re.sub(r"</?mark>|<svg.*?</svg>", "", " ".join(said), flags=re.DOTALL)).split())
    return re.sub(r"in place of [\d.]+", "", text)


@pytest.mark.parametrize("game", STALE)
def test_no_figure_of_the_sheets_is_left(gm, game):
    assert ALL_CHANGED[game].keys() == GAMES[game].sheet.differences(ALL_CHANGED[game]).keys()
    assert ALL_CHANGED[game].keys() == GAMES[game].sheet.numbers.keys()
    text = all_that_is_said(gm, game, ALL_CHANGED[game])
    assert [found[0] for stale in STALE[game] if (found := re.search(f".{{0,70}}{stale}.{{0,20}}", text))] == []
    assert not re.search(r"\{[a-z_]+\}", text)
    gm("verify")


@pytest.mark.parametrize("game", STALE)
def test_each_of_those_figures_is_said_of_a_race_on_the_sheet_which_is_no_variant(gm, game):
    text = all_that_is_said(gm, game, {})
    assert [stale for stale in STALE[game] if not re.search(stale, text)] == []
    assert "variant" not in text.lower()


@pytest.mark.parametrize("game", STALE)
def test_a_cost_or_gain_of_nothing_is_never_told_as_an_effect(gm, game):
    text = all_that_is_said(gm, game, zeros(game))
    text = re.sub(r"Increase Pace adds 0 to the cost of the pacer's row only", "", text)  # A ruling's own wording.
    assert [found[0] for said in OF_NO_EFFECT[game] if (found := re.search(f".{{0,70}}{said}.{{0,20}}", text))] == []
