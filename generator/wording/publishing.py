"""Reports, exports, the site, and what `verify` found."""

from collections.abc import Iterator

from generator.english import counted, listed
from generator.outcomes import Outcome
from generator.outcomes import publishing as r
from generator.refusal import Remedy
from generator.wording.parts import Words

_LANES = {
    "drawn": "the lanes were drawn from its secret",
    "drawn from a list": "the lanes fit the recorded order of entry, which proves no draw: any lanes fit some order",
    "given": "the lanes were given by the GM",
}


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.Document(text):
            yield text.removesuffix("\n")
        case r.WordDocument():
            yield "A Word document."
        case r.BulletinIssued(new=False):
            yield "Nothing has happened since the last bulletin, so there is no new one."
        case r.BulletinIssued(number, site_waited=waited):
            yield f"Bulletin {number} is recorded as gone out."
            if waited:
                yield "The site may now show its turns, but for any that you are holding back."
        case r.HandsInExport(whole=True):
            yield "This holds the secret hands. Keep it to yourself until the finish."
        case r.HandsInExport():
            yield "Without the key that sealed them, the hands are incomplete: fill in each ? from the players."
        case r.SiteBuilt(files, home_page, kept):
            if kept:
                yield "Until that is mended, its pages and the club's lists stay as they were last built."
            yield f"Built {files} files. Open {home_page}"
        case r.NoSiteAddress():
            yield "The site has no address yet, which the links in its feed and calendar need."
            yield Remedy("set address", value="ADDRESS")
        case r.SiteZipped(file):
            yield f"Upload that folder to your web host, or the same files in {file}"
        case r.ReceiptsBehind(race):
            yield f"The site does not yet show the newest orders for {race}. Build it again once they have been seen."
            yield Remedy("resolve")
        case r.RaceVerified(race, turns):
            yield f"{race}: verified. {counted(turns, 'turn')} replayed as published; {'; '.join(_checked(outcome))}."
        case r.RaceUnverifiable(race):
            yield f"{race}: cannot be verified, because it was abandoned when the club's key was lost."
        case r.TakenOnTrust():
            yield (
                "This proves that each result follows from the orders on record, and each draw from a secret whose "
                "hash is on record. It does not prove that those are the orders that the players sent, or the hashes "
                "that were first published. They, and press, dates, notices and who held each lane, rest on the GM's "
                "word."
            )
        case r.NoRacesYet():
            yield "The club has no races yet."


def _checked(race: r.RaceVerified) -> Iterator[str]:
    yield _LANES[race.lanes]
    if race.imported_turns:
        yield f"{counted(race.imported_turns, 'turn')} came from an import"
    if race.npc_plays_drawn:
        yield f"{counted(race.npc_plays_drawn, 'NPC play')} came from the draw"
    if race.npc_plays_by_gm:
        yield f"the GM chose {counted(race.npc_plays_by_gm, 'NPC play')}, with no draw"
    if race.ruled_turns:
        yield f"the GM set the rows of turn {listed(race.ruled_turns)} by ruling"
    if race.secrets > 1:
        yield f"it has {race.secrets} secrets, since each reopening made a new one"
    if race.superseded:
        yield f"{counted(race.superseded, 'superseded record')} replayed too"
