"""Rendering a page. Every link is relative and names `index.html`, so the site works from any folder."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from markupsafe import Markup

from generator.disciplines import DISCIPLINES
from generator.parsing.dates import day_in_full, in_full
from generator.reports.keeping import digest
from generator.reports.templates import TEMPLATES, environment, part
from generator.site.bundles import bundles

_ASSET = re.compile(r' (src|href)="[^"]*assets/[^"]+\.(js|css)(?=")')


@dataclass(frozen=True)
class RoundOf:
    meeting: str
    title: str
    purpose: str
    final: str | None
    """For a heat, once that has started."""
    medals: bool
    letters: Mapping[str, str]
    """Q or q, by member."""
    replaced: bool = False


@dataclass(frozen=True)
class Site:
    """What every page knows."""

    name: str
    zone: ZoneInfo
    address: str | None = None
    repository: str | None = None
    sealed: bool = False
    lone: bool = False
    """A single sandbox race, with no club around it."""
    round: RoundOf | None = None
    """On the page of a race that belongs to a meeting."""
    aliases: Mapping[str, str] = field(default_factory=dict)

    def with_aliases(self, files: dict[str, str | bytes]) -> dict[str, str | bytes]:
        """Every file passes through here, so that no page, link or export can forget one."""
        if not self.aliases:
            return files
        ids = re.compile(rf"(?<![a-z0-9-])({'|'.join(map(re.escape, self.aliases))})(?![a-z0-9-])".encode())

        def shown(text: str | bytes) -> bytes:
            data = text.encode() if isinstance(text, str) else text
            return ids.sub(lambda found: self.aliases[found[1].decode()].encode(), data)

        return {shown(address).decode(): shown(content) for address, content in files.items()}

    def day(self, moment: datetime) -> Markup:
        return _day(moment.astimezone(self.zone).date())

    def deadline(self, moment: datetime) -> Markup:
        return part("deadline")(iso(moment), in_full(moment, self.zone))

    def render(self, template: str, address: str, **context: Any) -> str:
        context.setdefault("root", "../" * address.count("/"))
        page = environment().get_template(template).render(site=self, address=address, **context)
        head, end, body = page.partition("</head>")
        return _ASSET.sub(rf"\g<0>?v={_version()}", head) + end + body if end else page


@cache
def _version() -> str:
    """In the address of every script and style, so that no browser pairs a new page with one that it has kept."""
    return digest((assets() | bundles()).values())[:8]


@lru_cache(maxsize=4096)
def _day(day: date) -> Markup:
    return part("day")(day, day_in_full(day))


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def assets(*also: str) -> dict[str, str | bytes]:
    """The site's styles, scripts and icon, and those of any further folders."""
    folders = (".", "order", "gm", *(discipline.slug for discipline in DISCIPLINES), *also)
    files = [path for folder in folders for path in sorted((TEMPLATES / folder).iterdir())]
    return {
        f"assets/{path.relative_to(TEMPLATES).as_posix()}": path.read_text(encoding="utf-8")
        for path in files
        if path.suffix in (".css", ".js", ".svg")
    }
