"""What can be known of the installer without building it. `./scripts/installer --try` does the rest."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from generator.github import workflows
from generator.github.pin import new_pin
from scripts.windows.__main__ import public_address
from scripts.windows.contents import HERE, library_licences, record_source
from tests.support.installing import ROOT

WINDOWS = {"sys_platform": "win32", "platform_machine": "AMD64"}


def on_windows(lines):
    needed = [Requirement(line) for line in lines if not line.startswith("#")]
    return [
        (canonicalize_name(one.name), one.specifier) for one in needed if not one.marker or one.marker.evaluate(WINDOWS)
    ]


def test_the_lock_has_every_library_at_the_version_that_is_tested():
    lock = (HERE / "libraries.txt").read_text(encoding="utf-8")
    locked = dict(re.findall(r"(?m)^(\S+)==(\S+) \\\n +--hash=sha256:", lock))
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    tested = on_windows((ROOT / "requirements-dev.txt").read_text(encoding="utf-8").splitlines())
    assert (len(locked), "://" in lock) == (lock.count("=="), False)
    for name, versions in [*on_windows(needed), *(pin for pin in tested if pin[0] in locked)]:
        assert name in locked and locked[name] in versions, f"Run ./scripts/lock, for {name}."


def dist_info(folder, name, more=""):
    (made := folder / f"{name}-1.0.dist-info").mkdir()
    (made / "METADATA").write_text(f"Metadata-Version: 2.4\nName: {name}\nVersion: 1.0\n{more}")
    return made


def test_a_club_is_pinned_to_the_commit_that_was_built(tmp_path, monkeypatch):
    record_source(dist_info(tmp_path, "finishpost"), "https://github.com/ann/finishpost", "c" * 40)
    monkeypatch.syspath_prepend(tmp_path)
    assert new_pin(None, None, None).source == f"git+https://github.com/ann/finishpost@{'c' * 40}"


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://github.com/ann/finishpost/", "https://github.com/ann/finishpost"),
        ("git@github.com:ann/finishpost.git", "https://github.com/ann/finishpost"),
        ("ssh://git@github.com/ann/finishpost.git", "https://github.com/ann/finishpost"),
        ("https://ann:token@github.com/ann/finishpost", None),
        ("/home/ann/finishpost", None),
        ("", None),
    ],
)
def test_only_a_public_address_is_recorded(remote, address):
    assert public_address(remote) == address


def test_each_library_brings_its_licence_or_stops_the_build(tmp_path):
    (folder := dist_info(tmp_path, "filed") / "licenses").mkdir()
    (folder / "TERMS").write_text("Do as you please.")
    dist_info(tmp_path, "named", "License-Expression: MIT\n")
    assert [notice.splitlines()[-1] for notice in library_licences(tmp_path)] == ["Do as you please.", "Licence: MIT"]
    dist_info(tmp_path, "silent")
    with pytest.raises(SystemExit, match="silent"):
        list(library_licences(tmp_path))


def test_no_club_is_given_the_workflow_that_builds_it():
    assert "scripts/installer" in (ROOT / workflows.FOLDER / "release.yml").read_text(encoding="utf-8")
    assert not any("scripts/installer" in text for text in map(workflows.master, workflows.NAMES))
