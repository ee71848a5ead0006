"""The desk's front page, with four races running."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from scripts.benchmarks.clubs import MEMBERS
from scripts.benchmarks.measure import verdict


def front_page(top: Path, clubs: dict[int, Path], runs: int) -> Iterator[str]:
    browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
    roots = [_with_four_running(top / "desk-0", None), _with_four_running(top / "desk-1000", clubs[1000])]
    with ExitStack() as desks:
        pages, taken = [], list[list[float]]([[], []])
        for root in roots:
            command = ["finishpost", "desk", "--no-browser", "--club", str(root)]
            desk = desks.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            desks.callback(desk.terminate)
            assert desk.stdout
            pages.append(browser.open(desk.stdout.readline().split()[-1]).url)
        for _ in range(runs * 8):
            for page, times in zip(pages, taken, strict=True):
                began = time.perf_counter()
                assert b"Remind them" in browser.open(page).read()
                times.append(time.perf_counter() - began)
    alone, beside = map(median, taken)
    yield f"  the front page: {alone * 1000:.0f} ms with no archive, {beside * 1000:.0f} ms beside 1,000 races"
    yield verdict("seconds with no archive", alone, 0.3)
    yield verdict("1,000 races against none", beside / alone, 2)


def _with_four_running(root: Path, archive: Path | None) -> Path:
    """Each is at turn 3, with all orders in but one. The site is up to date, so the page looks at every race."""

    def run(*arguments: str) -> None:
        subprocess.run(["finishpost", "--club", root, *arguments], check=True, capture_output=True)

    if archive:
        shutil.copytree(archive, root)
    else:
        run("init", str(root))
    for number, game in enumerate(("1500m", "800m", "1500m", "800m")):
        race, players = f"open-{number}", MEMBERS[number * 3 : number * 3 + 5]
        run("new", race, "--game", game, *(f"--player={name}" for name in players))
        for turn, order in enumerate(("7", "Overtake 3", "Hold Line"), 1):
            for name in players[: 4 if turn == 3 else 5]:
                (root / "orders" / race / f"{turn} {name}.yaml").write_text(
                    f"turn: {turn}\nrunner: {name}\norder: {order}"
                )
    run("resolve")
    run("publish")
    return root
