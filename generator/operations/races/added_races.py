"""Starting each race whose `race.yaml` the GM added by hand."""

from generator.club import members, racefile
from generator.club.club import Club
from generator.club.records import Holder
from generator.club.waiting import change_list
from generator.keys.clubkey import club_key
from generator.operations.races.start_race import NewRace, start_race
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.parsing.text import fold, unknown
from generator.parsing.yamledit import Layout
from generator.parsing.yamlfile import scalar
from generator.referee.added_race import AddedRace, read_added_race
from generator.refusal import Refusal, blamed_on


def start_added_races(tx: Transaction) -> list[Outcome]:
    """One that cannot start stops no other, and is a public caution."""
    outcomes: list[Outcome] = []
    for name in tx.club.added_races():
        try:
            outcomes += start_added_race(tx, name)
        except Refusal as refusal:
            outcomes.append(Caution(refusal))
    return outcomes


def start_added_race(tx: Transaction, name: str) -> list[Outcome]:
    club, earlier = tx.club, len(tx.club.writes)
    added, planned, players = planned_race(club, name)
    try:
        with blamed_on(added.label):
            club_key(club)
            outcomes = start_race(tx, planned, added.terms, players, added.npcs, drawn=True)
    except Refusal as refusal:
        del club.writes[earlier:]
        raise refusal.at(added.label) from None
    change_list(club, added.terms.game, leaving=[holder.member for holder in players])
    return outcomes


def planned_race(club: Club, name: str) -> tuple[AddedRace, NewRace, list[Holder]]:
    """Every refusal here rests on public facts alone."""
    added = read_added_race(club.games / name)
    if name in club.register.races:
        raise Refusal(
            f"the club has had a race called {name}, and names are never reused. Rename the folder.", added.label
        )
    players, text = _players(club, added), _completed(club, name, added)
    return added, NewRace(name, racefile.settings_in(text, added.label), None, own_file=text), players


def _players(club: Club, added: AddedRace) -> list[Holder]:
    names, holders = club.settings.members, dict[str, Holder]()
    for player in added.players:
        typed = player.text()
        member = members.member_named(club, typed) or fold(typed)
        if member not in names:
            hint = unknown("member", typed, names.values()).reason
            raise player.refusal(f"{hint} Only members can run, so enrol a newcomer first.")
        if fold(typed) not in (member, fold(names[member])):
            raise player.refusal(f"{typed} is now called {names[member]}. Use that name.")
        if member in holders:
            raise player.refusal(f"{names[member]} is listed twice. A member can hold one runner in a race.")
        holders[member] = Holder(names[member], member)
    return list(holders.values())


def _completed(club: Club, name: str, added: AddedRace) -> str:
    """The file as the GM typed it, and a line for each default that it would not otherwise keep."""
    defaults = {"title": racefile.title_from(name)}
    if club.settings.mode != racefile.MODES[0]:
        defaults["mode"] = club.settings.mode
    text = added.text
    for key, value in defaults.items():
        if key not in added.keys:
            text = Layout(added.label, racefile.KEYS).with_entry(text, key, [f"{key}: {scalar(value)}"])
    return text
