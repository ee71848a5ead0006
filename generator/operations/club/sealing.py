"""Turning a plain club into a sealed one."""

from collections.abc import Iterator

from generator.club.club import Club
from generator.english import listed
from generator.keys.clubkey import club_key
from generator.operations.transaction import Transaction
from generator.operations.turns.enter_order import file_order
from generator.outcomes import Caution, Outcome, said
from generator.outcomes.orders import FileSetAside, Why
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy

_DEAD = (Why.TOO_LATE, Why.LAPSED, Why.PLAYER_LEFT, Why.NOTHING_APPLIES)
"""These can never count. Left in the inbox, they would be blamed for not being sealed."""


def go_sealed(tx: Transaction) -> list[Outcome]:
    """Every waiting order is sealed before the club stops taking plain ones, so none is lost at any point."""
    club, bags = tx.club, dict[str, Postbag]()
    club_key(club)

    def sort(sitting: Sitting) -> list[Outcome]:
        bags[sitting.race.name] = bag = Postbag() if sitting.race.over else sort_post(sitting)
        return [FileSetAside(aside.refusal) for aside in bag.aside if not aside.stale]

    running = list(club.running())
    outcomes = tx.each(running, sort, Caution)
    for name, bag in bags.items():
        with tx.race(name) as sitting:
            _seal_waiting(sitting, bag)
    plain = {name: [letter.label for letter in bag.waiting if not letter.sealed] for name, bag in bags.items()}
    for name, labels in plain.items():
        dead = [aside.refusal.file for aside in bags[name].aside if aside.stale or aside.why in _DEAD]
        with tx.race(name) as sitting:
            for label in (*labels, *filter(sitting.arrivals.__contains__, map(str, dead))):
                sitting.withdraw(label)
    club.update_register(sealed=True)
    tx.settle_again()
    orders = sum(map(len, plain.values()))
    return [*outcomes, *_news_of_sealing(club, orders, [name for name in running if name not in bags])]


def _news_of_sealing(club: Club, orders: int, unread: list[str]) -> Iterator[Outcome]:
    sealed = f"The club is sealed. Waiting orders sealed just now: {orders}. Each member needs their link."
    yield said(sealed, Remedy("send links"))
    if orders:
        yield said("The orders' readable copies are kept in orders/.plain, on this computer only.")
    for race in unread:
        line = f"{race} cannot be read, so any plain order for it is set aside. Mend it, and enter those again."
        yield said(line, Remedy("enter order", race))
    if club.register.github and club.register.github.takes_orders:
        yield said("The orders branch's history has plain orders: do not make it public until their races are over.")
    elif club.register.github:
        yield said("GitHub can now take orders by pull request, once it is set up again.", Remedy("set up github"))


def _seal_waiting(sitting: Sitting, bag: Postbag) -> None:
    race = sitting.race
    if ties := [letter.label for tied in bag.ties.values() for letter in tied]:
        reason = f"{race.settings.title} has a tie to settle first: we cannot tell which of {listed(ties)} is later."
        raise Refusal(reason, remedy=Remedy("enter order", race.name))
    for letter in [*(orders[-1][0] for orders in bag.legal.values()), *bag.early]:
        if not letter.sealed:
            try:
                file_order(sitting, letter.lane, letter.turn, letter.plan, letter.written, letter.press, sealed=True)
            except Refusal as refusal:
                raise refusal.at(letter.label) from None
