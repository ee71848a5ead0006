"""Meetings, from entries to the champion, and the waiting lists."""

from dataclasses import replace

from engine.game import MOST_RUNNERS
from generator.club.meetingfile import Meeting
from generator.club.waiting import STANDBY, waiting_on
from generator.desk.fields import deadline_field, member_options, players_typed, reason_field
from generator.desk.pages.start_race import FIRST_GAME
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Menu, More, Option, Page, tick
from generator.desk.screens import screen
from generator.desk.variant_fields import ruling_fields, rulings_chosen
from generator.disciplines import DISCIPLINES, GAMES, distance_of
from generator.disciplines.discipline import Discipline
from generator.disciplines.variants import saved_variants
from generator.english import listed
from generator.meetings.programme import programme
from generator.operations.meetings import settle_final
from generator.operations.meetings.entries import (
    LONGEST_NAME,
    drop_events,
    enter,
    entries_of,
    events_named,
    new_meeting,
    read_meeting_title,
    start_meeting,
    withdraw,
)
from generator.operations.meetings.second_chances import players_out, replace_finalist, start_consolation
from generator.operations.people import waiting_lists
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.meetings import MeetingEntries
from generator.parsing.text import slug
from generator.refusal import Refusal
from generator.reports.blocks import Heading
from generator.reports.meeting import meeting_story

_BACK = Link("Meetings", "/meetings")


@screen("/meetings")
def meetings(tx: Transaction) -> Page:
    links = [
        Link(one.title, f"/meetings/{one.name}", "Open for entries." if one.is_open else "")
        for one in reversed(tx.club.meetings())
        if one.events
    ]
    parts: list[Item] = [
        "A meeting is a championship for 3 to 32 players in each event. Once started, it runs itself.",
        Buttons([Link("Open a meeting", "/new-meeting", style="primary")]),
        *([Menu("The club's meetings", links)] if links else []),
        Heading(2, "Waiting lists"),
        *waiting_lists.waiting_lists(tx),
        Buttons([Link("Change the waiting lists", "/waiting")]),
    ]
    return Page("Meetings", parts)


@screen("/new-meeting")
def new(tx: Transaction) -> Page:
    saved = saved_variants(tx.club)[0]

    def name_for(answers: Answers) -> str:
        made_up = slug(answers["title"])[:LONGEST_NAME].strip("-") or f"meeting-{len(tx.club.register.meetings) + 1}"
        return str(answers["name"] or made_up)

    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        games, first = answers["events"], bool(answers["first_game"])
        rulings = [f"{game}:{one}" for game in games for one in rulings_chosen(GAMES[game], answers, GAMES[game].slug)]
        title, close = answers["title"], answers["deadline"]
        variants = [saved[name] for one in DISCIPLINES if (name := answers.get(f"{one.slug}variant"))]
        name = name_for(answers)
        return new_meeting(tx, name, games, title, close, rulings=rulings, first_game=first, variants=variants)

    def variant_question(discipline: Discipline) -> Field | None:
        options = [
            Option(name, one.title, " ".join(one.differences))
            for name, one in saved.items()
            if one.game in discipline.distances
        ]
        label = f"The rules for the {listed(discipline.distances.values())}"
        sheet = Option("", "As on the sheet")
        return Field(f"{discipline.slug}variant", label, "radio", options=[sheet, *options]) if options else None

    def ruling_questions(discipline: Discipline) -> More:
        fields = ruling_fields(discipline, discipline.default_rulings)
        named = [replace(field, name=discipline.slug + field.name) for field in fields]
        note = ["A variant's own rulings hold wherever you leave the usual answer here."] if saved else []
        return More(f"Rulings for the {listed(discipline.distances.values())}", [*note, *named])

    events = [Option(game, distance_of(game)) for game in GAMES]
    hint = "It is part of the page's address for good. Left blank, it comes from the title."
    parts: list[Item] = [
        Field("title", "The meeting's title", hint="Such as Winter Games.", required=True, read=read_meeting_title),
        Field("events", "Its events", "checkbox", options=events, required=True),
        deadline_field(tx, "Entries close", "It is published, and you are reminded then. It can be left blank."),
        *filter(None, map(variant_question, DISCIPLINES)),
        FIRST_GAME,
        *map(ruling_questions, DISCIPLINES),
        More("Its address", [Field("name", "A short name", hint=hint)]),
    ]
    facts = {f"The variant {name}": " ".join(one.differences) for name, one in saved.items()}
    action = Action("Open it for entries", run, _to_its_page, facts, blame="name")
    return Page("Open a meeting", parts, action, _BACK)


