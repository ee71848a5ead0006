"""Each remedy as a command to type."""

import re
import shlex

from generator.refusal import Remedy, Step

COMMANDS: dict[Step, str] = {
    "find club": "Go to the club's folder, give --club DIR, or make one with `finishpost init DIR`.",
    "start race": "Start a race with `finishpost new`.",
    "start added race": "To start it: finishpost resolve {race}",
    "set npcs": "To do so, give --npc {value}.",
    "enrol": "If this is someone new, add --enrol {value}.",
    "rename": "To take it off: finishpost rename {value} NAME",
    "set address": "Give it with: finishpost set address {value}",
    "forget race": "If it is gone for good: finishpost forget {race}",
    "keep published rows": "To have your rows stand as the GM's ruling, add --keep-published.",
    "list rulings": "`finishpost rulings` lists them.",
    "see races": "`finishpost status RACE` shows one race.",
    "change entries": "See `enter`, `withdraw` and `drop` in: finishpost meeting --help",
    "see meeting": "To see it: finishpost meeting report {value}",
    "settle final": "To choose how it goes on, see: finishpost meeting settle {value} --help",
    "race for those out": "To start a race for them: finishpost meeting consolation {race} --event {value}",
    "start from list": "Start it with: finishpost new RACE --game {value} --player NAME ...",
    "name newcomer": "Give --from MEMBER or --name NAME to: finishpost tray accept {value}",
    "enter order": "Enter the right order with `finishpost order {race} RUNNER WORDS`.",
    "receive mail": "Take it in with `finishpost receive FILE`.",
    "see tray": "To see it: finishpost tray",
    "open tray": "To see them: finishpost tray",
    "see message": "To see it: finishpost tray show {value}",
    "accept mail": "To accept it: finishpost tray accept {value}",
    "choose reading": "Give its number: finishpost tray accept {value} --only N",
    "dismiss mail": "To take it out of the in-tray: finishpost tray dismiss {value}",
    "find mail": "To look there: finishpost tray --find WORDS",
    "fetch mail": "Run: finishpost fetch",
    "set up mailbox": "See `finishpost mailbox --help`.",
    "mend bounce": "Give a new address: finishpost member {value} --email ADDRESS. "
    "Or, if all is well: finishpost notes {value} --reached",
    "name race": "Give --race with its name.",
    "resolve": "Run: finishpost resolve",
    "close turn": "To close it: finishpost resolve {race} --close {turn}",
    "close turns": "To see who would miss a move: finishpost close",
    "close anyway": "To close it all the same, add --anyway.",
    "see status": "`finishpost status` on the GM's computer says why.",
    "see hand": "To see it: finishpost status {race} --hand {value}",
    "remind": "To write to them: finishpost notes --kind reminder",
    "reopen": 'To play a turn again: finishpost reopen {race} {turn} --reason "..."',
    "set rows": "`finishpost rows` can make it again.",
    "change ruling": "To change it with a public notice: finishpost rule {race} {value}",
    "hand over": "`finishpost handover` brings in a standby or an NPC.",
    "name standby": "Give --to NAME to hand the runner to a player.",
    "move deadline": "Move one with `finishpost deadline`.",
    "resume": "To go on: finishpost resume {race}, with --deadline WHEN if you like.",
    "release": "To show every turn: finishpost release {race}",
    "make bulletin": "Make it with `finishpost bulletin`, and add --issued once it has gone out.",
    "publish": "Run: finishpost publish",
    "list press": "To list them: finishpost press {race}",
    "verify": "To find out more: finishpost verify {race}",
    "set up host": "To set it up again, see: finishpost host --help",
    "take over": "To replace them: finishpost publish --take-over",
    "take off": "To take those pages off the web: finishpost publish --take-off",
    "send all": "To do so: finishpost publish --all",
    "show key": "In the club's folder, `finishpost key show` prints its recovery code.",
    "save key": "`finishpost key show` prints it. Once it is safe, say so at the desk.",
    "make key": "Make one with `finishpost key new`.",
    "restore key": (
        "Give its recovery code to `finishpost key restore`. If that is lost, see `finishpost key lost --help`."
    ),
    "abandon and replace key": (
        "First save each with `finishpost export RACE --out FILE`. "
        "Then run `finishpost key lost --abandon`, and `import` them again."
    ),
    "go sealed": "See `finishpost go-sealed --help`.",
    "send links": "To see what to send: finishpost links {value}",
    "get git": "Get it from https://git-scm.com/downloads",
    "get gh": "Get it from https://cli.github.com",
    "log in": "Log in with `gh auth login`.",
    "log in again": "Log in again with `gh auth login`.",
    "allow workflows": "To allow it: gh auth refresh -s workflow",
    "set up github": "Run: finishpost github setup {value}",
    "choose visibility": "Add --public or --private.",
    "give source": "Give one such as --url https://github.com/OWNER/finishpost",
    "check github": "Now run: finishpost github check",
    "prove github": "To see it all work: finishpost github prove",
    "see log": "See https://github.com/{value}",
    "open on github": "See https://github.com/{value}",
    "file account": "To file it: finishpost member {value} --github LOGIN",
    "choose spoilers": "Use `finishpost set`. With `github pin`, add --spoilers show-at-once or --spoilers allow.",
    "move pin": "To move them to this version: finishpost github pin",
    "clone": "To get a fresh folder: finishpost github clone OWNER/NAME DIR",
    "accept": "To merge it: finishpost accept",
    "upgrade": "Install a newer one.",
    "report fault": "If a record was edited, `finishpost verify` names it. "
    "For the details to put in a bug report, run this again as `finishpost --traceback ...`.",
}


def as_command(remedy: Remedy) -> str:
    turn = "TURN" if remedy.turn is None else remedy.turn
    race = remedy.race or ("" if remedy.step == "verify" else "RACE")
    return COMMANDS[remedy.step].format(race=race, turn=turn, value=_argument(remedy.value)).rstrip()


def _argument(text: str) -> str:
    """Safe to paste, whatever is in a name. Double quotes come first, since every shell knows them."""
    if re.fullmatch(r"[\w.:/=-]*", text):
        return text
    return f'"{text}"' if re.fullmatch(r"[\w .'-]*", text) else shlex.quote(text)
