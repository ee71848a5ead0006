"""The GM's round, across all races at once: who is in, closing the turns, and publishing."""

import io
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from engine.game import Lane
from generator.club import disk, meetingfile
from generator.club.club import Club
from generator.disciplines import read_turn, turn_number
from generator.english import listed, quoted
from generator.operations.meetings.settle_final import meeting_doubts
from generator.operations.publishing.build_site import build
from generator.operations.transaction import Transaction
from generator.operations.turns.held_open import held_up, pull_hold
from generator.operations.turns.resolve_turns import resolve
from generator.operations.turns.who_is_in import twice_missed
from generator.orders import inbox
from generator.referee.due import doubtful_orders, standing
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy
from generator.results import Caution, Fault, Result
from generator.results.github import Pushed
from generator.results.orders import FilePutAway, FileSetAside
from generator.results.publishing import SiteZipped
from generator.results.turns import Held, NoRaceRunning, RaceAtAGlance, RunnerAtAGlance, TurnOpen
from generator.site.output import MANIFEST

ZIP = "site.zip"


def glance(tx: Transaction) -> list[Result]:
    """It asks GitHub nothing, and tells what the referee last found there."""
    names = list(tx.club.running())
    results = tx.each(names, _glance) if names else [NoRaceRunning()]
    return [*results, *meeting_doubts(tx), *map(FileSetAside, inbox.strays(tx.club)), *tx.club.troubles()]


def _glance(sitting: Sitting) -> list[Result]:
    race, status = sitting.race, sitting.status
    if race.over:
        return []
    bag, twice = sort_post(sitting), twice_missed(sitting)
    by_a_pull = Held() if status and status.waiting_for_gm and status.turn == race.open_turn else None
    turn = standing(sitting, held_up(sitting, bag, lambda *_: None) or by_a_pull)
    assert isinstance(turn, TurnOpen)
    runners = tuple(_runner(sitting, bag, lane, missed_twice=lane in twice) for lane in race.holders())
    missed_move = sitting.discipline.in_full(sitting.game.default_order(sitting.state))
    aside = [FileSetAside(one.refusal, one.stale) for one in bag.aside]
    return [RaceAtAGlance(race.settings.title, turn, missed_move, runners), *aside, *doubtful_orders(race, bag)]


def _runner(sitting: Sitting, bag: Postbag, lane: Lane, *, missed_twice: bool) -> RunnerAtAGlance:
    refused, holder = bag.refused(lane), sitting.race.holders()[lane]
    if refused and lane in bag.plays and refused.turn not in (None, *bag.open_turn) and refused.why == "has lapsed":
        refused = None
    awaited: Literal["standing", "missing"] = "standing" if lane in bag.fallbacks else "missing"
    moves = lane in sitting.game.to_move(sitting.state)
    return RunnerAtAGlance(
        lane=lane,
        name=sitting.race.name_of(holder),
        member=holder.member,
        state="in" if lane in bag.plays else awaited if lane in bag.missing else "no choice" if moves else "out",
        set_aside=refused.why if refused else None,
        missed_twice=missed_twice,
    )


def close_turns(tx: Transaction, turns: Mapping[str, str], *, anyway: bool) -> list[Result]:
    """Each race's turn is named, so that doing this twice closes no more. A race that is refused stops no other."""
    hold, results = pull_hold(tx), list[Result]()
    for name, turn in turns.items():
        try:
            sitting = tx.look_at(name)
            is_open = (
                not sitting.race.over
                and turn_number(sitting.race, read_turn(sitting.discipline, turn)) == sitting.race.open_turn
            )
            if is_open and not anyway and (held := held_up(sitting, sort_post(sitting), hold, closing=True)):
                raise _left_open(sitting.race.name, held)
            results += resolve(tx, name, turn, hold)
        except Refusal as refusal:
            results.append(Fault(refusal))
    return results


def _left_open(race: str, held: Held) -> Refusal:
    if held.mail:
        return Refusal(
            f"{race} was left open: a message in the in-tray may be an order for it.", remedy=Remedy("see tray")
        )
    if held.unfetched:
        return Refusal(f"{race} was left open: the mailbox may have new orders for it.", remedy=Remedy("fetch mail"))
    if held.pulls:
        waiting = listed(f"#{number}" for number in held.pulls)
        return Refusal(f"{race} was left open: pull request {waiting} has an order for it.", remedy=Remedy("accept"))
    why = f"pull requests cannot be listed ({held.unlisted}), nor can issues, and either may hold an order for it"
    return Refusal(f"{race} was left open: {why}.", remedy=Remedy("close anyway"))


def publish(tx: Transaction) -> list[Result]:
    """On GitHub the transaction's own push does it."""
    results = tx.each(tx.club.running(), lambda sitting: [], Caution)
    if remote := tx.club.register.github:
        tx.afterwards = lambda: _publish_again(tx.club)
        return [*results, Pushed(remote.repository, tx.club.settings.address)]
    tx.afterwards = lambda: _build_and_zip(Transaction(Club(tx.club.home), tx.now))
    return results


def _publish_again(club: Club) -> list[Result]:
    """With nothing to push, nothing else would start a publishing that has failed."""
    from generator.github.api import GitHubFailed
    from generator.github.workingcopy import WorkingCopy

    assert isinstance(club, WorkingCopy)
    with suppress(GitHubFailed):  # Without gh there is no telling.
        runs = club.github.runs("publish.yml", f"head_sha={club.main_tip}")
        if runs and all(run["conclusion"] not in (None, "success") for run in runs):
            club.github.dispatch("publish.yml")
            return [
                Caution(
                    Refusal("publishing failed last time, and has been started again.", remedy=Remedy("check github"))
                )
            ]
    return []


def site_is_behind(club: Club) -> bool:
    """Whether a turn, a notice or a setting is newer than the zip. Orders that come in do not count."""
    if club.register.github:
        return False
    running = set(club.running())
    parts = [
        "club.json",
        "club.yaml",
        "waiting.json",
        meetingfile.FOLDER,
        *(name for name in club.race_names() if name not in running),
    ]
    parts += [f"{name}/{part}" for name in running for part in ("turns", "notices", "race.yaml")]
    zipped = _changed_at(f"{club.home}/{ZIP}")
    return any(_changed_at(f"{club.games}/{part}") > zipped for part in parts)


def _changed_at(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns  # noqa: PTH116  (a Path for each race slows the desk)
    except OSError:
        return 0


def _build_and_zip(tx: Transaction) -> list[Result]:
    folder, packed = tx.club.home / "site", io.BytesIO()
    results = build(tx, folder)
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.name != MANIFEST:
                archive.write(path, path.relative_to(folder))
    disk.write(tx.club.home / ZIP, packed.getvalue())
    return [*results, SiteZipped(tx.club.home / ZIP)]


def put_away(tx: Transaction, files: Sequence[str]) -> list[Result]:
    """Only files that were set aside, so that no order which counts can be lost this way."""
    left = dict.fromkeys(files)
    for name in tx.club.running():
        with suppress(Refusal), tx.race(name) as sitting:
            for aside in [] if sitting.race.over else sort_post(sitting).aside:
                if (file := str(aside.refusal.file)) in left and file in sitting.arrivals and not inbox.is_a_part(file):
                    sitting.withdraw(file)
                    del left[file]
    if left:
        reason = f"no running race has set aside a file called {quoted(next(iter(left)))}."
        raise Refusal(reason, remedy=Remedy("see status"))
    return [FilePutAway(file) for file in files]
