"""One race's page and its downloads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from engine.game import Lane
from generator.club.notices import Reopened
from generator.club.race import Race
from generator.club.records import Holder, Status, Turn
from generator.disciplines import discipline_of, rulings_in_force, turn_title
from generator.disciplines.display import Figures, earlier_holders
from generator.english import listed
from generator.reports.data import race_data, race_spreadsheet
from generator.reports.headline import headline
from generator.reports.notices import notice_text, notices_of
from generator.reports.orderpage import remark
from generator.reports.sandboxfile import sandbox_text
from generator.reports.story import order_text
from generator.reports.templates import environment, part
from generator.site.feeds import News, race_news
from generator.site.pages import Site
from generator.site.rulespages import variant_rules
from generator.site.summaries import Field, Summary, summary_of
from generator.site.whatif import open_turn, record_script


@dataclass(slots=True)
class TurnShown:
    number: int
    title: str
    day: str
    labels: Mapping[Lane, Markup]
    orders: list[tuple[Markup, str]]
    account: Sequence[str]
    press: list[tuple[str | None, str]]
    """Each piece, after its author's label."""
    commentary: str


class RaceFiles(NamedTuple):
    files: dict[str, str | bytes]
    summary: Summary
    news: list[News]


def race_files(site: Site, whole: Race, status: Status | None, folder: str) -> RaceFiles:
    race, behind = whole.for_site(), whole.held_back
    discipline = discipline_of(race)
    figures = discipline.figures(race)
    summary = summary_of(race, figures, site.round, site.zone)
    summary.last_notice = max(filter(None, (notice.at for notice in whole.notices)), default=None)
    story = headline(race) if race.finished else None
    summary.headline = str(story or "")
    summary.field = None if race.over else _field(race, figures)
    # The result, the charts and the replay cover turns that others ran, so they name them too.
    earlier, root = earlier_holders(race), "../" * folder.count("/")
    names, labels = race.names(), _labels(race, race.holders(), earlier)
    notices = [notice for notice in notices_of(race) if not behind or notice.turn < race.open_turn]

    page = site.render(
        f"{discipline.slug}/race.html",
        f"{folder}index.html",
        race=race,
        summary=summary,
        story=story,
        round=site.round,
        discipline=discipline,
        rulings=rulings_in_force(race),
        drawing=figures.drawing,
        names=names,
        labels=labels,
        linked=_labels(race, race.holders(), earlier, root),
        starters=_labels(race, dict(enumerate(race.start.runners, 1)), {}, root).values(),
        turns=[_shown(site, race, record, figures, labels) for record in race.turns],
        description=describe(race, summary),
        next_title=turn_title(race, race.open_turn, race.upcoming.name) if race.upcoming else None,
        behind=behind,
        what_if=race.finished and not behind and not site.lone,
        try_it=None if race.over or behind or site.lone else open_turn(race),
        remark=remark(whole, status),
        missing=status.missing if status and not behind and not race.reopened else None,
        notices=[(notice.at, notice_text(race, notice, site.zone)) for notice in notices],
        secrets=[(0, race.start.secret), *((one.turn, one.secret) for one in notices if isinstance(one, Reopened))],
        revealed=len(race.reveal.secrets) if race.reveal else 0,
        statements=_signed(race, race.statements(), {}),
        superseded=[
            _superseded(race, record)
            for record in filter(race.is_superseded, race.records)
            if race.over or race.was_shown(record)
        ],
    )
    files: dict[str, str | bytes] = {
        f"{folder}index.html": page,
        f"{folder}race.json": msgspec.json.encode(race_data(race, figures.accounts)),
        f"{folder}race.csv": race_spreadsheet(race, figures),
    }
    if race.start.numbers:
        files[f"{folder}rules.html"] = variant_rules(site, race, f"{folder}rules.html")
    if not site.lone:
        files[f"{folder}record.js"] = record_script(race, held_back=behind)
    if race.finished:
        files[f"{folder}sandbox.yaml"] = sandbox_text(race)
    return RaceFiles(files, summary, list(race_news(race, figures.accounts, summary.headline, notices, site.zone)))


def describe(race: Race, summary: Summary) -> str:
    distance = discipline_of(race).distances[race.start.game]
    kind = f"{'An example' if summary.example else 'A postal'} {distance}{' variant' if race.start.numbers else ''}"
    if winners := summary.winners:
        time = f" in {winners[0].time_text} s" if winners[0].time_text else ""
        return (
            f"{kind}, {'won' if len(winners) == 1 else 'dead-heated'} by {listed(run.name for run in winners)}{time}."
        )
    state = "abandoned" if race.abandoned else f"now at turn {race.open_turn}"
    return f"{kind} between {listed(race.names().values())}, {state}."


def _field(race: Race, figures: Figures) -> Field:
    discipline, names = discipline_of(race), race.names()
    placed = discipline.tables.placing(race, race.turns[-1]).rows if race.turns else [("", lane, "") for lane in names]
    macros = vars(environment().get_template(f"{discipline.slug}/field.html").module)
    picture = macros["field"](figures.drawing, names, "The field on the track, as listed below")
    order = [(place, lane, names[lane]) for place, lane, _ in placed]
    return Field(str(picture), str(macros["defs"](figures.drawing)), order)


def _labels(
    race: Race, holders: Mapping[Lane, Holder], under: Mapping[Lane, str], root: str | None = None
) -> dict[Lane, Markup]:
    """Given the way to the site's `root`, each member's name links to their page."""
    labels = {}
    for lane, holder in holders.items():
        linked = root is not None and holder.member in race.members
        page = f"{root}members/{holder.member}/index.html" if linked else ""
        labels[lane] = part("who")(lane, race.name_of(holder), not holder.member, page, under.get(lane, ""))
    return labels


def _shown(site: Site, race: Race, record: Turn, figures: Figures, labels: Mapping[Lane, Markup]) -> TurnShown:
    plays = race.plays(record)
    labels = _labels(race, race.holders(record.turn), {}) if race.notices else labels
    return TurnShown(
        number=record.turn,
        title=turn_title(race, record.turn, record.name),
        day=site.day(record.at) if record.at else "",
        labels=labels,
        orders=[(labels[play.lane], order_text(race, record, play)) for play in plays],
        account=figures.accounts[record.turn - 1],
        press=_signed(race, race.press(record), {play.holder: labels[play.lane] for play in plays}),
        commentary=race.commentary(record.turn),
    )


def _signed(
    race: Race, said: Sequence[tuple[Holder | None, str]], labels: Mapping[Holder, Markup]
) -> list[tuple[str | None, str]]:
    return [(labels.get(holder, race.name_of(holder)) if holder else None, text) for holder, text in said]


def _superseded(race: Race, record: Turn) -> tuple[Turn, bool, list[str], list[str], str]:
    names = {play.lane: race.name_of(play.holder) for play in record.plays}
    discipline, everyone = discipline_of(race), race.names(record.turn) | names
    orders = [f"{names[play.lane]}: {order_text(race, record, play)}" for play in race.plays(record)]
    account = discipline.account(record, everyone)
    return record, race.was_shown(record), orders, account, race.old_commentary(record)
