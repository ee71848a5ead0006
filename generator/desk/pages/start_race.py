"""Starting a race, or importing one that was run by hand."""

from flask import request

from engine.game import MOST_RUNNERS
from generator.club.racefile import RaceSettings, read_title
from generator.club.waiting import waiting_on
from generator.desk.fields import deadline_field, member_options, players_typed
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Menu, More, Option, Page, ToCopy, at, tick
from generator.desk.screens import screen
from generator.desk.variant_fields import ruling_fields, rulings_chosen
from generator.disciplines import GAMES, read_game
from generator.disciplines.variants import Variant, for_game, saved_variant, saved_variants
from generator.english import counted, listed
from generator.operations.races.added_races import planned_race, start_added_race
from generator.operations.races.import_race import import_race
from generator.operations.races.start_race import NewRace, new_race
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.races import MODES
from generator.parsing import yamlfile
from generator.parsing.text import slug
from generator.parsing.yamlfile import whole_number
from generator.refusal import Refusal
from generator.reports.blocks import Points

_BACK = Link("Races", "/races")
FIRST_GAME = tick(
    "first_game",
    "John Walker's first game",
    "In the 800 m and 1500 m, hands are open and have the first so many cards.",
)
_EXAMPLE = """game: 1500m
rulings: {hands: open, selection: first-n}
runners: [John, Seb, Crammy, Hicham]    # in lane order
npcs: [Hicham]
turns:
  - {John: 6, Seb: 7, Crammy: 7, Hicham: 10}
  - {John: Hold Line, Crammy: Overtake 2, Hicham: Dip}
dates: [5 September 2026, 17 October 2026]
published:                              # the rows that you printed, front to back
  2: Crammy / John / Seb / Hicham"""


@screen("/new")
def choose_game(tx: Transaction) -> Page:
    saved, broken = saved_variants(tx.club)
    games = [Link(game.distances[name], f"/new/{name}", game.field) for name, game in GAMES.items()]
    variants = [
        Link(
            f"{one.title} ({distance})", at(f"/new/{game}", variant=name), one.description or " ".join(one.differences)
        )
        for name, one in saved.items()
        for game, distance in one.discipline.distances.items()
    ]
    elsewhere = [Link("Import a race", "/import", "One that you have been running by hand, or have finished.")]
    parts: list[Item] = [Menu("Which game?", games)]
    if variants:
        parts.append(Menu("Or one of the club's variants", variants))
    return Page("Start a race", [*parts, *map(Caution, broken), Menu("Or bring one in", elsewhere)], back=_BACK)


@screen("/added/<race>")
def added(tx: Transaction, race: str) -> Page:
    if race not in tx.club.added_races():
        return Page("Start a race", ["That race is not waiting to be started."], back=_BACK)
    file, planned, players = planned_race(tx.club, race)
    distance, names = file.terms.discipline.distances[file.terms.game], listed(one.name for one in players)
    about = f"{file.label} describes a race of {distance} for {names}, with {counted(file.npcs, 'NPC')}."
    action = Action("Start the race", lambda tx, _: start_added_race(tx, race), facts={"The race": about})
    return Page(f"Start {planned.settings.title}", [about, *file.terms.differences], action, _BACK)


