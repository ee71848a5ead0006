"""The GM's interventions, in words."""

from datetime import tzinfo

from generator.club import notices as n
from generator.club.race import Race
from generator.disciplines import discipline_of, tactics_of
from generator.disciplines.display import rows_text
from generator.parsing.dates import in_full

_UNDONE = " That has since been undone."


def notices_of(race: Race, since: int = 0) -> list[n.AnyNotice]:
    """Commentary is shown with its turn instead, and a hold bears on no result."""
    return [
        one
        for one in race.notices[since : race.told]
        if not isinstance(one, n.Commentary | n.SiteHeld | n.SiteReleased)
        and not (isinstance(one, n.DeadlineMoved) and _is_the_meetings(race, one))
    ]


def _is_the_meetings(race: Race, moved: n.DeadlineMoved) -> bool:
    """A final's deadline is taken away while a heat is held back, and then given back. The GM does neither."""
    moves = race.noticed(n.DeadlineMoved)
    at = moves.index(moved)
    taken_again = any(one.for_meeting and one.at == moved.at for one in moves[at + 1 :])
    return moved.for_meeting or (at > 0 and moves[at - 1].for_meeting and not taken_again and not moved.reason)


def notice_text(race: Race, notice: n.AnyNotice, zone: tzinfo) -> str:
    return _what(race, notice, zone) + (f" Reason: {notice.reason}" if notice.reason else "")


def _what(race: Race, notice: n.AnyNotice, zone: tzinfo) -> str:
    turn, discipline = notice.turn, discipline_of(race)
    match notice:
        case n.Reopened(through=through, whole=whole) if through:
            replayed = f"Play was replayed up to turn {through}, with the same orders. " if through > turn else ""
            lapsed = "Any turns after that were undone, and orders sent ahead lapsed."
            ahead = "Orders sent ahead stand." if whole else lapsed
            whose = f"{race.names(turn)[notice.lane]}'s" if notice.lane else "an"
            return f"The GM corrected {whose} order in turn {turn}. {replayed}{ahead}"
        case n.Reopened():
            return f"The GM reopened turn {turn}. It and any later turns were undone, and orders sent ahead lapsed."
        case n.RowsRuled(rows=rows):
            later = race.notices[race.notices.index(notice) :]
            undone = any(isinstance(other, n.Reopened) and other.turn <= turn for other in later)
            ruled = f"The GM set the rows after turn {turn} by ruling: {rows_text(rows, race.names(turn))}."
            return ruled + _UNDONE if undone else ruled
        case n.HandedOver(was=was, to=to):
            npc = "" if to.member else ", an NPC,"
            return f"{race.name_of(to)}{npc} took over from {race.name_of(was)} on turn {race.takes_effect(notice)}."
        case n.RulingChanged(ruling=ruling, value=value):
            changed = f"The GM changed a ruling from turn {turn} on. {discipline.ruling_words[ruling].answers[value]}"
            return changed if race.rulings(turn)[ruling] == value else changed + _UNDONE
        case n.TacticListed(tactic=tactic):
            state = f"was ratified by {tactic.ratified_by}" if tactic.ratified_by else "awaits ratification"
            return f"{tactic.proposed_by}'s tactic {tactic.name} {state}. {tactics_of(race).describe(tactic)}"
        case n.DeadlineMoved(deadline=deadline):
            moved = f"moved the deadline for turn {turn} to {in_full(deadline, zone)}" if deadline else None
            return f"The GM {moved or f'lifted the deadline for turn {turn}'}."
        case n.Paused(for_meeting=True):
            return f"The final was paused at turn {turn}, because a heat was reopened, corrected or abandoned."
        case n.Paused():
            return f"The GM paused the race at turn {turn}."
        case n.Resumed(deadline=deadline):
            due = f", with a deadline of {in_full(deadline, zone)}" if deadline else ""
            pauses = [one for one in race.notices[: race.notices.index(notice)] if isinstance(one, n.Paused)]
            if pauses and pauses[-1].for_meeting:
                return f"The final went on at turn {turn}{due}."
            return f"The GM resumed the race at turn {turn}{due}."
        case n.PressRemoved(lane=lane):
            return f"The GM removed {race.names(turn)[lane]}'s press from turn {turn}."
        case n.PieceRemoved(piece=piece):
            statement = any(one.statement for one in race.pieces[piece - 1 : piece])
            return f"The GM removed {'an end-game statement' if statement else f'a piece of press from turn {turn}'}."
        case n.Abandoned():
            return f"The GM abandoned the race before turn {turn}."
    raise TypeError(notice)
