"""A race in brief: all that the club's own pages need, so that no build holds the whole archive in memory."""

from collections import defaultdict
from datetime import datetime, tzinfo

from msgspec import Struct

from generator.club.race import Race
from generator.disciplines import discipline_of, rulings_in_force, tactics_of
from generator.disciplines.display import Figures, place_text, show_times
from generator.english import ordinal
from generator.meetings.ranking import Finish, finish_of
from generator.meetings.rules import among_players
from generator.site.pages import RoundOf


class Run(Struct, gc=False):
    """One member's, or one NPC's, part in a race."""

    lane: int
    member: str | None
    name: str
    place: int | None
    outcome: str
    """The place as it is shown, or DQ, or "left" for one who handed the runner over."""
    time: float | None
    time_text: str
    choices: list[str]

    @property
    def place_words(self) -> str:
        return f"{'Equal ' if '=' in self.outcome else ''}{ordinal(self.place or 0)}"


class Field(Struct, gc=False):
    """The runners on the track, as SVG."""

    picture: str
    defs: str
    """What the picture refers to, which a page needs once."""
    order: list[tuple[str, int, str]]
    """Each runner's place, lane and name, leader first."""


class Summary(Struct, gc=False):
    name: str
    title: str
    game: str
    example: bool
    state: str
    at: datetime | None
    """When it last moved."""
    years: list[int]
    """Every year in which it ran."""
    conditions: str
    """How its numbers, rulings and tactics differ from the usual ones. Times compare only where this is the same."""
    runs: list[Run]
    finish: Finish | None
    medals: dict[int, int] = {}
    """The place that counts for a medal, by lane. A heat has none, and in a final NPCs are passed over."""
    last_notice: datetime | None = None
    headline: str = ""
    """Of a finished race."""
    field: Field | None = None
    """Of a running race."""
    variant: bool = False

    @property
    def winners(self) -> list[Run]:
        return [run for run in self.runs if run.place == 1]

    @property
    def players(self) -> list[str]:
        return [run.member for run in self.runs if run.member]


def summary_of(race: Race, figures: Figures, round_of: RoundOf | None, zone: tzinfo) -> Summary:
    held = [{play.lane: play.holder for play in record.plays} for record in race.turns]
    holders, places, shown = race.holders(), race.places, show_times(figures.times)
    chosen = defaultdict[str | None, list[str]](list)
    for turn, lane, choice in figures.choices:
        chosen[held[turn - 1][lane].member].append(choice)
    runs = [
        Run(
            lane,
            holders[lane].member,
            race.name_of(holders[lane]),
            places.get(lane),
            place_text(places, lane) if lane in places else "DQ" if race.finished else "",
            figures.times.get(lane),
            shown.get(lane, ""),
            chosen[holders[lane].member],
        )
        for lane in dict.fromkeys([*places, *holders])
    ]
    staying = {None, *(run.member for run in runs)}
    left = {stint.holder.member: stint for stint in race.stints if stint.holder.member not in staying}
    runs += [
        Run(stint.lane, member, race.name_of(stint.holder), None, "left", None, "", chosen[member])
        for member, stint in left.items()
    ]
    moments = [record.at for record in race.history if record.at]
    years = [moment.astimezone(zone).year for moment in moments]
    replaced = race.finished and round_of is not None and round_of.replaced
    return Summary(
        name=race.name,
        title=race.settings.title + (" (replaced)" if replaced else ""),
        game=race.start.game,
        example=race.settings.example,
        state="abandoned" if race.abandoned else "replaced" if replaced else "finished" if race.finished else "running",
        at=moments[-1] if moments else None,
        years=list(range(min(years), max(years) + 1)) if years else [],
        conditions=_conditions(race, figures),
        runs=runs,
        finish=None if replaced else finish_of(race),
        medals=_medals(race, round_of),
        variant=bool(race.start.numbers),
    )


def _medals(race: Race, round_of: RoundOf | None) -> dict[int, int]:
    if round_of is None:
        return race.places
    holders = race.holders()
    return among_players({lane: at for lane, at in race.places.items() if holders[lane].member and round_of.medals})


def _conditions(race: Race, figures: Figures) -> str:
    """Only the rulings that stood when they were applied, and the tactics that someone played."""
    if not figures.times:
        return ""
    discipline, played = discipline_of(race), {choice for _, _, choice in figures.choices}
    rulings = [words for _, words in sorted(discipline.differing(rulings_in_force(race)).items())]
    tactics = [one for one in sorted(race.tactics, key=lambda one: one.name) if one.name in played]
    proposed = [f"{one.name} was played. {tactics_of(race).describe(one)}" for one in tactics]
    return " ".join([*discipline.differences, *rulings, *proposed])
