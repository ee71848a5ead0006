"""Taking in a heap of e-mail."""

import shutil
import subprocess
from collections.abc import Iterator
from email.message import EmailMessage
from functools import partial
from pathlib import Path

from scripts.benchmarks.clubs import MEMBERS
from scripts.benchmarks.measure import Trial, seconds, verdict

_CHAT = "Hope you had a good Christmas. The last issue came on the 3rd, and I enjoyed the letter column very much."
_QUOTED = "\n\nOn Monday the GM wrote:\n" + "> I have no order from you yet. Please send it by Friday.\n" * 20


def receiving(top: Path, runs: int) -> Iterator[str]:
    """20 players, each in a 100 m and a 1500 m. Half the messages are explicit, and half are prose."""
    club, fresh = top / "mail-club", top / "mail-fresh"
    run = partial(subprocess.run, check=True, capture_output=True)
    run(["finishpost", "init", fresh])
    for group in range(4):
        players = [f"--player={name}" for name in MEMBERS[group * 5 : group * 5 + 5]]
        for game in ("100m", "1500m"):
            run(["finishpost", "new", f"{game}-{group}", "--game", game, *players, "--club", fresh])

    def rewind() -> None:
        shutil.rmtree(club, ignore_errors=True)
        shutil.copytree(fresh, club)

    trials: list[Trial] = [(["finishpost", "receive", _heap(top, size), "--club", club], rewind) for size in (20, 200)]
    few, many = seconds(trials, runs, exit_code=1)
    assert (len(list(club.glob("orders/*/*"))), len(list(club.glob(".finishpost-tray/waiting/*")))) == (100, 100)
    yield f"  receive: {few:.2f} s for 20 messages, {many:.2f} s for 200"
    yield verdict("seconds for 200", many, 5)
    yield verdict("200 against 20", many / few, 12)


def _heap(top: Path, size: int) -> Path:
    (folder := top / f"mail-{size}").mkdir()
    for number in range(size):
        name, message = MEMBERS[number % 20], EmailMessage()
        message["From"], message["Date"] = (
            f"{name} <p{number % 20}@example.org>",
            f"1 Jan 2026 {number // 60:02}:{number % 60:02} +0000",
        )
        prose = f"For the 100m I'll go with {number % 9}, and {number % 7 + 2} cards in the 1500 please."
        explicit = f"race: 100m-{number % 20 // 5}\nturn: 1\nrunner: {name}\norder: {number % 9}"
        text = f"Hi Pete,\n\n{_CHAT}\n\n{prose if number % 2 else explicit}\n\nCheers{_QUOTED}"
        message.set_content(text)
        message.add_alternative(text.replace("\n", "<br>"), subtype="html")
        (folder / f"{number:03}.eml").write_bytes(message.as_bytes())
    return folder
