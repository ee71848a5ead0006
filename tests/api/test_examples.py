import re
import subprocess
from pathlib import Path

import finishpost
from tests.support.installing import ROOT, fresh_python, source_repository

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
MISTYPED = """import finishpost
finishpost.simulate("800m", field=[lambda seat: seat.hand])
share: str = finishpost.simulate("800m").wins["kicker"]
finishpost.open_club("club").report(1)
"""


def test_the_page_names_all_that_is_exported():
    assert finishpost.__all__ == ["Club", "Error", "Seat", "Simulation", "open_club", "sandbox", "simulate"]
    assert [name for name in dir(finishpost) if not name.startswith("_")] == finishpost.__all__
    assert all(re.search(rf"[`.]{name}\b", PAGE) for name in finishpost.__all__)


def test_installed_from_a_wheel_the_examples_print_what_the_page_says_and_pass_mypy(tmp_path):
    programs, env = fresh_python(tmp_path / "python")

    def run(program, *arguments, code=0):
        done = subprocess.run(
            [programs / program, *arguments], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    run("python", "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", source_repository(tmp_path / "source"))
    run("python", "-m", "pip", "install", *tmp_path.glob("dist/*.whl"))
    installed = Path(run("python", "-c", "import finishpost; print(finishpost.__file__)").strip())
    assert installed.is_relative_to(tmp_path / "python")
    run("finishpost", "demo", "club")
    scripts = {f"example_{number}.py": code for number, code in enumerate(EXAMPLES)}
    assert len(scripts) == 4
    for name, code in scripts.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
        assert run("python", name).splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE)
    run("python", "-m", "mypy", "--strict", *scripts)
    (tmp_path / "mistyped.py").write_text(MISTYPED)
    found = run("python", "-m", "mypy", "--strict", "mistyped.py", code=1)
    assert set(re.findall(r"mistyped.py:(\d): error", found)) == {"2", "3", "4"}
