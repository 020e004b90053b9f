"""A format that we do not read is named, and a table that resembles one is still read."""

import bz2
import gzip
import io
import lzma
import zipfile

import pandas as pd
import pytest

from explorer import InputError, read_table
from explorer.storage.lessons import from_file, is_lesson_file

FRAME = pd.DataFrame({"table": ["a", "b"], "y": [1, 2]})


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "x,y\n1,2\n")
    return file.getvalue()


def stata(version):
    file = io.BytesIO()
    FRAME.to_stata(file, version=version)
    return file.getvalue()


ORIENTS = ("records", "columns", "split", "table", "index", "values")
FOREIGN = {
    "SPSS": [b"$FL2@(#) SPSS DATA FILE", b"$FL3@(#) IBM SPSS"],
    "Stata": [stata(114), stata(118)],
    "SAS": [bytes(12) + b"\xc2\xea\x81\x60", b"HEADER RECORD*******LIBRARY HEADER"],
    "write.csv": [
        gzip.compress(b"RDX3\nX\n"),
        bz2.compress(b"RDX2\nX\n"),
        lzma.compress(b"X\n\0\0\0\3"),
    ],
    "JSON": [
        *(FRAME.to_json(orient=orient).encode() for orient in ORIENTS),
        FRAME.to_json(orient="records", lines=True).encode(),
        FRAME.to_json(orient="records", indent=2).encode("utf-16"),
        b'{"version": "1.0", "name": "x"}',
        b'{"version": 1, "data": [{"a": 1}]}',
        b'{"message": "Not Fou',
        b"[1, 2]",
        b"{}",
    ],
    "HTML page with a table": [
        FRAME.to_html().encode(),
        FRAME.to_html().encode("utf-16"),
        f"<form>{FRAME.to_html()}</form>".encode(),
    ],
    "HTML page, not a table": [
        b"\n\n<!DOCTYPE html>\n<html>\n<p>Sorry, gone\n<p>Try, again\n",
        b"<!-- proxy -->\n<HTML><body>502",
        b"<h1>Not Found</h1>\n<p>Sorry</p>\n",
    ],
    "XML": [b'<?xml version="1.0"?>\n<Workbook>', b"<rows>\n<row a='1'/>\n</rows>\n"],
    "PDF": [b"%PDF-1.7\n1 0 obj\n"],
    "Word": [zipped("word/document.xml"), b"{\\rtf1\\ansi"],
    "a zip archive": [zipped("data.csv")],
    "a gzip archive": [gzip.compress(b"X\n1\n2\n"), b"\x1f\x8b\x08 and then nothing"],
}


@pytest.mark.parametrize("words", FOREIGN)
def test_a_format_is_named(words):
    for data in FOREIGN[words]:
        assert not is_lesson_file(data)
        with pytest.raises(InputError, match=words):
            read_table(data)


@pytest.mark.parametrize(
    "first", ["[id]", "{id}", "<DATE>", "<title>", "<p>Hi</p>", "[0]", "PAR1", "PK", "% fat", "BZh"]
)
def test_a_table_may_begin_like_another_format(first):
    assert read_table(f"{first},size\na,1\nb,2\n".encode()).shape == (2, 2)


@pytest.mark.parametrize(
    "lesson",
    [
        b'{"version": 2, "table": {"columns": ["x", "y"], "rows": [["a\\"}", "b"]]}}',
        b'{\n "table": {"rows": [["a", "b"]], "columns": ["x", "y"]},\n "version": 2\n}',
        b'{"fold_seed":3,"page":"priors","version":1}',
    ],
)
def test_a_lesson_is_one_wherever_it_is_cut_off(lesson):
    assert is_lesson_file(b"\xef\xbb\xbf" + lesson)
    for end in range(1, len(lesson)):
        assert is_lesson_file(lesson[:end])
        with pytest.raises(InputError, match="cut off"):
            from_file(lesson[:end])


def test_a_newer_lesson_may_have_unknown_keys():
    assert is_lesson_file(b'{"version": 99, "novelty": true}')
