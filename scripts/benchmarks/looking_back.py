"""What went wrong, in Chromium at full speed, for each of the demo's finished races."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from scripts.benchmarks.measure import verdict

_WATCHING = """
new MutationObserver(() => {
    if (document.querySelector(".found .card")) window.found ??= performance.now();
}).observe(document, { subtree: true, childList: true });
"""


def what_went_wrong(top: Path, runs: int) -> Iterator[str]:
    club = top / "looking-back"
    subprocess.run(["finishpost", "demo", str(club)], check=True, capture_output=True)
    races = [json.loads(path.read_bytes()) for path in sorted(club.glob("site/races/*/race.json"))]
    page = (club / "site" / "what-if" / "index.html").as_uri()
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        for game in sorted({race["game"] for race in races}):
            seconds = [
                _seconds(browser, f"{page}#v=1&race={race['race']}&show=wrong&runner={run % len(race['runners']) + 1}")
                for race in races
                if race["finished"] and race["game"] == game
                for run in range(runs)
            ]
            what = f"{game}, seconds to the chart and one runner's orders, longest of {len(seconds)}"
            yield verdict(f"{what} (median {median(seconds):.2f})", max(seconds), 5)


def _seconds(browser: Browser, address: str) -> float:
    """From opening the page, with nothing cached."""
    with browser.new_context(viewport={"width": 390, "height": 664}) as context:
        page = context.new_page()
        page.add_init_script(_WATCHING)
        page.goto(address)
        return float(page.wait_for_function("() => window.found", polling=200, timeout=120_000).json_value()) / 1000
