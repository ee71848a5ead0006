"""A scratch club of example races, played from order files through the real operations."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from generator.club import disk
from generator.club.club import Club
from generator.club.racefile import RaceSettings
from generator.gm import building, press, resolving, transaction, verifying
from generator.gm.founding import change_setting, found_club
from generator.gm.starting import NewRace, new_race
from generator.gm.transaction import Operation
from generator.post.orderfile import order_file, order_text
from generator.results import Result
from generator.typed import yamlfile
from generator.typed.refusal import Refusal
from generator.typed.yamlfile import Node

EXAMPLES = Path(__file__).with_name("examples")
_KEYS = ("race", "title", "game", "players", "lanes", "rulings", "turns", "waiting", "press", "comment")
Change = Callable[[Operation], list[Result]]


def make_example_club(folder: Path, clock: Callable[[], datetime]) -> list[Result]:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} is in use. Give a new or empty folder.")
    found_club(folder, "Example Harriers", "Europe/London", clock(), sealed=False)
    change = partial(transaction.change, Club(folder), clock, message="")
    change(partial(change_setting, key="email", value="gm@example.org"))
    change(partial(change_setting, key="deadlines", value="every Friday 18:00"))
    for path in sorted(EXAMPLES.glob("*.yaml")):
        _play(folder, change, yamlfile.read(path, path.name).fields(_KEYS))
    return transaction.look(
        Club(folder), clock, lambda tx: verifying.verify(tx, None) + building.build(tx, folder / "site")
    )


def _play(folder: Path, change: Change, example: dict[str, Node]) -> None:
    def texts(key: str) -> list[str]:
        return [item.text() for item in example[key].items()] if key in example else []

    race, game = example["race"].text(), example["game"].text()
    planned = NewRace(race, RaceSettings(example["title"].text(), example=True), None, texts("players"))
    change(
        lambda tx: new_race(tx, planned, game, texts("players"), None, texts("rulings"), drawn="lanes" not in example)
    )
    turns, said = example["turns"].items(), example["press"].keyed(int)
    for turn, orders in enumerate(turns, 1):
        _post_orders(folder, race, turn, orders, said.get(turn))
        change(partial(resolving.resolve, race=race, close=str(turn)))
    for turn, text in example["comment"].keyed(int).items():
        change(partial(press.comment, race=race, turn=str(turn), text=text.text()))
    if "waiting" in example:
        _post_orders(folder, race, len(turns) + 1, example["waiting"], None)
        change(resolving.resolve)


def _post_orders(folder: Path, race: str, turn: int, orders: Node, said: Node | None) -> None:
    by_runner = {runner: node.text() for runner, node in said.keyed(str).items()} if said else {}
    for runner, order in orders.keyed(str).items():
        text = order_file(turn=str(turn), runner=runner, order=order_text(order), press=by_runner.get(runner, ""))
        disk.write(folder / "orders" / race / f"{turn}-{runner.lower()}.yaml", text)
