"""Orders that come as GitHub issues. The seal proves the sender. The account that opened one proves nothing."""

import hashlib
import re
from dataclasses import dataclass
from datetime import datetime

from generator.club.club import Club
from generator.disciplines.fit import checked
from generator.github.announcing import BOT, marked
from generator.github.api import GitHub, GitHubFailed
from generator.github.workingcopy import WorkingCopy
from generator.keys import seals
from generator.orders import codes, inbox
from generator.orders.orderfile import SIZE_LIMIT, Fields, order_file
from generator.parsing.text import clean
from generator.referee.letters import open_letter
from generator.referee.sitting import Sitting
from generator.refusal import Refusal

MOST_REFUSALS = 10
"""In one run, and one for each author, so that a stranger cannot use up the referee's calls to GitHub."""
_TAKEN = (
    "Received. Your link's page will say whether it counts. To change it, send a new order: an edit here is not read."
)
_CLEAR = "This order is not sealed, so anyone can read it, and it was not taken. Please order with your personal link."
_UNSOUND = (
    "The seal is no longer good, or was changed. That happens when a turn is reopened, a runner is handed over or a "
    "link is replaced. Open your personal link, which says whether you can order now, or ask the GM."
)
_NOT_BY_ISSUE = (
    "This was not taken, because the club does not take orders by issue at present. Open your personal link again, "
    "and send it as that page says."
)
_ORDERS_TITLE = re.compile(r"(?i)\W*(my )?orders?(\W*$| *:| +(from|for)\b)")


@dataclass(frozen=True)
class Issue:
    number: int
    author: str
    body: str
    answer: str
    taken: bool = False


def take_issues(club: WorkingCopy, now: datetime) -> list[Issue]:
    """Copies each sound one's orders to the inbox. Returns the issues to answer once that has been pushed."""
    if not (club.branch and club.register.sealed):
        return []
    sittings, taken, refused = dict[str, Sitting](), list[Issue](), dict[str, Issue]()
    for listed in club.github.every("issues?state=open&direction=asc"):
        author, body = (listed["user"] or {}).get("login", ""), listed.get("body") or ""
        if "pull_request" in listed or author == BOT:
            continue
        orders = _orders_in(body)
        filed = sum(_file(club, sittings, fields, now) for fields in orders)
        if filed:
            rest = f"\n\n{len(orders) - filed} of its {len(orders)} orders could not be taken. {_UNSOUND}"
            taken.append(Issue(listed["number"], author, body, _TAKEN + (rest if filed < len(orders) else ""), True))
        elif orders or _ORDERS_TITLE.match(listed["title"]) or re.search(r"(?im)^\W*orders? ?:", body):
            refused.setdefault(author, Issue(listed["number"], author, body, _why_not(club, body)))
    return taken + list(refused.values())[:MOST_REFUSALS]


def _why_not(club: Club, body: str) -> str:
    if not re.search(rf"(?i)sealed ?:|{codes.BEGINS}", body):
        return _CLEAR
    return f"This was not taken. {_UNSOUND}" if club.settings.accept_orders else _NOT_BY_ISSUE


def _file(club: Club, sittings: dict[str, Sitting], fields: Fields | Refusal, now: datetime) -> bool:
    """Whether the order is now in the inbox."""
    try:
        name, text = _as_filed(club, sittings, fields, now)
    except Refusal:
        return False
    path = club.inbox / name
    if club.settings.accept_orders and not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
    return path.exists()


def _orders_in(body: str) -> list[Fields | Refusal]:
    """As the order page fills them in, or as a code that was pasted."""
    text = clean(body[:SIZE_LIMIT])
    files = [data or b"" for _, _, data in codes.codes_in(text)]
    files += [block.encode() for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", text) if "sealed" in block]
    return [arrival.content for data in files for arrival in inbox.arrivals_in("", data)]


def _as_filed(club: Club, sittings: dict[str, Sitting], fields: Fields | Refusal, now: datetime) -> tuple[str, str]:
    """Nothing of the issue is kept but the seal, which names the file, so that sending it twice files it once."""
    if isinstance(fields, Refusal) or not fields.keys() >= {"race", "sealed"}:
        raise Refusal("it is not a sealed order.")
    name = club.race_name(fields["race"].text())
    if name not in sittings:
        sittings[name] = Sitting(club, checked(club.race(name)), now)
    letter, sealed = open_letter(sittings[name], fields, now), seals.decode(fields["sealed"].text())
    if letter.by_gm:
        raise Refusal("the GM's orders do not come by issue.")
    runner = str(sittings[name].race.holders()[letter.lane].member)
    text = order_file(race=name, turn=letter.turn, runner=runner, sealed=seals.encode(sealed))
    return f"{name}/issue-{hashlib.sha256(sealed).hexdigest()[:16]}.yaml", text


def answer(github: GitHub, issue: Issue) -> None:
    """One that has been edited since it was read is left open, for the next run to read again."""
    path, marker = (
        f"issues/{issue.number}",
        f"<!-- finishpost {hashlib.sha256(issue.body.encode()).hexdigest()[:16]} -->",
    )
    try:
        now = github.call("GET", path)
        if (now.get("body") or "") != issue.body:
            return
        if not (now["comments"] and marked(github.every(f"{path}/comments"), marker)):
            github.call("POST", f"{path}/comments", {"body": f"{issue.answer}\n\n{marker}"})
        github.call("PATCH", path, {"state": "closed", "state_reason": "completed" if issue.taken else "not_planned"})
    except GitHubFailed as failure:
        if failure.status not in (404, 410):  # It was deleted, and its orders are safe.
            raise
