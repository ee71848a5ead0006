"""Announcing each turn on the race's GitHub issue, so that its subscribers get an e-mail.

GitHub's own copy says what has been announced, so a run that died after its push is made good by the next.
"""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from generator.club.club import Club
from generator.club.race import Race
from generator.disciplines.fit import checked
from generator.github.api import GitHub
from generator.meetings.public import public_meetings
from generator.refusal import Refusal
from generator.reports.formats import as_text
from generator.reports.story import story

BOT = "github-actions[bot]"
RECENT = timedelta(days=30)


def announce(club: Club, github: GitHub, now: datetime) -> int:
    """How many posts were made."""
    hidden = public_meetings(club).hidden
    races = [race for name in club.race_names() if name not in hidden and (race := _newsworthy(club, name, now))]
    if not races or not github.call("GET")["has_issues"]:
        return 0
    issues, posts = github.every("issues?state=all&creator=github-actions%5Bbot%5D"), 0
    for race in races:
        issue = marked(issues, _marker(race, 0, 1))
        if issue is None:
            body = "Subscribe to this issue to get an e-mail for each turn.\n\n" + _post(club, race, 0, 1)
            issue = github.call("POST", "issues", {"title": f"Race: {race.name}", "body": body})
            posts += 1
        path = f"issues/{issue['number']}/comments"
        comments = github.every(path)
        for record in race.turns:
            if record.closed != "import" and not marked(comments, _marker(race, record.turn, record.edition)):
                github.call("POST", path, {"body": _post(club, race, record.turn, record.edition)})
                posts += 1
        if race.abandoned and not marked(comments, marker := f"<!-- finishpost {race.start.id} abandoned -->"):
            github.call("POST", path, {"body": f"The GM has abandoned this race.\n\n{marker}"})
            posts += 1
    return posts


def _newsworthy(club: Club, name: str, now: datetime) -> Race | None:
    try:
        race = checked(club.race(name))
    except Refusal:
        return None  # `resolve` has said what is wrong with it.
    moments = [thing.at for thing in (race.latest, *race.notices) if thing.at]
    recent = not race.over or (moments and now - max(moments) < RECENT)
    return race.for_site() if recent and not race.settings.example else None


def _marker(race: Race, turn: int, edition: int) -> str:
    return f"<!-- finishpost {race.start.id} turn {turn} edition {edition} -->"


def marked(posts: list[Any], marker: str) -> Any:
    """Anyone can write a marker, so only the referee's own count."""
    ours = (post for post in posts if (post["user"] or {}).get("login") == BOT)
    return next((post for post in ours if (post["body"] or "").endswith(marker)), None)


def _post(club: Club, race: Race, turn: int, edition: int) -> str:
    """Players' names go in a code block, where they can mention nobody. Press is left out."""
    report = as_text(story(race, club.settings.zone, range(turn, turn + 1), press=False))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", report))])
    address = club.settings.address
    link = f"{address}races/{race.name}/index.html#turn-{turn}\n\n" if address else ""
    return f"{link}{fence}text\n{report}{fence}\n\n{_marker(race, turn, edition)}"


def tell_the_gm(github: GitHub, news: Mapping[str, str]) -> None:
    """Each text once, by its key, on an issue of the GM's own. The mention reaches one who is not watching."""
    if not news:
        return
    owner, own = github.repository.partition("/")[0], "<!-- finishpost for the GM -->"
    issue = marked(github.every("issues?state=all&creator=github-actions%5Bbot%5D"), own)
    about = f"The referee writes here when something waits for you.\n\n{own}"
    path = (
        f"issues/{(issue or github.call('POST', 'issues', {'title': 'For the GM', 'body': about}))['number']}/comments"
    )
    comments = github.every(path)
    for key, text in news.items():
        if not marked(comments, marker := f"<!-- finishpost {key} -->"):
            github.call("POST", path, {"body": f"@{owner} {text}\n\n{marker}"})
