"""Merging sound pull requests."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from generator.club.club import Club
from generator.github.check import workflow_faults
from generator.github.soundness import all_that_waits, merge
from generator.github.workingcopy import WorkingCopy
from generator.operations.transaction import Transaction
from generator.operations.turns.resolve_turns import resolve
from generator.outcomes import Caution, Fault, Outcome, said
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy

_NONE_WAITS = said("No pull request is waiting.", public=True)


def accept(tx: Transaction, numbers: Sequence[int], left_unseen: Collection[str] | None = None) -> list[Outcome]:
    """With no numbers, every sound pull request. What is then due is resolved, as after GitHub's own button."""
    club = _taking_pulls(tx.club)
    found = all_that_waits(club, tx.now)
    pulls = {pull.number: pull for pull in found.pulls}
    outcomes: list[Outcome] = [] if pulls or numbers else [_NONE_WAITS]
    for number in dict.fromkeys(numbers or pulls):
        pull = pulls.get(number)
        if pull and not pull.fault and merge(club, pull):
            outcomes.append(said(f"Accepted pull request #{number}.", public=True))
            del pulls[number]
            continue
        why = "it is not an open pull request to `orders`" if not pull else pull.fault or "its file's name is taken"
        refusal = Refusal(f"#{number} was not accepted: {why}.")
        if len(numbers) == 1:
            raise refusal
        outcomes.append(Fault(refusal) if numbers else _left(number, why))
    if numbers and not club.merged:
        return outcomes
    return outcomes + resolve(tx, hold=replace(found, pulls=list(pulls.values())).hold, left_unseen=left_unseen)


def list_pulls(tx: Transaction) -> list[Outcome]:
    """Each race's status then says whether one of them holds its turn."""
    found = all_that_waits(club := _taking_pulls(tx.club), tx.now)

    def note(sitting: Sitting) -> list[Outcome]:
        if not sitting.race.over:
            sitting.waiting_for_gm = bool((held := found.hold(sitting, sort_post(sitting))) and held.pulls)
        return []

    sound = "Pull request #{} is sound: it only adds a member's orders."
    listed = [
        _left(pull.number, pull.fault) if pull.fault else said(sound.format(pull.number), Remedy("accept"), public=True)
        for pull in found.pulls
    ]
    failing = map(Caution, workflow_faults(club))
    return [*(listed or [_NONE_WAITS]), *failing, *tx.each(tx.club.running(), note, Caution)]


def _left(number: int, why: str) -> Outcome:
    return said(f"Left pull request #{number}: {why}. Close it on GitHub.", public=True)


def _taking_pulls(club: Club) -> WorkingCopy:
    if not (isinstance(club, WorkingCopy) and club.branch):
        raise Refusal("this club takes no pull requests.", remedy=Remedy("set up github", value="OWNER/NAME"))
    return club
