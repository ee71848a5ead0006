"""The round: closing the turns, reading the results, the bulletin, and publishing."""

from datetime import datetime

from flask import request

from generator.club.race import Race
from generator.desk.pages.front import is_ready
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, More, Option, Page, at, tick
from generator.desk.screens import screen
from generator.disciplines.fit import checked
from generator.english import counted, listed
from generator.operations.publishing.bulletin import awaited_by_the_site, draft, issue_bulletin
from generator.operations.races.press import comment
from generator.operations.transaction import Transaction
from generator.operations.turns.close_turns import ZIP, close_turns, glance, publish, site_is_behind
from generator.refusal import Refusal
from generator.reports.blocks import Heading
from generator.reports.bulletin import turn_blocks
from generator.reports.story import press_blocks
from generator.results import Fault, Result
from generator.results.orders import FileSetAside
from generator.results.turns import NoRaceRunning, RaceAtAGlance, TurnPlayed, TurnResolved
from generator.wording.parts import when

_FORMAT_NAMES = {"docx": "Word", "text": "Plain text", "markdown": "Markdown", "html": "HTML"}


@screen("/close")
def close(tx: Transaction) -> Page:
    found = glance(tx)
    races = [one for one in found if isinstance(one, RaceAtAGlance)]
    faults: list[Item] = [one for one in found if isinstance(one, Fault | NoRaceRunning)]
    if not races:
        return Page("Close the turns", faults)
    options = {
        race.standing.race: Option(
            f"{race.standing.race}={race.standing.turn}",
            f"{race.title}, turn {race.standing.turn}: {race.standing.stage}",
            _if_closed(race, tx.now),
        )
        for race in races
    }
    ticked = tuple(options[race.standing.race].value for race in races if _goes_with_the_round(tx, race))

    def play(tx: Transaction, answers: Answers) -> list[Result]:
        if not answers["turns"]:
            raise Refusal("tick at least one race.")
        results = close_turns(
            tx, dict(turn.split("=") for turn in answers["turns"]), anyway=bool(answers.get("anyway"))
        )
        return [result for result in results if not isinstance(result, TurnPlayed | FileSetAside)]

    parts: list[Item] = [
        *faults,
        "Closing a turn plays it. After that, only a public correction can change it.",
        Field("turns", "The turns to close", "checkbox", ticked, options=list(options.values())),
    ]
    if "anyway" in request.args or tx.club.settings.mailbox or any(race.standing.held for race in races):
        parts.append(tick("anyway", "Close them even though an order may be waiting for me"))
    facts = {race.title: f"at turn {race.standing.turn}" for race in races}
    facts |= {f"Missing from {race.title}": listed(race.standing.missing or ["nobody"]) for race in races}
    return Page("Close the turns", parts, Action("Close these turns", play, _to_results, facts))


def _goes_with_the_round(tx: Transaction, race: RaceAtAGlance) -> bool:
    """A zine's GM closes every race together, unless nobody has ordered in it."""
    waits_for_gm = tx.club.settings.zine and race.standing.wait == "gm"
    return is_ready(race, tx.now) or (waits_for_gm and any(runner.state == "in" for runner in race.runners))


def _if_closed(race: RaceAtAGlance, now: datetime) -> str:
    turn = race.standing
    late = [runner.name for runner in race.runners if runner.state == "missing"]
    said = (
        f"{listed(late)} would miss the move, and be given the order: {race.missed_move}."
        if late
        else "Nobody would miss the move."
    )
    if turn.deadline and turn.deadline > now:
        said += f" The deadline is not until {when(turn.deadline)}."
    return said + {"paused": " The race is paused.", "held": " An order for it waits for you."}.get(turn.wait, "")


def _to_results(results: list[Result]) -> str:
    played = list(dict.fromkeys(result.race for result in results if isinstance(result, TurnResolved)))
    return at("/results", race=played) if played else "/"


@screen("/results")
def read_results(tx: Transaction) -> Page:
    found, unread = tx.club.readable(request.args.getlist("race") or tx.club.running())
    races, parts = [checked(race) for race in found if race.turns], list[Item](unread)
    if not races:
        return Page("The results", [*parts, "No running race has had a turn yet."])
    for race in races:
        record, title = race.turns[-1], race.settings.title
        parts += [Heading(2, title), *turn_blocks(race, record), *press_blocks(race, race.press(record))]
        said, hint = race.commentary(record.turn), "If you like. Put *stars* round words to stress them."
        parts.append(Field(f"on-{race.name}", f"Your commentary on {title}", "textarea", said, hint, stored=True))

    def save(tx: Transaction, answers: Answers) -> list[Result]:
        typed = [(race, answers[f"on-{race.name}"] or "") for race in races]
        changed = [(race, text) for race, text in typed if text != race.commentary(len(race.turns))]
        return [result for race, text in changed for result in comment(tx, race.name, str(len(race.turns)), text)]

    facts = {race.settings.title: f"after turn {len(race.turns)}" for race in races}
    label, then = ("the bulletin", "/bulletin") if tx.club.settings.zine else ("publishing", "/publish")
    return Page("The results", parts, Action(f"Save, and go on to {label}", save, then, facts))


@screen("/bulletin")
def the_bulletin(tx: Transaction) -> Page:
    made, issued = draft(tx.club, tx.now), tx.club.register.bulletins.issued
    parts: list[Item] = list(made.cautions)
    if made.since:
        parts += [
            "Download it for your zine. Once it has gone out, say so below, and the next one starts from here.",
            _downloads(""),
            More("Read it here", made.blocks),
        ]
    else:
        parts.append("Nothing has happened since the last bulletin.")
    if issued:
        parts.append(More(f"Bulletin {issued}, which has gone out", [_downloads("?last=1")]))
    if not made.since:
        return Page("The bulletin", parts)
    if tx.club.settings.zine:
        parts.append("The site shows these turns only after that.")
    facts = {f"The news of {race.settings.title}": _news_so_far(race) for race in made.races}
    action = Action("It has gone out", lambda tx, _: issue_bulletin(tx), "/publish", facts)
    return Page(f"Bulletin {issued + 1}", parts, action)


def _news_so_far(race: Race) -> str:
    return listed(
        [
            counted(len(race.turns), "turn"),
            counted(len(race.notices), "notice"),
            counted(len(race.statements()), "statement"),
        ]
    )


def _downloads(query: str) -> Buttons:
    return Buttons([Link(name, f"/bulletin/{kind}{query}", style="download") for kind, name in _FORMAT_NAMES.items()])


@screen("/publish")
def publish_site(tx: Transaction) -> Page:
    club, links = tx.club, [Link("Preview the site", "/preview/index.html")]
    if remote := club.register.github:
        parts: list[Item] = [f"This sends the club to {remote.repository} on GitHub, which then makes the site."]
    else:
        parts = ["This makes the site, as a folder and as a zip. Upload either to your web host."]
        if (club.home / ZIP).exists() and not site_is_behind(club):
            links.insert(0, Link("Download the zip", "/site.zip", style="download"))
    if awaited_by_the_site(club):
        parts.append("What the bulletin has yet to print is left off the site until that has gone out.")
        links.append(Link("Make the bulletin", "/bulletin"))
    if "done" in request.args:
        links.append(Link("Write to the players", "/messages"))
    return Page("Publish the site", [*parts, Buttons(links)], Action("Publish", lambda tx, _: publish(tx), "/publish"))
