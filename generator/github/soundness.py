"""All that waits on GitHub: which pull requests are sound, what holds a turn, and merging."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from generator.club.club import Club
from generator.club.race import Race
from generator.disciplines import has_gone_by, turn_number
from generator.github.api import GitHubFailed
from generator.github.issues import Answer, take_issues
from generator.github.ordersbranch import Files
from generator.github.pulls import Pull, open_pulls
from generator.github.senders import A_SECOND, Sender
from generator.github.tasks import Task, open_tasks
from generator.github.typed_orders import Sittings, TypedFiles, Untraced, put_in_inbox, sealed_copies, take_typed_files
from generator.github.workingcopy import WorkingCopy
from generator.orders import inbox
from generator.orders.orderfile import Fields
from generator.outcomes.turns import Held
from generator.parsing.text import fold
from generator.referee.letters import Lapsed, open_letter
from generator.referee.postbag import Postbag
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy


@dataclass(frozen=True)
class Waiting:
    pulls: Sequence[Pull] = ()
    unlisted: str | None = None
    """Why pull requests, or issues, cannot be listed."""
    answers: Sequence[Answer] = ()
    """To the issues. Their orders are in the inbox already, so none holds a turn."""
    typed: TypedFiles = field(default_factory=TypedFiles)
    obstacles: Mapping[str, Refusal] = field(default_factory=dict)
    """By race, anything else that holds its turn."""
    way_out: Remedy | None = None

    def hold(self, sitting: Sitting, bag: Postbag) -> Held | None:
        race = sitting.race
        if self.unlisted:
            return Held(unlisted=self.unlisted, way_out=self.way_out)
        timely = [pull for pull in self.pulls if is_timely(pull, race.deadline)]
        numbers = tuple(pull.number for pull in timely if _has_new_order(sitting, bag, pull))
        if obstacle := self.obstacles.get(race.name) or sitting.club.spoiler_in(race):
            return Held(numbers, obstacle=obstacle.reason, way_out=obstacle.remedy)
        return Held(numbers) if numbers else None


def is_timely(pull: Pull, deadline: datetime | None) -> bool:
    return not pull.fault and (deadline is None or pull.opened < deadline)


def look_on_github(club: Club, now: datetime) -> Waiting:
    if not isinstance(club, WorkingCopy):
        return Waiting()
    try:
        return all_that_waits(club, now)
    except GitHubFailed as failure:
        return Waiting(unlisted=failure.reason, way_out=failure.remedy)


def all_that_waits(club: WorkingCopy, now: datetime) -> Waiting:
    """Orders that have come as issues, or typed, are taken in on the way, so that no turn closes without them."""
    if not club.branch:
        return Waiting()
    sittings = Sittings(club, now)
    pulls = [_judged(sittings, pull) for pull in open_pulls(club, club.branch, now)]
    answers, typed = take_issues(sittings), take_typed_files(sittings)
    obstacles = _held_by_tasks(club)
    for name, refusal in typed.set_aside.items():
        if isinstance(refusal, Untraced):
            reason = f"GitHub does not say who sent the typed order {name}. Delete that file, and send it afresh."
            obstacles[refusal.race] = Refusal(reason, remedy=club.page_to_delete(name))
    return Waiting(pulls, answers=answers, typed=typed, obstacles=obstacles)


def _held_by_tasks(club: WorkingCopy) -> dict[str, Refusal]:
    """Tasks are done in the order that they came, so a later one holds nothing up for an earlier."""
    if club.is_doing_a_task:
        return {}
    held = {}
    for task in open_tasks(club.github, club.open_issues, club.writers, club.register.done):
        for race in _races_of(club, task) if task.state in ("new", "ticked") else ():
            way_out = Remedy("open on github", value=f"{club.github.repository}/issues/{task.number}")
            held[race] = Refusal(f"the referee has yet to try task #{task.number}.", remedy=way_out)
    return held


def _races_of(club: Club, task: Task) -> list[str]:
    lines = re.findall(r"(?im)^[^\w\n]*+(?:race|turns?|meeting)[^\w\n:：]*+[:：](.*)", task.text)
    named = set(re.findall(r"[\w-]+", fold(" ".join(lines))))
    named.update(race for meeting in club.meetings() if meeting.name in named for race in meeting.races)
    return [race for race in club.running() if race in named]


def _judged(sittings: Sittings, pull: Pull) -> Pull:
    """Soundness says nothing of whether an order is legal, since that would be public."""
    club, files = sittings.club, dict(pull.files)
    typed = [name for name, data in files.items() if club.register.sealed and not inbox.is_sealed(data)]
    try:
        for name in typed:
            files |= sealed_copies(sittings, name, files.pop(name), lambda: Sender(pull.author, pull.came))
    except GitHubFailed:
        raise
    except Refusal as refusal:
        return replace(pull, fault="one of its files is typed, and cannot count", detail=refusal)
    orders = []
    try:
        for name, race, fields in _orders_in(files):
            letter = open_letter(sittings[race], fields, sittings.now)
            if letter.by_gm and name in pull.files:
                raise Refusal("the GM's orders do not come by pull request.")
            orders.append((race, letter.turn, letter.lane))
    except Lapsed:
        return replace(pull, fault="one of its orders lapsed when a turn was reopened, and must be sent again")
    except Refusal:
        return replace(pull, fault="one of its files is not a member's order for that race")
    pull = replace(pull, files=files, is_typed=bool(typed), written_for=tuple(orders))
    return placed(pull, lambda name: sittings[name].race)


def placed(pull: Pull, race_named: Callable[[str], Race]) -> Pull:
    """Set against the turns that are open now. Playing a turn changes which of its orders are for one."""
    orders = [(race_named(name), turn, lane) for name, turn, lane in pull.written_for]
    return replace(
        pull,
        orders=tuple((race.name, lane) for race, turn, lane in orders if turn_number(race, turn) == race.open_turn),
        is_too_late=bool(orders) and all(race.over or has_gone_by(race, turn) for race, turn, _ in orders),
    )


def _orders_in(files: Files) -> Iterator[tuple[str, str, Fields]]:
    """Each with its file and its race: that of its folder, or for a file at the top the one that it names."""
    for path, data in files.items():
        for arrival in inbox.arrivals_in(f"orders/{path}", data):
            if isinstance(fields := arrival.content, Refusal):
                raise fields
            named = fold(fields["race"].text()) if "race" in fields else ""
            yield path, path.partition("/")[0] if "/" in path else named, fields


def _has_new_order(sitting: Sitting, bag: Postbag, pull: Pull) -> bool:
    race = sitting.race
    for _, name, fields in _orders_in(pull.files):
        if name != race.name:
            continue
        try:
            letter = open_letter(sitting, fields, min(pull.came + A_SECOND, sitting.now))
        except Refusal:
            continue
        if turn_number(race, letter.turn) == race.open_turn:
            seen = [old for old, _ in bag.legal.get(letter.lane, [])]
            refused = [aside.at for aside in bag.aside if aside.lane == letter.lane and letter.sealed]
            is_later = all(letter.written >= old.written and letter.stated != old.stated for old in seen)
            if is_later and letter.written not in refused:
                return True
    return False


def merge(club: WorkingCopy, pull: Pull) -> bool:
    """Merge exactly the commit that was judged, and only into `orders`. GitHub then shows it as merged."""
    if not pull.is_typed and any((club.inbox / path).exists() for path in pull.files):
        return False  # Another has just taken the name.
    put_in_inbox(club, pull.files, pull.came)
    club.merged.append(pull.head)
    return True
