import numpy as np
import pandas as pd
import pytest

from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.files.summary_rows import summary_rows
from explorer.tables.table import Table


def table(text, names=None):
    rows = [row.lstrip("*").split(",") for row in text.split()]
    return Table.of(pd.DataFrame(rows, columns=names, dtype="str"))


EAST = "e,tea,12,y e,jam,31,n e,tea,7,n"
WEST = "w,jam,22,y w,tea,5,n w,jam,14,y"


@pytest.mark.parametrize(
    "text",
    [
        f"{EAST} {WEST} *Everything,,91,",
        f"*Tous,-,91,- {EAST} {WEST}",
        f"{EAST} *Total,,91, {WEST}",
        f"{EAST} *East,,50, {WEST} *West,,41,",
        f"{EAST} *e,all,50, {WEST} *w,all,41, *both,,91,",
        f"*both,,91, {EAST} *e,,50, {WEST} *w,,41,",
        f"*e,,50, {EAST} *w,,41, {WEST} *both,,91,",
        f"*both,,91, *e,,50, {EAST} *w,,41, {WEST}",
        f"{EAST} *e,,50, s,tea,9,y *s,,9, {WEST} *w,,41,",
        f"{EAST} *e,,50, {WEST} *w,,41, *N,,91, {WEST} *w,,41, {EAST} *e,,50, *S,,91, *T,,182,",
        f"e,tea,1,y e,jam,2,n e,ham,3,y e,tea,11,n *e,,17, {WEST} *w,,41,",
        "Chad,17.5,1 Peru,33.1,0 *Total,93.9,2 Fiji,0.9,1 Iraq,42.4,0",
        "a,33.3,2.5,y b,41.6,3.5,n a,25,4.5,n *Total,100,3.5,",
        "a,-15,y b,40,n a,-8,n b,4,y *net,21,",
        f"{EAST} *Subtotal,,50, {WEST} *小计,,41, *Total,,91,",
        # By hand, 2, 4 and 9 have the mean 5, the variance 13 and the deviation 3.606.
        "a,2,y b,4,n c,9,y *Mean,5, *SD,3.61, *Variance,13, *Median,4, *Max,9, *n,3,",
    ],
)
def test_sums_give_totals_away(text):
    marked = [i for i, row in enumerate(text.split()) if row.startswith("*")]
    assert summary_rows(table(text)) == (marked, None)


@pytest.mark.parametrize(
    "text",
    [
        f"{EAST} {WEST} w,tea,91,n",
        f"{EAST} {WEST} north,ham,91,n",
        f"{EAST} e,tea,50,y {WEST} w,jam,41,n",
        f"{EAST} {WEST} Everything,,95,",
        "1.51,2.25,a 2.57,3.5,a 4.08,5.75,a 3.1,1.2,b 1.13,2.3,b 4.23,3.5,b",
        "1.51,2.25,0 2.57,3.5,1 1.1,1.2,1 1.13,2.3,0 6.31,9.25,1",
        "Ann,10 Bob,20 Cy,30 Di,60",
        "sun,12,y sun,23,n hail,35, sun,9,y rain,14,n rain,3,y",
        "1.25,17,0 2.51,23,1 3.75,41,1 1.5,12,0 9.01,93,2",
        "Total,3,y Total,3,n Subtotal,2,y Partial,1,n Subtotal,1,y Total,5,n",
        "Good,2,y Poor,4,n Good,9,y Average,7,n",
        "1,a 2,b 3,c " * 30,
        "1,1 " * 30,
    ],
)
def test_real_rows_that_are_sums_stay(text):
    assert summary_rows(table(text)) == ([], None)


def test_random_tables_have_no_totals():
    random = np.random.default_rng(0)
    for _ in range(150):
        rows = random.integers(4, 15)
        frame = pd.DataFrame(random.geometric(0.2, (rows, random.integers(1, 4))) - 1)
        frame["y"] = random.choice(list("ppqq"), rows)
        assert summary_rows(Table.of(frame.astype("str"))) == ([], None), frame


@pytest.mark.parametrize("last", ["Total,,90,", "Mean,,90,"])
def test_a_label_whose_numbers_do_not_fit_is_only_pointed_out(last):
    assert summary_rows(table(f"{EAST} {WEST} {last}")) == ([], 6)


def test_a_number_in_brackets_can_be_part_of_a_name():
    def read_lines(*lines):
        return read(
            "\n".join([*lines, "a,1.5,p\nb,2.5,q\na,3.5,p\nb,4.5,q"]).encode(), FileFormat()
        ).table

    header = "town,income (2023),y"
    assert list(read_lines(header, ",kEUR,").columns) == header.split(",")
    assert list(read_lines("town,income,income", "place,old,new").columns) == [
        "place",
        "old",
        "new",
    ]
    assert len(read_lines(header, "a,1,p", header)) == 5


def test_the_fences_around_a_block_of_markdown_are_no_rows():
    content = b"```csv\nday,sky,play\nD1,sun,no\nD2,rain,yes\nD3,sun,yes\n```\n"
    assert list(read(content, FileFormat()).table["day"].texts) == ["D1", "D2", "D3"]
