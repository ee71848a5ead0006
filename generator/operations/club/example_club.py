"""A scratch club of example races, played from order files through the real operations."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random

from generator.club import disk
from generator.club.club import Club
from generator.club.racefile import RaceSettings
from generator.operations import perform
from generator.operations.club.new_club import found_club
from generator.operations.club.settings import change_setting
from generator.operations.club.verify_records import verify
from generator.operations.meetings.entries import enter, new_meeting, start_meeting
from generator.operations.publishing.build_site import build
from generator.operations.races import press
from generator.operations.races.start_race import NewRace, new_race
from generator.operations.transaction import Operation, Transaction
from generator.operations.turns.resolve_turns import resolve
from generator.orders.orderfile import order_file, order_text
from generator.outcomes import Caution, Outcome, Problem, said
from generator.outcomes.club import RaceVerified
from generator.outcomes.publishing import SiteBuilt
from generator.parsing import yamlfile
from generator.parsing.yamlfile import Node
from generator.refusal import Refusal
from generator.site import playpage

EXAMPLES = Path(__file__).with_name("examples")
_KEYS = ("race", "title", "game", "players", "lanes", "rulings", "turns", "waiting", "press", "comment")
_MEETING, _EVENTS = "winter-games", ("100m", "800m")
_ENTRANTS = "Asha Ben Cleo Dev Elif Femi Gus Hana Ivo Jo Kit Lena Max Nia".split()  # noqa: SIM905
Change = Callable[[Operation], list[Outcome]]


def make_example_club(folder: Path, clock: Callable[[], datetime]) -> list[Outcome]:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} is in use. Give a new or empty folder.")
    found_club(folder, "Example Harriers", "Europe/London", clock(), sealed=False)
    change = partial(perform.change, Club(folder), clock, message="")
    change(partial(change_setting, key="email", value="gm@example.org"))
    change(partial(change_setting, key="deadlines", value="every Friday 18:00"))
    _run_the_meeting(folder, change)
    for path in sorted(EXAMPLES.glob("*.yaml")):
        _play(folder, change, yamlfile.read(path, path.name).fields(_KEYS))
    change(lambda tx: new_meeting(tx, "spring-games", _EVENTS[:1], "Spring Games", None, example=True))
    outcomes = perform.look(Club(folder), clock, lambda tx: verify(tx, None) + build(tx, folder / "site"))
    races = sum(isinstance(outcome, RaceVerified) for outcome in outcomes)
    made = said(
        f"Made an example club in {folder}, with invented runners.",
        f"It has {races} races, all verified: a finished meeting's, some single ones, and one still running.",
        public=True,
    )
    told = [outcome for outcome in outcomes if isinstance(outcome, Problem | Caution | SiteBuilt)]
    play_page = folder.resolve() / "site" / playpage.ADDRESS
    return [made, *told, said(f"To race now, against the computer or your friends, open {play_page}")]


def _run_the_meeting(folder: Path, change: Change) -> None:
    """Its players order as NPCs do."""
    change(
        lambda tx: (
            new_meeting(tx, _MEETING, _EVENTS, "Winter Games", None, example=True)
            + enter(tx, _MEETING, _ENTRANTS, [], _ENTRANTS)
        )
    )
    change(lambda tx: start_meeting(tx, _MEETING))
    chance = Random(14)

    def play_a_turn(tx: Transaction) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for race in list(tx.club.running()):
            sitting = tx.look_at(race)
            game, state, turn = sitting.game, sitting.state, str(sitting.race.open_turn)
            for lane, holder in sitting.race.holders().items():
                if holder.member and lane in game.awaited(state):
                    drawn = game.npc_order(state, lane, lambda _, n: chance.randrange(n))
                    order = sitting.discipline.notation.spell(drawn)
                    text = order_file(turn=turn, runner=holder.name, order=order)
                    disk.write(folder / "orders" / race / f"{turn}-{holder.member}.yaml", text)
            outcomes += resolve(tx, race, turn)
        return outcomes

    while change(play_a_turn):
        pass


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
        change(partial(resolve, race=race, close=str(turn)))
    for turn, text in example["comment"].keyed(int).items():
        change(partial(press.comment, race=race, turn=str(turn), text=text.text()))
    if "waiting" in example:
        _post_orders(folder, race, len(turns) + 1, example["waiting"], None)
        change(resolve)


def _post_orders(folder: Path, race: str, turn: int, orders: Node, said: Node | None) -> None:
    by_runner = {runner: node.text() for runner, node in said.keyed(str).items()} if said else {}
    for runner, order in orders.keyed(str).items():
        text = order_file(turn=str(turn), runner=runner, order=order_text(order), press=by_runner.get(runner, ""))
        disk.write(folder / "orders" / race / f"{turn}-{runner.lower()}.yaml", text)
