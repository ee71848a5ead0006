"""Checking a club's races: that they replay, and that nothing in them would stop a turn or a build."""

from generator.club import clubfile, meetingfile
from generator.club.club import Club
from generator.club.jsonfile import PUT_BACK
from generator.club.racelist import conflict_copies
from generator.club.waiting import STANDBY, waiting_on
from generator.disciplines.fit import checked
from generator.disciplines.variants import saved_variants
from generator.english import listed
from generator.keys.addresses import read_addresses
from generator.keys.clubkey import has_club_key
from generator.meetings.programme import programme
from generator.meetings.verify import flaws
from generator.operations.meetings.settle_final import meeting_doubts
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Fault, Outcome, said
from generator.outcomes.club import RaceVerified
from generator.referee.verify import verify_race
from generator.referee.waiting_press import opened_piece
from generator.refusal import Refusal, blamed_on
from generator.site.build import race_output, site_of

_TAKEN_ON_TRUST = (
    "This proves that each result follows from the orders on record, and each draw from a secret whose hash is on "
    "record. It does not prove that those are the orders that the players sent, or the hashes that were first "
    "published. They, and press, dates, notices and who held each lane, rest on the GM's word."
)


def verify(tx: Transaction, race: str | None) -> list[Outcome]:
    club, by_id = tx.club, dict[str, str]()
    names = [club.race_name(race)] if race else club.race_names()
    outcomes: list[Outcome] = []
    for name in names:
        try:
            with blamed_on(f"games/{name}"):
                outcomes.append(_verify(tx, name, by_id))
        except Refusal as refusal:
            outcomes.append(Fault(refusal))
    if any(isinstance(outcome, RaceVerified) for outcome in outcomes):
        outcomes.append(said(_TAKEN_ON_TRUST, public=True))
    outcomes += map(Fault, conflict_copies(club.games, names, club.register.meetings))
    if not race:
        outcomes += [Fault(trouble.refusal) for trouble in club.troubles()]
        outcomes += _unlisted_members(club) + _address_faults(club) + _meetings(club) + meeting_doubts(tx)
        outcomes += map(Fault, saved_variants(club)[1])
    return outcomes + club.strayed() or [said("The club has no races yet.", public=True)]


def _meetings(club: Club) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for name in club.meeting_names():
        try:
            with blamed_on(label := meetingfile.label(name)):
                if flaw := next(flaws(programme(club, club.meeting(name))), None):
                    raise Refusal(f"is wrong: {flaw}. {PUT_BACK}", label)
            line = f"Meeting {name}: its fields follow from its draw, its heats' results and the GM's notices."
            outcomes.append(said(line, public=True))
        except Refusal as refusal:
            outcomes.append(Fault(refusal))
    try:
        waiting_on(club, STANDBY)
    except Refusal as refusal:
        outcomes.append(Fault(refusal))
    return outcomes


def _unlisted_members(club: Club) -> list[Outcome]:
    """A GM may have struck one off on purpose."""
    lost = [member for member in club.register.links if member not in club.settings.members]
    reason = (
        f"no longer lists the members with the ids {listed(lost)}, so they have no page and cannot be entered. "
        "Unless that is meant, put each back under `members`, as `id: Name`."
    )
    return [Caution(Refusal(reason, clubfile.LABEL))] if lost else []


def _address_faults(club: Club) -> list[Outcome]:
    try:
        if has_club_key(club):
            read_addresses(club)
    except Refusal as refusal:
        return [Fault(refusal)]
    return []


def _verify(tx: Transaction, name: str, by_id: dict[str, str]) -> Outcome:
    club, race = tx.club, checked(tx.club.race(name))
    if (twin := by_id.setdefault(race.start.id, name)) != name:
        raise Refusal(f"holds the same race as games/{twin}. Put the one that was copied over back.", f"games/{name}")
    verdict = verify_race(club, race)
    # A rehearsal of all that a reopening, a turn and a build would read.
    with tx.race(name) as sitting:
        sitting.folder.sightings()
        for piece in () if race.over else race.pieces:
            opened_piece(sitting, piece)
        race_output(site_of(club), sitting.folder, race)
    return verdict
