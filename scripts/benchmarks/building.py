"""A cold build, against Hugo building the same races' Markdown reports."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from generator.club.club import Club
from generator.reports.formats import as_markdown
from generator.reports.story import story
from scripts.benchmarks.measure import Trial, megabytes, seconds, verdict

_CONFIG = 'disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap", "robotstxt", "404"]\n'
_TEMPLATE = '<!doctype html><meta charset="utf-8"><title>{{ .Title }}</title>{{ .Content }}\n'


def against_hugo(top: Path, clubs: dict[int, Path], runs: int) -> Iterator[str]:
    if not shutil.which("hugo"):
        raise SystemExit("hugo is not on the PATH. Get it with: micromamba create -p DIR -c conda-forge hugo")
    yield subprocess.run(["hugo", "version"], capture_output=True, text=True, check=True).stdout.split(" Build")[0]
    out, taken, weight = top / "out", {}, {}

    def clear() -> None:
        shutil.rmtree(out, ignore_errors=True)

    for size in (100, 1000):
        source = _hugo_site(top / f"hugo-{size}", Club(clubs[size]))
        trials: dict[str, Trial] = {
            "finishpost": (["finishpost", "build", "--club", clubs[size], "--out", out], clear),
            "again": (["finishpost", "build", "--club", clubs[size], "--out", out], lambda: None),
            "Hugo": (["hugo", "--quiet", "--source", source, "--destination", out], clear),
        }
        for name, median in zip(trials, seconds(list(trials.values()), runs), strict=True):
            taken[name, size], weight[name, size] = median, megabytes(trials[name])
            pages = len(list(out.glob("races/*/index.html")))
            written = sum(path.stat().st_size for path in out.rglob("*.*")) / 1e6
            memory = f"{weight[name, size]:.0f} MB of memory"
            yield f"  {name}, {pages:,} races: {median:.2f} s, {memory}, {written:.0f} MB written"
    yield verdict("time against Hugo's, 1,000 races", taken["finishpost", 1000] / taken["Hugo", 1000], 1.25)
    yield verdict("a rebuild against a cold build, 1,000 races", taken["again", 1000] / taken["finishpost", 1000], 1)
    yield verdict("memory against Hugo's, 1,000 races", weight["finishpost", 1000] / weight["Hugo", 1000], 0.25)
    yield verdict("time for 1,000 against 100", taken["finishpost", 1000] / taken["finishpost", 100], 11)


def _hugo_site(folder: Path, club: Club) -> Path:
    files = {"hugo.toml": _CONFIG, "layouts/_default/single.html": _TEMPLATE}
    for race in map(club.race, club.race_names()):
        report = as_markdown(story(race, club.settings.zone))
        files[f"content/races/{race.name}.md"] = f"---\ntitle: {race.settings.title}\n---\n{report}"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
