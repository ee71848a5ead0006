"""Building the club's site."""

from contextlib import suppress
from pathlib import Path

from generator.club import disk
from generator.gm.transaction import Transaction
from generator.results import Caution, Fault, Result
from generator.results.publishing import ReceiptsBehind, SiteBuilt
from generator.site.build import build_site
from generator.typed.refusal import Refusal


def build(tx: Transaction, folder: Path, left_out: type[Fault | Caution] = Fault) -> list[Result]:
    with disk.locked_to_look(tx.club.root):
        built = build_site(tx.club, folder)
    running = [summary.name for summary in built.summaries if summary.state == "running"]
    return [
        *(ReceiptsBehind(name) for name in running if _has_unseen_post(tx, name)),
        *map(left_out, built.problems),
        *(left_out(one.refusal) if isinstance(one, Fault) else one for one in tx.club.troubles()),
        SiteBuilt(built.files, folder.resolve() / "index.html"),
    ]


def _has_unseen_post(tx: Transaction, name: str) -> bool:
    """With no key there is no telling."""
    with suppress(Refusal):
        sitting = tx.look_at(name)
        sitting.sight()
        return sitting.sightings != sitting.folder.sightings()
    return False
