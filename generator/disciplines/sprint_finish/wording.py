"""Sprint Finish in words: what happened, and why an order is illegal."""

from collections.abc import Iterable

from engine.game import Event, Illegal, Lane
from engine.sprint_finish import events as e
from engine.sprint_finish import legality as no
from engine.sprint_finish.cards import DECK, Cards
from engine.sprint_finish.numbers import Numbers
from generator.club.records import Turn
from generator.disciplines.discipline import events_of
from generator.disciplines.display import Names, rows_text
from generator.disciplines.sprint_finish.notation import NAMES
from generator.english import counted, listed, ordinal


def cards_text(cards: Cards) -> str:
    return listed(NAMES[card] for card in cards)


def why_illegal(numbers: Numbers, objection: Illegal) -> str:
    match objection:
        case no.ChosenTwice(card):
            return f"{NAMES[card]} is chosen twice. Take each card once at most"
        case no.TooManyCards(count, most):
            return f"in this race a runner takes at most {counted(most, 'card')}, not {count}. Choose fewer"
        case no.NotFirstCards(count):
            return f"in this race {counted(count, 'card')} must be the first on the list: {cards_text(DECK[:count])}"
        case no.NotInHand(card, hand, spent):
            cause = "has been played already" if spent else "is not in the hand"
            return f"{NAMES[card]} {cause}. The hand holds {cards_text(hand)}"
        case no.TooLate(card, last_turn):
            return f"{NAMES[card]} cannot be played after turn {last_turn}. Play another card, or Pass"
        case no.TooStrong(card, strength, last_turn):
            return (
                f"saved energy makes {NAMES[card]} an Overtake {strength}, which this race forbids after turn "
                f"{last_turn}. Play another card, or Pass"
            )
        case no.NotLeading():
            return "only a runner in the front row may play Increase Pace. Play another card, or Pass"
        case no.NotSpent(card, spent) if card and spent:
            return f"{NAMES[card]} is not spent, so Refresh cannot return it. It can return {cards_text(spent)}"
        case no.NotSpent():
            return "no card is spent, so Refresh has nothing to return. Play another card, or Pass"
        case no.UndeclaredJoker():
            return 'say which other card the Joker is played as, such as "Joker as Overtake 1"'
        case no.WrongTurn():
            return "cards are chosen on turn 1, and played on turns 2 to 8"
    raise TypeError(objection)


def sentence(numbers: Numbers, event: Event, names: Names) -> str:
    match event:
        case e.Overtook():
            return _overtook(numbers, event, names)
        case e.MovedAlongside(lane, None, beside):
            return f"{names[lane]} moves alongside {_who(beside, names)}."
        case e.MovedAlongside(lane, e.Effort() as effort, beside):
            return f"{names[lane]} can only move alongside {_who(beside, names)}: {_strength(numbers, effort, names)}."
        case e.Boxed(lane, ahead, outside, stopped):
            outcome = "the card does nothing" if stopped else "any saved energy is lost"
            return f"{names[lane]} is boxed: {names[ahead]} is ahead and {names[outside]} outside, so {outcome}."
        case e.HeldLine(lane) if not numbers.hold_line_cost:
            return f"{names[lane]} holds the line, which does nothing in this race."
        case e.HeldLine(lane):
            return f"{names[lane]} holds the line: passing that row costs {numbers.hold_line_cost} more this turn."
        case e.IncreasedPace(lane) if not numbers.pace_cost:
            return f"{names[lane]} increases the pace, which does nothing in this race."
        case e.IncreasedPace(lane):
            return f"{names[lane]} increases the pace, which makes overtaking {numbers.pace_cost} harder this turn."
        case e.SavedEnergy(lane, 0):
            return f"{names[lane]} saves energy, which does nothing in this race."
        case e.SavedEnergy(lane, energy):
            return f"{names[lane]} saves energy, and will add {energy} to the next card."
        case e.WastedEnergy(lane, energy):
            return f"{names[lane]} loses {energy} saved energy, which that card cannot use."
        case e.Refreshed(lane, cards):
            return f"{names[lane]} refreshes, and takes back {cards_text(cards)}."
        case e.Dipped(lane):
            return f"{names[lane]} gets ready to dip, to win a level finish."
        case e.Passed(lane, cards_left):
            return f"{names[lane]} plays no card." if cards_left else f"{names[lane]} has no card left."
        case e.Grouped(lanes, cards, row):
            where = "the lead" if row == 1 else f"row {row}"
            verbs = ("chooses", "takes") if len(lanes) == 1 else ("choose", "share")
            return f"{_who(lanes, names)} {verbs[0]} {counted(cards, 'card')} and {verbs[1]} {where}."
        case e.WentClear(lane, effort, of):
            why = _aside([_strength(numbers, effort, names, if_plain="")])
            return f"{names[lane]} goes clear of {_who(of, names)}{why}."
        case e.StayedInFront(lane, effort) if effort and effort.strength <= 0:
            return f"{names[lane]} stays in the front row: {_strength(numbers, effort, names)}."
        case e.StayedInFront(lane):
            return f"{names[lane]} is in the front row already, with nobody ahead."
        case e.Finished():
            return _finished(event, names)
        case e.Overruled(rows, instead_of) if rows == instead_of:
            return f"The GM's ruling confirms the rows: {rows_text(rows, names)}."
        case e.Overruled(rows, instead_of):
            return f"By the GM's ruling the rows are {rows_text(rows, names)}, not {rows_text(instead_of, names)}."
    raise TypeError(event)


