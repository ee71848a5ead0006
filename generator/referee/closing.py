"""Closing the open turn: from the sorted post to its record."""

from generator.club.records import Closed
from generator.outcomes import Outcome
from generator.outcomes.turns import TurnPlayed, TurnResolved
from generator.referee import turn
from generator.referee.postbag import Postbag
from generator.referee.sitting import Sitting


def close_turn(sitting: Sitting, bag: Postbag, closed: Closed) -> list[Outcome]:
    race, state = sitting.race, sitting.state
    if spoiler := sitting.club.spoiler_in(race):
        raise spoiler
    plays = turn.completed(race, state, bag.fallbacks | bag.plays, sitting.secrets.draw(race.edition))
    record, after = turn.play_turn(
        race,
        state,
        plays,
        at=sitting.now,
        closed=closed,
        ruled=race.ruled_rows,
        deadline=sitting.deadline_after_this_turn(),
    )
    sitting.publish(sitting.secrets.publishable(race, record, secret=sitting.game.keeps_secret(state)), after)
    names = race.names(record.turn)
    missed = tuple(names[play.lane] for play in record.plays if play.by == "missed")
    return [
        TurnResolved(race.name, record.turn, record.closed),
        TurnPlayed(missed, tuple(sitting.discipline.account(record, names))),
    ]
