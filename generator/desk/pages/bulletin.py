"""The bulletin for the zine."""

from flask import request
from msgspec import structs
from werkzeug import Response

from generator.club.bulletinfile import Bulletin, downloads
from generator.club.bulletins import Mark
from generator.club.club import Club
from generator.desk.pages.downloads import ENDINGS, download
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, More, Option, Page, at
from generator.desk.screens import screen, screens
from generator.desk.state import the_desk
from generator.english import counted, listed
from generator.operations.publishing import bulletin as bulletins
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.parsing.dates import day_in_full, in_full
from generator.parsing.text import slug
from generator.refusal import Refusal
from generator.reports.notices import notices_of

_FORMAT_NAMES = {"docx": "Word", "text": "Plain text", "markdown": "Markdown", "html": "HTML"}
_PAST = Link("Bulletins that have gone out", "/bulletins")


@screen("/bulletin")
def next_page(tx: Transaction) -> Page:
    club, now = tx.club, bulletins.next_bulletin(tx.club, tx.now)
    (blocks, cautions), taken = bulletins.laid_out(club, now), downloads(club)
    past: list[Item] = [Buttons([_PAST])] if now.number > 1 else []
    if not now.since:
        return Page("The bulletin", [*cautions, "Nothing has happened since the last bulletin.", *past])
    in_doubt = any(one.news != now.news for one in taken)

    def gone_out(tx: Transaction, answers: Answers) -> list[Outcome]:
        chosen = [one for one in taken if not in_doubt or _choice(taken, one) == answers["which"]]
        read_here = bulletins.next_bulletin(tx.club, tx.now, answers["issue"] or "", answers["opening"] or "")
        if chosen:
            return _issue_download(tx, chosen[0], taken[-1], read_here)
        return bulletins.issue_bulletin(tx, read_here)

    latest, stress = taken[-1] if taken else now, "If you like. Put *stars* round words to stress them."
    parts: list[Item] = [
        *cautions,
        Field("issue", "The zine's issue number", value=latest.issue, hint=_last_issue(club)),
        Field("opening", "Your opening paragraph", "textarea", latest.opening, stress),
        "Download it for your zine:",
        Buttons([Link(name, f"/bulletin/{kind}", style="send for") for kind, name in _FORMAT_NAMES.items()]),
        More("Read it here", blocks),
        *past,
    ]
    if in_doubt:
        parts.append(_which(club, taken, now))
    else:
        waits = " The site shows these turns only after that." if club.settings.zine else ""
        parts.append(f"Once it has gone out, say so here, and the next one starts from there.{waits}")
    facts = {f"The news of {title}": news for title, news in _news(club, now).items()}
    facts["The number of turns played"] = str(sum(now.marks[race].records for race in now.since))
    if in_doubt:
        facts["The number of your downloads"] = str(len(taken))
    return Page(f"Bulletin {now.number}", parts, Action("It has gone out", gone_out, "/publish", facts))


def _issue_download(tx: Transaction, chosen: Bulletin, latest: Bulletin, typed: Bulletin) -> list[Outcome]:
    """The page offers the `latest` download's number and opening, so only other words are the GM's change."""
    issue = chosen.issue if typed.issue in ("", latest.issue) else typed.issue
    opening = chosen.opening if typed.opening in ("", latest.opening) else typed.opening
    outcomes = bulletins.issue_bulletin(tx, structs.replace(chosen, issue=issue, opening=opening))
    differences = {"issue number": issue != chosen.issue, "opening": opening != chosen.opening}
    if changed := [what for what, differs in differences.items() if differs]:
        again = f'To get one that has, choose "{_PAST.label}".'
        outcomes.append(said(f"The file that you downloaded does not have your new {listed(changed)}. {again}"))
    return outcomes


def _choice(taken: list[Bulletin], one: Bulletin) -> str:
    """A tick that was made before another download is for none of them."""
    return f"{len(taken)} {one.at.isoformat()}"


def _which(club: Club, taken: list[Bulletin], now: Bulletin) -> Field:
    options = [
        Option(
            _choice(taken, one),
            f"Download {taken.index(one) + 1}, of {in_full(one.at, club.settings.zone)}",
            "It has all the news so far."
            if one.news == now.news
            else " ".join(f"{title}: {news}." for title, news in _news(club, one).items()),
        )
        for one in taken
    ]
    doubt = "You downloaded more than one." if len(taken) > 1 else "There has been news since you downloaded it."
    hint = f"{doubt} Whatever it does not have waits for the next bulletin. To print that now, download it again."
    chosen = options[0].value if len(options) == 1 else ""
    return Field("which", "Which one has gone out?", "radio", chosen, hint, options, required=True)


def _news(club: Club, bulletin: Bulletin) -> dict[str, str]:
    news = {}
    for whole in club.readable(bulletin.since)[0]:
        race, since = whole.as_marked(bulletin.marks[whole.name]), bulletin.since[whole.name] or Mark()
        told = [f"turn {record.turn}" for record in race.turns_since(since)]
        told += [] if told or bulletin.since[race.name] else ["the start list"]
        besides = {"notice": len(notices_of(race, since.notices)), "statement": len(race.statements(since.pieces))}
        told += [counted(count, kind) for kind, count in besides.items() if count]
        news[race.settings.title + (" (abandoned)" if race.abandoned else "")] = listed(told or ["your commentary"])
    return news


def _last_issue(club: Club) -> str:
    try:
        issue = bulletins.past_bulletin(club).issue
    except Refusal:
        issue = ""
    return f"The last was {issue}." if issue else "It goes in the heading. It can be left blank."


@screen("/bulletins")
def past_page(tx: Transaction) -> Page:
    parts: list[Item] = []
    for number in range(tx.club.register.bulletins.issued, 0, -1):
        try:
            one = bulletins.past_bulletin(tx.club, number)
        except Refusal as refusal:
            parts += [Caution(refusal)] if refusal.file else []
            continue
        issue = f", for issue {one.issue}" if one.issue else ""
        links = [
            Link(name, at(f"/bulletin/{kind}", number=number), style="download") for kind, name in _FORMAT_NAMES.items()
        ]
        parts += [
            f"Bulletin {number}{issue}, of {day_in_full(one.at.astimezone(tx.club.settings.zone))}:",
            Buttons(links),
        ]
    return Page(_PAST.label, parts or ["None has yet."], back=Link("The bulletin", "/bulletin"))


@screens.route("/bulletin/<any(docx, text, markdown, html):kind>", methods=["GET", "POST"])
def bulletin_file(kind: str) -> Response:
    tx, given = the_desk().look(), request.values
    if number := given.get("number", type=int):
        outcomes = bulletins.make_bulletin(tx, kind, one := bulletins.past_bulletin(tx.club, number))
    else:
        one = bulletins.next_bulletin(tx.club, tx.now, given.get("issue", "").strip(), given.get("opening", ""))
        outcomes = bulletins.download_bulletin(tx, kind, one)
    name = f"issue-{slug(one.issue)}" if slug(one.issue) else f"bulletin-{one.number}"
    return download(outcomes, f"{name}.{ENDINGS[kind]}")
