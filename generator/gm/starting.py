"""Starting a club, and starting a race."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from msgspec import structs

from generator.club import clubfile, disk, members
from generator.club.club import Club
from generator.club.race import Race
from generator.club.racefile import RaceSettings, settings_text
from generator.club.racefolder import RaceFolder
from generator.club.records import Secret
from generator.disciplines import GAMES
from generator.post import clubkey, seals
from generator.referee import turn
from generator.referee.notes import settle
from generator.referee.postbag import sort_post
from generator.referee.race_secrets import Secrets
from generator.referee.resolve import standing
from generator.referee.sitting import Sitting
from generator.typed.dates import in_full, read_zone
from generator.typed.refusal import Refusal
from generator.typed.text import fold, one_line
from generator.typed.yamlfile import short_text


def found_club(folder: Path, name: str | None, zone: str, now: datetime, *, sealed: bool) -> list[str]:
    club = Club(folder)
    title = short_text("a club's name", 100)(name or folder.resolve().name)
    text = clubfile.first_text(title, read_zone(zone).key)
    folder.mkdir(parents=True, exist_ok=True)
    with disk.locked(folder):
        if (folder / clubfile.LABEL).exists():
            raise Refusal(f"{folder} is a club already. Choose another folder.")
        if club.games.is_dir() and club.race_names():
            raise Refusal(f"{club.games} holds other folders. Choose another folder, or put club.yaml back in it.")
        key = clubkey.key_in_file(club) or clubkey.ClubKey.new()
        clubkey.save_key(club, key)
        club.found(now, sealed=sealed, key_check=key.check, settings_text=text)
    return [
        f"Made the {'sealed' if sealed else 'plain'} club {title} in {folder}. Its settings are in {clubfile.LABEL}.",
        "Its key cannot be made again: in that folder, run `finishpost key show` and keep the code somewhere safe.",
        "Then start a race with `finishpost new`.",
    ]


def change_setting(club: Club, now: datetime, key: str, value: str) -> list[str]:
    text = clubfile.with_setting(club.settings_text(), key, one_line(value))
    try:
        club.write_settings(text)
    except Refusal as refusal:
        is_ours = text.split("\n")[(refusal.line or 1) - 1].lstrip().startswith(f"{key}:")
        raise Refusal(refusal.reason) if is_ours else refusal from None
    settings, lines = club.settings, [f"{key}: {one_line(value)}"]
    if key in ("deadlines", "time_zone") and settings.habit:
        moment: datetime | None = now
        for label in ("A turn that opens now is due", "The one after it", "And the next"):
            if moment := moment and settings.habit.deadline(moment):
                lines.append(f"{label}: {in_full(moment, settings.zone)}")
        lines.append("Turns that are open already keep their deadlines. Move one with `finishpost deadline`.")
    return lines


@dataclass(frozen=True)
class NewRace:
    """What `new` and `import` both ask."""

    name: str
    settings: RaceSettings
    deadline: datetime | None
    newcomers: Sequence[str] = ()

    def titled(self, fallback: str | None = None) -> RaceSettings:
        title = self.settings.title or fallback or self.name.replace("-", " ").replace("_", " ").capitalize()
        return replace(self.settings, title=title)


def new_race(
    club: Club,
    now: datetime,
    planned: NewRace,
    game: str,
    players: Sequence[str],
    npcs: int | None,
    rulings: Sequence[str],
    *,
    drawn: bool,
) -> list[str]:
    discipline = GAMES[game]
    ruled = discipline.read_typed_rulings(rulings)
    npcs = discipline.npcs(len(players), npcs)
    entered = members.holders_for(club, list(players), list(planned.newcomers))
    entered += members.npc_holders(npcs, [holder.name for holder in entered])

    start = turn.opening(game, entered, ruled, ())
    secrets = Secrets(start.id, (seals.new_secret(),))
    if drawn:
        start = structs.replace(start, lanes="drawn", runners=turn.drawn_lanes(entered, secrets.draw(1)))
    start = structs.replace(
        start, at=now, next=structs.replace(start.next, deadline=first_deadline(club, planned, now))
    )
    return establish(club, now, Race(planned.name, planned.titled(), start, (), (), {}), secrets)


def first_deadline(club: Club, planned: NewRace, now: datetime) -> datetime | None:
    return planned.deadline or (club.settings.habit.deadline(now) if club.settings.habit else None)


def establish(club: Club, now: datetime, race: Race, secrets: Secrets) -> list[str]:
    start, lines = race.start, []
    if not _is_half_established(club, race):
        name, key = club.new_race_name(race.name), clubkey.club_key(club)
        lines = [
            f"{name} is enrolled as a new member."
            for one in members.enrol(club, list(start.entered))
            for name in structs.astuple(one)
        ]
        _write(club, name, race, key.keep(secrets.editions[0], start.id, 1))
    sitting = Sitting(club, race.name, now)
    name = sitting.race.name
    (club.inbox / name).mkdir(parents=True, exist_ok=True)
    settle(sitting)
    club.update_register(races=(*club.register.races, name))
    how = "drawn" if start.lanes == "drawn" else "as given"
    lines.append(f"{name} is run over {GAMES[start.game].distances[start.game]}. Lanes, {how}:")
    lines += [f"  {lane}  {runner}" for lane, runner in sitting.race.names().items()]
    return [*lines, f"{name}: {standing(sitting, None if race.over else sort_post(sitting))}"]


def _is_half_established(club: Club, race: Race) -> bool:
    """Whether this very race is in place already, put there by a run that was stopped before its last step."""
    name = fold(race.name)
    if name in club.register.races or name not in club.race_names():
        return False
    there = club.race(name)
    return all(
        getattr(there.start, part) == getattr(race.start, part) for part in ("game", "entered", "rulings")
    ) and len(there.turns) == len(race.turns)


def _write(club: Club, name: str, race: Race, secret: Secret) -> None:
    """Write the whole race beside the others, and move it into place in one step."""
    draft, start = RaceFolder(club.games / f".{name}.tmp", name), structs.replace(race.start, secret=secret)
    shutil.rmtree(draft.path, ignore_errors=True)
    players = [holder.member for holder in start.entered if holder.member]
    tactics = GAMES[start.game].tactics_lines(start.tactics)
    draft.write_start(start, settings_text(race.settings, start.game, players, start.rulings, tactics))
    written = draft.read({})
    for notice in race.notices:
        written = draft.write_notice(written, notice)
    for record in race.records:
        written = draft.write_turn(written, record)
    disk.move(draft.path, club.games / name)
