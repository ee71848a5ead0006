"""Making sure that the history which set-up is about to push holds no secret."""

from generator.club.club import Club
from generator.disciplines import discipline_of, has_gone_by, read_turn, turn_number
from generator.github.git import Git
from generator.keys import clubkey
from generator.orders import inbox
from generator.orders.orderfile import Fields
from generator.parsing.text import fold, one_line
from generator.refusal import Refusal

_WAY_OUT = "Copy the club, less .git, to a new folder, and set that up."


def refuse_secrets_in_history(club: Club, git: Git, on_github: str | None) -> None:
    """An order that GitHub has already, or whose turn has been published, is no secret."""
    if git.run("log", "-1", "--format=%h", "--", f"{clubkey.FILE}*"):
        raise Refusal(f"git's history here holds the club's key. {_WAY_OUT}")
    unpushed = ["HEAD", *(["--not", on_github] if on_github else [])]
    changes = git.names(
        "log", "--raw", "-z", "--format=", "--no-abbrev", "--no-renames", "--diff-filter=AM", *unpushed, "--", "orders"
    )
    blobs = git.blobs([about.split()[3] for about in changes[::2]])
    for path, data in zip(changes[1::2], blobs, strict=True):
        is_typed = not (inbox.is_ignored(path.rpartition("/")[2]) or inbox.is_sealed(data))
        if is_typed and any(_is_secret(club, path, one.content) for one in inbox.arrivals_in(path, data)):
            raise Refusal(
                f"is in git's history here, and may be an order that is still secret. {_WAY_OUT}", one_line(path)
            )


def _is_secret(club: Club, path: str, fields: Fields | Refusal) -> bool:
    """A file that cannot be read may be an order for any race that is running."""
    named = fold(fields["race"].text()) if isinstance(fields, dict) and "race" in fields else None
    name, running = path.split("/")[1] if path.count("/") > 1 else named, list(club.running())
    if name not in running:
        return bool(running) and name not in club.race_names()
    if isinstance(fields, Refusal):
        return True
    try:
        race = club.race(str(name))
        turn = read_turn(discipline_of(race), fields["turn"].text())
    except Refusal:
        return True
    number = turn_number(race, turn)
    return not has_gone_by(race, turn) or any(record.sealed for record in race.turns if record.turn == number)
