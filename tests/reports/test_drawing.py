"""The names in a bulletin's drawing of the track."""

import pytest

from generator.disciplines.display import Track
from generator.reports.blocks import Drawing


@pytest.mark.parametrize(
    ("names", "drawn"),
    [
        (["John Smith", "John Wetherington"], ["John Smith", "John W"]),
        (["John Featherstone", "John Wetherington", "Ann Wetherington"], ["John F", "John W", "Ann"]),
        (["John Wetherspoon", "John Wetherington"], ["1 John W", "2 John W"]),
    ],
)
def test_two_johns_are_told_apart(names, drawn):
    lanes = dict(enumerate(names, 1))
    assert Drawing(Track("", [list(lanes)]), lanes).rows(12) == [(drawn, "")]
