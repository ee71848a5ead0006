"""Choosing the club's web host."""

from collections.abc import Callable
from contextlib import suppress

from flask import request

from generator.club.clubfile import read_email
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Menu, Page
from generator.desk.screens import screen
from generator.desk.state import the_desk
from generator.hosts.account import Account, stored_account
from generator.operations.club.settings import change_setting
from generator.operations.publishing import choose_host
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.refusal import Refusal
from generator.reports.blocks import Heading

_TITLE = "The web host"
_BACK = Link("Publish the site", "/publish")
_HOSTS = [
    Link("Neocities", "/host?kind=neocities", "Free, with no adverts. Choose this if you have no web space."),
    Link("My own web space", "/host?kind=ftp", "By FTP. It can be a folder beside your zine's site."),
    Link("GitHub", "/github", "Free, and it can also play the turns while you are away. It takes longer to set up."),
]


@screen("/host")
def host(tx: Transaction) -> Page:
    if remote := tx.club.register.github:
        return Page(_TITLE, [f"The club is on GitHub, as {remote.repository}, which publishes its site."], back=_BACK)
    if the_desk().in_example:
        return Page(_TITLE, ["The example club is not kept, so it cannot be put on the web."], back=_BACK)
    account, kind = None, request.args.get("kind")
    with suppress(Refusal):
        account = stored_account(tx.club)
    if kind in ("neocities", "ftp"):
        same = account if account and account.kind == kind else None
        address = None if account and not same else tx.club.settings.address  # Another host's is no use here.
        return _neocities(tx, same) if kind == "neocities" else _ftp(tx, same, address)
    parts: list[Item] = ["A web host keeps the club's site where the players can reach it. You choose one once."]
    if account:
        parts = [
            f"The site goes to {account.name}. If you choose another place, what is there now stays, and grows old.",
            Buttons([Link("Stop using a host", "/host/off", post=True)]),
        ]
    return Page(_TITLE, [*parts, Menu("Where shall the site be?", _HOSTS)], back=_BACK)


@screen("/host/off")
def off(_: Transaction) -> Page:
    def run(tx: Transaction, _: Answers) -> list[Outcome]:
        _forget_the_last_upload(tx)
        return choose_host.drop_host(tx)

    return Page("Stop using a host", ["The site stays there as it is."], Action("Stop", run, "/publish"), _BACK)


def _neocities(tx: Transaction, account: Account | None) -> Page:
    parts: list[Item] = [
        Heading(2, "1. Make a free site"),
        "Its name becomes your address: fenharriers gives fenharriers.neocities.org. Confirm your e-mail address and "
        "go through the welcome, since nothing can be published until you have.",
        Buttons([Link("Sign up at Neocities", "https://neocities.org/")]),
        Heading(2, "2. Copy its API key"),
        "The key is a password that lets finishpost put files on the site. In Neocities' settings, choose your site's "
        'settings and then "API key". Generate one if there is none, and copy it.',
        Buttons([Link("Open your settings at Neocities", "https://neocities.org/settings")]),
        Heading(2, "3. Paste it here"),
        Field("password", "The API key", "password", hint=_kept(account), required=account is None),
    ]
    return _form(tx, "Neocities", parts, lambda tx, answers: choose_host.choose_neocities(tx, answers["password"]))


def _ftp(tx: Transaction, account: Account | None, address: str | None) -> Page:
    def choose(tx: Transaction, answers: Answers) -> list[Outcome]:
        return choose_host.choose_ftp(
            tx, *(answers[one] for one in ("server", "user", "password", "folder", "address"))
        )

    server, user, folder = (account.server, account.user, account.folder) if account else ("", "", "")
    parts: list[Item] = [
        'Your host gives the first three under "FTP", in its control panel or its welcome e-mail. The password and the '
        "files travel encrypted.",
        Field(
            "server",
            "The FTP server",
            value=server,
            hint="Such as ftp.example.org",
            required=True,
            read=choose_host.read_ftp_server,
        ),
        Field("user", "The FTP user name", value=user, hint="All of it, even if it has an @.", required=True),
        Field(
            "password",
            "The FTP password",
            "password",
            hint="Once it has worked it is kept in this computer's keyring, and you can leave this blank.",
        ),
        Field(
            "address",
            "The address that the club's site is to have",
            value=address or "",
            hint="Such as example.org/club if you already have a site at example.org. Left blank, it is looked for.",
            read=lambda text: choose_host.read_site_address(tx.club, text),
        ),
        Field(
            "folder",
            "Its folder on the host, if you know it",
            value=folder,
            hint="Such as public_html/club. Left blank, it is looked for, and made if need be.",
        ),
    ]
    return _form(tx, "My own web space", parts, choose)


def _kept(account: Account | None) -> str:
    return "It is kept in this computer's keyring, and never in the club's folder." + (
        " Leave this blank to use the same one." if account else ""
    )


def _form(
    tx: Transaction, title: str, parts: list[Item], choose: Callable[[Transaction, Answers], list[Outcome]]
) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        try:
            outcomes = choose(tx, answers)
        except Refusal as refusal:
            is_here = refusal.remedy and refusal.remedy.step == "set up host"  # Its button would empty this form.
            raise Refusal(refusal.reason, refusal.file) if is_here else refusal from None
        if answers.get("email"):
            change_setting(tx, "email", answers["email"])
        _forget_the_last_upload(tx)
        return outcomes

    if not tx.club.settings.email:
        hint = "The site's order page writes its e-mails to this address, and shows it to everyone."
        parts = [*parts, Field("email", "Where players e-mail their orders", hint=hint, read=read_email)]
    return Page(title, parts, Action("Try it, and save", run, "/publish"), Link(_TITLE, "/host"))


def _forget_the_last_upload(tx: Transaction) -> None:
    if job := the_desk().uploads.pop(tx.club.home, None):
        job.stop()
