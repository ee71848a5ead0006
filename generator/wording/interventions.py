"""What a GM's interventions did."""

from generator.english import counted, listed
from generator.outcomes import Outcome
from generator.outcomes import interventions as r
from generator.refusal import Remedy
from generator.wording.parts import Words, when


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.TurnsUndone(turns):
            noun = "turn" if len(turns) == 1 else "turns"
            yield f"That undoes {noun} {listed(turns)}. The old records are kept, marked as superseded."
        case r.TurnReopened(turn, already=True):
            yield f"Turn {turn} is reopened already."
        case r.TurnReopened(turn, lost=True):
            yield f"Turn {turn}'s record was lost, so enter each of its orders again. Its NPC plays are drawn anew."
        case r.TurnReopened(turn):
            yield f"Turn {turn} keeps its orders and NPC plays."
        case r.OrderCorrected(runner, turn, was, order, through, stopped):
            yield f"{runner}, turn {turn}: {order}, in place of {was or 'no order'}."
            if through > turn:
                yield f"The race is replayed up to turn {through}, with the orders and NPC plays that it had."
            if stopped:
                yield f"The replay stops before turn {through + 1}, because {stopped}. That turn is open again."
        case r.TurnCompared(stage, before, after):
            yield f"After {stage}: {'no change' if before == after else after or 'undone'}."
            if before != after:
                yield f"  Before: {before or 'not played'}."
        case r.LaterOrdersLapsed():
            yield "Standing orders, and those sent for later turns, have lapsed: ask for them again."
        case r.RuledRowsUndone(race, turn):
            yield f"Your ruling on the rows of turn {turn} is undone too."
            yield Remedy("set rows", race, turn)
        case r.CommentaryUndone(race, turns):
            yield f"Your commentary on turn {listed(turns)} stays with the old record. You can write it afresh."
        case r.StandbyWaits(standby, was, turn):
            yield f"The reopened turn is still {was}'s. {standby} takes over again from turn {turn}."
        case r.SiteAwaitsBulletin(turn):
            yield f"Until the next bulletin has gone out, the site will show this race only before turn {turn}."
        case r.RowsAlreadyRuled(turn):
            yield f"Turn {turn} already ends in those rows, by ruling."
        case r.RulingStillToCome(ruling, value, turn):
            yield f"Your change to {ruling}={value} still applies, from turn {turn}."
        case r.RulingInForce(meaning, already=True):
            yield f"That is the ruling already. {meaning}"
        case r.RulingInForce(meaning, turn):
            yield f"From turn {turn}: {meaning} Orders already in are judged by the new ruling."
        case r.TacticStands(race, name, None, effect):
            yield f"{race}: {name} is proposed, and awaits ratification. {effect}"
        case r.TacticStands(race, name, ratifier, effect):
            yield f"{race}: {name} is ratified by {ratifier}. {effect}"
        case r.CommentarySet(turn, was, text):
            yield f"Commentary on {f'turn {turn}' if turn else 'the start list'} is {_commentary(was, text)}."
        case r.PressEntered(race, piece):
            yield f"{race} has {about_piece(piece)}. Its number is {piece.number}."
        case r.PressListed(race, ()):
            yield f"{race} has no press but what came with orders."
        case r.PressListed(_, pieces):
            yield from (f"{piece.number}. {about_piece(piece)}: {piece.text}" for piece in pieces)
        case r.PressErased(runner, turn, in_git):
            yield f"{runner}'s press is removed from turn {turn}." if runner else "That press is removed."
            if in_git:
                yield "Git's history still holds the old record."
        case r.RunnerHandedOver(_, was, to, already=True):
            yield f"{to} has already taken over from {was}."
        case r.RunnerHandedOver(_, was, to, turn, dropped=dropped):
            yield f"{to} takes over from {was} from turn {turn}. Earlier turns keep their credit."
            if dropped:
                yield f"{was} has {counted(dropped, 'order')} waiting. That, and any press in it, will not count."
        case r.StandbyToBeTold(_, standby, sealed=True):
            yield "Send them their link."
            yield Remedy("send links", value=standby)
        case r.StandbyToBeTold(race, standby, after_turn=turn):
            yield f"Once turn {turn} is closed, send them their position." if turn else "Send them their position."
            yield Remedy("see hand", race, value=standby)
        case r.RaceAbandoned(race, turns, revealed):
            yield f"{race} is abandoned after {counted(turns, 'turn')}."
            if revealed:
                yield "Its secret and its hands are now public."
        case r.DeadlineSet(turn, deadline, passed) if deadline:
            yield f"The deadline for turn {turn} is {when(deadline)}.{' That has already passed.' if passed else ''}"
        case r.DeadlineSet(turn):
            yield f"Turn {turn} has no deadline."
        case r.RacePaused(race):
            yield "Orders are still taken, but no turn falls due."
            yield Remedy("resume", race)
        case r.NotPaused(race):
            yield f"{race} is not paused."
        case r.SiteShows(race, None):
            yield f"The site will show every turn of {race}."
        case r.SiteShows(race, turn, on_github):
            yield f"The site will show {race} only up to turn {turn}."
            yield Remedy("release", race)
            if on_github:
                yield "Warning: in a public repository, anyone can still read the later turns in its records."


def about_piece(piece: r.PieceOfPress) -> str:
    signed = f"from {piece.author}" if piece.author else "unsigned"
    if piece.statement:
        return f"an end-game statement, {signed}"
    return f"press for turn {piece.turn}, {signed}{', secret until then' if piece.waiting else ''}"


def _commentary(was: str, text: str) -> str:
    if was == text:
        return "as it was"
    if not text:
        return "removed"
    return "added" if not was or text.startswith(f"{was}\n\n") else "replaced"
