"""Members' accounts on GitHub, by which their typed orders are known."""

import re

from generator.club.club import Account
from generator.club.members import find_member
from generator.english import quoted
from generator.github.api import GitHubFailed, api
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.refusal import Refusal


def file_account(tx: Transaction, typed: str, login: str) -> list[Outcome]:
    """The account's id is what is kept, since a login can change hands. An empty login, or `none`, removes it."""
    club, member = tx.club, find_member(tx.club, typed)
    name, others = club.settings.members[member], {k: v for k, v in club.register.accounts.items() if k != member}
    if login.strip().lower() in ("", "none"):
        club.update_register(accounts=others)
        return [said(f"{name} has no account on GitHub on file.", public=True)]
    account = _account(login)
    club.update_register(accounts=others | {member: account})
    return [said(f"A typed order counts as {name}'s if it comes from the account {account.login}.", public=True)]


def _account(typed: str) -> Account:
    login = re.fullmatch(r"(?:@|(?:https://)?github\.com/)?([A-Za-z0-9][\w-]{0,38})/?", typed.strip(), re.ASCII | re.I)
    if not login:
        raise Refusal(f"{quoted(typed)} is not a name on GitHub. Give it as their profile shows it, such as ann-lee.")
    try:
        found = api("GET", f"users/{login[1]}")
    except GitHubFailed as failure:
        if failure.status != 404:
            raise
        raise Refusal(f"GitHub has no account called {login[1]}. Check the spelling with the player.") from None
    return Account(found["id"], found["login"])
