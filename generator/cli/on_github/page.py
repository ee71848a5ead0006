"""What the GM's issue says of a club that has started. It reads only the club's public files, and has no key."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from engine.game import Lane
from generator.cli.on_github.wording import Wording
from generator.club.club import Club
from generator.club.meetingfile import Meeting
from generator.club.race import Race
from generator.club.waiting import standbys_for
from generator.disciplines import discipline_of, turn_title
from generator.disciplines.display import rows_text
from generator.disciplines.variants import saved_variants
from generator.english import counted, listed
from generator.github.gms_issue import LONGEST, box
from generator.github.posts import as_markdown
from generator.github.pulls import Pull
from generator.github.soundness import is_timely
from generator.operations.github import ticks
from generator.operations.github.public_corrections import is_secret
from generator.parsing.dates import in_full

_LATELY_FINISHED = 3
_FEW_MISSING = 3
_MOST_PULLS = 40
_MOST_VARIANTS = 12
_SETTINGS = {
    "deadlines": "Say when turns fall",
    "accept_orders": "Let the referee accept sealed orders by itself",
    "introduction": "Introduce the club",
    "name": "Rename the club",
}
_EXAMPLES = {"deadlines": "every Friday 18:00", "accept_orders": "yes"}


@dataclass(frozen=True)
class Page:
    club: Club
    now: datetime
    wording: Wording
    pulls: Sequence[Pull]
    faults: Sequence[str]
    """Whatever is wrong, in Markdown."""
    waiting_tasks: Sequence[int]
    races: Sequence[Race]
    """Those that are running, and then the last few that are over."""
    kept_back: Collection[str] = ()
    """Those whose next turn must not be played, since the repository would show what the site does not."""

    @classmethod
    def of(
        cls,
        club: Club,
        now: datetime,
        wording: Wording,
        pulls: Sequence[Pull],
        faults: Sequence[str],
        tasks: Sequence[int],
    ) -> "Page":
        running, present = list(club.running()), set(club.race_names())
        over = [name for name in club.register.races if name in present and name not in running]
        races, _ = club.readable([*running, *over[::-1][:_LATELY_FINISHED]])
        return cls(club, now, wording, pulls, faults, tasks, races)

    def text(self) -> str:
        """A club with very many races gets links without their help, and then fewer of them."""
        brief = replace(self, wording=replace(self.wording, with_help=False))
        for page, with_links in ((self, len(self.races)), (brief, len(self.races)), (brief, 5), (brief, 0)):
            if len(text := "\n\n".join(page._parts(with_links))) <= LONGEST:
                break
        return text[:LONGEST].rpartition("\n")[0] if len(text) > LONGEST else text

    def needs(self) -> list[str]:
        """What the GM must be told of. Each is told once, so its words must not change while it lasts."""
        pulls = [f"Pull request #{pull.number} has an order for you to accept." for pull in self._sound]
        return [*self.faults, *pulls, *(f"{self._turn_of(race)} is ready for you to close." for race in self._ready)]

    def _parts(self, with_links: int) -> Iterator[str]:
        yield f"**Next:** {self._next_step()}"
        if self.faults:
            yield "### To put right"
            yield _bullets(self.faults)
        if self.pulls:
            yield from self._pull_requests()
        for number, race in enumerate(self.races):
            yield from self._over(race) if race.over else self._running(race)
            if number < with_links and not race.abandoned:
                yield _folded("Step in", list(self._ways_to_step_in(race)))
        for meeting in self.club.meetings():
            if meeting.is_open or any(race.name in meeting.races and not race.over for race in self.races):
                yield from self._meeting(meeting)
        yield from self._the_club()

    @property
    def _sound(self) -> list[Pull]:
        return [pull for pull in self.pulls if not pull.fault][:_MOST_PULLS]

    def _missing(self, race: Race) -> tuple[Lane, ...]:
        status = self.club.statuses[race.name]
        return tuple(status.missing) if status and status.turn == race.open_turn else ()

    def _can_close(self, race: Race) -> bool:
        status = self.club.statuses[race.name]
        has_mail = self.club.settings.mailbox or (status and status.mail_waits)
        return not (race.over or race.paused or has_mail or race.name in self.kept_back)

    def _pulls_for(self, race: Race) -> list[Pull]:
        timely = (pull for pull in self._sound if is_timely(pull, race.deadline))
        return [pull for pull in timely if any(name == race.name for name, _ in pull.orders)]

    @property
    def _ready(self) -> list[Race]:
        def is_ready(race: Race) -> bool:
            only_the_gm_closes = race.settings.mode == "manual" or race.deadline is None
            is_overdue = race.deadline is not None and race.deadline <= self.now
            return is_overdue or (only_the_gm_closes and not self._missing(race))

        return [race for race in self.races if self._can_close(race) and not self._pulls_for(race) and is_ready(race)]

    def _turn_of(self, race: Race) -> str:
        again = ", which was reopened," if race.reopened else ""
        return f"Turn {race.open_turn} of {as_markdown(race.settings.title)}{again}"

    def _next_step(self) -> str:
        running = [race for race in self.races if not race.over]
        if self.faults:
            return "put right what is below."
        if self.waiting_tasks:
            return f"see the referee's answer in {listed(f'#{number}' for number in self.waiting_tasks)}."
        if self._sound:
            return "accept the orders that wait."
        if self._ready:
            return f"close the turn of {listed(as_markdown(race.settings.title) for race in self._ready)}."
        if missing := {race.holders()[lane].member for race in running for lane in self._missing(race)}:
            links = f" Each needs their own link, from {self.wording.key_page}." if self._is_early_days else ""
            return f"wait for {counted(len(missing), 'player')} to order.{links}"
        if running:
            return "nothing needs you just now."
        if entering := [meeting for meeting in self.club.meetings() if meeting.is_open]:
            return f"enter the players in {as_markdown(entering[0].title)}, and start it."
        return f"{self.wording.task('new', 'start a race', game='1500m')}."

    @property
    def _is_early_days(self) -> bool:
        return self.club.register.sealed and any(not race.turns for race in self.races)

    def _pull_requests(self) -> Iterator[str]:
        yield "### Pull requests"
        by_name, lines = {race.name: race for race in self.races}, []
        for pull in self.pulls[:_MOST_PULLS]:
            names = dict.fromkeys(by_name[race].names()[lane] for race, lane in pull.orders if race in by_name)
            sound = f"sound, from {as_markdown(listed(names))}" if names else "sound, but for no open turn"
            lines.append(f"#{pull.number}: {f'**do not merge**, as {pull.fault}' if pull.fault else sound}.")
        yield _bullets(lines)
        if self._sound:
            task = self.wording.task("accept", "as a task", numbers=", ".join(str(pull.number) for pull in self._sound))
            yield box(f"**Accept** {_numbers(self._sound)} (or {task})", ticks.to_accept(self._sound))

    def _heading(self, race: Race) -> str:
        return f"### {self.wording.site_link(as_markdown(race.settings.title), f'races/{race.name}/index.html')}"

    def _over(self, race: Race) -> Iterator[str]:
        yield self._heading(race)
        yield "Abandoned." if race.abandoned else "Finished."

    def _running(self, race: Race) -> Iterator[str]:
        assert race.upcoming is not None
        names, missing, holders = race.names(), self._missing(race), race.holders()
        yield self._heading(race)
        deadline = f"Deadline: {in_full(race.deadline, self.club.settings.zone)}." if race.deadline else "No deadline."
        state = "Paused." if race.paused else "Reopened, with its old orders." if race.reopened else deadline
        lines = [f"**{turn_title(race, race.open_turn, race.upcoming.name)}.** {state}"]
        if not race.reopened:
            present = [names[lane] for lane in race.upcoming.awaited if holders[lane].member and lane not in missing]
            lines.append(f"In: {as_markdown(listed(present or ['nobody']))}.")
            lines += [f"Yet to order: {as_markdown(listed(names[lane] for lane in missing))}."] if missing else []
        yield "  \n".join(lines)
        if race.paused and not race.field_in_doubt:
            task = self.wording.task("resume", "as a task", race=race.name)
            yield box(f"**Resume** the race (or {task})", ticks.to_resume(race))
        elif self._can_close(race):
            yield from self._close_box(race, missing)
        elif race.name in self.kept_back:
            yield "No turn is played while the site would keep it back."
        elif not race.paused:
            yield "This club has mail to read, so its turns are closed at the desk."

    def _close_box(self, race: Race, missing: tuple[Lane, ...]) -> Iterator[str]:
        """It accepts the turn's own pull requests first, so that an ordinary turn is one tick."""
        pulls = self._pulls_for(race)
        left_out = ticks.left_out(race, missing, pulls)
        if pulls and not left_out and race.settings.mode == "early":
            return  # Accepting them plays the turn.
        without = f" without {as_markdown(listed(race.names()[lane] for lane in left_out))}" if left_out else ""
        label = f"**Accept** {_numbers(pulls)}, and **close" if pulls else "**Close"
        task = self.wording.task("close", "as a task", turns=f"{race.name}={race.open_turn}")
        yield box(f"{label} turn {race.open_turn}**{without} (or {task})", ticks.to_close(race, missing, pulls))

    def _ways_to_step_in(self, race: Race) -> Iterator[str]:
        task, name, last, discipline = self.wording.task, race.name, len(race.turns), discipline_of(race)
        yield task("comment", race=name, turn=last)
        if not race.over:
            yield from (task(one, race=name) for one in (() if race.paused else ("deadline", "pause")))
            missing, standby = self._missing(race), next(iter(standbys_for(self.club, race)), "")
            runner = race.names()[missing[0]] if len(missing) == 1 else ""
            for away in (race.names()[lane] for lane in missing if len(missing) <= _FEW_MISSING):
                yield task(
                    "handover", f"Bring in a standby for {as_markdown(away)}", race=name, runner=away, to=standby
                )
            yield task("handover", race=name, to=standby)
            yield self.wording.order(name, race.open_turn, runner)
        if last:
            yield from [] if is_secret(race, last) else [task("correct", race=name, turn=last, replay="yes")]
            yield from (task(one, race=name, turn=last) for one in ("reopen", "remove-press"))
            if discipline.rows:
                rows = rows_text(discipline.rows.after(race.turns[-1]), race.names(last))
                yield task("rows", race=name, turn=last, rows=rows)
        if not race.over:
            yield task("rule", race=name)
            yield from [task("propose", race=name)] if discipline.tactics else []
            for tactic in (tactic for tactic in race.tactics if not tactic.ratified_by):
                yield task("ratify", f"Ratify {as_markdown(tactic.name)}", race=name, tactic=tactic.name)
            yield task("edit", race=name)
            yield task("abandon", race=name)
        yield from [task("release", race=name)] if race.held_at is not None else []

    def _meeting(self, meeting: Meeting) -> Iterator[str]:
        yield f"### {self.wording.site_link(as_markdown(meeting.title), f'meetings/{meeting.name}/index.html')}"
        if meeting.is_open:
            yield f"Open for entries: {listed(f'{len(one.entrants)} in the {one.game}' for one in meeting.events)}."
        steps = ("enter", "withdraw", "drop", "start") if meeting.is_open else ("consolation", "replace")
        yield _bullets([self.wording.task(f"meeting {step}", meeting=meeting.name) for step in steps])

    def _the_club(self) -> Iterator[str]:
        task = self.wording.task
        yield "### The club"
        starts = [
            task("new", game="1500m"),
            task("new", "Start John Walker's first game", game="1500m", first_game="yes"),
            task("new", "Start a 100 m", game="100m"),
            task("meeting new", events="100m, 1500m"),
        ]
        links = [f"Personal links are on {self.wording.key_page}"] if self.club.register.sealed else []
        yield _bullets([*starts, *links])
        if variants := saved_variants(self.club)[0]:
            races = [
                task("new", f"Start a race of {as_markdown(variant.title)}", game=variant.game, variant=name)
                for name, variant in variants.items()
            ]
            yield _folded("The club's variants", races[:_MOST_VARIANTS])
        yield _folded("Members", [task("member"), task("rename"), task("revoke"), task("waiting", which="standby")])
        settings = [task("set", label, setting=name, value=_EXAMPLES.get(name)) for name, label in _SETTINGS.items()]
        approval = self.wording.link("Require approval for all external contributors", "settings/actions")
        yield _folded("Settings", [*settings, task("set", "Change another setting"), f"Safer, if you like: {approval}"])
        yield check_again(self.wording)


def check_again(wording: Wording) -> str:
    return box(f"**Check again** (or {wording.task('check', 'as a task')})", ticks.CHECK)


def _numbers(pulls: Sequence[Pull]) -> str:
    return listed(f"#{pull.number}" for pull in pulls)


def _bullets(lines: Sequence[str]) -> str:
    """Boxes have dashes, so a star keeps this list apart from a box below it."""
    return "\n".join(f"* {line}" for line in lines)


def _folded(summary: str, lines: Sequence[str]) -> str:
    return f"<details><summary>{summary}</summary>\n\n{_bullets(lines)}\n\n</details>"