def _who(lanes: Iterable[Lane], names: Names) -> str:
    return listed([names[lane] for lane in lanes])


def _aside(reasons: list[str]) -> str:
    return f" ({'; '.join(filter(None, reasons))})" if any(reasons) else ""


def _strength(numbers: Numbers, effort: e.Effort, names: Names, if_plain: str | None = None) -> str:
    parts = []
    if effort.energy:
        parts.append(f"plus {effort.energy} for saved energy")
    if effort.holders and numbers.hold_line_cost:
        parts.append(
            f"less {numbers.hold_line_cost} for {_who(effort.holders, names)} holding the line in the same row"
        )
    if effort.pacers and numbers.pace_cost:
        parts.append(f"less {numbers.pace_cost} for the pace set by {_who(effort.pacers, names)}")
    if not parts:
        return f"strength {effort.strength}" if if_plain is None else if_plain
    return f"strength {effort.printed}, {', '.join(parts)}, makes {effort.strength}"


def _cost(numbers: Numbers, hurdle: e.Hurdle, names: Names) -> str:
    guards = [f"{_who(hurdle.holders, names)} holding the line"] if hurdle.holders and numbers.hold_line_cost else []
    guards += [f"{_who(hurdle.pacers, names)} setting the pace"] if hurdle.pacers and numbers.pace_cost else []
    return f"passing {_who(hurdle.lanes, names)} costs {hurdle.cost}" + (f", with {listed(guards)}" if guards else "")


def _overtook(numbers: Numbers, event: e.Overtook, names: Names) -> str:
    deeds = []
    if event.passed:
        deeds.append(f"overtakes {_who([lane for hurdle in event.passed for lane in hurdle.lanes], names)}")
    if event.stopped_by:
        deeds.append(f"{'' if deeds else 'only '}draws alongside {_who(event.stopped_by.lanes, names)}")
    costs = [_cost(numbers, row, names) for row in (*event.passed, event.stopped_by) if row and row.cost > 1]
    strength = _strength(numbers, event.effort, names, if_plain=None if costs else "")
    return f"{names[event.lane]} {', then '.join(deeds)}{_aside([strength, *costs])}."


def working(event: e.Overtook) -> str:
    """The whole sum of an Overtake. Its sentence leaves out what is plain."""
    left, parts = event.effort.strength, []
    for hurdle in event.passed:
        left -= hurdle.cost
        parts.append(f" − {hurdle.cost}")
    spent = f"Strength {event.effort.strength}{''.join(parts)}"
    if parts:
        spent += f" for the {'rows' if parts[1:] else 'row'} passed leaves {left}"
    return spent + (f", short of the {event.stopped_by.cost} that the next row costs." if event.stopped_by else ".")


def _finished(event: e.Finished, names: Names) -> str:
    who, others = _who(event.lanes, names), _who(event.level_with, names)
    if event.how == "dead-heat":
        dips = f", behind a dip from {others}" if event.level_with else ""
        return f"{who} cross the line level, and dead-heat for {ordinal(event.place)}{dips}."
    why = {
        "clear": "",
        "dip": f" on the dip, level with {others}",
        "outside-dip": ", having dipped outside another runner who dipped",
        "out-dipped": f", level but out-dipped by {others}",
        "inside": f", level with {others} and the nearest to the inside without a dip",
        "outside": f", level with {others}, since a level finish goes to the inside",
    }
    return f"{who} {'wins' if event.place == 1 else f'is {ordinal(event.place)}'}{why[event.how]}."


def account(numbers: Numbers, record: Turn, names: Names) -> list[str]:
    return [sentence(numbers, event, names) for event in events_of(record, e)]


def for_everyone(record: Turn) -> None:
    return None


def highlights(numbers: Numbers, record: Turn, names: Names) -> list[str]:
    told = []
    for event in events_of(record, e):
        match event:
            case e.Overtook(lane, _, passed, stopped_by):
                deeds = [f"passes {_who([one for row in passed for one in row.lanes], names)}"] if passed else []
                deeds += [f"draws alongside {_who(stopped_by.lanes, names)}"] if stopped_by else []
                told.append(f"{names[lane]} {', then '.join(deeds)}.")
            case e.WentClear(lane):
                told.append(f"{names[lane]} goes clear.")
            case e.MovedAlongside(lane, _, beside):
                told.append(f"{names[lane]} moves alongside {_who(beside, names)}.")
            case e.Boxed(lane, stopped=True):
                told.append(f"{names[lane]} is boxed in.")
            case e.Grouped(row=1) | e.Overruled() | e.Finished(place=1):
                told.append(sentence(numbers, event, names))
    return told


def how_won(last: Turn) -> str:
    how = next(event["how"] for event in last.events if event["kind"] == "Finished" and event["place"] == 1)
    return {"dip": "on the dip", "inside": "on the inside"}.get(how, "")
