"""Where there is no club yet: making one, opening one, or looking round the example."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from generator.club import clubfile
from generator.club.club import Club
from generator.desk.launcher import leave_launcher
from generator.desk.pages.github import missing_programs
from generator.desk.parts import Action, Answers, Buttons, Field, Link, Option, Page
from generator.desk.screens import screen
from generator.desk.state import the_desk
from generator.github.api import read_repository
from generator.github.setup import clone_club
from generator.keys.clubkey import UNSAVED
from generator.operations.club.example_club import make_example_club
from generator.operations.club.new_club import found_club
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.parsing.dates import read_zone
from generator.parsing.text import RESERVED, slug
from generator.parsing.yamlfile import short_text
from generator.refusal import Refusal

PACES = [
    Option("yes", "With a zine", "Turns wait for you to close them, and the site waits until the bulletin is out."),
    Option("no", "As fast as orders come", "A turn is due once everyone has ordered, or at its deadline."),
]
_BACK = Link("Start", "/start")


@screen("/start", needs_club=False)
def start(_: Transaction) -> Page:
    ways = [
        Link("Make a club", "/start/make", style="primary"),
        Link("Open a club", "/start/open"),
        Link("Look round the example club", "/start/example", post=True),
    ]
    about = (
        "finishpost referees John Walker's postal athletics games. You take in the players' orders, and it works out "
        "each turn, writes the pages for your zine and makes a web site of the results."
    )
    return Page(
        "Welcome to the desk", [about, "The desk runs on your own computer. Nobody else can see it.", Buttons(ways)]
    )


@screen("/start/make", needs_club=False)
def make(_: Transaction) -> Page:
    def found(tx: Transaction, answers: Answers) -> list[Outcome]:
        root = _place_for(answers["name"])
        found_club(root, answers["name"], answers["own_zone"].key, tx.now, sealed=False, zine=answers["zine"] == "yes")
        (root / UNSAVED).touch()
        return _open(root)

    parts = [
        Field("name", "The club's name", required=True, read=short_text("a club's name", 100)),
        Field(
            "own_zone", "Your time zone", hint="For deadlines. Such as Europe/London.", required=True, read=read_zone
        ),
        Field("zine", "How does the club run?", "radio", options=PACES, required=True, hint="You can change it later."),
    ]
    return Page("Make a club", parts, Action("Make the club", found, "/key", blame="name", how="alone"), _BACK)


def _place_for(name: str) -> Path:
    """The folder that the desk was started in if that is empty, and otherwise a new one inside or beside it."""
    here = the_desk().folder
    if not here.is_dir() or not any(here.iterdir()):
        return here
    return (here.parent if _is_club(here) else here) / (name if (name := slug(name)) not in ("", *RESERVED) else "club")


def _is_club(folder: Path) -> bool:
    return os.path.isfile(folder / clubfile.LABEL)  # noqa: PTH113  (it is False for a folder that we may not enter)


def _open(root: Path) -> list[Outcome]:
    the_desk().root = root
    with suppress(OSError):  # A club can be read where nothing can be written.
        return [leave_launcher(root)]
    return []


@screen("/start/open", needs_club=False)
def open_club(_: Transaction) -> Page:
    def opened(_: Transaction, answers: Answers) -> list[Outcome]:
        typed = answers["typed"] or answers.get("found")
        if not typed:
            raise Refusal("say which folder.")
        given = Path(typed.strip("\"'")).expanduser()
        return _open(Club.find(the_desk().folder / given).root)

    places = (the_desk().folder, Path.home(), Path.home() / "Documents", Path.home() / "Desktop")
    near = sorted({str(folder) for place in places for folder in (place, *place.glob("*")) if _is_club(folder)})
    parts = [Field("typed", "The club's folder", hint="It has a folder called games in it.", instead="folder")]
    if near:
        options = [Option(folder, Path(folder).name, folder) for folder in near]
        parts.insert(0, Field("found", "Clubs on this computer", "radio", options=options, instead="folder"))
    elsewhere = Buttons([Link("My club is on GitHub, and not on this computer", "/start/clone")])
    return Page("Open a club", [elsewhere, *parts], Action("Open it", opened, blame="typed", how="alone"), _BACK)


@screen("/start/clone", needs_club=False)
def clone(_: Transaction) -> Page:
    def fetch(_: Transaction, answers: Answers) -> list[Outcome]:
        root = _place_for(answers["folder"] or answers["repository"].partition("/")[2])
        return clone_club(answers["repository"], root) + _open(root)

    parts = [
        *missing_programs(),
        Field("repository", "Its repository", hint="As OWNER/NAME.", required=True, read=read_repository),
        Field("folder", "A name for its new folder", hint="By default, the repository's."),
    ]
    return Page("Fetch a club from GitHub", parts, Action("Fetch it", fetch, blame="repository", how="alone"), _BACK)


@screen("/start/example", needs_club=False)
def example(_: Transaction) -> Page:
    def look_round(_: Transaction, __: Answers) -> list[Outcome]:
        desk = the_desk()
        root = Path(mkdtemp(dir=desk.scratch))
        make_example_club(root, desk.clock)
        desk.root = root
        return []

    about = "It has invented runners, a finished meeting, three other races, and one under way."
    return Page("The example club", [about], Action("Look round", look_round, how="alone"), _BACK)
