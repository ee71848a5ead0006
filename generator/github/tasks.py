"""Tasks: the issues in which a GM gives a command. Those that are open are the queue.

The commit that does a task also notes it in the register, so a run that dies before its answer does not do it twice.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from generator.github.api import GitHub
from generator.github.posts import (
    Edit,
    Issue,
    close,
    comment,
    comment_once,
    digest,
    last_edit,
    markers_on,
    read_again,
)
from generator.github.writers import Writers

State = Literal["new", "previewed", "ticked", "refused", "done"]

_PREVIEW = "<!-- finishpost preview -->"
_GO_AHEAD = re.compile(r"(?m)^- \[([ xX])\] .*<!-- go ahead (\w+) (\w+) -->")
_TASK_LINE = re.compile(r"(?im)^[^\w\n]*+task[^\w\n:：]*+[:：]")
_SLIP = re.compile(r"(?i)(?:(?:tasks|taks|tsak|tak|tas|ask) ?[:：]|task [-=–]?) *[\w -]{3,20}\n\s*[\w -]+[:：]")
_EDITED_SINCE = "The edit that you made to it since was not read. To do something more, send a new task."


def without_comments(body: str) -> str:
    """What the GM typed, line for line, less the help that the link put there and any preview."""
    typed = body.partition(_PREVIEW)[0]
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda hidden: "\n" * hidden[0].count("\n"), typed).rstrip()


def is_task(issue: Issue) -> bool:
    """One with a slip in the word, or with that line for its title, must be answered too."""
    text = without_comments(issue.body)
    is_titled = _TASK_LINE.match(issue.title) and re.search(r"(?im)^[^\w\n]*+(?:race|meeting|name) ?[:：]", text)
    return not issue.is_ours and bool(_TASK_LINE.search(text) or _SLIP.match(text.lstrip()) or is_titled)


@dataclass(frozen=True)
class Task:
    issue: Issue
    edit: Edit
    markers: tuple[str, ...]
    """Those of the referee's answers so far."""
    done_as: str | None
    """The digest of the text that was done, if any was."""

    @property
    def number(self) -> int:
        return self.issue.number

    @property
    def text(self) -> str:
        return without_comments(self.edit.body)

    @property
    def receipt(self) -> str:
        """What the register keeps of it once it is done."""
        return f"task {self.number} {digest(self.text)}"

    @property
    def state(self) -> State:
        if self.done_as:
            return "done"
        if self.markers and self.markers[-1].startswith(self._refused):
            return "refused"
        box = _GO_AHEAD.search(self.edit.body.partition(_PREVIEW)[2])
        if box and box[2] == digest(self.text):
            return "previewed" if box[1] == " " else "ticked"
        return "new"

    @property
    def _refused(self) -> str:
        return f"refused {digest(self.edit.body, self.edit.at)}"

    def was_ticked_for(self, facts: str) -> bool:
        return self.state == "ticked" and f" {facts} -->" in self.edit.body

    def refuse(self, github: GitHub, answer: str) -> None:
        """It stays open, and is tried again when it is edited."""
        if read_again(github, self.number):
            comment_once(github, self.issue, answer, f"{self._refused} {digest(answer)}")

    def preview(self, github: GitHub, shown: str, facts: str, note: str) -> None:
        """An edit that was made meanwhile is left as it is, for the next run to read."""
        now = read_again(github, self.number)
        if now is None or now.body != self.edit.body:
            return
        comment_once(github, now, note, f"previewed {digest(self.text, facts)}")
        box = f"- [ ] **Go ahead** <!-- go ahead {digest(self.text)} {facts} -->"
        typed = self.edit.body.partition(_PREVIEW)[0].rstrip()
        if (now := read_again(github, self.number)) and now.body == self.edit.body:
            github.call("PATCH", f"issues/{self.number}", {"body": f"{typed}\n\n{_PREVIEW}\n\n{shown}\n\n{box}"})

    def finish(self, github: GitHub, answer: str) -> None:
        """Answer a task that is done, and close it."""
        if (now := read_again(github, self.number)) is None:
            return
        done_as, reads = self.done_as or digest(self.text), digest(without_comments(now.body))
        if (marker := f"done {done_as} {reads}") not in self.markers:
            comment(github, self.number, answer if reads == done_as else f"{answer}\n\n{_EDITED_SINCE}", marker)
        close(github, self.number, done=True)


def open_tasks(github: GitHub, issues: Iterable[Issue], writers: Writers, receipts: Collection[str]) -> list[Task]:
    """The writers' tasks, oldest first. A stranger's is answered with the other issues."""
    tasks = []
    for issue in filter(is_task, issues):
        if writers.can_ask_about(issue.author) and writers.include(issue.author.account.login):
            markers = tuple(markers_on(github, issue.number, issue.comments))
            done = [one.split()[2] for one in receipts if one.startswith(f"task {issue.number} ")]
            done += [one.split()[1] for one in markers if one.startswith("done ")]
            tasks.append(Task(issue, last_edit(github, issue.number), markers, next(iter(done), None)))
    return tasks
