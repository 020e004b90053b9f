"""The first row is taken as names or as data, and the guess can be reversed."""

import pytest

from explorer.tables.files.reading import decoded_words, read
from explorer.tables.files.records import FileFormat


def pasted(rows, **asked):
    return read(rows.replace(" / ", "\n").replace(" ", "\t").encode(), FileFormat(**asked))


@pytest.mark.parametrize(
    "rows",
    [
        "Overcast Hot Yes / Sunny Mild No / Sunny Cool No / Rain Mild Yes / Rain Cool Yes",
        "帅 不好 矮 不嫁 / 不帅 好 矮 不嫁 / 帅 好 矮 嫁 / 不帅 不好 高 嫁",
        "red round apple / green long pear / red long pear",
        "1 S -1 / 1 M -1 / 2 M 1",
        "2024-01-01 dry / 2024-01-02 wet / 2024-01-03 wet",
        "1,5 a / 2,5 b / 3,5 b",
    ],
)
def test_a_first_row_of_data(rows):
    reading = pasted(rows)
    assert (reading.file_format.header, reading.header_in_doubt) == (False, True)
    assert list(reading.table.columns)[:2] == ["x1", "x2"]
    assert len(reading.table) == rows.count("/") + 1
    assert len(pasted(rows, header=True).table) == rows.count("/")


@pytest.mark.parametrize(
    ("rows", "in_doubt"),
    [
        ("帅 性格 上进 嫁 / 帅 不好 不上进 不嫁 / 不帅 好 上进 不嫁 / 帅 好 上进 嫁", True),
        ("job married / cook married / cook unmarried / clerk married / clerk married", True),
        ("sky walk / sun yes / rain no", True),
        ("0 1 2 / 5 1 2 / 0 3 2", True),
        ("land 2020 2021 / Peru 1999 2400 / Chad 2100 1800", True),
        ("X1 X2 Y / 1 S -1 / 1 M -1", False),
    ],
)
def test_a_first_row_of_names(rows, in_doubt):
    reading = pasted(rows)
    assert (reading.file_format.header, reading.header_in_doubt) == (True, in_doubt)
    assert len(pasted(rows, header=False).table) == rows.count("/") + 1


def test_rows_as_written():
    text = "Prices\n\nprice;shop\n\n10,50 €;A  1 \n;\n2,25 €;B\n\nSource: receipts\n"
    reading = read(text.encode(), FileFormat())
    assert reading.table["price"].texts.tolist() == ["10.50", "2.25"]
    assert reading.as_written().frame().to_dict("list") == {
        "price": ["", "10,50 €", "", "2,25 €"],
        "shop": ["", "A  1 ", "", "B"],
    }
    assert reading.written_positions().tolist() == [1, 3]


def test_short_chinese_values_under_english_names():
    data = "sex,age\n男,20\n女,31\n男,45\n".encode("gbk")
    assert decoded_words(read(data, FileFormat()).table) == ("男", "女")
