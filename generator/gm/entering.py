"""`order`: the GM enters an order that came by post, by e-mail or by word of mouth."""

import re
from datetime import datetime, timedelta

from engine.game import Lane
from generator.club.members import find_runner
from generator.disciplines import has_gone_by, read_turn, turn_number, turn_words
from generator.post import inbox
from generator.post.envelopes import seal_order
from generator.post.orderfile import checked_press, order_file
from generator.referee.letters import runner_id
from generator.referee.notes import settle
from generator.referee.postbag import sort_post
from generator.referee.resolve import standing
from generator.referee.sitting import Sitting
from generator.referee.turn import legal_order
from generator.typed.dates import stamp
from generator.typed.refusal import Refusal
from generator.typed.text import slug

_MOMENT = timedelta(milliseconds=1)


def enter_order(sitting: Sitting, runner: str, words: str, typed_turn: str | None, press: str | None) -> list[str]:
    sitting.require_running()
    race, discipline, game = sitting.race, sitting.discipline, sitting.game
    lane, holder = find_runner(sitting.club, race, runner)
    name, open_name = race.name_of(holder), game.turn_name(sitting.state)
    turn = read_turn(discipline, typed_turn) if typed_turn else open_name
    if has_gone_by(race, turn):
        raise Refusal(
            f"{turn_words(race, turn)} of {race.name} has gone by. To correct a turn, use `finishpost reopen`."
        )
    is_open = turn_number(race, turn) == race.open_turn
    try:
        order = (
            legal_order(discipline, game, sitting.state, lane, words)
            if is_open
            else discipline.read_order(game, turn, words)
        )
    except Refusal as refusal:
        raise Refusal(f"{race.name}, {turn_words(race, turn)}, {name}: {refusal.reason} Nothing was entered.") from None

    bag = sort_post(sitting)
    sitting.folder.write_sightings(bag.sightings)
    earlier = bag.latest(lane, turn)
    was, was_press = (earlier.words.text(), earlier.press) if earlier else ("", "")
    if is_open and (play := bag.plays.get(lane)):  # A reopened turn has plays with no letter.
        was, was_press = discipline.for_readers(open_name, str(play.order)), play.press
    written = max(sitting.now, earlier.written if earlier else sitting.now) + _MOMENT
    said = was_press if press is None else checked_press(press)
    sealed = sitting.club.register.sealed or not holder.member or (is_open and race.reopened is not None)
    file_order(sitting, lane, open_name if is_open else turn, discipline.spell(order), written, said, sealed=sealed)

    bag = sort_post(sitting)
    settle(sitting, bag)
    lines = [f"{name}, {turn_words(race, turn)}: {discipline.in_full(order)}."]
    lines += [f"It replaces: {was}."] if was else []
    lines += [f"Press{' (kept from the earlier order)' * (press is None)}: {said}"] if said else []
    lines += [] if is_open else ["It waits for that turn, and is checked against the rules when the turn opens."]
    return [*lines, f"{race.name}: {standing(sitting, bag)}"]


def file_order(
    sitting: Sitting, lane: Lane, turn: str, order: str, written: datetime, press: str, *, sealed: bool
) -> None:
    """Put an order in the inbox. A sealed one is sealed with the GM's key, which no player has."""
    race, holder = sitting.race, sitting.race.holders()[lane]
    runner, when = runner_id(lane, holder), stamp(written)
    if sealed:
        seal = seal_order(sitting.key.gm_key, sitting.address(turn, runner), order, when, press)
        text = order_file(race=race.name, turn=turn, runner=runner, sealed=seal)
    else:
        text = order_file(
            race=race.name, turn=turn, runner=race.name_of(holder), order=order, press=press, written=when
        )
    name = f"{slug(turn)}-{slug(runner)}-{re.sub('[^0-9]', '', when)}{'-gm' * sealed}.yaml"
    inbox.put(sitting.club, race.name, name, text)
