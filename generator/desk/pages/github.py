"""The club on GitHub. Nothing here asks GitHub anything until a button is pressed."""

from dataclasses import replace

from flask import request

from generator.desk.jobs import Job
from generator.desk.pages.front import CHECK_GITHUB
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Menu, More, Option, Page
from generator.desk.screens import screen
from generator.desk.state import the_desk
from generator.github.api import read_repository
from generator.github.check import check_setup, remote_of
from generator.github.pin import CHECKOUT, installed, other_version, pinned
from generator.github.programs import GET, find_program
from generator.github.setup import log_in, move_pin, set_up
from generator.github.spoilers import CHOICES
from generator.operations.club.settings import change_setting
from generator.operations.github import pull_requests
from generator.operations.github.prove import proof_steps, prove
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.github import Proved
from generator.outcomes.orders import FileSetAside
from generator.refusal import Refusal
from generator.reports.blocks import Points

_BACK = Link("GitHub", "/github")
_TOKEN_PAGE = "https://github.com/settings/tokens/new?scopes=repo,workflow,read:org&description=finishpost"
_VISIBILITY = [
    Option("public", "Public", "Free. It takes orders only if the club is sealed."),
    Option("private", "Private", "It needs a paid plan, and players must order by e-mail."),
]
_SPOILERS = Field(
    "spoilers",
    "Or choose one of these",
    "radio",
    options=[
        Option("show-at-once", "Show each turn at once", "The site will no longer wait for the zine."),
        Option("allow", "Let the site wait all the same", "Anyone who looks on GitHub can read each turn first."),
    ],
    required=True,
)


def missing_programs() -> list[Item]:
    missing: list[Item] = [
        Caution(Refusal(f"GitHub needs the program {name}, which is not on this computer.", remedy=get))
        for name, get in GET.items()
        if not find_program(name)
    ]
    if not missing:
        return []
    how = "Install what is missing, taking the answers that it offers. You can leave the desk open."
    return [*missing, how, Buttons([Link("Look again", request.path)])]


@screen("/github")
def github(tx: Transaction) -> Page:
    remote = tx.club.register.github
    links = [Link("Log in", "/github/login", "On each computer, and when your token expires.")]
    if remote is None:
        about = (
            "GitHub can publish the site for nothing, take players' orders, and play the turns while you are away. "
            "It needs a GitHub account."
        )
        links.append(Link("Put the club on GitHub", "/github/setup", "This makes its repository and its site."))
        return Page("GitHub", [about, *missing_programs(), Menu("Setting up", links)], back=Link("Club", "/club"))
    links += [
        Link("Check the set-up", "/github/check", "It names whatever is wrong."),
        Link("Prove that it works", "/github/prove", "GitHub runs its workflows, and the desk reads the live site."),
        Link("Mend the set-up", "/github/setup", "It is harmless to do again."),
        Link("Move to this version", "/github/pin", "After you have upgraded finishpost."),
    ]
    buttons = [CHECK_GITHUB, Link("Accept pull requests", "/github/accept")] if remote.takes_orders else []
    buttons.append(Link("Open it on GitHub", f"https://github.com/{remote.repository}"))
    parts: list[Item] = [f"The club is in {remote.repository}.", *missing_programs(), Buttons(buttons)]
    return Page("GitHub", [*parts, Menu("Looking after it", links)], back=Link("Club", "/club"))


@screen("/github/login", needs_club=False)
def login(_: Transaction) -> Page:
    if missing := missing_programs():
        return Page("Log in to GitHub", missing, back=_BACK)
    parts: list[Item] = [
        "GitHub gives you a token, which is a password for programs. Keep its boxes ticked, and copy it here.",
        'Under "Expiration" it offers 30 days, which may be less than a turn, so choose longer. When a token expires '
        "the desk asks for a new one, and GitHub goes on running the club meanwhile.",
        Buttons([Link("Make a token on GitHub", _TOKEN_PAGE)]),
        Field("token", "The token", "password", required=True),
    ]
    action = Action("Log in", lambda _, answers: log_in(answers["token"]), "/github", blame="token", how="alone")
    return Page("Log in to GitHub", parts, action, _BACK)


def _source_fields() -> list[Item]:
    hint = "The address that you installed finishpost from, such as https://github.com/OWNER/finishpost"
    fields: list[Item] = [Field("url", "Where GitHub installs finishpost from", hint=hint)]
    known = installed()[0] or ((current := pinned(the_desk().club.root)) and current.source != CHECKOUT)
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
        parts.insert(1, Buttons([Link("Seal the club first, so that orders are encrypted", "/seal")]))
    return Page("Set up GitHub", [*missing_programs(), *parts], Action("Set it up", run, "/github", how="alone"), _BACK)


@screen("/github/check")
def check(_: Transaction) -> Page:
    action = Action("Check it", lambda tx, _: check_setup(tx.club), "/github", how="look")
    return Page("Check the set-up", ["This asks GitHub about each setting. It changes nothing."], action, _BACK)


@screen("/github/prove")
def proof(tx: Transaction) -> Page:
    def start(tx: Transaction, _: Answers) -> list[Outcome]:
        desk.proofs[tx.club.home] = Job(lambda report: prove(tx, report))
        return []

    desk, title, steps = the_desk(), "Prove that it works", proof_steps(remote_of(tx.club))
    job = desk.proofs.get(tx.club.home)
    if job and job.outcomes is None:
        about = "This takes some minutes. You can go on with other work, but leave the desk open."
        stop = Buttons([Link("Stop waiting", "/github/prove/stop", post=True)])
        return Page(title, [replace(job.progress, steps=steps), about, stop], back=_BACK)
    if job and job.outcomes:
        sites = [Link("Open the live site", one.site) for one in job.outcomes if isinstance(one, Proved)]
        again = Action("Prove it again", start, "/github/prove", how="alone")
        return Page(title, [*job.outcomes, Buttons(sites or [Link("Mend the set-up", "/github/setup")])], again, _BACK)
    parts: list[Item] = [Points("It takes some minutes, and stops at any step that fails", steps)]
    if "Run the referee" in steps:
        parts.append("The referee plays any turn that is due, as it always does.")
    return Page(title, parts, Action("Prove it", start, "/github/prove", how="alone"), _BACK)


@screen("/github/prove/stop")
def stop_proving(_: Transaction) -> Page:
    def run(tx: Transaction, _: Answers) -> list[Outcome]:
        if job := the_desk().proofs.pop(tx.club.home, None):
            job.stop()
        return []

    about = "GitHub finishes whatever it has begun."
    return Page("Stop waiting", [about], Action("Stop", run, "/github/prove", how="alone"), _BACK)


@screen("/github/pin")
def pin(_: Transaction) -> Page:
    action = Action("Move it", lambda tx, answers: move_pin(tx.club, answers["url"], None), "/github")
    about = "GitHub runs one fixed version of finishpost. This moves it to the one on this computer."
    return Page("Move GitHub to this version", [about, *_source_fields()], action, _BACK)


@screen("/github/spoilers")
def spoilers(_: Transaction) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        if other_version(pinned(tx.club.root)):
            return move_pin(tx.club, None, None, answers["spoilers"])
        return change_setting(tx, *CHOICES[answers["spoilers"]])

    about = "Anyone can read a public repository. To keep turns for the zine, make it private, which needs a paid plan."
    return Page("A zine in a public repository", [about, _SPOILERS], Action("Save", run, "/github"), _BACK)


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
