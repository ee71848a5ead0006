"""Orders that come as GitHub issues. A seal proves its own sender, and a typed order needs an account on file."""

import hashlib
import re
from dataclasses import dataclass

from generator.club.club import Club
from generator.github.api import GitHub, GitHubFailed
from generator.github.posts import Author, Issue, as_markdown, close, comment_once, digest, last_edit, read_again
from generator.github.senders import Sender
from generator.github.tasks import is_task, without_comments
from generator.github.typed_orders import ANYONE_CAN_READ, Sittings, put_in_inbox, sealed_copies
from generator.github.workingcopy import WorkingCopy
from generator.github.writers import MOST_STRANGERS
from generator.keys import seals
from generator.orders import codes, inbox
from generator.orders.orderfile import SIZE_LIMIT, Fields, order_file
from generator.parsing.text import clean
from generator.referee.letters import open_letter
from generator.refusal import Refusal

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
_ANOTHER = "To send another, open a new issue. An edit here is not read."
_NOT_THE_GM = "Only the club's GM can send a task, so nothing was done."
_ORDERS_TITLE = re.compile(r"(?i)\W*(my )?orders?(\W*$| *:| +(from|for)\b)")
_ORDER_LINE = re.compile(r"(?im)^[^\w\n]*+orders? ?:")


@dataclass(frozen=True)
class Answer:
    issue: Issue
    text: str
    taken: bool = False


def take_issues(sittings: Sittings) -> list[Answer]:
    """Copies each sound one's orders to the inbox. Returns the answers to give once that has been pushed."""
    club, answers, strangers = sittings.club, list[Answer](), dict[int, Answer]()
    for issue in club.open_issues if club.branch else ():
        if is_task(issue):
            if _is_a_stranger(club, issue.author):
                strangers.setdefault(issue.author.account.id, Answer(issue, _NOT_THE_GM))
        elif not issue.is_ours and club.register.sealed and (answer := _take_orders(sittings, issue)):
            if answer.taken or _is_on_file(club, issue.author) or issue.author.is_insider:
                answers.append(answer)
            else:
                strangers.setdefault(issue.author.account.id, answer)
    return answers + list(strangers.values())[:MOST_STRANGERS]


def _is_on_file(club: Club, author: Author) -> bool:
    return any(account.id == author.account.id for account in club.register.accounts.values())


def _is_a_stranger(club: WorkingCopy, author: Author) -> bool | None:
    """None if GitHub cannot be asked about them in this run."""
    return not club.writers.include(author.account.login) if club.writers.can_ask_about(author) else None


def _take_orders(sittings: Sittings, issue: Issue) -> Answer | None:
    club, orders = sittings.club, _sealed_orders_in(issue.body)
    if filed := sum(_file(sittings, fields, issue) for fields in orders):
        rest = f"\n\n{len(orders) - filed} of its {len(orders)} orders could not be taken. {_UNSOUND}"
        return Answer(issue, _TAKEN + (rest if filed < len(orders) else ""), taken=True)
    if not (orders or _ORDERS_TITLE.match(issue.title) or _ORDER_LINE.search(issue.body)):
        return None
    if re.search(rf"(?i)sealed ?:|{codes.BEGINS}", issue.body):
        return Answer(issue, f"This was not taken. {_UNSOUND}" if club.settings.accept_orders else _NOT_BY_ISSUE)
    is_a_stranger = not _is_on_file(club, issue.author) and _is_a_stranger(club, issue.author)
    if is_a_stranger is None:
        return None
    return Answer(issue, _CLEAR) if is_a_stranger else _take_typed(sittings, issue)


def _take_typed(sittings: Sittings, issue: Issue) -> Answer | None:
    club, edit = sittings.club, last_edit(sittings.club.github, issue.number)
    if edit.body != issue.body:
        return None  # That edit has called the referee again.
    if edit.editor != issue.author.account.login and not club.writers.stand_behind(edit):
        return Answer(issue, "This was not taken, because someone else has edited it. Send it again.")
    sender = Sender(issue.author, min(edit.at or issue.opened, sittings.now))
    try:
        copies = sealed_copies(sittings, "", without_comments(issue.body).encode(), lambda: sender)
    except GitHubFailed:
        raise
    except Refusal as refusal:
        where = f"line {refusal.line}: " if refusal.line else ""
        return Answer(issue, f"This was not taken: {where}{as_markdown(refusal.reason)}\n\n{_ANOTHER}")
    put_in_inbox(club, copies, sender.came)
    return Answer(issue, f"{_TAKEN}\n\n{ANYONE_CAN_READ}", taken=True)


def _file(sittings: Sittings, fields: Fields | Refusal, issue: Issue) -> bool:
    """Whether the order is now in the inbox."""
    club = sittings.club
    try:
        name, text = _as_filed(sittings, fields)
    except Refusal:
        return False
    if club.settings.accept_orders and not (club.inbox / name).exists():
        put_in_inbox(club, {name: text.encode()}, min(issue.changed, sittings.now))
    return (club.inbox / name).exists()


def _sealed_orders_in(body: str) -> list[Fields | Refusal]:
    """As the order page fills them in, or as a code that was pasted."""
    text = clean(body[:SIZE_LIMIT])
    files = [data or b"" for _, _, data in codes.codes_in(text)]
    files += [block.encode() for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", text) if "sealed" in block]
    return [arrival.content for data in files for arrival in inbox.arrivals_in("", data)]


def _as_filed(sittings: Sittings, fields: Fields | Refusal) -> tuple[str, str]:
    """Nothing of the issue is kept but the seal, which names the file, so that sending it twice files it once."""
    if isinstance(fields, Refusal) or not fields.keys() >= {"race", "sealed"}:
        raise Refusal("it is not a sealed order.")
    name = sittings.club.race_name(fields["race"].text())
    letter, sealed = open_letter(sittings[name], fields, sittings.now), seals.decode(fields["sealed"].text())
    if letter.by_gm:
        raise Refusal("the GM's orders do not come by issue.")
    runner = str(sittings[name].race.holders()[letter.lane].member)
    text = order_file(race=name, turn=letter.turn, runner=runner, sealed=seals.encode(sealed))
    return f"{name}/issue-{hashlib.sha256(sealed).hexdigest()[:16]}.yaml", text


def give(github: GitHub, answer: Answer) -> None:
    """An issue that has been edited since it was read is left open, for the next run to read again."""
    now = read_again(github, answer.issue.number)
    if now and now.body == answer.issue.body:
        comment_once(github, now, answer.text, digest(now.body))
        close(github, now.number, done=answer.taken)
