"""Members: their names, addresses and links."""

import re

import segno

from generator.club.clubfile import read_email
from generator.club.members import find_member
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Listing, Page, Picture, ToCopy, at
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.keys.addresses import read_addresses
from generator.operations.github.accounts import file_account
from generator.operations.mail.write_to_players import order_link
from generator.operations.people import personal_links
from generator.operations.people.membership import addresses_on_the_site, enrol_list, rename, set_member
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.people import AddressOnSite, PersonalLinks
from generator.refusal import Refusal, Remedy
from generator.reports.blocks import Heading

_BACK = Link("Members", "/members")


def _addresses_field(value: str = "", *, stored: bool = False) -> Field:
    def read(text: str) -> list[str]:
        return [read_email(address) for address in re.split(r"[\s,;]+", text) if address]

    hint = "Never published. If there are several, put commas between them: messages go to the first."
    return Field("emails", "E-mail address", value=value, hint=hint, read=read, stored=stored)


@screen("/members")
def members(tx: Transaction) -> Page:
    def enrol(tx: Transaction, answers: Answers) -> list[Outcome]:
        if not answers["list"]:
            raise Refusal("type a name, or paste or drop a list.")
        return enrol_list(tx, answers["list"], "Your list", answers.insisted("enrol"))

    addresses = read_addresses(tx.club)
    rows: list[list[str | Link]] = [
        [Link(name, f"/members/{member}"), "On file" if addresses.get(member) else "None"]
        for member, name in sorted(tx.club.settings.members.items(), key=lambda pair: pair[1].casefold())
    ]
    hint = "One on each line, such as Ann Lee <ann@example.org>. Or paste from a spreadsheet."
    parts: list[Item] = [
        Field("list", "Names, and their e-mail addresses", "textarea", hint=hint),
        Field("file", "Or drop a file here", "file", hint="A CSV or tab-separated table.", fills="list"),
    ]
    if rows:
        onward = [Link("Open a meeting", "/new-meeting"), Link("Start a race", "/new")]
        listing = Listing("The club's members", ["Member", "E-mail address"], rows)
        parts = [Buttons(onward), listing, Heading(2, "Enrol more"), *parts]
    return Page("Members", parts, Action("Enrol them", enrol, "/members", blame="list", rehearse=True))


@screen("/members/<typed>")
def member_page(tx: Transaction, typed: str) -> Page:
    club, member = tx.club, find_member(tx.club, typed)
    name = club.settings.members[member]
    exposed = any(isinstance(one, AddressOnSite) and one.member == member for one in addresses_on_the_site(club))

    def save(tx: Transaction, answers: Answers) -> list[Outcome]:
        outcomes = set_member(tx, name, answers["emails"] or [])
        if club.register.github and (answers["login"] or "") != login:
            outcomes += file_account(tx, name, answers["login"] or "")
        return outcomes + (rename(tx, member, answers["name"]) if answers["name"] != name or exposed else [])

    links = [
        Link("Their link", f"/members/{member}/link"),
        Link("Write to them", at("/messages", member=member)),
        Link("Welcome them", at("/messages", kind="welcome", member=member)),
    ]
    hint = "A new name is shown in every race. Orders in the old one still count."
    if exposed:
        hint = "Save it with no e-mail address in it. That takes the address off the site, and moves their page."
    parts: list[Item] = [
        Buttons(links),
        Field("name", "Name", value=name, hint=hint, required=True, stored=True),
        _addresses_field(", ".join(read_addresses(club).get(member, ())), stored=True),
    ]
    account = club.register.accounts.get(member)
    login = account.login if account else ""
    if club.register.github:
        about = "A typed order that comes from this account counts as theirs."
        parts.append(Field("login", "Their name on GitHub", value=login, hint=about, stored=True))
    return Page(name, parts, Action("Save", save, "/members", blame="name"), _BACK)


@screen("/members/<typed>/link")
def link(tx: Transaction, typed: str) -> Page:
    club, member = tx.club, find_member(tx.club, typed)
    name, url = club.settings.members[member], order_link(club, member)
    if url is None:
        raise Refusal("a link needs the site's address.", remedy=Remedy("set address"))
    parts: list[Item] = [f"It opens the order page as {name}."]
    if club.register.sealed:
        parts.append("Give it to them alone: whoever has it can see their hand and give their orders.")
    if club.register.sealed and not shown():
        parts.append(Buttons([uncover("Show the link")]))
    else:
        code = segno.make(url, micro=False).svg_data_uri(scale=5, light="#fff")
        parts += [ToCopy("The link", url), Picture(f"{name}'s link as a QR code, for a phone's camera", code)]
    if club.register.sealed:
        parts.append(Buttons([Link("Someone else has seen it", f"/members/{member}/revoke")]))
    return Page(f"{name}'s link", parts, back=Link(name, f"/members/{member}"))


@screen("/members/<typed>/revoke")
def revoke(tx: Transaction, typed: str) -> Page:
    def run(tx: Transaction, _: Answers) -> list[Outcome]:
        return [outcome for outcome in personal_links.revoke(tx, member) if not isinstance(outcome, PersonalLinks)]

    member = find_member(tx.club, typed)
    name, facts = (
        tx.club.settings.members[member],
        {"The number of links revoked": str(tx.club.register.links.get(member, 0))},
    )
    about = (
        f"{name} gets a new link. Orders that were sealed with the old one, and are not yet played, no longer count."
    )
    action = Action("Revoke it", run, f"/members/{member}/link", facts, rehearse=True)
    return Page(f"Revoke {name}'s link", [about], action, _BACK)
