"""Who the referee obeys. GitHub's API is asked, and nothing that an issue says of itself is believed."""

from urllib.parse import quote

from generator.github.api import GitHub
from generator.github.posts import BOT, Author, Edit

MOST_STRANGERS = 10
"""In one run, so that strangers cannot use up the referee's calls to GitHub."""


class Writers:
    """Those with write access. In a personal private repository every player has that, so it is the owner alone."""

    def __init__(self, github: GitHub) -> None:
        self.github = github
        self._asked: dict[str, bool] = {}

    def include(self, login: str) -> bool:
        about = self.github.about
        if login == about["owner"]["login"]:
            return True
        if about["private"] and about["owner"]["type"] == "User":
            return False
        if login not in self._asked:
            found = self.github.find(f"collaborators/{quote(login)}/permission")
            self._asked[login] = found is not None and found["permission"] in ("admin", "write")
        return self._asked[login]

    def can_ask_about(self, author: Author) -> bool:
        """Whoever cannot be asked about in this run waits for a later one."""
        strangers = sum(not is_writer for is_writer in self._asked.values())
        return author.is_insider or author.account.login in self._asked or strangers < MOST_STRANGERS

    def stand_behind(self, edit: Edit) -> bool:
        """Whether the last to change an issue, if anyone has, was a writer or the referee."""
        return edit.editor in (None, BOT) or self.include(str(edit.editor))
