"""Keeping the club's key: making it, restoring it, and going on without it."""

from datetime import datetime

from generator.club.club import Club
from generator.club.notices import Abandoned
from generator.club.records import Status
from generator.post import clubkey
from generator.post.clubkey import ClubKey
from generator.typed.refusal import Refusal, listed

_KEEP_IT = "Run `finishpost key show`, and keep the code somewhere safe."


def new_key(club: Club) -> list[str]:
    if club.register.key_check:
        raise Refusal("this club has a key already. See `finishpost key restore`, or `finishpost key lost --help`.")
    key = clubkey.key_in_file(club) or ClubKey.new()
    clubkey.save_key(club, key)
    club.update_register(key_check=key.check)
    return [f"Made the club's key. {_KEEP_IT}"]


def restore_key(club: Club, code: str) -> list[str]:
    key = ClubKey.from_code(code)
    if key is None:
        raise Refusal("a recovery code has 13 groups of 4 letters and digits. Check it, and type all of it.")
    if key.check != club.register.key_check:
        raise Refusal("that is not this club's recovery code. Check it for a slip; nothing was changed.")
    clubkey.save_key(club, key)
    return [f"The club's key is restored, in {clubkey.FILE}."]


def replace_lost_key(club: Club, now: datetime, *, abandon: bool) -> list[str]:
    if any(
        key and key.check == club.register.key_check for key in (clubkey.stored_key(club), clubkey.key_in_file(club))
    ):
        return ["The key on this computer is the club's, so nothing was changed. `finishpost key show` prints it."]
    running = [race for race in map(club.race, club.running()) if not race.over]
    if running and not abandon:
        raise Refusal(
            f"without the key, {listed(race.name for race in running)} cannot go on. First save each with "
            "`finishpost export RACE --out FILE`. Then run `finishpost key lost --abandon`, and `import` them again."
        )
    for race in running:
        notice = Abandoned(at=now, turn=race.open_turn, reason="The club's key was lost.", reveal=None)
        club.folder(race.name).write_notice(race, notice)
    for name in list(club.running()):
        club.folder(name).write_status(Status(over=True))
    key = ClubKey.new()
    clubkey.save_key(club, key)
    club.update_register(key_check=key.check)
    lines = [f"Abandoned {race.name}. Its waiting orders do not carry over to an import." for race in running] + [
        f"Made a new key. {_KEEP_IT}"
    ]
    lines += ["Every personal link has changed: send them again with `finishpost links`."] * club.register.sealed
    return lines + ["Give GitHub the new key: finishpost github setup"] * bool(club.register.github)
