"""Choosing the club's web host. None is kept until a test file has gone there and come back."""

import re
from functools import partial

from generator.club import clubfile
from generator.club.club import Club
from generator.english import quoted
from generator.hosts.account import Account, drop_account, save_account, stored_account
from generator.operations.club.settings import change_setting
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.parsing.text import fold, one_line
from generator.refusal import Refusal

_NOT_EXPLICIT_TLS = {"22": "SFTP", "990": "implicit TLS"}


def choose_neocities(tx: Transaction, key: str | None) -> list[Outcome]:
    """If no `key` is given, the one that was kept is used."""
    from generator.hosts import finding, neocities
    from generator.site.build import site_of
    from generator.site.pages import assets
    from generator.site.playpage import play_files

    _require_no_github(tx)
    if not key:
        old = stored_account(tx.club)
        key = (
            old if old and old.kind == "neocities" else Account(kind="neocities", server="", user="")
        ).login.password()
    with neocities.connected(key) as host:
        account = Account(kind="neocities", server=host.server, user=host.site)
        account.login.keep(key)
        files = assets() | play_files(site_of(tx.club), tx.club)
        finding.try_neocities(host, {path: str(text).encode() for path, text in files.items() if "assets/" in path})
    return _chosen(tx, account, host.address)


def choose_ftp(
    tx: Transaction, server: str, user: str, password: str | None, folder: str | None, address: str | None
) -> list[Outcome]:
    """If no `password` is given, the kept one is used. One that works is kept at once, to save typing it again."""
    from generator.hosts import finding, ftp

    _require_no_github(tx)
    server, user, address = read_ftp_server(server), one_line(user), address and read_site_address(tx.club, address)
    folder = re.sub(r"[\\/]+", "/", one_line(folder or ""))
    login = Account(kind="ftp", server=server, user=user).login
    password = password or login.password()
    with ftp.connected(server, user, password) as host:
        login.keep(password)
        folder, address = finding.find_site(host, server, user, folder.rstrip("/") or folder, address)
    return _chosen(tx, Account(kind="ftp", server=server, user=user, folder=folder), address)


def drop_host(tx: Transaction) -> list[Outcome]:
    tx.club.writes.append(partial(drop_account, tx.club))
    return [said("Publishing now makes only a folder and a zip. Whatever is on the host stays until you delete it.")]


def read_ftp_server(text: str) -> str:
    """Reads a server's name in any form that a host's control panel may give it."""
    name = r"(?:[a-z0-9][a-z0-9-]{0,62}\.)*[a-z0-9][a-z0-9-]{0,62}"
    match = re.fullmatch(rf"(?:(s?ftp|ftpe?s)://)?({name})(?: ?: ?([0-9]{{1,5}}))?/?", fold(text))
    if not match or not 0 < int(match[3] or 21) < 65536:
        raise Refusal("that is not a server's name. Write it like ftp.example.org, with no folder or user name.")
    scheme, server, port = match.groups()
    if other := "SFTP" if scheme == "sftp" else _NOT_EXPLICIT_TLS.get(port):
        wanted = '"FTP with explicit TLS", which is usually on port 21'
        raise Refusal(f"{quoted(text)} is for {other}, and finishpost uses {wanted}. Most hosts have both.")
    return server if port in (None, "21") else f"{server}:{port}"


def read_site_address(club: Club, text: str) -> str:
    """Browsers hide the https://, so people leave it out."""
    address = one_line(text if "://" in text else f"https://{text.strip()}")
    try:
        return str(clubfile.read_settings(clubfile.with_setting(club.settings_text, "address", address)).address)
    except Refusal as refusal:
        raise Refusal(refusal.reason) from None


def _require_no_github(tx: Transaction) -> None:
    if tx.club.register.github:
        raise Refusal("this club is on GitHub, which publishes its site. It needs no other host.")


def _chosen(tx: Transaction, account: Account, address: str) -> list[Outcome]:
    if address != tx.club.settings.address:
        change_setting(tx, "address", address)
    tx.club.writes.append(partial(save_account, tx.club, account))
    where = f"the folder {account.folder} on {account.name}" if account.folder else account.name
    chosen = said(
        f"That works. A test file went to {where}, and showed at {address}",
        "The site is not there until you publish it.",
    )
    if address.startswith("http:"):
        reason = "the address is not https. Browsers will call the site unsafe, and sealed orders cannot be made there."
        return [chosen, Caution(Refusal(f"{reason} Ask your host for https."))]
    return [chosen]
