"""A GM at a terminal, with a clock that the test moves."""

import json
import shlex
from datetime import UTC, datetime, timedelta
from pathlib import Path

import yaml
from click.testing import CliRunner

from generator.cli import common
from generator.cli.main import finishpost

SHEET = {
    "game": "1500m",
    "runners": ["John", "Seb", "Crammy", "Steve", "Jacob", "Cole", "Josh", "Hicham"],
    "turns": [
        {"John": 6, "Seb": 7, "Crammy": 7, "Steve": 7, "Jacob": 8, "Cole": 8, "Josh": 9, "Hicham": 10},
        {
            "John": "Hold Line",
            "Steve": "Save Energy",
            "Crammy": "Overtake 2",
            "Seb": "Overtake 1",
            "Cole": "Move Alongside",
            "Jacob": "Overtake 3",
            "Josh": "Move Alongside",
            "Hicham": "Overtake 1",
        },
    ],
}
SHEET_ROWS = [["Crammy"], ["John"], ["Seb", "Steve", "Cole"], ["Jacob"], ["Hicham", "Josh"]]
FIVE = ("Ann", "Ben", "Cy", "Di", "Ed")


class Clock:
    def __init__(self, monkeypatch, start=datetime(2027, 1, 4, 12, tzinfo=UTC)):
        self.now = start
        monkeypatch.setattr(common, "clock", lambda: self.now)

    def wait(self, **how_long):
        self.now += timedelta(**how_long)


class GM:
    expects_a_bug = False

    def __init__(self, root: Path, clock: Clock | None = None):
        self.root, self.clock = root, clock

    def attempt(self, line, *more, stdin=None, env=None):
        if self.clock:
            self.clock.wait(seconds=1)
        arguments = ["--club", str(self.root), *shlex.split(line), *map(str, more)]
        result = CliRunner().invoke(finishpost, ["--traceback", *arguments], input=stdin, env=env)
        assert not isinstance(result.exception, Exception), result.exception
        assert self.expects_a_bug or "did not expect" not in result.stderr, result.stderr
        return result

    def __call__(self, line, *more, **options):
        result = self.attempt(line, *more, **options)
        assert result.exit_code == 0, result.output
        return result.stdout

    def refused(self, line, *more, **options):
        result = self.attempt(line, *more, **options)
        assert result.exit_code == 1, result.output
        return result.stderr or result.stdout

    def init(self, options=""):
        self(f"init {options}", self.root)
        return self

    def new(self, race="r", options="", game="1500m", players=FIVE[:3]):
        """In the lanes given and with no NPCs, unless the options say otherwise."""
        named = [part for player in players for part in ("--player", player)]
        return self(f"new {race} --game {game} --lanes given --npc 0 {options}", *named)

    def play(self, race="r", **orders):
        for runner, order in orders.items():
            self("order", race, runner, order)
        return self(f"resolve {race} --close {self.turns(race) + 1}")

    def finish(self, race="r"):
        while not self.data(race)["finished"]:
            self.play(race)

    def post(self, name, text=None, folder="r", **fields):
        path = self.root / "orders" / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = "".join(f"{key}: {value}\n" for key, value in fields.items()) if text is None else text
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def script(self, race, name="script.yaml"):
        path = self.root.parent / name
        path.write_text(yaml.safe_dump(json.loads(json.dumps(race)), allow_unicode=True), encoding="utf-8")
        return path

    def edit(self, name, old, new):
        path = self.root / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def data(self, race="r"):
        return json.loads(self(f"report {race} --format json"))

    def turns(self, race="r"):
        return len(self.data(race)["history"])

    def rows(self, race="r"):
        return self.data(race)["turns"][-1]["rows"]

    def orders(self, race="r"):
        return self.data(race)["history"][-1]["orders"]

    def link(self, member):
        return next(word for word in self("links", member).split() if "#" in word)

    def page(self, address="races/r/index.html"):
        self("build")
        return (self.root / "site" / address).read_text(encoding="utf-8")

    def files(self, *folders):
        paths = [path for folder in folders or ["."] for path in (self.root / folder).rglob("*")]
        kept = [path for path in paths if path.is_file() and path.name != ".finishpost-lock"]
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in kept}

    def written(self):
        """Changes when any file is written, even with the same bytes."""
        return {name: (self.root / name).stat().st_mtime_ns for name in self.files()}, self.files()
