"""Asking `scripts/browser-rules` from Python, for tests and benchmarks."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]

Ask = Callable[..., dict[str, Any]]


@contextmanager
def browser_rules(root: Path = ROOT) -> Iterator[Ask]:
    """Gives a function that takes a request's keys, and returns the answer."""
    command = ["node", str(root / "scripts" / "browser-rules")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def ask(**request: object) -> dict[str, Any]:
            assert node.stdin and node.stdout
            print(json.dumps(request), file=node.stdin, flush=True)
            answer: dict[str, Any] = json.loads(node.stdout.readline())
            return answer

        yield ask
