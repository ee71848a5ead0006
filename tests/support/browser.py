"""A real Chromium, and a server on this computer."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from axe_playwright_python.sync_playwright import Axe

from tests.support.programs import program

_VIOLATIONS = """async (options) => (await axe.run({ preload: false, resultTypes: ["violations"], ...options }))
    .violations.map((violation) => [violation.id, violation.nodes[0].html.slice(0, 120)])"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
ALONE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu"]


@contextmanager
def chromium():
    # The headless shell is the same engine, and much quicker to open a page in.
    path = program("chromium-headless-shell", "chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET + ALONE)


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # A browser opens more connections at once than the usual five.


@contextmanager
def served(folder):
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def choose(page, race, order, press=""):
    """Tap an order, or each card of a list, on the order page. Returns the bar that sends it."""
    section = page.locator(f'[data-race="{race}"]')
    for part in order if isinstance(order, list) else [order]:
        tile = section.locator(f'input[value="{part}"]')
        tile.evaluate("input => input.closest('details')?.setAttribute('open', '')")
        if tile.get_attribute("type") == "checkbox":
            tile.check()
        else:
            tile.tap()
    if press:
        section.locator(".press textarea").fill(press)
    return ready(page)


def ready(page):
    page.locator('#send[aria-busy="false"]').wait_for()
    return page.locator("#send")


def downloaded(send):
    with send.page.expect_download() as download:
        send.get_by_role("link", name="Download").tap()
    return download.value.path()


def plan(page, race, turn, *choices):
    """Build a plan for a later turn. A choice is an order, or an order and its conditions."""
    section = page.locator(f'[data-race="{race}"]')
    editor = section.locator(f'[data-turn="{turn}"]')
    for details in (section.locator("[data-part=ahead]"), editor):
        if details.get_attribute("open") is None:
            details.locator("summary").first.tap()
    for number, choice in enumerate(choices):
        order, *conditions = [choice] if isinstance(choice, str) else choice
        editor.locator(f'[data-id="{number}"]').select_option(order)
        for slot, condition in enumerate(conditions):
            editor.locator(f'[data-id="{number}-{slot}"]').select_option(label=condition)
    return ready(page)


def faults(page):
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script + ";0")
    return page.evaluate(_VIOLATIONS, {})


def faults_in_the_dark(page):
    """After `faults`, which has loaded axe. Only the colours differ."""
    page.emulate_media(color_scheme="dark")
    found = page.evaluate(_VIOLATIONS, {"runOnly": ["color-contrast", "link-in-text-block"]})
    page.emulate_media(color_scheme="light")
    return found
