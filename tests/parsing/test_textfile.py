"""Short files, which give a guess at their encoding little to go on."""

import random

import pytest

from generator.keys.clubkey import ClubKey
from generator.parsing.textfile import decode
from generator.refusal import Refusal

MARK = "\ufeff"
ENCODINGS = [("cp1252", ""), ("utf-8", ""), *((name, MARK) for name in ("utf-8", "utf-16-le", "utf-16-be"))]
WORDS = [
    "Søren",
    "Zoë",
    "Café",
    "€",
    "£5…",
    "“Go!”",
    "É",
    "李娜",
    "李娜" * 200,
    "🏃",
    "Martí",
    "À la",
    "한",
    "Ann",
    "coding: cp1252 é",
]
FILES = ["name: {}", "title: {}\n", "turn: 3\nrunner: {}\norder: 7\n", "# {}\ngame: 800m\n", '{{"runner": "{}"}}']


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
def test_no_letter_is_garbled(encoding, mark):
    for text in (file.format(word) for file in FILES for word in WORDS):
        if encoding != "cp1252" or not {"李", "🏃", "한"} & set(text):
            for line_end in ("\n", "\r\n"):
                assert decode((mark + text.replace("\n", line_end)).encode(encoding), "file") == text


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
def test_a_key_file_gives_its_key(encoding, mark):
    for seed in range(30):
        key = ClubKey(random.Random(seed).randbytes(32))
        for line_end in ("", "\n", "\r\n"):
            assert ClubKey.from_code(decode((mark + key.code + line_end).encode(encoding), "file")) == key


def test_an_empty_file_is_empty_text():
    assert [decode(data, "file") for data in (b"", MARK.encode(), MARK.encode("utf-16-le"))] == ["", "", ""]


@pytest.mark.parametrize(
    "data",
    ["name: Ann".encode("utf-16-le"), "name: Ann".encode("utf-32"), b"\xff\xfen", b"\xed\xa0\xbd\xed\xb8\x80" * 51],
)
def test_bytes_in_no_encoding_of_ours_are_refused(data):
    with pytest.raises(Refusal, match="file: is not text in an encoding that we know"):
        decode(data, "file")


def test_a_file_with_an_old_macs_line_ends_is_read_as_mac_roman():
    assert decode("runner: Zoë\rorder: 7\r".encode("mac-roman"), "file") == "runner: Zoë\norder: 7\n"
