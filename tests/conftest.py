import gc
import os
import sys
from functools import partial
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from generator.keys import seals
from tests.support.browser import chromium
from tests.support.gm import GM, Clock

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # The heap holds all of GitHub's description, and need not be swept so often.

_MARK_FOR_FIXTURE = {"browser": "browser", "hub": "posix", "hosted": "posix", "imap": "posix"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A fixture brings its mark with it, since a mark that is forgotten shows only on Windows."""
    for item in items:
        for fixture in _MARK_FOR_FIXTURE.keys() & item.fixturenames:
            item.add_marker(_MARK_FOR_FIXTURE[fixture])


@pytest.fixture(autouse=True, scope="session")
def _at_the_gms_own_terminal(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("GITHUB_ACTIONS", "GITHUB_OUTPUT", "GITHUB_REPOSITORY", "FINISHPOST_KEY", "FINISHPOST_LINK"):
            patch.delenv(name, raising=False)
        for name in ("XDG_CONFIG_HOME", "APPDATA"):
            patch.setenv(name, str(tmp_path_factory.mktemp("config")))
        patch.setenv("FINISHPOST_NEOCITIES", "nowhere")  # Refused, so that no test can reach the real one.
        patch.setattr(os, "fsync", lambda _: None)  # No test cuts the power, so none need wait for the disk.
        yield


@pytest.fixture(autouse=True)
def _seeded_secrets(request, monkeypatch):
    """Keys, lanes and NPCs' plays are the same on every run of a test."""
    monkeypatch.setattr(seals, "new_secret", partial(Random(request.node.nodeid).randbytes, seals.SECRET_BYTES))


@pytest.fixture(autouse=True)
def _no_request_broke_githubs_description(request):
    yield
    hubs = getattr(sys.modules.get("tests.github.hub"), "OPEN", [])
    opened = bool(hubs)
    while hubs:
        hubs.pop().shut()
    assert not opened or request.node.get_closest_marker("posix"), "GitHub's mock needs POSIX: mark this test."


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def gm(tmp_path, clock):
    return GM(tmp_path / "club", clock).init("--time-zone Europe/London")


@pytest.fixture
def sealed_gm(tmp_path):
    """On the real clock, which a browser shares. The site's address is its folder."""
    gm = GM(tmp_path / "sealed").init("--sealed")
    gm("set address https://club.example/")
    gm("set email gm@club.example")
    return gm


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """Opens pages as a phone would, and fails the test on any console error or request to another host."""
    contexts, complaints = [], []

    def watch(request):
        if not request.url.startswith(("file:", "blob:", "http://127.0.0.1:", "https://127.0.0.1:")):
            complaints.append(f"a request to {request.url}")

    def listen(message):
        # The browser fetches the icon in its own time, which may be after the test's server has stopped.
        late = (
            "net::ERR_" in message.text and message.location["url"].endswith("icon.svg") and "FILE" not in message.text
        )
        if message.type == "error" and not late:
            complaints.append(f"{message.text} {message.location['url']}")

    def opened(url, width=320, before=None, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 700}, has_touch=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("request", watch)
        page.on("console", listen)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        if before:
            page.add_init_script(before)
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []
