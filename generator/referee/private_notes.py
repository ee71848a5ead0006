"""The open turn's status and private notes. Every transaction ends by bringing them up to date."""

from functools import partial

import msgspec
from msgspec import structs

from engine.game import Lane
from generator.club.records import Status
from generator.disciplines import turn_words
from generator.disciplines.plans import ANY
from generator.english import listed
from generator.orders.envelopes import NOTE_BYTES, Note, OnFile, open_note, seal_note
from generator.parsing.dates import stamp
from generator.referee.letters import Lapsed, Letter, understood, warning_for
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.referee.waiting_press import publish_pieces

_REASON_BYTES = 800


def settle(sitting: Sitting) -> None:
    publish_pieces(sitting)
    sitting.writes.append(partial(sitting.folder.tidy, sitting.race))
    race = sitting.race
    status = structs.replace(
        Status(over=True) if race.over else _open_turn(sitting),
        records=len(race.records),
        notices=len(race.notices),
        pieces=len(race.pieces),
        sighted=not race.over and bool(sitting.sightings),
    )
    if status != sitting.status:
        sitting.status = status
        sitting.writes.append(partial(sitting.folder.write_status, status))


def _open_turn(sitting: Sitting) -> Status:
    race, bag, old = sitting.race, sort_post(sitting), sitting.status
    if not old or (old.turn, old.edition) != (race.open_turn, race.edition):
        old = Status()
    return Status(
        turn=race.open_turn,
        edition=race.edition,
        missing=() if race.reopened else tuple(bag.missing),  # It would show who missed a secret turn.
        waiting_for_gm=old.waiting_for_gm if sitting.waiting_for_gm is None else sitting.waiting_for_gm,
        mail_waits=sitting.mail_waits,
        notes=_sealed_notes(sitting, bag, old.notes) if sitting.club.register.sealed else {},
    )


def note_for(sitting: Sitting, bag: Postbag, lane: Lane) -> Note:
    game, state, discipline = sitting.game, sitting.state, sitting.discipline
    form = discipline.form(game, game.view(state, lane), lane)
    letter, play = bag.counting(lane), bag.plays.get(lane)
    reason = _why_set_aside(bag, lane)
    turns = [*discipline.turns.onward(game.turn_name(state)), ANY]
    waiting = {turn: one for turn in turns if (one := bag.latest(lane, turn))}
    note = Note(
        hand=None if form.hand is None else list(form.hand),
        legal=None if form.picks else [discipline.notation.spell(order) for order in game.legal_orders(state, lane)],
        counts=discipline.notation.for_readers(game.turn_name(state), str(play.order)) if play else None,
        written=stamp(letter.written) if letter else None,
        refused=reason.replace("`", "'").encode()[:_REASON_BYTES].decode(errors="ignore") or None,
        on_file=tuple(_on_file(sitting, turn, one) for turn, one in waiting.items()),
        picked=tuple(discipline.notation.picked(letter.plan[0].order)) if letter else (),
        press=letter.press if letter else None,
        never=_never(sitting, lane, turns[1:-1]),
        missed=_missed_in_secret(sitting, lane),
        standing=fallback.order if (fallback := bag.fallbacks.get(lane)) and fallback.standing else None,
    )
    return note if len(msgspec.json.encode(note)) <= NOTE_BYTES else structs.replace(note, press=None)


def _on_file(sitting: Sitting, turn: str, letter: Letter) -> OnFile:
    plan, warning = sitting.planner(letter.lane).shorthand(letter.plan), warning_for(sitting, letter)
    stated = stamp(letter.stated) if letter.stated > letter.written else None
    return OnFile(turn, plan, stamp(letter.written), bool(letter.press), warning, stated)


def _why_set_aside(bag: Postbag, lane: Lane) -> str:
    """Orders that lapsed together are named together."""
    refused = bag.refused(lane)
    if not (refused and isinstance(refused.refusal, Lapsed)):
        return refused.refusal.reason if refused else ""
    own = (aside.refusal for aside in bag.aside if aside.lane == lane)
    return f"{listed(dict.fromkeys(one.order for one in own if isinstance(one, Lapsed)))} {refused.refusal.fate}"


def _missed_in_secret(sitting: Sitting, lane: Lane) -> bool:
    last = sitting.race.turns[-1:]
    plays = sitting.secrets.plays(last[0]) if last and last[0].sealed else ()
    return any(play.by == "missed" and play.holder == sitting.race.holders()[lane] for play in plays)


def _never(sitting: Sitting, lane: Lane, later: list[str]) -> tuple[str, ...]:
    game, discipline = sitting.game, sitting.discipline
    views = [game.view(sitting.state, viewer) for viewer in (None, lane)]
    if not later or views[0] == views[1]:
        return ()
    public, own = (game.legal_orders(discipline.turns.at_best(view, lane, later[0]), lane) for view in views)
    return tuple(discipline.notation.spell(order) for order in public if order not in own)


def orders_ahead(sitting: Sitting, bag: Postbag, lane: Lane) -> list[tuple[str, str]]:
    """Each later turn in words, and what stands for it."""
    turns = sorted({letter.turn for letter in bag.early if letter.lane == lane}, key=lambda turn: (turn == ANY, turn))
    letters = [letter for turn in turns if (letter := bag.latest(lane, turn))]
    return [
        (
            turn_words(sitting.race, one.turn),
            ". ".join(filter(None, [understood(sitting, one), (warning_for(sitting, one) or "")[:-1]])),
        )
        for one in letters
    ]


def _sealed_notes(sitting: Sitting, bag: Postbag, old: dict[str, str]) -> dict[str, str]:
    turn = sitting.game.turn_name(sitting.state)
    notes = {
        holder.member: (
            sitting.link_key(holder.member),
            sitting.address(turn, holder.member),
            note_for(sitting, bag, lane),
        )
        for lane, holder in sitting.race.holders().items()
        if holder.member
    }
    if old.keys() == notes.keys() and all(
        open_note(*notes[member][:2], old[member]) == notes[member][2] for member in old
    ):
        return old
    # All are resealed together, so that nobody can see whose note changed.
    return {member: seal_note(*note) for member, note in notes.items()}
