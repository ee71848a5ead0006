"""A race as JSON and as a spreadsheet, by display name."""

from collections.abc import Sequence
from typing import Any

import msgspec

from generator.club.race import Race
from generator.club.records import Holder
from generator.disciplines import discipline_of, rulings_in_force
from generator.disciplines.display import Figures, earlier_holders
from generator.format_numbers import FORMATS
from generator.reports.spreadsheet import spreadsheet


def race_data(whole: Race, accounts: Sequence[Sequence[str]] | None = None, last: int | None = None) -> dict[str, Any]:
    """`accounts` are the turns' sentences, for a caller that has them already. `last` leaves later turns out."""
    race = whole.up_to(last) if last is not None and last < len(whole.turns) else whole
    discipline, names = discipline_of(race), race.names()
    history = []
    for index, record in enumerate(race.turns):
        then, plays = race.names(record.turn), whole.plays(record)
        history.append(
            {
                "turn": record.turn,
                "name": record.name,
                "edition": record.edition,
                "rulings": rulings_in_force(race, record.turn),
                "lanes": {name: lane for lane, name in then.items()},
                "resolved": record.at,
                "orders": {then[play.lane]: play.order for play in plays},
                "missed": [then[play.lane] for play in plays if play.by == "missed"],
                "standing": [then[play.lane] for play in plays if play.standing],
                "by_gm": [then[play.lane] for play in plays if play.by == "gm"],
                "account": accounts[index] if accounts else discipline.account(record, then),
                "press": {then[play.lane]: play.press for play in plays if play.press},
                "pieces": _pieces(race, race.press(record)),
            }
        )
    return {
        "format": FORMATS["report"],
        "race": race.name,
        "title": race.settings.title,
        "example": race.settings.example,
        "game": race.start.game,
        "rulings": rulings_in_force(race),
        "numbers": race.start.numbers,
        "runners": list(names.values()),
        "npcs": [names[lane] for lane, holder in race.holders().items() if not holder.member],
        "holders": [
            {
                "lane": stint.lane,
                "name": race.name_of(stint.holder),
                "npc": not stint.holder.member,
                "from": stint.first,
                "to": stint.last,
            }
            for stint in race.stints
        ],
        "finished": race.finished,
        "abandoned": race.abandoned is not None,
        "deadline": race.deadline,
        "places": {names[lane]: place for lane, place in race.places.items()},
        **discipline.tables.summary(race),
        "history": history,
        "statements": _pieces(race, race.statements()),
    }


def _pieces(race: Race, said: Sequence[tuple[Holder | None, str]]) -> list[dict[str, str | None]]:
    return [{"from": race.name_of(holder) if holder else None, "text": text} for holder, text in said]


def race_spreadsheet(race: Race, figures: Figures) -> str:
    """A row for each lane. Places are plain numbers, since =3 would be a formula."""
    head, *rows = figures.spreadsheet
    holders, places, earlier = race.holders(), race.places, earlier_holders(race)
    shared, turns = list(places.values()), range(1, race.open_turn)
    plays = [{play.lane: play for play in race.plays(record)} for record in race.turns]
    names = [race.names(turn) for turn in turns]
    by_turn = [f"{column} on turn {turn}" for column in ("order", "runner", "missed") for turn in turns]
    table: list[list[object]] = [["place", "dead heat", "runner", "npc", *head, *by_turn, "earlier runners"]]
    # Programs may count columns, so new ones go last.
    table[0] += [f"{column} on turn {turn}" for column in ("standing order", "rows ruled") for turn in turns]
    table[0].append("abandoned")
    ruled = ["yes" if record.ruled else None for record in race.turns]
    for row in rows:
        lane = int(str(row[0]))
        played = [turn.get(lane) for turn in plays]
        table.append(
            [
                places.get(lane),
                "yes" if shared.count(places.get(lane, 0)) > 1 else None,
                race.name_of(holders[lane]),
                None if holders[lane].member else "yes",
                *row,
                *[play and play.order for play in played],
                *[then[lane] for then in names],
                *["yes" if play and play.by == "missed" else None for play in played],
                earlier.get(lane),
                *["yes" if play and play.standing else None for play in played],
                *ruled,
                "yes" if race.abandoned else None,
            ]
        )
    return spreadsheet(table)


def as_json(data: dict[str, Any]) -> str:
    return msgspec.json.format(msgspec.json.encode(data)).decode() + "\n"
