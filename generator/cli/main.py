"""The `finishpost` command. A command's module is imported only when it runs, which keeps start-up short."""

import gc
import io
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

import click

COMMANDS = {
    "Running races": {
        "desk": ("desk", "Do everything from a browser. Start here."),
        "init": ("club", "Make a club in a folder."),
        "new": ("races", "Start a race."),
        "meeting": ("meeting", "Run a championship, with heats, finals and points."),
        "order": ("turns", "Enter a player's order."),
        "receive": ("mail", "Take in saved e-mails."),
        "fetch": ("mail", "Take in what is new in the mailbox."),
        "tray": ("mail", "See, accept or dismiss the e-mails that wait for you."),
        "accept": ("github", "Merge sound pull requests."),
        "status": ("turns", "See who is in, who is missing and what was set aside."),
        "notes": ("mail", "Write each player a message about all their races."),
        "resolve": ("turns", "Resolve every turn that is due."),
        "close": ("turns", "Close the open turns of several races at once."),
    },
    "Publishing": {
        "publish": ("publishing", "Put the site on its web host or on GitHub, or make a zip of it."),
        "host": ("host", "Choose the site's web host: Neocities, or your own by FTP."),
        "bulletin": ("bulletin", "Print all the news since the last bulletin, for the zine."),
        "report": ("reports", "Print a turn or a race in full, with its sums."),
        "build": ("publishing", "Build the site."),
        "serve": ("publishing", "Show the site on this computer, rebuilding on change."),
        "comment": ("press", "Add the GM's commentary to a turn."),
        "press": ("press", "Enter press with no order, unsigned, or after the finish."),
        "hold": ("publishing", "Hold the site at a turn until the zine is out."),
        "release": ("publishing", "Let the site show every turn again."),
        "verify": ("club", "Replay the records, and name any file that is at fault."),
    },
    "Putting things right": {
        "correct": ("corrections", "Change one order in a published turn, and replay the rest."),
        "reopen": ("corrections", "Undo a published turn, to play it again."),
        "rows": ("corrections", "Set a turn's rows by ruling."),
        "rule": ("corrections", "Change a ruling from the next turn on."),
        "propose": ("corrections", "Propose a tactic for a 100 m."),
        "ratify": ("corrections", "Ratify a proposed tactic."),
        "put-away": ("turns", "Take a file that was set aside out of the inbox."),
        "remove-press": ("press", "Remove a piece of press."),
    },
    "People and time": {
        "member": ("people", "Enrol a member, or set their e-mail address."),
        "enrol": ("people", "Enrol everyone in a list or a spreadsheet."),
        "waiting": ("meeting", "See or change who waits for a race, and who stands by."),
        "handover": ("people", "Hand a runner to a standby or an NPC."),
        "rename": ("people", "Change a member's name."),
        "abandon": ("people", "End a race without a result."),
        "forget": ("people", "Stop missing a race whose folder is gone."),
        "deadline": ("deadlines", "Set or move the open turn's deadline."),
        "pause": ("deadlines", "Pause a race."),
        "resume": ("deadlines", "Resume a paused race."),
    },
    "The club": {
        "set": ("club", "Change a setting, such as the deadline habit."),
        "edit": ("races", "Change a race's title or mode."),
        "import": ("races", "Make a real race from a sandbox file."),
        "export": ("reports", "Write a race out as a sandbox file."),
        "mailbox": ("mail", "Set up a mailbox to fetch from and send through."),
        "key": ("key", "Show, restore or replace the club's key."),
        "go-sealed": ("seals", "Turn a plain club into a sealed one."),
        "links": ("seals", "Print members' personal links."),
        "revoke": ("seals", "Revoke a personal link, and print a new one."),
        "github": ("github", "Set the club up on GitHub, and look after it."),
    },
    "Without a club": {
        "demo": ("demo", "Play the example races in a scratch club, and build its site."),
        "seal": ("seals", "Seal an order with your personal link."),
        "sandbox": ("sandbox", "Play a race from one file."),
        "play": ("lab", "Practise a race in the terminal."),
        "simulate": ("lab", "Play many races, and report what wins."),
        "rulings": ("sandbox", "List a game's rulings and numbers."),
    },
}
FIRST = ("desk", "init", "key", "set", "new", "order", "receive", "status", "resolve", "bulletin", "publish", "correct")
"""What a GM needs first, in the order that they will need it."""
_SUMMARIES = {name: summary for section in COMMANDS.values() for name, (_, summary) in section.items()}
_MODULES = {name: module for section in COMMANDS.values() for name, (module, _) in section.items()}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            if ctx.resilient_parsing:
                return None
            from generator.english import quoted
            from generator.parsing.text import nearest

            close = nearest(cmd_name, _MODULES)
            ctx.fail(f"No such command {quoted(cmd_name)}." + (f" Did you mean {close}?" if close else ""))
        found = vars(import_module(f"generator.cli.{_MODULES[cmd_name]}")).values()
        return next(command for command in found if isinstance(command, click.Command) and command.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: Mapping[str, Iterable[str]] = COMMANDS if ctx.meta.get("help_all") else {"To run a club": FIRST}
        for title, names in sections.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:12}", _SUMMARIES[name]) for name in names])
        if not ctx.meta.get("help_all"):
            formatter.write_paragraph()
            formatter.write_text("For standbys, deadlines, GitHub and the rest: finishpost --help-all")

    def invoke(self, ctx: click.Context) -> Any:
        from generator.cli.showing import tell
        from generator.outcomes import Fault
        from generator.refusal import as_refusal

        try:
            return super().invoke(ctx)
        except (BrokenPipeError, EOFError, click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            tell([Fault(as_refusal(error))])
        raise click.exceptions.Exit(1)


def _help_all(ctx: click.Context, _: click.Parameter, given: bool) -> None:
    if given:
        ctx.meta["help_all"] = True
        click.echo(ctx.get_help())
        ctx.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option("--club", type=click.Path(), metavar="DIR", help="The club's folder, if it is not in or above this one.")
@click.option("--traceback", is_flag=True, help="After an unexpected error, print the details for a bug report.")
@click.option(
    "--help-all", is_flag=True, is_eager=True, expose_value=False, callback=_help_all, help="List every command."
)
@click.version_option(package_name="finishpost")
def finishpost(club: str | None, traceback: bool) -> None:
    """Referee John Walker's postal athletics games, and publish their results.

    Each command explains itself: finishpost COMMAND --help
    """


def main() -> None:
    gc.set_threshold(50_000)  # Imports and records leave few cycles, and looking for any is a tenth of the work.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows would pipe in its local code page.
    finishpost(prog_name="finishpost", windows_expand_args=False)
