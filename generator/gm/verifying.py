"""Checking a club's races."""

from generator.gm.transaction import Transaction
from generator.referee.verify import verify_race
from generator.results import Fault, Result
from generator.results.publishing import NoRacesYet, RaceVerified, TakenOnTrust
from generator.typed.refusal import Refusal


def verify(tx: Transaction, race: str | None) -> list[Result]:
    results: list[Result] = []
    for name in [race] if race else tx.club.race_names():
        try:
            results.append(verify_race(tx.club, tx.club.race(name)))
        except Refusal as refusal:
            results.append(Fault(refusal))
    if any(isinstance(result, RaceVerified) for result in results):
        results.append(TakenOnTrust())
    return results or [NoRacesYet()]
