"""Short files, which give a guess at their encoding little to go on."""

import random

import pytest

from generator.keys.clubkey import ClubKey
from generator.parsing.textfile import decode
from generator.refusal import Refusal

MARK = "\ufeff"
ENCODINGS = [("cp1252", ""), *((name, mark) for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", MARK))]
WORDS = ["Søren", "Zoë", "Café", "€", "£5…", "“Go!”", "É", "李娜", "李娜" * 200, "🏃", "Ann", "coding: cp1252 é"]
FILES = ["name: {}", "title: {}\n", "turn: 3\nrunner: {}\norder: 7\n", "# {}\ngame: 800m\n", '{{"runner": "{}"}}']


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
def test_no_letter_is_garbled(encoding, mark):
    # The x makes the length odd or even, and only an even length can be mistaken for UTF-16.
    for text in (file.format(word + x) for file in FILES for word in WORDS for x in ("", "x")):
        if encoding != "cp1252" or not {"李", "🏃"} & set(text):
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


def test_bytes_in_no_encoding_of_ours_are_refused():
    with pytest.raises(Refusal, match="file: is not text in an encoding that we know"):
        decode(b"name: \x81", "file")
