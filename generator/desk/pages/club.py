"""The club as a whole: its settings, sealing it, and checking its files."""

from collections.abc import Sequence
from importlib import metadata
from typing import Literal

from generator.club import clubfile
from generator.desk.launcher import leave_launcher
from generator.desk.pages.welcome import PACES
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Menu, Option, Page, ToCopy
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.desk.state import the_desk
from generator.operations.club import verify_records
from generator.operations.club.sealing import go_sealed
from generator.operations.club.settings import change_setting
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.orders import FileSetAside
from generator.outcomes.races import MODES
from generator.refusal import Refusal
from generator.reports.blocks import Heading

_BACK = Link("Club", "/club")
_HABITS = 'Such as "every Friday 18:00", "every 6 weeks from 9 January 2027 18:00", a list of dates, or "none".'


@screen("/club")
def club_page(tx: Transaction) -> Page:
    sealed = tx.club.register.sealed
    links = [
        Link("Settings", "/settings", "The name, the site's address, deadlines and the zine."),
        Link("The key", "/key", "Its recovery code, and what to do if it is lost."),
        Link("The mailbox", "/mailbox", "Fetch orders, and send the players' notes."),
        Link("The web host", "/host", "Where the site is published."),
        Link("GitHub", "/github", "It can publish the site, take orders and play the turns."),
        Link("Check the club's files", "/verify", "Replay every race, and name any file that is at fault."),
        *([] if sealed else [Link("Seal the club", "/seal", "Players' browsers then lock their orders.")]),
        Link("Open another club", "/start", "Or make one."),
        Link("About finishpost", "/about", "Its version, and reporting a fault."),
    ]
    about = f"This {'sealed ' if sealed else ''}club is kept in {tx.club.home}. "
    about += "Copy that folder somewhere safe now and then."
    launch = Buttons([Link("Leave a launcher there, to double-click", "/launcher", post=True)])
    return Page("The club", [about, launch, Menu("Looking after it", links)])


@screen("/launcher")
def launcher_page(_: Transaction) -> Page:
    def leave(tx: Transaction, _: Answers) -> list[Outcome]:
        return [leave_launcher(tx.club.home)]

    return Page(
        "A launcher",
        ["It opens the desk with a double click."],
        Action("Leave one", leave, "/club", how="alone"),
        _BACK,
    )


@screen("/settings")
def settings(tx: Transaction) -> Page:
    club = tx.club
    now = clubfile.as_typed(club.settings_text)
    now |= {
        "zine": "yes" if club.settings.zine else "no",
        "accept_orders": "yes" if club.settings.accept_orders else "no",
    }

    def setting(key: str, label: str, hint: str = "", options: Sequence[Option] = ()) -> Field:
        def read(text: str) -> str:
            try:
                clubfile.read_settings(clubfile.with_setting(club.settings_text, key, text))
            except Refusal as refusal:
                raise Refusal(refusal.reason) from None
            return text

        kind: Literal["radio", "text"] = "radio" if options else "text"
        return Field(key, label, kind, now.get(key, ""), hint, options, key == "name", read, stored=True)

    def save(tx: Transaction, answers: Answers) -> list[Outcome]:
        changed = {key: value or "" for key, value in answers.items() if (value or "") != now.get(key, "")}
        return [outcome for key, value in changed.items() for outcome in change_setting(tx, key, value)]

    modes = [
        Option("", "As suits the answer above"),
        *(Option(mode, words.capitalize()) for mode, words in MODES.items()),
    ]
    parts = [
        setting("name", "The club's name"),
        setting("introduction", "Your introduction", "A few sentences for the site's home page."),
        setting("email", "Where players e-mail their orders", "It is published."),
        setting("address", "The site's address", "Such as https://example.org/club/"),
        setting("time_zone", "Time zone", "Such as Europe/London."),
        setting("deadlines", "Deadlines", _HABITS),
        setting("zine", "How the club runs", options=PACES),
        setting("mode", "When a new race's turns are due", options=modes),
    ]
    if club.register.github and club.register.sealed:
        ways = [
            Option("no", "I accept them, as pull requests"),
            Option("yes", "GitHub accepts them by itself, as issues"),
        ]
        parts.append(setting("accept_orders", "Orders that come through GitHub", options=ways))
    return Page("Settings", parts, Action("Save", save, "/settings"), _BACK)


@screen("/seal")
def seal(_: Transaction) -> Page:
    def run(tx: Transaction, _: Answers) -> list[Outcome]:
        return [outcome for outcome in go_sealed(tx) if not isinstance(outcome, FileSetAside)]

    about = (
        "In a sealed club each player has a personal link. It shows them their hand, and locks their order so that "
        "only the club's key opens it. A public repository on GitHub needs this. It cannot be undone."
    )
    return Page("Seal the club", [about], Action("Seal it", run, "/club", rehearse=True), _BACK)


@screen("/verify")
def verify(_: Transaction) -> Page:
    action = Action("Check them", lambda tx, _: verify_records.verify(tx, None), "/verify", how="look")
    about = "This replays every race from its orders, and names any file that is lost or damaged. It changes nothing."
    return Page("Check the club's files", [about], action, _BACK)


@screen("/about", needs_club=False)
def about(_: Transaction) -> Page:
    parts: list[Item] = [
        f"This is finishpost {metadata.version('finishpost')}. The games are John Walker's.",
        "To upgrade it, close the desk and install it again, in the way that you first did. Your club is not touched.",
    ]
    if trace := the_desk().trace:
        parts += [
            Heading(2, "The last unexpected error"),
            "Send these details with your bug report. Read them first: they may quote an order.",
            ToCopy("The details", trace) if shown() else Buttons([uncover("Show the details")]),
        ]
    return Page("About finishpost", parts)
