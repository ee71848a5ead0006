"""The club's ranking for each game, by the Bradley-Terry model of Weng and Lin."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from math import inf

from generator.club.race import Race
from generator.disciplines import DISCIPLINES, GAMES

_FIRST_RATING, _SCALE = 1000, 3
"""One race of eight then moves a newcomer by some tens."""


@dataclass(frozen=True)
class Finish:
    race: str
    game: str
    at: datetime | None
    places: Mapping[str, int | None]
    """By member. None is a disqualification."""


@dataclass(frozen=True, slots=True)
class Rated:
    """A member just after one race."""

    race: str
    rating: int
    rank: int


@dataclass
class Ranking:
    history: dict[str, list[Rated]] = field(default_factory=dict)

    @property
    def ratings(self) -> dict[str, int]:
        """Best first."""
        latest = {member: rated[-1].rating for member, rated in sorted(self.history.items())}
        return dict(sorted(latest.items(), key=lambda pair: -pair[1]))


def finish_of(race: Race) -> Finish | None:
    """None unless it counts. A corrected race keeps its date, so that a heat stays ahead of its final."""
    if not race.finished or race.settings.example:
        return None
    places = {holder.member: race.places.get(lane) for lane, holder in race.holders().items() if holder.member}
    return Finish(race.name, race.start.game, next(record.at for record in race.records if record.places), places)


def rankings(results: Iterable[Finish]) -> dict[str, Ranking]:
    """Gives a ranking for each discipline, under its slug."""
    in_order = sorted(results, key=lambda one: (one.at.timestamp() if one.at else -inf, one.race))
    contested = [one for one in in_order if len(one.places) > 1]
    return {game.slug: _ranking([one for one in contested if GAMES[one.game] is game]) for game in DISCIPLINES}


def _ranking(results: list[Finish]) -> Ranking:
    if not results:
        return Ranking()
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating

    model, ranking, skills, ratings = (
        BradleyTerryFull(),
        Ranking(),
        dict[str, BradleyTerryFullRating](),
        dict[str, int](),
    )
    for result in results:
        members = sorted(result.places)
        teams = [[skills.get(member) or model.rating()] for member in members]
        ranks: list[float] = [result.places[member] or 99 for member in members]
        for member, (skill,) in zip(members, model.rate(teams, ranks), strict=True):
            skills[member], ratings[member] = skill, round(_FIRST_RATING + _SCALE * skill.ordinal())
        ladder = sorted(ratings.values(), reverse=True)
        for member in members:
            rated = Rated(result.race, ratings[member], ladder.index(ratings[member]) + 1)
            ranking.history.setdefault(member, []).append(rated)
    return ranking
