"""Taking in a heap of e-mail, and showing it at the desk."""

import shutil
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from email.message import EmailMessage
from functools import partial
from pathlib import Path
from statistics import median
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from scripts.benchmarks.clubs import MEMBERS
from scripts.benchmarks.measure import Trial, seconds, verdict

_CHAT = "Hope you had a good Christmas. The last issue came on the 3rd, and I enjoyed the letter column very much."
_QUOTED = "\n\nOn Monday the GM wrote:\n" + "> I have no order from you yet. Please send it by Friday.\n" * 20
_PAGES = {"the front page": ("", b"Open the in-tray"), "the sheet": ("tray?show=1", b"Take it all")}


def receiving(top: Path, runs: int) -> Iterator[str]:
    """20 players, each in a 100 m and a 1500 m. Half the messages are explicit, and half are prose."""
    club, fresh = top / "mail-club", top / "mail-fresh"
    run = partial(subprocess.run, check=True, capture_output=True)
    run(["finishpost", "init", fresh])
    for group in range(4):
        players = [f"--player={name}" for name in MEMBERS[group * 5 : group * 5 + 5]]
        for game in ("100m", "1500m"):
            run(["finishpost", "new", f"{game}-{group}", "--game", game, *players, "--club", fresh])
    for number, name in enumerate(MEMBERS[:20]):
        run(["finishpost", "member", name, "--email", f"p{number}@example.org", "--club", fresh])

    def rewind() -> None:
        shutil.rmtree(club, ignore_errors=True)
        shutil.copytree(fresh, club)

    trials: list[Trial] = [(["finishpost", "receive", _heap(top, size), "--club", club], rewind) for size in (20, 200)]
    few, many = seconds(trials, runs, exit_code=1)
    assert (len(list(club.glob("orders/*/*"))), len(list(club.glob(".finishpost-tray/waiting/*")))) == (100, 100)
    yield f"  receive: {few:.2f} s for 20 messages, {many:.2f} s for 200"
    yield verdict("seconds for 200", many, 5)
    yield verdict("200 against 20", many / few, 12)
    for size, pages in ((30, {"the sheet": 0.5}), (2000, {"the front page": 1, "the sheet": 1})):
        rewind()
        subprocess.run(["finishpost", "receive", _heap(top, size, 1), "--club", club], capture_output=True, check=False)
        assert len(list(club.glob(".finishpost-tray/waiting/*"))) == size
        for page, taken in _at_the_desk(club, pages, runs):
            yield verdict(f"seconds for {page}, with {size:,} messages waiting", taken, pages[page])


def _at_the_desk(club: Path, pages: Iterable[str], runs: int) -> Iterator[tuple[str, float]]:
    browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
    command = ["finishpost", "desk", "--no-browser", "--club", str(club)]
    with ExitStack() as running:
        desk = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        running.callback(desk.terminate)
        assert desk.stdout
        front = browser.open(desk.stdout.readline().split()[-1]).url
        for page in pages:
            (address, proof), times = _PAGES[page], []
            for _ in range(runs):
                began = time.perf_counter()
                assert proof in browser.open(front + address).read()
                times.append(time.perf_counter() - began)
            yield page, median(times)


def _heap(top: Path, size: int, prose_every: int = 2) -> Path:
    (folder := top / f"mail-{size}").mkdir()
    for number in range(size):
        name, message = MEMBERS[number % 20], EmailMessage()
        message["From"], message["Date"] = (
            f"{name} <p{number % 20}@example.org>",
            f"{number // 1440 + 1} Jan 2026 {number // 60 % 24:02}:{number % 60:02} +0000",
        )
        prose = f"For the 100m I'll go with {number % 9}, and {number % 7 + 2} cards in the 1500 please."
        explicit = f"race: 100m-{number % 20 // 5}\nturn: 1\nrunner: {name}\norder: {number % 9}"
        text = f"Hi Pete,\n\n{_CHAT}\n\n{explicit if (number + 1) % prose_every else prose}\n\nCheers{_QUOTED}"
        message.set_content(text)
        message.add_alternative(text.replace("\n", "<br>"), subtype="html")
        (folder / f"{number:03}.eml").write_bytes(message.as_bytes())
    return folder
