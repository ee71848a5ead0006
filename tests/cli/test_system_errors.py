"""An error from the system is given advice that fits it."""

import errno
import os

import pytest

from generator.refusal import Unexpected, as_refusal


@pytest.mark.parametrize(
    ("number", "advice"),
    [
        (errno.ENOSPC, "room on the disk"),
        (errno.EACCES, "may write there"),
        (errno.ENOENT, "name is right"),
        (errno.EISDIR, "in the way"),
        (errno.EIO, "Try again"),
    ],
)
def test_only_a_full_disk_is_blamed_on_the_disk(number, advice):
    refusal = as_refusal(OSError(number, os.strerror(number), "site/index.html"))
    assert (refusal.file, advice in refusal.reason) == ("site/index.html", True)
    assert ("room" in refusal.reason) == (number == errno.ENOSPC)


def test_an_error_with_no_number_is_a_librarys_and_so_a_fault_of_ours():
    with pytest.raises(OSError, match="odd") as raised:
        raise OSError("odd")
    assert isinstance(as_refusal(raised.value), Unexpected)
