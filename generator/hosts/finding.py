"""Trying a host: a file is put there, and fetched back from the site's address."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from urllib.parse import quote, unquote, urlsplit

from generator.english import listed, quoted
from generator.hosts import ftp, neocities, web
from generator.hosts.host import Host
from generator.refusal import Refusal, Remedy

_TEST_FILE = "finishpost-test.txt"
_TEST_FOLDER = "finishpost-test"
_WEB_FOLDERS = ("public_html", "htdocs", "httpdocs", "www", "html", "web")
"""What hosts call the folder that the web can see."""


@contextmanager
def _test_file(host: Host, set_up: Remedy) -> Iterator[Callable[[str], bool]]:
    """Gives a way to ask whether an address shows it."""
    content = secrets.token_hex(16).encode()
    host.put({_TEST_FILE: content}, lambda _: None)
    try:
        yield lambda address: web.fetch_afresh(address, _TEST_FILE, set_up) == content
    finally:
        host.delete([_TEST_FILE])


def try_neocities(host: neocities.Neocities, assets: Mapping[str, bytes]) -> None:
    """The free plan judges a file by its content, so the site's own scripts and styles are tried too."""
    copies = {f"{_TEST_FOLDER}/{path}": data for path, data in assets.items()}
    try:
        host.put(copies, lambda _: None)
    finally:
        host.delete(copies)
    with _test_file(host, neocities.SET_UP) as is_at:
        if not web.soon(lambda: is_at(host.address)):
            reason = f"Neocities took a test file, but {host.address} does not show it."
            raise Refusal(f"{reason} A new site may need some minutes, so try again then.")


def find_site(host: ftp.Ftp, server: str, user: str, folder: str | None, address: str | None) -> tuple[str, str]:
    """The folder and the address at which a test file showed. Whichever of them is not given is looked for."""
    host.part = f"{_TEST_FILE}.tmp"  # The site may be on its way up just now.
    names = host.names()
    folders = [folder] if folder else likely_folders(names, address)
    for tried in folders:
        made = host.make_folder(tried)
        try:
            with host.inside(tried), _test_file(host, ftp.SET_UP) as is_at:
                found = _where_it_shows(is_at, address, likely_addresses(server, user, tried))
            if found:
                made = []
                return tried, found
        finally:
            host.remove_if_empty(made)
    if not address:
        raise Refusal("the login works, but the site's address could not be found. Give it.", remedy=ftp.SET_UP)
    where = listed([f"the folder {quoted(one)}" if one else "the account's top folder" for one in folders])
    has = f" The account's top folder has {listed(sorted(names)[:12])}." if names else ""
    blank = "Give no folder, and it is looked for. " if folder else ""
    raise Refusal(
        f"the login works, but a test file in {where} did not show at {address}, so the folder or the address is "
        f"wrong. {blank}Your host's help pages say which folder the web can see.{has}",
        remedy=ftp.SET_UP,
    )


def _where_it_shows(is_at: Callable[[str], bool], given: str | None, guesses: Sequence[str]) -> str | None:
    for address in [given] if given else guesses:
        try:
            if is_at(address):
                return address
        except Refusal as refusal:
            if given:
                reason = f"the login works, but the site's address does not: {refusal.reason}"
                raise Refusal(reason, remedy=ftp.SET_UP) from None
    return None


def likely_folders(names: Sequence[str], address: str | None) -> list[str]:
    """`names` are those in the account's top folder, which may itself be the site's."""
    parts = urlsplit(address or "")
    path, domain = unquote(parts.path).strip("/"), (parts.hostname or "").removeprefix("www.")
    tops = [name for name in (domain, *_WEB_FOLDERS) if name in names]
    return list(dict.fromkeys([*(f"{top}/{path}".rstrip("/") for top in tops), "", path]))


def likely_addresses(server: str, user: str, folder: str) -> list[str]:
    """A site's name is often in its FTP server's, its user's or its folder's."""
    steps = [step for step in folder.split("/") if step]
    top = max((at for at, step in enumerate(steps, 1) if step in _WEB_FOLDERS or _is_domain(step)), default=0)
    path = "".join(f"{quote(step)}/" for step in steps[top:])
    names = (*steps[:top], user.partition("@")[2], server.partition(":")[0].removeprefix("ftp."))
    domains = dict.fromkeys(name.lower().removeprefix("www.") for name in names if _is_domain(name))
    return [f"https://{www}{domain}/{path}" for domain in domains for www in ("", "www.")]


def _is_domain(name: str) -> bool:
    return re.fullmatch(r"([a-z0-9-]{1,63}\.)+[a-z]{2,63}", name.lower()) is not None
