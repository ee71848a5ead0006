"""Results in words, for the fronts. A next step stays a `Remedy`, which each front shows in its own way."""

from generator.refusal import Remedy
from generator.results import Caution, Problem, Result
from generator.wording import club, github, interventions, mail, meetings, messages, orders, publishing, turns
from generator.wording.parts import refused

_SUBJECTS = (turns, mail, messages, orders, interventions, club, publishing, github, meetings)


def words(result: Result) -> list[str | Remedy]:
    """Lines, each followed by the remedy that goes with it, if any."""
    if said := [part for subject in _SUBJECTS for part in subject.words(result)]:
        return said
    if isinstance(result, Problem | Caution):
        return list(refused(result.refusal))
    raise TypeError(f"{type(result).__name__} has no wording")
