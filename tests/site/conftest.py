import pytest

from tests.support.awkward import awkward_club


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    return awkward_club(tmp_path_factory.mktemp("awkward") / "club")
