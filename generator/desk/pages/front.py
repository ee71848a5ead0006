"""The front page: what needs the GM now."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from flask import request

from generator.club.waiting import standbys_for
from generator.desk.parts import Action, Buttons, Item, Link, Listing, Menu, Page, at
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.english import listed
from generator.operations.mail.bounces import bounces
from generator.operations.next_step import next_step
from generator.operations.people.waiting_lists import waiting_lists
from generator.operations.transaction import Transaction
from generator.operations.turns.put_away import put_away
from generator.operations.turns.who_is_in import glance
from generator.outcomes import Caution, Problem, when
from generator.outcomes.meetings import FinalWaits, PlayersOut
from generator.outcomes.orders import FileSetAside, LaterOrderLoses, OrdersTie, UndatedOrderWins
from generator.outcomes.people import AddressOnSite, WaitingList
from generator.outcomes.turns import RaceAtAGlance, RunnerAtAGlance, missed_twice
from generator.refusal import Refusal
from generator.reports.blocks import Heading

_Doubt = FileSetAside | OrdersTie | UndatedOrderWins | LaterOrderLoses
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
    outcomes = glance(tx)
    races = [outcome for outcome in outcomes if isinstance(outcome, RaceAtAGlance)]
    troubles = list({str(one.refusal): one for one in outcomes if isinstance(one, Problem | Caution)}.values())
    doubts = [outcome for outcome in outcomes if isinstance(outcome, FinalWaits | PlayersOut | AddressOnSite)]
    parts: list[Item] = [*troubles, *next_step(tx, outcomes), *bounces(tx), *doubts]
    with suppress(Refusal):
        parts += [one for one in waiting_lists(tx) if isinstance(one, WaitingList) and one.enough]
    if races:
        parts += [_deadline(races, tx.now), _grid(races)]
        parts += [part for race in races for part in _dropouts(tx, race)]
    parts += _doubts([one for one in outcomes if isinstance(one, _Doubt)])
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
        yield from (missed_twice(race.open_turn.race, name) for name in gone)
        with suppress(Refusal):
            yield from (
                f"{name} is first on the standby list."
                for name in standbys_for(tx.club, tx.club.race(race.open_turn.race))[:1]
            )


def _deadline(races: list[RaceAtAGlance], now: datetime) -> str:
    first = min((race.open_turn.deadline for race in races if race.open_turn.deadline), default=None)
    if first is None:
        return "No deadline is set."
    which = [race.title for race in races if race.open_turn.deadline == first]
    lead = "The next deadline is" if first > now else "A deadline has passed:"
    return f"{lead} {when(first)}{'' if len(which) == len(races) else f', for {listed(which)}'}."


def _grid(races: list[RaceAtAGlance]) -> Listing:
    head: list[str | Link] = ["Player"]
    players: dict[tuple[str, str], dict[str, str | Link]] = {}
    for race in races:
        turn = race.open_turn
        stage = ". ".join(filter(None, [f"Turn {turn.turn}: {turn.stage}", _WAITS.get(turn.wait)]))
        head.append(Link(race.title, f"/races/{turn.race}", stage))
        for runner in race.runners:
            if runner.member:
                players.setdefault((runner.name, runner.member), {})[turn.race] = _cell(turn.race, runner)
    rows = [
        [Link(name, f"/members/{member}"), *(cells.get(race.open_turn.race, "") for race in races)]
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
    if runner.late:
        return Link("In, late", url, f"It {runner.late}.", "in")
    if runner.state == "standing":
        return Link("Missing", url, "A standing order applies.", "missing")
    return Link(runner.state.capitalize(), url, style=runner.state)


def _doubts(doubts: list[_Doubt]) -> list[Item]:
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
