"""Telling a pull request whether it is sound, as a status and a comment."""

from collections.abc import Iterable

from generator.github.posts import as_markdown, comment, digest, markers_on
from generator.github.pulls import Pull
from generator.github.typed_orders import ANYONE_CAN_READ
from generator.github.workingcopy import WorkingCopy
from generator.github.writers import MOST_STRANGERS

CONTEXT = "finishpost/orders"


def in_turn(pulls: Iterable[Pull]) -> list[Pull]:
    """Those to answer in this run: all that are sound or an insider's, and the newest few of the rest."""
    first = [pull for pull in pulls if not pull.fault or pull.author.is_insider]
    return first + [pull for pull in pulls if pull not in first][::-1][:MOST_STRANGERS]


def give_verdict(club: WorkingCopy, pull: Pull, gms_issue: int | None) -> None:
    """The status comes last, and says that the rest was done. GitHub allows a commit only 1,000 of them."""
    github = club.github
    said = f"Do not merge: {pull.fault}." if pull.fault else "Sound: it only adds a member's orders."
    status = {"context": CONTEXT, "state": "failure" if pull.fault else "success", "description": said}
    closing = pull.is_unsafe and not club.writers.include(pull.author.account.login)
    posted = github.call("GET", f"commits/{pull.head}/status")["statuses"]
    is_marked = any(status.items() <= old.items() for old in posted)
    if is_marked and not closing:
        return
    if (marker := f"verdict {pull.head} {digest(said)}") not in markers_on(github, pull.number):
        comment(github, pull.number, _in_words(club, pull, gms_issue, closing=closing), marker)
    if not is_marked:
        github.call("POST", f"statuses/{pull.head}", status)
    if closing:  # Then there is no Merge button to press by mistake.
        github.call("PATCH", f"pulls/{pull.number}", {"state": "closed"})


def _in_words(club: WorkingCopy, pull: Pull, gms_issue: int | None, *, closing: bool) -> str:
    if pull.fault is None:
        lines = [f"**Sound**, as of commit {pull.head}: it only adds a member's orders."]
        lines += [ANYONE_CAN_READ] if pull.is_typed else []
        if pull.head in club.merged:
            return "\n\n".join([*lines, "It has been accepted."])
        if pull.is_too_late:
            return "\n\n".join([*lines, "But its turn has been played, so it changes nothing. It can be closed."])
        where = f"the GM's issue (#{gms_issue})" if gms_issue else "the GM's issue"
        afresh = f"GM: merge it if that is still its last commit. Or tick it in {where}, which checks it afresh."
        return "\n\n".join([*lines, afresh])
    lines = [f"**Do not merge**, as of commit {pull.head}: {pull.fault}."]
    if pull.detail:
        where = f"Line {pull.detail.line}: " if pull.detail.line else ""
        lines.append(as_markdown(where + pull.detail.reason))
    by_hand = f"https://github.com/{club.github.repository}/new/orders"
    how = f"To send an order, use your personal link, or [add one file, `RACE/NAME.yaml`, to `orders`]({by_hand})."
    return "\n\n".join([*lines, f"{'It has been closed. ' if closing else ''}{how}"])
