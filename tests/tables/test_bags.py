import random

import pytest

from explorer.tables.bags import pieces, split


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I won't say I WON", "i won't say i won"),
        ("I won’t", "i won't"),
        ("'quoted' dogs' ‘tails’", "quoted dogs tails"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया"),
        ("வணக்கம், مَرْحَبًا", "வணக்கம் مَرْحَبًا"),
        ("cafe\u0301 ❤\ufe0f 1\ufe0f\u20e3", "café ❤ 1"),
    ],
)
def test_words(text, words):
    assert split(text) == words.split()
    assert "".join(typed for typed, _ in pieces(text)) == text


def test_ascii_is_split_as_any_text_is_with_either_apostrophe():
    draw = random.Random(0)
    for _ in range(500):
        text = "".join(draw.choices("aB1''_ $-.", k=10))
        assert split(text) == [word for _, word in pieces(text) if word]
        assert split(text) == split(text.replace("'", "’"))
