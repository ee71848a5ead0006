"""A race or a turn, laid out as the rule sheet's example is: orders, what happened, the new positions."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from generator.club.club import Club
from generator.club.race import Race
from generator.club.records import Holder, RecordedPlay, Turn
from generator.disciplines import discipline_of, turn_title
from generator.disciplines.display import Table, place_text
from generator.parsing.dates import day_in_full, in_full
from generator.reports.blocks import Block, Drawing, Heading, Points, Said
from generator.reports.notices import notice_text, notices_of


def order_text(race: Race, record: Turn, play: RecordedPlay) -> str:
    if play.order is None:
        return "not revealed" if race.over else "secret until the finish"
    how = {"missed": " (no move received)", "gm": " (given by the GM)"}.get(play.by, "")
    return discipline_of(race).notation.for_readers(record.name, play.order) + (
        " (standing order)" if play.standing else how
    )


def story(race: Race, zone: tzinfo, turns: range | None = None, *, press: bool = True) -> list[Block]:
    """Some turns, or with None the whole race. Turn 0 is the start list."""
    discipline, last = discipline_of(race), len(race.turns)
    whose = "our own variant of a game" if discipline.changed else "a game"
    about = f"{discipline.distances[race.start.game]}, {whose} by John Walker."
    if race.settings.example:
        about += " This is an example race."
    blocks: list[Block] = [Heading(1, race.settings.title), about, *variant_blocks(race)]
    shown = range(last + 1) if turns is None else turns
    ending = list(_ending(race, zone)) if last in shown else []
    if race.over and turns:  # Whoever asks for the last turn wants the result before its sums.
        blocks, ending = blocks + ending, []
    if 0 in shown:
        blocks += start_blocks(race)
    for record in race.turns:
        if record.turn in shown:
            blocks += _turn(race, record, zone, press=press)
    blocks += ending
    if press and last in shown:
        blocks += press_blocks(race, race.statements(), "End-game statement")
    relevant = [notice_text(race, one, zone) for one in notices_of(race) if min(one.turn, last) in shown]
    return blocks + ([Points("Notices from the GM", relevant)] if relevant else [])


def variant_blocks(race: Race) -> Iterator[Block]:
    if differences := discipline_of(race).differences:
        yield Points("How this race differs from John Walker's sheet", differences)


def start_blocks(race: Race) -> Iterator[Block]:
    caption = f"Start list (lanes {'drawn at random' if race.start.lanes == 'drawn' else 'given by the GM'})"
    rows = [
        [str(lane), race.name_of(holder), "player" if holder.member else "NPC"]
        for lane, holder in enumerate(race.start.runners, 1)
    ]
    yield Table(caption, ["Lane", "Runner", "Run by"], rows)
    if changed := discipline_of(race).differing(race.start.rulings):
        yield Points("Rulings that differ from the usual ones", list(changed.values()))
    if said := race.commentary(0):
        yield Said("The GM", said)


def _turn(race: Race, record: Turn, zone: tzinfo, *, press: bool) -> Iterator[Block]:
    discipline, names, plays = discipline_of(race), race.names(record.turn), race.plays(record)
    when = f" ({day_in_full(record.at.astimezone(zone))})" if record.at else ""
    yield Heading(2, turn_title(race, record.turn, record.name) + when)
    yield Table(
        "Orders",
        ["Runner", "Lane", "Order"],
        [[names[play.lane], str(play.lane), order_text(race, record, play)] for play in plays],
    )
    yield Points("What happened", discipline.account(record, names))
    if track := discipline.tables.track(record):
        yield Drawing(track, names)
    yield from discipline.tables.workings(race, record)
    if press:
        yield from press_blocks(race, race.press(record))
        if said := race.commentary(record.turn):
            yield Said("The GM", said)


def where_to_send(club: Club) -> str:
    email, address = club.settings.email, club.settings.address
    gm = f"Send orders to the GM at {email}" if email else "Send orders to the GM"
    if club.register.sealed:
        return f"{gm}, with your personal link."
    return f"{gm}, or make them at {address}order/index.html" if address else f"{gm}."


def press_blocks(race: Race, said: Sequence[tuple[Holder | None, str]], kind: str = "Press") -> list[Said]:
    return [
        Said(f"{kind} from {race.name_of(holder)}" if holder else f"{kind}, unsigned", text) for holder, text in said
    ]


def _ending(race: Race, zone: tzinfo) -> Iterator[Block]:
    if race.upcoming:
        yield Heading(2, f"Next: {turn_title(race, race.open_turn, race.upcoming.name)}")
        if race.paused:
            yield "The race is paused."
        elif race.reopened:
            yield "This turn has been reopened, and waits for the GM."
        else:
            yield f"Deadline: {in_full(race.deadline, zone)}." if race.deadline else "No deadline is set."
        return
    names = race.names()
    yield Heading(2, "Abandoned" if race.abandoned else "Result")
    if race.places:
        rows = [[place_text(race.places, lane), names[lane]] for lane in race.places]
        yield Table(
            "Places", ["Place", "Runner"], rows + [["DQ", names[lane]] for lane in names if lane not in race.places]
        )
    if table := discipline_of(race).tables.split_table(race):
        yield table
