"""One player's hand and choices, for the GM to send on."""

from generator.club.members import find_runner
from generator.disciplines import turn_title
from generator.english import listed
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.turns import Hand
from generator.referee.postbag import sort_post
from generator.referee.private_notes import note_for
from generator.referee.sitting import Sitting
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
        shown = Hand(
            runner=sitting.race.name_of(holder),
            title=sitting.race.settings.title,
            turn_title=_turn_title(sitting),
            deadline=sitting.deadline,
            cards=None if form.hand is None else tuple(form.hand),
            prompt=form.prompt,
            offers=tuple((offer.order, offer.hint) for offer in (*form.offers, *form.picks)),
            counts=note.counts,
            refused=note.refused,
        )
        return [shown]


def _turn_title(sitting: Sitting) -> str:
    return turn_title(sitting.race, sitting.race.open_turn, sitting.game.turn_name(sitting.state))
