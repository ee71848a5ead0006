"""Replaying a race's records, and naming the first that differs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from generator.club.club import Club
from generator.club.jsonfile import PUT_BACK
from generator.club.race import Race
from generator.club.racefolder import record_label
from generator.club.records import Turn
from generator.disciplines import discipline_of, game_of
from generator.disciplines.discipline import Discipline, events_of
from generator.english import listed
from generator.keys.clubkey import has_club_key
from generator.outcomes import RACE, Outcome, said
from generator.outcomes.club import RaceVerified
from generator.referee import turn
from generator.referee.race_edits import checked_edits
from generator.referee.race_secrets import Secrets
from generator.referee.turn import State
from generator.refusal import Refusal, Remedy


def replayed_state(race: Race, secrets: Secrets) -> State:
    """The state is never stored, so the referee replays it, and goes on only from what was published."""
    states = [turn.first_state(race), *_replay(race, secrets, race.turns)]
    return states[-1]


def verify_race(club: Club, race: Race) -> Outcome:
    if race.abandoned and not race.abandoned.reveal:
        line = f"{RACE}: cannot be verified, because it was abandoned when the club's key was lost."
        return said(line, race=race.name, public=True)
    if not race.over and not has_club_key(club):
        raise Refusal(
            f"{race.settings.title} is still running, so only the club's key can verify it. Anyone can at the finish."
        )
    checked_edits(race)
    secrets = Secrets.of(club, race)
    _check_start(race, secrets)
    for _ in _replay(race, secrets, race.records):
        pass
    for record in race.records:
        _check_kept(race, record, secrets)
    if race.abandoned and race.abandoned.reveal != secrets.reveal(race):
        raise Refusal(f"{race.settings.title}: the notice that abandons it does not reveal what its records hold.")
    npc_plays = [play.by for record in race.turns for play in record.plays if not play.holder.member]
    return RaceVerified(
        race=race.name,
        turns=len(race.turns),
        lanes="drawn from a list" if race.start.lanes == "drawn" and not race.start.sorted_draw else race.start.lanes,
        npc_plays_drawn=npc_plays.count("npc"),
        npc_plays_by_gm=npc_plays.count("gm"),
        ruled_turns=tuple(record.turn for record in race.turns if record.ruled),
        superseded=len(race.records) - len(race.turns),
        secrets=race.edition,
        imported_turns=sum(record.closed == "import" for record in race.turns),
    )


def _check_start(race: Race, secrets: Secrets) -> None:
    start, label = race.start, record_label(race, race.start)
    drawn = turn.drawn_lanes(start.entered, secrets.draw(1)) if start.lanes == "drawn" else start.entered
    if drawn != start.runners or (start.sorted_draw and start.entered != turn.in_draw_order(start.entered)):
        raise Refusal("the lanes are not the ones that were drawn or given. Put the record back from a copy.", label)
    discipline = discipline_of(race)
    again = turn.opening(start.game, start.runners, start.rulings, start.tactics, start.numbers)
    same_position = discipline.view(again.position) == discipline.view(start.position)
    if not same_position or again.next != structs.replace(start.next, deadline=None):
        raise Refusal("this is not how the game starts. Put the record back from a copy.", label)


def _before(race: Race, record: Turn) -> Race:
    notices = tuple(notice for notice in race.as_edition(record.edition).notices if notice != race.abandoned)
    return replace(race, records=race.records[: race.records.index(record)], notices=notices)


def _replay(race: Race, secrets: Secrets, records: Iterable[Turn]) -> Iterator[State]:
    states: dict[tuple[int, int], State] = {}
    for record in records:
        before = _before(race, record)
        if before.open_turn != record.turn:
            raise Refusal(
                f"is missing. {PUT_BACK}", f"games/{race.name}/superseded/{before.open_turn:02}-{record.edition}.json"
            )
        previous = before.turns[-1] if before.turns else None
        state = states[previous.edition, previous.turn] if previous else turn.first_state(race)
        try:
            states[record.edition, record.turn] = after = _replay_turn(before, state, record, secrets)
        except Refusal as refusal:
            label = record_label(race, record)
            reason = f"turn {record.turn} does not replay: {refusal.reason} Put it back from a copy of the club."
            remedy = None if race.is_superseded(record) else Remedy("reopen", race.name, record.turn)
            raise Refusal(reason, label, remedy=remedy) from None
        yield after


def _replay_turn(before: Race, state: State, record: Turn, secrets: Secrets) -> State:
    plays, holders, game = secrets.plays(record), before.holders(), game_of(before)
    imported = record.closed == "import" and before.start.imported
    given = {play.lane: play for play in plays if play.kept or play.by in ("player", "gm")}
    expected = turn.completed(before, state, given, None if imported else secrets.draw(record.edition))
    if [play.lane for play in plays] != [play.lane for play in expected]:
        raise Refusal("it does not have one play for each runner.")
    for play, due in zip(plays, expected, strict=True):
        holder = holders[play.lane]
        by_right = play.holder.member == holder.member and (holder.member or play.by != "player")
        if not by_right or (play.by, play.order) != (due.by, due.order) or (play.kept and not before.reopened):
            raise Refusal(f"the play in lane {play.lane} is not the one that the draw or the rules give.")
    ruled = record.ruled if imported else before.ruled_rows
    deadline = record.next.deadline if record.next else None
    try:
        again, after = turn.play_turn(
            before, state, plays, at=record.at, closed=record.closed, ruled=ruled, deadline=deadline
        )
    except Refusal:
        raise Refusal("one of its orders is not legal.") from None  # Saying why could show a hand.
    if bool(record.sealed) != game.keeps_secret(state):
        raise Refusal("its orders are not as secret as the rulings say.")
    reveal = None if again.next else secrets.reveal(before.with_turn(record))
    if reveal:
        reveal = structs.replace(reveal, secrets=reveal.secrets[: record.edition])
    again = structs.replace(again, plays=record.plays, sealed=record.sealed, reveal=reveal)
    stored, replayed = (_values(discipline_of(before), one) for one in (record, again))
    if differing := [name for name in stored if stored[name] != replayed[name]]:
        raise Refusal(f"it differs in its {listed(differing)}.")
    return after


def _values(discipline: Discipline, record: Turn) -> dict[str, object]:
    """As the engine's own values, so that a field added since the record was written has its default."""
    events = events_of(record, discipline.events_module)
    return structs.asdict(record) | {"events": events, "position": discipline.view(record.position)}


def _check_kept(race: Race, record: Turn, secrets: Secrets) -> None:
    """Play can go on without the record that plays were kept from. Only the proof cannot."""
    kept = {(play.lane, play.by, play.order) for play in secrets.plays(record) if play.kept}
    old = _before(race, record).first_played if kept else None
    if kept - {(was.lane, was.by, was.order) for was in (secrets.plays(old) if old else ())}:
        raise Refusal(
            f"has no record of the plays that turn {record.turn} kept when it was reopened. {PUT_BACK} "
            "Without it the race can go on, but cannot be verified.",
            f"games/{race.name}/superseded",
        )