def _to_its_page(outcomes: list[Outcome]) -> str:
    return next(f"/meetings/{one.meeting}" for one in outcomes if isinstance(one, MeetingEntries))


@screen("/meetings/<name>")
def meeting_page(tx: Transaction, name: str) -> Page:
    meeting = tx.club.meeting(name)
    if meeting.is_open:
        return _entries(tx, meeting)
    whole = programme(tx.club, meeting)
    links = [Link("See its page on the site", f"/preview/meetings/{meeting.name}/index.html")]
    if any(event.doubt for event in whole.events):
        links.insert(0, Link("Choose how it goes on", f"/meetings/{meeting.name}/settle", style="primary"))
    races = [
        Link(one.round.title, f"/races/{one.round.race}")
        for event in whole.events
        for one in event.contests
        if one.race
    ]
    races += [Link(one.title, f"/races/{one.race}") for event in meeting.events for one in event.consolations]
    offers = [offer for event in whole.events for offer in players_out(whole, event)]
    links += [
        Link(f"Withdraw a finalist from the {event.distance}", f"/meetings/{meeting.name}/replace/{event.event.game}")
        for event in whole.events
        if event.next_best
    ]
    story = meeting_story(whole, tx.club.settings.zone, by_title=True)[1:]
    return Page(
        meeting.title, [Buttons(links), *offers, *story, *([Menu("Its races", races)] if races else [])], back=_BACK
    )


def _facts(tx: Transaction, meeting: Meeting) -> dict[str, str]:
    entries = entries_of(tx.club, meeting)
    return {f"The entry for the {distance}": listed(names or ["nobody"]) for distance, names in entries.events}


def _entries(tx: Transaction, meeting: Meeting) -> Page:
    names, here = tx.club.settings.members, f"/meetings/{meeting.name}"

    def save(tx: Transaction, answers: Answers) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for event in meeting.events:
            ticked = answers.get(f"event-{event.game}", [])
            leaving = [member for member in event.entrants if member in names and names[member] not in ticked]
            withdraw(tx, meeting.name, leaving, [event.game])
            outcomes = enter(tx, meeting.name, ticked, [event.game])
        if answers.get("everyone"):
            outcomes = enter(tx, meeting.name, list(names.values()), [])
        if new := players_typed(tx, answers):
            outcomes = enter(tx, meeting.name, new, [], answers.insisted("enrol"))
        return start_meeting(tx, meeting.name) if answers.pressed else outcomes

    parts: list[Item] = [
        "Players can enter from the site's Join page, once you have published it. Their e-mails come to the in-tray.",
        Buttons([Link("Start the meeting", "start", style="submit")]),
    ]
    if names:
        parts.append(tick("everyone", f"Enter all {len(names)} members, for every event"))
    for event in meeting.events if names else ():
        entered = tuple(names[member] for member in event.entrants if member in names)
        label = f"{distance_of(event.game)}: {len(entered)} entered"
        parts.append(Field(f"event-{event.game}", label, "checkbox", entered, options=member_options(tx)))
    parts.append(Field("players", "New players, for every event", "textarea", hint="One name on each line."))
    drops = [Link(f"Drop the {distance_of(one.game)}", f"{here}/drop/{one.game}") for one in meeting.events]
    parts.append(More("Drop an event", [Buttons(drops)]))
    return Page(meeting.title, parts, Action("Save the entries", save, here, _facts(tx, meeting), "players"), _BACK)


@screen("/meetings/<name>/drop/<game>")
def drop(tx: Transaction, name: str, game: str) -> Page:
    meeting = tx.club.meeting(name)
    (event,) = events_named(meeting, [game])
    action = Action("Drop it", lambda tx, _: drop_events(tx, name, [game]), "/meetings", _facts(tx, meeting))
    about = "Its entries go with it. With no event left, the meeting is called off."
    return Page(f"Drop the {distance_of(event.game)}", [about], action, Link(meeting.title, f"/meetings/{name}"))


@screen("/meetings/<name>/consolation/<game>")
def consolation(_: Transaction, name: str, game: str) -> Page:
    action = Action("Start it", lambda tx, _: start_consolation(tx, name, game))
    return Page("A race for those who are out", ["It has the meeting's rulings, and gives no points."], action, _BACK)


