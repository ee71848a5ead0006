"""The Play page, in a Chromium that is slowed to a phone's pace, against seven champions."""

import gzip
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from scripts.benchmarks.measure import release, run_from, verdict

SLOWED = 4
CHOOSING_MS = 3000
"""How long the player takes over an order. They skip every replay, so the rivals get no more time than this."""

_WATCHING = """
window.watched = { freezes: [0], tapped: 0, shown: {} };
new PerformanceObserver((list) => watched.freezes.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask", buffered: true });
addEventListener("click", (event) => Object.assign(watched, { tapped: event.timeStamp, shown: {} }), true);
const SIGNS = { menu: "#menu:not([hidden])", choice: ".order-form", playing: ".feed .move" };
new MutationObserver(() => {
    const { shown, tapped } = watched;
    for (const [name, selector] of Object.entries(SIGNS)) {
        if (name in shown || !document.querySelector(selector)) continue;
        shown[name] = null;
        requestAnimationFrame(() => setTimeout(() => (shown[name] = performance.now() - tapped)));
    }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["hidden"] });
const store = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, text) {
    if (key.endsWith("race") && !text.includes("given=")) watched.shown.settled = performance.now() - watched.tapped;
    store.call(this, key, text);
};
"""


@dataclass
class Waits:
    """In milliseconds."""

    menu: list[float] = field(default_factory=list)
    choice: list[float] = field(default_factory=list)
    playing: list[float] = field(default_factory=list)
    settled: list[float] = field(default_factory=list)
    freezes: list[float] = field(default_factory=list)
    loaded: set[str] = field(default_factory=set)


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _served(club: Path, finishpost: list[str]) -> Iterator[str]:
    """A new club's site, as that version builds it."""
    for arguments in (["init", str(club)], ["--club", str(club), "build"]):
        subprocess.run([*finishpost, *arguments], check=True, capture_output=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=str(club / "site"))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def play_page(top: Path, runs: int) -> Iterator[str]:
    club = top / "play"
    with (
        _served(club, run_from(Path.cwd())) as site,
        _served(top / "play-3", release(3, top / "for-play")) as old_site,
        sync_playwright() as playwright,
    ):
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        for game in ("800m", "100m"):
            pairs = [[_work(browser, one, game, seed) for one in (site, old_site)] for seed in range(runs)]
            waits = Waits()
            for seed in range(runs):
                _race(browser, site, game, seed, waits)
            yield f"  {game}, over {runs} races and {len(waits.playing)} turns"
            yield verdict("seconds from the home page's tap to the menu, median", median(waits.menu) / 1000, 1)
            yield verdict("seconds from the menu's tap to the first choice, median", median(waits.choice) / 1000, 1)
            yield verdict("seconds from an order until its turn plays, longest", max(waits.playing) / 1000, 0.3)
            yield verdict("seconds from an order until every rival's is in, longest", max(waits.settled) / 1000, 0.3)
            yield verdict("longest freeze in ms (0 is under 50)", max(waits.freezes), 100)
            yield verdict("processor time over release 3's, median", median(now / then for now, then in pairs), 1.1)
    size = sum(len(gzip.compress((club / "site" / path).read_bytes())) for path in waits.loaded)
    yield verdict(f"KB gzipped, in {len(waits.loaded)} files", size / 1000, 150)


def _race(browser: Browser, site: str, game: str, seed: int, waits: Waits) -> None:
    """With nothing cached and nothing learnt."""
    with browser.new_context(viewport={"width": 390, "height": 664}, has_touch=True) as context:
        page = context.new_page()
        page.add_init_script(f"{_WATCHING}; crypto.getRandomValues = (into) => into.fill({seed});")
        page.goto(site)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        page.on("request", lambda request: waits.loaded.add(urlsplit(request.url).path[1:]))
        page.click("main a[href='play/index.html']")
        page.wait_for_url("**/play/index.html")
        waits.menu.append(_wait_for(page, "menu"))
        page.check("[value=champion]")
        page.click(f".races [data-game='{game}']")
        waits.choice.append(_wait_for(page, "choice"))
        for _ in _turns(page, CHOOSING_MS):
            waits.playing.append(_wait_for(page, "playing"))
            waits.settled.append(_wait_for(page, "settled"))
        page.click(".result-sheet .actions :nth-child(2)")
        page.wait_for_timeout(CHOOSING_MS)
        waits.freezes += page.evaluate("watched.freezes")


def _work(browser: Browser, site: str, game: str, seed: int) -> float:
    """The page's own seconds of processor time, from loading to the result, with Chromium at full speed."""
    with browser.new_context(viewport={"width": 390, "height": 664}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.add_init_script(f"crypto.getRandomValues = (into) => into.fill({seed});")
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(f"{site}play/index.html")
        page.check("[value=champion]")
        page.click(f".races [data-game='{game}']")
        page.wait_for_selector(".order-form")
        list(_turns(page, 0))
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


def _turns(page: Page, choosing_ms: int) -> Iterator[None]:
    """Race to the result, with the first order on offer and no replays. It yields as each order is given."""
    while not page.query_selector(".result-sheet"):
        if page.query_selector(".order-form"):
            if page.is_disabled(".order-form .primary"):
                page.locator(".order-form label:not(.barred, .joker) input:visible").first.click()
            page.wait_for_timeout(choosing_ms)
            page.click(".order-form .primary")
            yield
        feed = page.wait_for_selector(".feed")
        page.click(".dock .primary")
        page.wait_for_function("feed => !feed.isConnected", arg=feed, polling=100)


def _wait_for(page: Page, sign: str) -> float:
    return float(page.wait_for_function("sign => watched.shown[sign]", arg=sign, polling=100).json_value())
