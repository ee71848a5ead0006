"""The lab: changing a game's numbers and rulings, seeing what that does, and keeping it as a variant."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

import msgspec
from flask import request

from engine.game import MOST_RUNNERS
from generator.desk.parts import Action, Answers, Buttons, Charts, Field, Item, Link, Menu, More, Option, Page, at
from generator.desk.screens import screen
from generator.desk.state import the_desk
from generator.desk.trials import Trial
from generator.desk.variant_fields import variant_chosen, variant_fields
from generator.disciplines import GAMES, distance_of, read_game
from generator.disciplines.numbers import shown
from generator.disciplines.variants import Variant, for_game, read_description, saved_variant, saved_variants
from generator.lab.findings import Findings
from generator.lab.page import figures_html
from generator.lab.verdict import verdict
from generator.operations.club.save_variant import remove_variant, save_variant, variant_name
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.refusal import Refusal
from generator.reports.blocks import Box, Heading, Points
from generator.site import playpage

_BACK = Link("The lab", "/lab")
_RACES = [
    Option("1000", "1,000", "A quick look."),
    Option("4000", "4,000", "Enough for most questions."),
    Option("20000", "20,000", "For small differences. It takes five times as long."),
]
_USUAL_RACES = 4000
_MOST_TRIALS = 20
_HOW_TO_READ = (
    "The runners follow simple rules, and people may play better. Where the variant stands beside the sheet, each race "
    "is run under both on the same draws, with any proposed tactic on offer in both. A change is in percentage points "
    "or seconds. The charts show 95% intervals, of which one in twenty misses by chance, so the sentences at the top "
    "name only differences that chance would give about once in a thousand."
)


@screen("/lab")
def lab(tx: Transaction) -> Page:
    saved, broken = saved_variants(tx.club)
    games = [Link(distance_of(game), f"/lab/{game}") for game, discipline in GAMES.items() if discipline.lab]
    parts: list[Item] = [
        "Change a game's numbers or rulings, and see over thousands of races what that does.",
        Menu("Which game?", games),
    ]
    if saved:
        links = [
            Link(one.title, at(f"/lab/{one.game}", variant=name), " ".join(one.differences))
            for name, one in saved.items()
        ]
        parts.append(Menu("The club's variants", links))
    return Page("The lab", [*parts, *map(Caution, broken)])


@screen("/lab/<game>")
def change_game(tx: Transaction, game: str) -> Page:
    game, earlier = read_game(game), the_desk().trials.get(request.args.get("trial", ""))
    if earlier:
        begun = for_game(game, earlier.variant)
    else:
        begun = for_game(game, saved_variant(tx.club, request.args["variant"]) if "variant" in request.args else None)
    key = secrets.token_hex(4)

    def try_it(_: Transaction, answers: Answers) -> list[Outcome]:
        _keep(key, Trial(variant_chosen(begun, answers), int(answers["races"]), int(answers["runners"])))
        return []

    races, runners = (earlier.races, earlier.runners) if earlier else (_USUAL_RACES, MOST_RUNNERS)
    sizes = [Option(str(size), str(size)) for size in range(GAMES[game].fewest, MOST_RUNNERS + 1)]
    how_many = [
        Field("races", "How many races", "radio", str(races), options=_RACES, required=True),
        Field("runners", "How many runners", "select", str(runners), options=sizes, required=True),
    ]
    parts = [*variant_fields(begun), More("How many races and runners", how_many)]
    if begun.title:
        removal = Link("Remove it from the club", at("/lab/remove", variant=request.args["variant"]))
        parts = [f"This starts from the variant {begun.title}, which stays as it is.", Buttons([removal]), *parts]
    return Page(
        f"Change the {distance_of(game)}", parts, Action("Try it", try_it, f"/lab/trial/{key}", how="alone"), _BACK
    )


@screen("/lab/remove")
def remove(tx: Transaction) -> Page:
    name = request.args.get("variant", "")
    variant = saved_variant(tx.club, name)
    about = "New races and the Play page will no longer offer it. Races and meetings that have it already keep it."
    action = Action("Remove it", lambda tx, _: remove_variant(tx, name), "/lab", {"The variant": variant.text()})
    return Page(f"Remove {variant.title}", [Points("Its changes", variant.differences), about], action, _BACK)


def _keep(key: str, trial: Trial) -> None:
    """Only the newest goes on running, and only the last few are remembered."""
    trials = the_desk().trials
    for earlier in trials.values():
        earlier.stop.set()
    trials[key] = trial
    if len(trials) > _MOST_TRIALS:
        del trials[next(iter(trials))]


def _trial(key: str) -> Trial:
    if key not in the_desk().trials:
        raise Refusal("the desk no longer remembers that trial. Go to the lab, and try it again.")
    return the_desk().trials[key]


@screen("/lab/trial/<key>/stop")
def stop(_: Transaction, key: str) -> Page:
    def run(*_: object) -> list[Outcome]:
        _trial(key).stop.set()
        return []

    return Page(
        "Stop the trial", ["You get the figures so far."], Action("Stop", run, f"/lab/trial/{key}", how="alone")
    )


@screen("/lab/trial/<key>")
def results(tx: Transaction, key: str) -> Page:
    trial = _trial(key)
    variant, distance = trial.variant, distance_of(trial.variant.game)
    title = f"The {distance}, changed" if variant.differences else f"The {distance}, as on the sheet"
    changes: list[Item] = [Points("What you changed", variant.differences)] if variant.differences else []
    again = Link("Change it again", at(f"/lab/{variant.game}", trial=key))
    if trial.job.outcomes is None:
        stopping = Link("Stop", f"/lab/trial/{key}/stop", post=True)
        return Page(title, [*changes, trial.job.progress, Buttons([stopping])], back=_BACK)
    if not (found := trial.findings):
        return Page(title, [*changes, *trial.job.outcomes, Buttons([again])], back=_BACK)
    play = Link("Race it yourself", _on_the_play_page(variant))
    habits = [f"{name}: {about}" for name, about in found.arms[-1].strategies().items()]
    strategies = More("What the strategies do", [Points("Each runner draws one for each race", habits)])
    parts: list[Item] = [*changes, Box(verdict(found)), found.summary, strategies, Buttons([play, again])]
    if not variant.differences:
        return Page(title, [*parts, *_figures(found)], back=_BACK)

    def named(answers: Answers) -> Variant:
        return replace(variant, title=answers["title"], description=answers["description"] or "")

    def then(_: Sequence[Outcome]) -> str:
        if request.form.get("pressed") == "race":
            return at(f"/new/{variant.game}", variant=variant_name(request.form["title"].strip()))
        return "/lab"

    hint = "Players see it. Once it is saved, a new race or meeting can use it, and so can the Play page."
    parts += [
        Field("title", "A name for this variant", value=_title_for(variant), hint=hint, required=True),
        More("A description", [Field("description", "What it is for", read=read_description)]),
        Buttons([Link("Save it", "save", style="submit"), Link("Save it, and start a race", "race", style="submit")]),
        *_figures(found),
    ]
    action = Action("", lambda tx, answers: save_variant(tx, named(answers)), then, blame="title")
    return Page(title, parts, action, _BACK)


def _on_the_play_page(variant: Variant) -> str:
    """The link carries the whole variant, so it need not have been saved."""
    whole = msgspec.json.encode(replace(variant, title=_title_for(variant)))
    return f"/preview/{playpage.ADDRESS}#variant={quote(whole, safe='')}"


def _title_for(variant: Variant) -> str:
    """A name to offer, from its first two changes."""
    changes = [f"{name} {shown(value)}" for name, value in variant.numbers.items()]
    changes += [f"{name} {value}" for name, value in variant.rulings.items()]
    title = ", ".join([*(one.replace("_", " ") for one in changes), *(one.name for one in variant.tactics)][:2])
    return title[:1].upper() + title[1:]


def _figures(found: Findings) -> list[Item]:
    # The first sentence already says how many races had a different winner, which is all that the lone section tells.
    compared = [one for one in found.sections if one.compared or len(found.arms) == 1]
    return [
        Charts(figures_html(replace(found, sections=compared), ("Sheet", "Variant"), with_findings=False)),
        Heading(2, "How to read this"),
        _HOW_TO_READ,
    ]
