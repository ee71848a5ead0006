"""Each remedy as a button."""

from urllib.parse import quote

from generator.desk.parts import Link
from generator.refusal import Remedy, Step

BUTTONS: dict[Step, tuple[str, str] | None] = {
    "find club": ("Make or open a club", "/start"),
    "start race": ("Start a race", "/new"),
    "start added race": ("Start it", "/added/{race}"),
    "set npcs": None,
    "enrol": None,
    "rename": ("Rename them", "/members/{value}"),
    "set address": ("Give the site's address", "/settings"),
    "forget race": ("It is gone for good", "/forget/{race}"),
    "keep published rows": None,
    "list rulings": ("See the races", "/races"),
    "see races": ("See the races", "/races"),
    "change entries": ("Change the entries", "/meetings/{value}"),
    "see meeting": ("Go to the meeting", "/meetings/{value}"),
    "settle final": ("Choose how it goes on", "/meetings/{value}/settle"),
    "race for those out": ("Start a race for them", "/meetings/{race}/consolation/{value}"),
    "start from list": ("Start that race", "/new/{value}?waiting=1"),
    "name newcomer": None,
    "enter order": ("Enter an order", "/"),
    "receive mail": ("Take in an e-mail", "/tray"),
    "see tray": ("Open the in-tray", "/tray?show=1"),
    "open tray": ("Open the in-tray", "/tray"),
    "see message": ("Read it", "/tray?show=1&id={value}"),
    "accept mail": ("Read it", "/tray?show=1&id={value}"),
    "choose reading": None,
    "dismiss mail": None,
    "find mail": ("Look there", "/tray/find"),
    "fetch mail": ("Fetch the mail", "/tray/fetch"),
    "set up mailbox": ("Set up the mailbox", "/mailbox"),
    "mend bounce": ("Deal with it", "/bounces/{value}"),
    "name race": ("Enter an order", "/"),
    "resolve": ("Close the turns", "/close"),
    "close turn": ("Close the turn", "/close"),
    "close turns": ("Close the turns", "/close"),
    "close anyway": ("Close it all the same", "/close?anyway=1"),
    "see status": ("See who is in", "/"),
    "see hand": ("Write to them", "/messages?member={value}"),
    "remind": ("Remind them", "/messages?kind=reminder"),
    "reopen": ("Reopen a turn", "/races/{race}/reopen?turn={turn}"),
    "set rows": ("Set the rows", "/races/{race}/rows"),
    "change ruling": ("Change a ruling", "/races/{race}/rulings"),
    "hand over": ("Find a standby", "/races/{race}/handover?runner={value}"),
    "name standby": ("Name a standby", "/races/{race}/handover"),
    "move deadline": ("See the races", "/races"),
    "resume": ("Resume the race", "/races/{race}/resume"),
    "release": ("Show every turn", "/races/{race}/release"),
    "make bulletin": ("Make the bulletin", "/bulletin"),
    "publish": ("Publish the site", "/publish"),
    "list press": ("See the press", "/races/{race}/press"),
    "verify": ("Check the club's files", "/verify"),
    "set up host": ("Set up the web host", "/host?kind={value}"),
    "take over": ("Decide about them", "/publish"),
    "take off": ("Take those pages off", "/publish/take-off"),
    "send all": ("Send every file again", "/publish/all"),
    "show key": ("See the recovery code", "/key"),
    "save key": ("Save the recovery code", "/key"),
    "make key": ("Make a key", "/key"),
    "restore key": ("Give the recovery code", "/key"),
    "abandon and replace key": None,
    "go sealed": ("Seal the club", "/seal"),
    "send links": ("Write to them", "/messages?kind=welcome&member={value}"),
    "get git": ("Get git", "https://git-scm.com/downloads"),
    "get gh": ("Get gh", "https://cli.github.com"),
    "log in": ("Log in to GitHub", "/github/login"),
    "log in again": ("Log in to GitHub again", "/github/login"),
    "allow workflows": ("Log in to GitHub again", "/github/login"),
    "set up github": ("Set up GitHub", "/github/setup?repository={value}"),
    "choose visibility": ("Set up GitHub", "/github/setup"),
    "give source": ("Give that address", "/github/setup?source=1"),
    "check github": ("Check the set-up", "/github/check"),
    "prove github": ("Prove that it works", "/github/prove"),
    "see log": ("See it on GitHub", "https://github.com/{value}"),
    "open on github": ("Open it on GitHub", "https://github.com/{value}"),
    "file account": ("File their account", "/members/{value}"),
    "choose spoilers": ("Choose", "/github/spoilers"),
    "move pin": ("Move GitHub to this version", "/github/pin"),
    "clone": ("Fetch the club afresh", "/start/clone"),
    "accept": ("Accept pull requests", "/github/accept"),
    "upgrade": ("How to upgrade", "/about"),
    "report fault": ("Details for a bug report", "/about"),
}
"""A label and a page. None is for a remedy that the form itself offers."""

INSISTING: dict[Step, str] = {
    "set npcs": "Run it with this many NPCs: {value}",
    "enrol": "{value} is someone new",
    "keep published rows": "Let my rows stand as a ruling",
    "abandon and replace key": "Abandon them",
    "move pin": "Move GitHub to this version, and go on",
}
"""These send the form again, with the remedy taken."""


def as_button(remedy: Remedy, *, in_form: bool) -> Link | None:
    if in_form and remedy.step in INSISTING:
        return Link(INSISTING[remedy.step].format(value=remedy.value), f"{remedy.step}:{remedy.value}", style="insist")
    if (button := BUTTONS[remedy.step]) is None:
        return None
    label, page = button
    if "{race}" in page and not remedy.race:
        return Link("See the races", "/races")
    return Link(
        label,
        page.format(race=remedy.race, turn=remedy.turn or "", value=quote(remedy.value)),
        post=remedy.step in ("fetch mail", "race for those out", "prove github"),
    )
