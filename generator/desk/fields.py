"""Fields and facts that several of a race's forms share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from generator.club.notices import read_reason
from generator.club.race import Race
from generator.desk.parts import Action, Answers, Field, Item, Link, Option, Page
from generator.desk.showing import shown
from generator.disciplines import turn_title
from generator.disciplines.display import Form, Offer
from generator.english import quoted
from generator.operations.people.membership import enrol_list
from generator.operations.transaction import Transaction
from generator.operations.turns.enter_order import IllegalOrder
from generator.outcomes.people import ListEnrolled, RowUnread
from generator.parsing.dates import read_moment
from generator.referee.sitting import Sitting
from generator.refusal import Refusal


def about_race(race: Race) -> dict[str, str]:
    title = race.settings.title
    return {
        title: "over" if race.over else f"at turn {race.open_turn}",
        f"The number of your notices in {title}": str(len(race.notices)),
    }


def race_form(race: Race, title: str, parts: Sequence[Item], action: Action) -> Page:
    """It is for the race as it stands, and leads back to the race's page."""
    back = Link(race.settings.title, f"/races/{race.name}")
    return Page(title, parts, replace(action, facts=about_race(race) | dict(action.facts), then=back.url), back)


def running(tx: Transaction, name: str) -> Sitting:
    sitting = tx.look_at(name)
    sitting.require_running()
    return sitting


def reason_field(*, required: bool = False) -> Field:
    label = "Your reason" if required else "Your reason, if you like"
    return Field("reason", label, hint="It is published.", required=required, read=read_reason)


def deadline_field(tx: Transaction, label: str, blank: str) -> Field:
    hint = f'Such as "9 January 18:00" or "Friday 6pm", in {tx.club.settings.zone.key}. {blank}'
    return Field("deadline", label, hint=hint, read=lambda text: read_moment(text, tx.club.settings.zone, tx.now))


def turn_field(race: Race, label: str, *, start: bool = False, chosen: str = "") -> Field:
    """A published turn. The last is chosen at first."""
    options = [Option("0", "The start list")] if start else []
    options += [Option(str(record.turn), turn_title(race, record.turn, record.name)) for record in race.turns]
    if not options:
        raise Refusal(f"{race.settings.title} has no published turn yet.")
    return Field("turn", label, "select", chosen or options[-1].value, options=options, required=True)


def order_fields(form: Form) -> list[Field]:
    def options(offers: Sequence[Offer]) -> list[Option]:
        return [Option(offer.order, offer.order, offer.hint) for offer in offers]

    fields = [Field("picks", "The order", "checkbox", hint=form.prompt, options=options(form.picks), instead="order")]
    fields = fields if form.picks else []
    if form.offers:
        label, hint = ("Or else", "") if form.picks else ("The order", form.prompt)
        fields.append(Field("order", label, "radio", hint=hint, options=options(form.offers), instead="order"))
    hint = 'Such as "7 cards".' if form.picks else 'It can be a plan, with "if" and "otherwise".'
    return [*fields, Field("words", "Or type it, as the player wrote it", hint=hint, instead="order")]


def order_in(answers: Answers) -> str:
    picks = f"[{', '.join(answers['picks'])}]" if answers.get("picks") else None
    given = [order for order in (picks, answers.get("order"), answers["words"]) if order]
    if len(given) != 1:
        raise Refusal("choose the order above or type it here, but not both." if given else "choose or type the order.")
    return str(given[0])


def member_options(tx: Transaction) -> list[Option]:
    return [Option(name, name) for name in sorted(tx.club.settings.members.values(), key=str.casefold)]


def players_typed(tx: Transaction, answers: Answers) -> list[str]:
    """The names in the field `players`. Any address that came with one is kept, apart from it."""
    if not answers["players"]:
        return []
    outcomes = enrol_list(tx, answers["players"], "Your list", answers.insisted("enrol"))
    if unread := [one.refusal for one in outcomes if isinstance(one, RowUnread)]:
        raise unread[0]
    return [person.name for one in outcomes if isinstance(one, ListEnrolled) for person in one.people]


@contextmanager
def hand_covered(race: Race, order: str) -> Iterator[None]:
    """Why an order is not legal would tell of a secret hand, unless the GM has asked to see that."""
    try:
        yield
    except IllegalOrder:
        if shown() or not has_secrets(race):
            raise
        raise Refusal(f"{quoted(order)} is not legal for them on that turn. Show what is secret to see why.") from None


def has_secrets(race: Race) -> bool:
    return any(play.order is None for record in race.turns for play in race.plays(record))
