"""A cold build and a rebuild, against release 3, and against Hugo building the same races' Markdown reports."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from generator.club.club import Club
from generator.reports.formats import as_markdown
from generator.reports.story import story
from generator.reports.templates import COMPILED
from generator.site import cache
from scripts.benchmarks.measure import Trial, megabytes, release, run_from, seconds, verdict
from scripts.benchmarks.waiting import one_turn_due

_CONFIG = 'disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap", "robotstxt", "404"]\n'
_TEMPLATE = '<!doctype html><meta charset="utf-8"><title>{{ .Title }}</title>{{ .Content }}\n'


def against_hugo(top: Path, clubs: dict[int, Path], runs: int) -> Iterator[str]:
    if not shutil.which("hugo"):
        raise SystemExit("hugo is not on the PATH. Get it with: micromamba create -p DIR -c conda-forge hugo")
    yield subprocess.run(["hugo", "version"], capture_output=True, text=True, check=True).stdout.split(" Build")[0]
    old, new, taken, weight = release(3, top), run_from(Path.cwd()), {}, {}
    for size in (100, 1000):
        trials = _trials(top / f"build-{size}", clubs[size], old, new)
        for name, median in zip(trials, seconds(list(trials.values()), runs), strict=True):
            taken[name, size], weight[name, size] = median, megabytes(trials[name])
            out = Path(trials[name][0][-1])
            pages = len(list(out.glob("races/*/index.html")))
            written = sum(path.stat().st_size for path in out.rglob("*.*")) / 1e6
            memory = f"{weight[name, size]:.0f} MB of memory"
            yield f"  {name}, {pages:,} races: {median:.2f} s, {memory}, a site of {written:.0f} MB"
    cold, hugo = taken["cold", 1000], taken["Hugo", 1000]
    yield verdict("a rebuild after one turn against Hugo, 1,000 races", taken["rebuild", 1000] / hugo, 0.6)
    yield verdict("a cold build against release 3's, 1,000 races", cold / taken["release 3", 1000], 1.05)
    yield f"  a cold build against Hugo, 1,000 races: {cold / hugo:.2f}"
    yield verdict("memory against Hugo's, 1,000 races", weight["cold", 1000] / weight["Hugo", 1000], 0.25)
    yield verdict("a cold build of 1,000 against 100", cold / taken["cold", 100], 11)


def _trials(top: Path, club: Path, old: list[str], new: list[str]) -> dict[str, Trial]:
    """Each command ends with the folder that it builds."""
    out, playing = top / "out", top / "playing"
    source, rewind = _hugo_site(top / "hugo", Club(club)), one_turn_due(playing, club)

    compiled_before = top.parent / "release-3" / COMPILED.relative_to(Path.cwd())

    def clear(*folders: Path) -> None:
        for folder in (out, *folders):
            shutil.rmtree(folder, ignore_errors=True)

    def build_then_play_a_turn() -> None:
        rewind()
        for command in ("build", "resolve"):
            subprocess.run([*new, command, "--club", playing], check=True, capture_output=True)
        assert (playing / "games/open/turns/04.json").exists()

    return {
        "cold": ([*new, "build", "--club", club, "--out", out], lambda: clear(club / cache.FOLDER, COMPILED)),
        "release 3": (
            [*old, "build", "--club", club, "--out", out],
            lambda: clear(club / cache.FOLDER, compiled_before),
        ),
        "rebuild": ([*new, "build", "--club", playing, "--out", playing / "site"], build_then_play_a_turn),
        "Hugo": (["hugo", "--quiet", "--source", source, "--destination", out], clear),
    }


def _hugo_site(folder: Path, club: Club) -> Path:
    files = {"hugo.toml": _CONFIG, "layouts/_default/single.html": _TEMPLATE}
    for race in map(club.race, club.race_names()):
        report = as_markdown(story(race, club.settings.zone))
        files[f"content/races/{race.name}.md"] = f"---\ntitle: {race.settings.title}\n---\n{report}"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
