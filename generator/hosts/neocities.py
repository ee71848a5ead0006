"""Neocities, by its API: https://neocities.org/api"""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
import urllib3

from generator.english import counted
from generator.hosts import network, web
from generator.hosts.host import digest, folders_of, shortened
from generator.refusal import Refusal, Remedy

ADDRESS_VARIABLE = "FINISHPOST_NEOCITIES"
"""The tests put their mock's address here."""
SET_UP = Remedy("set up host", value="neocities")
_MOST_AT_ONCE = 100
_MAY_BE_DECLINED = ".ics"
"""The free plan's list of types does not have it."""
_BAD_KEY = (
    "Neocities did not accept the API key. Copy it again, whole. If the account is new, first confirm your e-mail "
    "address and go through its welcome, since the key does not work until then."
)
_FULL = "Delete some files of your own at neocities.org, or choose a larger plan or another host."

T = TypeVar("T")


class _Error(msgspec.Struct):
    error_type: str
    message: str = ""


class _Site(msgspec.Struct):
    sitename: str
    domain: str | None = None


class _Info(msgspec.Struct):
    info: _Site


class _File(msgspec.Struct):
    path: str
    is_directory: bool
    sha1_hash: str | None = None


class _Listing(msgspec.Struct):
    files: list[_File]


class _Declined(Refusal):
    """It does not take some file's type."""


@contextmanager
def connected(key: str, site: str | None = None) -> Iterator["Neocities"]:
    """A key says which site it is for. With `site`, it must be that one."""
    api = os.environ.get(ADDRESS_VARIABLE, "https://neocities.org")
    if not api.startswith("https://"):
        raise Refusal(f"{ADDRESS_VARIABLE} is not an https address, so no key is sent to it. Unset it.")
    if not re.fullmatch(r"[!-~]{1,200}", key.strip()):
        raise Refusal("that is no API key, which is one long word of letters and digits. Copy it again.", remedy=SET_UP)
    with web.connections(api, SET_UP) as pool:
        host = Neocities(pool, api, key.strip())
        if site not in (None, host.site):
            raise Refusal(f"the API key is for the site {host.site}, and this club's is {site}.", remedy=SET_UP)
        yield host


class Neocities:
    gives_digests = True
    not_found_page = "not_found.html"

    def __init__(self, pool: urllib3.PoolManager, api: str, key: str) -> None:
        self._pool, self._api, self._key = pool, api, key
        info = self._call("GET", "info", _Info).info
        self.server, self.site = urlsplit(api).netloc, info.sitename
        self.address = f"https://{info.domain or f'{self.site}.{self.server}'}/"

    def files(self, look_in: Callable[[str], bool]) -> dict[str, str | None]:
        return dict(self._digests())

    def read(self, path: str) -> bytes | None:
        """The API gives out no file, so it comes from the site, which may be some seconds behind."""
        if (wanted := self._digests().get(path)) is None:
            return None
        fetched = [b""]

        def has_come() -> bool:
            fetched[0] = web.fetch_afresh(self.address, path, SET_UP) or b""
            return digest(fetched[0]) == wanted

        if not web.soon(has_come):
            raise Refusal(f"{self.address} does not yet show what Neocities was last sent. Try again in some minutes.")
        return fetched[0]

    def put(self, files: Mapping[str, bytes], sent: Callable[[int], None]) -> list[str]:
        declined = []
        # One file of the wrong type rejects all that go with it.
        for path in (path for path in files if path.endswith(_MAY_BE_DECLINED)):
            try:
                self._upload([path], files, sent)
            except _Declined:
                declined.append(path)
        self._upload([path for path in files if not path.endswith(_MAY_BE_DECLINED)], files, sent)

        def lost() -> list[str]:
            """It answers "success" even if it has kept only some."""
            there = self._digests()
            return [path for path, data in files.items() if there.get(path) != digest(data) and path not in declined]

        self._upload(lost(), files, lambda _: None)
        if missing := lost():
            what = f"{counted(len(missing), 'file')} that it was sent twice, such as {missing[0]}"
            raise Refusal(f"Neocities has not kept {what}. Try again later.")
        return declined

    def delete(self, paths: Collection[str]) -> None:
        """One name that is missing would cancel the rest, and a folder goes with all that is in it."""
        self._delete(sorted(self._digests().keys() & paths))
        ours = folders_of(paths) & {one.path for one in self._listing if one.is_directory}
        empty = ours - folders_of(one.path for one in self._listing if one.path not in ours)
        self._delete(sorted(folder for folder in empty if not folders_of([folder]) & empty))

    @cached_property
    def _listing(self) -> list[_File]:
        return self._call("GET", "list", _Listing).files

    def _digests(self) -> dict[str, str]:
        return {one.path: shortened(one.sha1_hash or "") for one in self._listing if not one.is_directory}

    def _upload(self, paths: list[str], files: Mapping[str, bytes], sent: Callable[[int], None]) -> None:
        for batch in _batches(paths):
            self._change("upload", fields=[(path, (path.rpartition("/")[2], files[path])) for path in batch])
            sent(len(batch))

    def _delete(self, paths: list[str]) -> None:
        for batch in _batches(paths):
            self._change("delete", fields=[("filenames[]", path) for path in batch], encode_multipart=False)

    def _change(self, call: str, **form: Any) -> None:
        vars(self).pop("_listing", None)
        self._call("POST", call, dict, **form)

    def _call(self, method: str, call: str, shape: type[T], **form: Any) -> T:
        headers = {"Authorization": f"Bearer {self._key}", "User-Agent": "finishpost"}
        answer = self._pool.request(method, f"{self._api}/api/{call}", headers=headers, retries=False, **form)
        try:
            if answer.status == 200:
                return msgspec.json.decode(answer.data, type=shape)
            error = msgspec.json.decode(answer.data, type=_Error)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise Refusal(f"Neocities is not working just now (HTTP {answer.status}). Try again later.") from None
        said = network.in_its_words(error.message or error.error_type, self._key)
        match error.error_type:
            case "invalid_auth":
                raise Refusal(_BAD_KEY, remedy=SET_UP)
            case "too_large" | "too_many_files":
                raise Refusal(f'your site on Neocities is full. It said "{said}". {_FULL}')
            case "directory_exists":
                raise Refusal(f'a folder on Neocities is in the way. It said "{said}". Rename it at neocities.org.')
            case "invalid_file_type":
                way_out = "Its free plan may refuse a script. Take its paid plan, or choose another host."
                raise _Declined(f'Neocities does not take one of the files. It said "{said}". {way_out}')
        raise Refusal(f'Neocities refused. It said "{said}". Try again later.')


def _batches(paths: list[str]) -> Iterator[list[str]]:
    return (paths[at : at + _MOST_AT_ONCE] for at in range(0, len(paths), _MOST_AT_ONCE))
