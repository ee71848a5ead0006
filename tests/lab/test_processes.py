import multiprocessing
import os
import re
import signal
import subprocess
import sys

import pytest

START_METHODS = [method for method in ("fork", "spawn") if method in multiprocessing.get_all_start_methods()]


def started(method, arguments):
    program = (
        f"import multiprocessing; multiprocessing.set_start_method('{method}');"
        "from generator.cli import lab, main; import tqdm;"
        "tqdm.tqdm.update = lambda _, done: lab.warn(str(done)); main.main()"
    )
    return subprocess.Popen(
        [sys.executable, "-c", program, "simulate", *arguments.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    )


def tables(report):
    return report[report.index("\nWins by strategy\n") :]


@pytest.mark.parametrize("method", START_METHODS)
def test_any_number_of_processes_gives_the_same_figures(run, tmp_path, method):
    command = "100m --races 250 --against burst=steady"
    several = started(method, f"{command} --processes 3 --csv several.csv")
    one = run(f"simulate {command} --processes 1 --csv one.csv")
    assert several.communicate(timeout=60)[0] == one.stdout
    assert (tmp_path / "several.csv").read_bytes() == (tmp_path / "one.csv").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
@pytest.mark.parametrize(("method", "processes"), [("spawn", 1), *((method, 2) for method in START_METHODS)])
def test_ctrl_c_reports_the_races_run_so_far(run, method, processes):
    with started(method, f"100m --races 1000000 --processes {processes}") as command:
        try:
            assert command.stderr.readline() == "100\n"
            os.killpg(command.pid, signal.SIGINT)
            report, messages = command.communicate(timeout=60)
        finally:
            command.kill()
    done = re.search(r"Stopped after .* --races (\d+) gives the same figures.\n$", messages)[1]
    assert command.returncode == 130
    assert "Traceback" not in messages
    assert "Stopped early: 1,000,000 were asked for." in " ".join(report.split())
    assert tables(report) == tables(run(f"simulate 100m --races {done} --processes 1").stdout)
