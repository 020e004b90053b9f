"""A file that is written in pieces holds what the json and csv modules would write."""

import csv
import io
import json

import pandas as pd
import pytest

from explorer.lesson import Lesson
from explorer.storage.lesson_files import file_pieces, to_file
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files import lines
from explorer.tables.files.writing import csv_pieces
from explorer.tables.table import Table

AWKWARD = ["plain", "", 'say "so"', "back\\n", "two\nlines", "a,b", "特征", "\x01\r"]


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(lines, "PIECE", 6)


def lesson_of(frame):
    return Lesson.opening().with_own(Dataset.guessed(Table.of(frame), Source()))


def test_a_lesson_file_has_a_line_of_json_for_each_row():
    frame = pd.DataFrame({"x": AWKWARD, "y": AWKWARD[::-1]})
    pieces = list(file_pieces(lesson_of(frame), "", "en"))
    text = "".join(pieces)
    rows = frame.to_numpy().tolist()
    assert json.loads(text)["table"]["rows"] == rows
    assert ",\n   ".join(json.dumps(row, ensure_ascii=False) for row in rows) in text
    assert max(piece.count('\n   ["') for piece in pieces) == 3


def test_a_column_may_be_called_rows():
    frame = pd.DataFrame({"rows": list("aabb"), 'a "b"': list("abab"), "y": list("pqpq")})
    state = json.loads(to_file(lesson_of(frame), "", "en"))
    assert set(state["query"]) == {"rows", 'a "b"'}


@pytest.mark.parametrize(
    ("columns", "quoting"),
    [
        ({"x,1": AWKWARD, "y": AWKWARD[::-1]}, csv.QUOTE_MINIMAL),
        ({"x": AWKWARD}, csv.QUOTE_MINIMAL),
        ({"x": [*AWKWARD, "a;b"], "y": ["p"] * 9}, csv.QUOTE_ALL),
        ({"x": [], "y": []}, csv.QUOTE_MINIMAL),
    ],
)
def test_csv_is_quoted_as_the_csv_module_does(columns, quoting):
    expected = io.StringIO()
    rows = zip(*columns.values(), strict=True)
    csv.writer(expected, quoting=quoting).writerows([list(columns), *rows])
    table = Table.of(pd.DataFrame(columns, dtype="str"))
    assert "".join(csv_pieces(table)) == "\ufeff" + expected.getvalue()
