"""What a page of the desk is made of. One template draws them all, so people's text is escaped in one place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import urlencode

from markupsafe import Markup

from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.refusal import Step
from generator.reports.blocks import Block


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    hint: str = ""
    style: str = ""
    post: bool = False
    """It sends that page's form, which has no fields."""


@dataclass(frozen=True)
class Buttons:
    links: Sequence[Link]


@dataclass(frozen=True)
class Menu:
    title: str
    links: Sequence[Link]


@dataclass(frozen=True)
class Listing:
    caption: str
    head: Sequence[str | Link]
    rows: Sequence[Sequence[str | Link]]


@dataclass(frozen=True)
class ToCopy:
    label: str
    text: str


@dataclass(frozen=True)
class Picture:
    description: str
    url: str


@dataclass(frozen=True)
class Progress:
    """Of work that is under way. The page is drawn again once it has none."""

    doing: str
    done: int = 0
    of: int = 0
    steps: Sequence[str] = ()
    """If what is counted is a few steps, their names."""


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    hint: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["text", "password", "textarea", "select", "radio", "checkbox", "file", "folder"] = "text"
    value: str | tuple[str, ...] = ""
    hint: str = ""
    options: Sequence[Option] = ()
    required: bool = False
    read: Callable[[str], object] = str
    stored: bool = False
    """Its value is the club's own, so the form is stale once that has changed."""
    instead: str = ""
    """Fields with the same word here are other ways to give one answer."""
    fills: str = ""
    """The text field that this file's text goes into, since a browser forgets a file when its form comes back."""


@dataclass(frozen=True)
class More:
    summary: str
    parts: Sequence["Item"]


@dataclass(frozen=True)
class Rows:
    """Short fields, each beside its label."""

    parts: Sequence[Field]


@dataclass(frozen=True)
class Charts:
    """The lab's charts and tables, as its own template draws them."""

    html: Markup


@dataclass(frozen=True)
class Letters:
    """The messages on the sheet, which has a template of its own."""

    letters: Sequence[object]
    fields: Sequence[Field]


Item = Letters | Block | Buttons | Menu | Listing | ToCopy | Picture | Progress | Charts | Field | Rows | More | Outcome


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


class Answers(dict[str, Any]):
    """Each field's value. A blank text field has None, and ticks and files come as lists."""

    insisting: Sequence[str] = ()
    pressed: str = ""
    """For a form with a second button, that button's value."""

    def insisted(self, step: Step) -> list[str]:
        """The values of the remedies of this kind whose buttons were pressed."""
        return [value for kind, _, value in (one.partition(":") for one in self.insisting) if kind == step]


@dataclass(frozen=True)
class Action:
    label: str
    """Of the button at the foot of the page. It is empty if the page has its buttons elsewhere."""
    run: Callable[[Transaction, Answers], list[Outcome]]
    then: str | Callable[[list[Outcome]], str] = "/"
    facts: Mapping[str, str] = field(default_factory=dict)
    """The state that the form was drawn from, in words. None of it may be secret."""
    blame: str = ""
    """The field that a refusal is shown beside."""
    rehearse: bool = False
    """It cannot be undone, so its results are shown first."""
    how: Literal["change", "look", "alone"] = "change"
    """`alone` is for work that needs no transaction, or makes its own."""


@dataclass(frozen=True)
class Page:
    title: str
    parts: Sequence[Item]
    action: Action | None = None
    back: Link | None = None

    @property
    def fields(self) -> list[Field]:
        return list(fields_in(self.parts))

    @property
    def facts(self) -> dict[str, str]:
        stored = {one.label: f'"{one.value}"' if one.value else "blank" for one in self.fields if one.stored}
        return stored | dict(self.action.facts if self.action else {})


def fields_in(parts: Sequence[Item]) -> Iterator[Field]:
    for part in parts:
        if isinstance(part, Field):
            yield part
        elif isinstance(part, More | Rows):
            yield from fields_in(part.parts)
        elif isinstance(part, Letters):
            yield from part.fields


def tick(name: str, label: str, hint: str = "", *, ticked: bool = False, required: bool = False) -> Field:
    options = [Option("yes", label, hint)]
    return Field(name, "", "checkbox", ("yes",) if ticked else (), options=options, required=required)


def at(path: str, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"{path}?{given}" if given else path
