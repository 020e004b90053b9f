"""A saved table is written as its file was, and reads back the same."""

import pytest

from explorer.lesson.opening import read_dataset
from explorer.tables.files.records import FileFormat
from explorer.tables.files.saved_formats import table_format
from explorer.tables.files.writing import apostrophe_note, to_csv
from explorer.tables.steps import RenameColumn, take

GERMAN = "mass;version;day;y\n" + "-39,5;1.1;01.02.2024;0,5\n1,125;1.10;03.02.2024;1,5\n" * 2


def opened(text):
    return read_dataset("mine.csv", text.encode(), FileFormat())


def saved(data):
    return to_csv(data.table, table_format(data)).removeprefix("\ufeff").replace("\r\n", "\n")


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        GERMAN.replace(";", "\t"),
        GERMAN.replace(";", "|"),
        GERMAN.replace(",", "."),
        'mass,y\n"39,5",a\n"1,25",b\n',
        'share;note;y\n12,5%;"a;b";a\n7,25%;c, d;b\n',
        "mass\n39,5\n1,25\n",
    ],
)
def test_a_table_is_saved_as_it_came(text):
    assert saved(opened(text)) == text


@pytest.mark.parametrize(
    "text", ["mass y\n39,5 a\n1,25 b\n", '"a, b";y\n1,5;p\n2,25;q\n', "a;y\n1.234,5;p\n2,5;q\n"]
)
def test_what_is_saved_reads_back_the_same(text):
    data = opened(text)
    assert opened(saved(data)).table.frame().equals(data.table.frame())


def test_renamed_numbers_get_commas_and_renamed_versions_do_not():
    data = take(take(opened(GERMAN), RenameColumn("mass", "m")), RenameColumn("version", "v"))
    assert saved(data) == GERMAN.replace("mass;version", "m;v")


@pytest.mark.parametrize(
    ("cell", "escaped"), [("+49 170 1234500", True), ("=A1", True), ("-1,5", False), ("-", False)]
)
def test_an_apostrophe_is_announced_only_where_one_is_written(cell, escaped):
    data = opened(f"x;y\nword;a\n{cell};b\nother;a\nmore;b\n")
    assert ("'" in saved(data)) == escaped
    assert (cell in (apostrophe_note(data.table) or "")) == escaped
