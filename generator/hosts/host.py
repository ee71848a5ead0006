"""What publishing needs of a web host: to list, put and delete files."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Protocol

Progress = Callable[[str, int, int], None]
"""It is told what is being done, how many are done, and of how many. That is 0 where nothing is counted."""


class Host(Protocol):
    """A path is as in the site, such as `races/mile/index.html`."""

    gives_digests: bool
    not_found_page: str
    """The file that it shows for a missing address."""

    def files(self, look_in: Callable[[str], bool]) -> dict[str, str | None]:
        """Each file, with its `digest` if the host gives one. A folder that was not looked in is listed as a file."""

    def read(self, path: str) -> bytes | None:
        """A file at the top of the site, if it is there."""

    def put(self, files: Mapping[str, bytes], sent: Callable[[int], None]) -> list[str]:
        """In their order, and each whole or not at all. Returns those of a kind that this host does not take."""

    def delete(self, paths: Collection[str]) -> None:
        """With any folder that this leaves empty. A file may be gone already."""


def digest(data: bytes) -> str:
    """SHA-1, since that is what Neocities lists. It only tells whether a file has changed."""
    return shortened(hashlib.sha1(data, usedforsecurity=False).hexdigest())


def shortened(sha1: str) -> str:
    return sha1[:16]


def folders_of(paths: Iterable[str]) -> set[str]:
    return {path[:at] for path in paths for at, letter in enumerate(path) if letter == "/"}
