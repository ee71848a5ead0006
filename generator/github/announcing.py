"""Announcing each turn on the race's GitHub issue, so that its subscribers get an e-mail.

GitHub's own copy says what has been announced, so a run that died after its push is made good by the next.
"""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from generator.club.club import Club
from generator.club.race import Race
from generator.disciplines.fit import checked
from generator.github.api import GitHub
from generator.github.posts import Issue, comment, markers_on, our_closed_issues, with_marker
from generator.meetings.public import public_meetings
from generator.refusal import Refusal
from generator.reports.formats import as_text
from generator.reports.story import story

RECENT = timedelta(days=30)
_MOST_CLOSED = 10


def announce(club: Club, github: GitHub, open_issues: Sequence[Issue], now: datetime) -> int:
    """Returns how many posts were made. A race's issue is closed at its end, so that the open ones stay few."""
    if not github.about["has_issues"]:
        return 0
    hidden = public_meetings(club).hidden
    races = [race for name in club.race_names() if name not in hidden and (race := _newsworthy(club, name, now))]
    issues = {issue.marker: issue for issue in open_issues}
    if starts := [race.start.at or now for race in races if _marker(race, 0, 1) not in issues]:
        since = f"{min(starts).astimezone(UTC) - timedelta(days=1):%Y-%m-%dT%H:%M:%SZ}"
        issues = {issue.marker: issue for issue in our_closed_issues(github, since)} | issues
    posts = sum(_announce(club, github, race, issues.get(_marker(race, 0, 1))) for race in races)
    current = {*hidden, *club.running(), *(race.name for race in races)}
    old = [
        one for one in open_issues if one.is_ours and one.title.startswith("Race: ") and one.title[6:] not in current
    ]
    for issue in old[:_MOST_CLOSED]:
        github.call("PATCH", f"issues/{issue.number}", {"state": "closed"})
    return posts


def _announce(club: Club, github: GitHub, race: Race, issue: Issue | None) -> int:
    ended = f"<!-- ended after {len(race.records)} records{', abandoned' if race.abandoned else ''} -->\n"
    if issue and race.over and issue.body.startswith(ended):
        return 0
    posts = 0
    if issue is None:
        body = with_marker(
            f"Subscribe to this issue to get an e-mail for each turn.\n\n{_post(club, race, 0)}", _marker(race, 0, 1)
        )
        issue, posts = Issue.of(github.call("POST", "issues", {"title": f"Race: {race.name}", "body": body})), 1
    told = markers_on(github, issue.number) if issue.comments else []
    for record in race.turns:
        if record.closed != "import" and (marker := _marker(race, record.turn, record.edition)) not in told:
            comment(github, issue.number, _post(club, race, record.turn), marker)
            posts += 1
    if race.abandoned and (marker := f"{race.start.id} abandoned") not in told:
        comment(github, issue.number, "The GM has abandoned this race.", marker)
        posts += 1
    if race.over or not issue.is_open:
        body = (ended if race.over else "") + re.sub(r"\A<!-- ended .* -->\n", "", issue.body)
        github.call("PATCH", f"issues/{issue.number}", {"state": "closed" if race.over else "open", "body": body})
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
    return f"{race.start.id} turn {turn} edition {edition}"


def _post(club: Club, race: Race, turn: int) -> str:
    """Players' names go in a code block, where they can mention nobody. Press is left out."""
    report = as_text(story(race, club.settings.zone, range(turn, turn + 1), press=False))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", report))])
    address = club.settings.address
    link = f"{address}races/{race.name}/index.html#turn-{turn}\n\n" if address else ""
    return f"{link}{fence}text\n{report}{fence}"
