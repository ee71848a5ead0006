"""Proposed tactics in a race or sandbox file (rule 5.5)."""

from collections.abc import Mapping, Sequence

from engine.hundred_metres import orders
from engine.hundred_metres.state import BLOCKS, THOUSANDTH
from generator.club.clubfile import read_stored_name
from generator.club.records import Tactic
from generator.disciplines.hundred_metres.notation import is_like_an_order, name_key
from generator.disciplines.hundred_metres.offers import effect
from generator.disciplines.numbers import seconds_in
from generator.english import listed, quoted
from generator.parsing.text import fold
from generator.parsing.yamlfile import Node, flow, scalar, short_text, whole_number
from generator.refusal import Refusal

LARGEST_CHANGE = 100
OVERTAKEN = "overtaken"
MARKS: Sequence[str] = (*map(str, BLOCKS), OVERTAKEN)


def describe(tactic: Tactic) -> str:
    return effect(in_ticks(tactic))


def in_ticks(tactic: Tactic) -> orders.Tactic:
    changes = tuple((mark, change * THOUSANDTH) for mark, change in tactic.changes.items())
    return orders.Tactic(tactic.name, bool(tactic.ratified_by), changes, tactic.when_overtaken * THOUSANDTH)


def read(node: Node) -> tuple[Tactic, ...]:
    tactics: dict[str, Tactic] = {}
    for item in node.items():
        known = ("name", "proposed_by", "ratified_by", "changes", "when_overtaken")
        typed = item.fields(known, required=("name", "proposed_by"))
        name = typed["name"].read(_read_name)
        if name_key(name) in tactics:
            raise typed["name"].refusal(f"there is already a tactic called {name} (rule 5.5). Rename one.")
        changes = typed["changes"].keyed(_read_mark) if "changes" in typed else {}
        if not changes and "when_overtaken" not in typed:
            raise item.refusal(f"{name} does nothing. Give it `changes`, such as {{40: 0.02, 80: -0.09}}.")
        tactics[name_key(name)] = Tactic(
            name,
            typed["proposed_by"].read(read_stored_name),
            {mark: changes[mark].read(read_change) for mark in sorted(changes)},
            typed["when_overtaken"].read(read_change) if "when_overtaken" in typed else 0,
            typed["ratified_by"].read(_read_ratifier) if "ratified_by" in typed else None,
        )
    return tuple(tactics.values())


def changes_of(tactic: Tactic) -> dict[str, str]:
    changes = {str(mark): change for mark, change in tactic.changes.items()} | {OVERTAKEN: tactic.when_overtaken}
    return {mark: str(change / 1000) for mark, change in changes.items() if change}


def with_proposal(listed: Node | None, name: str, by: str, changes: Mapping[str, str]) -> tuple[Tactic, ...]:
    def pairs(given: Mapping[str, str | Node]) -> Node:
        nodes = {key: value if isinstance(value, Node) else Node("", 0, value) for key, value in given.items()}
        return Node("", 0, tuple((Node("", 0, key), value) for key, value in nodes.items()))

    at_marks = pairs({mark: change for mark, change in changes.items() if mark != OVERTAKEN})
    new = pairs({"name": name, "proposed_by": by, "changes": at_marks, "when_overtaken": changes.get(OVERTAKEN, "")})
    return read(Node("", 0, [*(listed.items() if listed else ()), new]))


def lines(tactics: Sequence[Tactic]) -> list[str]:
    entries = []
    for tactic in tactics:
        entries += [f"  - name: {scalar(tactic.name)}", f"    proposed_by: {scalar(tactic.proposed_by)}"]
        if tactic.ratified_by:
            entries.append(f"    ratified_by: {scalar(tactic.ratified_by)}")
        changes = flow({str(mark): str(change / 1000) for mark, change in tactic.changes.items()})
        entries.append(f"    changes: {changes}")
        if tactic.when_overtaken:
            entries.append(f"    when_overtaken: {tactic.when_overtaken / 1000}")
    return ["tactics:", *entries] if entries else []


def _read_ratifier(text: str) -> str:
    if fold(text) in ("no", "none", "nobody", "null", "~", "false", "not yet", "pending", "tbc", "-", "?"):
        raise Refusal(f"{quoted(text)} would count as a ratifier's name. Leave `ratified_by` out until there is one.")
    return read_stored_name(text)


def _read_name(text: str) -> str:
    name = short_text("a tactic's name", 40)(text)
    if is_like_an_order(name):
        raise Refusal(f"{quoted(name)} could be mistaken for an order on the rule sheet (rule 5.5). Rename it.")
    return name


def _read_mark(text: str) -> int:
    mark = whole_number(fold(text).removesuffix("m").strip())
    if mark not in BLOCKS:
        raise Refusal(f"a tactic changes the pace at {listed(BLOCKS, 'or')} m, not at {mark} (rule 5.5).")
    return mark


def read_change(text: str) -> int:
    """In thousandths."""
    if (seconds := seconds_in(text)) is not None:
        thousandths = seconds * 1000
        if thousandths == int(thousandths) and abs(thousandths) <= LARGEST_CHANGE:
            return int(thousandths)
    raise Refusal(f"a change is whole thousandths of a second from -0.1 to 0.1, not {quoted(text)} (rule 5.5).")
