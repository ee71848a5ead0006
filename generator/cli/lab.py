"""The designer's lab, and practice for players."""

import secrets
import sys
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.game import MOST_RUNNERS
from generator.cli.output import deliver, file_option, say, warn
from generator.cli.variants import number_option, read_variant, variant_option
from generator.lab import workers
from generator.lab.conditions import Conditions, read_against, read_conditions
from generator.parsing.text import fold, one_line
from generator.refusal import Refusal
from generator.site.cores import MOST_PROCESSES, cores

if TYPE_CHECKING:
    from generator.cli.practice import Practice

INTERRUPTED = 130
_SEED = click.IntRange(0, 10**9)
_FILE = click.Path(path_type=Path, dir_okay=False)
_HELP = "Type an order, or `help` for your choices, or `quit` to leave the race."


def _conditions_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.argument("game"),
        click.option(
            "--ruling", "rulings", multiple=True, metavar="NAME=VALUE", help="`finishpost rulings` lists them."
        ),
        number_option,
        variant_option,
        click.option(
            "--field",
            multiple=True,
            metavar="NAME,...",
            help="The strategies that each lane draws from: `random`, any that a report names, or by default `mixed`.",
        ),
        click.option("--runners", type=int, metavar="N", default=MOST_RUNNERS, show_default=True, help="How many run."),
        click.option("--tactic", "tactics", type=_FILE, help="A YAML file with `tactics:` to try, ratified or not."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _conditions(typed: dict[str, Any]) -> Conditions:
    variant = typed.pop("variant")
    return read_conditions(**typed, variant=read_variant(variant) if variant else None)


@click.command()
@_conditions_options
@click.option(
    "--against", multiple=True, metavar="NAME=VALUE", help="Also run each race with this ruling or number changed."
)
@click.option("--races", type=click.IntRange(1, 10**9), default=5000, show_default=True, metavar="N", help="How many.")
@click.option("--seed", type=_SEED, default=1, show_default=True, metavar="N", help="The same seed, the same figures.")
@click.option("--processes", type=click.IntRange(1, MOST_PROCESSES), metavar="N", help="By default, one for each core.")
@file_option("--csv", "Also write the figures for a spreadsheet.")
@click.option("--html", type=click.Path(path_type=Path), metavar="DIR", help="Also write a page with charts.")
def simulate(
    against: list[str], races: int, processes: int | None, csv: Path | None, html: Path | None, **typed: Any
) -> None:
    """Play many races of GAME (800m, 1500m or 100m), and report what wins, with 95% intervals.

    Ctrl-C stops it, and reports on the races run so far.
    """
    from generator.lab.findings import findings
    from generator.lab.tables import findings_csv, findings_text

    first = _conditions(typed)
    arms = [first, read_against(first, against)] if against else [first]
    if html:  # A place that cannot be written to is better found out before the races than after.
        from generator.site.output import claim

        claim(html, "lab report")
    if csv:
        csv.parent.mkdir(parents=True, exist_ok=True)
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # It would start a thread, which is not safe to fork.
    began = time.monotonic()
    with tqdm(total=races, unit=" races", leave=False, disable=None) as bar:
        tally = workers.simulate(arms, races, processes or cores(), lambda done: bar.update(done - bar.n))
    ran = f"{tally.races:,} of {races:,} races in {time.monotonic() - began:.1f} s."
    warn(f"Ran {ran}" if tally.races == races else f"Stopped after {ran} --races {tally.races} gives the same figures.")
    found = findings(arms, tally, races)
    try:
        if csv:
            deliver(findings_csv(found), csv)
        if html:
            from generator.lab.page import build_page

            warn(f"The page is {build_page(found, html)}")
    finally:  # A file that cannot be written must not cost the figures, nor a closed pipe the files.
        deliver(findings_text(found), None)
    if tally.races < races:
        raise click.exceptions.Exit(INTERRUPTED)


@click.command()
@_conditions_options
@click.option("--seed", type=_SEED, metavar="N", help="The same seed and orders, the same race. By default, a new one.")
def play(seed: int | None, **typed: Any) -> None:
    """Practise a race of GAME (800m, 1500m or 100m) against simple strategies, with each turn explained.

    At the finish you can save it as a sandbox file.
    """
    from generator.cli.practice import Practice

    conditions = _conditions(typed | {"seed": secrets.randbelow(1_000_000) if seed is None else seed})
    practice = Practice(conditions)
    try:
        say([practice.introduction(), _HELP, ""])
        while not practice.race.finished:
            say([_take_turn(practice) if practice.awaits_player else practice.play(None)])
        say([practice.result()])
        _offer_file(practice, f"practice-{conditions.game_id}-{conditions.seed}.yaml")
    except (EOFError, KeyboardInterrupt) as reason:
        left = "Nothing was saved." if practice.race.finished else "You left the race."
        say(["", f"{left} To meet the same rivals again, give --seed {conditions.seed}."])
        if isinstance(reason, KeyboardInterrupt):
            raise click.exceptions.Exit(INTERRUPTED) from None


def _ask(prompt: str) -> str:
    """Raises EOFError when the player leaves, by a word or by the end of the input."""
    click.echo(prompt, nl=False)
    typed = sys.stdin.buffer.readline() if sys.stdin else b""
    line = one_line(typed.decode(errors="replace"))
    if not typed or fold(line) in ("quit", "q", "exit"):
        raise EOFError
    say([""] if sys.stdin.isatty() else [line, ""])
    return line


def _take_turn(practice: "Practice") -> str:
    say([practice.question()])
    while True:
        typed = _ask("Your order: ")
        if fold(typed) in ("help", "h", "?"):
            say([practice.question(), _HELP])
            continue
        try:
            return practice.play(typed)
        except Refusal as refusal:
            say([textwrap.fill(f"Not played: {refusal}", 72), ""])


def _offer_file(practice: "Practice", suggested: str) -> None:
    from generator.reports.sandboxfile import sandbox_text

    while (answer := fold(_ask("Save this race as a sandbox file? [y/N] "))) not in ("y", "yes"):
        if answer in ("", "n", "no"):
            return
    while True:
        path = Path(_ask(f"File name [{suggested}]: ") or suggested)
        try:
            path = path.expanduser()
            with path.open("xb") as file:
                file.write(sandbox_text(practice.race).encode())
        except FileExistsError:
            say([f"{path} is there already, and is left alone. Give another name, or quit."])
        except (OSError, RuntimeError) as error:
            say([f"{path} cannot be written ({getattr(error, 'strerror', error)}). Give another name, or quit."])
        else:
            say([f"Saved. Change an order in it, and see what would have happened: finishpost sandbox {path}"])
            return
