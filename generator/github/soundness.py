"""Judging pull requests: which are sound, which hold a turn, and merging them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from generator.club.club import Club
from generator.disciplines import turn_number
from generator.disciplines.fit import checked
from generator.github.api import GitHubFailed
from generator.github.issues import Issue, take_issues
from generator.github.ordersbranch import Files
from generator.github.pulls import Pull, open_pulls
from generator.github.workingcopy import WorkingCopy
from generator.orders import inbox
from generator.orders.orderfile import Fields
from generator.outcomes.turns import Held
from generator.parsing.text import fold
from generator.referee.letters import Letter, open_letter
from generator.referee.postbag import Postbag
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy


@dataclass(frozen=True)
class Waiting:
    """The open pull requests, judged."""

    pulls: Sequence[Pull] = ()
    unlisted: str | None = None
    """Why they, or the issues, cannot be listed."""
    issues: Sequence[Issue] = ()
    """Their orders are in the inbox already, so none holds a turn."""
    way_out: Remedy | None = None

    def hold(self, sitting: Sitting, bag: Postbag) -> Held | None:
        deadline = sitting.race.deadline
        timely = [pull for pull in self.pulls if not pull.fault and (deadline is None or pull.opened < deadline)]
        numbers = tuple(pull.number for pull in timely if _has_new_order(sitting, bag, pull))
        return Held(numbers, self.unlisted, way_out=self.way_out) if numbers or self.unlisted else None


def look_at_pulls(club: Club, now: datetime) -> Waiting:
    """Orders that have come as issues are taken in on the way, so that no turn closes without them."""
    if not isinstance(club, WorkingCopy):
        return Waiting()
    try:
        return Waiting(judged_pulls(club, now), issues=take_issues(club, now))
    except GitHubFailed as failure:
        return Waiting(unlisted=failure.reason, way_out=failure.remedy)


def judged_pulls(club: WorkingCopy, now: datetime) -> list[Pull]:
    """Soundness says nothing of whether an order is legal, since that would be public."""
    pulls = open_pulls(club.github, club.git, club.branch) if club.branch else []
    sittings: dict[str, Sitting] = {}
    for index, pull in enumerate(pulls):
        try:
            for race, fields in orders_in(pull.files):
                if race not in sittings:
                    sittings[race] = Sitting(club, checked(club.race(race)), now)
                _letter(sittings[race], fields)
        except Refusal:
            fault = "one of its files is not a member's order for that race"
            if club.register.sealed and not all(map(inbox.is_sealed, pull.files.values())):
                fault = "one of its files is not sealed, so anyone can read it. Order with your personal link"
            pulls[index] = replace(pull, fault=fault)
    return pulls


def orders_in(files: Files) -> Iterator[tuple[str, Fields]]:
    """Each with its race: that of its folder, or for a file at the top the one that it names."""
    for path, data in files.items():
        for arrival in inbox.arrivals_in(f"orders/{path}", data):
            if isinstance(fields := arrival.content, Refusal):
                raise fields
            named = fold(fields["race"].text()) if "race" in fields else ""
            yield path.partition("/")[0] if "/" in path else named, fields


def _letter(sitting: Sitting, fields: Fields) -> Letter:
    letter = open_letter(sitting, fields, sitting.now)
    if letter.by_gm:
        raise Refusal("the GM's orders do not come by pull request.")
    return letter


def _has_new_order(sitting: Sitting, bag: Postbag, pull: Pull) -> bool:
    race = sitting.race
    for name, fields in orders_in(pull.files):
        if name != race.name:
            continue
        try:
            letter = _letter(sitting, fields)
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
