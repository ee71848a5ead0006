"""One run of the referee's workflow: the tasks, then the ticks, then the turns that are due, then the GM's issue."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from generator.cli.on_github.answering import Answering
from generator.cli.on_github.page import Page, check_again
from generator.cli.on_github.setting_up import setting_up
from generator.cli.on_github.wording import Wording
from generator.club.club import Club
from generator.github import readiness
from generator.github.api import GitHub, GitHubFailed
from generator.github.git import Git, GitFailed
from generator.github.gms_issue import GMsIssue
from generator.github.posts import digest, listed_issues
from generator.github.publishing import keep_site_up, switch_schedule
from generator.github.soundness import placed
from generator.github.spoilers import spoiler_in
from generator.github.tasks import open_tasks
from generator.github.writers import Writers
from generator.keys.clubkey import VARIABLE, has_club_key
from generator.operations import perform
from generator.operations.club.unheeded_files import unheeded_files
from generator.operations.github import ticks
from generator.operations.github.referee_workflow import PullsJudged, referee_run
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Fault, Outcome, Problem, is_public, said
from generator.outcomes.meetings import FinalWaits
from generator.outcomes.orders import FileSetAside
from generator.refusal import Refusal, as_refusal


def run_referee(home: Club, clock: Callable[[], datetime]) -> list[Outcome]:
    remote, here = home.register.github, os.environ.get("GITHUB_REPOSITORY")
    if remote is None and (home.register.key_check or not here):
        return [_idle("This club is not set up for GitHub")]
    github = GitHub(remote.repository if remote else str(here))
    if here and github.about["full_name"].lower() != here.lower():
        return [_idle(f"This is a copy of the club in {github.repository}")]
    run = _Run(home.root, clock, github)
    if remote is None and run.gms_issue.was_closed:
        return [_idle("The GM's issue has been closed, and this is not a club")]
    return run.for_a_club() if remote else run.for_a_fresh_copy()


def _idle(why: str) -> Outcome:
    return said(f"{why}, so there is nothing to do.", public=True)


class _Run:
    def __init__(self, root: Path, clock: Callable[[], datetime], github: GitHub) -> None:
        self.root, self.clock, self.github, self.writers = root, clock, github, Writers(github)
        self.issues = listed_issues(github, "state=open")
        self.gms_issue = GMsIssue.find(github, self.writers, self.issues)
        self.pages = readiness.pages_of(github)
        self.wording = Wording(github.repository, self.pages.address)
        self.ticks, self.ticked_by_a_writer = self.gms_issue.ticks()
        self.tasks = open_tasks(github, self.issues, self.writers, Club(root).register.done)
        outstanding = {*(task.receipt.rpartition(" ")[0] for task in self.tasks), *map(_receipt, self.ticks)}
        self.answering = Answering(root, clock, github, self.writers, self.wording, outstanding)
        self.handled = [tick for tick in self.ticks if tick == ticks.CHECK or not self.ticked_by_a_writer]
        self.news = (
            [] if self.ticked_by_a_writer else ["A box was ticked by someone who is not the GM, so it did nothing."]
        )

    def for_a_fresh_copy(self) -> list[Outcome]:
        switch_schedule(self.github, on=False)
        if os.environ.get(VARIABLE, "").strip() and not os.environ.get(readiness.LOOSE_KEY):
            self.github.dispatch("referee.yml", probe="true")
            return [said("There is a key. The next run will check that only `main` can read it.", public=True)]
        while self.tasks and not Club(self.root).register.github:
            self.answering.answer(self.tasks.pop(0))
        if Club(self.root).register.github:
            return self.for_a_club()
        site = keep_site_up(self.github, Git(self.root).run("rev-parse", "HEAD"), self.pages)
        page, needs = setting_up(self.github, self.wording, site_is_up=site.is_shown)
        if site.fault:
            needs.append(fault := self.wording.of_refusal(site.fault))
            page = f"{fault}\n\n{page}"
        self._show(page, needs)
        return [*self.answering.log, said("This is not a club yet. The GM's issue says what comes next.", public=True)]

    def for_a_club(self) -> list[Outcome]:
        """What stops the whole club leaves each task and tick as it is, for a later run."""
        outcomes: list[Outcome] = []
        try:
            club = Club(self.root)
            self.wording = self.answering.wording = Wording(self.github.repository, club.settings.address)
            is_in_doubt = not has_club_key(club) or os.environ.get(readiness.LOOSE_KEY) == "true"
            if is_in_doubt and (fault := readiness.key_fault(self.github, club.register.key_check)):
                raise fault
            for task in self.tasks:
                self.answering.answer(task)
            for tick in self.ticks:
                self._carry_out(tick)
            number = self.gms_issue.issue.number if self.gms_issue.issue else None
            operation = partial(referee_run, pages=self.pages, gms_issue=number, try_again=ticks.CHECK in self.handled)
            outcomes = perform.change(Club(self.root), self.clock, operation, "finishpost github referee")
        except GitHubFailed:
            raise
        except Exception as error:
            self._show_stoppage(refusal := as_refusal(error))
            return [*self.answering.log, Fault(refusal)]
        if not any(isinstance(one, Problem) and isinstance(one.refusal, GitHubFailed) for one in outcomes):
            self._show_club(outcomes)
        return [*self.answering.log, *outcomes]

    def _carry_out(self, tick: str) -> None:
        if tick in self.handled:
            return
        if _receipt(tick) not in Club(self.root).register.done:
            try:
                outcomes = self.answering.change(partial(ticks.carry_out, tick=tick), _receipt(tick), "A tick")
            except (GitHubFailed, GitFailed):
                raise
            except Refusal as refusal:
                self.news.append(f"Your tick did nothing. {self.wording.of_refusal(refusal)}")
            else:
                self.news += [
                    self.wording.of(one) for one in outcomes if isinstance(one, Problem | Caution) and is_public(one)
                ]
        self.handled.append(tick)

    def _show_club(self, outcomes: list[Outcome]) -> None:
        club, (judged,) = Club(self.root), (one for one in outcomes if isinstance(one, PullsJudged))
        refusals = [
            *(one.refusal for one in outcomes if isinstance(one, Problem | Caution) and is_public(one)),
            *(one.refusal for one in unheeded_files(Transaction(club, self.clock()), archive=True)),
            readiness.issues_fault(self.github),
            readiness.environment_fault(self.github),
        ]
        faults = [self.wording.of_refusal(refusal) for refusal in refusals if refusal]
        faults += [self.wording.of(one) for one in outcomes if isinstance(one, FinalWaits) and one.doubt]
        if any(isinstance(one, FileSetAside) and not one.stale for one in outcomes):
            where = f"Each player's own link, from {self.wording.key_page}, says whether it was theirs, and why."
            faults.append(f"A sealed order was set aside. {where}")
        self.news += judged.news
        race_named = cache(club.race)
        pulls = [placed(pull, race_named) for pull in judged.waiting if not pull.is_unsafe or pull.author.is_insider]
        page = Page.of(club, self.clock(), self.wording, pulls, sorted(set(faults)), self.answering.waiting)
        kept_back = {race.name for race in page.races if not race.over and spoiler_in(club, self.github, race)}
        page = replace(page, kept_back=kept_back)
        self._show(page.text(), page.needs())

    def _show_stoppage(self, refusal: Refusal) -> None:
        why = f"The referee has stopped, and can do nothing until this is put right. {self.wording.of_refusal(refusal)}"
        self._show(f"{why}\n\nOrders, tasks and ticks are safe meanwhile.\n\n{check_again(self.wording)}", [why])

    def _show(self, page: str, needs: list[str]) -> None:
        """The run's summary has it too, which is all that there is while issues are switched off."""
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            Path(summary).write_text(page, encoding="utf-8")
        if self.github.about["has_issues"]:
            self.gms_issue.write(page, needs, self.news, self.handled)


def _receipt(tick: str) -> str:
    return f"tick {digest(tick)}"
