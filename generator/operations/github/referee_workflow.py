"""The referee's own work in each run: taking in orders, playing what is due, and telling of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from urllib.parse import quote

from generator.club.club import Club
from generator.english import counted
from generator.github.api import GitHubFailed
from generator.github.issues import give
from generator.github.posts import as_markdown
from generator.github.publishing import keep_site_up, switch_schedule
from generator.github.pulls import Pull
from generator.github.readiness import Pages
from generator.github.soundness import Waiting, look_on_github, merge, placed
from generator.github.typed_orders import ANYONE_CAN_READ
from generator.github.verdicts import give_verdict, in_turn
from generator.github.workingcopy import WorkingCopy
from generator.operations.transaction import Transaction
from generator.operations.turns.resolve_turns import resolve
from generator.orders import inbox
from generator.outcomes import Caution, Fault, Outcome, Words, public, said
from generator.outcomes.orders import FileSetAside
from generator.outcomes.turns import TurnOpen
from generator.parsing.text import one_line
from generator.refusal import Refusal, Remedy

_MISPLACED = (":(glob,icase)race.y*ml", ":(glob,icase)*/race.y*ml", ":(glob,icase)*/*/race.y*ml", ":(exclude)games")


@public
class PullsJudged(Outcome, frozen=True):
    waiting: tuple[Pull, ...]
    accepted: int
    news: tuple[str, ...]
    """In Markdown, for a comment to the GM."""

    def words(self) -> Words:
        unsound = sum(bool(pull.fault) for pull in self.waiting)
        sound = len(self.waiting) - unsound + self.accepted
        yield f"Pull requests: {sound} sound, {unsound} not, {self.accepted} accepted."


def referee_run(tx: Transaction, pages: Pages, gms_issue: int | None, *, try_again: bool = False) -> list[Outcome]:
    """With `try_again`, publishing is started even if it has failed too often."""
    club = tx.club
    assert isinstance(club, WorkingCopy)
    if not club.register.sealed:
        club.require_private()
    found = look_on_github(club, tx.now)
    may_accept = club.register.sealed and club.settings.accept_orders
    left = [pull for pull in found.pulls if not (may_accept and not pull.fault and merge(club, pull))]
    outcomes = [_if_public(club, found, one) for one in resolve(tx, hold=replace(found, pulls=left).hold)]
    publish = partial(_publish, club, tx.now, pages, try_again=try_again)
    tx.errands.append(partial(_errands, club, found, publish, gms_issue))
    if found.unlisted:
        return [
            *outcomes,
            Fault(GitHubFailed(f"no turn was looked at: pull requests cannot be listed ({found.unlisted}).")),
        ]
    taken = sum(answer.taken for answer in found.answers)
    news = tuple(f"{as_markdown(name)} has been taken in. {ANYONE_CAN_READ}" for name in found.typed.taken)
    return [
        *([said(f"Took the orders in {counted(taken, 'issue')}.", public=True)] if found.answers else []),
        PullsJudged(tuple(left), len(found.pulls) - len(left), news),
        *outcomes,
        *map(Caution, _whatever_else_is_wrong(club, pages, found, outcomes)),
    ]


def _if_public(club: WorkingCopy, found: Waiting, outcome: Outcome) -> Outcome:
    """Why a file was set aside is no secret if anyone who can read the answer can read the file."""
    if not (isinstance(outcome, FileSetAside) and club.branch):
        return outcome
    name = inbox.file_of(outcome.refusal.file or "").removeprefix("orders/")
    if name in club.branch.irregular or (name in club.branch.files and not inbox.is_sealed(club.branch.files[name])):
        why = found.typed.set_aside.get(name, outcome.refusal)
        way_out = why.remedy if why.remedy and why.remedy.step == "file account" else club.page_to_delete(name)
        return Caution(Refusal(f"set aside: {why.reason}", why.file, why.line, way_out))
    if name not in club.branch.files and (club.home / "orders" / name).is_file():
        return said("An order on the branch `main` was not read.", public=True)
    return outcome


def _whatever_else_is_wrong(
    club: WorkingCopy, pages: Pages, found: Waiting, outcomes: list[Outcome]
) -> Iterator[Refusal]:
    for turn in outcomes:
        if isinstance(turn, TurnOpen) and turn.held and turn.held.obstacle and turn.race not in found.obstacles:
            yield Refusal(turn.held.obstacle, remedy=turn.held.way_out)
    if pages.fault:
        yield pages.fault
    for path in club.git.names("ls-tree", "-r", "--name-only", "-z", club.base, "orders")[:1]:
        reason = "is on the branch `main`. Orders are read from the branch `orders`, so add it there, and delete this."
        yield Refusal(
            reason, one_line(path), remedy=Remedy("open on github", value=f"{club.github.repository}/tree/main/orders")
        )
    for path in club.tree.names("ls-files", "-z", "--", *_MISPLACED)[:1]:
        reason = "is not read here. To start a race with it, rename it games/NAME/race.yaml, with the race's own name."
        page = f"{club.github.repository}/edit/main/{quote(path, errors='replace')}"
        yield Refusal(reason, one_line(path), remedy=Remedy("open on github", value=page))


def _errands(
    club: WorkingCopy, found: Waiting, publish: Callable[[], list[Outcome]], gms_issue: int | None
) -> list[Outcome]:
    """Each is made good by the next run if it fails in this one."""
    race_named = cache(Club(club.home).race)
    errands: list[Callable[[], list[Outcome] | None]] = [
        publish,
        *(partial(give, club.github, answer) for answer in found.answers),
        *(partial(give_verdict, club, placed(pull, race_named), gms_issue) for pull in in_turn(found.pulls)),
    ]
    outcomes: list[Outcome] = []
    for errand in errands:
        try:
            outcomes += errand() or []
        except GitHubFailed as failure:
            outcomes.append(Fault(GitHubFailed(f"{failure.reason}. The next run will try again.")))
            if failure.is_rate_limit:
                break
    return outcomes


def _publish(club: WorkingCopy, now: datetime, pages: Pages, *, try_again: bool) -> list[Outcome]:
    """A turn is announced once the site shows it, and the schedule stays on until then."""
    github, pushed = club.github, Club(club.home)
    site = keep_site_up(github, str(club.main_tip), pages, try_again=try_again)
    outcomes: list[Outcome] = [Caution(site.fault)] if site.fault else [said(site.in_words, public=True)]
    if site.is_shown:
        from generator.github.announcing import announce  # The run that plays a turn is quicker without it.

        posts = announce(pushed, github, club.open_issues, now)
        outcomes.append(said(f"Made {counted(posts, 'announcement')}.", public=True))
    if (is_running := any(pushed.running())) or not site.is_on_its_way:
        switch_schedule(github, on=is_running)
    return outcomes
