"""The club on GitHub. Nothing here asks GitHub anything until a button is pressed."""

from flask import request

from generator.desk.pages.front import CHECK_GITHUB
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Menu, More, Option, Page
from generator.desk.screens import screen
from generator.desk.state import the_desk
from generator.github import workflows
from generator.github.api import read_repository
from generator.github.check import check_setup
from generator.github.setup import log_in, move_pin, set_up
from generator.operations.github import pull_requests
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.orders import FileSetAside

_BACK = Link("GitHub", "/github")
_TOKEN_PAGE = "https://github.com/settings/tokens/new?scopes=repo,workflow,read:org&description=finishpost"
_VISIBILITY = [
    Option("public", "Public", "Free. It takes orders only if the club is sealed."),
    Option("private", "Private", "It needs a paid plan, and players must order by e-mail."),
]


@screen("/github")
def github(tx: Transaction) -> Page:
    remote = tx.club.register.github
    links = [Link("Log in", "/github/login", "Once on each computer.")]
    if remote is None:
        about = (
            "GitHub can publish the site for nothing, take players' orders, and play the turns while you are away. "
            "It needs a GitHub account, and two programs on this computer: git and gh."
        )
        programs = Buttons([Link("Get git", "https://git-scm.com"), Link("Get gh", "https://cli.github.com")])
        links.append(Link("Put the club on GitHub", "/github/setup", "This makes its repository and its site."))
        return Page("GitHub", [about, programs, Menu("Setting up", links)], back=Link("Club", "/club"))
    links += [
        Link("Check the set-up", "/github/check", "It names whatever is wrong."),
        Link("Mend the set-up", "/github/setup", "It is harmless to do again."),
        Link("Move to this version", "/github/pin", "After you have upgraded finishpost."),
    ]
    buttons = [CHECK_GITHUB, Link("Accept pull requests", "/github/accept")] if remote.takes_orders else []
    buttons.append(Link("Open it on GitHub", f"https://github.com/{remote.repository}"))
    parts: list[Item] = [f"The club is in {remote.repository}.", Buttons(buttons), Menu("Looking after it", links)]
    return Page("GitHub", parts, back=Link("Club", "/club"))


@screen("/github/login", needs_club=False)
def login(_: Transaction) -> Page:
    parts: list[Item] = [
        "GitHub gives you a token, which is a password for programs. Keep its boxes ticked, and copy it here.",
        Buttons([Link("Make a token on GitHub", _TOKEN_PAGE)]),
        Field("token", "The token", "password", required=True),
    ]
    action = Action("Log in", lambda _, answers: log_in(answers["token"]), "/github", blame="token", how="alone")
    return Page("Log in to GitHub", parts, action, _BACK)


def _source_fields() -> list[Item]:
    hint = "The address that you installed finishpost from, such as https://github.com/OWNER/finishpost"
    fields: list[Item] = [Field("url", "Where GitHub installs finishpost from", hint=hint)]
    known = workflows.installed()[0] or workflows.pinned(the_desk().club.root)
    return [More("Another copy of finishpost", fields)] if known and "source" not in request.args else fields


@screen("/github/setup")
def setup(tx: Transaction) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        private = None if answers["visibility"] is None else answers["visibility"] == "private"
        return set_up(tx.club, answers["repository"], private, answers["url"], None)

    remote = tx.club.register.github
    renamed = request.args.get("repository", "").replace("OWNER/NAME", "")
    hint = "Your GitHub name, a slash, and a name for the club, such as ann/postal-athletics."
    parts: list[Item] = [
        "This sends the club's records to GitHub, with the key if it is to take orders, and switches the site on.",
        Field(
            "repository",
            "The repository",
            "text",
            renamed or (remote.repository if remote else ""),
            hint,
            required=True,
            read=read_repository,
        ),
        Field("visibility", "Who can see it?", "radio", options=_VISIBILITY, required=remote is None),
        *_source_fields(),
    ]
    if not tx.club.register.sealed:
        parts.insert(1, Buttons([Link("Seal the club first", "/seal")]))
    return Page("Set up GitHub", parts, Action("Set it up", run, "/github", how="alone"), _BACK)


@screen("/github/check")
def check(_: Transaction) -> Page:
    action = Action("Check it", lambda tx, _: check_setup(tx.club), "/github", how="look")
    return Page("Check the set-up", ["This asks GitHub about each setting. It changes nothing."], action, _BACK)


@screen("/github/pin")
def pin(_: Transaction) -> Page:
    action = Action("Move it", lambda tx, answers: move_pin(tx.club, answers["url"], None), "/github")
    about = "GitHub runs one fixed version of finishpost. This moves it to the one on this computer."
    return Page("Move GitHub to this version", [about, *_source_fields()], action, _BACK)


@screen("/github/pulls")
def pulls(_: Transaction) -> Page:
    action = Action("Look on GitHub now", lambda tx, _: pull_requests.list_pulls(tx))
    return Page("Look on GitHub", ["This fetches what is new, and lists the pull requests that wait."], action, _BACK)


@screen("/github/accept")
def accept(_: Transaction) -> Page:
    def run(tx: Transaction, _: Answers) -> list[Outcome]:
        return [
            outcome for outcome in pull_requests.accept(tx, [], left_unseen=()) if not isinstance(outcome, FileSetAside)
        ]

    about = (
        "A pull request is how a player hands in an order on GitHub. This accepts each that only adds a member's "
        "orders, and leaves any other. A turn that is then due is played."
    )
    return Page("Accept pull requests", [about], Action("Accept the sound ones", run), _BACK)
