"""The front page: what needs the GM now."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from flask import request

from generator.club.waiting import standbys_for
from generator.desk.pages.tray import FETCH
from generator.desk.pages.welcome import KEY_UNSAVED
from generator.desk.parts import Action, Buttons, Item, Link, Listing, Menu, NextStep, Page, at
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.english import counted, listed
from generator.operations.people.waiting_lists import waiting_lists
from generator.operations.publishing.bulletin import awaited_by_the_site
from generator.operations.publishing.publish_site import site_is_behind
from generator.operations.transaction import Transaction
from generator.operations.turns.held_open import is_fetched
from generator.operations.turns.put_away import put_away
from generator.operations.turns.who_is_in import glance
from generator.outcomes import Caution, Problem, when
from generator.outcomes.meetings import FinalWaits
from generator.outcomes.orders import FileSetAside, OrdersTie, UndatedOrderWins
from generator.outcomes.people import WaitingList
from generator.outcomes.turns import Held, MissedTwice, RaceAtAGlance, RunnerAtAGlance
from generator.refusal import Refusal
from generator.reports.blocks import Heading

_NOT_AWAITED = {"no choice": "No choice to make", "out": "Out"}
_WAITS = {
    "reopened": "Reopened",
    "paused": "Paused",
    "held": "An order waits for you",
    "due": "Due",
    "nobody in": "Past its deadline, with no order in",
}


@screen("/")
def front(tx: Transaction) -> Page:
    results = glance(tx)
    races = [result for result in results if isinstance(result, RaceAtAGlance)]
    troubles = list({str(one.refusal): one for one in results if isinstance(one, Problem | Caution)}.values())
    doubts = [result for result in results if isinstance(result, FinalWaits)]
    parts: list[Item] = [*troubles, _next_step(tx, races, troubles, doubts), *doubts]
    with suppress(Refusal):
        parts += [one for one in waiting_lists(tx) if isinstance(one, WaitingList) and one.enough]
    if races:
        parts += [_deadline(races, tx.now), _grid(races)]
        parts += [part for race in races for part in _dropouts(tx, race)]
    parts += _doubts([one for one in results if isinstance(one, FileSetAside | OrdersTie | UndatedOrderWins)])
    takes_pulls = tx.club.register.github and tx.club.register.github.takes_orders
    if takes_pulls:
        parts += ["This is the club as this computer last saw it on GitHub.", Buttons([CHECK_GITHUB])]
    return Page("What needs you now", [*parts, ROUND])


CHECK_GITHUB = Link("Look on GitHub now", "/github/pulls", post=True)
ROUND = Menu(
    "The round",
    [
        Link("Take in e-mails", "/tray", "Fetch, paste or drop them into the in-tray."),
        Link("Close the turns", "/close", "See who would miss a move, and play the turns."),
        Link("Read the results", "/results", "And add your commentary."),
        Link("Make the bulletin", "/bulletin", "The pages for your zine."),
        Link("Publish the site", "/publish", "For everyone to read."),
        Link("Write to the players", "/messages", "What happened, their hands and the deadline."),
    ],
)


def _dropouts(tx: Transaction, race: RaceAtAGlance) -> Iterator[Item]:
    if gone := [runner.name for runner in race.runners if runner.missed_twice]:
        yield from (MissedTwice(race.standing.race, name) for name in gone)
        with suppress(Refusal):
            yield from (
                f"{name} is first on the standby list."
                for name in standbys_for(tx.club, tx.club.race(race.standing.race))[:1]
            )


def _next_step(
    tx: Transaction, races: list[RaceAtAGlance], troubles: list[Problem | Caution], doubts: list[FinalWaits]
) -> NextStep:
    club = tx.club
    if (club.home / KEY_UNSAVED).exists():
        return NextStep("The club's recovery code is not yet saved.", Link("Save the recovery code", "/key"))
    if waiting := len(tx.tray.ids("waiting")):
        return NextStep(
            f"In the in-tray, {counted(waiting, 'message')} for you to decide on.", Link("Open the in-tray", "/tray")
        )
    if unread := len(tx.tray.ids("unread")):
        return NextStep(f"In the in-tray, {counted(unread, 'message')} to read.", Link("Open the in-tray", "/tray"))
    entering = [meeting for meeting in club.meetings() if meeting.is_open]
    if closed := [one for one in entering if one.entries_close and one.entries_close <= tx.now]:
        return NextStep(
            f"Entries for {closed[0].title} have closed.", Link("Go to the meeting", f"/meetings/{closed[0].name}")
        )
    if undecided := [one for one in doubts if one.doubt]:
        link = Link("Choose how it goes on", f"/meetings/{undecided[0].meeting}/settle")
        return NextStep(f"{undecided[0].title} waits for you.", link)
    if not (club.race_names() or entering):
        return NextStep("The club has no race yet.", Link("Start a race", "/new"))
    if races and club.settings.mailbox and not is_fetched(club, tx.now, [race.standing.deadline for race in races]):
        return NextStep("There may be new orders in the mailbox.", FETCH)
    if held := [race.title for race in races if race.standing.held == Held()]:
        return NextStep(f"An order for {listed(held)} waits for you.", Link("Accept pull requests", "/github/accept"))
    ready = [race.title for race in races if is_ready(race, tx.now)]
    # With a zine, one race that is ready early waits for the others.
    if ready and (not club.settings.zine or all(is_ready(race, tx.now) for race in _under_way(races))):
        return NextStep(f"Ready to be played: {listed(ready)}.", Link("Close the turns", "/close"))
    if awaited_by_the_site(club):
        return NextStep("There is news that the zine has not printed.", Link("Make the bulletin", "/bulletin"))
    if site_is_behind(club):
        return NextStep("The site has not caught up.", Link("Publish the site", "/publish"))
    if any(isinstance(trouble, Problem) for trouble in troubles):
        return NextStep("Something is wrong, as it says above.", Link("Check the club's files", "/verify"))
    if missing := {runner.member for race in races for runner in race.runners if runner.state == "missing"}:
        why = f"{counted(len(missing), 'player')} yet to order. Click a player's cell to enter an order."
        return NextStep(why, Link("Remind them", "/messages?kind=reminder"))
    if races:
        return NextStep("Every order is in. Nothing needs you just now.", Link("See the races", "/races"))
    if entering:
        return NextStep(
            f"{entering[0].title} is open for entries.", Link("Go to the meeting", f"/meetings/{entering[0].name}")
        )
    return NextStep("No race is running.", Link("Start a race", "/new"))


def _under_way(races: list[RaceAtAGlance]) -> list[RaceAtAGlance]:
    return [race for race in races if race.standing.wait != "paused"]


def is_ready(race: RaceAtAGlance, now: datetime) -> bool:
    turn = race.standing
    anyone_in = any(runner.state in ("in", "standing") for runner in race.runners)
    overdue = turn.deadline is not None and turn.deadline <= now and anyone_in
    return turn.wait in ("due", "reopened") or (turn.wait == "gm" and (overdue or not turn.missing))


def _deadline(races: list[RaceAtAGlance], now: datetime) -> str:
    first = min((race.standing.deadline for race in races if race.standing.deadline), default=None)
    if first is None:
        return "No deadline is set."
    which = [race.title for race in races if race.standing.deadline == first]
    lead = "The next deadline is" if first > now else "A deadline has passed:"
    return f"{lead} {when(first)}{'' if len(which) == len(races) else f', for {listed(which)}'}."


def _grid(races: list[RaceAtAGlance]) -> Listing:
    head: list[str | Link] = ["Player"]
    players: dict[tuple[str, str], dict[str, str | Link]] = {}
    for race in races:
        turn = race.standing
        stage = ". ".join(filter(None, [f"Turn {turn.turn}: {turn.stage}", _WAITS.get(turn.wait)]))
        head.append(Link(race.title, f"/races/{turn.race}", stage))
        for runner in race.runners:
            if runner.member:
                players.setdefault((runner.name, runner.member), {})[turn.race] = _cell(turn.race, runner)
    rows = [
        [Link(name, f"/members/{member}"), *(cells.get(race.standing.race, "") for race in races)]
        for (name, member), cells in sorted(players.items(), key=lambda player: player[0][0].casefold())
    ]
    return Listing("Who is in. Click a cell to enter that order.", head, rows)


def _cell(race: str, runner: RunnerAtAGlance) -> str | Link:
    url = f"/races/{race}/order/{runner.lane}"
    if runner.state in _NOT_AWAITED:
        return _NOT_AWAITED[runner.state]
    if runner.set_aside:
        earlier = " An earlier one counts." if runner.state == "in" else ""
        return Link("Set aside", url, f"It {runner.set_aside}.{earlier}", "aside")
    if runner.state == "standing":
        return Link("Missing", url, "A standing order applies.", "missing")
    return Link(runner.state.capitalize(), url, style=runner.state)


def _doubts(doubts: list[FileSetAside | OrdersTie | UndatedOrderWins]) -> list[Item]:
    if not doubts:
        return []
    parts: list[Item] = [Heading(2, "Orders that were set aside, or are in doubt")]
    if not shown():
        return [
            *parts,
            f"There {'is one' if len(doubts) == 1 else f'are {len(doubts)}'}. The reasons may quote an order.",
            Buttons([uncover("Show why")]),
        ]
    files = [
        one.refusal.file for one in doubts if isinstance(one, FileSetAside) and (one.refusal.file or "").count("/") == 2
    ]
    files = [file for file in files if str(file).startswith("orders/")]
    away = [Buttons([Link("Put these files away", at("/put-away", file=files[:100]), post=True)])] if files else []
    return [*parts, "Each order is kept as a file. These change nothing, and can be put away.", *doubts, *away]


@screen("/put-away")
def put_files_away(_: Transaction) -> Page:
    files = request.args.getlist("file")
    return Page("Put files away", files, Action("Put them away", lambda tx, _: put_away(tx, files)))
