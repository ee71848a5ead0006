"""Results in words, for the fronts. A next step stays a `Remedy`, which each front shows in its own way."""

from generator.outcomes import Caution, Outcome, Problem
from generator.refusal import Remedy
from generator.wording import club, github, interventions, mail, meetings, messages, orders, publishing, turns
from generator.wording.parts import refused

_SUBJECTS = (turns, mail, messages, orders, interventions, club, publishing, github, meetings)


def words(outcome: Outcome) -> list[str | Remedy]:
    """Lines, each followed by the remedy that goes with it, if any."""
    if said := [part for subject in _SUBJECTS for part in subject.words(outcome)]:
        return said
    if isinstance(outcome, Problem | Caution):
        return list(refused(outcome.refusal))
    raise TypeError(f"{type(outcome).__name__} has no wording")
