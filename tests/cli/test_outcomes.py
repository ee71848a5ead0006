"""Outcomes carry their own words, and are private unless they are marked."""

import ast
import re
import shlex
from datetime import UTC, datetime
from enum import EnumType
from importlib import import_module
from inspect import isfunction
from itertools import product
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from generator.cli import showing
from generator.cli.main import COMMANDS as SECTIONS
from generator.cli.remedies import COMMANDS, as_command
from generator.outcomes import RACE, Outcome, Problem, Remark, nothing_done, public, remark, said
from generator.outcomes.turns import TurnResolved
from generator.refusal import Refusal, Remedy, Step
from tests.support.installing import ROOT

HELPERS = (
    "pull_hold",
    "unheeded_files",
    "reader_for",
    "draw_sheet",
    "new_to_the_gm",
    "newcomers_name",
    "on_the_sheet",
    "receipts_owed",
    "sent_time",
    "take_back",
    "unseen_mail",
    "unseen_words",
    "just_over",
    "as_it_stands",
    "can_send",
    "drafts_of",
    "kept_paragraphs",
    "occasion",
    "unheeded_files",
)
PLAIN = {
    str: ["Ann"],
    int: [1],
    bytes: [b""],
    bool: [True, False],
    NoneType: [None],
    Path: [Path("club")],
    datetime: [datetime(2027, 1, 9, tzinfo=UTC)],
    Refusal: [Refusal("no.")],
    Remedy: [Remedy("publish")],
}


@pytest.mark.parametrize("parent", [Outcome, TurnResolved])
def test_a_new_kind_of_outcome_reaches_a_workflows_log_only_once_it_is_marked_public(parent, monkeypatch, capsys):
    class Novelty(parent, frozen=True):
        def words(self):
            yield "Ann holds the Joker"

    def shown(actions):
        monkeypatch.setenv("GITHUB_ACTIONS", actions)
        showing.show([Novelty() if parent is Outcome else Novelty("r", 1, "gm")])
        return "".join(capsys.readouterr())

    assert (shown("false"), shown("true")) == ("Ann holds the Joker\n", "")
    public(Novelty)
    assert shown("true") == "Ann holds the Joker\n"


@pytest.mark.parametrize("plain", [said, remark])
def test_plain_words_reach_a_workflows_log_only_if_they_are_public(plain, monkeypatch, capsys):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    resume = Remedy("resume", "mile")
    showing.show([plain("Ann holds the Joker"), plain(f"{RACE} is paused.", resume, race="mile", public=True)])
    assert "".join(capsys.readouterr()) == f"mile is paused. {as_command(resume)}\n"


def test_a_remark_beside_a_problem_is_nothing_done():
    problem = Problem(Refusal("no."))
    assert nothing_done([remark("From: Ann"), problem])
    assert not nothing_done([said("Taken."), problem])


def kinds(parent=Outcome):
    for kind in parent.__subclasses__():
        if kind.__module__.startswith("generator."):
            yield from (kind, *kinds(kind))


def example(hint):
    """A value of each shape that a type allows."""
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    if get_origin(hint) in (UnionType, Union):
        return [value for choice in get_args(hint) for value in example(choice)]
    if get_origin(hint) is tuple:
        return [tuple(example(part)[0] for part in get_args(hint) if part is not ...)]
    if isinstance(hint, EnumType):
        return list(hint)
    if hint not in PLAIN:
        every = product(*map(example, get_type_hints(hint).values()))
        return [hint(*values) for values in every]
    return PLAIN[hint]


@pytest.mark.parametrize("kind", [kind for kind in kinds() if kind is not Remark], ids=lambda kind: kind.__name__)
def test_every_outcome_has_its_words(kind):
    for outcome in example(kind):
        assert isinstance(next(outcome.words()), str)


def test_every_remedy_has_its_command_and_a_name_in_one_stays_a_name():
    assert COMMANDS.keys() == set(get_args(Step))
    for name in ("Ann", "Ann O'Neil", '$(rm x)"; `y`', "{race}"):
        assert shlex.split(as_command(Remedy("send links", value=name)))[-1] == name


def sentences(path):
    """Its strings, less docstrings, the comments that we write in files, and git's and gh's arguments."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        text = node.value if isinstance(node, ast.Constant) and node not in docstrings else None
        if isinstance(text, str) and " " in text and not re.search("(?m)^# ", text):
            yield text


def test_nothing_below_the_front_names_a_command_or_an_option():
    commands = "|".join(name for section in SECTIONS.values() for name in section)
    named = re.compile(rf"finishpost ({commands})\b|`({commands}|gh) [^`]*`|(^| |`)--[a-z]")

    def naming(*folders):
        paths = [path for folder in folders for path in folder.rglob("*.py") if path.name != "launcher.py"]
        return [sentence for path in paths for sentence in sentences(path) if named.search(sentence)]

    front = ROOT / "generator/cli"
    assert naming(front)
    assert naming(*(folder for folder in front.parent.iterdir() if folder.is_dir() and folder != front)) == []


def test_every_operation_returns_outcomes():
    operations = [
        function
        for path in (ROOT / "generator/operations").glob("*/*.py")
        for name, function in vars(import_module(f"generator.operations.{path.parent.name}.{path.stem}")).items()
        if isfunction(function) and function.__annotations__.get("tx") and name[0] != "_" and name not in HELPERS
    ]
    assert len(operations) > 30
    assert {get_type_hints(operation)["return"] for operation in operations} == {list[Outcome]}
