"""The browser's rules and the engine, on the same random races."""

import shutil
from collections import Counter
from typing import get_args

import pytest

from engine.game import Event, Illegal
from engine.hundred_metres import events as hundred_events
from engine.hundred_metres import orders as hundred_orders
from engine.hundred_metres.numbers import Numbers
from engine.sprint_finish import events as sprint_events
from engine.sprint_finish import legality, moves, turns
from engine.sprint_finish.cards import Card
from generator.disciplines import GAMES
from scripts.browser_rules import ROOT, browser_rules
from tests.support.random_races import CHOICES, random_race

RACES = 2000
NEVER = {"lowest_pu": [99], "highest_pu": [1]}
"""The ends of a range that leave no room for the other number of the pair."""


def compare(ask, race):
    answer = ask(race=race.file, inspect=race.inspect)
    assert answer.get("inspected") == race.said, race.file
    if race.illegal:
        file, who = race.illegal
        assert ask(race=file) == {"illegal": who}, file


def kinds(module, base):
    return {name for name, kind in vars(module).items() if base in getattr(kind, "__bases__", ())}


def features(race):
    yield from race.file["rulings"].items()
    yield from race.file["numbers"].items()
    yield from (key for key in ("ruled", "rulings_from", "tactics") if race.file.get(key))
    if race.illegal:
        yield "illegal"
    for moment in race.said:
        yield from (one["kind"] for lane in moment["lanes"] for one in lane["objections"] if one)
        for event in moment["events"]:
            yield from (event["kind"], event.get("how"), *(cause for cause, _ in event.get("changes", ())))


@pytest.mark.parametrize(
    ("games", "wanted"),
    [
        pytest.param(
            ("800m", "1500m"),
            {
                *kinds(sprint_events, Event),
                *kinds(legality, Illegal),
                *get_args(sprint_events.Finished.__annotations__["how"]),
                "ruled",
            },
            id="sprint-finish",
        ),
        pytest.param(
            ("100m",),
            {
                *kinds(hundred_events, Event),
                *kinds(hundred_orders, Illegal),
                *get_args(hundred_events.Cause),
                "tactics",
            },
            id="hundred-metres",
        ),
    ],
)
def test_both_agree_on_every_event_legal_order_objection_view_and_time(ask, games, wanted):
    seen = Counter()
    for seed in range(RACES // 2):
        race = random_race(seed, games[seed % len(games)])
        compare(ask, race)
        seen.update(set(features(race)))
    rulings = {(name, value) for name, values in CHOICES[games[0]].items() for value in values}
    ends = {
        (name, end)
        for name, number in GAMES[games[0]].sheet.numbers.items()
        for end in {number.least, number.most} - {number.default, *NEVER.get(name, ())}
    }
    assert {feature for feature in {*wanted, *rulings, *ends, "rulings_from", "illegal"} if seen[feature] < 5} == set()


def assert_a_race_differs(ask):
    with pytest.raises(AssertionError):
        for seed in range(RACES // 2):
            for game in ("800m", "100m"):
                compare(ask, random_race(seed, game))


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("sprint-finish/rules/moves.js", '"rail" ? 1 :', '"rail" ? 2 :'),
        ("sprint-finish/rules/legality.js", "numbers.hold_line_until", "numbers.overtake_2_until"),
        ("sprint-finish/rules/game.js", "MISSED_CARDS = 7", "MISSED_CARDS = 8"),
        ("sprint-finish/rules/game.js", "open || index + 1 === viewer", "open || index === viewer"),
        ("hundred-metres/rules/run-in.js", '"respond", numbers.respond_cost', '"respond", 45'),
        ("hundred-metres/rules/run-in.js", "justOvertaken && whenOvertaken", "stride.passers && whenOvertaken"),
    ],
)
def test_a_fault_planted_in_the_javascript_is_found(tmp_path, file, right, wrong):
    for folder in ("scripts", "site_templates", "generator/disciplines"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    script = tmp_path / "site_templates" / file
    source = script.read_text(encoding="utf-8")
    assert source.count(right) == 1
    script.write_text(source.replace(right, wrong), encoding="utf-8")
    with browser_rules(tmp_path) as ask:
        assert ask(race={"game": "100m", "runners": ["Ann"]})["finished"] is False
        assert_a_race_differs(ask)


@pytest.mark.parametrize(
    ("module", "name", "wrong"),
    [
        (moves, "box", lambda *_: None),
        (turns, "PLAYED_FIRST", (Card.INCREASE_PACE, Card.HOLD_LINE)),
        (Numbers, "burst_at", lambda _, mark: 3000 // (100 - mark)),
        (Numbers, "start_if_missed", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_planted_in_the_engine_is_found(ask, monkeypatch, module, name, wrong):
    monkeypatch.setattr(module, name, wrong)
    assert_a_race_differs(ask)
