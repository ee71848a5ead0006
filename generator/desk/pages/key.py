"""The club's key and its recovery code."""

from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Page, ToCopy, tick
from generator.desk.screens import screen
from generator.desk.showing import shown, title_of, uncover
from generator.keys.clubkey import UNSAVED, club_key, has_club_key
from generator.operations.club import key_recovery
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.club import KeyMade

_BACK = Link("Club", "/club")


@screen("/key")
def key(tx: Transaction) -> Page:
    club = tx.club
    if club.register.key_check is None:
        action = Action("Make a key", lambda tx, _: _to_be_saved(tx, key_recovery.new_key(tx)), "/key")
        return Page("The key", ["This club has no key yet, and needs one to run a race."], action, _BACK)
    if not has_club_key(club):
        return _restore()
    parts: list[Item] = [
        "The club's key locks every hand and order. If this computer is lost, the recovery code is the only way to go "
        "on with a running race. Write it down, or keep the file somewhere else. Show it to nobody.",
        ToCopy("The recovery code", club_key(club).code) if shown() else Buttons([uncover("Show the recovery code")]),
        Buttons([Link("Download it", "/key/code", style="download")]),
    ]
    if not (club.home / UNSAVED).exists():
        return Page("The recovery code", parts, back=_BACK)

    def saved(tx: Transaction, _: Answers) -> list[Outcome]:
        (tx.club.home / UNSAVED).unlink(missing_ok=True)
        return []

    parts.append(tick("saved", "I have saved the code, away from this computer", required=True))
    return Page("Save the recovery code", parts, Action("Go on", saved, how="alone"))


def _to_be_saved(tx: Transaction, outcomes: list[Outcome]) -> list[Outcome]:
    if any(isinstance(outcome, KeyMade) for outcome in outcomes):
        tx.errands.append((tx.club.home / UNSAVED).touch)
    return outcomes


def _restore() -> Page:
    parts: list[Item] = [
        "This computer does not have the club's key. Its recovery code brings it back.",
        Buttons([Link("I have lost the code too", "/key/lost")]),
        Field("code", "The recovery code", hint="13 groups of 4 letters and digits.", required=True),
    ]
    action = Action(
        "Restore the key", lambda tx, answers: key_recovery.restore_key(tx, answers["code"]), blame="code", how="alone"
    )
    return Page("The key", parts, action, _BACK)


@screen("/key/lost")
def key_lost(tx: Transaction) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        return _to_be_saved(
            tx, key_recovery.replace_lost_key(tx, abandon=bool(answers.insisted("abandon and replace key")))
        )

    saves = [
        Link(f"Export {title_of(tx.club, name)}", f"/races/{name}/export", style="download")
        for name in tx.club.running()
    ]
    about = (
        "Finished races are safe. Running ones must be abandoned. Export each first, ask the players for the cards "
        "marked ?, and afterwards import it under a new title. Members' addresses must be given again."
    )
    return Page(
        "Go on without the key", [about, Buttons(saves)], Action("Make a new key", run, "/key", rehearse=True), _BACK
    )
