"""Anyone can read a public repository's records, so no turn is played there that the site would keep back."""

from generator.club import clubfile
from generator.club.club import Club
from generator.club.race import Race
from generator.github.api import GitHub, GitHubFailed
from generator.meetings.public import public_meetings
from generator.refusal import Refusal, Remedy

CHOICES = {"show-at-once": ("zine", "no"), "allow": ("public_spoilers", "yes")}
_OUTRIGHT = "Or make the repository private, or allow it outright with the setting `public_spoilers`."
ZINE_IN_PUBLIC = Refusal(
    "the repository is public, so anyone could read each turn there before the zine has printed it. "
    f"Show turns at once, by setting `zine` to no. {_OUTRIGHT}",
    remedy=Remedy("choose spoilers"),
)


def spoiler_in(club: Club, github: GitHub, race: Race) -> Refusal | None:
    """Why that race's next turn must not be played, if it must not."""
    if club.settings.public_spoilers:
        return None
    in_a_meeting = any(race.name in meeting.races for meeting in club.meetings())
    is_held = race.held_at is not None or (in_a_meeting and race.name in public_meetings(club).hidden)
    if not (club.settings.zine or is_held) or not is_public(club, github):
        return None
    return ZINE_IN_PUBLIC if club.settings.zine else _held_in_public(race)


def _held_in_public(race: Race) -> Refusal:
    return Refusal(
        f"the site is holding {race.settings.title} back, and anyone could read its later turns in the public "
        f"repository. Release the hold first. {_OUTRIGHT}",
        remedy=Remedy("release", race.name) if race.held_at is not None else None,
    )


def refuse_a_zine_in_public(club: Club, github: GitHub) -> None:
    if club.settings.zine and not club.settings.public_spoilers and is_public(club, github):
        raise ZINE_IN_PUBLIC


def refuse_to_publish_spoilers(club: Club) -> None:
    """For a club that is to be sent to a public repository. What is there already cannot be made secret."""
    if club.settings.public_spoilers:
        return
    if club.settings.zine:
        raise ZINE_IN_PUBLIC
    for race in club.readable([] if club.register.github else club.held())[0]:
        if race.held_back:
            raise _held_in_public(race)


def choose(club: Club, choice: str) -> None:
    club.write_settings(clubfile.with_setting(club.settings_text, *CHOICES[choice]))


def is_public(club: Club, github: GitHub) -> bool:
    try:
        return not github.is_private()
    except GitHubFailed:
        # Only a private repository takes plain orders. Of any other, it is safer to think the worst.
        remote = club.register.github
        return not (remote and remote.takes_orders and not club.register.sealed)
