"""Which commands a task can give. None takes a file, a key, a member's address or an order that is still secret."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Offer:
    title: str
    options: str = ""
    """Those that its link has a line for, after the command's arguments."""
    more: str = ""
    """Those that its help only mentions."""
    is_previewed: bool = False
    """It waits for a tick, as the desk would wait for a second press."""
    may_give_links: bool = False


OFFERS = {
    "start": Offer("Start the club", "name time-zone check"),
    "check": Offer("Check again"),
    "set": Offer("Change a setting"),
    "member": Offer("Enrol a member", "github", "enrol", may_give_links=True),
    "rename": Offer("Rename a member"),
    "revoke": Offer("Replace a member's link", is_previewed=True, may_give_links=True),
    "waiting": Offer("Change a waiting list", "remove", "enrol"),
    "new": Offer(
        "Start a race",
        "game player title deadline first-game",
        "variant mode npc lanes ruling number enrol",
        may_give_links=True,
    ),
    "edit": Offer("Change the title or mode", "title mode"),
    "accept": Offer("Accept pull requests"),
    "close": Offer("Close the turn"),
    "deadline": Offer("Move the deadline", "reason"),
    "pause": Offer("Pause the race", "reason"),
    "resume": Offer("Resume the race", "deadline"),
    "comment": Offer("Add commentary", "turn add"),
    "handover": Offer("Bring in a standby", "to reason", "npc keep-deadline enrol", True, may_give_links=True),
    "correct": Offer("Correct an order", "replay reason", is_previewed=True),
    "reopen": Offer("Reopen a turn", "reason", is_previewed=True),
    "rows": Offer("Set the rows by ruling", "reason", is_previewed=True),
    "rule": Offer("Change a ruling", "reason", is_previewed=True),
    "remove-press": Offer("Remove press", "reason", is_previewed=True),
    "propose": Offer("Propose a tactic", "by change", is_previewed=True),
    "ratify": Offer("Ratify a tactic", "by", is_previewed=True),
    "abandon": Offer("Abandon the race", "reason", is_previewed=True),
    "hold": Offer("Hold the site back"),
    "release": Offer("Let the site show every turn"),
    "forget": Offer("Forget a race that is gone"),
    "meeting new": Offer("Open a meeting", "event title entries-close", "first-game variant ruling number"),
    "meeting enter": Offer("Enter players", "event", "enrol", may_give_links=True),
    "meeting withdraw": Offer("Withdraw players", "event"),
    "meeting drop": Offer("Drop an event", "event"),
    "meeting start": Offer("Draw the heats, and start"),
    "meeting settle": Offer("Choose how an event goes on", "event keep field rerun reason", is_previewed=True),
    "meeting consolation": Offer("Start a consolation race", "event"),
    "meeting replace": Offer("Withdraw a finalist", "event", is_previewed=True),
}
