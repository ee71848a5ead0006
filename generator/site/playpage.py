"""The Play and What if pages."""

import msgspec

from generator.club.club import Club
from generator.disciplines.variants import saved_variants
from generator.site.bundles import bundles
from generator.site.pages import Site

ADDRESS = "play/index.html"
WHAT_IF = "what-if/index.html"


def play_files(site: Site, club: Club) -> dict[str, str | bytes]:
    saved, _ = saved_variants(club)  # `verify` names a file that cannot be read.
    variants = [(variant, msgspec.json.encode(variant).decode()) for variant in saved.values()]
    return {
        ADDRESS: site.render("play/play.html", ADDRESS, variants=variants),
        WHAT_IF: site.render("what-if/what-if.html", WHAT_IF),
        **bundles(),
    }
