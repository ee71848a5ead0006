"""Where a race stands, and what resolving did."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.english import listed, turn_or_start
from generator.outcomes import RACE, Outcome, Words, public, said, when
from generator.outcomes.orders import Why
from generator.refusal import Remedy

_CLOSED = {"orders": "all orders were in", "deadline": "its deadline had passed"}


DRY_RUN = said("This was a dry run: nothing was written.", public=True)


class Held(Struct, frozen=True):
    """What outside the inbox keeps a turn from falling due."""

    pulls: tuple[int, ...] = ()
    unlisted: str | None = None
    """Why pull requests cannot be listed. One of them might hold a revision."""
    mail: bool = False
    """A message waits in the in-tray."""
    unfetched: bool = False
    """The club has a mailbox, which has not been looked in lately."""
    obstacle: str | None = None
    """Anything else on GitHub, in a sentence."""
    way_out: Remedy | None = None
    """From the obstacle, or for when pull requests cannot be listed."""


Wait = Literal["orders", "reopened", "paused", "held", "due", "gm", "nobody in"]


@public
class TurnOpen(Outcome, frozen=True):
    race: str
    turn: int
    stage: str
    wait: Wait
    missing: tuple[str, ...]
    deadline: datetime | None
    held: Held | None

    def words(self) -> Words:
        title, close = f"turn {self.turn} ({self.stage})", Remedy("close turn", self.race, self.turn)
        missing = f" Waiting for {listed(self.missing)}." if self.missing else ""
        deadline, held = deadline_in_words(self.deadline), self.held or Held()
        match self.wait:
            case "reopened":
                yield f"{self.race}: {title} is reopened. It waits for you, and only you can replace an order."
                yield close
            case "paused":
                yield f"{self.race}: paused at {title}.{missing}"
            case "held" if held.obstacle:
                yield f"{self.race}: {title} cannot fall due: {held.obstacle}{missing}{deadline}"
                yield from [held.way_out] if held.way_out else []
            case "held" if held.pulls:
                yield f"{self.race}: {title} cannot fall due: {pulls_in_words(held.pulls)}.{missing}{deadline}"
                yield Remedy("accept")
            case "held" if held.mail:
                yield f"{self.race}: {title} cannot fall due: it waits for the GM.{missing}{deadline}"
                yield Remedy("see tray")
            case "held" if held.unfetched:
                yield f"{self.race}: {title} is due once the GM has fetched the mail.{missing}{deadline}"
                yield Remedy("fetch mail")
            case "held" if not held.unlisted:
                yield f"{self.race}: {title} cannot fall due: an order for it waits for you.{missing}{deadline}"
            case "held":
                why = f"pull requests cannot be listed ({held.unlisted}), nor can issues, and either may hold an order"
                yield f"{self.race}: {title} cannot fall due: {why}.{missing}{deadline}"
                yield held.way_out or Remedy("check github")
                yield close
            case "due":
                yield f"{self.race}: {title} is due.{missing}"
                yield Remedy("resolve")
            case "gm":
                yield f"{self.race}: {title} is open.{missing}{deadline} It waits for you."
                yield close
            case "nobody in":
                yield f"{self.race}: {title} is past its deadline with no order in, so it stays open.{deadline}"
                yield close
            case "orders":
                yield f"{self.race}: {title} is open.{missing}{deadline}"


@public
class NoRaceRunning(Outcome, frozen=True):
    def words(self) -> Words:
        yield "No race is running."
        yield Remedy("start race")


@public
class TurnResolved(Outcome, frozen=True):
    race: str
    turn: int
    closed: Literal["orders", "deadline", "gm", "import"]

    def words(self) -> Words:
        yield f"{self.race}: resolved turn {self.turn} ({_CLOSED.get(self.closed, 'closed by the GM')})."


class TurnPlayed(Outcome, frozen=True):
    """It may be held back from the site, or only a dry run, and a missed first turn gives a hand away."""

    missed: tuple[str, ...]
    account: tuple[str, ...]
    """As the race's page will tell it."""

    def words(self) -> Words:
        if self.missed:
            yield f"  No move received from {listed(self.missed)}."
        yield from (f"  {sentence}" for sentence in self.account)


Late = Literal["came after the deadline", "came after the deadline, and replaces one that was on time"]


class RunnerAtAGlance(Struct, frozen=True):
    lane: int
    name: str
    member: str | None
    state: Literal["in", "missing", "standing", "no choice", "out"]
    set_aside: Why | None
    missed_twice: bool
    late: Late | None = None


class RaceAtAGlance(Outcome, frozen=True):
    """It gives no order away."""

    title: str
    open_turn: TurnOpen
    missed_move: str
    runners: tuple[RunnerAtAGlance, ...]

    def is_ready(self, now: datetime) -> bool:
        turn = self.open_turn
        anyone_in = any(runner.state in ("in", "standing") for runner in self.runners)
        overdue = turn.deadline is not None and turn.deadline <= now and anyone_in
        return turn.wait in ("due", "reopened") or (turn.wait == "gm" and (overdue or not turn.missing))

    def words(self) -> Words:
        late = [runner.name for runner in self.runners if runner.state == "missing"]
        fate = f"{listed(late)} would miss the move: {self.missed_move}" if late else "nobody would miss the move"
        yield f"{self.open_turn.race}, turn {self.open_turn.turn}: {fate}."
        for runner in self.runners:
            if runner.late:
                yield f"  {runner.name}'s order {runner.late}."
        if self.open_turn.held and self.open_turn.held.mail:
            yield "  A message that may be an order for it is in the in-tray."
            yield Remedy("see tray")


def pulls_in_words(numbers: tuple[int, ...]) -> str:
    return f"pull request {listed(f'#{number}' for number in numbers)} has an order for it"


def deadline_in_words(deadline: datetime | None) -> str:
    return f" Deadline: {when(deadline)}." if deadline else ""


def site_held_at(turn: int) -> Outcome:
    return said(f"  The site is held at {turn_or_start(turn)}.", public=True)


def missed_twice(race: str, runner: str) -> Outcome:
    line = f"  {runner} has missed two moves in a row in {RACE}."
    return said(line, Remedy("hand over", race, value=runner), race=race)
