"""The rules page's pictures. The engine plays each one, so they cannot drift from the rules."""

from dataclasses import dataclass

from engine.game import Lane
from engine.sprint_finish.cards import DECK, Card, Choose, Play
from engine.sprint_finish.events import Passed
from engine.sprint_finish.game import SprintFinish
from engine.sprint_finish.numbers import Numbers
from engine.sprint_finish.rulings import Rulings
from generator.disciplines.sprint_finish import track
from generator.disciplines.sprint_finish.figures import Scene, scene
from generator.disciplines.sprint_finish.notation import NAMES, spell
from generator.disciplines.sprint_finish.offers import what_it_does
from generator.disciplines.sprint_finish.wording import sentence

RUNNERS = {1: "Ann", 2: "Ben", 3: "Cy", 4: "Di"}
_HOME_STRAIGHT = 370
_WINDOW = (240, 150)


@dataclass(frozen=True)
class Illustration:
    before: Scene
    after: Scene
    orders: list[str]
    account: list[str]


def illustrations(numbers: Numbers) -> dict[str, object]:
    return {
        "oval": track.OVAL,
        "names": RUNNERS,
        "cards": {NAMES[card]: what_it_does(Rulings(), numbers, card) for card in DECK},
        "boxing": _played(numbers, (6, 7, 7, 8), {2: Card.OVERTAKE_2, 3: Card.OVERTAKE_1}),
        "hold_line": _played(numbers, (6, 7, 8, 9), {2: Card.HOLD_LINE, 3: Card.OVERTAKE_1, 4: Card.OVERTAKE_3}),
    }


def _played(numbers: Numbers, hands: tuple[int, ...], cards: dict[Lane, Card]) -> Illustration:
    """The hands only set the rows, so they need not be ones that these numbers allow. Any card is legal on turn 2."""
    game, plays = SprintFinish(800, Rulings(), numbers), {lane: Play(card) for lane, card in cards.items()}
    before, _ = game.resolve(game.start(len(hands)), {lane: Choose(DECK[:n]) for lane, n in enumerate(hands, 1)})
    after, events = game.resolve(before, plays)
    return Illustration(
        scene(_HOME_STRAIGHT, 0, before.rows, game.view(before, None).boxed, _WINDOW),
        scene(_HOME_STRAIGHT, 0, after.rows, game.view(after, None).boxed, _WINDOW),
        [f"{RUNNERS[lane]} plays {spell(play)}" for lane, play in plays.items()],
        [sentence(numbers, event, RUNNERS) for event in events if not isinstance(event, Passed)],
    )
