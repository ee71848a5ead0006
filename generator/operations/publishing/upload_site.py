"""Putting the zip's files on the club's web host, and seeing that the site's address shows them."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from zipfile import ZipFile

from msgspec import structs

from generator.club import disk
from generator.club.club import Club
from generator.english import counted, listed
from generator.hosts import filelist, sending
from generator.hosts.account import Account, own_folder, save_account, stored_account
from generator.hosts.host import Progress
from generator.operations.publishing import races_at_stake
from generator.operations.publishing.publish_site import ZIP, has_notice_since
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.outcomes.hosts import FilesInTheWay, NotPublished, RacesAtStake
from generator.refusal import Refusal, Remedy
from generator.site.addresses import ever_given, meeting_of, race_of

NEOCITIES_REST_SECONDS = 60
"""It asks for no more than one update a minute."""

Agreed = Callable[[str], bool]


def upload_site(
    tx: Transaction, progress: Progress, may_take_over: Agreed, may_take_off: Agreed, *, every: bool = False
) -> list[Outcome]:
    """It follows `publish`, and may take minutes. So it has a lock of its own, and the GM can go on with the club.

    The GM may have agreed to take over a file that is not ours, or to take off a race that is not held back.
    """
    if not stored_account(tx.club):
        return []
    progress("Getting ready", 0, 0)
    with disk.locked(own_folder(tx.club)):
        if not (account := stored_account(tx.club)):
            return []
        upload = _Upload(tx, account, progress)
        try:
            return upload.run(may_take_over, may_take_off, every=every)
        except Refusal as refusal:
            return [NotPublished(refusal, has_pages=bool(upload.account.sent or account.published))]


class _Upload:
    def __init__(self, tx: Transaction, account: Account, progress: Progress) -> None:
        self.club, self.now, self.account, self._report = tx.club, tx.now, account, progress
        self.site, self.zipped_at = _zipped_site(tx.club)
        self.reaches = races_at_stake.reaches(tx.club, self.site)

    def progress(self, doing: str, done: int, of: int) -> None:
        """A hold, a reopening or a removal of press takes back something that is in this build."""
        if has_notice_since(self.club, self.zipped_at):
            raise Refusal(
                "you stepped into a race meanwhile, as by holding it back, so no more was sent. Publish again."
            )
        self._report(doing, done, of)

    def run(self, may_take_over: Agreed, may_take_off: Agreed, *, every: bool) -> list[Outcome]:
        club, name, site = self.club, self.account.name, self.site
        self._record(live_zip=0)
        if not (address := club.settings.address):
            raise Refusal("the club's settings no longer have the site's address.", remedy=self.account.set_up)
        self.progress(f"Connecting to {name}", 0, 0)
        with self.account.connected() as host:
            site[host.not_found_page] = site["404.html"]
            plan = sending.plan(host, club.register.id, site, ever_given(club), self.progress, every=every)
            if questions := self._questions(plan, may_take_over, may_take_off):
                return questions
            races, meetings = (
                [name for name in unreadable(club, plan) if not (plan.another_club or may_take_off(name))]
                for unreadable in (races_at_stake.unreadable_races, races_at_stake.unreadable_meetings)
            )
            plan = replace(
                plan,
                delete=[
                    path for path in plan.delete if race_of(path) not in races and meeting_of(path) not in meetings
                ],
                races=self.reaches | {race: reach for race, reach in plan.races.items() if race in races},
            )
            if has_changes := plan.send or plan.delete:
                self._rest()
            try:
                file_list, declined = sending.carry_out(host, plan, self.progress)
            finally:
                if has_changes:
                    self._record(sent=time.time())
        self._see_it_live(address, file_list)
        if left_up := (*meetings, *races):
            return [RacesAtStake(Refusal("the rest of the site was sent."), name, left_up, older_copy=False)]
        self._record(live_zip=self.zipped_at, published=self.now)
        left_out = Refusal(f"{name} does not take {listed(declined)}, so the site's link to that will not work.")
        published = said(
            f"The site is published at {address}",
            _what_went(len(plan.send) - len(declined), len(plan.delete), len(site)),
        )
        return [published, Caution(left_out)] if declined else [published]

    def _questions(self, plan: sending.Plan, may_take_over: Agreed, may_take_off: Agreed) -> list[Outcome]:
        """All that the GM must agree to before anything is sent. While one part is not agreed, all are asked."""
        newer = [] if plan.another_club else races_at_stake.newer_on_the_host(self.club, plan, self.reaches)
        if all(map(may_take_over, plan.in_the_way)) and all(map(may_take_off, newer)):
            return []
        nothing, name, asked = Refusal("nothing was sent."), self.account.name, list[Outcome]()
        if plan.in_the_way:
            asked.append(FilesInTheWay(nothing, name, tuple(plan.in_the_way), plan.another_club))
        if newer:
            asked.append(RacesAtStake(nothing, name, tuple(newer), older_copy=True))
        return asked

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

    def _see_it_live(self, address: str, file_list: bytes) -> None:
        """The list has every file's digest, so it stands for this build. The pages show that it can be read."""
        from generator.hosts import web

        set_up = self.account.set_up

        def has_list() -> bool:
            self.progress(f"Looking at {address}", 0, 0)
            return web.fetch_afresh(address, filelist.NAME, set_up) == file_list

        def has_home_page() -> bool:
            self.progress(f"Looking at {address}", 0, 0)
            return web.shows(web.fetch(address, set_up), self.site["index.html"])

        def has(path: str) -> bool:
            self.progress(f"Looking at {address}", 0, 0)
            return web.shows(web.fetch_afresh(address, path, set_up), self.site[path])

        sent = f"the files are on {self.account.name}, but {address}"
        if not web.soon(has_list):
            raise Refusal(f"{sent} does not show them. The address or the folder may be wrong.", remedy=set_up)
        if not web.soon(has_home_page):
            raise Refusal(
                f"{sent} shows another home page. If the host keeps old copies, try again in some minutes. If it has a "
                "page such as index.php, delete that. If files there were changed by hand, send every file again.",
                remedy=Remedy("send all"),
            )
        race_pages = [path for path in self.site if race_of(path) and path.endswith(".html")]
        for path in (max(race_pages, default="rules/index.html"), "assets/play.js"):
            if not web.soon(partial(has, path)):
                raise Refusal(
                    f"{sent} does not show {path}. Ask your host to let everyone read the site's folders and files. "
                    "If files there were changed by hand, send every file again.",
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
