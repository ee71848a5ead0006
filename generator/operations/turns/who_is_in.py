"""Looking at the open turns: who is in, and a player's hand."""

from engine.game import Lane
from generator.club.members import find_runner
from generator.club.racelist import conflict_copies
from generator.disciplines import turn_title
from generator.english import listed
from generator.operations.meetings.settle_final import meeting_doubts
from generator.operations.transaction import Transaction
from generator.operations.turns.held_open import held_up, pull_hold
from generator.orders import inbox
from generator.referee.due import Hold, doubtful_orders, standing
from generator.referee.postbag import sort_post
from generator.referee.private_notes import note_for
from generator.referee.sitting import Sitting
from generator.refusal import Refusal
from generator.results import Caution, Result
from generator.results.orders import FileSetAside
from generator.results.turns import Attendance, Hand, MissedTwice, NoRaceRunning, SiteHeldAt


def status(tx: Transaction, race: str | None) -> list[Result]:
    club, hold = tx.club, pull_hold(tx)
    names = [club.race_name(race)] if race else list(club.running())
    results: list[Result] = [] if names else [NoRaceRunning()]
    if not race:
        names += [name for name in club.held() if name not in names]
    results += tx.each(names, lambda sitting: _race_status(sitting, hold))
    results += map(FileSetAside, inbox.strays(club))
    results += club.unread_orders(names)
    results += [] if race else meeting_doubts(tx)
    for label in ("games", *(f"games/{name}" for name in names)):
        results += map(Caution, conflict_copies(club.root / label, label))
    return results if race else [*results, *club.troubles()]


def _race_status(sitting: Sitting, hold: Hold) -> list[Result]:
    race = sitting.race
    site = [] if race.held_at is None else [SiteHeldAt(race.held_at)]
    if race.over:
        return [standing(sitting), *site]
    bag, names = sort_post(sitting), race.names()
    ahead = sorted({(letter.turn, names[letter.lane]) for letter in bag.early})
    return [
        standing(sitting, held_up(sitting, bag, hold)),
        Attendance(
            present=sitting.names(sorted(bag.plays)),
            missing=sitting.names(bag.missing),
            ahead=tuple((name, turn) for turn, name in ahead),
        ),
        *(MissedTwice(race.name, name) for name in sitting.names(twice_missed(sitting))),
        *site,
        *(FileSetAside(aside.refusal, aside.stale) for aside in sorted(bag.aside, key=lambda aside: aside.stale)),
        *doubtful_orders(race, bag),
    ]


def twice_missed(sitting: Sitting) -> list[Lane]:
    last_two = [play for record in sitting.race.turns[-2:] for play in sitting.secrets.plays(record)]
    missed = [(play.lane, play.holder.member) for play in last_two if play.by == "missed"]
    return [lane for lane, holder in sitting.race.holders().items() if missed.count((lane, holder.member)) == 2]


def hand(tx: Transaction, race: str | None, runner: str) -> list[Result]:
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
