"""Seals and personal links."""

from pathlib import Path

import click

from generator.cli.common import change, club_option, look, now, out_option
from generator.cli.output import deliver, require_private_terminal, say, warn
from generator.keys.links import Link
from generator.operations.club import sealing
from generator.operations.people import personal_links
from generator.orders import codes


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
    """Revoke MEMBER's personal link, void the unresolved orders sealed with it, and make a new one."""
    require_private_terminal()
    change(lambda tx: personal_links.revoke(tx, member))


@click.command("go-sealed")
@club_option
def go_sealed() -> None:
    """Turn a plain club into a sealed one, for good. Orders that are waiting are sealed, and still count."""
    require_private_terminal()
    change(sealing.go_sealed)


@click.command()
@click.argument("race", required=False)
@click.argument("words", nargs=-1)
@click.option("--link", required=True, envvar="FINISHPOST_LINK", show_envvar=True, help="Your personal link.")
@click.option("--turn", help="A later turn's number or name, or `any` for a standing order.")
@click.option("--press", default="", help="Published with the turn.")
@click.option("--email", "as_code", is_flag=True, help="Print it as a code that survives e-mail.")
@out_option
def seal(
    race: str | None, words: list[str], link: str, turn: str | None, press: str, as_code: bool, out: Path | None
) -> None:
    """Seal an order or a plan for RACE. With no order, show your races, hands and legal orders.

    \b
    finishpost seal --link "LINK" winter-1500 Overtake 2
    """
    from generator.cli import seal_order

    mine = Link.read(link)
    page = seal_order.fetch_page(mine)
    if not (race and words):
        say(seal_order.overview(page, mine))
        return
    sealed = seal_order.seal(page, mine, race, " ".join(words), press, now(), turn)
    warn(f"{sealed.understood} It is sealed, but not yet sent.")
    deliver(codes.code_for(sealed.text) + "\n" if as_code else sealed.text, out)
    if sealed.on_github and not as_code:
        how = (
            "To send it, open this and create the issue"
            if page.issues
            else f"To send it as {sealed.path}, open this and propose the file"
        )
        warn(f"{how}:\n{sealed.on_github}")
    else:
        warn(f"Send it to the GM{f' at {sealed.email}' if sealed.email else ''}.")
