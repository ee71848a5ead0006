"""The GM's issue, which the referee keeps up to date: reading its ticks, and writing it without losing one."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from generator.github.api import GitHub
from generator.github.posts import Issue, comment_once, digest, last_edit, our_closed_issues, read_again, with_marker
from generator.github.writers import Writers

TITLE = "The GM's issue"
LONGEST = 60_000
"""GitHub takes 65,536 characters. The rest is for ticks that are carried over."""

_MARKER = "for the GM"
_TICKED = re.compile(r"(?m)^- \[[xX]\] .*<!-- tick ([\w .@=,-]+) -->")
_TOLD = re.compile(r"<!-- told (\d+)((?: \w+)*) -->")


def box(label: str, tick: str) -> str:
    """`tick` says what the box does, and the facts that it was drawn from."""
    return f"- [ ] {label} <!-- tick {tick} -->"


def _ticked(body: str) -> dict[str, str]:
    return {line[1]: line[0] for line in _TICKED.finditer(body)}


@dataclass
class GMsIssue:
    github: GitHub
    writers: Writers
    issue: Issue | None

    @classmethod
    def find(cls, github: GitHub, writers: Writers, open_issues: Iterable[Issue]) -> "GMsIssue":
        found = next((one for one in open_issues if one.marker == _MARKER), None)
        found = found or next((one for one in our_closed_issues(github) if one.marker == _MARKER), None)
        return cls(github, writers, found)

    @property
    def was_closed(self) -> bool:
        return self.issue is not None and not self.issue.is_open

    def ticks(self) -> tuple[list[str], bool]:
        """The boxes that are ticked, and whether it was a writer who ticked them."""
        if not (self.issue and _ticked(self.issue.body)):
            return [], True
        edit = last_edit(self.github, self.issue.number)
        return list(_ticked(edit.body)), self.writers.stand_behind(edit)

    def write(self, page: str, needs: Sequence[str], news: Sequence[str], handled: Collection[str]) -> None:
        """An edit notifies nobody, so `news`, and each of `needs` when it first arises, is said in a comment."""
        if self.issue is None:
            made = self.github.call("POST", "issues", {"title": TITLE, "body": with_marker(page, _MARKER)})
            self.issue = Issue.of(made)
        told = _TOLD.search(self.issue.body)
        count, keys = (int(told[1]), told[2].split()) if told else (0, [])
        if fresh := [*news, *(need for need in needs if digest(need) not in keys)]:
            owner = self.github.about["owner"]["login"]
            comment_once(self.github, self.issue, f"@{owner} " + "\n\n".join(fresh), f"told {count} {digest(fresh)}")
            count += 1
        ending = with_marker(f"\n\n<!-- told {' '.join([str(count), *map(digest, needs)])} -->", _MARKER)
        if page + ending != self.issue.body or self.was_closed:
            self._replace(self.issue.number, page, ending, handled)

    def _replace(self, number: int, page: str, ending: str, handled: Collection[str]) -> None:
        """GitHub has no conditional update, so the issue is read at the last moment, and new ticks are carried over."""
        if (now := read_again(self.github, number)) is None:
            return
        if _ticked(now.body).keys() - set(handled):
            edit = last_edit(self.github, number)
            for tick, line in _ticked(edit.body).items() if self.writers.stand_behind(edit) else ():
                if tick not in handled:
                    page = _with_tick(page, tick, line)
        if page + ending != now.body or not now.is_open:
            self.github.call("PATCH", f"issues/{number}", {"title": TITLE, "body": page + ending, "state": "open"})


def _with_tick(page: str, tick: str, line: str) -> str:
    ticked, found = re.subn(rf"(?m)^- \[ \] (?=.*<!-- tick {re.escape(tick)} -->)", "- [x] ", page)
    return ticked if found else f"{line}\n\n{page}"
