"""What the GM's issue says in a copy of the repository that is not yet a club."""

from generator.cli.on_github.page import check_again
from generator.cli.on_github.wording import Wording
from generator.github.api import GitHub
from generator.github.readiness import environment_fault, issues_fault, key_fault, pages_of


def setting_up(github: GitHub, wording: Wording, *, site_is_up: bool) -> tuple[str, list[str]]:
    """The page, and what the GM must be told of: the first step that is left."""
    pages, key = pages_of(github).fault, key_fault(github, None)
    guarding = [wording.of_refusal(fault) for fault in (environment_fault(github), key) if fault]
    site = f"{wording.site_link('The site')} is up." if site_is_up else "The site takes a minute or two to go up."
    steps = [
        ("Push it", True, "The referee is here."),
        ("Switch Pages on", not pages, f'{wording.of_refusal(pages)} Then tick "Check again".' if pages else site),
        ("Make a key", not key, f"Make one on {wording.key_page}, and save it. Nobody can make it again for you."),
        ("Give the key to the referee", not guarding, "\n\n   ".join(guarding) or "Only `main` can read it."),
        ("Start the club", False, f"Go back to {wording.key_page}. Its last button fills the task in for you."),
    ]
    lines = [f"{at}. {'✅ ' if done else ''}**{title}.** {how}" for at, (title, done, how) in enumerate(steps, 1)]
    number, title = next((at, title) for at, (title, done, _) in enumerate(steps, 1) if not done)
    no_issues = issues_fault(github)
    parts = [
        *([f"**First:** {wording.of_refusal(no_issues)}"] if no_issues else []),
        f"This repository can be your club, with nothing to install. **Next:** step {number}.",
        *lines,
        check_again(wording),
        "If you want no club here, close this issue. It will stay closed.",
    ]
    return "\n\n".join(parts), [f"The next step to your own club is step {number} above: {title}."]
