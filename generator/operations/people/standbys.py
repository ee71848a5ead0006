"""Handing a runner over to a standby or an NPC."""

from collections.abc import Sequence
from datetime import UTC, timedelta
from math import ceil

from generator.club import members, notices
from generator.club.club import Club
from generator.club.waiting import STANDBY, change_list, waiting_on
from generator.english import counted
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, remark, said, when
from generator.parsing.text import fold
from generator.referee.due import state_of_play
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy

TIME_TO_ORDER = timedelta(days=3)


def hand_over(
    tx: Transaction,
    name: str,
    runner: str,
    standby: str | None,
    newcomers: Sequence[str],
    reason: str,
    *,
    keep_deadline: bool = False,
) -> list[Outcome]:
    """With no standby, an NPC takes the runner."""
    reason = notices.read_reason(reason)
    with tx.race(name) as sitting:
        sitting.require_running()
        club, race = tx.club, sitting.race
        turn = race.open_turn + bool(race.reopened)  # A reopened turn keeps its orders, and so its runners.
        if standby:
            (to,) = members.holders_for(club, [standby], list(newcomers))
        else:
            ever = [*race.start.runners, *(notice.to for notice in race.noticed(notices.HandedOver))]
            (to,) = members.npc_holders(1, [race.name_of(holder) for holder in ever])
        for done in race.noticed(notices.HandedOver):
            same = fold(race.name_of(done.was)) == fold(runner) and done.to.member == to.member
            if same and race.holders(turn)[done.lane] == done.to:
                already = said(
                    f"{race.name_of(done.to)} has already taken over from {race.name_of(done.was)}.", public=True
                )
                return [already, state_of_play(sitting)]
        lane, was = members.find_runner(club, race, runner, turn)
        names = race.names(turn)
        if race.upcoming and lane not in race.upcoming.to_move:
            raise Refusal(f"{names[lane]} is out of the race, so there is nothing to take over.")
        if not standby and not was.member:
            raise Refusal(f"{names[lane]} is an NPC already.", remedy=Remedy("name standby", race.name))
        if fold(to.name) in map(fold, names.values()):
            raise Refusal(f"{to.name} is running in {race.settings.title} already. Choose someone else.")
        outcomes = members.enrol(club, [to])
        if to.member and to.member in waiting_on(club, STANDBY):
            change_list(club, STANDBY, leaving=[to.member], joining=[to.member])
        if to.member and not keep_deadline:
            outcomes += _give_time(sitting)
        waiting = {letter.turn for letter in sort_post(sitting).waiting if letter.lane == lane and not race.reopened}
        sitting.announce(notices.HandedOver, turn=turn, lane=lane, was=was, to=to, reason=reason)
        outcomes.append(
            said(
                f"{to.name} takes over from {names[lane]} from turn {turn}. Earlier turns keep their credit.",
                public=True,
            )
        )
        if waiting:
            orders = counted(len(waiting), "order")
            outcomes.append(said(f"{names[lane]} has {orders} waiting. That, and any press in it, will not count."))
        if to.member and club.register.sealed:
            outcomes.append(said("Send them their link.", Remedy("send links", value=to.name)))
        elif to.member:
            send = f"Once turn {race.open_turn} is closed, send" if race.reopened else "Send"
            outcomes.append(said(f"{send} them their position.", Remedy("see hand", race.name, value=to.name)))
            outcomes += _still_in_consolation(club, race.name, to.member)
        return [*outcomes, state_of_play(sitting)]


def _still_in_consolation(club: Club, final: str, member: str) -> list[Outcome]:
    """That race is for those who are out, but whether they stay in it is for the GM to say."""
    events = (event for meeting in club.meetings() for event in meeting.events)
    planned = [one.race for event in events if event.final and event.final.race == final for one in event.consolations]
    name = club.settings.members[member]
    return [
        remark(
            f"{name} is still running in {race.settings.title}, which is for those who are out. They can run in both, "
            "or you can hand that runner over.",
            Remedy("hand over", race.name, value=name),
        )
        for race in club.readable(planned)[0]
        if not race.over and any(holder.member == member for holder in race.holders().values())
    ]


def _give_time(sitting: Sitting) -> list[Outcome]:
    """Whole days are added, so the deadline keeps its time of day."""
    old = sitting.deadline
    if old is None or old - sitting.now >= TIME_TO_ORDER:
        return []
    new = old + timedelta(days=ceil((sitting.now + TIME_TO_ORDER - old) / timedelta(days=1)))
    sitting.announce(notices.DeadlineMoved, deadline=new.astimezone(UTC), reason="To give a standby time to order.")
    return [said(f"The deadline for turn {sitting.race.open_turn} is {when(new)}.", public=True)]
