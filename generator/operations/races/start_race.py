"""Starting a race."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from msgspec import structs

from generator.club import disk, jsonfile, members
from generator.club.club import Club
from generator.club.race import Race
from generator.club.racefile import RaceSettings, read_mode, read_title, settings_text, title_from
from generator.club.racefolder import RaceFolder
from generator.club.racelist import RACE_NAME
from generator.club.records import Holder
from generator.club.waiting import change_list
from generator.disciplines import read_game, tactics_of
from generator.disciplines.numbers import number_lines
from generator.disciplines.variants import Variant, for_game
from generator.keys import clubkey, seals
from generator.operations.transaction import Transaction
from generator.outcomes import RACE, Outcome, said
from generator.parsing import yamlfile
from generator.parsing.text import fold
from generator.referee import turn
from generator.referee.due import state_of_play
from generator.referee.race_secrets import Secrets
from generator.referee.sitting import Sitting
from generator.referee.tactics import tactic_stands


@dataclass(frozen=True)
class NewRace:
    """What `new` and `import` both ask."""

    name: str
    settings: RaceSettings
    """An empty title or mode is left to us."""
    deadline: datetime | None
    newcomers: Sequence[str] = ()
    own_file: str | None = None
    """The text of its `race.yaml`, if the GM has put that in place already."""

    def completed(self, club: Club, fallback: str | None = None) -> RaceSettings:
        title, mode = self.settings.title, self.settings.mode
        title = read_title(title) if title else fallback or title_from(fold(self.name))
        return replace(self.settings, title=title, mode=read_mode(mode) if mode else club.settings.mode)


def new_race(
    tx: Transaction,
    planned: NewRace,
    game: str,
    players: Sequence[str],
    npcs: int | None,
    rulings: Sequence[str],
    *,
    drawn: bool,
    first_game: bool = False,
    numbers: Sequence[str] = (),
    variant: Variant | None = None,
) -> list[Outcome]:
    """`rulings` and `numbers` are typed as NAME=VALUE, and go on top of the variant's."""
    club, game = tx.club, read_game(game)
    terms = for_game(game, variant).amended(rulings, numbers, first_game=first_game)
    npcs = terms.discipline.npcs(len(players), npcs)
    entered = members.holders_for(club, list(players), list(planned.newcomers))
    outcomes = start_race(tx, planned, terms, entered, npcs, drawn=drawn)
    change_list(club, game, leaving=[holder.member for holder in entered])
    return outcomes


def start_race(
    tx: Transaction, planned: NewRace, terms: Variant, players: list[Holder], npcs: int, *, drawn: bool
) -> list[Outcome]:
    club, now = tx.club, tx.now
    entered = players + members.npc_holders(npcs, [holder.name for holder in players])
    start = turn.opening(terms.game, entered, terms.rulings, terms.tactics, terms.numbers)
    secrets = Secrets(start.id, (seals.new_secret(),))
    if drawn:
        hat = turn.in_draw_order(entered)
        runners = turn.drawn_lanes(hat, secrets.draw(1))
        start = structs.replace(start, lanes="drawn", entered=hat, sorted_draw=True, runners=runners)
    start = structs.replace(
        start, at=now, next=structs.replace(start.next, deadline=first_deadline(club, planned, now))
    )
    return establish(tx, Race(planned.name, planned.completed(club), start, (), (), {}), secrets, planned.own_file)


def first_deadline(club: Club, planned: NewRace, now: datetime) -> datetime | None:
    return planned.deadline or (club.settings.habit.deadline(now) if club.settings.habit else None)


def establish(tx: Transaction, race: Race, secrets: Secrets, own_file: str | None = None) -> list[Outcome]:
    club, outcomes = tx.club, []
    if _is_half_established(club, race):
        race = club.folder(race.name).read(club.settings.members)
    else:
        name, key = race.name if own_file else club.new_race_name(race.name), clubkey.club_key(club)
        outcomes = members.enrol(club, list(race.start.entered))
        start = structs.replace(race.start, secret=key.keep(secrets.editions[0], race.start.id, 1))
        race = replace(race, name=name, start=start, members=club.settings.members)
        club.writes.append(partial(_write_beside, club, race, own_file) if own_file else partial(_write, club, race))
    with tx.sit(Sitting(club, race, tx.now)) as sitting:
        name, start = sitting.race.name, sitting.race.start
        distance = sitting.discipline.distances[start.game]
        heading = f"{RACE} is run over {distance}, with its lanes {'drawn' if start.lanes == 'drawn' else 'as given'}."
        lanes = (f"  {lane}  {runner}" for lane, runner in sitting.race.names().items())
        outcomes.append(said(heading, *lanes, race=name, public=True))
        if differences := sitting.discipline.differences:
            outcomes.append(
                said(f"{RACE} is a variant, and differs from the sheet.", *differences, race=name, public=True)
            )
        outcomes += [tactic_stands(sitting, tactic) for tactic in start.tactics if not start.imported]
        outcomes.append(state_of_play(sitting))
    club.writes.append(partial((club.inbox / name).mkdir, parents=True, exist_ok=True))
    club.update_register(races=(*club.register.races, name))
    return outcomes


def _is_half_established(club: Club, race: Race) -> bool:
    """Whether this very race is in place already, put there by a run that was stopped before its last step."""
    name = fold(race.name)
    if name in club.register.races or not (RACE_NAME.fullmatch(name) and (club.games / name / "turns").is_dir()):
        return False
    there = club.folder(name).read(club.settings.members)
    parts = ("game", "entered", "rulings", "numbers", "tactics")
    same = all(getattr(there.start, part) == getattr(race.start, part) for part in parts)
    return same and len(there.turns) == len(race.turns)


def _write_beside(club: Club, race: Race, own_file: str) -> None:
    """The GM's file is touched only to add a line that it lacks. The records are moved into place in one step."""
    folder = club.folder(race.name)
    if yamlfile.read_text(folder.path / "race.yaml", folder.label("race.yaml")) != own_file:
        disk.write(folder.path / "race.yaml", own_file)
    jsonfile.save(folder.path / ".turns.tmp" / "00.json", race.start)
    disk.move(folder.path / ".turns.tmp", folder.path / "turns")


def _write(club: Club, race: Race) -> None:
    """Write the whole race beside the others, and move it into place in one step."""
    draft, start = RaceFolder(club.games / f".{race.name}.tmp", race.name), race.start
    shutil.rmtree(draft.path, ignore_errors=True)
    players = [holder.member for holder in start.entered if holder.member]
    tactics = tactics_of(race).lines(start.tactics) if start.tactics else []
    draft.write_start(
        start,
        settings_text(race.settings, start.game, players, start.rulings, [*number_lines(start.numbers), *tactics]),
    )
    written = replace(race, records=(), notices=())
    for notice in race.notices:
        written = draft.write_notice(written, notice)
    for record in race.records:
        written = draft.write_turn(written, record)
    disk.move(draft.path, club.games / race.name)
