import pytest
from click.testing import CliRunner

from generator.cli.main import finishpost


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in an empty folder. An exception other than an exit fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(command, typed=None):
        return CliRunner().invoke(finishpost, command.split(), input=typed, catch_exceptions=False)

    return invoke


@pytest.fixture
def propose(tmp_path):
    def write(name="Late Kick", changes="{40: 0.02, 80: -0.09}", before=""):
        text = f"{before}tactics:\n  - name: '{name}'\n    proposed_by: Seb\n    changes: {changes}\n"
        (tmp_path / "tactic.yaml").write_text(text, encoding="utf-8")

    return write
