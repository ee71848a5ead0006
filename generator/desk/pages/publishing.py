"""Publishing the site."""

from collections.abc import Collection

from flask import request

from generator.desk.jobs import Job
from generator.desk.parts import Action, Answers, Buttons, Item, Link, More, Page
from generator.desk.screens import screen
from generator.desk.state import the_desk
from generator.hosts.account import Account, stored_account
from generator.operations.publishing.bulletin import awaited_by_the_site
from generator.operations.publishing.publish_site import ZIP, publish, site_is_behind, zip_is_behind
from generator.operations.publishing.upload_site import upload_site
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, Problem, when
from generator.outcomes.hosts import FilesInTheWay, RacesAtStake
from generator.refusal import Refusal, Remedy
from generator.reports.blocks import Box

_TITLE = "Publish the site"
_PREVIEW = Link("Preview the site", "/preview/index.html")
_TAKING_OVER = {
    "neocities": "A new site on Neocities starts with a few pages of its own. Those are safe to replace.",
    "ftp": "If they are an earlier upload of this club's site, replace them. If not, give the club its own folder.",
}


@screen("/publish")
def publish_site(tx: Transaction) -> Page:
    club, links = tx.club, [_PREVIEW]
    if account := stored_account(club):
        return _to_a_host(tx, account)
    if remote := club.register.github:
        parts: list[Item] = [f"This sends the club to {remote.repository} on GitHub, which then makes the site."]
    else:
        parts = [
            "The club has no web host yet, so this only makes the site as a folder and a zip, for you to upload. "
            "Choose a host once, and the same button puts the site on the web."
        ]
        links = [Link("Choose a web host", "/host"), *_zip(tx), *links]
    return Page(_TITLE, [*parts, *_round(tx, links, published="done" in request.args)], _publishing("Publish"))


@screen("/publish/all")
def send_all(_: Transaction) -> Page:
    about = "Publishing sends only what has changed. If the site's files were changed or deleted on the host by hand, "
    about += "this puts them all back."
    return Page("Send every file again", [about], _publishing("Send them all", every=True), Link(_TITLE, "/publish"))


@screen("/publish/take-off")
def take_off(tx: Transaction) -> Page:
    account, job = stored_account(tx.club), the_desk().uploads.get(tx.club.home)
    ended = (job.outcomes or []) if job else []
    if not (account and any(isinstance(one, RacesAtStake) for one in ended)):
        raise Refusal("no pages are waiting to be taken off.", remedy=Remedy("publish"))
    return _asking(account, ended)


@screen("/publish/stop")
def stop(_: Transaction) -> Page:
    def run(tx: Transaction, _: Answers) -> list[Outcome]:
        if job := the_desk().uploads.get(tx.club.home):
            job.stop()
        return []

    return Page("Stop publishing", ["The next time goes on from here."], Action("Stop", run, "/publish", how="alone"))


def _to_a_host(tx: Transaction, account: Account) -> Page:
    club, job = tx.club, the_desk().uploads.get(tx.club.home)
    ended, address = job.outcomes if job else [], club.settings.address
    if job and ended is None:
        about = "You can go on with other work, but leave the desk open until this has ended."
        return Page("Publishing the site", [job.progress, about, Buttons([Link("Stop", "/publish/stop", post=True)])])
    behind, title, links, parts = site_is_behind(club), _TITLE, [_PREVIEW], list[Item]()
    if any(isinstance(one, Problem) for one in ended or ()) != behind:
        ended = []  # The club has moved on since, or has been published by a command.
    if any(isinstance(one, FilesInTheWay) for one in ended or ()):
        return _asking(account, ended or [])
    if ended and (behind or "done" in request.args):
        title, parts = "The site is not published" if behind else "The site is published", [*ended]
    elif not behind and account.published:
        parts.append(
            f"The site was published on {when(account.published.astimezone(club.settings.zone))}, at {address}"
        )
    else:
        parts.append(f"This puts the site on {account.name}, at {address or 'its address'}")
    if account.published and address:
        links.insert(0, Link("Open the live site", address))
    others = [*_zip(tx), Link("Send every file again", "/publish/all"), Link("Change the web host", "/host")]
    parts += [*_round(tx, links, published=not behind), More("The zip, and the host", [Buttons(others)])]
    return Page(title, parts, _publishing("Publish" if title == _TITLE else "Publish again"))


def _asking(account: Account, ended: list[Outcome]) -> Page:
    """One button agrees to all that the last upload asked, and to no other file or race."""
    files = next((one for one in ended if isinstance(one, FilesInTheWay)), None)
    races = next((one for one in ended if isinstance(one, RacesAtStake)), None)
    parts: list[Item] = [Box([races.question])] if races else []
    agreed = frozenset(files.paths if files else ()), races.races if races else ()
    if not files:
        action = _publishing("Take them off, and publish", *agreed)
        return Page("Take those pages off the web?", parts, action, Link(_TITLE, "/publish"))
    advice = [] if files.another_club else [_TAKING_OVER[account.kind]]
    parts += [Box([files.question, *advice]), Buttons([Link("Choose another place for the site", "/host")])]
    return Page("Replace what is there?", parts, _publishing("Replace them, and publish", *agreed))


def _zip(tx: Transaction) -> list[Link]:
    is_fresh = (tx.club.home / ZIP).exists() and not zip_is_behind(tx.club)
    return [Link("Download the zip", "/site.zip", style="download")] if is_fresh else []


def _round(tx: Transaction, links: list[Link], *, published: bool) -> list[Item]:
    """With the steps that come before and after this one."""
    parts: list[Item] = []
    if tx.club.settings.zine:
        parts.append(
            "Turns, commentary and notices are left off the site until their bulletin has gone out. What players need "
            "for their next order, such as a new deadline, is shown at once."
        )
    if awaited_by_the_site(tx.club):
        links = [*links, Link("Make the bulletin", "/bulletin")]
    return [*parts, Buttons([*links, Link("Write to the players", "/messages")] if published else links)]


def _publishing(label: str, files: Collection[str] = (), races: Collection[str] = (), *, every: bool = False) -> Action:
    desk = the_desk()

    def upload(tx: Transaction) -> None:
        if stored_account(tx.club):
            if earlier := desk.uploads.get(tx.club.home):
                earlier.stop()
            looking = desk.look()
            job = Job(lambda report: upload_site(looking, report, files.__contains__, races.__contains__, every=every))
            desk.uploads[tx.club.home] = job

    def run(tx: Transaction, _: Answers) -> list[Outcome]:
        outcomes = publish(tx)
        tx.errands.append(lambda: upload(tx))
        return outcomes

    facts = {"The number of files to replace": str(len(files))} if files else {}
    facts |= {"The races to take off": ", ".join(races)} if races else {}
    return Action(label, run, "/publish", facts)
