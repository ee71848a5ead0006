"""The club: its settings, members, races, key and links."""

from generator.outcomes import Outcome
from generator.outcomes import club as r
from generator.refusal import Remedy
from generator.wording.parts import Words, when

MODES = {
    "early": "once all orders are in, or at its deadline",
    "deadline": "only at its deadline",
    "manual": "only when you close it",
}
_DEADLINES = ("A turn that opens now is due", "The one after it", "And the next")


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.ClubFounded(name, folder, sealed):
            kind = "sealed" if sealed else "plain"
            yield f"Made the {kind} club {name} in {folder}. Its settings are in games/club.yaml."
            yield "Its key cannot be made again, so keep it somewhere safe."
            yield Remedy("show key")
            yield "It has no race yet."
            yield Remedy("start race")
        case r.ExampleMade(folder, races):
            yield f"Made an example club in {folder}, with invented runners."
            yield f"It has {races} races, all verified: a finished meeting's, some single ones, and one still running."
        case r.ClubOpened(folder, launcher):
            yield f'The club is in {folder}. To come back to it, double-click "{launcher}" there.'
        case r.SettingChanged(key, value, deadlines):
            yield f"{key}: {value}"
            if deadlines is not None:
                yield from (f"{label}: {when(due)}" for label, due in zip(_DEADLINES, deadlines, strict=False))
                yield "Turns that are open already keep their deadlines."
                yield Remedy("move deadline")
        case r.MemberEnrolled(name):
            yield f"{name} is enrolled as a new member."
        case r.MemberListed(name, addresses):
            yield f"{name}: {', '.join(addresses) or 'no address'}"
        case r.MemberRenamed(was, name):
            yield f"{was} is now shown as {name}. Their page keeps its address, and orders in the old name still count."
        case r.RaceStarted(race, distance, drawn, runners):
            yield f"{race} is run over {distance}. Lanes, {'drawn' if drawn else 'as given'}:"
            yield from (f"  {lane}  {runner}" for lane, runner in enumerate(runners, 1))
        case r.RaceEdited(race, title, mode):
            yield f"{race} is called {title}. A turn is due {MODES.get(mode, mode)}."
        case r.PublishedRowsKept(turn):
            yield f"Turn {turn}: your published rows stand, as the GM's ruling."
        case r.RaceForgotten(race):
            yield f"{race} will no longer be missed. Its name is still not given out again."
        case r.RecoveryCode(code):
            yield code
        case r.KeyMade(abandoned, links_changed, github_needs_it):
            yield from (f"Abandoned {race}. Its waiting orders do not carry over to an import." for race in abandoned)
            yield "Made a new key. Keep it somewhere safe."
            yield Remedy("show key")
            if links_changed:
                yield "Every personal link has changed: send them again."
                yield Remedy("send links")
            if github_needs_it:
                yield "GitHub needs the new key."
                yield Remedy("set up github")
        case r.KeyInPlace(restored=True):
            yield "The club's key is restored."
        case r.KeyInPlace():
            yield "The key on this computer is the club's, so nothing was changed."
            yield Remedy("show key")
        case r.PersonalLinks(links):
            yield from (f"{name}:\n  {link}" for name, link in links)
            yield "Send each link to its owner alone: whoever has it can see that hand and give its orders."
        case r.LinkRevoked(member, voided):
            yield f"{member}'s old link is revoked."
            yield from (f"Void: {file} (turn {turn})" for file, turn in voided)
            if not voided:
                yield "No waiting order was found that was sealed with it."
            yield "The new link works once the site is published again."
        case r.ClubSealed():
            yield from _sealed(outcome)


def _sealed(club: r.ClubSealed) -> Words:
    yield f"The club is sealed. Waiting orders sealed just now: {club.orders}. Each member needs their link."
    yield Remedy("send links")
    if club.orders:
        yield "The orders' readable copies are kept in orders/.plain, on this computer only."
    for race in club.left_plain:
        yield f"{race} cannot be read, so any plain order for it is set aside. Once it is mended, enter those again."
        yield Remedy("enter order", race)
    if club.github_takes_orders:
        yield "Plain orders stay in the orders branch's history: do not make it public until their races are over."
    elif club.github_takes_orders is not None:
        yield "GitHub can now take orders by pull request, once it is set up again."
        yield Remedy("set up github")
