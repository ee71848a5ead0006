"""The bulletin for the zine."""

from generator.club.race import Race
from generator.desk.parts import Action, Buttons, Item, Link, More, Page
from generator.desk.screens import screen
from generator.english import counted, listed
from generator.operations.publishing.bulletin import draft, issue_bulletin
from generator.operations.transaction import Transaction

_FORMAT_NAMES = {"docx": "Word", "text": "Plain text", "markdown": "Markdown", "html": "HTML"}


@screen("/bulletin")
def the_bulletin(tx: Transaction) -> Page:
    made, issued = draft(tx.club, tx.now), tx.club.register.bulletins.issued
    parts: list[Item] = list(made.cautions)
    if made.since:
        parts += [
            "Download it for your zine. Once it has gone out, say so below, and the next one starts from here.",
            _downloads(""),
            More("Read it here", made.blocks),
        ]
    else:
        parts.append("Nothing has happened since the last bulletin.")
    if issued:
        parts.append(More(f"Bulletin {issued}, which has gone out", [_downloads("?last=1")]))
    if not made.since:
        return Page("The bulletin", parts)
    if tx.club.settings.zine:
        parts.append("The site shows these turns only after that.")
    facts = {f"The news of {race.settings.title}": _news_so_far(race) for race in made.races}
    action = Action("It has gone out", lambda tx, _: issue_bulletin(tx), "/publish", facts)
    return Page(f"Bulletin {issued + 1}", parts, action)


def _news_so_far(race: Race) -> str:
    return listed(
        [
            counted(len(race.turns), "turn"),
            counted(len(race.notices), "notice"),
            counted(len(race.statements()), "statement"),
        ]
    )


def _downloads(query: str) -> Buttons:
    return Buttons([Link(name, f"/bulletin/{kind}{query}", style="download") for kind, name in _FORMAT_NAMES.items()])
