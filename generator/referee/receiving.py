"""`receive`: taking in the orders in an e-mail."""

import re
from datetime import datetime, timedelta

from generator.club.club import Club
from generator.club.dates import read_moment, stamp
from generator.club.refusal import Refusal, listed, quoted
from generator.disciplines import turn_number, turn_words
from generator.post import inbox, seals
from generator.post.mailtext import BY_HAND, Found
from generator.post.orderfile import Fields, order_file, read_fields
from generator.referee.derived import settle
from generator.referee.letters import open_letter
from generator.referee.postbag import sort_post
from generator.referee.resolve import Outcome, standing
from generator.referee.sitting import Sitting

_SHOWN = 600


def receive(club: Club, now: datetime, mail: Found, label: str, race: str | None) -> Outcome:
    if not mail.orders:
        raise Refusal(f"holds no order's code, and no `turn:`, `runner:` and `order:` lines. {BY_HAND}", label)
    outcome, sent = Outcome([f"From: {mail.sender}"] * bool(mail.sender)), _sent(club, mail.sent)
    if mail.sent and not sent:
        outcome.lines.append(f"Its date, {quoted(mail.sent)}, is not clear, so an undated order counts as new.")
    for number, data in enumerate(mail.orders, 1):
        try:
            fields = read_fields(data, f"{label}, order {number}")
            sitting = Sitting(club, _race_of(club, fields, race), now)
            # Of two undated orders in one e-mail, the second is the later.
            outcome.lines += _take_in(sitting, fields, min(sent or now, now) + timedelta(milliseconds=number))
        except Refusal as refusal:
            outcome.problems.append(refusal)
    if mail.passed_over:
        outcome.lines.append("A quoted or earlier message in it has an order too, which was not taken in.")
    if mail.unread:
        outcome.lines.append(f"It also says, and this was not read as an order or as press: {mail.unread[:_SHOWN]}")
    return outcome


def _sent(club: Club, text: str) -> datetime | None:
    try:
        return read_moment(re.sub(r"\(.*\)", "", text), club.settings.zone)
    except Refusal:
        return None


def _race_of(club: Club, fields: Fields, given: str | None) -> str:
    if given or "race" in fields:
        return club.race_name(given) if given else fields["race"].read(club.race_name)
    running = list(club.running())
    if len(running) != 1:
        raise fields["turn"].refusal(f"this order names no race. Give --race with {listed(running, 'or')}.")
    return running[0]


def _take_in(sitting: Sitting, fields: Fields, sent: datetime) -> list[str]:
    sitting.require_running()
    race, letter = sitting.race, open_letter(sitting, fields, sitting.now)
    texts = {key: node.text() for key, node in fields.items() if key != "format"} | {"race": race.name}
    text = order_file(**texts if letter.sealed else {"written": stamp(sent)} | texts)
    before = sort_post(sitting)
    sitting.folder.write_sightings(before.sightings)
    label = inbox.put(sitting.club, race.name, f"mail-{seals.digest(sitting.key.sightings_key, text)}.yaml", text)
    bag = sort_post(sitting)
    settle(sitting, bag)
    whose = f"{race.names()[letter.lane]}'s order for {turn_words(race, letter.turn)} of {race.name}"
    for aside in bag.aside:
        if aside.refusal.file == label:
            raise Refusal(f"{whose} is set aside: {aside.refusal.reason}")
    counting, was = bag.counting(letter.lane), before.plays.get(letter.lane)
    # What is sealed is not shown, so that a GM who also plays need not see it.
    press = [f"Press: {letter.press}"] if letter.press and not letter.sealed else []
    if any(early.label == label for early in bag.early):
        lines = [f"{whose} waits for that turn{'' if letter.sealed else f': {letter.words.text()}'}.", *press]
    elif counting and (counting.label == label or (letter.sealed and counting.written == letter.written)):
        lines = [f"{whose} counts{'' if letter.sealed else f': {bag.plays[letter.lane].order}'}.", *press]
        if was and was != bag.plays[letter.lane]:
            lines.append("It replaces an earlier order." if letter.sealed else f"It replaces: {was.order}.")
    elif turn_number(race, letter.turn) == race.open_turn and counting:
        lines = [f"{whose} changes nothing, because one written later counts."]
    else:
        lines = [f"{whose} changes nothing, because that turn has been played."]
    return [*lines, f"{race.name}: {standing(sitting, bag)}"]
