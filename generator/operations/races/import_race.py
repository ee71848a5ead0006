"""A race run elsewhere, running or finished, becomes one of the club's."""

from dataclasses import replace
from datetime import datetime

from msgspec import structs

from generator.club import members
from generator.club.bulletins import Mark
from generator.club.club import Club
from generator.club.clubfile import read_name
from generator.club.notices import SiteHeld
from generator.club.race import Race
from generator.club.records import Holder
from generator.english import listed
from generator.keys import seals
from generator.operations.publishing.bulletin import awaited_by_the_site
from generator.operations.races.start_race import NewRace, establish, first_deadline
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.parsing.text import fold
from generator.parsing.yamlfile import Node
from generator.referee.race_secrets import Secrets
from generator.referee.tactics import check_names
from generator.refusal import Refusal, Remedy
from generator.reports.personal import positions_text
from generator.sandbox.playing import RowsDiffer, explained, play
from generator.sandbox.script import Script, read_script


def import_race(
    tx: Transaction, planned: NewRace, whole: Node, *, keep_published: bool, printed: int | None = None
) -> list[Outcome]:
    """`printed` is how many of its turns the zine has had: by default all, or in a club with no zine none."""
    club, now = tx.club, tx.now
    script = read_script(whole, club.settings.zone, now)
    typed = script.start.runners
    players = iter(members.holders_for(club, [one.name for one in typed if one.member], list(planned.newcomers)))
    runners = tuple(next(players) if one.member else Holder(read_name(one.name)) for one in typed)
    for tactic in script.start.tactics:
        check_names(tactic)
    if len({fold(one.name) for one in runners}) < len(runners):
        raise Refusal("an NPC has the name that one of the members now goes by. Rename the NPC.", whole.file)
    began = min(script.dates.values(), default=None if script.turns else now)
    script = replace(
        script, start=structs.replace(script.start, entered=runners, runners=runners, imported=True, at=began)
    )
    settings = planned.completed(club, script.title)
    secrets, kept = Secrets(script.start.id, (seals.new_secret(),)), list[Outcome]()
    while True:
        try:
            race = play(script, planned.name, settings, secrets)
            break
        except RowsDiffer as differ:
            if not keep_published:
                keep = Remedy("keep published rows")
                raise Refusal(explained(script, differ), differ.file, differ.line, keep) from None
            number = differ.turn
            script = replace(script, ruled={**script.ruled, number: script.published[number][1]})
            kept.append(said(f"Turn {number}: your published rows stand, as the GM's ruling.", public=True))
    original = _original_of(club, race)
    if original and original.held_at is not None:
        race = race.with_notice(SiteHeld(at=now, turn=min(original.held_at, len(race.turns))))
        held = f"It repeats {original.settings.title}, which is held back, so it is held back at the same turn."
        kept.append(said(held, Remedy("release", fold(race.name))))
    if printed is None:
        unprinted = original.turns_since(original.printed) if original and original.printed else []
        printed = min([len(race.turns), *(one.turn - 1 for one in unprinted)]) if club.settings.zine else 0
    if not 0 <= printed <= len(race.turns):
        raise Refusal(f"the zine cannot have printed {printed} turns, since this has {len(race.turns)}.")
    if printed:
        old, notices = club.register.bulletins, sum(notice.turn <= printed for notice in race.notices)
        marks = old.printed | {fold(race.name): Mark(printed, notices)}
        club.update_register(bulletins=structs.replace(old, printed=marks))
    started = establish(tx, _with_deadline(race, first_deadline(club, planned, now)), secrets)
    return [*kept, *started[:-1], _imported(race, script, printed), started[-1]]


def _original_of(club: Club, race: Race) -> Race | None:
    """The race that this one seems to be an export of, as after a lost key, if the site does not show all of that."""
    behind, _ = club.readable({*club.held(), *awaited_by_the_site(club)})
    alike = (one for one in behind if one.start.game == race.start.game and one.names() == race.names())
    return min((one for one in alike if len(one.turns) == len(race.turns)), key=lambda one: one.name, default=None)


def _imported(race: Race, script: Script, printed: int) -> Outcome:
    lines = [f"  After turn {record.turn}: {positions_text(race, record)}." for record in race.turns]
    unplayed = [
        f"{play.holder.name} on turn {record.turn}"
        for record, before, given in zip(race.turns, race.history, script.orders, strict=False)
        for play in record.plays
        if not play.holder.member and play.lane not in given and before.next and play.lane in before.next.awaited
    ]
    if unplayed:
        lines.append(
            f"Warning: no order is given for {listed(unplayed)}. An import draws none, so that is a missed move."
        )
    if printed:
        lines.append(f"The zine is taken to have printed it up to turn {printed}, so no bulletin repeats that.")
    return said(*lines)


def _with_deadline(race: Race, deadline: datetime | None) -> Race:
    if race.upcoming is None:
        return race
    upcoming = structs.replace(race.upcoming, deadline=deadline)
    if not race.records:
        return replace(race, start=structs.replace(race.start, next=upcoming))
    return replace(race, records=(*race.records[:-1], structs.replace(race.records[-1], next=upcoming)))
