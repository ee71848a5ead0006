import random
from math import sqrt
from statistics import stdev

import pytest

from generator.disciplines.labkit import WIN, shares_of_the_win
from generator.lab.sums import Sums

PAIRED = {0: -1, 1: 1}


def summed(races):
    sums = Sums(len(races[0]) // 2)
    for race in races:
        sums.add(race)
    return sums


def width(estimate):
    return estimate.interval[1] - estimate.interval[0]


def test_a_dead_heat_shares_one_win_and_a_disqualified_runner_has_none():
    assert shares_of_the_win({2: 1, 4: 1, 5: 1, 1: 4}, 5) == {1: 0, 2: 280, 3: 0, 4: 280, 5: 280}


def test_one_runner_a_race_gives_wilsons_interval():
    estimate = summed([(WIN, 1)] * 200 + [(0, 1)] * 800).share(0, WIN)
    assert estimate.value == 0.2
    assert estimate.interval == pytest.approx((0.1764, 0.2259), abs=1e-4)


def test_what_never_happened_may_still_be_rare():
    assert summed([(0, 8)] * 100).share(0, 1).interval == pytest.approx((0, 0.0370), abs=1e-4)


def test_runners_who_share_a_fate_count_once_and_not_eight_times():
    together = summed([(8, 8)] * 50 + [(0, 8)] * 150).share(0, 1)
    alone = summed([(1, 1)] * 50 + [(0, 1)] * 150).share(0, 1)
    assert together.interval == pytest.approx(alone.interval)


def test_intervals_cover_the_truth_about_19_times_in_20_when_runners_compete():
    chance, covered = random.Random(1), 0
    for _ in range(400):
        sums = Sums(1)
        for _ in range(150):
            holders = sum(chance.random() < 0.7 for _ in range(8))  # A card that does nothing, held by most.
            sums.add((int(chance.randrange(8) < holders), holders))
        low, high = sums.share(0, 1).interval
        covered += low <= 1 / 8 <= high
    assert 0.92 <= covered / 400 <= 0.98


def test_a_mean_has_the_textbook_interval():
    times = [9800 + 7 * (race % 31) for race in range(100)]
    estimate = summed([(time, 1) for time in times]).mean({0: 1}, 1000, of_shares=False)
    assert estimate.value == pytest.approx(sum(times) / 100_000)
    assert width(estimate) == pytest.approx(2 * 1.96 * stdev(times) / 1000 / sqrt(100), rel=1e-3)


def test_a_paired_difference_ignores_what_the_arms_have_in_common():
    sums = summed([(1, 1, 1, 1)] * 480 + [(0, 1, 0, 1)] * 500 + [(0, 1, 1, 1)] * 20)
    change = sums.mean(PAIRED, 1, of_shares=True)
    assert change.value == 0.02
    assert change.interval == pytest.approx((0.0109, 0.0291), abs=1e-4)
    assert width(sums.share(0, 1)) > 3 * width(change)


def test_arms_that_never_differed_are_not_called_equal_for_certain():
    change = summed([(1, 1, 1, 1), (0, 1, 0, 1)] * 50).mean(PAIRED, 1, of_shares=True)
    assert change.interval == pytest.approx((-0.0277, 0.0277), abs=1e-4)


def test_a_handful_of_races_gives_a_difference_no_interval():
    assert summed([(0, 1, 1, 1)] * 5).mean(PAIRED, 1, of_shares=True).interval is None
