"""Past a limit we refuse, within a cap on memory and processor time."""

import io
import struct
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from explorer import InputError, NaiveBayes, read_table
from tests.tables.files.spreadsheets import TABLE, cell, ods, row, stray_ods, with_stray

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from explorer import InputError
from explorer import read_table
try:
    read_table(sys.argv[1])
except InputError as error:
    print(error)
"""


def huge(path):
    with path.open("wb") as file:
        file.truncate(5 * 2**30)  # sparse, so it takes no disk


def bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(310 * 2**20))


def far_cell(path, place="ZZ1000000"):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[place] = "x"
    book.save(file)
    path.write_bytes(file.getvalue())


def old_excel(stray):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("rows")
    for i, (x, y) in enumerate([("x", "y"), (1, "p"), (2, "q")]):
        sheet.write(i, 0, x)
        sheet.write(i, 1, y)
    if stray:
        sheet.write(65_535, 255, "x")
    book.save(file)
    return file.getvalue()


def writing(content):
    return lambda path: path.write_bytes(content)


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize(
    ("write", "words"),
    [
        (huge, "over 500 MB"),
        (bomb, "unpacks to over 300 MB"),
        (far_cell, "over 50,000,000 cells"),
        (lambda path: far_cell(path, "AN1048000"), "row 1,048,000 and column 40"),
        (writing(old_excel(stray=True)), "row 65,536 and column 256"),
        (writing(stray_ods(1_048_000, 90)), "over 50,000,000 cells"),
        (writing(stray_ods(1_048_000, 40)), "row 1,048,000 and column 40"),
        (writing(ods(row(cell("x", times=40), times=10**6))), "empty or repeated"),
        (writing(ods(*[with_stray(10**6, 9)] * 5)), "span over 10,000,000 cells"),
        (writing(ods("<table:table-row>")), "it is damaged"),
        (lambda path: path.write_bytes(b"a,b\n" * 20_000_000), "over 2,000,000 rows"),
        (lambda path: path.write_bytes((b"a," * 500_000 + b"a\n") * 3), "over 2,000 columns"),
    ],
)
def test_a_file(tmp_path, write, words):
    write(tmp_path / "file")
    command = [sys.executable, "-c", CAPPED, tmp_path / "file"]
    assert words in subprocess.run(command, capture_output=True, text=True).stdout


def test_the_empty_rows_and_columns_that_pad_an_ods_sheet_do_not_count():
    padding = row(cell(times=16_384), times=1_048_000)
    assert read_table(ods(TABLE + padding)).to_dict("list") == {"x": ["a", "b"], "y": ["p", "q"]}


def test_classes_and_distinct_values():
    rows = pd.DataFrame({"x": range(50_001)}).assign(y=lambda t: t["x"] % 2)
    with pytest.raises(InputError, match="at most 200 classes"):
        NaiveBayes.fit(rows, target="x")
    with pytest.raises(InputError, match="over 50,000 different values"):
        NaiveBayes.fit(rows, kinds={"x": "category"})


def test_a_stray_cell_in_a_binary_workbook():
    def filled_cell(row, column):
        row_record = struct.pack("<BBI13x", 0, 17, row - 1)
        return row_record + struct.pack("<BBI4xd", 5, 16, column - 1, 1.5)

    begin_sheet = b"\x81\x01\0"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        sheet = begin_sheet + filled_cell(1, 1) + filled_cell(900_000, 40)
        archive.writestr("xl/worksheets/sheet1.bin", sheet)
    with pytest.raises(InputError, match="row 900,000 and column 40"):
        read_table(file.getvalue())


def test_an_xls_file_with_no_stray_cell_is_read():
    assert read_table(old_excel(stray=False)).to_dict("list") == {"x": [1, 2], "y": ["p", "q"]}
