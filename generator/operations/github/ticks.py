"""What each box in the GM's issue does. A box names the facts that it was drawn from, and needs them unchanged."""

from collections.abc import Sequence

from engine.game import Lane
from generator.club.race import Race
from generator.english import listed
from generator.github.posts import digest
from generator.github.pulls import Pull
from generator.github.soundness import all_that_waits, merge
from generator.github.workingcopy import WorkingCopy
from generator.operations.races.deadlines import resume
from generator.operations.transaction import Transaction
from generator.operations.turns.close_turns import close_turns
from generator.outcomes import Caution, Outcome
from generator.referee.postbag import sort_post
from generator.refusal import Refusal

CHECK = "check"
_CHANGED = "things have changed since that box was drawn. Look again, and tick the new one if you still want to."


def to_accept(pulls: Sequence[Pull]) -> str:
    return " ".join(["accept", *_heads(pulls)])


def to_resume(race: Race) -> str:
    return f"resume {race.name} {digest(race.start.id, len(race.notices))}"


def to_close(race: Race, missing: Sequence[Lane], pulls: Sequence[Pull]) -> str:
    turn = race.start.id, race.edition, race.open_turn, race.paused, race.deadline and race.deadline.timestamp()
    facts = digest(turn, race.holders(), race.rulings(), tuple(missing), left_out(race, missing, pulls))
    return " ".join(["close", race.name, facts, *_heads(pulls)])


def left_out(race: Race, missing: Sequence[Lane], pulls: Sequence[Pull]) -> list[Lane]:
    return [lane for lane in missing if not any((race.name, lane) in pull.orders for pull in pulls)]


def _heads(pulls: Sequence[Pull]) -> list[str]:
    return [f"{pull.number}={pull.head}" for pull in pulls]


def carry_out(tx: Transaction, tick: str) -> list[Outcome]:
    """Any turn that is then due is played by the rest of the run."""
    club, (verb, *words) = tx.club, tick.split()
    assert isinstance(club, WorkingCopy)
    if verb == "resume" and words and to_resume(club.race(words[0])) == tick:
        return resume(tx, words[0], None)
    pulls = [pull for pull in all_that_waits(club, tx.now).pulls if not pull.fault and _heads([pull])[0] in words]
    if verb == "accept" and to_accept(pulls) == tick:
        return _accept(club, pulls)
    if verb == "close" and words and not (race := club.race(words[0])).over:
        missing = _missing(tx, race)
        if to_close(race, missing, pulls) == tick:
            return _accept(club, pulls) + _close(tx, race, left_out(race, missing, pulls))
    raise Refusal(_CHANGED)


def _missing(tx: Transaction, race: Race) -> list[Lane]:
    return [] if race.reopened else sort_post(tx.look_at(race.name)).missing


def _accept(club: WorkingCopy, pulls: Sequence[Pull]) -> list[Outcome]:
    left = [pull for pull in pulls if not merge(club, pull)]
    return [Caution(Refusal(f"#{pull.number} was not accepted: its file's name is taken.")) for pull in left]


def _close(tx: Transaction, race: Race, agreed: Sequence[Lane]) -> list[Outcome]:
    if others := [race.names()[lane] for lane in _missing(tx, race) if lane not in agreed]:
        why = f"no order of {listed(others)}'s counts, and you had not agreed to go on without them"
        return [Caution(Refusal(f"{race.settings.title} was left open: {why}."))]
    return close_turns(tx, {race.name: str(race.open_turn)}, anyway=False)
