import subprocess
from pathlib import Path

from tests.support.programs import program


def test_the_order_pages_memory_by_itself():
    run = subprocess.run([program("node"), "--test", Path(__file__).with_name("choices.test.mjs")], capture_output=True)
    assert run.returncode == 0, run.stdout.decode()
