"""Judging pull requests: which are sound, which hold a turn, and merging them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from generator.club.club import Club
from generator.disciplines import turn_number
from generator.github.api import GitHubFailed
from generator.github.pulls import Pull, open_pulls
from generator.github.workingcopy import WorkingCopy
from generator.post import inbox
from generator.referee.letters import Letter, open_letter
from generator.referee.postbag import Postbag
from generator.referee.resolve import Hold, Outcome, Request, resolve
from generator.referee.sitting import Sitting
from generator.typed.refusal import Refusal, listed


def judged_pulls(club: WorkingCopy, now: datetime) -> list[Pull]:
    """Soundness says nothing of whether an order is legal, since that would be public."""
    pulls = open_pulls(club.github, club.git, club.branch) if club.branch else []
    sittings: dict[str, Sitting] = {}
    for index, pull in enumerate(pulls):
        try:
            for path, data in pull.files.items():
                race = path.partition("/")[0]
                if race not in sittings:
                    sittings[race] = Sitting(club, race, now, dry=True)
                _letter(sittings[race], path, data)
        except Refusal:
            fault = "one of its files is not a member's order for that race"
            if club.register.sealed and not all(map(inbox.is_sealed, pull.files.values())):
                fault = "one of its files is not sealed, so anyone can read it. Order with your personal link"
            pulls[index] = replace(pull, fault=fault)
    return pulls


def _letter(sitting: Sitting, path: str, data: bytes) -> Letter:
    fields = inbox.arrival(f"orders/{path}", data).content
    if isinstance(fields, Refusal):
        raise fields
    letter = open_letter(sitting, fields, sitting.now)
    if letter.by_gm:
        raise Refusal("the GM's orders do not come by pull request.")
    return letter


def holding(pulls: Sequence[Pull]) -> Hold:
    def hold(sitting: Sitting, bag: Postbag) -> str | None:
        deadline = sitting.race.deadline
        timely = [pull for pull in pulls if not pull.fault and (deadline is None or pull.opened < deadline)]
        numbers = [f"#{pull.number}" for pull in timely if _has_new_order(sitting, bag, pull)]
        return (
            f"pull request {listed(numbers)} has an order for it that awaits `finishpost accept`" if numbers else None
        )

    return hold


def _has_new_order(sitting: Sitting, bag: Postbag, pull: Pull) -> bool:
    race = sitting.race
    for path, data in pull.files.items():
        if path.partition("/")[0] != race.name:
            continue
        try:
            letter = _letter(sitting, path, data)
        except Refusal:
            continue
        if turn_number(race, letter.turn) == race.open_turn:
            seen = [old.written for old, _ in bag.legal.get(letter.lane, [])]
            refused = [aside.at for aside in bag.aside if aside.lane == letter.lane and letter.sealed]
            if all(letter.written > written for written in seen) and letter.written not in refused:
                return True
    return False


def merge(club: WorkingCopy, pull: Pull) -> bool:
    """Merge exactly the commit that was judged, and only into `orders`. GitHub then shows it as merged."""
    if any((club.inbox / path).exists() for path in pull.files):
        return False  # Another has just taken the name.
    for path, data in pull.files.items():
        (club.inbox / path).parent.mkdir(exist_ok=True)
        (club.inbox / path).write_bytes(data)
    club.merged.append(pull.head)
    return True


def look_at_pulls(club: Club, now: datetime) -> tuple[list[Pull], str | None]:
    """The judged pull requests, or why they cannot be listed."""
    try:
        return judged_pulls(club, now) if isinstance(club, WorkingCopy) else [], None
    except GitHubFailed as failure:
        return [], f"pull requests cannot be listed ({failure.reason}), so only --close resolves it"


def hold_for(club: Club, now: datetime) -> Hold:
    pulls, blind = look_at_pulls(club, now)
    return (lambda *_: blind) if blind else holding(pulls)


def resolve_with_pulls(club: Club, now: datetime, request: Request) -> Outcome:
    pulls, blind = look_at_pulls(club, now)
    return resolve(club, now, replace(request, blind=blind), None if blind else holding(pulls))


def accept(club: Club, now: datetime, numbers: Sequence[int], *, discreet: bool) -> Outcome:
    """With no numbers, every sound pull request. What is then due is resolved, as after GitHub's own button."""
    if not (isinstance(club, WorkingCopy) and club.branch):
        raise Refusal("this club takes no pull requests. See `finishpost github setup --help`.")
    pulls = {pull.number: pull for pull in judged_pulls(club, now)}
    outcome = Outcome([] if pulls or numbers else ["No pull request is waiting."])
    for number in dict.fromkeys(numbers or pulls):
        pull = pulls.get(number)
        if pull and not pull.fault and merge(club, pull):
            outcome.lines.append(f"Accepted pull request #{number}.")
            del pulls[number]
            continue
        why = "it is not an open pull request to `orders`" if not pull else pull.fault or "its file's name is taken"
        if numbers:
            outcome.problems.append(Refusal(f"#{number} was not accepted: {why}."))
        else:
            outcome.lines.append(f"Left pull request #{number}: {why}. Close it on GitHub.")
    resolved = resolve(club, now, Request(discreet=discreet), holding(list(pulls.values())))
    return Outcome(outcome.lines + resolved.lines, outcome.problems + resolved.problems)
