"""Weka's files, as its manual describes them."""

import pandas as pd
import pytest

from explorer import InputError, read_table
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat

HEADER = """% A comment, with a comma
@RELATION 'a walk'

@attribute 'the sky' {sun, 'light rain'}  % as seen
@ATTRIBUTE temp\tREAL
@attribute walk{yes,
   no}
@attribute note string
@data
"""


def rows(text):
    return read(text.encode(), FileFormat()).table.frame().to_numpy().tolist()


def declared(text):
    table = read(text.encode(), FileFormat()).table
    return {name: column.declared for name, column in table.columns.items()}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sun,1.5,no,x", ["sun", "1.5", "no", "x"]),
        ("'light rain' , ? ,no, \"a, b\"", ["light rain", "?", "no", "a, b"]),
        (r"sun,1,no,'it\'s 5 % more\n' % so", ["sun", "1", "no", "it's 5 % more"]),
        ("sun,1,no,5%", ["sun", "1", "no", "5%"]),
        ("sun,1,no,won't % it's so", ["sun", "1", "no", "won't"]),
        ("'light rain'\t1 no 'a b'", ["light rain", "1", "no", "a b"]),
        ("sun,1,no,x,", ["sun", "1", "no", "x"]),
        ("sun,1,no,''", ["sun", "1", "no", ""]),
        ("{1 2.5, 3 'a, b'}", ["sun", "2.5", "yes", "a, b"]),
        ("{0 'light rain',2 ?}", ["light rain", "0", "?", ""]),
        ("{}", ["sun", "0", "yes", ""]),
        ("sun,1,no,x, {5}", ["sun", "1", "no", "x", "5"]),
        ("{1 3}, {0.5}", ["sun", "3", "yes", "", "0.5"]),
    ],
)
def test_a_row(line, expected):
    assert rows(f"{HEADER}{line}\n%\n") == [expected]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files(encoding):
    text = (HEADER + "sun,?,no,晴\nsun,2.5,yes,雨\n").replace("\n", "\r\n")
    table = read_table(text.encode(encoding))
    assert table["note"].tolist() == ["晴", "雨"]
    assert pd.isna(table["temp"][0])


def test_the_last_nominal_attribute_is_the_class():
    expected = {"the sky": "category", "temp": "number", "walk": "usual class", "note": None}
    assert declared(HEADER + "sun,1,no,x") == expected


def test_an_attribute_named_class_comes_first():
    text = """@relation r
        @attribute Class {0,1}
        @attribute day date "yyyy-MM-dd HH:mm"
        @attribute b {0,1}
        @data
        0,"2020-01-02 10:00",1"""
    assert declared(text) == {"Class": "class", "day": "ignore", "b": "category"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "sun,1,no,x\n\n% c\nsun,1,no", "Line 13 has 3 values, but there are 4"),
        (HEADER + "sun,1,no,'x", "Line 10 opens a quote"),
        (HEADER + "{4 1}", "Line 10 is not a whole sparse row"),
        (HEADER + "{1 1, 2 n", "Line 10 is not a whole sparse row"),
        (HEADER, "no data rows"),
        (HEADER.replace("@data", "sun,1,no,x"), "Line 9 does not declare"),
        (HEADER.replace("no}", "no"), "Line 6 does not declare"),
        (HEADER.replace("string", "relational"), "Line 8 gives “note” the type relational"),
    ],
)
def test_a_fault_is_named_with_its_line(text, words):
    with pytest.raises(InputError, match=words):
        read_table(text.encode())
