"""`resolve`: all that is due and nothing else, so that running it twice, or late, is harmless."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from generator.club.club import Club
from generator.club.race import Race
from generator.club.records import Closed
from generator.disciplines import read_turn, turn_number, turn_title
from generator.post import inbox
from generator.referee import turn
from generator.referee.notes import settle
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.typed.dates import in_full
from generator.typed.refusal import Refusal, counted, listed

Hold = Callable[[Sitting, Postbag], str | None]
"""Why something outside the inbox keeps the open turn from falling due, if anything does."""

_CLOSED = {"orders": "all orders were in", "deadline": "its deadline had passed", "gm": "closed by the GM"}


@dataclass
class Outcome:
    lines: list[str] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    """Each stopped one race, and no other."""


@dataclass(frozen=True)
class Request:
    race: str | None = None
    close: str | None = None
    dry: bool = False
    blind: str | None = None
    """Why pull requests cannot be listed. One might hold a revision, so only `close` resolves."""
    discreet: bool = False
    """The output is a public log: give counts, never reasons or results."""


def resolve(club: Club, now: datetime, request: Request, hold: Hold | None = None) -> Outcome:
    names = [club.race_name(request.race)] if request.race else list(club.running())
    if request.close and len(names) > 1:
        raise Refusal(f"say which race to close: {listed(names, 'or')}.")
    outcome = Outcome()
    for name in names:
        try:
            _resolve_race(Sitting(club, name, now, dry=request.dry), request, hold, outcome.lines)
        except Refusal as refusal:
            if str(refusal) not in map(str, outcome.problems):
                outcome.problems.append(refusal)
    outcome.lines += ["No race is running."] * (not names)
    outcome.lines += set_aside_lines(list(inbox.strays(club)), discreet=request.discreet)
    outcome.lines += ["This was a dry run: nothing was written."] * request.dry
    return outcome


def _resolve_race(sitting: Sitting, request: Request, hold: Hold | None, lines: list[str]) -> None:
    closing = request.close is not None and _is_open(sitting, request.close, lines)
    bag, held, first = None, None, True
    while not sitting.race.over:
        bag = sort_post(sitting)
        # After the first pass, only orders sent ahead for the newly open turn can be news.
        aside = [each.refusal for each in bag.aside if not each.stale and (first or each.lane)]
        lines += [line for line in set_aside_lines(aside, discreet=request.discreet) if line not in lines]
        held = hold(sitting, bag) if hold else None
        if closing and held:
            way_back = "To let it count, accept it to see what it says, `reopen` the turn, and enter it with `order`."
            lines.append(f"Warning: {held}. The turn was closed without it. {way_back}")
        held = None if closing else request.blind or held
        closed = "gm" if closing else None if held else due(sitting.race, bag, sitting.now)
        lines += [] if request.discreet else tie_lines(sitting.race, bag) + undated_lines(sitting.race, bag)
        if closed is None:
            break
        close_turn(sitting, bag, closed)
        lines += resolved_lines(sitting, closed, discreet=request.discreet)
        closing = first = False
    settle(sitting, bag, waiting_for_gm=None if hold is None else held is not None)
    lines.append(f"{sitting.race.name}: {standing(sitting, bag, held)}")


def _is_open(sitting: Sitting, typed: str, lines: list[str]) -> bool:
    race = sitting.race
    number = turn_number(race, read_turn(sitting.discipline, typed))
    if number is not None and number < race.open_turn:
        lines.append(f"{race.name}: turn {number} is already resolved.")
        return False
    sitting.require_running()
    if number != race.open_turn:
        raise Refusal(f"{race.name}: turn {typed} is not open yet. The open one is turn {race.open_turn}.")
    return True


def due(race: Race, bag: Postbag, now: datetime) -> Closed | None:
    if race.paused or race.reopened or race.settings.mode == "manual":
        return None
    if race.settings.mode == "early" and not bag.missing and not bag.ties:
        return "orders"
    return "deadline" if race.deadline and race.deadline <= now and not _nobody_is_in(race, bag) else None


def _nobody_is_in(race: Race, bag: Postbag) -> bool:
    """That is more likely a broken set-up than a strike, so a deadline does not close such a turn."""
    holders = race.holders()
    awaited = [lane for lane in race.upcoming.awaited if holders[lane].member] if race.upcoming else []
    return bool(awaited) and bag.missing == awaited


def close_turn(sitting: Sitting, bag: Postbag, closed: Closed) -> None:
    race, state = sitting.race, sitting.state
    plays = turn.completed(race, state, bag.plays, sitting.secrets.draw(race.edition))
    record, after = turn.play_turn(
        race, state, plays, at=sitting.now, closed=closed, ruled=race.ruled_rows, deadline=sitting.next_deadline()
    )
    sitting.folder.write_sightings(bag.sightings)
    sitting.publish(sitting.secrets.publishable(race, record, secret=sitting.game.keeps_secret(state)), after)


def resolved_lines(sitting: Sitting, closed: Closed, *, discreet: bool) -> list[str]:
    race, record = sitting.race, sitting.race.turns[-1]
    names = race.names(record.turn)
    lines = [f"{race.name}: resolved turn {record.turn} ({_CLOSED[closed]})."]
    if discreet:
        return lines
    if missed := [names[play.lane] for play in sitting.secrets.plays(record) if play.by == "missed"]:
        lines.append(f"  No move received from {listed(missed)}.")
    return lines + [f"  {sentence}" for sentence in sitting.discipline.account(record, names)]


def set_aside_lines(refusals: list[Refusal], *, discreet: bool) -> list[str]:
    if discreet and refusals:
        return [f"{counted(len(refusals), 'file')} set aside. `finishpost status` on the GM's computer says why."]
    return [f"Set aside: {refusal}" for refusal in refusals]


def tie_lines(race: Race, bag: Postbag) -> list[str]:
    return [
        f"{race.names()[lane]} has differing orders and we cannot tell which is later: "
        f"{listed(letter.label for letter in tied)}. Enter the right one with `finishpost order`; "
        f"otherwise {tied[-1].label} counts when the turn closes."
        for lane, tied in bag.ties.items()
    ]


def undated_lines(race: Race, bag: Postbag) -> list[str]:
    lines = []
    for lane, orders in bag.legal.items():
        last, order = orders[-1]
        beaten = [letter for letter, other in orders if other != order and not letter.first_said]
        if last.first_said and beaten and lane not in bag.ties:
            lines.append(
                f"{last.label} has no date, and came last, so it replaces {race.names()[lane]}'s dated order in "
                f"{beaten[-1].label}. If it is really the older, remove it."
            )
    return lines


def standing(sitting: Sitting, bag: Postbag | None, held: str | None = None) -> str:
    """Where the race stands, and what the open turn waits for."""
    race = sitting.race
    if race.upcoming is None or bag is None:
        return "abandoned." if race.abandoned else "finished."
    title = turn_title(race, race.open_turn, race.upcoming.name).replace("Turn", "turn").replace(": ", " (") + ")"
    close = f"finishpost resolve {race.name} --close {race.open_turn}"
    missing = f" Waiting for {listed(race.names()[lane] for lane in bag.missing)}." if bag.missing else ""
    deadline = f" Deadline: {in_full(race.deadline, sitting.club.settings.zone)}." if race.deadline else ""
    if race.reopened:
        return f"{title} is reopened. Replace any order with `finishpost order`, then: {close}"
    if race.paused:
        return f"paused at {title}.{missing}"
    if held:
        return f"{title} cannot fall due: {held}.{missing}{deadline}"
    if due(race, bag, sitting.now):
        return f"{title} is due.{missing} Run: finishpost resolve"
    if race.settings.mode == "manual" or (race.settings.mode == "deadline" and not race.deadline):
        return f"{title} is open.{missing}{deadline} It waits for you: {close}"
    if race.deadline and race.deadline <= sitting.now:
        return f"{title} is past its deadline with no order in, so it stays open.{deadline} To go on: {close}"
    return f"{title} is open.{missing}{deadline}"
