import shutil

import pytest

from tests.support.awkward import awkward_club
from tests.support.browser import served
from tests.support.gm import GM
from tests.support.practice import HEAD, SEEDED, code


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    return awkward_club(tmp_path_factory.mktemp("awkward") / "club")


@pytest.fixture(scope="session")
def play_club(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("play") / "club").init()
    gm("build")
    return gm


@pytest.fixture(scope="session")
def play_site(play_club, tmp_path_factory):
    top = tmp_path_factory.mktemp("host")
    shutil.copytree(play_club.root / "site", top / "harriers")
    with served(top) as address:
        yield f"{address}harriers/"


@pytest.fixture
def play(open_page, play_site):
    def opened(after="", seed=1, before="", **options):
        options.setdefault("reduced_motion", "reduce")
        page = open_page(f"{play_site}play/index.html{after}", before=SEEDED % seed + before, **options)
        page.locator("#menu:visible, .arena").wait_for()
        return page

    return opened


@pytest.fixture
def resume(play):
    """A race that was left after these turns."""

    def resumed(*turns, head=HEAD, lanes=("2",), **options):
        race = code(*head, *(("lane", lane) for lane in lanes), ("turns", "-".join(turns)))
        return play("#race", before=f"localStorage['finishpost-play-race'] ??= '{race}';", **options)

    return resumed
