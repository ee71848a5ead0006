"""The list of races, each race's own page, and its timing and people."""

from dataclasses import replace

from flask import request

from generator.club.race import Race
from generator.club.racefile import read_title
from generator.club.waiting import standbys_for
from generator.desk.fields import deadline_field, race_form, reason_field, running, turn_field
from generator.desk.pages.start_race import mode_field
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Listing, Menu, Option, Page, tick
from generator.desk.screens import screen
from generator.desk.showing import title_of
from generator.disciplines import discipline_of
from generator.meetings.programme import programmes_of
from generator.operations.people.standbys import hand_over
from generator.operations.publishing.hold_site import hold_site, release_site
from generator.operations.races import abandon_race, deadlines
from generator.operations.races.edit_race import edit_race
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, when
from generator.outcomes.turns import site_held_at
from generator.referee.due import state_of_play
from generator.refusal import Refusal
from generator.reports.blocks import Heading, Points
from generator.reports.notices import notice_text, notices_of


@screen("/races")
def races(tx: Transaction) -> Page:
    club, under_way = tx.club, list(tx.club.running())
    newest_first = dict.fromkeys([*reversed(club.register.races), *club.race_names()])
    over = [name for name in newest_first if name in club.statuses and name not in under_way]
    parts: list[Item] = [Buttons([Link("Start a race", "/new", style="primary"), Link("Import a race", "/import")])]
    for title, names in (("Running", under_way), ("Over", over)):
        if names:
            parts.append(Menu(title, [Link(title_of(club, name), f"/races/{name}") for name in names]))
    return Page("Races", parts)


@screen("/races/<name>")
def race_page(tx: Transaction, name: str) -> Page:
    sitting = tx.look_at(name)
    race = sitting.race
    parts: list[Item] = [state_of_play(sitting)]
    if race.held_at is not None:
        parts.append(site_held_at(race.held_at))
    if differences := sitting.discipline.differences:
        parts.append(Points("This race is a variant, and differs from the sheet", differences))
    parts += [Buttons([Link("See its page on the site", f"/preview/races/{race.name}/index.html")]), _runners(race)]
    parts += [Menu(title, links) for title, links in _tasks(race).items() if links]
    if notices := [notice_text(race, notice, tx.club.settings.zone) for notice in notices_of(race)]:
        parts += [Heading(2, "Your notices"), Points("These are published", notices)]
    return Page(race.settings.title, parts, back=Link("Races", "/races"))


def _runners(race: Race) -> Listing:
    names, holders = race.names(), race.holders()
    start_list = [("", lane, "") for lane in names]
    placed = discipline_of(race).tables.placing(race, race.turns[-1]).rows if race.turns else start_list
    rows: list[list[str | Link]] = []
    for place, lane, _ in placed:
        member = holders[lane].member
        rows.append(
            [Link(names[lane], f"/members/{member}") if member in race.members else names[lane], str(lane), place]
        )
        if race.upcoming:
            label = "Enter an order" if member else "Play for this NPC"
            rows[-1].append(Link(label, f"/races/{race.name}/order/{lane}") if lane in race.upcoming.to_move else "Out")
    return Listing("The runners", ["Runner", "Lane", "Position", *(["Order"] if race.upcoming else [])], rows)


def _tasks(race: Race) -> dict[str, list[Link]]:
    discipline, live = discipline_of(race), not race.over
    mendable = bool(race.turns) and not race.abandoned
    tasks: dict[str, list[tuple[object, str, str, str]]] = {
        "Words": [
            (True, "Press", "press", "With no order, unsigned, or after the finish. Or remove some."),
            (True, "Commentary", "comment", "Your own words on any turn."),
            (True, "Title and timing", "edit", "What it is called, and when a turn is due."),
        ],
        "Time and people": [
            (live and not race.paused, "Move the deadline", "deadline", "For the open turn."),
            (live and not race.paused, "Pause", "pause", "Orders are taken, but no turn falls due."),
            (race.paused, "Resume", "resume", "With a fresh deadline."),
            (live, "Bring in a standby", "handover", "Or an NPC, for a player who has dropped out."),
            (race.held_at is None, "Hold the site back", "hold", "At a turn that you choose."),
            (race.held_at is not None, "Show every turn on the site", "release", "End the hold."),
        ],
        "Putting things right": [
            (mendable, "Correct an order", "correct", "In a published turn, and replay the rest."),
            (mendable, "Reopen a turn", "reopen", "Undo it and any after it."),
            (mendable and discipline.rows, "Set the rows", "rows", "By your own ruling."),
            (live, "Change a ruling", "rulings", "From the open turn on."),
            (live and discipline.tactics, "Tactics", "tactics", "Propose or ratify a new one."),
            (live, "Abandon the race", "abandon", "It ends with no result."),
        ],
    }
    menus = {
        title: [Link(label, f"/races/{race.name}/{page}", hint) for applies, label, page, hint in links if applies]
        for title, links in tasks.items()
    }
    secret = " It holds the secret hands." if live else ""
    menus["Downloads"] = [
        Link("The whole report", f"/races/{race.name}/report/html", "With every sum. Word opens it.", "download"),
        Link("The same as plain text", f"/races/{race.name}/report/text", "72 columns wide.", "download"),
        Link("Export", f"/races/{race.name}/export", f"To import elsewhere.{secret}", "download"),
    ]
    return menus


