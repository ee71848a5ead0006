"""Putting the zip's files on the club's web host, and seeing that the site's address shows them."""

import math
import os
import time
from collections.abc import Callable
from zipfile import ZipFile

from msgspec import structs

from generator.club import disk
from generator.club.club import Club
from generator.english import counted, listed
from generator.hosts import filelist, sending
from generator.hosts.account import Account, own_folder, save_account, stored_account
from generator.hosts.host import Progress
from generator.operations.publishing.publish_site import ZIP, has_notice_since
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.outcomes.hosts import FilesInTheWay, NotPublished
from generator.refusal import Refusal, Remedy

NEOCITIES_REST_SECONDS = 60
"""It asks for no more than one update a minute."""
_A_RACES_FILES = ("index.html", "race.json", "race.csv", "record.js", "sandbox.yaml")


def upload_site(
    tx: Transaction, progress: Progress, may_take_over: Callable[[str], bool], *, every: bool = False
) -> list[Outcome]:
    """It follows `publish`, and may take minutes. So it has a lock of its own, and the GM can go on with the club."""
    if not stored_account(tx.club):
        return []
    progress("Getting ready", 0, 0)
    with disk.locked(own_folder(tx.club)):
        if not (account := stored_account(tx.club)):
            return []
        upload = _Upload(tx, account, progress)
        try:
            return upload.run(may_take_over, every=every)
        except Refusal as refusal:
            return [NotPublished(refusal, has_pages=bool(upload.account.sent or account.published))]


class _Upload:
    def __init__(self, tx: Transaction, account: Account, progress: Progress) -> None:
        self.club, self.now, self.account, self._report = tx.club, tx.now, account, progress
        self.site, self.zipped_at = _zipped_site(tx.club)

    def progress(self, doing: str, done: int, of: int) -> None:
        """A hold, a reopening or a removal of press takes back something that is in this build."""
        if has_notice_since(self.club, self.zipped_at):
            raise Refusal(
                "you stepped into a race meanwhile, as by holding it back, so no more was sent. Publish again."
            )
        self._report(doing, done, of)

    def run(self, may_take_over: Callable[[str], bool], *, every: bool) -> list[Outcome]:
        club, name, site = self.club, self.account.name, self.site
        self._record(live_zip=0)
        if not (address := club.settings.address):
            raise Refusal("the club's settings no longer have the site's address.", remedy=self.account.set_up)
        self.progress(f"Connecting to {name}", 0, 0)
        with self.account.connected() as host:
            site[host.not_found_page] = site["404.html"]
            earlier = [f"races/{race}/{file}" for race in club.register.races for file in _A_RACES_FILES]
            plan = sending.plan(host, club.register.id, site, earlier, self.progress, every=every)
            if not all(map(may_take_over, plan.in_the_way)):
                return [FilesInTheWay(Refusal("nothing was sent."), name, tuple(plan.in_the_way), plan.another_club)]
            if has_changes := plan.send or plan.delete:
                self._rest()
            try:
                file_list, declined = sending.carry_out(host, plan, self.progress)
            finally:
                if has_changes:
                    self._record(sent=time.time())
        self._see_it_live(address, file_list, site["index.html"])
        self._record(live_zip=self.zipped_at, published=self.now)
        left_out = Refusal(f"{name} does not take {listed(declined)}, so the site's link to that will not work.")
        published = said(
            f"The site is published at {address}",
            _what_went(len(plan.send) - len(declined), len(plan.delete), len(site)),
        )
        return [published, Caution(left_out)] if declined else [published]

    def _record(self, **changes: object) -> None:
        """The GM may have chosen another host meanwhile."""
        before, self.account = self.account, structs.replace(self.account, **changes)
        if stored_account(self.club) == before:
            save_account(self.club, self.account)

    def _rest(self) -> None:
        rest = NEOCITIES_REST_SECONDS if self.account.kind == "neocities" else 0
        while 0 < (left := self.account.sent + rest - time.time()) <= rest:
            self.progress("Neocities asks for a minute between updates. Waiting", rest - math.ceil(left), rest)
            time.sleep(min(left, 1))

    def _see_it_live(self, address: str, file_list: bytes, home_page: bytes) -> None:
        """The list has every file's digest, so it stands for this build."""
        from generator.hosts import web

        set_up = self.account.set_up

        def has_list() -> bool:
            self.progress(f"Looking at {address}", 0, 0)
            return web.fetch_afresh(address, filelist.NAME, set_up) == file_list

        def has_home_page() -> bool:
            self.progress(f"Looking at {address}", 0, 0)
            return web.shows(web.fetch(address, set_up), home_page)

        sent = f"the files are on {self.account.name}, but {address}"
        if not web.soon(has_list):
            raise Refusal(f"{sent} does not show them. The address or the folder may be wrong.", remedy=set_up)
        if not web.soon(has_home_page):
            raise Refusal(
                f"{sent} shows another home page. If the host keeps old copies, try again in some minutes. If it has a "
                "page such as index.php, delete that. If files there were changed by hand, send every file again.",
                remedy=Remedy("send all"),
            )


def _what_went(sent: int, deleted: int, files: int) -> str:
    if not sent and not deleted:
        return "Nothing had changed, so no file was sent."
    taken_off = f", and took {counted(deleted, 'old one')} off" if deleted else ""
    return f"Sent {'all' if sent == files else f'{sent:,} of'} its {files:,} files{taken_off}."


def _zipped_site(club: Club) -> tuple[dict[str, bytes], int]:
    """The zip is replaced whole, so it is one build whatever happens in the club meanwhile."""
    with (club.home / ZIP).open("rb") as file, ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}, os.fstat(file.fileno()).st_mtime_ns
