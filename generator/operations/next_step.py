"""What the GM should do next."""

from collections.abc import Sequence

from generator.english import counted, listed
from generator.keys.clubkey import UNSAVED, has_club_key
from generator.operations.mail.unseen_words import new_to_the_gm
from generator.operations.publishing.bulletin import awaited_by_the_site
from generator.operations.publishing.publish_site import site_is_behind
from generator.operations.transaction import Transaction
from generator.operations.turns.held_open import is_fetched
from generator.operations.turns.who_is_in import glance
from generator.outcomes import Outcome, Problem
from generator.outcomes.club import NextStep
from generator.outcomes.meetings import FinalWaits
from generator.outcomes.turns import Held, RaceAtAGlance
from generator.refusal import Remedy


def next_step(tx: Transaction, glanced: Sequence[Outcome] | None = None) -> list[Outcome]:
    """`glanced` is for a caller that has taken a `glance` already."""
    return [_most_urgent(tx, glance(tx) if glanced is None else glanced)]


def _most_urgent(tx: Transaction, glanced: Sequence[Outcome]) -> NextStep:
    club, races = tx.club, [one for one in glanced if isinstance(one, RaceAtAGlance)]
    if club.register.key_check and not has_club_key(club):
        return NextStep("This computer does not have the club's key.", Remedy("restore key"))
    if (club.home / UNSAVED).exists():
        return NextStep("The club's recovery code is not yet saved.", Remedy("save key"))
    if tx.tray.in_use and (new := new_to_the_gm(tx)):
        return NextStep(f"In the in-tray, {counted(new, 'message')} for you to look over.", Remedy("see tray"))
    entering = [meeting for meeting in club.meetings() if meeting.is_open]
    if closed := [one for one in entering if one.entries_close and one.entries_close <= tx.now]:
        return NextStep(f"Entries for {closed[0].title} have closed.", Remedy("see meeting", value=closed[0].name))
    if undecided := [one for one in glanced if isinstance(one, FinalWaits) and one.doubt]:
        return NextStep(f"{undecided[0].title} waits for you.", Remedy("settle final", value=undecided[0].meeting))
    if not (club.race_names() or entering):
        return NextStep("The club has no race yet.", Remedy("start race"))
    if races and not is_fetched(club, tx.now, [race.open_turn.deadline for race in races]):
        return NextStep("There may be new orders in the mailbox.", Remedy("fetch mail"))
    if held := [race.title for race in races if race.open_turn.held == Held()]:
        return NextStep(f"An order for {listed(held)} waits for you.", Remedy("accept"))
    ready = [race.title for race in races if race.is_ready(tx.now)]
    # With a zine, one race that is ready early waits for the others.
    others_ready = all(race.is_ready(tx.now) for race in races if race.open_turn.wait != "paused")
    if ready and (others_ready or not club.settings.zine):
        return NextStep(f"Ready to be played: {listed(ready)}.", Remedy("close turns"))
    if kept := [race.title for race in races if race.open_turn.held and race.open_turn.held.mail]:
        why = f"A message that is covered, or that you left for later, holds up {listed(kept)}."
        return NextStep(why, Remedy("see tray"))
    if awaited_by_the_site(club):
        return NextStep("There is news that the zine has not printed.", Remedy("make bulletin"))
    if site_is_behind(club):
        return NextStep("The site has not caught up.", Remedy("publish"))
    if any(isinstance(one, Problem) for one in glanced):
        return NextStep("Something is wrong with the club's files.", Remedy("verify"))
    if missing := {runner.member for race in races for runner in race.runners if runner.state == "missing"}:
        return NextStep(f"{counted(len(missing), 'player')} yet to order.", Remedy("remind"))
    if races:
        return NextStep("Every order is in. Nothing needs you just now.", Remedy("see races"))
    if entering:
        return NextStep(f"{entering[0].title} is open for entries.", Remedy("see meeting", value=entering[0].name))
    return NextStep("No race is running.", Remedy("start race"))
