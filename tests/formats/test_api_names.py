"""The names that each release's docs/api.md showed, and how each was called."""

import dataclasses
import inspect

import pytest

import finishpost
from tests.support.stored import stored


def called(function):
    """How each parameter may be given, in order, and its default."""
    parameters = inspect.signature(function).parameters.values()
    return [
        {"name": one.name, "kind": one.kind.name} | ({} if one.default is one.empty else {"default": repr(one.default)})
        for one in parameters
    ]


def what_a_seat_sees(game):
    keys = set()

    def looking(seat):
        keys.update(seat.position, (f"runners.{key}" for runner in seat.position["runners"] for key in runner))
        return seat.legal[0]

    finishpost.simulate(game, races=1, field=[looking])
    return sorted(keys)


def api():
    functions = ("simulate", "sandbox", "open_club")
    calls = {name: getattr(finishpost, name) for name in functions}
    calls |= {f"Club.{name}": getattr(finishpost.Club, name) for name in ("races", "report")}
    games = ("800m", "1500m", "100m")
    return {
        "calls": {name: called(function) for name, function in calls.items()},
        "names": {
            "finishpost": sorted(finishpost.__all__),
            **{
                kind.__name__: [field.name for field in dataclasses.fields(kind)]
                for kind in (finishpost.Seat, finishpost.Simulation)
            },
            **{f"position in the {game}": what_a_seat_sees(game) for game in games},
            **{f"strategies in the {game}": sorted(finishpost.simulate(game, races=5).wins) for game in games},
        },
    }


@pytest.mark.parametrize("release", [3])
def test_every_name_is_there_and_every_call_takes_what_it_took_and_needs_no_more(release):
    then, today = stored(release, "surface.json")["api"], api()
    for owner, names in then["names"].items():
        assert set(names) <= set(today["names"][owner]), owner
    for name, was in then["calls"].items():
        now, by_place = today["calls"][name], [one for one in was if one["kind"] != "KEYWORD_ONLY"]
        assert now[: len(by_place)] == by_place, name
        assert [one for one in was if one not in now] == [], name
        assert [one for one in now if one not in was and "default" not in one] == [], name
