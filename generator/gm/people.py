"""When players leave: standbys, and abandoning a race."""

from collections.abc import Sequence

from generator.club import members, notices
from generator.gm.starting import npc_holders
from generator.referee.sitting import Sitting
from generator.typed.refusal import Refusal, counted
from generator.typed.text import fold


def hand_over(sitting: Sitting, runner: str, standby: str | None, newcomers: Sequence[str], reason: str) -> list[str]:
    """With no standby, an NPC takes the runner."""
    sitting.require_running()
    club, race = sitting.club, sitting.race
    turn = race.open_turn + bool(race.reopened)  # A reopened turn keeps its orders, and so its runners.
    names = race.names(turn)
    ever = [*race.start.runners, *(notice.to for notice in race.noticed(notices.HandedOver))]
    to = (
        members.holders_for(club, [standby], list(newcomers))[0]
        if standby
        else npc_holders(1, [race.name_of(holder) for holder in ever])[0]
    )
    for done in race.noticed(notices.HandedOver):
        same = fold(race.name_of(done.was)) == fold(runner) and done.to.member == to.member
        if same and race.holders(turn)[done.lane] == done.to:
            return [f"{race.name_of(done.to)} has already taken over from {race.name_of(done.was)}."]
    lane, was = members.find_runner(club, race, runner, turn)
    if race.upcoming and lane not in race.upcoming.to_move:
        raise Refusal(f"{names[lane]} is out of the race, so there is nothing to take over.")
    if not standby and not was.member:
        raise Refusal(f"{names[lane]} is an NPC already. Give --to NAME to hand the runner to a player.")
    if fold(to.name) in map(fold, names.values()):
        raise Refusal(f"{to.name} is running in {race.name} already. Choose someone else.")
    lines = members.enrol(club, [to])
    sitting.announce(notices.HandedOver, turn=turn, lane=lane, was=was, to=to, reason=reason)
    lines.append(f"{to.name} takes over from {names[lane]} from turn {turn}. Earlier turns keep their credit.")
    if to.member and club.register.sealed:
        lines.append(f'Send them their link: finishpost links "{to.name}"')
    elif to.member:
        when = f"Once turn {race.open_turn} is closed, send" if race.reopened else "Send"
        lines.append(f'{when} them their position: finishpost status {race.name} --hand "{to.name}"')
    return lines


def abandon(sitting: Sitting, reason: str) -> list[str]:
    race = sitting.race
    if not race.abandoned:
        sitting.require_running()
        sitting.announce(notices.Abandoned, reason=reason, reveal=sitting.secrets.reveal(race))
    return [f"{race.name} is abandoned after {counted(len(race.turns), 'turn')}. Its secret is now public."]
