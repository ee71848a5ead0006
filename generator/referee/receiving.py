"""`receive`: taking in the orders in an e-mail."""

from datetime import datetime

from generator.club.club import Club
from generator.club.dates import stamp
from generator.club.refusal import Refusal, listed
from generator.post import inbox, seals
from generator.post.mail import Mail
from generator.post.orderfile import Fields, order_file, read_fields
from generator.referee.derived import settle
from generator.referee.letters import open_letter
from generator.referee.postbag import note_sightings, sort_post
from generator.referee.resolve import Outcome, standing
from generator.referee.sitting import Sitting


def receive(club: Club, now: datetime, mail: Mail, label: str, race: str | None) -> Outcome:
    if not mail.orders:
        raise Refusal("holds no order that we can find. Enter it with `finishpost order RACE RUNNER WORDS`.", label)
    outcome = Outcome([f"From: {mail.sender}"] * bool(mail.sender))
    for number, data in enumerate(mail.orders, 1):
        try:
            fields = read_fields(data, f"{label}, order {number}")
            sitting = Sitting(club, _race_of(club, fields, race), now)
            outcome.lines += _take_in(sitting, fields, min(mail.sent or now, now))
        except Refusal as refusal:
            outcome.problems.append(refusal)
    return outcome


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
    note_sightings(sitting)
    label = inbox.put(sitting.club, race.name, f"mail-{seals.digest(sitting.key.sightings_key, text)}.yaml", text)
    bag = sort_post(sitting)
    settle(sitting, bag)
    whose = f"{race.names()[letter.lane]}'s order for turn {letter.turn} of {race.name}"
    for aside in bag.aside:
        if aside.refusal.file == label:
            raise Refusal(f"{whose} is set aside: {aside.refusal.reason}")
    counting = bag.counting(letter.lane)
    if any(early.label == label for early in bag.early):
        verdict = "waits for that turn"
    elif counting and (counting.label == label or (letter.sealed and counting.written == letter.written)):
        verdict = "counts" if letter.sealed else f"counts: {bag.plays[letter.lane].order}"
    else:
        verdict = "changes nothing: that turn has gone by, or a later order counts"
    return [f"{whose} {verdict}.", f"{race.name}: {standing(sitting, bag)}"]
