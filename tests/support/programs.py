"""Finding a program that pip cannot install."""

import os
import shutil

import pytest


def program(*names):
    """The first of these on the PATH. With none, the test is skipped, unless this is CI."""
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing(f"{names[0]} is not on the PATH. See scripts/programs.txt.")
    return found
