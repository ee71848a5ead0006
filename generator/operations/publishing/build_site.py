"""Building the club's site."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from generator.club import disk
from generator.club.records import Status
from generator.operations.transaction import Transaction
from generator.outcomes import RACE, Caution, Fault, Outcome, remark
from generator.outcomes.publishing import ReceiptsBehind, SiteBuilt
from generator.refusal import Refusal, Remedy
from generator.site.build import build_site


def build(
    tx: Transaction, folder: Path, left_out: type[Fault | Caution] = Fault, built_on: str | None = None
) -> list[Outcome]:
    outcomes = _build(tx, folder, left_out, {}, tx.club.home, built_on)
    if tx.club.settings.address:
        return outcomes
    line = "The site has no address yet, which the links in its feed and calendar need."
    return [remark(line, Remedy("set address", value="ADDRESS"), public=True), *outcomes]


def preview(tx: Transaction, folder: Path, cache_in: Path | None = None) -> list[Outcome]:
    """The site as it will be once the newest orders have been seen. For a transaction that only looks."""
    sittings = {}
    for name in tx.club.running():
        with suppress(Refusal), tx.race(name) as sitting:
            sittings[name] = sitting
    statuses = {name: sitting.status for name, sitting in sittings.items()}
    return _build(tx, folder, Fault, statuses, cache_in or tx.club.home)


def _build(
    tx: Transaction,
    folder: Path,
    left_out: type[Fault | Caution],
    statuses: Mapping[str, Status | None],
    cache_in: Path,
    built_on: str | None = None,
) -> list[Outcome]:
    with disk.locked_to_look(tx.club.root):
        built = build_site(tx.club, folder, statuses, cache_in, built_on)
    running = [one.name for one in built.summaries if one.state == "running" and one.name not in statuses]
    return [
        *(ReceiptsBehind(name) for name in running if _has_unseen_post(tx, name)),
        *map(left_out, {str(one): one for one in built.problems}.values()),
        *(left_out(one.refusal) if isinstance(one, Fault) else one for one in tx.club.troubles()),
        *(remark(_until_mended(kept=race in built.kept), race=race, public=True) for race in built.left_out),
        SiteBuilt(built.files, folder.resolve() / "index.html"),
    ]


def _until_mended(*, kept: bool) -> str:
    pages = "Its own pages stay as they were last built." if kept else "This build has no pages for it."
    return f"Until that is mended, {RACE} is left out of the club's lists. {pages}"


def _has_unseen_post(tx: Transaction, name: str) -> bool:
    """With no key there is no telling."""
    with suppress(Refusal):
        sitting = tx.look_at(name)
        sitting.sight()
        return sitting.sightings != sitting.folder.sightings()
    return False
