"""Bringing a host into line with a build. It can be stopped at any point, and begun again with any other build."""

import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from generator.hosts import filelist
from generator.hosts.filelist import UNKNOWN, FileList, Reach, token
from generator.hosts.host import Host, Progress, digest, folders_of
from generator.site import addresses

_LEAST_BETWEEN_LISTS = 25
_MOST_LISTS = 40
_MOST_LOOKED_OVER = 40
"""By FTP each folder takes a connection to list, so a large archive is looked over a part at a time."""


@dataclass(frozen=True)
class Plan:
    club: str
    there: dict[str, str]
    """The files on the host that are ours, or will be once they are taken over, each with its digest."""
    send: dict[str, bytes]
    delete: list[str]
    in_the_way: list[str]
    """Those that would have to be taken over."""
    another_club: bool
    listed: bytes | None
    """The host's list, as it stands."""
    races: Mapping[str, Reach]
    """As that list has them, or as it is to have them."""


def plan(
    host: Host, club: str, site: Mapping[str, bytes], earlier: Collection[str], progress: Progress, *, every: bool
) -> Plan:
    """`earlier` are the files that any build of the club may have had. With `every`, no file is taken to be right."""
    stored = host.read(filelist.NAME)
    listed = filelist.decoded(stored) if stored else None
    known, coming = (listed.files, set(listed.coming)) if listed else ({}, set())
    new = {*site, *earlier} - known.keys()
    folders = folders_of(new) | _to_look_over(folders_of(known))

    def look_in(folder: str) -> bool:
        progress("Seeing what the host has", 0, 0)
        may_be_ours = not listed and folder.count("/") < 2 and folder.partition("/")[0] in addresses.TELLING_FOLDERS
        return may_be_ours or folder in folders or token(f"{folder}/") in coming

    found, there = host.files(look_in), {}
    for path, as_listed in known.items():
        is_there = path in found or found.keys() & folders_of([path])
        there[path] = (found.get(path) or as_listed) if is_there else UNKNOWN
    there |= {path: found[path] or UNKNOWN for path in found if token(path) in coming}
    another_club = listed is not None and listed.club != token(club)
    strangers = new.union(() if listed else addresses.recognised(found)).intersection(found).difference(there)
    there |= {path: found[path] or UNKNOWN for path in strangers}
    changed = (path for path, data in site.items() if every or there.get(path) != digest(data))
    return Plan(
        token(club),
        there,
        {path: site[path] for path in sorted(changed, key=_turn_to_go)},
        sorted(there.keys() - site.keys()),
        sorted(there if another_club else strangers),
        another_club,
        stored,
        listed.races if listed and not another_club else {},
    )


def _to_look_over(folders: Collection[str]) -> set[str]:
    """The folders in which to see that no file has been deleted by hand."""
    archive = [folder for folder in folders if folder.startswith(("races/", "meetings/", "members/"))]
    return set(folders).difference(archive).union(random.sample(archive, min(len(archive), _MOST_LOOKED_OVER)))


def _turn_to_go(path: str) -> tuple[bool, int, bool, str]:
    """A page goes after whatever it uses or leads to, so the home page is last."""
    return _is_page(path), -path.count("/"), path == "index.html", path


def _is_page(path: str) -> bool:
    return path.endswith(".html")


def carry_out(host: Host, plan: Plan, progress: Progress) -> tuple[bytes, list[str]]:
    """Returns the host's list as it now stands, and the files of a kind that the host does not take."""
    there = plan.there | {path: UNKNOWN for path in (*plan.send, *plan.delete) if path in plan.there}
    unsent, declined, listed, done = set(plan.send), list[str](), plan.listed, 0

    def keep_list() -> bytes:
        nonlocal listed
        new = unsent - there.keys()
        coming = sorted(map(token, [*new, *(f"{folder}/" for folder in folders_of(new))]))
        if (now := FileList(club=plan.club, files=there, coming=coming, races=dict(plan.races)).encoded()) != listed:
            host.put({filelist.NAME: now}, lambda _: None)
            listed = now
        return now

    def sent(count: int) -> None:
        nonlocal done
        done += count
        progress("Sending the files", done, len(plan.send))

    # The list owns up to each change before it is made, so that nothing of ours is ever there unknown to it.
    keep_list()
    sent(0)
    # Where only the list can say what has arrived, it is sent now and then, so that a cut loses little.
    size = len(unsent.union(there))
    between_lists = size if host.gives_digests else max(_LEAST_BETWEEN_LISTS, size // _MOST_LISTS)
    for pages in (False, True):
        paths = [path for path in plan.send if _is_page(path) == pages]
        for at in range(0, len(paths), between_lists):
            if at:
                keep_list()
            batch = {path: plan.send[path] for path in paths[at : at + between_lists]}
            declined += host.put(batch, sent)
            there |= {path: digest(data) for path, data in batch.items() if path not in declined}
            unsent.difference_update(batch)
    if plan.delete:
        progress("Taking old pages off", 0, 0)
        host.delete(plan.delete)
        for path in plan.delete:
            del there[path]
    return keep_list(), declined