@screen("/new/<game>")
def new(tx: Transaction, game: str) -> Page:
    game = read_game(game)
    variant = for_game(game, saved_variant(tx.club, request.args["variant"]) if "variant" in request.args else None)
    discipline, members = variant.discipline, member_options(tx)
    waiting = waiting_on(tx.club, game)[:MOST_RUNNERS] if "waiting" in request.args else ()

    def start(tx: Transaction, answers: Answers) -> list[Outcome]:
        players = [*answers.get("members", ()), *players_typed(tx, answers)]
        npcs = int(answers.insisted("set npcs")[-1]) if answers.insisted("set npcs") else answers["npcs"]
        rulings, first = rulings_chosen(discipline, answers, begun=variant), bool(answers.get("first_game"))
        planned = _planned(tx, answers)
        drawn = not answers["given"]
        return new_race(tx, planned, game, players, npcs, rulings, drawn=drawn, first_game=first, variant=variant)

    parts: list[Item] = [
        *_about_variants(tx, variant),
        _title_field(tx),
        f"{discipline.field} An NPC is a runner with no player.",
    ]
    if members:
        ticked = tuple(tx.club.settings.members[member] for member in waiting)
        parts.append(Field("members", "Members who run", "checkbox", ticked, options=members))
    ruled = discipline.default_rulings | dict(variant.rulings)
    parts += [
        Field("players", "New players" if members else "The players", "textarea", hint="One name on each line."),
        _deadline_field(tx),
        *([FIRST_GAME] if discipline.first_game else []),
        More("Rulings: what to do where the rule sheet is silent", ruling_fields(discipline, ruled)),
        More(
            "Lanes, NPCs and timing",
            [
                tick(
                    "given", "Do not draw the lanes", "Lane 1 goes to the first name typed, and so on. Tick no member."
                ),
                Field("npcs", "How many NPCs", hint="Left blank, as the game's rules say.", read=whole_number),
                *_naming_fields(tx),
            ],
        ),
    ]
    facts = {"The variant": " ".join(variant.differences)} if variant.title else {}
    action = Action("Start the race", start, facts=facts, blame="players")
    return Page(f"Start a race: {discipline.distances[game]}", parts, action, _BACK)


def _about_variants(tx: Transaction, variant: Variant) -> list[Item]:
    """How the chosen one differs from the sheet, or else a way to each that the club has for this game."""
    if variant.title:
        return [Points(f"This is the variant {variant.title}", variant.differences)]
    links = [
        Link(one.title, at(request.path, variant=name, waiting="waiting" in request.args))
        for name, one in saved_variants(tx.club)[0].items()
        if one.serves(variant.game)
    ]
    return [More("Run it as one of the club's variants", [Buttons(links)])] if links else []


def mode_field(mode: str, *, stored: bool = False) -> Field:
    options = [Option(name, words.capitalize()) for name, words in MODES.items()]
    return Field("mode", "When is a turn due?", "radio", mode, options=options, required=True, stored=stored)


def _title_field(tx: Transaction) -> Field:
    def read(text: str) -> str:
        if slug(text) and not request.form.get("name", "").strip():
            tx.club.new_race_name(slug(text))
        return read_title(text)

    return Field("title", "The race's title", hint="Such as Winter 1500 m.", required=True, read=read)


def _deadline_field(tx: Transaction) -> Field:
    habit = "Left blank, it follows the club's habit." if tx.club.settings.habit else "Left blank, there is none."
    return deadline_field(tx, "The first deadline", habit)


def _naming_fields(tx: Transaction) -> list[Field]:
    hint = "It is part of the page's address for good. Left blank, it comes from the title."
    return [mode_field(tx.club.settings.mode), Field("name", "A short name", hint=hint, read=tx.club.new_race_name)]


def _planned(tx: Transaction, answers: Answers) -> NewRace:
    name = answers["name"] or slug(answers["title"]) or f"race-{len(tx.club.register.races) + 1}"
    return NewRace(
        name, RaceSettings(answers["title"], answers["mode"]), answers["deadline"], answers.insisted("enrol")
    )


@screen("/import")
def bring_in(tx: Transaction) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        if len(answers["script"].encode()) > yamlfile.SIZE_LIMIT:
            raise Refusal("this is more than 1,024 KiB. Is it the right text?")
        whole = yamlfile.parse_typed(answers["script"], "Your text")
        keep = bool(answers.insisted("keep published rows"))
        return import_race(tx, _planned(tx, answers), whole, keep_published=keep, printed=answers["printed"])

    printed = f"The next bulletin has the rest. Left blank, {'all' if tx.club.settings.zine else 'none'}."
    hint = "Type or paste it, like the example. A race that was exported can be pasted whole."
    parts: list[Item] = [
        _title_field(tx),
        More("An example", [ToCopy("Two turns of a 1500 m", _EXAMPLE)]),
        Field("script", "The race so far", "textarea", hint=hint, required=True),
        Field("printed", "How many of its turns has the zine printed?", hint=printed, read=whole_number),
        _deadline_field(tx),
        More("Timing and address", _naming_fields(tx)),
    ]
    return Page("Import a race", parts, Action("Try it", run, blame="script", rehearse=True), _BACK)
