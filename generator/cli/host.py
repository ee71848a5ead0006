"""Choosing the club's web host."""

import os

import click

from generator.cli.common import change, club_option
from generator.cli.output import require_private_terminal
from generator.hosts.account import PASSWORD_VARIABLE
from generator.operations.publishing import choose_host


@click.group()
def host() -> None:
    """Choose where `publish` puts the site. A test file is put there, and fetched back.

    The key or password is asked for, and kept in the system's keyring, unless it is in FINISHPOST_HOST_PASSWORD.
    """


@host.command()
@club_option
def neocities() -> None:
    """Use a free site at neocities.org. It asks for the API key, which is in that site's settings."""
    key = _secret("API key")
    change(lambda tx: choose_host.choose_neocities(tx, key))


@host.command()
@click.argument("server")
@click.option("--user", required=True, metavar="NAME", help="The FTP account's user name.")
@click.option("--address", metavar="URL", help="The site's. By default the club's setting, or else it is looked for.")
@click.option("--folder", metavar="DIR", help="The site's folder on the host. By default it is looked for.")
@club_option
def ftp(server: str, user: str, address: str | None, folder: str | None) -> None:
    """Use your own web space, by FTP with explicit TLS. SERVER is such as ftp.example.org, or ftp.example.org:2121."""
    server = choose_host.read_ftp_server(server)
    password = _secret("Password")
    change(lambda tx: choose_host.choose_ftp(tx, server, user, password, folder, address or tx.club.settings.address))


@host.command()
@club_option
def off() -> None:
    """Go back to a folder and a zip. The site stays on the host as it is."""
    change(choose_host.drop_host)


def _secret(name: str) -> str:
    require_private_terminal()
    if given := os.environ.get(PASSWORD_VARIABLE):
        return given
    return str(click.prompt(f"{name} (blank for the one that is kept)", "", hide_input=True, show_default=False))
