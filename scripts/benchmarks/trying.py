"""The lab at the desk: from pressing Try it, with one number changed, to the page of charts."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener

from lxml import html

from scripts.benchmarks.measure import verdict

CHANGES = {"100m": {"slow_start": "0.015"}, "1500m": {"hold_line_cost": "2"}}


def default_comparison(top: Path, runs: int) -> Iterator[str]:
    browser, root = build_opener(HTTPCookieProcessor(), ProxyHandler({})), top / "lab"
    subprocess.run(["finishpost", "init", root], check=True, capture_output=True)
    command = ["finishpost", "desk", "--no-browser", "--club", str(root)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            assert desk.stdout
            front = browser.open(desk.stdout.readline().split()[-1]).url
            for game, change in CHANGES.items():
                taken = [_seconds(browser, urljoin(front, f"/lab/{game}"), change) for _ in range(runs)]
                yield verdict(f"{game}, seconds from Try it to the charts", median(taken), 15)
        finally:
            desk.terminate()


def _seconds(browser: OpenerDirector, form: str, change: dict[str, str]) -> float:
    """It looks at the progress bar as often as the page's own script does."""
    fields = html.fromstring(browser.open(form).read()).xpath("//input | //select")
    values = {field.name: field.value for field in fields if field.value is not None}
    began = time.perf_counter()
    answer = browser.open(form, urlencode(values | change).encode())
    while b'id="progress"' in (page := answer.read()):
        time.sleep(0.7)
        answer = browser.open(answer.url)
    assert b"have a different winner" in page
    return time.perf_counter() - began