@screen("/races/<name>/edit")
def edit(tx: Transaction, name: str) -> Page:
    race = tx.look_at(name).race
    parts = [
        Field("title", "The race's title", value=race.settings.title, required=True, read=read_title, stored=True),
        mode_field(race.settings.mode, stored=True),
    ]
    action = Action("Save", lambda tx, answers: edit_race(tx, name, answers["title"], answers["mode"]))
    return race_form(race, "Title and timing", parts, action)


@screen("/races/<name>/deadline")
def deadline(tx: Transaction, name: str) -> Page:
    def move(tx: Transaction, answers: Answers) -> list[Outcome]:
        if bool(answers["deadline"]) == bool(answers["none"]):
            raise Refusal("give a deadline, or tick the box to have none.")
        return deadlines.move_deadline(tx, name, answers["deadline"], answers["reason"] or "")

    sitting = running(tx, name)
    parts: list[Item] = [
        f"It is now {when(sitting.deadline)}." if sitting.deadline else "This turn has no deadline.",
        deadline_field(tx, "The new deadline", "A date alone means 23:59."),
        tick("none", "Have no deadline for this turn"),
        reason_field(),
    ]
    return race_form(sitting.race, "Move the deadline", parts, Action("Move it", move, blame="deadline"))


@screen("/races/<name>/pause")
def pause(tx: Transaction, name: str) -> Page:
    action = Action("Pause the race", lambda tx, answers: deadlines.pause(tx, name, answers["reason"] or ""))
    parts: list[Item] = ["Orders are still taken, but no turn falls due until you resume it.", reason_field()]
    return race_form(running(tx, name).race, "Pause", parts, action)


@screen("/races/<name>/resume")
def resume(tx: Transaction, name: str) -> Page:
    action = Action("Resume the race", lambda tx, answers: deadlines.resume(tx, name, answers["deadline"]))
    field = deadline_field(tx, "The new deadline", "Left blank, it follows the club's habit.")
    return race_form(running(tx, name).race, "Resume", [field], action)


@screen("/races/<name>/hold")
def hold(tx: Transaction, name: str) -> Page:
    race = tx.look_at(name).race
    action = Action("Hold the site", lambda tx, answers: hold_site(tx, name, answers["turn"]))
    return race_form(race, "Hold the site back", [turn_field(race, "Show nothing after", start=True)], action)


@screen("/races/<name>/release")
def release(tx: Transaction, name: str) -> Page:
    action = Action("Show every turn", lambda tx, _: release_site(tx, name))
    return race_form(tx.look_at(name).race, "End the hold", ["The site will show every turn of this race."], action)


@screen("/races/<name>/handover")
def handover(tx: Transaction, name: str) -> Page:
    def hand(tx: Transaction, answers: Answers) -> list[Outcome]:
        given = [one for one in (answers["standby"], *answers["npc"]) if one]
        if answers.get("member") and not (given and answers["member"] in standbys_for(tx.club, race)[:1]):
            given.append(answers["member"])  # The first standby is only offered, so another answer overrides it.
        if len(given) != 1:
            raise Refusal("name one standby, or choose an NPC.")
        standby, reason = None if answers["npc"] else given[0], answers["reason"] or ""
        return hand_over(
            tx, name, answers["runner"], standby, answers.insisted("enrol"), reason, keep_deadline=bool(answers["keep"])
        )

    race, offered = running(tx, name).race, request.args.get("standby", "")
    runners = [Option(runner, runner) for runner in race.names().values()]
    free = sorted(set(tx.club.settings.members.values()) - set(race.names().values()), key=str.casefold)
    parts: list[Item] = [
        "The standby takes the runner's hand and position. Earlier turns keep their credit.",
        Field("runner", "Who is leaving?", "select", request.args.get("runner", ""), options=runners, required=True),
    ]
    for whole in programmes_of(tx.club, [race.name]):
        if (event := whole.event_of(race.name)) and event.next_best:
            page = f"/meetings/{whole.meeting.name}/replace/{event.event.game}"
            parts.insert(
                0, Buttons([Link(f"Offer the place to {whole.name(event.next_best)}, who is next best", page)])
            )
    if free:
        standbys = standbys_for(tx.club, race)
        options = [
            Option("", "None of the members"),
            *(Option(one, f"{one} (on the standby list)") for one in standbys),
        ]
        options += [Option(member, member) for member in free if member not in standbys]
        first = offered if offered in free else "" if offered else "".join(standbys[:1])
        parts.append(Field("member", "A member takes over", "select", first, options=options, instead="who"))
    parts += [
        Field("standby", "Someone new takes over", value=offered if offered not in free else "", instead="who"),
        replace(tick("npc", "An NPC takes over"), instead="who"),
        tick("keep", "Keep the deadline", "Otherwise it moves, if need be, to give the standby three days."),
        reason_field(),
    ]
    return race_form(race, "Bring in a standby", parts, Action("Hand over", hand, blame="standby", rehearse=True))


@screen("/races/<name>/abandon")
def abandon(tx: Transaction, name: str) -> Page:
    action = Action("Abandon it", lambda tx, answers: abandon_race.abandon(tx, name, answers["reason"]), rehearse=True)
    parts: list[Item] = ["It ends for good, and its hands are published.", reason_field(required=True)]
    return race_form(running(tx, name).race, "Abandon the race", parts, action)


@screen("/forget/<name>")
def forget(_: Transaction, name: str) -> Page:
    about = f"The folder games/{name} is missing. If it is gone for good, the warnings can stop. Nothing is deleted."
    return Page("A race is missing", [about], Action("Stop the warnings", lambda tx, _: abandon_race.forget(tx, name)))
