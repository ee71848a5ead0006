"""The API's one error."""

from collections.abc import Iterator
from contextlib import contextmanager

from generator.cli.remedies import as_command
from generator.refusal import as_refusal


class Error(Exception):
    """Anything that finishpost refuses. Its message says where, what is wrong, and the way out."""

    __module__ = "finishpost"


@contextmanager
def one_error() -> Iterator[None]:
    try:
        yield
    except Error:
        raise
    except Exception as error:
        refusal = as_refusal(error)
        # A club is found by a path here, and not by the terminal's option.
        way_out = f" {as_command(refusal.remedy)}" if refusal.remedy and refusal.remedy.step != "find club" else ""
        raise Error(f"{refusal}{way_out}") from (None if refusal is error else error)
