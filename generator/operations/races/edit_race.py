"""Changing a race's title or mode, in its `race.yaml`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from generator.club import disk, racefile
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.outcomes.races import MODES
from generator.parsing import yamlfile
from generator.parsing.yamledit import Layout
from generator.referee.due import state_of_play
from generator.referee.sitting import Sitting


def edit_race(tx: Transaction, race: str, title: str | None, mode: str | None) -> list[Outcome]:
    entries = {"title": title and racefile.read_title(title), "mode": mode and racefile.read_mode(mode)}
    with tx.race(race) as sitting:
        rewrite(sitting, {key: [f"{key}: {yamlfile.scalar(value)}"] for key, value in entries.items() if value})
        settings = sitting.race.settings
        edited = said(f"Its title is {settings.title}. A turn is due {MODES[settings.mode]}.", public=True)
        return [edited, state_of_play(sitting)]


def rewrite(sitting: Sitting, entries: Mapping[str, list[str]]) -> None:
    path, label = sitting.folder.path / "race.yaml", sitting.folder.label("race.yaml")
    text = was = yamlfile.read_text(path, label)
    for key, entry in entries.items():
        text = Layout(label, racefile.KEYS).with_entry(text, key, entry)
    if text != was:
        sitting.race = replace(sitting.race, settings=racefile.settings_in(text, label))
        sitting.writes.append(partial(disk.write, path, text))
