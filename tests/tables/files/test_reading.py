"""Files as people save them give the clean file's table, or a message."""

import datetime
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from explorer import InputError, read_table
from explorer.tables.column import Column
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.files.writing import to_csv
from explorer.tables.table import Table

CLEAN = "sky,temp,walk\nsun,21.5,yes\nrain,1200.25,no\nsun,-3.5,yes\nrain,8,no\n"
TABLE = pd.DataFrame(
    {"sky": ["sun", "rain"] * 2, "temp": [21.5, 1200.25, -3.5, 8], "walk": ["yes", "no"] * 2}
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

SAVED = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "points for thousands": EUROPEAN.replace("1200", "1.200"),
    "spaces for thousands": EUROPEAN.replace("1200", "1\u202f200"),
    "commas for thousands": CLEAN.replace("1200.25", '"1,200.25"'),
    "quoted decimal commas": "\n".join(f'"{row}"' for row in EUROPEAN.replace(";", '","').split()),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + EUROPEAN,
    "title": "Walks, by day\nSpring\n\n" + CLEAN,
    "padded title": "Walks,,\n,,\n" + CLEAN,
    "title over semicolons": "Walks, 2024\n" + EUROPEAN,
    "footnote": CLEAN + ",,\nSource: my diary,,\n",
    "footnote with a row's commas": CLEAN + "Source: my diary, a map, and memory\n",
    "sentence with a row's commas": CLEAN + "\nTaken in May, June, and July\n",
    "footer of named figures": CLEAN + "\nRows,4\nGenerated,2024-05-01\n",
    "total that ends early": CLEAN + "Total,1226.25\n",
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": "".join(f",{row.replace(',', ',,')}\n" for row in CLEAN.split()),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "spaces": CLEAN.replace(",", "\u00a0, ").replace("\n", "\u3000\n"),
    "quoted break": CLEAN.replace("sky", '"sky\n"'),
    "currency": CLEAN.replace("21.5", "$21.5").replace("-3.5", "(3.5)").replace(",8", ",8 $"),
    "trailing minus": CLEAN.replace("-3.5", "3.5-"),
    "price without cents": EUROPEAN.replace(";8;", ";8,- €;"),
    "wide title": "Walks,Date:,2024-01-01\n,,\n" + CLEAN,
    "percent": CLEAN.replace(",yes", "%,yes").replace(",no", " %,no"),
    "full-width digits": CLEAN.replace("21.5", "２１．５").replace("-", "−"),
}


@pytest.mark.parametrize("name", SAVED)
def test_as_people_save_it(name):
    assert_frame_equal(read_table(SAVED[name].encode()), TABLE)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "\nfog,mild,yes\n",
        CLEAN + "Note: fog,3,yes\n",
        "text,y\nhello,ham\nwin,spam\nNote: you have won a very large prize,spam\n",
    ],
)
def test_a_last_row_that_resembles_a_note_is_kept(text):
    assert len(read(text.encode(), FileFormat()).table) == len(text.split("\n")) - 2 - text.count(
        "\n\n"
    )


def test_a_last_message_without_its_class_is_not_taken_for_a_note():
    with pytest.warns(UserWarning, match="cut off after ‘call me’"):
        assert (
            len(read_table(b"text,y\nhello there,ham\nwin cash,spam\nsee you,ham\ncall me\n")) == 4
        )


def test_rows_that_two_ditto_marks_join_are_pointed_out():
    text = CLEAN + 'sun,1,yes\n",2,no\n",3,yes\n'
    with pytest.warns(UserWarning, match="Lines 7 to 8 were read as one row"):
        read_table(text.encode())
    with_a_letter = text + '"dear\nsir",4,no\n'
    assert read(with_a_letter.encode(), FileFormat()).report == ()


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *[(name, ["天气", "晴天", "雨天"]) for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")],
        ("cp1252", ["météo", "ensoleillé", "grêle"]),
    ],
)
def test_encodings(encoding, words):
    text = CLEAN.replace("sky", words[0]).replace("sun", words[1]).replace("rain", words[2])
    assert read_table(text.encode(encoding))[words[0]].tolist() == words[1:] * 2


def test_an_accent_far_down_a_file():
    text = "a,y\n" + "plain,p\n" * 40_000 + "crème brûlée,q\n"
    assert read_table(text.encode())["a"].iloc[-1] == "crème brûlée"


def test_repeated_and_empty_headers():
    assert list(read_table(b",a,a,y\n0,1,2,p\n1,3,4,q\n")) == ["(1)", "a", "a (2)", "y"]


def test_labels_stay_as_written():
    table = read_table(b"zip,cover,y\n007,None,+1\n010,NA,-1\n")
    assert table.to_numpy().tolist() == [["007", "None", "+1"], ["010", "NA", "-1"]]


def test_a_last_row_with_only_a_sentence_is_data():
    assert len(read_table(b"text,y\nhi there,a\nbye now,b\nwhat is this: a test,\n")) == 3


