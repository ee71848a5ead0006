"""The ranking is fair to a dead heat, and moves by tens."""

from hypothesis import given
from hypothesis import strategies as st

from generator.meetings.ranking import Finish, rankings
from generator.meetings.rules import among_players


def ratings(places, earlier=0):
    """Of players who are equals, since they dead-heated in each earlier race."""
    races = [Finish(f"a{n}", "800m", None, dict.fromkeys(places, 1)) for n in range(earlier)]
    return rankings([*races, Finish("b", "800m", None, places)])["sprint-finish"].ratings


@given(st.lists(st.integers(1, 8), min_size=2, max_size=8), st.integers(0, 3))
def test_among_equals_a_better_place_never_gains_less_and_a_dead_heat_gains_between_its_places(marks, earlier):
    places = among_players({f"m{n}": mark for n, mark in enumerate(marks)})
    rated = ratings(places, earlier)
    apart = sorted(ratings({member: n for n, member in enumerate(places, 1)}, earlier).values(), reverse=True)
    for member, place in places.items():
        assert all(rated[member] >= rated[other] for other, theirs in places.items() if place <= theirs)
        assert apart[place - 1] >= rated[member] >= apart[place - 2 + list(places.values()).count(place)]
        assert abs(rated[member] - 1000) < 100


def test_two_newcomers_who_dead_heat_for_first_are_rated_above_the_third():
    places = {f"m{n}": max(n, 1) if n != 2 else 1 for n in range(1, 9)}
    assert list(ratings(places).values()) == [1066, 1066, 1043, 1027, 1011, 995, 979, 964]
