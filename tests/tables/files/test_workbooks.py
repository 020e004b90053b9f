"""Hidden sheets, merged cells, stored numbers and dates."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest
import xlwt
from python_calamine import CalamineWorkbook

from explorer import read_table
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.files.sheet_choice import main_sheet
from tests.tables.files.spreadsheets import TABLE, cell, ods, row

NAMES = ["walk", "sky", "wind", "temp"]
ROWS = [
    ["yes", "sun", "calm", 21],
    ["yes", "sun", "gusty", 19],
    ["yes", "none", "none", 18],
    ["no", "rain", "calm", 11],
    ["no", "rain", "gusty", 9],
]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(rows, *merged):
    book = openpyxl.Workbook()
    for cells in rows:
        book.active.append(cells)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


def lines(data, **asked):
    table = read(data, FileFormat(**asked)).table
    return [list(table.columns), *table.frame().to_numpy().tolist()]


EXPECTED = [list(map(str, cells)) for cells in [NAMES, *ROWS]]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_on_request(state):
    book = workbook([NAMES, *ROWS[:2]])
    lists = book.create_sheet("lists", 0)
    for cells in [NAMES, *ROWS]:
        lists.append(cells)
    lists.sheet_state = state
    book.active = 1
    assert lines(saved(book)) == EXPECTED[:3]
    assert lines(saved(book), sheet="lists") == EXPECTED


def test_merged_cells_fill_their_ranges():
    assert lines(saved(workbook([NAMES, *ROWS], "A2:A4", "A5:A6", "B4:C4"))) == EXPECTED


def test_a_merged_title_and_note_stay_so():
    rows = [[], ["Walks"], [], NAMES, *ROWS, ["Source: a diary"]]
    book = workbook([[None, *cells] for cells in rows], "B2:E3", "B5:B7", "B10:E19")
    assert lines(saved(book)) == EXPECTED


def test_merged_notes_right_above_the_header():
    notes = [["kept", "by", None, "hand"], [None, "in March"]]
    assert lines(saved(workbook([*notes, NAMES, *ROWS], "B2:D2"))) == EXPECTED


def test_cells_merged_for_their_size_repeat_nothing():
    rows = [["x", None, "y"], [1, None, "p"], [], [2, None, "q"], []]
    book = workbook(rows, "A1:B1", "A2:B3", "C2:C3", "A4:B5", "C4:C5")
    assert lines(saved(book)) == [["x", "y"], ["1", "p"], ["2", "q"]]


@pytest.mark.filterwarnings("ignore")
def test_a_merged_header_of_two_rows():
    rows = [["walk", "weather", None, "temp"], [None, "sky", "wind"], *ROWS]
    table = read_table(saved(workbook(rows, "A1:A2", "B1:C1", "D1:D2")))
    assert [list(table), *table.to_numpy().tolist()] == [NAMES, *ROWS]


def test_merged_cells_of_an_xls_file():
    book = xlwt.Workbook()
    sheet = book.add_sheet("walks")
    for i, cells in enumerate([NAMES, *ROWS]):
        for j, value in enumerate(cells[1:], 1):
            sheet.write(i, j, value)
    sheet.write(0, 0, "walk")
    sheet.write_merge(1, 3, 0, 0, "yes")
    sheet.write_merge(4, 5, 0, 0, "no")
    assert lines(saved(book)) == EXPECTED


def test_merged_cells_of_an_ods_file():
    tall = cell("yes").replace("cell ", 'cell table:number-rows-spanned="2" ', 1)
    rows = [
        row(cell(), times=2),
        row(cell(), cell("sky"), cell("walk")),
        row(cell(), cell("sun"), tall),
        row(cell(), cell("fog"), "<table:covered-table-cell/>"),
        row(cell(), cell("rain"), cell("no")),
    ]
    assert read_table(ods("".join(rows)))["walk"].tolist() == ["yes", "yes", "no"]


@pytest.mark.parametrize("decimal", [None, ","])
def test_stored_numbers_are_not_read_again(decimal):
    rows = [["a", "b", "y"], [10.875, 1.125, "p"], ["5,5", 2.375, "q"], ["1.200,5", 3.625, "p"]]
    table = read_table(saved(workbook(rows)), decimal=decimal)
    assert table["a"].tolist() == [10.875, 5.5, 1200.5]
    assert table["b"].tolist() == [1.125, 2.375, 3.625]


def test_dates_and_times_are_in_iso_form():
    stored = {
        "2024-01-05": datetime.datetime(2024, 1, 5),
        "2024-06-10 08:30:00": datetime.datetime(2024, 6, 10, 8, 30),
        "08:30:00": datetime.time(8, 30),
        "26:05:00": datetime.timedelta(hours=26, minutes=5),
    }
    book = workbook([["when", "n"], *([value, 1] for value in stored.values())])
    assert [when for when, _ in lines(saved(book))[1:]] == list(stored)


def of_sheets(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    return saved(book)


def said(data, topic, **asked):
    return [found for found in read(data, FileFormat(**asked)).report if found.topic == topic]


@pytest.mark.parametrize(
    "first",
    [
        [],
        [[f"Line {n} of an introduction"] for n in range(12)],
        [["Title", "Walks"], ["By", "Ann"], ["Year", 2020], ["Licence", "free"], ["Rows", 5]],
        [["No.", "Column", "Type"], *([n, name.upper(), "text"] for n, name in enumerate(NAMES))],
        [["No.", "Sheet"], [1, "walks"], [2, "more"]],
    ],
)
def test_a_description_sheet_is_passed_over(first):
    data = of_sheets(about=first, walks=[NAMES, *ROWS], more=[NAMES, *ROWS * 3])
    assert lines(data) == EXPECTED


def test_a_small_first_table_beats_a_larger_one_and_the_others_are_named():
    data = of_sheets(small=[NAMES, *ROWS[2:]], blank=[], large=[NAMES, *ROWS * 9])
    [finding] = said(data, "sheet")
    assert finding.text == "The sheet ‘small’ was read. The workbook also has ‘large’."
    assert finding.arguments == {"sheet": ...}
    assert not said(data, "sheet", sheet="small")
    assert not said(of_sheets(small=[NAMES, *ROWS], blank=[]), "sheet")


def test_sheets_after_the_table_are_not_loaded():
    book = CalamineWorkbook.from_filelike(io.BytesIO(of_sheets(a=[NAMES, *ROWS * 2])))
    only = {"a": book.get_sheet_by_name("a", load_merged_cells=False)}
    assert main_sheet(["a", "b", "c"], only.__getitem__).name == "a"


def test_row_numbers_are_those_of_a_sheet_that_starts_lower():
    rows = [NAMES, *ROWS]
    old = xlwt.Workbook()
    sheet = old.add_sheet("walks")
    for i, cells in enumerate(rows, 3):
        for j, value in enumerate(cells, 1):
            sheet.write(i, j, value)
    free = ods(row(cell(), times=3) + "".join(row(*map(cell, cells)) for cells in rows))
    for data in (saved(workbook([[], [], [], *rows])), saved(old), free):
        assert read(data, FileFormat()).row_numbers.tolist() == [5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    ("stored", "is_reported"),
    [
        ("><f>1+1</f><v></v>", True),
        ("><f>1+1</f>", True),
        ("><f>1+1</f><v>0</v>", True),  # as XlsxWriter leaves it
        ("><f>1+1</f><v>2</v>", False),
        (' t="str"><f>""</f><v></v>', False),
    ],
)
def test_a_formula_without_a_value_is_reported(stored, is_reported):
    file = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(saved(workbook([NAMES, *ROWS]))))
    with source, zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            text = source.read(name).decode()
            archive.writestr(name, re.sub('<c r="D3".*?</c>', f'<c r="D3"{stored}</c>', text))
    found = said(file.getvalue(), "formulas")
    assert ["formula in cell D3" in finding.text for finding in found] == [True] * is_reported


@pytest.mark.parametrize(("inside", "count"), [("", 1), ("<text:p/>", 0)])
def test_a_formula_without_a_value_in_an_ods_file(inside, count):
    formula = f'<table:table-cell table:formula="of:=A2">{inside}</table:table-cell>'
    found = said(ods(TABLE + row(cell("c"), formula)), "formulas")
    assert ["cell B4" in finding.text for finding in found] == [True] * count
