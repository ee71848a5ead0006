"""A variant on trial in the lab. Its races run beside the desk."""

from threading import Event

from generator.desk.jobs import Job, Report
from generator.disciplines.variants import Variant
from generator.lab.conditions import read_conditions
from generator.lab.findings import Findings, findings
from generator.lab.workers import simulate
from generator.outcomes import Outcome
from generator.site.cores import cores


class Trial:
    def __init__(self, variant: Variant, races: int, runners: int) -> None:
        self.variant, self.races, self.runners = variant, races, runners
        self.findings: Findings | None = None
        self.stop = Event()
        """Once this is set, the findings are of the races run so far."""
        tried = read_conditions(variant.game, (), None, (), runners, seed=1, variant=variant)
        sheet = tried.on_the_sheet()
        self._arms = [tried] if tried == sheet else [sheet, tried]
        self.job = Job(self._run)

    def _run(self, report: Report) -> list[Outcome]:
        tally = simulate(self._arms, self.races, cores(), lambda done: report("Races run", done, self.races), self.stop)
        self.findings = findings(self._arms, tally, self.races)
        return []
