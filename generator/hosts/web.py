"""Fetching from the site's own address, as a reader would."""

import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import urllib3

from generator.hosts import network
from generator.keys.logins import tls_context
from generator.refusal import Remedy

PAUSES = (1.0, 2.0, 4.0, 8.0, 15.0)
"""A host may take some seconds to show what it has been sent."""
_LARGEST = 20_000_000


@contextmanager
def connections(url: str, set_up: Remedy | None) -> Iterator[urllib3.PoolManager]:
    try:
        with urllib3.PoolManager(ssl_context=tls_context(), timeout=network.STALL_SECONDS) as pool:
            yield pool
    except urllib3.exceptions.HTTPError as error:
        raise network.failure(error, urlsplit(url).netloc, set_up) from None


def fetch(url: str, set_up: Remedy | None) -> bytes | None:
    """None unless the address has a page."""
    headers = {"Cache-Control": "no-cache", "User-Agent": "finishpost"}
    only_redirects = urllib3.Retry(5, connect=0, read=0, status=0, other=0, raise_on_redirect=False)
    only_redirects.respect_retry_after_header = False
    with connections(url, set_up) as pool:
        answer = pool.request("GET", url, headers=headers, retries=only_redirects, preload_content=False)
        with answer:
            return answer.read(_LARGEST) if answer.status == 200 else None


def fetch_afresh(address: str, path: str, set_up: Remedy) -> bytes | None:
    """By an address that no cache has seen."""
    return fetch(f"{address}{path}?{secrets.token_hex(6)}", set_up)


def soon(is_so: Callable[[], bool]) -> bool:
    for pause in PAUSES:
        if is_so():
            return True
        time.sleep(pause)
    return is_so()


def shows(fetched: bytes | None, page: bytes) -> bool:
    """A host may put its own banner or script round a page, and squeeze its spaces."""
    own = page[max(page.find(b"<main"), 0) :].partition(b"</main>")[0]
    return fetched is not None and re.sub(rb"\s", b"", own) in re.sub(rb"\s", b"", fetched)
