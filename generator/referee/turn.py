"""The one turn function. `resolve`, the sandbox, `import` and `verify` all play through it."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from engine.game import AnyGame, Draw, Lane, Rows, RunInRows, shuffled
from generator.club.race import Race
from generator.club.records import Closed, Holder, RecordedPlay, Start, Tactic, Turn, Upcoming
from generator.disciplines import GAMES, discipline_of, game_of
from generator.disciplines.discipline import Discipline, stored
from generator.disciplines.numbers import Values

State = Any


def opening(
    game_id: str,
    runners: Sequence[Holder],
    rulings: Mapping[str, str],
    tactics: Sequence[Tactic],
    numbers: Values | None = None,
) -> Start:
    """The start of a race in the lanes given, with no secret and no dates."""
    discipline = GAMES[game_id].under(numbers or {})
    rulings = discipline.default_rulings | dict(rulings)
    game = discipline.game(game_id, rulings, tactics)
    state = game.start(len(runners))
    return Start(
        id=secrets.token_hex(16),
        game=game_id,
        at=None,
        lanes="given",
        entered=tuple(runners),
        runners=tuple(runners),
        rulings=rulings,
        numbers=dict(discipline.changed),
        tactics=tuple(tactics),
        secret=None,
        position=stored(game.view(state, None)),
        next=_upcoming(game, state, None),
    )


def in_draw_order(entered: Iterable[Holder]) -> tuple[Holder, ...]:
    """Members by their permanent ids, and then NPCs. Any lanes at all could be drawn from some other order."""
    return tuple(sorted(entered, key=lambda holder: (not holder.member, holder.member or holder.name)))


def drawn_lanes(entered: Sequence[Holder], draw: Draw) -> tuple[Holder, ...]:
    return tuple(shuffled(draw, "lanes", entered))


def first_state(race: Race) -> State:
    return game_of(race, 1).start(len(race.start.runners))


def legal_order(discipline: Discipline, game: AnyGame, state: State, lane: Lane, text: str) -> Any:
    order = discipline.notation.read_order(game, game.turn_name(state), text)
    if objection := game.objection(state, lane, order):
        raise discipline.refuse(objection)
    return order


def completed(race: Race, state: State, given: Mapping[Lane, RecordedPlay], draw: Draw | None) -> list[RecordedPlay]:
    """A play for everyone: those given, NPCs' by the draw, and for the rest what a missed move does.

    Without a draw the GM speaks for the NPCs, as in a race run by hand.
    """
    discipline, game, holders = discipline_of(race), game_of(race), race.holders()
    missed, awaited = discipline.notation.spell(game.default_order(state)), game.awaited(state)
    plays = []
    for lane in game.to_move(state):
        holder = holders[lane]
        if lane in given:
            plays.append(given[lane])
        elif holder.member:
            plays.append(RecordedPlay(lane, holder, "missed" if lane in awaited else "idle", missed))
        elif draw:
            order = game.npc_order(state, lane, _labelled(draw, f"turn {race.open_turn} lane {lane}"))
            plays.append(RecordedPlay(lane, holder, "npc", discipline.notation.spell(order)))
        else:
            plays.append(RecordedPlay(lane, holder, "gm", missed))
    return plays


def play_turn(
    race: Race,
    state: State,
    plays: Sequence[RecordedPlay],
    *,
    at: datetime | None,
    closed: Closed,
    ruled: Rows | None = None,
    deadline: datetime | None = None,
) -> tuple[Turn, State]:
    """The open turn's record, with nothing yet concealed, and the state after it."""
    discipline, game = discipline_of(race), game_of(race)
    orders = {play.lane: legal_order(discipline, game, state, play.lane, play.order or "") for play in plays}
    after, events = game.resolve(state, orders)
    if ruled and isinstance(game, RunInRows):
        after, events = game.overrule(after, events, ruled)
    record = Turn(
        turn=race.open_turn,
        name=game.turn_name(state),
        edition=race.edition,
        at=at,
        closed=closed,
        plays=tuple(plays),
        ruled=ruled,
        events=[stored(event) for event in events],
        position=stored(game.view(after, None)),
        places=game.places(after),
        next=_upcoming(game, after, deadline) if game.to_move(after) else None,
    )
    return record, after


def _upcoming(game: AnyGame, state: State, deadline: datetime | None) -> Upcoming:
    return Upcoming(game.turn_name(state), game.to_move(state), game.awaited(state), deadline)


def _labelled(draw: Draw, prefix: str) -> Draw:
    return lambda label, n: draw(f"{prefix} {label}", n)
