"""The 100 m's turns: their names, and what a plan can ask on each."""

import re
from collections.abc import Mapping
from dataclasses import replace
from math import inf

from engine.game import Lane
from engine.hundred_metres.state import Race, Stage
from generator.english import quoted
from generator.refusal import Refusal

FLAGS = {"false-started": "false[ -]?started|(?:on|had) a false start|a false start"}
STAGES: tuple[Stage, ...] = ("start", "pu", "tactic")
_TURNS = re.compile(r"(start|pu|tactic)s?(?:(?<=start)0*([1-9][0-9]?))?")


def read(folded: str) -> str:
    if folded.isascii() and folded.isdigit() and len(folded) < 3:
        return folded
    match = _TURNS.fullmatch(re.sub(r"^the |[ ._-]", "", folded))
    if not match:
        raise Refusal(f"there is no turn {quoted(folded)}. Give its number, or start, start 2, pu or tactic.")
    return f"start {match[2]}" if match[2] not in (None, "1") else match[1]


def _stage_of(turn_name: str) -> Stage:
    return next(stage for stage in STAGES if turn_name.startswith(stage))


def stage(game_id: str, turn_name: str) -> str:
    return {"start": "the start", "pu": "the P.U.", "tactic": "the tactic"}.get(turn_name, turn_name)


def onward(open_name: str) -> list[str]:
    return [open_name, *STAGES[STAGES.index(_stage_of(open_name)) + 1 :]]


def takes_plans(turn: str) -> bool:
    return True


def at_best(view: Race, lane: Lane, turn: str) -> Race:
    return replace(view, stage=_stage_of(turn))


def has_places(turn: str) -> bool:
    return turn == "tactic" or turn.isdigit()  # A later turn that is given by number may be the tactic.


def situation(view: Race, lane: Lane) -> tuple[Mapping[Lane, float], set[str]]:
    times = {one: runner.times[-1] if runner.times else 0.0 for one, runner in enumerate(view.runners, 1)}
    flags = set(FLAGS) if view.runners[lane - 1].false_starts else set()
    return times | dict.fromkeys(view.disqualified, inf), flags
