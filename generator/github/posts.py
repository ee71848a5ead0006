"""Issues and comments: reading them as data, and writing to them once."""

import hashlib
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from generator.club.club import Account
from generator.club.clubfile import ADDRESS
from generator.github.api import PAGE, GitHub, GitHubFailed, api
from generator.parsing.text import one_line

BOT = "github-actions[bot]"
_MARKER = re.compile(r"<!-- finishpost ([^<>]*) -->\s*\Z")
_LAST_EDIT = """query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { body lastEditedAt editor { __typename login } } }
}"""


@dataclass(frozen=True)
class Author:
    account: Account
    is_insider: bool = False
    """GitHub's own label says so. It decides who is looked at first, and never who is obeyed."""

    @classmethod
    def of(cls, listed: Any) -> "Author":
        user = listed["user"] or {"id": 0, "login": "ghost"}
        label = listed.get("author_association")
        return cls(Account(user["id"], user["login"]), label in ("OWNER", "MEMBER", "COLLABORATOR"))


@dataclass(frozen=True)
class Issue:
    number: int
    title: str
    body: str
    author: Author
    opened: datetime
    changed: datetime
    """Its text is no newer than this."""
    comments: int
    is_open: bool

    @classmethod
    def of(cls, listed: Any) -> "Issue":
        return cls(
            number=listed["number"],
            title=listed["title"],
            body=_plain_ends(listed.get("body")),
            author=Author.of(listed),
            opened=datetime.fromisoformat(listed["created_at"]),
            changed=datetime.fromisoformat(listed["updated_at"]),
            comments=listed["comments"],
            is_open=listed["state"] == "open",
        )

    @property
    def is_ours(self) -> bool:
        return self.author.account.login == BOT

    @property
    def marker(self) -> str | None:
        """Anyone can write a marker, so only the referee's own count."""
        return _marker_in(self.body) if self.is_ours else None


@dataclass(frozen=True)
class Edit:
    """An issue's text as it is now, with who last changed it and when. Both are None if nobody has."""

    body: str
    editor: str | None
    at: datetime | None


def _plain_ends(body: str | None) -> str:
    return (body or "").replace("\r\n", "\n")


def _marker_in(body: str) -> str | None:
    found = _MARKER.search(body)
    return found[1] if found else None


def with_marker(text: str, marker: str) -> str:
    return f"{text}\n\n<!-- finishpost {marker} -->"


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def as_markdown(text: str) -> str:
    """People's words on one line, where they can be no box, link, mention or e-mail address."""
    line = ADDRESS.sub("(an address)", one_line(text))
    parts = re.split(r"(`\w[\w :=.-]{0,40}`)", line)
    parts[::2] = [re.sub(r"[\\`*_\[\]~|$]|^[-+#=]|(?<=\d)[.)](?= )", r"\\\g<0>", part) for part in parts[::2]]
    escaped = "".join(parts).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # GitHub finds mentions and links after it has read the Markdown, so only a space of no width stops those.
    return re.sub(r"(?i)@|:(?=//)|www(?=\.)|(?<=\w)#", r"\g<0>&#8203;", escaped)


def listed_issues(github: GitHub, query: str) -> list[Issue]:
    """The oldest first, and without pull requests."""
    if not github.about["has_issues"]:
        return []
    return [Issue.of(one) for one in github.every(f"issues?{query}&direction=asc") if "pull_request" not in one]


def our_closed_issues(github: GitHub, since: str = "") -> list[Issue]:
    return listed_issues(github, "state=closed&creator=github-actions%5Bbot%5D" + (f"&since={since}" if since else ""))


def read_again(github: GitHub, number: int) -> Issue | None:
    """None if it has been deleted."""
    try:
        return Issue.of(github.call("GET", f"issues/{number}"))
    except GitHubFailed as failure:
        if failure.status in (404, 410):
            return None
        raise


def last_edit(github: GitHub, number: int) -> Edit:
    """Only GitHub's GraphQL API says who edited an issue."""
    owner, name = github.about["full_name"].split("/")
    asked = {"query": _LAST_EDIT, "variables": {"owner": owner, "name": name, "number": number}}
    found = api("POST", "graphql", asked)["data"]["repository"]["issue"]
    if not found["lastEditedAt"]:
        return Edit(_plain_ends(found["body"]), None, None)
    editor = found["editor"] or {"__typename": "User", "login": "ghost"}
    login = editor["login"] + ("[bot]" if editor["__typename"] == "Bot" else "")
    return Edit(_plain_ends(found["body"]), login, datetime.fromisoformat(found["lastEditedAt"]))


def markers_on(github: GitHub, number: int, comments: int | None = None) -> list[str]:
    """The markers of the referee's comments, oldest first. Given a count, only the last page of them is read."""
    path = f"issues/{number}/comments"
    if comments is None:
        posts = github.every(path)
    else:
        posts = github.call("GET", f"{path}?per_page={PAGE}&page={(comments - 1) // PAGE + 1}") if comments else []
    ours = (post["body"] or "" for post in posts if (post["user"] or {}).get("login") == BOT)
    return [marker for marker in map(_marker_in, ours) if marker]


def comment(github: GitHub, number: int, text: str, marker: str) -> None:
    try:
        github.call("POST", f"issues/{number}/comments", {"body": with_marker(text, marker)})
    except GitHubFailed as failure:
        if "locked" not in failure.reason:  # Whoever locked it wants no comments.
            raise


def comment_once(github: GitHub, issue: Issue, text: str, marker: str) -> None:
    """A run that died after saying this is followed by one that does not say it again."""
    if markers_on(github, issue.number, issue.comments)[-1:] != [marker]:
        comment(github, issue.number, text, marker)


def close(github: GitHub, number: int, *, done: bool) -> None:
    github.call(
        "PATCH", f"issues/{number}", {"state": "closed", "state_reason": "completed" if done else "not_planned"}
    )