@screen("/meetings/<name>/replace/<game>")
def withdrawal(tx: Transaction, name: str, game: str) -> Page:
    whole = programme(tx.club, tx.club.meeting(name))
    event = next((one for one in whole.events if one.event.game == game), None)
    if not (event and event.final and event.next_best):
        raise Refusal("no place in that final can be offered now. A standby can still take over a runner.")
    best, options = whole.name(event.next_best), [Option(whole.name(one), whole.name(one)) for one in event.final.lanes]
    parts: list[Item] = [
        f"The place goes to {best}, the best of the rest, with a public notice. The others' orders stand.",
        Field("finalist", "Who withdraws?", "radio", options=options, required=True),
    ]
    back = Link(whole.meeting.title, f"/meetings/{name}")
    action = Action(
        f"Give {best} the place",
        lambda tx, answers: replace_finalist(tx, name, answers["finalist"], game),
        back.url,
        {"The next best": best},
        rehearse=True,
    )
    return Page(f"Withdraw a finalist from the {event.distance}", parts, action, back)


@screen("/meetings/<name>/settle")
def settle(tx: Transaction, name: str) -> Page:
    whole = programme(tx.club, tx.club.meeting(name))
    back = Link(whole.meeting.title, f"/meetings/{name}")
    event = next((event for event in whole.events if event.doubt), None)
    if event is None:
        return Page("Nothing waits for your choice", [], back=back)

    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        choice, field = answers["choice"], answers["field"] if answers["choice"] == "field" else []
        if choice == "field" and not field:
            raise Refusal("tick those who are to run.")
        again = None if choice in ("keep", "field") else choice
        return settle_final.settle(tx, name, event.event.game, answers["reason"] or "", field=field, again=again)

    qualified = ticked = tuple(map(whole.name, event.qualifiers or ()))
    facts = {"The doubt": str(event.doubt), "The list of qualifiers": listed(qualified)}
    parts: list[Item] = [
        f"The {event.distance} waits, because {event.doubt}. Whatever you choose is given a public notice."
    ]
    if event.final and event.final.round not in event.abandoned:
        field, running = event.final.round.field, event.final.lanes or event.final.round.field
        parts.append(f"The final has {listed(map(whole.name, running))}.")
        if left := [member for member in field if member not in running]:
            parts.append(f"Not ticked below, having left it: {listed(map(whole.name, left))}.")
            staying = [member for member in event.qualifiers or () if member not in left]
            standbys = [member for member in running if member not in (*field, *staying)]
            ticked = tuple(map(whole.name, [*staying, *standbys][:MOST_RUNNERS]))
        keep = Option("keep", "Keep the final's field")
    else:
        keep = Option("keep", "Go on as things stand", "An abandoned race gives no places and no points.")
    parts += [f"As the heats now stand, those who qualify are {listed(qualified)}."] if qualified else []
    options = [keep, Option("field", "Start a new final, with those ticked below", "Any other final stops counting.")]
    options += [Option(one.round.race, f"Run the {one.round.title} again") for one in event.contests]
    parts += [
        Field("choice", "How does it go on?", "radio", options=options, required=True),
        Field("field", "The field for a new final", "checkbox", ticked, options=member_options(tx)),
        reason_field(),
    ]
    return Page(
        f"Choose how the {event.distance} goes on", parts, Action("Do it", run, back.url, facts, rehearse=True), back
    )


@screen("/waiting")
def waiting(tx: Transaction) -> Page:
    names = tx.club.settings.members
    now = {name: tuple(names[member] for member in waiting_on(tx.club, name)) for name in waiting_lists.LISTS}
    labels = {name: "Standbys" if name == STANDBY else f"Waiting for the {distance_of(name)}" for name in now}

    def save(tx: Transaction, answers: Answers) -> list[Outcome]:
        for name, was in now.items():
            waiting_lists.leave_list(tx, name, [one for one in was if one not in answers[name]])
            waiting_lists.join_list(tx, name, answers[name])
        return []

    if not names:
        return Page(
            "The waiting lists",
            ["The club has no members yet.", Buttons([Link("Enrol someone", "/members")])],
            back=_BACK,
        )
    parts = [Field(name, labels[name], "checkbox", now[name], options=member_options(tx)) for name in now]
    facts = {f'The list "{labels[name]}"': listed(now[name] or ["empty"]) for name in now}
    return Page("The waiting lists", parts, Action("Save", save, "/meetings", facts), _BACK)
