"""Tables as students paste them. In these, / ends a row and a space stands for a tab."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from explorer.lesson import Lesson
from explorer.storage import lessons
from explorer.tables import edits
from explorer.tables.pasting import pasted
from explorer.ui.naive_bayes.editor import apply
from tests.shown import Shown

WEATHER = "Overcast Hot Yes/Sunny Mild No/Sunny Cool No/Rain Mild Yes/Rain Cool Yes/Rain Cool No"
SUITORS = "帅 性格 身高 上进 嫁/帅 不好 矮 不上进 不嫁/不帅 好 矮 上进 不嫁/"
SUITORS += "帅 好 矮 上进 嫁/不帅 好 高 上进 嫁"
LI_HANG = "X1 X2 Y/1 S -1/1 M -1/2 M 1/2 S 1/3 L 1"


def clipboard(rows, separator="\t"):
    return rows.replace(" ", separator).replace("/", "\r\n") + "\r\n"


def blank():
    return Lesson.opening().with_blank()


def after_pasting(text, lesson=None):
    page = Shown.of("", lesson or blank())
    apply(page.session, ["paste", 0, 0, text])
    return page.run()


def cells(data):
    return [list(data.table.columns), *data.table.frame().to_numpy().tolist()]


def test_the_blank_table_says_that_one_can_paste():
    assert "paste it into the first cell" in Shown.of("", blank()).text


@pytest.mark.parametrize(
    ("rows", "count", "taken", "reversed_count"),
    [(WEATHER, 6, "data", 5), (SUITORS, 4, "names", 5)],
)
def test_the_first_row_is_guessed_and_one_click_reverses_that(rows, count, taken, reversed_count):
    page = after_pasting(clipboard(rows))
    assert len(page.session.lesson.data.table) == count
    assert f"The first row was taken as {taken}" in page.text
    page.click("checkup", ["cure", "header"])
    assert len(page.session.lesson.data.table) == reversed_count
    page.click("checkup", ["cure", "header"])
    assert len(page.session.lesson.data.table) == count


@pytest.mark.parametrize("separator", ["\t", ",", " ", "，", "、", ", "])
def test_whole_numbers_are_counted_as_when_typed(separator):
    model = after_pasting(clipboard(LI_HANG, separator)).session.model()
    assert model.explain({"X1": 2, "X2": "S"}).joint == {"-1": 0, "1": F(3, 5) * F(2, 3) * F(1, 3)}


def test_pasted_measurements_are_still_numbers():
    data = pasted(blank().data, 0, 0, clipboard("cm y/180 m/175 m/171 m/160 f/165 f/158 f"))
    assert data.kinds == {"cm": "number"}


def test_typed_names_outlast_a_paste_of_rows():
    data = edits.with_names(blank().data, ["sky", "temp", "walk"])
    assert cells(pasted(data, 0, 0, clipboard(WEATHER)))[:2] == [
        ["sky", "temp", "walk"],
        ["Overcast", "Hot", "Yes"],
    ]


@pytest.mark.parametrize(("row", "name"), [(0, "x1"), (None, "sky")])
def test_one_column_leaves_the_others(row, name):
    data = pasted(blank().data, row, 0, clipboard("sky/sun/rain/sun"))
    assert list(data.table.columns) == [name, "x2", "y"]
    assert data.table[name].texts.tolist()[2] in ("rain", "sun")
    lesson = pasted(Lesson.opening().data, row, 0, clipboard("a/b/c/d"))
    assert lesson.table["类别"].texts.tolist() == list("0000011111")


def test_a_blank_table_that_was_stored_is_still_blank():
    reopened = lessons.from_link(lessons.to_link(blank())).lesson
    assert cells(pasted(reopened.data, 0, 0, clipboard(LI_HANG)))[0] == ["X1", "X2", "Y"]
    assert edits.write(reopened.data, 0, 0, [["2.5"]]).kinds["x1"] == "number"


def test_a_typed_full_width_digit_is_that_digit():
    lesson = Lesson.opening()
    page = Shown.of("", replace(lesson, data=edits.write(lesson.data, 0, 1, [["２"]])))
    assert "5/10 × 3/5 × 3/5" in page.text


def test_a_printed_minus_is_a_typed_one():
    model = after_pasting(clipboard(LI_HANG.replace("M -1", "M −1"))).session.model()
    assert model.explain({"X2": "M"}).joint == {"-1": F(1, 5), "1": F(1, 5)}


@pytest.mark.parametrize("separator", [",", "，", " ", "、"])
@pytest.mark.parametrize(("column", "rows"), [(0, "1 7 S -1/2 8 M 1"), (1, "7 S -1/8 M 1")])
def test_whole_rows_are_split_in_a_table_that_is_filled(separator, column, rows):
    data = pasted(Lesson.opening().data, 0, column, clipboard(rows, separator))
    assert cells(data)[1:3] == [["1", "7", "S", "-1"], ["2", "8", "M", "1"]]


@pytest.mark.parametrize(
    "lines", [["New York", "Los Angeles"], ["Paris, France", "Rome, Italy"], ["a, b, c", "d"]]
)
def test_phrases_stay_in_the_first_column(lines):
    before = Lesson.opening().data
    after = cells(pasted(before, 0, 0, "\n".join(lines)))
    assert after[1:3] == [
        [line, *row[1:]] for line, row in zip(lines, cells(before)[1:3], strict=True)
    ]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("1 S -1/1 M -1/2 M 1/1 S -1/3 L 1", ["x1", "x2", "x3"]),
        ("a b yes/c b no/c d yes/e b no", ["a", "b", "yes"]),
    ],
)
def test_only_plain_data_that_is_pasted_on_the_names_is_not_taken_for_names(rows, names):
    assert cells(pasted(Lesson.opening().data, None, 0, clipboard(rows)))[0] == names


# Li Hang, Statistical Learning Methods, table 4.1, which is printed so. Example 4.1 has the answer.
SIDEWAYS = (
    "X1 1 1 1 1 1 2 2 2 2 2 3 3 3 3 3/X2 S M M S S S M M L L L M M L L/"
    "Y -1 -1 1 1 -1 -1 -1 1 1 1 1 1 1 1 -1"
)
NUMBERS = " ".join(map(str, range(1, 16)))


@pytest.mark.parametrize("separator", ["\t", " ", ","])
@pytest.mark.parametrize("top", ["", f" {NUMBERS}/", f"样本 {NUMBERS}/"])
def test_a_table_that_is_printed_sideways_is_turned_in_one_click(top, separator):
    page = after_pasting(clipboard(top + SIDEWAYS, separator))
    assert "with a row for each of “X1”, “X2”, “Y”" in page.text
    model = page.click("checkup", ["cure", "sideways"]).session.model()
    assert model.explain({"X1": 2, "X2": "S"}).joint == {"-1": F(1, 15), "1": F(1, 45)}
    assert "on its side" not in page.text and "first row" not in page.text


@pytest.mark.parametrize(
    "rows",
    [
        "doc w1 w2 w3 w4 w5 y/a 1 0 1 0 0 p/b 0 1 1 0 1 q/c 2 3 2 2 3 p",
        "D1 sun hot high weak no/D2 rain mild low strong yes",
        "a 1 0 1 0 0 1/b 0 1 1 0 1 0",
    ],
)
def test_a_short_wide_table_is_not_said_to_be_sideways(rows):
    assert "on its side" not in after_pasting(clipboard(rows)).text
