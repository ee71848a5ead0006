"""Changing a ruling in a running race."""

from generator.club import notices
from generator.disciplines import has_gone_by, turn_number, turn_words
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.referee.due import state_of_play
from generator.referee.sitting import Sitting
from generator.referee.turn import first_state
from generator.refusal import Refusal, Remedy


def change_ruling(tx: Transaction, name: str, typed: str, reason: str) -> list[Outcome]:
    reason = notices.read_reason(reason)
    with tx.race(name) as sitting:
        sitting.require_running()
        race, discipline = sitting.race, sitting.discipline
        ((ruling, value),) = discipline.read_typed_rulings([typed]).items()
        # After a reopening, a change made for a later turn is still to come.
        coming = [change.turn for change in race.noticed(notices.RulingChanged) if change.turn > race.open_turn]
        already = all(race.rulings(turn).get(ruling) == value for turn in (race.open_turn, *coming))
        if not already:
            _check_can_apply(sitting, ruling, value)
            sitting.announce(notices.RulingChanged, ruling=ruling, value=value, reason=reason)
        meaning = discipline.ruling_words[ruling].answers[sitting.race.rulings()[ruling]]
        if already:
            return [said(f"That is the ruling already. {meaning}", public=True), state_of_play(sitting)]
        line = f"From turn {race.open_turn}: {meaning} Orders already in are judged by the new ruling."
        return [said(line, public=True), state_of_play(sitting)]


def _check_can_apply(sitting: Sitting, ruling: str, value: str) -> None:
    race, discipline = sitting.race, sitting.discipline
    if (spent_on := discipline.ruling_words[ruling].only_on) and has_gone_by(race, spent_on):
        raise Refusal(
            f"{ruling} bears only on {turn_words(race, spent_on)}, which has been played. Reopen it first.",
            remedy=Remedy("reopen", race.name, turn_number(race, spent_on)),
        )
    was_secret, would_be = (
        discipline.game(race.start.game, rulings).keeps_secret(first_state(race))
        for rulings in (race.rulings(), race.rulings() | {ruling: value})
    )
    if race.records and would_be and not was_secret:
        raise Refusal("what has been published cannot be made secret again. Leave this ruling as it is.")
