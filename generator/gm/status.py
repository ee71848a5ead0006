"""`status`: for the GM's eyes. It writes nothing."""

from datetime import datetime

from engine.game import Lane
from generator.club.club import Club
from generator.club.members import find_runner
from generator.disciplines import turn_title
from generator.post import inbox
from generator.referee.notes import note_for
from generator.referee.postbag import sort_post
from generator.referee.resolve import Hold, Outcome, set_aside_lines, standing, tie_lines, undated_lines
from generator.referee.sitting import Sitting
from generator.typed.dates import in_full
from generator.typed.refusal import Refusal, listed


def status(club: Club, now: datetime, race: str | None, hold: Hold | None, *, discreet: bool) -> Outcome:
    names = [club.race_name(race)] if race else list(club.running())
    outcome = Outcome([] if names else ["No race is running. Start one with `finishpost new`."])
    for name in names + ([] if race else [name for name in club.held() if name not in names]):
        try:
            outcome.lines += _race_lines(Sitting(club, name, now, dry=True), hold, discreet=discreet)
        except Refusal as refusal:
            outcome.problems.append(refusal)
    outcome.lines += set_aside_lines(list(inbox.strays(club)), discreet=discreet)
    return outcome


def _race_lines(sitting: Sitting, hold: Hold | None, *, discreet: bool) -> list[str]:
    race, names = sitting.race, sitting.race.names()
    site = [] if race.held_at is None else [f"  The site is held at turn {race.held_at}."]
    if race.over:
        return [f"{race.name}: {standing(sitting, None)}", *site]
    bag = sort_post(sitting)
    early = {(letter.turn, names[letter.lane]) for letter in bag.early}
    details = [
        f"In: {listed(names[lane] for lane in sorted(bag.plays)) if bag.plays else 'nobody'}",
        f"Missing: {listed(names[lane] for lane in bag.missing) if bag.missing else 'nobody'}",
        *([f"Sent ahead: {listed(f'{name} (turn {turn})' for turn, name in sorted(early))}"] if early else []),
        *set_aside_lines([aside.refusal for aside in bag.aside if not aside.stale], discreet=discreet),
    ]
    if not discreet:
        details += [f"Set aside on an earlier turn: {aside.refusal}" for aside in bag.aside if aside.stale]
        details += tie_lines(race, bag) + undated_lines(race, bag)
        details += [
            f"{names[lane]} has missed two moves in a row. `finishpost handover` brings in a standby or an NPC."
            for lane in _twice_missed(sitting)
        ]
    headline = f"{race.name}: {standing(sitting, bag, hold(sitting, bag) if hold else None)}"
    return [headline, *(f"  {line}" for line in details), *site]


def _twice_missed(sitting: Sitting) -> list[Lane]:
    last_two = [play for record in sitting.race.turns[-2:] for play in sitting.secrets.plays(record)]
    missed = [(play.lane, play.holder.member) for play in last_two if play.by == "missed"]
    return [lane for lane, holder in sitting.race.holders().items() if missed.count((lane, holder.member)) == 2]


def letters(club: Club, now: datetime, race: str | None, runner: str | None) -> list[str]:
    """One runner's hand, or with None the reminder for each race."""
    names = [race] if race else list(club.running())
    if runner and len(names) != 1:
        raise Refusal(f"say which race: {listed(names, 'or')}." if names else "no race is running.")
    sittings = [Sitting(club, name, now, dry=True) for name in names]
    written = [_hand_letter(sitting, runner) if runner else _reminder(sitting) for sitting in sittings]
    return ["\n".join(lines) + "\n" for lines in written] or ["No race is running."]


def _hand_letter(sitting: Sitting, runner: str) -> list[str]:
    """One player's hand and legal orders, for the GM to send to that player alone."""
    sitting.require_running()
    lane, holder = find_runner(sitting.club, sitting.race, runner)
    game, note = sitting.game, note_for(sitting, sort_post(sitting), lane)
    form = sitting.discipline.form(game, game.view(sitting.state, lane), lane)
    lines = [f"For {sitting.race.name_of(holder)} only. {_turn_line(sitting)}"]
    lines += [] if form.hand is None else [f"Your hand: {listed(form.hand)}."]
    offers = [f"  {offer.order}: {offer.hint}" for offer in (*form.offers, *form.picks)]
    lines += [form.prompt, *offers] if offers else ["You are out of the race."]
    lines += [f"Your order as it stands: {note.counts}." if note.counts else "No order of yours counts yet."]
    return lines + ([f"Your latest order was set aside: {note.refused}"] if note.refused else [])


def _reminder(sitting: Sitting) -> list[str]:
    """A message for those still missing. It holds nothing secret."""
    sitting.require_running()
    bag = sort_post(sitting)
    if not bag.missing:
        return [f"Nobody is missing in {sitting.race.name}."]
    race, settings = sitting.race, sitting.club.settings
    missed = sitting.discipline.in_full(sitting.game.default_order(sitting.state))
    sealed = sitting.club.register.sealed
    if sealed and race.held_back:
        how = "Reply with your order in words: your link cannot take it while the site is held back for the zine."
    elif sealed:
        how = "Open your personal link to send it."
    else:
        page = f", or make it at {settings.address}order/index.html" if settings.address and not race.held_back else ""
        lines = f"race: {race.name}\nturn: {race.open_turn}\nrunner:\norder:"
        how = f"Copy these lines to the top of your reply and fill them in{page}\n\n{lines}"
    return [
        f"To: {listed(race.names()[lane] for lane in bag.missing)}",
        f"Subject: {race.settings.title}: your order for turn {race.open_turn}",
        "",
        _turn_line(sitting),
        f"I have no order from you yet. Without one, your move will be: {missed}.",
        how,
    ]


def _turn_line(sitting: Sitting) -> str:
    race = sitting.race
    title = turn_title(race, race.open_turn, sitting.game.turn_name(sitting.state))
    deadline = f" Deadline: {in_full(race.deadline, sitting.club.settings.zone)}." if race.deadline else ""
    return f"{race.settings.title}. {title}.{deadline}"
