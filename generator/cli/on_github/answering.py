"""Doing one task, and answering it. Each has a transaction and a push of its own."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from generator.cli.on_github.reading import Request, read_task
from generator.cli.on_github.wording import Wording
from generator.club.club import Club, Remote
from generator.github.api import GitHub, GitHubFailed
from generator.github.git import GitFailed
from generator.github.posts import digest
from generator.github.tasks import Task
from generator.github.workingcopy import WorkingCopy
from generator.github.writers import Writers
from generator.operations import perform
from generator.operations.github import public_corrections
from generator.operations.transaction import Operation, Transaction
from generator.outcomes import Outcome, Problem, is_public, nothing_done, said
from generator.outcomes.turns import TurnOpen
from generator.refusal import Refusal, as_refusal

_TO_GO_AHEAD = "This waits for you. Read what it would do, above, and tick **Go ahead**. Or close it, to do nothing."
_AGAIN = "Nothing was done. To try again, edit this issue: tap ⋯, and then Edit. Or close it."
_START_AGAIN = (
    "Nothing was done. If the slip is in this task, edit it: tap ⋯, and then Edit. "
    "If it is in GitHub's settings, put it right, and tick \"Check again\" in the GM's issue."
)


@dataclass
class Answering:
    root: Path
    clock: Callable[[], datetime]
    github: GitHub
    writers: Writers
    wording: Wording
    outstanding: Collection[str]
    """The open tasks and ticked boxes. Only their receipts need be kept."""
    waiting: list[int] = field(default_factory=list)
    """The tasks that now wait for the GM."""
    log: list[Outcome] = field(default_factory=list)

    def answer(self, task: Task) -> None:
        """If GitHub fails, the task stays in the queue, and so do those after it."""
        is_a_club = Club(self.root).register.github is not None
        if task.state == "done":
            task.finish(self.github, "This task has been done.")
        elif task.state == "previewed" or (task.state == "refused" and (is_a_club or not _is_the_start(task))):
            self.waiting.append(task.number)
        else:
            try:
                fate = self._try(task, is_a_club=is_a_club)
            except (GitHubFailed, GitFailed):
                raise
            except Exception as error:
                again = _AGAIN if is_a_club or not _is_the_start(task) else _START_AGAIN
                task.refuse(self.github, f"{self.wording.of_refusal(as_refusal(error))}\n\n{again}")
                fate = "refused"
            self.waiting += [] if fate == "done" else [task.number]
            self.log.append(said(f"Task #{task.number}: {fate}.", public=True))

    def _try(self, task: Task, *, is_a_club: bool) -> str:
        if not self.writers.stand_behind(task.edit):
            raise Refusal("someone who is not the GM has edited this task. Check every line of it.")
        request = read_task(task.text)
        if not is_a_club and request.task not in ("start", "check"):
            raise Refusal("this is not a club yet. The GM's issue has the steps to start it.")
        if request.task == "check":
            task.finish(self.github, "The GM's issue will be up to date in a moment.")
            return "done"
        operation = (
            public_corrections.guarded(request.operation, request.given)
            if request.task == "correct"
            else request.operation
        )
        if request.offer.is_previewed:
            facts = _facts(Club(self.root), request)
            if not task.was_ticked_for(facts):
                moved_on = "The race has moved on since you were shown this. " if task.state == "ticked" else ""
                task.preview(self.github, self._preview(request, operation), facts, moved_on + _TO_GO_AHEAD)
                return "previewed"
        outcomes = self.change(operation, task.receipt, f"Task {task.number}: {request.task}", is_a_task=True)
        links = [f"Personal links are on {self.wording.key_page}."] if request.offer.may_give_links else []
        task.finish(
            self.github, "\n\n".join(["Done. The site will show it in a few minutes.", *self._told(outcomes), *links])
        )
        return "done"

    def change(self, operation: Operation, receipt: str, message: str, *, is_a_task: bool = False) -> list[Outcome]:
        """The commit that makes the change also has its receipt. If nothing is done, it is refused."""

        def with_receipt(tx: Transaction) -> list[Outcome]:
            assert isinstance(tx.club, WorkingCopy)
            tx.club.is_doing_a_task = is_a_task
            outcomes = operation(tx)
            kept = (old for old in tx.club.register.done if " ".join(old.split()[:2]) in self.outstanding)
            tx.club.update_register(done=(*kept, receipt))
            return outcomes

        home = Club(self.root)
        founding = None if home.register.github else Remote(self.github.repository, takes_orders=True)
        return _unless_refused(perform.change(home, self.clock, with_receipt, message, founding))

    def _preview(self, request: Request, operation: Operation) -> str:
        def try_it(tx: Transaction) -> list[Outcome]:
            if request.task == "correct" and (warning := public_corrections.instead_of_a_preview(tx, request.given)):
                return warning
            # Who would then be waited for depends on whether their waiting orders would still be legal.
            return [one for one in operation(tx) if not isinstance(one, TurnOpen)]

        outcomes = _unless_refused(perform.look(Club(self.root), self.clock, try_it))
        return "\n\n".join(["**Nothing has been done yet.** If you go ahead:", *self._told(outcomes)])

    def _told(self, outcomes: Iterable[Outcome]) -> list[str]:
        lines = [self.wording.of(outcome) for outcome in outcomes if is_public(outcome)]
        return ["\n".join(f"* {line}" for line in lines)] if lines else []


def _unless_refused(outcomes: list[Outcome]) -> list[Outcome]:
    if nothing_done(outcomes):
        refusals = (one.refusal for one in outcomes if isinstance(one, Problem) and is_public(one))
        raise next(refusals, Refusal("it was refused, for a reason that is secret."))
    return outcomes


def _is_the_start(task: Task) -> bool:
    try:
        return read_task(task.text).task == "start"
    except Refusal:
        return False


def _facts(club: Club, request: Request) -> str:
    """What a preview was drawn from. If any of it changes, the GM is shown a new one."""
    if "race" in request.given:
        races = [club.race(request.given["race"])]
    else:
        races, _ = club.readable(club.meeting(request.given["name"]).races if "name" in request.given else ())
    return digest([(race.start.id, race.edition, len(race.records), race.over, race.holders()) for race in races])