def test_a_workbook_with_a_cover_sheet_a_title_and_dates():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Author", "me"])
    book.active.append(["Year", 2024])
    sheet = book.create_sheet("Walks")
    for row in [["Diary"], [], [*TABLE, "day"]]:
        sheet.append(row)
    for row in TABLE.to_numpy().tolist():
        sheet.append([*row, datetime.date(2024, 1, 2)])
    book.save(file)
    for chosen in (None, 1, "Walks"):
        assert_frame_equal(
            read_table(file.getvalue(), sheet=chosen), TABLE.assign(day="2024-01-02")
        )
    with pytest.raises(InputError, match="Choose from: Sheet, Walks"):
        read_table(file.getvalue(), sheet="Runs")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("walk\n", "walk\n,°C,\n"), "units"),
        (CLEAN.replace("sky,temp,walk\n", "Weather,,Result\nsky,temp,walk\n"), "lower half"),
        (CLEAN + "Total,1226.25,\n", "summary"),
        (CLEAN + "Gesamtergebnis,1226.25,4\nMittelwert,306.6,\n", "summary"),
        (CLEAN.replace("no\n", "no\nsky,temp,walk\n", 1), "repeat of the header"),
        (CLEAN + ",1226.25,\n", "summary"),
    ],
)
def test_a_misplaced_row_is_removed_with_a_warning(text, words):
    with pytest.warns(UserWarning, match=words):
        assert_frame_equal(read_table(text.encode()), TABLE)


def test_no_header():
    with pytest.warns(UserWarning, match="taken as data"):
        table = read_table(CLEAN.partition("\n")[2].encode())
    assert_frame_equal(table, TABLE.set_axis(["x1", "x2", "x3"], axis=1))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "2022,2023,y\n1,2,a\n3,4,b\n5,6,a\n7,8,b\n",
        "score,grade\n1,low\n2,low\n9,high\n8,high\n5,average\n",
        "sky,temp,walk\nhail,NA,maybe\nsun,1.5,yes\nsun,2.5,yes\nrain,3.5,no\nrain,3,no\n",
        "sky,temp,walk\nsun,warm,yes\nsun,1.5,yes\nsun,2.5,yes\nrain,3.5,no\nrain,3,no\n",
    ],
)
def test_real_rows_are_left_alone(text):
    assert len(read_table(text.encode())) == text.count("\n") - 1


def test_an_ambiguous_number_is_pointed_out():
    data = b"a;y\n1,234;p\n5,678;q\n"
    with pytest.warns(UserWarning, match="Column a: ‘1,234’ may have .* decimal='.'"):
        read_table(data)
    assert read_table(data, decimal=",")["a"].tolist() == [1.234, 5.678]
    assert read_table(data, decimal=".")["a"].tolist() == [1234, 5678]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"sky,temp,walk\n", "no data rows"),
        (CLEAN.replace("-3.5", "3,5").encode(), "Line 4 has too many cells"),
        (CLEAN.replace("-3.5,", "").encode(), "Line 4 has too few cells"),
        (CLEAN.replace(",yes", ',"yes', 1).encode(), "Line 2 opens a quote"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "not a CSV or Excel file"),
        (b"PK\x03\x04 and then nothing", "workbook cannot be opened"),
    ],
)
def test_what_cannot_be_read(data, words):
    with pytest.raises(InputError, match=words):
        read_table(data)


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=300)
@given(st.binary() | st.text(",;\t\"\n\r 1.a%é'=-", max_size=40).map(str.encode))
def test_any_bytes_give_a_table_or_a_message(data):
    try:
        assert len(read_table(data)) > 0
    except InputError as error:
        assert error.message.endswith(".")


def test_an_export_is_safe_in_excel():
    cells = ["=1+1", "@SUM(A1)", "-2+3", "-2.5", "+1", "-", "中文"]
    text = to_csv(Table.of(pd.DataFrame({"=a": cells})))
    assert text.split() == ["\ufeff'=a", "'=1+1", "'@SUM(A1)", "'-2+3", "-2.5", "+1", "-", "中文"]


AWKWARD = [
    ">50K",
    "$x$",
    "<b>",
    "a_b",
    "=1+1",
    "'=1",
    "-a",
    "-1.5",
    'a "b"',
    "a,b",
    "a;b",
    "中",
    "NA",
]


@given(
    st.lists(st.sampled_from(AWKWARD), min_size=3, max_size=3, unique=True),
    st.lists(st.tuples(*[st.sampled_from([*AWKWARD, ""])] * 3).filter(any), min_size=1, max_size=6),
)
def test_a_saved_table_reads_back_equal(names, rows):
    frame = pd.DataFrame(rows, columns=names, dtype="str")
    table = Table({name: Column(frame[name]) for name in names}, frame.index)
    assert_frame_equal(read(to_csv(table).encode(), FileFormat(header=True)).table.frame(), frame)


def test_a_column_whose_rows_were_joined_from_points_and_commas_is_read():
    text = "a;y\n1.5;p\n2.25;q\n0.5;p\n3,5;q\n4,75;p\n"
    assert read_table(text.encode())["a"].tolist() == [1.5, 2.25, 0.5, 3.5, 4.75]
