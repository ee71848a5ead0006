"""One player's hand and choices, for the GM to send on."""

from generator.club.members import find_runner
from generator.disciplines import turn_title
from generator.english import listed
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.turns import deadline_in_words
from generator.referee.postbag import sort_post
from generator.referee.private_notes import note_for
from generator.refusal import Refusal


def hand(tx: Transaction, race: str | None, runner: str) -> list[Outcome]:
    names = [race] if race else list(tx.club.running())
    if len(names) != 1:
        raise Refusal(f"say which race: {listed(names, 'or')}." if names else "no race is running.")
    with tx.race(names[0]) as sitting:
        sitting.require_running()
        lane, holder = find_runner(tx.club, sitting.race, runner)
        game, note = sitting.game, note_for(sitting, sort_post(sitting), lane)
        form = sitting.discipline.form(game, game.view(sitting.state, lane), lane)
        title = turn_title(sitting.race, sitting.race.open_turn, game.turn_name(sitting.state))
        heading = f"For {sitting.race.name_of(holder)} only. {sitting.race.settings.title}. {title}."
        lines = [heading + deadline_in_words(sitting.deadline)]
        if form.hand is not None:
            lines.append(f"Your hand: {listed(form.hand)}.")
        offers = [f"  {offer.order}: {offer.hint}" for offer in (*form.offers, *form.picks)]
        lines += [form.prompt, *offers] if offers else ["You are out of the race."]
        lines.append(f"Your order as it stands: {note.counts}." if note.counts else "No order of yours counts yet.")
        if note.refused:
            lines.append(f"Your latest order was set aside: {note.refused}")
        return [said(*lines)]
