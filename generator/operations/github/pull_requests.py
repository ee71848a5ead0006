"""Merging sound pull requests."""

from collections.abc import Collection, Sequence

from generator.club.club import Club
from generator.github.check import workflow_faults
from generator.github.issues import take_issues
from generator.github.soundness import Waiting, judged_pulls, merge
from generator.github.workingcopy import WorkingCopy
from generator.operations.transaction import Transaction
from generator.operations.turns.resolve_turns import resolve
from generator.outcomes import Caution, Fault, Outcome
from generator.outcomes.github import NoPullWaiting, PullAccepted, PullLeft, PullSound
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy


def accept(tx: Transaction, numbers: Sequence[int], left_unseen: Collection[str] | None = None) -> list[Outcome]:
    """With no numbers, every sound pull request. What is then due is resolved, as after GitHub's own button."""
    club = _taking_pulls(tx.club)
    take_issues(club, tx.now)
    pulls = {pull.number: pull for pull in judged_pulls(club, tx.now)}
    outcomes: list[Outcome] = [] if pulls or numbers else [NoPullWaiting()]
    for number in dict.fromkeys(numbers or pulls):
        pull = pulls.get(number)
        if pull and not pull.fault and merge(club, pull):
            outcomes.append(PullAccepted(number))
            del pulls[number]
            continue
        why = "it is not an open pull request to `orders`" if not pull else pull.fault or "its file's name is taken"
        refusal = Refusal(f"#{number} was not accepted: {why}.")
        if len(numbers) == 1:
            raise refusal
        outcomes.append(Fault(refusal) if numbers else PullLeft(number, why))
    if numbers and not club.merged:
        return outcomes
    return outcomes + resolve(tx, hold=Waiting(list(pulls.values())).hold, left_unseen=left_unseen)


def list_pulls(tx: Transaction) -> list[Outcome]:
    """Each race's status then says whether one of them holds its turn."""
    take_issues(club := _taking_pulls(tx.club), tx.now)
    pulls = judged_pulls(club, tx.now)

    def note(sitting: Sitting) -> list[Outcome]:
        if not sitting.race.over:
            sitting.waiting_for_gm = Waiting(pulls).hold(sitting, sort_post(sitting)) is not None
        return []

    listed: list[Outcome] = [
        PullLeft(pull.number, pull.fault) if pull.fault else PullSound(pull.number) for pull in pulls
    ]
    failing = map(Caution, workflow_faults(club))
    return [*(listed or [NoPullWaiting()]), *failing, *tx.each(tx.club.running(), note, Caution)]


def _taking_pulls(club: Club) -> WorkingCopy:
    if not (isinstance(club, WorkingCopy) and club.branch):
        raise Refusal("this club takes no pull requests.", remedy=Remedy("set up github", value="OWNER/NAME"))
    return club
