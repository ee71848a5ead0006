import os
import shutil
import sysconfig
from pathlib import Path

import pytest

from tests.github.hub import SOURCE_URL, Hub
from tests.support.gm import GM
from tests.support.installing import fresh_python, source_repository


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    return source_repository(tmp_path_factory.mktemp("source"))


@pytest.fixture(scope="session")
def runner_python(tmp_path_factory):
    """uv is offline here, so each of our libraries is linked in as if it had installed it."""
    folder = tmp_path_factory.mktemp("runner")
    programs, _ = fresh_python(folder)
    libraries = Path(sysconfig.get_path("purelib"))
    (linked,) = folder.glob("lib/*/site-packages")
    for path in libraries.iterdir():
        if "finishpost" not in path.name:
            (shutil.copytree if path.suffix == ".dist-info" else os.symlink)(path, linked / path.name)
    (linked / "libraries.pth").unlink()
    return programs, {"UV_OFFLINE": "1", "UV_CACHE_DIR": str(folder / "cache")}, set()


@pytest.fixture
def hub(tmp_path, source, runner_python, monkeypatch):
    hub = Hub(tmp_path / "hub", source, monkeypatch)
    hub.runner_python = runner_python
    return hub


@pytest.fixture(scope="session")
def _set_up_once(tmp_path_factory, source):
    top = tmp_path_factory.mktemp("hosted")
    with pytest.MonkeyPatch.context() as patch:
        hub, gm = Hub(top / "hub", source, patch), GM(top / "club").init("--sealed")
        gm.new()
        gm(f"github setup gm/club --public --url {SOURCE_URL}")
        hub.set(queue=[], calls=[])
    return top


@pytest.fixture
def hosted(_set_up_once, tmp_path, request):
    """A sealed club in a public repository, with Ann, Ben and Cy on the line of the race `r`."""
    shutil.copytree(_set_up_once, tmp_path, dirs_exist_ok=True)
    return GM(tmp_path / "club"), request.getfixturevalue("hub")
