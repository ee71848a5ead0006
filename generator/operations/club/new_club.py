"""Making a club."""

from datetime import datetime
from pathlib import Path

from generator.club import clubfile, disk
from generator.club.club import Club
from generator.keys import clubkey
from generator.outcomes import Outcome, said
from generator.parsing.dates import read_zone
from generator.parsing.yamlfile import short_text
from generator.refusal import Refusal, Remedy


def found_club(
    folder: Path, name: str | None, zone: str, now: datetime, *, sealed: bool, zine: bool = False
) -> list[Outcome]:
    club = Club(folder)
    title = short_text("a club's name", 100)(name or folder.resolve().name)
    text = clubfile.first_text(title, read_zone(zone).key)
    if zine:
        text = clubfile.with_setting(text, "zine", "yes")
    _check_unused(club)
    folder.mkdir(parents=True, exist_ok=True)
    with disk.locked(folder):
        _check_unused(club)
        key = clubkey.key_in_file(club) or clubkey.ClubKey.new()
        clubkey.save_key(club, key)
        club.found(now, sealed=sealed, key_check=key.check, settings_text=text)
    kind = "sealed" if sealed else "plain"
    return [
        said(
            f"Made the {kind} club {club.settings.name} in {folder}. Its settings are in games/club.yaml.", public=True
        ),
        said("Its key cannot be made again, so keep it somewhere safe.", Remedy("show key"), public=True),
        said("It has no race yet.", Remedy("start race"), public=True),
    ]


def _check_unused(club: Club) -> None:
    if (club.root / clubfile.LABEL).exists():
        raise Refusal(f"{club.root} is a club already. Choose another folder.")
    if club.games.is_dir() and any(path.is_dir() for path in club.games.iterdir()):
        raise Refusal(f"{club.games} holds other folders. Choose another folder, or put club.yaml back in it.")
