"""The fields in which a game is changed: its numbers, its rulings and a proposed tactic."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from generator.club.clubfile import read_name
from generator.club.records import Tactic
from generator.desk.parts import Answers, Field, Item, More, Option, Rows
from generator.disciplines import GAMES
from generator.disciplines.discipline import Discipline
from generator.disciplines.numbers import Number, shown, typed_numbers
from generator.disciplines.parts import Tactics
from generator.disciplines.variants import Variant
from generator.parsing import yamlfile
from generator.refusal import Refusal

HOW_TO_GIVE_CHANGES = "Give each change to the runner's time for 10 m in seconds: 0.02 is slower, and -0.09 faster."


def variant_fields(begun: Variant) -> list[Item]:
    """They start out as `begun` has them."""
    discipline = begun.discipline
    numbers = [_number_field(name, one, discipline.shown[name]) for name, one in discipline.sheet.numbers.items()]
    rulings = ruling_fields(discipline, discipline.default_rulings | dict(begun.rulings))
    parts: list[Item] = [Rows(numbers), More("Rulings: what to do where the rule sheet is silent", rulings)]
    if discipline.tactics:
        parts.append(More("A proposed tactic", _tactic_fields(discipline.tactics, begun.tactics)))
    return parts


def variant_chosen(begun: Variant, answers: Answers) -> Variant:
    """What was given in `variant_fields`. A number that is left blank is the sheet's."""
    sheet = GAMES[begun.game]
    numbers = {name: answers[name] for name in sheet.sheet.numbers if answers[name] is not None}
    labels = {name: number.what[0].lower() + number.what[1:] for name, number in sheet.sheet.numbers.items()}
    if clash := sheet.sheet.contradiction(sheet.sheet.values(numbers), labels.__getitem__):
        raise Refusal(clash.reason)
    variant = Variant(begun.game).amended(rulings_chosen(sheet, answers), typed_numbers(numbers))
    return (
        replace(variant, tactics=_tactics_chosen(sheet.tactics, begun.tactics, answers)) if sheet.tactics else variant
    )


def _number_field(name: str, number: Number, value: str) -> Field:
    hint = f"Rule {number.rule}. The sheet has {shown(number.default)}. It can be {number.allowed}."
    return Field(name, number.what, value=value, hint=hint, read=partial(number.read, "this"))


def ruling_fields(discipline: Discipline, rulings: Mapping[str, str], *, stored: bool = False) -> list[Field]:
    return [
        Field(
            f"ruling-{name}",
            words.question,
            "radio",
            rulings[name],
            "John Walker's sheet gives these answers." if words.on_sheet else "",
            [Option(value, words.answers[value]) for value in discipline.rulings[name]],
            required=True,
            stored=stored,
        )
        for name, words in discipline.ruling_words.items()
    ]


def rulings_chosen(
    discipline: Discipline, answers: Answers, prefix: str = "", begun: Variant | None = None
) -> list[str]:
    """Those that are not as the form first had them: as in `begun`, or else the usual ones."""
    chosen = {name: answers[f"{prefix}ruling-{name}"] for name in discipline.rulings}
    before = discipline.default_rulings | dict(begun.rulings if begun else {})
    return [f"{name}={value}" for name, value in chosen.items() if value != before[name]]


def change_fields(part: Tactics, tactic: Tactic | None = None) -> list[Field]:
    """One for each point at which a tactic can change a runner's pace."""
    typed = part.changes_of(tactic) if tactic else {}
    labels = {mark: f"At {mark} m" if mark.isdigit() else f"When first {mark}" for mark in part.MARKS}

    def checked(text: str) -> str:
        part.read_change(text)
        return text

    return [Field(f"at-{mark}", label, value=typed.get(mark, ""), read=checked) for mark, label in labels.items()]


def changes_chosen(part: Tactics, answers: Answers) -> dict[str, str]:
    return {mark: answers[f"at-{mark}"] for mark in part.MARKS if answers[f"at-{mark}"]}


def _tactic_fields(part: Tactics, tactics: tuple[Tactic, ...]) -> list[Item]:
    """The last tactic can be altered, and any before it kept or left out."""
    last, earlier = (
        tactics[-1] if tactics else None,
        [Option(one.name, one.name, part.describe(one)) for one in tactics[:-1]],
    )
    kept = Field("kept", "Keep these too", "checkbox", tuple(one.value for one in earlier), options=earlier)
    return [
        Field("tactic", "Its name", value=last.name if last else "", read=read_name),
        Field("by", "Who proposes it?", value=last.proposed_by if last else "The GM", read=read_name),
        HOW_TO_GIVE_CHANGES,
        Rows(change_fields(part, last)),
        *([kept] if earlier else []),
    ]


def _tactics_chosen(part: Tactics, begun: tuple[Tactic, ...], answers: Answers) -> tuple[Tactic, ...]:
    kept = tuple(one for one in begun if one.name in answers.get("kept", ()))
    changes = changes_chosen(part, answers)
    if not (changes or answers["tactic"]):
        return kept
    if not (changes and answers["tactic"] and answers["by"]):
        raise Refusal("a proposed tactic needs its name, who proposes it, and at least one change.")
    listed = yamlfile.parse("\n".join(part.lines(kept)[1:]), "") if kept else None
    return part.with_proposal(listed, answers["tactic"], answers["by"], changes)
