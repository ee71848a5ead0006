"""Orders by e-mail, seals and personal links."""

import sys
from pathlib import Path

import click

from generator.cli import player
from generator.cli.common import PATH, change, club_option, look, now, out_option
from generator.cli.output import deliver, require_private_terminal, say, warn
from generator.gm import going_sealed, personal_links, receiving
from generator.mail import mailtext, message
from generator.post.links import Link
from generator.typed import textfile
from generator.typed.refusal import Refusal


@click.command()
@click.argument("file", required=False, type=PATH)
@click.option("--race", help="For an order that does not name its race.")
@click.option("--anyway", is_flag=True, help="Take in an order that was refused as doubtful.")
@club_option
def receive(file: Path | None, race: str | None, anyway: bool) -> None:
    """Take in the orders in a saved e-mail (.eml or plain text). Without FILE, paste the e-mail in."""
    require_private_terminal()
    label = str(file or "the e-mail")
    if file is None and sys.stdin.isatty():
        warn("Paste the e-mail. Then, on a new line, press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    data = (
        textfile.read_bytes(file, label, message.SIZE_LIMIT) if file else sys.stdin.buffer.read(message.SIZE_LIMIT + 1)
    )
    if len(data) > message.SIZE_LIMIT:
        raise Refusal("is larger than the limit of 1,024 KiB. Paste just the order.", label)
    found = message.read_mail(data, label)
    change(lambda tx: receiving.receive(tx, found, label, race, anyway=anyway))


@click.command()
@click.argument("member", required=False)
@club_option
def links(member: str | None) -> None:
    """Print MEMBER's personal link, or everyone's. A link lasts until it is revoked."""
    require_private_terminal()
    look(lambda tx: personal_links.personal_links(tx, member))


@click.command()
@click.argument("member")
@club_option
def revoke(member: str) -> None:
    """Revoke MEMBER's personal link, void the unresolved orders sealed with it, and print a new one."""
    require_private_terminal()
    change(lambda tx: personal_links.revoke(tx, member))


@click.command("go-sealed")
@club_option
def go_sealed() -> None:
    """Turn a plain club into a sealed one, for good. Orders that are waiting are sealed, and still count."""
    require_private_terminal()
    change(going_sealed.go_sealed)


@click.command()
@click.argument("race", required=False)
@click.argument("words", nargs=-1)
@click.option("--link", required=True, envvar="FINISHPOST_LINK", show_envvar=True, help="Your personal link.")
@click.option("--press", default="", help="Published with the turn.")
@click.option("--email", "as_code", is_flag=True, help="Print it as a code that survives e-mail.")
@out_option
def seal(race: str | None, words: list[str], link: str, press: str, as_code: bool, out: Path | None) -> None:
    """Seal an order for the open turn of RACE. With no order, show your races, hands and legal orders.

    \b
    finishpost seal --link "LINK" winter-1500 Overtake 2
    """
    mine = Link.read(link)
    page = player.fetch_page(mine)
    if not (race and words):
        say(player.overview(page, mine))
        return
    sealed = player.seal(page, mine, race, " ".join(words), press, now())
    warn(f"{sealed.understood} It is sealed, but not yet sent.")
    deliver(mailtext.code_for(sealed.text) + "\n" if as_code else sealed.text, out)
    if sealed.pull_request and not as_code:
        warn(f"To send it as {sealed.path}, open this and propose the file:\n{sealed.pull_request}")
    else:
        warn(f"Send it to the GM{f' at {sealed.email}' if sealed.email else ''}.")
