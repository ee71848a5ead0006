import pytest

from generator.cli import common
from generator.club.club import Club
from generator.operations import perform


@pytest.fixture
def do(gm):
    """Carries an operation out with no front."""
    return lambda operation: perform.change(Club(gm.root), common.now, operation, "")
