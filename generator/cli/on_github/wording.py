"""Outcomes as Markdown, with each way out as something to tap on GitHub."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from generator.cli.on_github.forms import filled_in
from generator.cli.on_github.offers import OFFERS
from generator.github.posts import as_markdown
from generator.outcomes import Outcome, Words, refused
from generator.refusal import Refusal, Remedy

_ON_A_COMPUTER = "That needs finishpost on a computer."


@dataclass(frozen=True)
class Wording:
    repository: str
    site: str | None
    with_help: bool = True

    def link(self, label: str, page: str) -> str:
        return f"[{label}](https://github.com/{self.repository}/{page})"

    def site_link(self, label: str, page: str = "") -> str:
        return f"[{label}]({self.site}{page})" if self.site else label

    @property
    def key_page(self) -> str:
        return self.site_link("the key page", "gm/index.html")

    def new_issue(self, label: str, title: str, body: str) -> str:
        return self.link(label, f"issues/new?{urlencode({'title': title, 'body': body}, quote_via=quote)}")

    def task(self, task: str, label: str = "", /, **values: object) -> str:
        """A link that opens the task, filled in as far as it can be."""
        about = values.get("race") or values.get("meeting") or values.get("turns")
        title = f"{OFFERS[task].title}: {about}" if about else OFFERS[task].title
        return self.new_issue(label or OFFERS[task].title, title, filled_in(task, values, with_help=self.with_help))

    def order(self, race: str, turn: object = "", runner: str = "") -> str:
        body = (
            f"race: {race}\nturn: {turn}\nrunner: {runner}\norder: \n\n"
            "<!-- Anyone can read this. To keep an order secret, send it with the player's link from the key page. -->"
        )
        return self.new_issue("Enter an order", f"Order: {race}", body)

    def of(self, outcome: Outcome) -> str:
        return self._joined(outcome.words())

    def of_refusal(self, refusal: Refusal) -> str:
        if refusal.line and not refusal.file:
            refusal = Refusal(f"Line {refusal.line}: {refusal.reason}", remedy=refusal.remedy)
        return self._joined(refused(refusal)) + self._where_to_edit(refusal)

    def _where_to_edit(self, refusal: Refusal) -> str:
        if not re.fullmatch(r"games/[^,]+\.ya?ml", refusal.file or "", re.IGNORECASE):
            return ""
        return f" {self.link('Edit the file', f'edit/main/{quote(str(refusal.file))}')}."

    def _joined(self, words: Words) -> str:
        parts = [f" {self.way_out(part)}" if isinstance(part, Remedy) else f"<br>{_sentence(part)}" for part in words]
        return "".join(parts).removeprefix("<br>").rstrip()

    def way_out(self, remedy: Remedy) -> str:
        race, turn, value = remedy.race, remedy.turn or "", remedy.value
        tasks: dict[str, tuple[str, dict[str, object]]] = {
            "start race": ("new", {}),
            "start from list": ("new", {"game": value}),
            "rename": ("rename", {"member": value}),
            "set address": ("set", {"setting": "address", "value": value}),
            "choose spoilers": ("set", {"setting": "public_spoilers", "value": "yes"}),
            "file account": ("member", {"name": value}),
            "forget race": ("forget", {"race": race}),
            "change entries": ("meeting enter", {"meeting": value}),
            "settle final": ("meeting settle", {"meeting": value}),
            "race for those out": ("meeting consolation", {"meeting": race, "event": value}),
            "close turn": ("close", {"turns": f"{race}={turn}"}),
            "reopen": ("reopen", {"race": race, "turn": turn}),
            "set rows": ("rows", {"race": race, "turn": turn}),
            "change ruling": ("rule", {"race": race, "ruling": value}),
            "hand over": ("handover", {"race": race, "runner": value}),
            "name standby": ("handover", {"race": race}),
            "resume": ("resume", {"race": race}),
            "release": ("release", {"race": race}),
        }
        if remedy.step in tasks:
            task, values = tasks[remedy.step]
            return f"{self.task(task, _LABELS.get(remedy.step, ''), **values)}."
        match remedy.step:
            case "enrol":
                return f"If this is someone new, add the line: enrol: {as_markdown(value)}"
            case "set npcs":
                return f"To do so, add the line `npc: {value}`."
            case "enter order":
                return f"{self.order(race)}."
            case "accept":
                return "You can accept it in the GM's issue."
            case "see log" | "open on github":
                return (
                    f"[{'Delete the file' if '/delete/' in value else 'Open that page'}](https://github.com/{value})."
                )
            case "see status" | "see hand":
                return f"A player's own link, from {self.key_page}, shows where they stand and why."
            case "list rulings":
                return f"{self.site_link('The rules', 'rules/index.html')} list them."
            case "see meeting":
                return f"{self.site_link('See the meeting', f'meetings/{value}/index.html')}."
            case "verify" | "report fault":
                return (
                    f"If a file was edited by hand, put it back from {self.link('the history', 'commits/main/games')}."
                )
            case "resolve" | "start added race" | "check github" | "publish" | "log in" | "log in again":
                return 'Then tick "Check again" in the GM\'s issue.'
            case "send links" | "move deadline" | "see races" | "close turns" | "close anyway" | "remind":
                return ""
        return _ON_A_COMPUTER


_LABELS = {"choose spoilers": "Allow it outright", "file account": "File the account", "set address": "Set it"}


def _sentence(line: str) -> str:
    """A line that starts with a name of a race or a file keeps its small letter."""
    text = line.strip()
    return as_markdown(text if re.match(r"\S*[:/.,\d-]", text) else text[:1].upper() + text[1:])
