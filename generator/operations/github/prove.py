"""Proving a club's set-up, by having GitHub run it and then reading the live site."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

from generator.club import disk
from generator.club.club import Club, Remote
from generator.github.api import GitHub
from generator.github.check import remote_of, setup_faults
from generator.github.runs import run_to_its_end
from generator.github.workingcopy import working_copy
from generator.hosts.host import Progress
from generator.operations.transaction import Transaction
from generator.outcomes import Fault, Outcome, said
from generator.outcomes.github import ProofFailed, ProofStep, Proved
from generator.refusal import Refusal, Remedy

PAUSE_SECONDS = 10
PATIENCE_MINUTES = 12
"""Pages may go on giving an old page for ten."""
_PAGES: dict[ProofStep, str] = {"Fetch the live site": "", "Fetch the order page": "order/"}


def proof_steps(remote: Remote) -> list[ProofStep]:
    referee: list[ProofStep] = ["Run the referee"] if remote.takes_orders else []
    return ["Check the set-up", *referee, "Publish the site", *_PAGES]


def prove(tx: Transaction, progress: Progress) -> list[Outcome]:
    """It takes minutes, and holds the club's lock only while it reads. It ends at the first step that fails."""
    remote = remote_of(tx.club)
    steps, proof, outcomes = proof_steps(remote), _Proof(tx.club.home, remote), list[Outcome]()

    def report(number: int, state: str = "") -> None:
        progress(f"{steps[number]} ({state})" if state else steps[number], number, len(steps))

    for number, step in enumerate(steps):
        report(number)
        try:
            faults = proof.take(step, partial(report, number))
        except Refusal as refusal:
            faults = [refusal]
        if faults:
            return [*outcomes, ProofFailed(faults[0], step), *map(Fault, faults[1:])]
        outcomes.append(said(f"{step}: passed.", public=True))
    return [*outcomes, Proved(proof.address, tx.now.astimezone(tx.club.settings.zone))]


class _Proof:
    def __init__(self, home: Path, remote: Remote) -> None:
        self.home, self.github, self.address = home, GitHub(remote.repository), ""
        self.built: dict[str, bytes] = {}

    def take(self, step: ProofStep, waiting: Callable[[str], None]) -> list[Refusal]:
        match step:
            case "Check the set-up":
                with disk.locked(self.home), working_copy(Club(self.home)) as club:
                    self.address = club.settings.address or ""
                    if not club.git.succeeds("diff", "--quiet", str(club.main_tip), club.base):
                        raise Refusal("you have edits here that GitHub does not have yet.", remedy=Remedy("publish"))
                    return setup_faults(club)
            case "Run the referee":
                run_to_its_end(self.github, "referee.yml", waiting)
            case "Publish the site":
                run_to_its_end(self.github, "publish.yml", waiting)
            case _:
                self._see_live(_PAGES[step], waiting)
        return []

    def _see_live(self, page: str, waiting: Callable[[str], None]) -> None:
        from generator.hosts import web

        self.built = self.built or self._build()
        for _ in range(PATIENCE_MINUTES * 60 // PAUSE_SECONDS):
            live = web.fetch_afresh(self.address, page, Remedy("check github"))
            if web.shows(live, self.built[page]):
                return
            waiting("GitHub may take ten minutes to show it")
            sleep(PAUSE_SECONDS)
        what = "is not the page that the club's records make" if live else "has no page"
        raise Refusal(
            f"after {PATIENCE_MINUTES} minutes, {self.address}{page} {what}. If the club has changed meanwhile, or "
            "the site is new, try again.",
            remedy=Remedy("see log", value=f"{self.github.repository}/actions/workflows/publish.yml"),
        )

    def _build(self) -> dict[str, bytes]:
        """From GitHub's copy, in which the referee may just have played a turn."""
        from generator.site.build import build_site

        with disk.locked(self.home), working_copy(Club(self.home)) as club, TemporaryDirectory() as scratch:
            build_site(club, site := Path(scratch, "site"), {}, Path(scratch))
            return {page: (site / page / "index.html").read_bytes() for page in _PAGES.values()}
