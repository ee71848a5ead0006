"""`demo`: the example races, played from order files through the real commands."""

import io
import shlex
from contextlib import redirect_stdout
from pathlib import Path

import click

from generator.cli.common import PATH
from generator.cli.output import say
from generator.club import disk
from generator.post.orderfile import order_file, order_text
from generator.typed import yamlfile
from generator.typed.refusal import Refusal
from generator.typed.yamlfile import Node

EXAMPLES = Path(__file__).with_name("examples")


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
def demo(folder: Path) -> None:
    """Make a scratch club in DIR, play a race at each distance from order files, and build its site."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} is in use. Give a new or empty folder.")
    _run(None, "init", str(folder), "--name", "Example Harriers", "--time-zone", "Europe/London")
    for path in sorted(EXAMPLES.glob("*.yaml")):
        example = yamlfile.read(path, path.name).fields(("race", "new", "turns", "press", "comment"))
        race = example["race"].text()
        _run(folder, "new", race, *shlex.split(example["new"].text()), "--example")
        press = example["press"].keyed(int)
        for turn, orders in enumerate(example["turns"].items(), 1):
            _post_orders(folder, race, turn, orders, press.get(turn))
            _run(folder, "resolve", race, "--close", str(turn))
        for turn, text in example["comment"].keyed(int).items():
            _run(folder, "comment", race, text.text(), "--turn", str(turn), shown=False)
    _run(folder, "verify", lines=10)
    _run(folder, "build")


def _post_orders(folder: Path, race: str, turn: int, orders: Node, press: Node | None) -> None:
    said = {runner: node.text() for runner, node in press.keyed(str).items()} if press else {}
    for runner, order in orders.keyed(str).items():
        text = order_file(turn=str(turn), runner=runner, order=order_text(order), press=said.get(runner, ""))
        disk.write(folder / "orders" / race / f"{turn}-{runner.lower()}.yaml", text)


def _run(club: Path | None, *arguments: str, lines: int = 1, shown: bool = True) -> None:
    """Run a command as if typed, and show the end of what it says."""
    with redirect_stdout(io.StringIO()) as printed:
        root = click.get_current_context().find_root().command
        failed = root.main([*(["--club", str(club)] if club else []), *arguments], "finishpost", standalone_mode=False)
    if failed:
        raise Refusal(f"the demo stopped at `finishpost {arguments[0]}`.")
    if shown:
        say([f"$ finishpost {shlex.join(arguments)}", *printed.getvalue().splitlines()[-lines:]])
